import {
  type Advisories,
  type Advisory,
  advisoriesInBrief,
  advisoryTitle,
  holdsMalware,
  type JudgedReport,
  type Lookalike,
} from "@toolglass/rules";
import type { ReactNode } from "react";
import { Badge, SEVERITY_TONES } from "../ui/badges";
import { EscapedText } from "../ui/hostile-text";
import { Notice } from "../ui/notice";
import { EmptyState, Section } from "../ui/page";
import { RelativeTime } from "../ui/time";

const ALIASES_SHOWN = 3;
const MALWARE_ADVICE = "Do not run it. If it has run, remove it and change every key that it could read.";

function Row({ advisory }: { advisory: Advisory }): ReactNode {
  const { id, aliases, kind, severity, summary, fixedIn, url } = advisory;
  return (
    <li className="space-y-2 px-4 py-3 wrap-anywhere">
      <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        <Badge tone={SEVERITY_TONES[severity]}>{advisoryTitle(advisory)}</Badge>
        <a href={url} rel="nofollow" className="link font-medium">
          {id}
        </a>
        <span className="text-muted">{aliases.slice(0, ALIASES_SHOWN).join(", ")}</span>
      </p>
      {summary && (
        <blockquote className="quote">
          <EscapedText text={summary} />
        </blockquote>
      )}
      <p>
        {kind === "malware" && `${MALWARE_ADVICE} `}
        {fixedIn ? (
          <>
            Fixed in <code>{fixedIn}</code>.
          </>
        ) : (
          kind !== "malware" && "No fix is known."
        )}
      </p>
    </li>
  );
}

export function AdvisoryList({ items }: { items: Advisory[] }): ReactNode {
  return (
    <ul className="card rows text-sm">
      {items.map((advisory) => (
        <Row key={advisory.id} advisory={advisory} />
      ))}
    </ul>
  );
}

export function AdvisoriesSection({ advisories }: { advisories: Advisories }): ReactNode {
  const { checked, reason, checkedAt, items } = advisories;
  const aside = checkedAt && (
    <>
      OSV last answered <RelativeTime at={new Date(checkedAt)} />
    </>
  );
  return (
    <Section
      id="advisories"
      title={holdsMalware(advisories) ? "Malware report" : "Known vulnerabilities"}
      aside={aside}
    >
      {!checked && (
        <Notice tone="warn" title="Not checked">
          <p>
            {reason}{" "}
            {items.length > 0 ? "These are from an earlier check, and there may be more." : "It may have some."}
          </p>
        </Notice>
      )}
      {items.length > 0 && <AdvisoryList items={items} />}
      {checked && items.length === 0 && (
        <EmptyState title="None reported against this release">
          That covers the package itself, and not its dependencies or flaws that nobody has reported.
        </EmptyState>
      )}
    </Section>
  );
}

const LIKENESSES: Record<Lookalike["kind"], string> = {
  repository: "It names that package's repository, and has no proof that it was built there.",
  "registry-name": "It claims that package's name in the MCP Registry.",
  name: "Its name is nearly that package's, which was here first.",
};

/** Each package that it could pass for, named once and in letters of one width, so that the names can be compared. */
export function Likenesses({ lookalikes }: { lookalikes: Lookalike[] }): ReactNode {
  return [...new Map(lookalikes.map(({ pageUrl, of }) => [pageUrl, of]))].map(([pageUrl, of]) => (
    <p key={pageUrl} className="wrap-anywhere">
      It could pass for{" "}
      <a href={new URL(pageUrl).pathname} className="link inline-block font-mono">
        {of}
      </a>{" "}
      <span className="block">
        {lookalikes.flatMap((one) => (one.pageUrl === pageUrl ? LIKENESSES[one.kind] : [])).join(" ")}
      </span>
    </p>
  ));
}

/** What must be known before the verdict is read, since the verdict is only about what the package declares. */
export function OutsideNotices({ report: { advisories, lookalikes = [] } }: { report: JudgedReport }): ReactNode {
  const [worst] = advisories?.items ?? [];
  const isMalware = holdsMalware(advisories);
  return (
    <>
      {advisories && worst && (
        <Notice
          tone={SEVERITY_TONES[worst.severity]}
          title={`This release ${isMalware ? "is" : "has"} ${advisoriesInBrief(advisories)}`}
        >
          <p>
            {isMalware && `${MALWARE_ADVICE} `}
            <a href="#advisories">{isMalware ? "See the report" : "See what was reported, and what to do"}</a>
          </p>
        </Notice>
      )}
      {lookalikes.length > 0 && (
        <Notice tone="warn" title="Check that this is the package you mean">
          <Likenesses lookalikes={lookalikes} />
          <p>We know of no maintainer that they share. A fork can look like this too.</p>
        </Notice>
      )}
    </>
  );
}
