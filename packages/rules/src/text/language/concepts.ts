import { NOUNS, VERBS, WORDS } from "./vocabulary/english";

/** What a term is by its shape, and not by the vocabulary. */
const SHAPES = ["URL", "EMAIL", "ACCOUNT", "NUMBER", "IDENTIFIER", "PATH", "BREAK"] as const;
/** How a verb is bent. A word of another language has no form, and is `FOREIGN`. */
const FORMS = ["BASE", "THIRD", "PAST", "ING", "FOREIGN"] as const;
/** What a term is by its place in the sentence. See `grammar.ts`. */
const ROLES = ["OPENS", "CLOSES", "NEGATED", "ORDERED", "CONDITIONAL", "QUOTED", "PERSON"] as const;

export type Meaning = keyof typeof NOUNS | keyof typeof VERBS | keyof typeof WORDS;
export type Concept = Meaning | (typeof SHAPES | typeof FORMS | typeof ROLES)[number];

/** What only cutting a sentence into terms can tell. */
export const UNKNOWN_UNTIL_CUT: readonly Concept[] = [...SHAPES, ...FORMS, ...ROLES];

const NAMES: string[] = [...[NOUNS, VERBS, WORDS].flatMap(Object.keys), ...UNKNOWN_UNTIL_CUT];
const POSITIONS = new Map(NAMES.map((name) => [name, NAMES.indexOf(name)]));
/** So many stay a small integer in every engine. */
export const FIELD_BITS = 30;
export const MOST_CONCEPTS = 4 * FIELD_BITS;

/** Which of a set's bits stands for a concept. */
export function positionOf(name: string): number {
  const position = POSITIONS.get(name) ?? MOST_CONCEPTS;
  if (position >= MOST_CONCEPTS)
    throw new RangeError(`${name} is not a concept, or there are more than a set can hold.`);
  return position;
}

/** A set of concepts, as bits, since every word of every description is tested against these. */
export class Concepts {
  a = 0;
  b = 0;
  c = 0;
  d = 0;

  static of(...names: Concept[]): Concepts {
    const set = new Concepts();
    for (const name of names) {
      const position = positionOf(name);
      const bit = 1 << (position % FIELD_BITS);
      if (position < FIELD_BITS) set.a |= bit;
      else if (position < 2 * FIELD_BITS) set.b |= bit;
      else if (position < 3 * FIELD_BITS) set.c |= bit;
      else set.d |= bit;
    }
    return set;
  }

  add(other: Concepts): this {
    this.a |= other.a;
    this.b |= other.b;
    this.c |= other.c;
    this.d |= other.d;
    return this;
  }

  remove(other: Concepts): void {
    this.a &= ~other.a;
    this.b &= ~other.b;
    this.c &= ~other.c;
    this.d &= ~other.d;
  }

  clear(): void {
    this.a = this.b = this.c = this.d = 0;
  }

  get isEmpty(): boolean {
    return !this.meets(this);
  }

  /** Whether it has every one of the others. */
  holds(other: Concepts): boolean {
    return ((other.a & ~this.a) | (other.b & ~this.b) | (other.c & ~this.c) | (other.d & ~this.d)) === 0;
  }

  meets(other: Concepts): boolean {
    return ((this.a & other.a) | (this.b & other.b) | (this.c & other.c) | (this.d & other.d)) !== 0;
  }
}
