import { type Diff, type Failure, holdsMalware, maskSecrets, type Surface } from "@toolglass/rules";
import type { Options } from "../options";
import { type Advice, adviceBlock } from "./advice-text";
import { changesBlock, verdictLines } from "./diff-text";
import { advisoriesBlock, type PackageAdvisories } from "./outside-text";
import { printJson } from "./print-json";
import { failureLines, gapsBlock, serverLogBlock } from "./report-text";
import { print } from "./streams";
import { inline, joinBlocks, paint, wrap } from "./style";

interface Comparison {
  title: string;
  diff: Diff;
  before: Surface;
  after: Surface;
  /** They are left out for malware, so whoever gives them gives `advisories` too. */
  rules?: Advice;
  serverLog?: string;
  /** What the lock does not pin of the code. */
  unpinned?: string;
  /** False when the server was held back, so that only its config and code were compared. */
  started?: false;
  advisories?: PackageAdvisories;
}

/** A diff's two sides are raw definitions, and its output ends up in logs. */
export function maskedDiff(diff: Diff): Diff {
  return JSON.parse(JSON.stringify(diff), (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
}

export function printComparison(comparison: Comparison, { json, quiet, verbose = false }: Options): void {
  const { title, diff, before, after, serverLog, unpinned, started, advisories } = comparison;
  const rules = holdsMalware(advisories) ? undefined : comparison.rules;
  const gaps = [...before.gaps, ...after.gaps];
  if (json) {
    const status = gaps.length > 0 ? { status: "incomplete", gaps } : { status: "complete" };
    printJson({ ...maskedDiff(diff), ...status, unpinned, started, advisories, rules });
    return;
  }
  const opening = [
    [paint.bold(inline(title, 300)), ...verdictLines(diff), ...(unpinned ? wrap(inline(unpinned)) : [])],
    gapsBlock(gaps),
    advisoriesBlock(advisories, quiet),
  ];
  print(
    joinBlocks(
      quiet ? opening : [...opening, serverLogBlock(serverLog), changesBlock(diff, verbose), adviceBlock(rules)],
    ),
  );
}

/** With no `launchDiff` the JSON has no `level`, so a comparison that could not be made never passes for "unchanged". */
export function printNoComparison(
  title: string,
  { status, reason }: Failure,
  options: Options,
  serverLog?: string,
  launchDiff?: Diff,
): void {
  if (options.json) {
    printJson({ schemaVersion: 1, ...(launchDiff && maskedDiff(launchDiff)), status, reason });
    return;
  }
  const known = launchDiff ? [verdictLines(launchDiff), changesBlock(launchDiff, false)] : [];
  print(
    joinBlocks([
      [paint.bold(inline(title, 300)), ...failureLines({ status, reason })],
      serverLogBlock(serverLog),
      ...known,
    ]),
  );
}
