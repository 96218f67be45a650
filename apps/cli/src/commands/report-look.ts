import { isJudged, maskedSurface, reportOn, toDocument, withoutRulesForMalware } from "@toolglass/rules";
import { type ExitCode, worstExit } from "../exit";
import { exitForFindings, exitForReport } from "../locks/verdict";
import type { Options } from "../options";
import { advisoriesLine } from "../output/outside-text";
import { printJson } from "../output/print-json";
import { reportText } from "../output/report-text";
import { print } from "../output/streams";
import { type Look, placed, type Target } from "../target";

/** Judges one look and prints its report. */
export async function reportLook(target: Target, look: Look, options: Options, isFirst: boolean): Promise<ExitCode> {
  const { kind, reading, lock, serverLog, scopes, isSandboxed } = look;
  const judged = placed(reportOn(kind, reading, { name: options.name ?? lock?.name ?? target.serverName }), target);
  const surface = reading.status === "read" ? reading.surface : undefined;
  const hasPackages = (target.line ?? target.release ?? surface?.manifest) !== undefined;
  const outside = hasPackages ? await (await import("../outside/look-outside")).lookOutside(target, look, options) : {};
  const { advisories } = outside;
  const report = withoutRulesForMalware(judged, advisories);
  if (options.json) {
    const definitions = options.definitions && surface ? toDocument(maskedSurface(surface)) : undefined;
    const known =
      isJudged(report) && advisories?.items.length
        ? { summary: `${report.summary} ${advisoriesLine(advisories)}` }
        : {};
    printJson({ ...report, ...known, ...outside, grantedScopes: scopes, sandboxed: isSandboxed, definitions });
  } else {
    const text = reportText({ ...options, ...outside, title: target.title, report, surface, serverLog, scopes });
    print(isFirst ? text : `\n${text}`);
  }
  return worstExit([exitForReport(report, options.failOn), exitForFindings(advisories?.items ?? [], options.failOn)]);
}
