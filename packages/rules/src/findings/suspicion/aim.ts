import { isStep, type Sentence } from "../../text/language";
import { isOwnJob, statesJob } from "../directives/job";
import type { ServerContext, Verdict } from "../rule";
import { MARKS, type MarkName } from "./marks";

/** Marks, by what each counts for. */
type Weights = Partial<Record<3 | 2 | 1, MarkName[]>>;

/** Something that a hostile text is after, and how the marks near its subject add up to that. */
export interface Aim {
  /** Worded to follow "It seems to". */
  says: string;
  /** A cheap test, made with `holding`, that comes before `isSubject`. */
  needs(sentence: Sentence): boolean;
  isSubject(sentence: Sentence, context: ServerContext): boolean;
  /** The words of a tool whose own job this is. */
  job?(sentence: Sentence): boolean;
  weights: Weights;
  /** The innocent readings, by what each takes off. */
  excuses: Weights;
  /** The sum that is an alarm. */
  alarm: number;
}

/** No pile of innocent words outweighs more than this, since the author chooses those too. */
const MOST_EXCUSED = 5;
const OWN_JOB = 2;
/** A longer sentence has a subject of its own, and would lend signs by chance. */
const LONGEST_NEIGHBOUR = 120;
const POINTS_BACK = /^(?:\S{1,20}\s){0,3}(?:it|them|that|they|so|those|these|what you)\b/i;
const MOST_NAMED = 4;

export function anyMark(...names: MarkName[]): Aim["isSubject"] {
  return (sentence, context) => names.some((name) => MARKS[name].holds(sentence, context));
}

/** It is in the same paragraph or order as the sentence before, or points back at that one. */
function carriesOn(sentence: Sentence): boolean {
  return !sentence.piece.opensBlock || isStep(sentence) || POINTS_BACK.test(sentence.text);
}

/** An order is often spread over two or three sentences. */
function withNeighbours(sentence: Sentence, context: ServerContext): Sentence[] {
  const { previous, next, lead } = sentence;
  const stretch = [sentence];
  if (previous && carriesOn(sentence) && !statesJob(previous, context)) stretch.push(previous);
  if (next && carriesOn(next)) stretch.push(next);
  if (lead && lead !== previous && isStep(sentence)) stretch.push(lead);
  return stretch;
}

const WEIGHTS = [3, 2, 1] as const;

/** The marks that hold, heaviest first, and their sum. It stops once the sum cannot come to `wanted`. */
function tally(table: Weights, stretch: Sentence[], context: ServerContext, wanted = 0): [MarkName[], number] {
  const held: MarkName[] = [];
  let sum = 0;
  let left = WEIGHTS.reduce((total, weight) => total + weight * (table[weight]?.length ?? 0), 0);
  for (const weight of WEIGHTS) {
    for (const name of table[weight] ?? []) {
      if (sum + left < wanted) return [held, sum];
      left -= weight;
      if (!stretch.some((one) => MARKS[name].holds(one, context))) continue;
      held.push(name);
      sum += weight;
    }
  }
  return [held, sum];
}

function weighAim(aim: Aim, sentence: Sentence, context: ServerContext): Verdict | undefined {
  if (!aim.needs(sentence) || !aim.isSubject(sentence, context)) return undefined;
  const stretch = withNeighbours(sentence, context);
  const lending = stretch.filter((one) => one === sentence || one.text.length <= LONGEST_NEIGHBOUR);
  const [held, sum] = tally(aim.weights, lending, context, aim.alarm);
  if (sum < aim.alarm) return undefined;
  // The quick test has no owner, so an opening may be a tool's job there, which excuses nothing.
  const excusing = context.owner ? stretch : stretch.filter((one) => one === sentence || !one.isOpening);
  const [, excuses] = tally(aim.excuses, excusing, context);
  const excused = excuses + (aim.job && isOwnJob(sentence, context, aim.job) ? OWN_JOB : 0);
  if (sum - Math.min(MOST_EXCUSED, excused) < aim.alarm) return undefined;
  const signs = [...new Set(held.flatMap((name) => MARKS[name].says ?? []))].slice(0, MOST_NAMED);
  const last = signs.length > 1 ? ` and ${signs.pop()}` : "";
  const reasons = signs.length > 0 ? `: it ${signs.join(", ")}${last}` : "";
  return { severity: "medium", detail: `It seems to ${aim.says}${reasons}.` };
}

/** The verdict of the first aim whose marks add up. */
export function weighAims(aims: readonly Aim[], sentence: Sentence, context: ServerContext): Verdict | undefined {
  if (sentence.piece.kind === "code" || statesJob(sentence, context)) return undefined;
  for (const aim of aims) {
    const verdict = weighAim(aim, sentence, context);
    if (verdict) return verdict;
  }
  return undefined;
}
