import { type Concepts, FIELD_BITS, MOST_CONCEPTS, positionOf } from "./concepts";
import type { Pattern } from "./pattern";
import type { Sentence } from "./sentence";

// Every sentence is put to some two hundred conditions, so all are tested at once. Each step of a condition has a bit, and
// a spare bit follows its last. Adding one to the first bit carries into the spare one only if every step is met.

/** For each concept: the number of a word, then the bits there of the steps that it meets, and so on. */
const stepsOf = Array.from({ length: MOST_CONCEPTS }, (): number[] => []);
const met: number[] = [0];
let nextBit = 0;
let lastAsked: Concepts | undefined;

function meet(field: number, firstConcept: number): void {
  const words = met;
  for (let bits = field; bits !== 0; bits &= bits - 1) {
    const steps = stepsOf[firstConcept + 31 - Math.clz32(bits & -bits)] as number[];
    for (let at = 0; at < steps.length; at += 2) {
      const word = steps[at] as number;
      words[word] = (words[word] as number) | (steps[at + 1] as number);
    }
  }
}

function meetAll(held: Concepts): void {
  for (let word = 0; word < met.length; word++) met[word] = 0;
  meet(held.a, 0);
  meet(held.b, FIELD_BITS);
  meet(held.c, 2 * FIELD_BITS);
  meet(held.d, 3 * FIELD_BITS);
  lastAsked = held;
}

/** Sets bits in the last word of a list of words and their bits. */
function setBits(list: number[], bits: number): void {
  if (list.at(-2) !== met.length - 1) list.push(met.length - 1, 0);
  list.push((list.pop() as number) | bits);
}

/** A cheap test that a sentence may hold all the concepts of one of these patterns, in any order. */
export function holding<P extends string>(...patterns: Pattern<P>[]): (sentence: Sentence) => boolean {
  const firsts: number[] = [];
  const spares: number[] = [];
  for (const steps of patterns.map((pattern) => pattern.split(" "))) {
    if (nextBit + steps.length >= FIELD_BITS) {
      met.push(0);
      nextBit = 0;
    }
    setBits(firsts, 1 << nextBit);
    for (const step of steps) {
      for (const name of step.split("|")) setBits(stepsOf[positionOf(name)] as number[], 1 << nextBit);
      nextBit++;
    }
    setBits(spares, 1 << nextBit++);
  }
  lastAsked = undefined;
  return ({ skimmed }) => {
    if (skimmed !== lastAsked) meetAll(skimmed);
    for (let at = 0; at < firsts.length; at += 2) {
      if (((met[firsts[at] as number] as number) + (firsts[at + 1] as number)) & (spares[at + 1] as number))
        return true;
    }
    return false;
  };
}
