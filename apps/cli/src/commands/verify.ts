import { isMeaningful, judge } from "@toolglass/rules";
import { EXIT, type ExitCode, exitForLevel, usageError, worstExit } from "../exit";
import { compareBeforeStart, unpinnedText } from "../locks/before-start";
import { coversLock, diffWithLock, rootAgainst, withScopes } from "../locks/compare";
import { defaultLockPath, projectRootOf } from "../locks/lock-file";
import { exitForFindings } from "../locks/verdict";
import type { Options } from "../options";
import { printComparison, printNoComparison } from "../output/comparison";
import { findingsBlock } from "../output/finding-text";
import type { PackageAdvisories } from "../output/outside-text";
import { print } from "../output/streams";
import { advisoriesOf, advisoriesOfTarget } from "../outside/look-outside";
import { adviseOnChange } from "../settings/advice";
import { blockFlags } from "../settings/choices";
import type { Look } from "../target";
import { openLock } from "./open-lock";
import { resolveTarget } from "./resolve";

const ADVICE = "\nIf you accept these changes, seal it again with --force.";

export async function run(operands: string[], options: Options): Promise<ExitCode> {
  blockFlags(options);
  if (options.lock !== undefined && operands.length === 0 && !options.command && options.from === undefined) {
    openLock(options.lock);
    throw usageError("Name the target too. A command or URL found in a lock is never run or contacted.");
  }
  const target = await resolveTarget(operands, options);
  if (target.fault) {
    printNoComparison(target.title, target.fault, options);
    return EXIT.undetermined;
  }
  const path = options.lock ?? defaultLockPath(options.name ?? target.name);
  const lock = openLock(path);
  const before = await compareBeforeStart(target, lock, rootAgainst(target, lock, path), options);
  const unpinned = target.line && unpinnedText(lock.source);
  const comparison = {
    title: `${target.title} against ${path}`,
    before: lock.surface,
    unpinned,
  };
  const packages = before.pins?.packages;
  const mayFail = options.failOn !== undefined && options.failOn !== "never";
  const exitFor = (advisories?: PackageAdvisories): ExitCode =>
    exitForFindings(advisories?.items ?? [], options.failOn);
  if (before.isOther) {
    const advisories = mayFail && packages ? await advisoriesOf(packages, options) : undefined;
    const diff = { ...before.diff, summary: `${before.diff.summary} It was not started.` };
    printComparison({ ...comparison, diff, after: lock.surface, started: false, advisories }, options);
    if (!options.json && !options.quiet) print(ADVICE);
    return worstExit([exitForLevel(diff.level, options.strict), exitFor(advisories)]);
  }

  const { reading, serverLog, ...look }: Look = before.fault
    ? { kind: "server", reading: { ...before.fault, reason: `${before.fault.reason} It was not started.` } }
    : await target.read(before.pins);
  const now = { source: look.lock?.source ?? withScopes(before.source, look), fromConfig: target.fromConfig };
  if (reading.status !== "read") {
    // That it is now started in another way is known even when it does not answer.
    const diff = { ...diffWithLock(lock, { ...now, surface: lock.surface }), complete: false };
    printNoComparison(target.title, reading, options, serverLog, isMeaningful(diff) ? diff : undefined);
    return worstExit([EXIT.undetermined, exitForLevel(diff.level, options.strict)]);
  }
  const diff = diffWithLock(lock, { ...now, surface: reading.surface });
  const server = { name: options.name ?? lock.name, root: projectRootOf(path), diff };
  const rules = await adviseOnChange(lock.surface, reading.surface, server, options);
  const advisories =
    mayFail || rules
      ? await (packages ? advisoriesOf(packages, options) : advisoriesOfTarget(target, { ...look, reading }, options))
      : undefined;
  printComparison({ ...comparison, diff, after: reading.surface, serverLog, advisories, rules }, options);
  const findings = options.failOn ? judge(reading.surface).findings : [];
  const findingExit = exitForFindings(findings, options.failOn);
  if (findingExit !== EXIT.done && !options.json)
    print(`\n${findingsBlock(findings, options.verbose ?? false).join("\n")}`);
  if (isMeaningful(diff) && !options.json && !options.quiet) print(ADVICE);
  return worstExit([
    exitForLevel(diff.level, options.strict),
    coversLock(reading.surface, lock) ? EXIT.done : EXIT.undetermined,
    findingExit,
    exitFor(advisories),
  ]);
}
