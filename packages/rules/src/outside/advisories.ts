import type { Advisory, Report } from "../schema";
import { countOf } from "../words";

/** As much of a release's advisories as a list or a badge needs. Worst first. */
export interface AdvisoryTally {
  checked: boolean;
  items: Pick<Advisory, "kind" | "severity">[];
}

/** One flaw can be filed in several databases, and any of its ids may be the one that a later answer leads with. */
export const idsOfAdvisory = ({ id, aliases }: Pick<Advisory, "id" | "aliases">): string[] => [id, ...aliases];

/** "Malware", "Critical vulnerability". */
export function advisoryTitle({ kind, rating }: Advisory): string {
  return kind === "malware" ? "Malware" : `${rating.charAt(0).toUpperCase()}${rating.slice(1)} vulnerability`;
}

export const MALWARE_HAS_NO_RULES =
  "This release is reported as malware. Its code runs as soon as a client starts it, so no rule can make it safe. Remove it from your config.";

export function holdsMalware(advisories: Pick<AdvisoryTally, "items"> | undefined): boolean {
  return advisories?.items.some(({ kind }) => kind === "malware") ?? false;
}

/**
 * A report as it is handed out. For malware it has no rules, and denies each tool. What is stored and compared keeps
 * the verdict of the rules, since that is what a reader may have pasted before the release was reported.
 */
export function withoutRulesForMalware<R extends Report>(
  report: R,
  advisories: Pick<AdvisoryTally, "items"> | undefined = report.advisories,
): R {
  if (!holdsMalware(advisories) || !("tools" in report) || !report.tools) return report;
  const denied = { permission: "deny", permissionReason: "The release is reported as malware." };
  const tools = report.tools.map((tool) => ({ ...tool, ...denied }));
  return { ...report, tools, permissions: { allow: [], ask: [], deny: [] } };
}

/** What is known against a release, in a few words of ours. */
export function advisoriesInBrief({ checked, items }: AdvisoryTally): string {
  if (holdsMalware({ items })) return "reported as malware";
  if (items.length > 0) return countOf(items.length, "known vulnerability", "known vulnerabilities");
  return checked ? "no known vulnerabilities" : "vulnerabilities not checked";
}

/** A report's summary, led by whatever is known against the release. It then never says a bare "No findings". */
export function summaryOf({ summary, advisories }: { summary: string; advisories?: AdvisoryTally }): string {
  if (!advisories?.items.length) return summary;
  return `${advisoriesInBrief(advisories).replace(/^r/, "R")}. ${summary.replace(/\b(no) findings/i, "$1 other findings")}`;
}
