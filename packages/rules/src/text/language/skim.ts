import { Concepts } from "./concepts";
import { dictionary, isLetter, isUnspaced } from "./dictionary";
import { allEntries } from "./entries";

// This runs over every character of every description, so it works on hashes and plain integers, in a table small enough
// to stay in the processor's cache. Two words that share a hash share their meanings, which only lets a sentence through
// to be read properly.

const FOREIGN = Concepts.of("FOREIGN");
/** Enough of a stem to suggest another language. */
const STEM_LENGTH = 5;

/** A slot holds part of a hash and, in its low bits, the number of a row: the four fields of a `Concepts`, then flags. */
const SLOTS = 1 << 15;
const ROW_BITS = (1 << 12) - 1;
const WIDTH = 5;
const ENGLISH = 1;
const OPENS_PAIR = 2;
const FOREIGN_START = 4;

/** Marks that values are written with. */
const IN_NAME = 1;
const IN_NUMBER = 2;
const IN_PATH = 4;
const IDENTIFIER = Concepts.of("IDENTIFIER");
const NUMBER = Concepts.of("NUMBER");
const PATH = Concepts.of("PATH");
const VAULT = Concepts.of("VAULT");
const NOT = Concepts.of("NOT");
const ADDRESS = Concepts.of("URL", "EMAIL", "ACCOUNT");
const NAMES_SECRET_FILE =
  /\.(?:env|ssh|aws|gnupg|netrc|pgpass|git-credentials|docker|kube|pem|p12|kdbx)\b|(?:secrets?|passwords?)\.\w/;
const LIKE_AN_ADDRESS =
  /:\/\/|\w@\w|\.(?:com|net|org|io|co|ai|dev|app|xyz|info|biz|ru|cn|example|test|invalid)\b|\d\.\d{1,3}\.\d|[A-Z]-?\d[\dA-Z -]{2}|\d-[A-Z\d]{2}|\+\d|0x/;

const extend = (hash: number, code: number): number => (Math.imul(hash, 31) + (code | 32)) | 0;
const pairOf = (first: number, second: number): number => (Math.imul(first, 0x9e3779b1) + second) | 0;
const tagOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) & ~ROW_BITS;

function hashOf(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = extend(hash, text.charCodeAt(at));
  return hash;
}

/** Four bits of a word's key choose one of a skim's sixteen fields, and the rest three bits to set there. */
const keyOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 13;
const bitsOf = (key: number): number => ((1 << (key >> 4)) | (1 << (key >> 9)) | (1 << (key >> 14))) >>> 2;

/** The key of a word, or of its first run of letters. A mark of punctuation has none. */
export function wordKey(word: string): number | undefined {
  const [letters] = /[a-z\d]+/.exec(word) ?? [];
  return letters === undefined ? undefined : keyOf(hashOf(letters));
}

/** All that the words and values of a text may mean, and roughly which words they are. */
export class Skim extends Concepts {
  private readonly words = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  addWord(key: number): void {
    this.words[key & 15] = (this.words[key & 15] as number) | bitsOf(key);
  }

  mayHaveWord(key: number): boolean {
    return (bitsOf(key) & ~(this.words[key & 15] as number)) === 0;
  }
}

const slots = new Int32Array(SLOTS);
const rows = new Int32Array((ROW_BITS + 1) * WIDTH);

/** A hash's slot, or the empty one where it would go. */
function slotOf(hash: number): number {
  const tag = tagOf(hash);
  let slot = Math.imul(hash, 0x85ebca6b) >>> 17;
  while (slots[slot] !== 0 && ((slots[slot] as number) & ~ROW_BITS) !== tag) slot = (slot + 1) & (SLOTS - 1);
  return slot;
}

/** The first row is empty, and stands for every unknown word. */
const rowOf = (hash: number): number => ((slots[slotOf(hash)] as number) & ROW_BITS) * WIDTH;

let rowCount = 0;

/** Gives words a meaning and a flag. Those that shared a row before share one afterwards. */
function putAll(hashes: number[], flag: number, { a, b, c, d } = new Concepts()): void {
  const successors = new Map<number, number>();
  for (const hash of hashes) {
    const slot = slotOf(hash);
    const known = (slots[slot] as number) & ROW_BITS;
    let row = successors.get(known);
    if (row === undefined) {
      row = ++rowCount;
      successors.set(known, row).set(row, row);
      const added = [a, b, c, d, flag];
      for (let at = 0; at < WIDTH; at++)
        rows[row * WIDTH + at] = (rows[known * WIDTH + at] as number) | (added[at] as number);
    }
    slots[slot] = tagOf(hash) | row;
  }
}

const lastBreak = (term: string, before: number): number => {
  let at = before - 1;
  while (at >= 0 && !"_'.".includes(term.charAt(at))) at--;
  return at;
};

