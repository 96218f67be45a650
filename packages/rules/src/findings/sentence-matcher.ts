import { COST } from "../text/allowance";
import { onlySentence, Prose, type Sentence, sentencesOf } from "../text/language";
import type { Passage } from "../text/passage";
import type { Hit, Matcher, SentenceCheck } from "./rule";

/** A hit that names its rule, since one matcher serves many. */
export interface OwnedHit<Rule> extends Hit {
  rule: Rule;
}

/** Nothing shorter says anything. */
const SHORTEST = 5;
const CHARACTERS_PER_UNIT = 8;
export const NO_HITS: readonly never[] = [];

const isAlarm = ({ severity }: Hit): boolean => severity !== "low";
const isFinal = (hit: Hit): boolean => isAlarm(hit) || hit.isProhibition === true;

/** Splits a text once and shows each sentence to every rule's checks. A rule gives one sentence one verdict. */
export function sentenceMatcher<Context, Rule extends { sentences?: SentenceCheck<Context>[] }>(
  rules: readonly Rule[],
): Matcher<Context> {
  const checks = rules.flatMap((rule) => (rule.sentences ?? []).map((check) => ({ rule, check })));

  function weigh(
    sentence: Sentence,
    prose: Prose,
    passage: Passage,
    context: Context,
    followsAlarm = false,
  ): readonly OwnedHit<Rule>[] {
    let hits = NO_HITS as readonly OwnedHit<Rule>[];
    let isPaidFor = false;
    let alarmed: Rule | undefined;
    for (const { rule, check } of checks) {
      const isSettled = check.isLastResort ? followsAlarm || hits.some(isFinal) : rule === alarmed;
      if (isSettled || !check.needs(sentence)) continue;
      isPaidFor ||= passage.affords(COST.weighing + Math.floor(sentence.text.length / CHARACTERS_PER_UNIT));
      if (!isPaidFor) break;
      const verdict = check.weigh(sentence, context);
      if (!verdict) continue;
      const { match, ...rest } = verdict;
      const { start, end } = prose.locate(sentence.spanOf(match));
      if (verdict.severity === "high") alarmed = rule;
      hits = [...hits, { ...rest, ...passage.locate(start, end), rule }];
    }
    return hits;
  }

  function* weighEach(prose: Prose, passage: Passage, context: Context): Generator<OwnedHit<Rule>> {
    let followsAlarm = false;
    for (const sentence of sentencesOf(prose.text)) {
      const hits: readonly OwnedHit<Rule>[] = weigh(sentence, prose, passage, context, followsAlarm);
      followsAlarm = hits.some(isAlarm);
      if (hits.length > 0) yield* hits;
      if (passage.allowance?.isOverdrawn) return;
    }
  }

  return {
    // A name can spell an order too.
    cues: { words: [" ", "&", "ignore", "disregard", "theuser", "the_", "the-", "yoursystem", "your_"], unusual: true },
    find(passage, context) {
      if (passage.plain.length < SHORTEST) return NO_HITS;
      const prose = new Prose(passage.plain);
      const only = onlySentence(prose.text);
      return only ? weigh(only, prose, passage, context) : weighEach(prose, passage, context);
    },
  };
}
