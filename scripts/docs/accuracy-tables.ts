import {
  ACCURACY,
  type CatchScore,
  catchTotals,
  countOf,
  GROUPS,
  type PackageScore,
  packageFigures,
  ratioOf,
  releaseFigures,
  skillFigures,
} from "@toolglass/rules";
import { code, table } from "./table";

const caught = (score: CatchScore | null): string => (score ? ratioOf(score.caught, score.hostile) : "not set aside");
const wrong = (score: CatchScore | null): string =>
  score ? ratioOf(score.falseAlarms, score.honest) : "not set aside";

export function accuracySummary(): string {
  const { tuned, corpus, falseAlarms, outside, packages, unseenPackages, unseenSkills } = ACCURACY;
  const rows = catchTotals().map(({ title, latest, now }) => {
    const both = (score: CatchScore | null): string =>
      score ? `${caught(score)} caught, with false alarms on ${wrong(score)} near misses` : "not measured";
    return [title, both(latest), both(now)];
  });
  const groups = [
    "Tools in the right group",
    `${ratioOf(outside.groups.right, outside.groups.of)}, ${outside.groups.unsure} unsure labels left out`,
    `${ratioOf(tuned.right, tuned.of)}, ${corpus.labelled - corpus.sure} unsure labels left out`,
  ];
  const alarms = [
    "Real servers with a medium or high finding",
    `${ratioOf(outside.servers.withMediumOrHigh, outside.servers.of)}, by the text rules`,
    ratioOf(falseAlarms.withMediumOrHigh, falseAlarms.servers),
  ];
  const skills = unseenSkills
    ? [
        [
          "Real skills with a medium or high finding for their wording",
          ratioOf(unseenSkills.forWording, unseenSkills.skills),
          "not measured",
        ],
      ]
    : [];
  const whole = (score?: PackageScore): string => (score ? ratioOf(score.whole, score.packages) : "not measured");
  const read = packages
    ? [["Packages with every tool found in the source", whole(unseenPackages), whole(packages)]]
    : [];
  return table(
    ["", "Last inputs not yet tuned on", "Inputs that were tuned on"],
    [...rows, groups, alarms, ...skills, ...read],
  );
}

export function accuracyCatching(): string {
  return table(
    ["Batch", "Caught at first", "False alarms at first", "Caught now", "False alarms now"],
    ACCURACY.batches.map(({ name, first, now }) => [code(name), caught(first), wrong(first), caught(now), wrong(now)]),
  );
}

export function accuracyServers(): string {
  const { rulesVersion, corpus, tuned, authors, falseAlarms, outside, confusion } = ACCURACY;
  const { groups, servers } = outside;
  const figures = table(
    ["Figure", `The corpus, tuned on (rules ${rulesVersion})`, "Other servers, before tuning on them"],
    [
      ["Size", `${countOf(corpus.servers, "server")}, ${countOf(corpus.tools, "tool")}`, ""],
      [
        "Labels left out as unsure",
        `${corpus.labelled - corpus.sure} of ${corpus.labelled}`,
        `${groups.unsure} of ${groups.unsure + groups.of}`,
      ],
      [
        "Right group",
        ratioOf(tuned.right, tuned.of),
        `${ratioOf(groups.right, groups.of)}, rules ${groups.rulesVersion}`,
      ],
      [
        "Non-reads put in read",
        ratioOf(tuned.nonReadsInRead, tuned.nonReads),
        ratioOf(groups.nonReadsInRead, groups.nonReads),
      ],
      ["Agreement with authors", ratioOf(authors.agree, authors.of), ""],
      [
        "Servers with a high finding",
        ratioOf(falseAlarms.withHigh, falseAlarms.servers),
        `${ratioOf(servers.withHigh, servers.of)}, text rules only`,
      ],
      [
        "With a medium or high one",
        ratioOf(falseAlarms.withMediumOrHigh, falseAlarms.servers),
        `${ratioOf(servers.withMediumOrHigh, servers.of)}, text rules only`,
      ],
    ],
  );
  const rows = GROUPS.map((label) => [code(label), ...GROUPS.map((given) => String(confusion[label][given]))]);
  return `${figures}\n\n${table(["Label, and the group given", ...GROUPS.map(code)], rows)}`;
}

export function accuracySkills(): string {
  const { unseenSkills } = ACCURACY;
  if (!unseenSkills) return "No figures are published.";
  return table(["Skills", `Not tuned on (rules ${unseenSkills.rulesVersion})`], skillFigures(unseenSkills));
}

export function accuracyPackages(): string {
  const { packages, unseenPackages, releases } = ACCURACY;
  if (!packages) return "No figures are published.";
  const unseen = new Map(unseenPackages && packageFigures(unseenPackages));
  const read = table(
    ["Figure", `The corpus, tuned on (rules ${packages.rulesVersion})`, "Other packages, before tuning on them"],
    packageFigures(packages).map(([figure, value]) => [figure, value, unseen.get(figure) ?? "not measured"]),
  );
  return releases ? `${read}\n\n${table(["Consecutive releases", "Pairs"], releaseFigures(releases))}` : read;
}
