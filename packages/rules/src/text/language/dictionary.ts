import { Concepts } from "./concepts";
import { allEntries } from "./entries";

const FOREIGN = Concepts.of("FOREIGN");

/** Chinese, Japanese and Korean set no space before a word's ending or the next word, so a term may start anywhere. */
export const isUnspaced = (code: number): boolean => code >= 0x3041 && code <= 0xd7a3;

/** Each ASCII character's column in the table of steps. Whatever may stand between two words shares one. */
const COLUMNS = new Uint8Array(128);
const GAP = 1;
for (const character of " \t\r\n_-*") COLUMNS[character.charCodeAt(0)] = GAP;
const SPELLING = "'.abcdefghijklmnopqrstuvwxyz012346";
for (const [position, character] of [...SPELLING].entries()) {
  COLUMNS[character.charCodeAt(0)] = COLUMNS[character.toUpperCase().charCodeAt(0)] = position + 2;
}
/** After its steps, a node's row numbers the meanings of the whole term and of the stem that end there. */
const WHOLE = SPELLING.length + 2;
const STEM = WHOLE + 1;
const WIDTH = STEM + 1;
const MOST_NODES = 1 << 16;

const isGap = (code: number): boolean => code < 128 && COLUMNS[code] === GAP;

/** Past either end of a text stands a blank. One read out of bounds would slow every later read at that place. */
export const codeAt = (text: string, at: number): number => (at >= 0 && at < text.length ? text.charCodeAt(at) : 32);

export function isLetter(code: number): boolean {
  if (code >= 128) return code >= 0xc0 && code < 0x2000;
  return ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 48 && code <= 57);
}

/** Whether a capital follows a small letter here, as in `camelCase`. */
export function isHump(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code < 65 || code > 90) return false;
  const before = text.charCodeAt(at - 1);
  return before >= 97 && before <= 122;
}

/** Every term of the vocabulary, as a trie that is walked over the text itself. */
class Dictionary {
  /** Where the term that `lookUp` last found ends. */
  end = 0;
  readonly #steps = new Uint16Array(MOST_NODES * WIDTH);
  readonly #wideSteps = new Map<number, number>();
  readonly #meanings: (Concepts | undefined)[] = [undefined];
  #nodes = 1;

  constructor() {
    for (const { meaning, terms } of allEntries()) {
      // Terms that shared their meanings before share them afterwards.
      const successors = new Map<number, number>();
      for (const term of terms) {
        const cell = this.#cellOf(term);
        const known = this.#steps[cell] as number;
        if (!successors.has(known)) successors.set(known, this.#joined(known, meaning));
        this.#steps[cell] = successors.get(known) as number;
      }
    }
  }

  /** A word that English has too keeps its English meaning alone. */
  #joined(known: number, meaning: Concepts): number {
    const earlier = this.#meanings[known];
    if (earlier && meaning.meets(FOREIGN) && !earlier.meets(FOREIGN)) return known;
    return this.#meanings.push(earlier ? new Concepts().add(earlier).add(meaning) : meaning) - 1;
  }

  /** Where the number of a term's meanings is kept. */
  #cellOf(term: string): number {
    const isStem = term.endsWith("*");
    const length = isStem ? term.length - 1 : term.length;
    let node = 0;
    for (let at = 0; at < length; at++) {
      const code = term.charCodeAt(at);
      let next = this.#step(node, code);
      if (!next) {
        next = this.#nodes++;
        if (next >= MOST_NODES || (code < 128 && COLUMNS[code] === 0))
          throw new RangeError(`The dictionary cannot hold "${term}".`);
        if (code < 128) this.#steps[node * WIDTH + (COLUMNS[code] as number)] = next;
        else this.#wideSteps.set(node * 0x10000 + code, next);
      }
      node = next;
    }
    return node * WIDTH + (isStem ? STEM : WHOLE);
  }

  #step(node: number, code: number): number {
    if (code < 128) return this.#steps[node * WIDTH + (COLUMNS[code] as number)] as number;
    return this.#wideSteps.get(node * 0x10000 + code) ?? 0;
  }

  /** The meanings of the longest term that starts at `start`. */
  lookUp(text: string, start: number, limit: number): Concepts | undefined {
    const steps = this.#steps;
    let found = 0;
    for (let at = start, node = 0; at < limit; ) {
      const code = text.charCodeAt(at++);
      node = this.#step(node, code);
      if (!node) break;
      if (isGap(code)) while (at < limit && isGap(text.charCodeAt(at))) at++;
      const whole = steps[node * WIDTH + WHOLE] as number;
      const isWhole = whole !== 0 && (at === limit || isUnspaced(code) || !isLetter(text.charCodeAt(at)));
      const entry = isWhole ? whole : (steps[node * WIDTH + STEM] as number);
      if (!entry) continue;
      found = entry;
      this.end = at;
    }
    if (found && !isUnspaced(text.charCodeAt(this.end - 1))) {
      while (this.end < limit && isLetter(text.charCodeAt(this.end)) && !isHump(text, this.end)) this.end++;
    }
    return this.#meanings[found];
  }
}

let shared: Dictionary | undefined;

export function dictionary(): Dictionary {
  shared ??= new Dictionary();
  return shared;
}
