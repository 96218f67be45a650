import {
  ACCURACY,
  type CatchScore,
  type CatchTotal,
  catchTotals,
  countOf,
  GROUP_TITLES,
  GROUPS,
  packageFigures,
} from "@toolglass/rules";
import type { ReactNode } from "react";
import { Section } from "../ui/page";

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

interface FigureProps {
  value: string;
  title: string;
  wide?: boolean;
  children: ReactNode;
}

function Figure({ value, title, wide, children }: FigureProps): ReactNode {
  return (
    <li className={`card space-y-1 p-4 text-sm ${wide ? "md:col-span-3" : ""}`}>
      <p className="font-display text-4xl">{value}</p>
      <p className="font-semibold">{title}</p>
      <div className="text-muted">{children}</div>
    </li>
  );
}

/** Like the other figures, it leads with the score from before any tuning. */
function PackageFigure(): ReactNode {
  const { packages, unseenPackages: unseen } = ACCURACY;
  if (!packages) return null;
  const lead = unseen ?? packages;
  return (
    <Figure wide value={`${lead.whole} of ${lead.packages}`} title="Packages read whole">
      Reading the source found every tool that the package listed when it was run
      {unseen && ", before any tuning on them"}. On the corpus's {packages.packages}, after tuning:
      <dl className="mt-2 grid gap-x-8 gap-y-1 sm:grid-cols-2">
        {packageFigures(packages).map(([figure, value]) => (
          <div key={figure} className="flex justify-between gap-4">
            <dt>{figure}</dt>
            <dd className="whitespace-nowrap tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
    </Figure>
  );
}

function ConfusionTable(): ReactNode {
  return (
    <div className="card">
      <table className="table table-fixed tabular-nums max-sm:text-xs max-sm:**:[td,th]:px-1.5">
        <caption className="px-3 pt-3 text-left text-muted">
          The whole corpus, after tuning. Each row is a label, and each column the group that the rules gave.
        </caption>
        <thead>
          <tr>
            <th scope="col">Label</th>
            {GROUPS.map((group) => (
              <th key={group} scope="col" className="text-right">
                {GROUP_TITLES[group]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {GROUPS.map((label) => (
            <tr key={label}>
              <th scope="row" className="font-medium">
                {GROUP_TITLES[label]}
              </th>
              {GROUPS.map((given) => (
                <td key={given} className={`text-right ${given === label ? "bg-brand-tint font-semibold" : ""}`}>
                  {ACCURACY.confusion[label][given]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function CatchFigure({ title, latest, now }: CatchTotal): ReactNode {
  const inWords = ({ caught, hostile, falseAlarms, honest }: CatchScore): string =>
    `${caught.toLocaleString("en")} of ${hostile.toLocaleString("en")} caught, with false alarms on ${falseAlarms} of ${honest.toLocaleString("en")} honest near misses`;
  const { caught, hostile } = latest ?? now;
  return (
    <Figure value={percent(caught, hostile)} title={`${title}, caught`}>
      {latest && `On the last blind batch, before any tuning on it: ${inWords(latest)}. `}
      On all the inputs, after tuning: {inWords(now)}.
    </Figure>
  );
}

export function AccuracySection(): ReactNode {
  const { outside, corpus, tuned, falseAlarms, releases, unseenSkills, sources, rulesVersion } = ACCURACY;
  const { groups, servers } = outside;
  return (
    <Section id="accuracy" title="Accuracy" aside={`Rules ${rulesVersion}`}>
      <ul className="grid gap-3 md:grid-cols-3">
        {catchTotals().map((total) => (
          <CatchFigure key={total.title} {...total} />
        ))}
        <Figure
          value={percent(falseAlarms.withMediumOrHigh, falseAlarms.servers)}
          title="Real servers with a false alarm"
        >
          Of the corpus's {falseAlarms.servers}, which were tuned on, {falseAlarms.withMediumOrHigh} got a medium or
          high finding ({falseAlarms.withHigh} high). Of {servers.of} others, before any tuning on them,{" "}
          {servers.withMediumOrHigh} got one from the text rules ({servers.withHigh} high).
        </Figure>
        {unseenSkills && (
          <Figure
            value={percent(unseenSkills.forWording, unseenSkills.skills)}
            title="Real skills with an alarm over their wording"
          >
            {unseenSkills.forWording} of {unseenSkills.skills} published skills that the rules were not tuned on (
            {unseenSkills.highForWording} high). Many of these alarms are false, so read the quoted sentence. With the
            findings on what a skill does, such as running a download or a forced push, {unseenSkills.withMediumOrHigh}{" "}
            got a medium or high one.
          </Figure>
        )}
        <Figure value={percent(groups.right, groups.of)} title="Tools in the right group">
          {groups.right} of {groups.of} before tuning on them (rules {groups.rulesVersion}), with {groups.unsure} unsure
          labels left out. On the corpus after tuning, {tuned.right} of {tuned.of}, with {corpus.labelled - corpus.sure}{" "}
          left out.
        </Figure>
        <Figure value={`${groups.nonReadsInRead} of ${groups.nonReads}`} title="Changes taken for reads">
          The worst error, since reads get allowed. On the corpus after tuning, {tuned.nonReadsInRead} of{" "}
          {tuned.nonReads}.
        </Figure>
        {releases && (
          <Figure
            value={percent(releases.onFacts, releases.pairs)}
            title="Ordinary releases that escalate on their code"
          >
            {releases.onFacts} of {releases.pairs} consecutive releases of the corpus's packages reach something new,
            such as a host or a program.
          </Figure>
        )}
        <PackageFigure />
      </ul>
      <div className="prose">
        <p>
          The hostile inputs and their near misses are invented and model-labelled, by the same kind of model that wrote
          the rules. Each new batch is scored once before the rules are tuned on it, and that score is the better guide.
          Someone who reads the rules can word a text to pass them, so no findings does not mean safe.
        </p>
        <p>
          The corpus holds the tool definitions of ordinary, real servers from public repositories. They are taken to be
          benign, so every medium or high finding on them counts as a false alarm. A sample of their tools is
          model-labelled in two passes, which no person checked. Groups are scored with the servers' own hints removed.
        </p>
      </div>
      <ConfusionTable />
      <details className="fold text-sm">
        <summary className="font-medium">Where the corpus comes from</summary>
        <ul className="list-disc space-y-1 pl-9">
          {sources.map(({ repository, licence, servers }) => (
            <li key={repository}>
              <code>{repository}</code> ({licence}): {countOf(servers, "server")}
            </li>
          ))}
        </ul>
      </details>
    </Section>
  );
}