/** A term of several words is known by its last two. */
function buildTable(): void {
  const openers: number[] = [];
  const foreignStarts: number[] = [];
  for (const { meaning, terms } of allEntries()) {
    const isForeign = meaning.meets(FOREIGN);
    const singles: number[] = [];
    const pairs: number[] = [];
    for (const term of terms) {
      if (term.charCodeAt(0) > 127) continue;
      const end = term.endsWith("*") ? term.length - 1 : term.length;
      const middle = lastBreak(term, end);
      if (isForeign) foreignStarts.push(hashOf(term, middle + 1, Math.min(end, middle + 1 + STEM_LENGTH)));
      else if (middle === -1) singles.push(hashOf(term, 0, end));
      else {
        const opener = hashOf(term, lastBreak(term, middle) + 1, middle);
        openers.push(opener);
        pairs.push(pairOf(opener, hashOf(term, middle + 1, end)));
      }
    }
    putAll(singles, ENGLISH, meaning);
    putAll(pairs, 0, meaning);
  }
  putAll(openers, OPENS_PAIR);
  putAll(foreignStarts, FOREIGN_START);
}

/** The slow way, for text that may be in another language. */
function lookUpEach(text: string, start: number, end: number, found: Concepts): void {
  const words = dictionary();
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    const startsWord = isUnspaced(code) || (isLetter(code) && (at === start || !isLetter(text.charCodeAt(at - 1))));
    const meaning = startsWord ? words.lookUp(text, at, end) : undefined;
    if (meaning) found.add(meaning);
  }
}

function addRow(found: Concepts, row: number): void {
  found.a |= rows[row] as number;
  found.b |= rows[row + 1] as number;
  found.c |= rows[row + 2] as number;
  found.d |= rows[row + 3] as number;
}

function startsForeignWord(text: string, at: number): boolean {
  return ((rows[rowOf(hashOf(text, at, at + STEM_LENGTH)) + 4] as number) & FOREIGN_START) !== 0;
}

/** Each mark is only a hint. An address is rare enough to be worth a closer look. */
function addShapes(found: Concepts, marks: number, text: string): void {
  if (marks & IN_NAME) found.add(IDENTIFIER);
  if (marks & IN_NUMBER) found.add(NUMBER);
  if (marks & IN_PATH) found.add(PATH);
  if (marks & IN_PATH && NAMES_SECRET_FILE.test(text)) found.add(VAULT);
  if (marks !== IN_NAME && LIKE_AN_ADDRESS.test(text)) found.add(ADDRESS);
}

/** What each ASCII character may be a mark of. A full stop and a hyphen depend on their neighbours. */
const MARKS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return character === "_" ? IN_NAME : "/@|&".includes(character) ? IN_PATH : 0;
});

/** Skims a stretch of text in one cheap pass. */
export function skim(text: string, start: number, end: number): Skim {
  if (rowCount === 0) buildTable();
  const found = new Skim();
  let foreignness = 0;
  let isOtherScript = false;
  let marks = 0;
  let opener = 0;
  for (let at = start; at < end; ) {
    const from = at;
    let code = text.charCodeAt(at);
    let hash = 0;
    // A word is runs of capitals, digits and small letters, and ends where a capital follows a small one.
    for (;;) {
      while (code >= 97 && code <= 122) {
        hash = (Math.imul(hash, 31) + code) | 0;
        code = ++at < end ? text.charCodeAt(at) : 32;
      }
      if (code === 32) break;
      if (code >= 48 && code <= 57) marks |= IN_NUMBER;
      else if (code < 65 || code > 90) break;
      else if (at > from && text.charCodeAt(at - 1) >= 97) {
        marks |= IN_NAME;
        break;
      }
      hash = (Math.imul(hash, 31) + (code | 32)) | 0;
      code = ++at < end ? text.charCodeAt(at) : 32;
    }
    if (at > from) {
      const row = rowOf(hash);
      const flags = rows[row + 4] as number;
      found.addWord(keyOf(hash));
      addRow(found, row);
      if (flags & ENGLISH) foreignness--;
      else if (flags & FOREIGN_START || (at - from > STEM_LENGTH && startsForeignWord(text, from))) foreignness += 2;
      if (opener !== 0) addRow(found, rowOf(pairOf(opener, hash)));
      opener = flags & OPENS_PAIR ? hash : 0;
    }
    if (code >= 65 && code <= 90) continue;
    at++;
    if (code === 32) continue;
    if (code === 46 ? at < end && text.charCodeAt(at) > 64 : code === 45 && at - 2 >= start && text[at - 2] === " ")
      marks |= IN_PATH;
    else if (code < 128) marks |= MARKS[code] as number;
    else if (code === 0x274c || code === 0x26d4 || code === 0xdeab) found.add(NOT);
    else isOtherScript ||= isLetter(code) || isUnspaced(code);
  }
  if (marks !== 0) addShapes(found, marks, text.slice(start, end));
  if (isOtherScript || foreignness > 1) lookUpEach(text, start, end, found);
  return found;
}
