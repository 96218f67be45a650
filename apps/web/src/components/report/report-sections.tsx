import {
  type AddTarget,
  advisoriesInBrief,
  choosableTools,
  hasSkill,
  hasTools,
  isToolListWhole,
  type JudgedReport,
  MALWARE_HAS_NO_RULES,
  type Surface,
} from "@toolglass/rules";
import type { ReactNode } from "react";
import { hasBlock, isMalware, TOOLS_CARRIED } from "@/server/block-options";
import { PermissionsPanel } from "../permissions/permissions-panel";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import type { Contents } from "../ui/with-contents";
import { AdvisoriesSection } from "./advisories-section";
import { CodeSection } from "./code-section";
import { DeclaredSection } from "./declared-section";
import { FindingsSection } from "./findings-section";
import { type ReportLinks, ruleUrl, toolAnchors } from "./links";
import { PackageSection } from "./package-section";
import { PluginSection } from "./plugin-section";
import { SignInSection } from "./sign-in-section";
import { AbilitiesSection, FilesSection } from "./skill-sections";
import { sourceLinesOf } from "./source-lines";
import { ToolsSection, toolsWithRows } from "./tools-section";

/** The sections that `ReportSections` will show, for a table of contents. */
export function contentsOf(report: JudgedReport): Contents[] {
  return [
    report.skill && { id: "abilities", title: "What it can do" },
    report.advisories && { id: "advisories", title: isMalware(report) ? "Malware report" : "Vulnerabilities" },
    report.signIn && { id: "sign-in", title: "Its sign-in" },
    { id: "findings", title: "Findings" },
    report.plugin && { id: "parts", title: "What it brings" },
    report.tools && { id: "tools", title: "Tools" },
    hasBlock(report) || isMalware(report) ? { id: "permissions", title: "Permissions" } : undefined,
    report.code && { id: "code", title: "Its code" },
    report.package && { id: "package", title: "Package" },
    report.files && { id: "files", title: "Files" },
  ].filter((section) => section !== undefined);
}

interface ReportSectionsProps {
  report: JudgedReport;
  /** What the report was made from. Tools that have pages need no definitions, and only files with findings need text. */
  surface: Pick<Surface, "listing" | "files">;
  links?: ReportLinks;
  /** What a client is told to connect to or start. */
  target?: AddTarget;
}

/** The body of a report. It takes data and no services, so it renders the same on the server and in the browser. */
export function ReportSections({ report, surface, links = {}, target }: ReportSectionsProps): ReactNode {
  const rows = toolsWithRows(report.tools ?? [], links);
  const anchors = toolAnchors(rows);
  const sourceLines = surface.files && sourceLinesOf(surface.files);
  return (
    <>
      {hasSkill(report) && <AbilitiesSection report={report} />}
      {report.advisories && <AdvisoriesSection advisories={report.advisories} />}
      {report.signIn && <SignInSection signIn={report.signIn} />}
      <FindingsSection report={report} links={{ ...links, toolAnchors: anchors, sourceLines }} />
      {report.plugin && <PluginSection plugin={report.plugin} links={links} />}
      {hasTools(report) && <ToolsSection {...{ report, rows, anchors, links }} definitions={surface.listing?.tools} />}
      {isMalware(report) && (
        <Section id="permissions" title="Permissions">
          <Notice tone="danger" title="No rules are given for it">
            <p>{MALWARE_HAS_NO_RULES}</p>
          </Notice>
        </Section>
      )}
      {hasBlock(report) && (
        <Section
          id="permissions"
          title="Permissions"
          aside={<a href={ruleUrl("claude-code-permissions")}>How each rule is chosen</a>}
        >
          {report.advisories?.items[0] && (
            <Notice tone="warn" title={`Rules do not fix its ${advisoriesInBrief(report.advisories)}`}>
              <p>
                The command below starts this release. <a href="#advisories">See whether a later one is fixed</a>.
              </p>
            </Notice>
          )}
          <PermissionsPanel
            tools={(report.tools.length > TOOLS_CARRIED && links.permissionsUrl) || choosableTools(report)}
            defaultName={report.permissionsName}
            partial={!isToolListWhole(report)}
            target={target}
          />
        </Section>
      )}
      {report.code && <CodeSection code={report.code} links={links} />}
      {surface.listing && <DeclaredSection listing={surface.listing} />}
      {report.package && <PackageSection manifest={report.package} provenance={report.provenance} />}
      {hasSkill(report) && <FilesSection report={report} links={links} />}
    </>
  );
}
