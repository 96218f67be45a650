import { countOf, hasTools, isJudged, type Lookalike, type Severity, summaryOf } from "@toolglass/rules";
import type { ScanView } from "@toolglass/services";
import type { ReactNode } from "react";
import { isMalware } from "@/server/block-options";
import type { ConfigServer } from "@/server/form-answer";
import { scanPath } from "@/server/scan-routes";
import { Likenesses } from "../report/advisories-section";
import { ToolSpectrum } from "../report/tool-spectrum";
import { AdvisoriesBadge, Badge, SeverityBadge, StatusBadge } from "../ui/badges";
import { ChoicesLink } from "../ui/choices";
import { CodeBlock } from "../ui/code-block";
import { HostileText } from "../ui/hostile-text";
import { Notice } from "../ui/notice";

export interface ScanRow extends ConfigServer {
  position: number;
  scan?: ScanView;
}

function countFindings({ scan }: ScanRow, severity: Severity): number {
  const findings = scan?.report && isJudged(scan.report) ? scan.report.findings : (scan?.published?.findings ?? []);
  return findings.filter((finding) => finding.severity === severity).length;
}

function lookalikesOf({ scan }: ScanRow): Lookalike[] {
  return (scan?.report && isJudged(scan.report) && scan.report.lookalikes) || [];
}

/** What makes a row stand out, by what the notice calls it. */
const ALARMS: Record<string, (row: ScanRow) => boolean> = {
  "high findings": (row) => countFindings(row, "high") > 0,
  "malware reports": ({ scan }) => isMalware(scan?.report),
  vulnerabilities: ({ scan }) =>
    scan?.report?.advisories?.items.some(({ kind, severity }) => kind !== "malware" && severity === "high") ?? false,
  "lookalike warnings": (row) => lookalikesOf(row).length > 0,
};

const isAlarming = (row: ScanRow): boolean => Object.values(ALARMS).some((holds) => holds(row));

function Outcome({ scan }: { scan: ScanView }): ReactNode {
  const { state, report, published, waitReason } = scan;
  if (state !== "done") return <p>{waitReason ?? "Scanning…"}</p>;
  if (!report) return <p>This repository holds several skills or plugins, and none was judged. Open it to pick one.</p>;
  return (
    <>
      <p>{isJudged(report) ? summaryOf(report) : <HostileText text={report.reason} />}</p>
      {published && <p>{published.summary}</p>}
      {hasTools(report) && report.tools.length > 0 && <ToolSpectrum slim tools={report.tools} />}
    </>
  );
}

function Row({ row }: { row: ScanRow }): ReactNode {
  const { name, position, scan, reason, cliCommand } = row;
  const stress = isAlarming(row) ? "border-l-4 border-l-danger bg-danger-tint" : "";
  return (
    <li id={`server-${position}`} className={`space-y-2 p-4 wrap-anywhere ${stress}`}>
      <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        {scan ? (
          <>
            <ChoicesLink href={scanPath(scan, { name })} className="link text-base font-semibold">
              <HostileText text={name} />
            </ChoicesLink>
            <code className="text-muted">
              <HostileText text={scan.pinned ? `${scan.title}@${scan.pinned.version}` : scan.title} />
            </code>
          </>
        ) : (
          <>
            <b className="text-base font-semibold">
              <HostileText text={name} />
            </b>
            <Badge>Not scanned</Badge>
          </>
        )}
        {scan?.report && scan.report.status !== "complete" && (
          <StatusBadge status={scan.report.status} reason={scan.report.reason} />
        )}
        <AdvisoriesBadge advisories={scan?.report?.advisories} />
        {lookalikesOf(row).length > 0 && <Badge tone="warn">Lookalike</Badge>}
        {(["high", "medium"] as const).map((severity) => {
          const count = countFindings(row, severity);
          return count > 0 && <SeverityBadge key={severity} severity={severity} count={count} />;
        })}
      </p>
      {scan ? <Outcome scan={scan} /> : <p>{reason ?? "Its scan has expired. Paste it again."}</p>}
      <Likenesses lookalikes={lookalikesOf(row)} />
      {cliCommand && <CodeBlock what={`CLI command for ${name}`} code={cliCommand} />}
    </li>
  );
}

/** How many rows ended each way, such as "14 servers: 9 read, 2 could not be read, 3 not scanned." */
export function tallyOf(rows: ScanRow[]): string {
  const ways = { read: 0, "read in part": 0, "could not be read": 0, "not scanned": 0, "still being scanned": 0 };
  for (const { scan } of rows) {
    if (scan && scan.state !== "done") ways["still being scanned"]++;
    else if (!scan?.report) ways["not scanned"]++;
    else if (!isJudged(scan.report)) ways["could not be read"]++;
    else ways[scan.report.status === "complete" && scan.report.reading?.closed !== false ? "read" : "read in part"]++;
  }
  const parts = Object.entries(ways).flatMap(([way, count]) => (count > 0 ? `${count} ${way}` : []));
  return `${countOf(rows.length, "server")}: ${parts.join(", ")}.`;
}

/** One row for each server of a paste, in its order, with the alarming ones named first. */
export function ScanList({ rows }: { rows: ScanRow[] }): ReactNode {
  const alarming = rows.filter(isAlarming);
  const alarms = Object.entries(ALARMS).flatMap(([name, holds]) => (rows.some(holds) ? name : []));
  return (
    <div className="space-y-4">
      {alarming.length > 0 && (
        <Notice
          tone="danger"
          title={`${countOf(alarming.length, "server has", "servers have")} ${alarms.join(" or ")}`}
        >
          <p className="flex flex-wrap gap-x-4 gap-y-1 wrap-anywhere">
            {alarming.map(({ name, position }) => (
              <a key={position} href={`#server-${position}`}>
                <HostileText text={name} />
              </a>
            ))}
          </p>
        </Notice>
      )}
      <ul aria-label="Servers" className="card rows overflow-hidden text-sm">
        {rows.map((row) => (
          <Row key={row.position} row={row} />
        ))}
      </ul>
    </div>
  );
}
