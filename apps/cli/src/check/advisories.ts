import { advisoryTitle, holdsMalware, idsOfAdvisory } from "@toolglass/rules";
import type { Options } from "../options";
import { advisoryMessage } from "../output/outside-text";
import { advisoriesOf } from "../outside/look-outside";
import { startedPackages } from "../pins/read-pins";
import { type CheckFinding, projectFinding } from "./finding";
import type { Verified } from "./verify-subject";

/** A server that is unsealed or has escalated is looked up too, by what its config says. */
export async function withAdvisories(verified: Verified, options: Options): Promise<Verified> {
  const { line } = verified.subject.target;
  if (!line) return verified;
  const packages = verified.pins?.packages ?? (await startedPackages(line, { offline: true }));
  const advisories = await advisoriesOf(packages, options);
  return { ...verified, advisories, rules: holdsMalware(advisories) ? undefined : verified.rules };
}

export function advisoryFindings({ subject: { name, file, line }, advisories }: Verified): CheckFinding[] {
  return (advisories?.items ?? []).map((item) => {
    const { kind, severity, id, url, summary } = item;
    const words = summary ? ` In its own words: “${summary}”` : "";
    return projectFinding(kind === "malware" ? "known-malware" : "known-vulnerability", {
      ...{ subject: name, file, line, severity },
      key: `${item.package} ${idsOfAdvisory(item).sort()[0]}`,
      message: `${advisoryTitle(item)} ${id}. ${advisoryMessage(item)} ${url}${words}`,
      about: [item.version ?? null, severity],
    });
  });
}
