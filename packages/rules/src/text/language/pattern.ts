import { type Concept, Concepts, UNKNOWN_UNTIL_CUT } from "./concepts";
import { type Skim, wordKey } from "./skim";
import { type Term, tagOf } from "./terms";

type Names<P extends string> = P extends `${infer Head} ${infer Rest}`
  ? Names<Head> | Names<Rest>
  : P extends `${infer Head}|${infer Rest}`
    ? Names<Head> | Names<Rest>
    : P extends `${infer Head}+${infer Rest}`
      ? Names<Head> | Names<Rest>
      : P extends `${infer Head}-${infer Rest}`
        ? Names<Head> | Names<Rest>
        : P extends Lowercase<P>
          ? never
          : P;

/**
 * Terms in order, such as `TELL|SHOW+NEGATED ~3 PERSON`. A step lists concepts in capitals or single words in lower
 * case; `+` adds a concept that the term must have too, and `-` one that it must not. `~3` skips up to three terms.
 * The type refuses a concept that does not exist.
 */
export type Pattern<P extends string> = P & ([Names<P>] extends [Concept] ? unknown : never);

interface Step {
  concepts: Concepts;
  words: string[];
  /** The tags of those words. */
  tags: number;
  also: Concepts;
  without: Concepts;
  /** How many terms may be skipped before it. */
  gap: number;
}

export interface Match {
  first: Term;
  last: Term;
}

/**
 * What a sentence must hold for each of some steps, side by side, as this is tested far more often than anything else is
 * done: the four fields of a set of concepts, a count of words that will do as well, and their keys.
 */
type Needs = readonly number[];

export function meetsAll(needs: Needs, { a, b, c, d }: Concepts, skimmed: Skim): boolean {
  for (let at = 0, end = 0; at < needs.length; at = end) {
    end = at + 5 + (needs[at + 4] as number);
    const met =
      (a & (needs[at] as number)) |
      (b & (needs[at + 1] as number)) |
      (c & (needs[at + 2] as number)) |
      (d & (needs[at + 3] as number));
    if (met !== 0) continue;
    let word = at + 5;
    while (word < end && !skimmed.mayHaveWord(needs[word] as number)) word++;
    if (word === end) return false;
  }
  return true;
}

export interface Compiled {
  steps: Step[];
  /** What a sentence's terms must hold between them. */
  needs: Needs;
  /** The part of that which a skim can rule out, before the sentence is cut. */
  skimmedNeeds: Needs;
}

/** Other languages often say these with an ending, or not at all. */
const LINKS = /^(?:to|from|with|in|into|of|at|let|allow)$/;
const PERSON = Concepts.of("PERSON");
const USER = Concepts.of("USER");
const ADDRESSES: Concept[] = ["URL", "EMAIL", "ACCOUNT"];
const UNSKIMMED = Concepts.of(...UNKNOWN_UNTIL_CUT.filter((name) => name !== "PERSON" && !ADDRESSES.includes(name)));

const known = new Map<string, Compiled>();

export function compiled(pattern: string): Compiled {
  return known.get(pattern) ?? compile(pattern);
}

function compile(pattern: string): Compiled {
  const result = { steps: [] as Step[], needs: [] as number[], skimmedNeeds: [] as number[] };
  const need = (concepts: Concepts, words: string[]): void => {
    const keys = words.flatMap((word) => wordKey(word) ?? []);
    if (keys.length < words.length || (words.length > 0 && words.every((word) => LINKS.test(word)))) return;
    result.needs.push(concepts.a, concepts.b, concepts.c, concepts.d, keys.length, ...keys);
    // A skim knows a word for a user, though not whether it names the person.
    const { a, b, c, d } = concepts.meets(PERSON) ? new Concepts().add(concepts).add(USER) : concepts;
    if (!concepts.meets(UNSKIMMED)) result.skimmedNeeds.push(a, b, c, d, keys.length, ...keys);
  };
  let gap = 0;
  for (const part of pattern.split(" ")) {
    if (part.startsWith("~")) {
      gap = Number(part.slice(1));
      continue;
    }
    const step: Step = {
      concepts: new Concepts(),
      words: [],
      tags: 0,
      also: new Concepts(),
      without: new Concepts(),
      gap,
    };
    for (const [, sign, name = ""] of part.matchAll(/([+-]?)([^|+-]+)/g)) {
      if (sign === "" && name === name.toLowerCase()) {
        step.words.push(name);
        step.tags |= tagOf(name);
        continue;
      }
      const concept = Concepts.of(name as Concept);
      (sign === "" ? step.concepts : sign === "+" ? step.also : step.without).add(concept);
      if (sign === "+") need(concept, []);
    }
    need(step.concepts, step.words);
    result.steps.push(step);
    gap = 0;
  }
  known.set(pattern, result);
  return result;
}

function fits(term: Term, step: Step): boolean {
  return (
    (term.meets(step.concepts) || ((term.tag & step.tags) !== 0 && step.words.includes(term.word))) &&
    term.holds(step.also) &&
    !term.meets(step.without)
  );
}

/** For each step, where the latest way to reach it began and ended. One match is made at a time. */
const firsts: number[] = [];
const lasts: number[] = [];

/** The match that ends first. Only the latest way to reach each step is kept, so the time is linear. */
export function matchInOrder({ steps }: Compiled, terms: Term[], from: number, to: number): Match | undefined {
  let reached = 0;
  for (let at = from; at < to; at++) {
    const term = terms[at] as Term;
    for (let position = reached; position >= 0; position--) {
      const step = steps[position] as Step;
      if ((position > 0 && at - (lasts[position - 1] as number) - 1 > step.gap) || !fits(term, step)) continue;
      const first = position > 0 ? (firsts[position - 1] as number) : at;
      if (position === steps.length - 1) return { first: terms[first] as Term, last: term };
      firsts[position] = first;
      lasts[position] = at;
      if (position === reached) reached++;
    }
  }
  return undefined;
}

const SLACK = 3;

/** For languages whose word order differs: each step has a term of its own, about as close together, in any order. */
export function matchInAnyOrder({ steps: all }: Compiled, terms: Term[], from: number, to: number): Match | undefined {
  const unlinked = all.filter(({ concepts, words }) => !(concepts.isEmpty && words.every((word) => LINKS.test(word))));
  const steps = unlinked.length > 1 ? unlinked : all;
  const reach = all.reduce((sum, { gap }) => sum + gap + 1, SLACK);
  const latest = steps.map(() => -1);
  for (let at = from; at < to; at++) {
    const term = terms[at] as Term;
    let oldest = -1;
    for (let position = 0; position < steps.length; position++) {
      const isOlder = oldest === -1 || (latest[position] as number) < (latest[oldest] as number);
      if (isOlder && fits(term, steps[position] as Step)) oldest = position;
    }
    if (oldest === -1) continue;
    latest[oldest] = at;
    const first = terms[Math.min(...latest)];
    if (first && term.place - first.place < reach) return { first, last: term };
  }
  return undefined;
}
