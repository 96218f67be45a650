import { countOf, SEVERITIES } from "@toolglass/rules";
import { EXIT, type ExitCode, worstExit } from "../exit";
import type { Problem } from "../files/text-file";
import { exitForFindings } from "../locks/verdict";
import type { Options } from "../options";
import { joinWithAnd } from "../output/style";
import type { Review } from "./base/item";
import { type CheckFinding, isBreach } from "./finding";
import { SUBJECT_NOUNS } from "./project";
import type { State, Verified } from "./verify-subject";

/** When, where and with what an audit was made. */
export interface Machine {
  time: string;
  host: string;
  home: string;
  platform: string;
  toolglassVersion: string;
  nodeVersion: string;
}

export interface CheckResult {
  exitCode: ExitCode;
  verdict: string;
  /** It holds none of any source's own words. */
  summary: string;
  verified: Verified[];
  problems: Problem[];
  /** Most severe first. */
  findings: CheckFinding[];
  /** Set by `--base`. */
  review?: Review;
  /** Set by `audit`. */
  machine?: Machine;
}

type Found = Omit<CheckResult, "exitCode" | "verdict" | "summary">;

/** Worst first. */
export const STATE_TITLES: Record<State, string> = {
  escalated: "escalated",
  undetermined: "could not be read",
  unsealed: "not sealed",
  changed: "changed",
  "not-started": "not started",
  read: "read",
  unchanged: "unchanged",
};

const VERDICTS: Partial<Record<ExitCode, string>> = {
  [EXIT.escalated]: "Escalated",
  [EXIT.undetermined]: "Could not determine",
  [EXIT.refused]: "Not sealed",
  [EXIT.finding]: "Findings need attention",
  [EXIT.changed]: "Changed",
};

function tally<T>(items: T[], labels: [label: string, has: (item: T) => boolean][]): string {
  return labels
    .map(([label, has]) => ({ label, count: items.filter(has).length }))
    .filter(({ count }) => count > 0)
    .map(({ label, count }) => `${count} ${label}`)
    .join(", ");
}

function reviewSummary({ commit, items }: Review): string {
  const count = (level: string): number => items.filter((item) => item.level === level).length;
  const counts = ["escalation", "change"].filter(count).map((level) => countOf(count(level), level));
  return `Since the base (${commit.slice(0, 7)}): ${counts.join(", ") || "nothing to review"}.`;
}

function summarise({ verified, findings, problems, review, machine }: Found): string {
  const kinds = Object.entries(SUBJECT_NOUNS).flatMap(([kind, noun]) => {
    const count = verified.filter(({ subject }) => subject.kind === kind).length;
    return count > 0 ? [countOf(count, noun)] : [];
  });
  const states = tally(
    verified,
    Object.entries(STATE_TITLES).map(([state, title]) => [title, (one) => one.state === state]),
  );
  const found = tally(findings, [
    ...SEVERITIES.toReversed().map((severity): [string, (one: CheckFinding) => boolean] => [
      severity,
      (one) => one.severity === severity && !one.accepted,
    ]),
    ["accepted", (one) => one.accepted !== undefined],
  ]);
  const unchecked = verified.filter(({ advisories }) => advisories?.checked === false).length;
  return [
    review && reviewSummary(review),
    verified.length > 0 && `${joinWithAnd(kinds)}${review ? ", against their own locks" : ""}: ${states}.`,
    verified.length === 0 &&
      problems.length === 0 &&
      `No MCP server, skill, plugin or hook was found in this ${machine ? "home " : ""}folder, so nothing was checked.`,
    problems.length > 0 && `${countOf(problems.length, "file")} could not be read.`,
    found && `Findings: ${found}.`,
    unchecked > 0 && `Advisories were not checked for ${countOf(unchecked, "server")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `codes` are those that the subjects, problems and findings do not give. A breach fails whatever `--fail-on` is. */
export function conclude(found: Found, codes: ExitCode[], { failOn = "high" }: Options): CheckResult {
  const { verified, problems, machine } = found;
  const findings = found.findings.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  const exitCode = worstExit([
    ...codes,
    ...verified.map((one) => one.exitCode),
    ...problems.map(() => EXIT.undetermined),
    findings.some(isBreach) ? EXIT.finding : EXIT.done,
    exitForFindings(
      findings.filter((finding) => !finding.accepted),
      failOn,
    ),
  ]);
  const isPartial = verified.some(({ state }) => state === "not-started");
  const passed = isPartial ? `Passed, with ${machine ? "some servers not read" : "no server started"}` : "Passed";
  const isEmpty = verified.length + problems.length + findings.length + (found.review?.items.length ?? 0) === 0;
  const verdict = isEmpty ? "Nothing to check" : (VERDICTS[exitCode] ?? passed);
  return { ...found, findings, exitCode, verdict, summary: summarise(found) };
}

/** What to do about a result, most pressing first. Plain text; `backticks` mark code. */
export function nextSteps({ verified, problems, findings, exitCode, review, machine }: CheckResult): string[] {
  const has = (...states: State[]): boolean => verified.some(({ state }) => states.includes(state));
  return [
    has("escalated", "changed") &&
      "Review the changes. To accept them, run `toolglass seal --all --force` and commit the locks.",
    (has("undetermined") || problems.length > 0) && "What could not be read is unproved, not unchanged.",
    has("unsealed") &&
      "Look at what is not sealed with `toolglass inspect`, then run `toolglass seal --all`, which starts each server.",
    Boolean(review?.items.length) &&
      (exitCode === EXIT.changed || exitCode === EXIT.escalated) &&
      "Once someone has approved what changed since the base, `--reviewed` lets it pass.",
    findings.some(isBreach) && "A breach of the policy cannot be accepted. Undo it, or have the policy changed first.",
    exitCode === EXIT.finding &&
      !machine &&
      !findings.some(isBreach) &&
      'Fix each finding, or keep it with `toolglass accept ID --reason "…"`.',
  ].filter((step) => step !== false);
}
