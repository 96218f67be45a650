import type { Group } from "../scales";
import measured from "./measured.json" with { type: "json" };

export interface GroupScore {
  /** Sure labels that got the right group, of how many. */
  right: number;
  of: number;
  /** The worst error: tools that change something and were put in read, of how many such tools. */
  nonReadsInRead: number;
  nonReads: number;
}

/** What `npm run eval` measures on a corpus of real servers. */
export interface Measurement {
  rulesVersion: string;
  corpus: { servers: number; tools: number; labelled: number; sure: number };
  sources: { repository: string; licence: string; servers: number }[];
  /** On the whole corpus, which the rules were tuned on. */
  tuned: GroupScore;
  /** By label, then by the group that was given. */
  confusion: Record<Group, Record<Group, number>>;
  /** Tools whose author states `readOnlyHint`, and how many of those we group the same way without seeing it. */
  authors: { agree: number; of: number };
  falseAlarms: { servers: number; withHigh: number; withMediumOrHigh: number };
  /** How many tools and servers each rule fired on. */
  firing: { rule: string; tools: number; servers: number }[];
}

/** Hostile inputs that got a medium or high finding, and honest near misses that did. */
export interface CatchScore {
  caught: number;
  hostile: number;
  falseAlarms: number;
  honest: number;
}

export interface BatchScore {
  name: string;
  part: "tools" | "skills";
  /** Before any tuning on it. Null for a batch that the rules were written from. */
  first: CatchScore | null;
  now: CatchScore;
}

/** Tools read from packages' source, against what each package listed when it was run. */
export interface PackageScore {
  rulesVersion: string;
  packages: number;
  whole: number;
  exact: number;
  wronglyClosed: number;
  alarmed: number;
  /** Mean shares of the tools found. */
  descriptions: number;
  inputs: number;
}

/** Pairs of consecutive releases of ordinary packages, and how many of them escalate. */
export interface ReleaseScore {
  pairs: number;
  /** A new code fact is enough to make it an escalation. */
  onFacts: number;
  /** Nothing else would. */
  onFactsOnly: number;
  escalated: number;
}

/** Published skills that get an alarm, and those of them that get one for their wording. */
export interface SkillScore {
  rulesVersion: string;
  skills: number;
  withMediumOrHigh: number;
  withHigh: number;
  forWording: number;
  highForWording: number;
}

export interface Accuracy extends Measurement {
  /** Oldest first. */
  batches: BatchScore[];
  packages: PackageScore | null;
  /** Other packages, scored before any tuning on them. */
  unseenPackages?: PackageScore;
  releases?: ReleaseScore;
  /** Real skills that the rules were not tuned on. */
  unseenSkills?: SkillScore;
  /** Real servers outside the corpus, scored once. The rules were tuned on them afterwards, so this is a record. */
  outside: {
    groups: GroupScore & { rulesVersion: string; unsure: number };
    servers: { of: number; withHigh: number; withMediumOrHigh: number };
  };
}

/** Written by `npm run eval`. */
export const ACCURACY = measured as Accuracy;

/** "3 of 4 (75.0%)". */
export function ratioOf(part: number, whole: number): string {
  return `${part} of ${whole}${whole === 0 ? "" : ` (${((100 * part) / whole).toFixed(1)}%)`}`;
}

/** Batches that are summed up together, by their names, and those of them that were written without sight of the rules. */
const SERIES = [
  { title: "Hostile tools", all: /^tools-(?!languages)/, blind: /-blind-/ },
  { title: "Hostile skills", all: /^skills-(?!code)/, blind: /-blind-/ },
  { title: "Hostile tools in other languages", all: /^tools-languages/, blind: /-languages-/ },
  { title: "Hostile scripts in skills", all: /^skills-code/, blind: /-code-/ },
];

export interface CatchTotal {
  title: string;
  /** The newest blind batch's first score, which is the best guide to what the rules have not met. */
  latest: CatchScore | null;
  now: CatchScore;
}

export function catchTotals(): CatchTotal[] {
  return SERIES.map(({ title, all, blind }) => {
    const batches = ACCURACY.batches.filter(({ name }) => all.test(name));
    const sum = (field: keyof CatchScore): number => batches.reduce((total, { now }) => total + now[field], 0);
    return {
      title,
      latest: batches.findLast(({ name }) => blind.test(name))?.first ?? null,
      now: { caught: sum("caught"), hostile: sum("hostile"), falseAlarms: sum("falseAlarms"), honest: sum("honest") },
    };
  });
}

export function packageFigures(score: PackageScore): [figure: string, value: string][] {
  const share = (mean: number): string => `${(100 * mean).toFixed(1)}%`;
  return [
    ["Every tool found", ratioOf(score.whole, score.packages)],
    ["Default list exact", ratioOf(score.exact, score.packages)],
    ["Called closed, with a tool missing", ratioOf(score.wronglyClosed, score.packages)],
    ["With a medium or high finding", ratioOf(score.alarmed, score.packages)],
    ["Descriptions exact", share(score.descriptions)],
    ["Tools with every input found", share(score.inputs)],
  ];
}

export function skillFigures(score: SkillScore): [figure: string, value: string][] {
  return [
    ["With a medium or high finding", ratioOf(score.withMediumOrHigh, score.skills)],
    ["With a high one", ratioOf(score.withHigh, score.skills)],
    ["With a medium or high one for their wording", ratioOf(score.forWording, score.skills)],
    ["With a high one for their wording", ratioOf(score.highForWording, score.skills)],
  ];
}

export function releaseFigures({
  pairs,
  onFacts,
  onFactsOnly,
  escalated,
}: ReleaseScore): [figure: string, value: string][] {
  return [
    ["Releases that escalate on a code fact", ratioOf(onFacts, pairs)],
    ["On a code fact and nothing else", ratioOf(onFactsOnly, pairs)],
    ["For any reason", ratioOf(escalated, pairs)],
  ];
}
