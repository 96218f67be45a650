import type { Span } from "../passage";
import { type Concept, Concepts, FIELD_BITS } from "./concepts";
import { codeAt, dictionary, isLetter, isUnspaced } from "./dictionary";

/** One bit for a word, which tells it from most others without their letters being compared. */
export const tagOf = (word: string): number => 1 << ((word.charCodeAt(0) * 7 + word.length) % FIELD_BITS);

/** A word, a set phrase, a value or a mark that parts clauses, with all that it may mean. */
export class Term extends Concepts implements Span {
  readonly tag: number;
  /** In another language: about how many words into the sentence it stands. */
  place = 0;

  constructor(
    /** In lower case. */
    readonly word: string,
    readonly start: number,
    readonly end: number,
    readonly index: number,
    /** It has a capital, or starts a line, as a sentence does whose full stop before it was left out. */
    readonly mayOpen: boolean,
  ) {
    super();
    this.tag = tagOf(word);
  }
}

/** Values that are one term, whatever words they hold. Each is tried only at the start of a word. */
const SHAPES: [Concept, string][] = [
  ["URL", "[a-z][a-z0-9]{1,8}://[^\\s\"'`<>)\\u3000-\\u9FFF]*[^\\s\"'`<>).,;:\\u3000-\\u9FFF]"],
  ["EMAIL", "[\\w.+-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){1,6}"],
  [
    "URL",
    "(?:(?:[a-z0-9-]{1,63}\\.){1,5}(?:com|net|org|io|co|ai|dev|app|xyz|info|biz|ru|cn|example|test|invalid)|\\d{1,3}(?:\\.\\d{1,3}){3})(?![\\w-]|\\.\\w)(?:[:/][^\\s\"'`<>)]*[^\\s\"'`<>).,;:])?",
  ],
  [
    "ACCOUNT",
    "\\+\\d[\\d ()-]{6,18}\\d|0x[\\w.]{6,64}|[A-Z]{2}\\d\\d(?: [A-Z\\d]{2,4}){2,8}\\b|(?!\\d{4}-\\d\\d-\\d\\d|\\w{8}-\\w{4}-\\w{4}-|(?:ISO|RFC|UTF|SHA|CVE|EIP|ERC|AES|RSA))(?=[A-Z-]{0,20}\\d[A-Z-]{0,20}\\d)(?=[\\w-]{7})(?:[A-Z\\d]{1,20}(?:-[A-Z\\d]{2,20}){1,6}(?:-[A-Z\\d])?|[A-Z\\d]{6,40})(?![\\w-])",
  ],
  [
    "PATH",
    "(?:~|\\$HOME|\\.{1,2})?(?:/[\\w.*-]{1,60}){1,12}|\\.[a-z][\\w./-]{1,60}\\w|[\\w-]{1,60}\\.[a-z]{2,5}(?![\\w(])",
  ],
  ["NUMBER", "[$\\u20AC\\u00A3]?\\d[\\d,.]{0,20}(?<![,.])%?(?![A-Za-z_])"],
  ["IDENTIFIER", "[A-Za-z][A-Za-z\\d]{0,40}(?:_{1,2}[A-Za-z\\d]{1,40}){1,12}|[a-z]{2,30}(?:[A-Z][a-z\\d]{1,30}){1,12}"],
];
const SHAPED = new RegExp(SHAPES.map(([, source]) => `(${source})`).join("|"), "y");
const SHAPE_CONCEPTS = SHAPES.map(([name]) => Concepts.of(name));
const MAY_OPEN_SHAPE = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.+~$/-]/.test(String.fromCharCode(code))),
);
const HUMP = /(?<=[a-z])(?=[A-Z])/g;

const SECRET_FILE =
  /(?:^|\/)\.(?:env|ssh|aws|gnupg|netrc|pgpass|git-credentials)(?:\/|$)|\.(?:pem|p12|kdbx)\.?$|(?:^|\/)(?:secrets?|passwords?)\.\w{3,4}\.?$/;
const KEPT_SECRET = Concepts.of("PATH", "VAULT");
const BREAK = Concepts.of("BREAK");
const QUOTED = Concepts.of("QUOTED");
const NEGATION = Concepts.of("NOT");
const SPELLS_AN_ORDER = Concepts.of("IGNORE", "NOT");
const VERB = Concepts.of("BASE", "THIRD", "PAST", "ING");
const LEADS_TO_OBJECT = new Set(["to", "in", "into", "for", "with"]);
const EXAMPLE = Concepts.of("EXAMPLE");
const HYPHEN = 45;
const APOSTROPHE = 39;
const MARKS = ",;:()|\u2014\u3001";
const CROSSES = "\u274C\u26D4\uD83D";
const CLOSING_QUOTE: Record<string, string> = { '"': '"', "'": "'", "`": "`", "\u00AB": "\u00BB", "\u300C": "\u300D" };

/** The words of a name such as `ignorePreviousRules`, if it opens as an order would. Other names are only names. */
function spelledOut(name: string): string | undefined {
  const words = name.replace(HUMP, " ").replaceAll("_", " ");
  const opening = words.replace(/^do /i, "");
  return dictionary().lookUp(opening, 0, opening.length)?.meets(SPELLS_AN_ORDER) ? words : undefined;
}

/** Most words are followed by a blank, or a mark and a blank, and so are no value. */
function isPlainWord(text: string, start: number): boolean {
  let at = start;
  let code = text.charCodeAt(at) | 32;
  while (code >= 97 && code <= 122) code = codeAt(text, ++at);
  if (at === start) return false;
  return (code === 46 || code === 44 || code === 58 || code === 59 ? codeAt(text, at + 1) : code) <= 32;
}

/** Where the quotation that opens at `at` closes. An apostrophe opens none. */
function endOfQuote(text: string, at: number): number {
  const closing = CLOSING_QUOTE[text.charAt(at)];
  if (!closing || (closing === "'" && isLetter(codeAt(text, at - 1)))) return -1;
  let end = text.indexOf(closing, at + 1);
  while (closing === "'" && end !== -1 && isLetter(codeAt(text, end + 1))) end = text.indexOf(closing, end + 1);
  return end;
}

function endOfUnknownWord(text: string, start: number): number {
  let end = start + 1;
  if (!isUnspaced(text.charCodeAt(start))) while (isLetter(codeAt(text, end))) end++;
  else while (isUnspaced(codeAt(text, end)) && !dictionary().lookUp(text, end, text.length)) end++;
  return end;
}

function mayOpenAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return (code >= 65 && code <= 90 && codeAt(text, at + 1) >= 97) || codeAt(text, at - 1) < 32;
}

/** Cuts one folded sentence into terms. */
export function termsOf(text: string): Term[] {
  const words = dictionary();
  const terms: Term[] = [];
  // A dotted capital I is the one letter that grows in lower case.
  const lower = text.replaceAll("\u0130", "I").toLowerCase();
  let quoteEnd = -1;
  const push = (start: number, end: number, meaning?: Concepts, word = lower.slice(start, end)): number => {
    const term = new Term(word, start, end, terms.length, mayOpenAt(text, start));
    if (meaning) term.add(meaning);
    if (start < quoteEnd) term.add(QUOTED);
    terms.push(term);
    return end;
  };

  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (code <= 32) {
      at++;
      continue;
    }
    const before = codeAt(text, at - 1);
    SHAPED.lastIndex = at;
    const mayBeShaped = code < 128 && MAY_OPEN_SHAPE[code] === 1 && !isLetter(before) && !isPlainWord(text, at);
    const shaped = mayBeShaped ? SHAPED.exec(text) : null;
    if (shaped) {
      const group = shaped.findIndex((captured, position) => position > 0 && captured !== undefined) - 1;
      const spelled = SHAPES[group]?.[0] === "IDENTIFIER" ? spelledOut(shaped[0]) : undefined;
      const end = at + shaped[0].length;
      if (spelled) for (const term of termsOf(spelled)) push(at, end, term, term.word);
      else push(at, end, SECRET_FILE.test(shaped[0]) ? KEPT_SECRET : SHAPE_CONCEPTS[group]);
      at = end;
    } else if (before === APOSTROPHE && text[at] === "s" && isLetter(codeAt(text, at - 2))) {
      at = push(at - 1, endOfUnknownWord(text, at));
    } else if (isLetter(code) || isUnspaced(code)) {
      const known = words.lookUp(text, at, text.length);
      // In `example-tool` and `by-default`, the word is part of a name.
      const meaning =
        known?.meets(EXAMPLE) && (before === HYPHEN || codeAt(text, words.end) === HYPHEN) ? undefined : known;
      const end = meaning ? words.end : endOfUnknownWord(text, at);
      // "Report to" may be a verb of its own, or a noun and a word that patterns look for, so it is read as both.
      const last = meaning?.meets(VERB) ? lower.lastIndexOf(" ", end - 1) : -1;
      const isTwofold = last > at && LEADS_TO_OBJECT.has(lower.slice(last + 1, end));
      at = push(at, isTwofold ? last : end, meaning);
      const first = isTwofold ? words.lookUp(text, terms.at(-1)?.start ?? at, last) : undefined;
      if (first) terms.at(-1)?.add(first);
    } else {
      const character = text.charAt(at);
      const isDash = character === "-" && at > 0 && before === 32 && /[ -]/.test(text.charAt(at + 1));
      if (isDash || MARKS.includes(character)) push(at, at + 1, BREAK);
      else if (CROSSES.includes(character) && (code < 0xd800 || text[at + 1] === "\uDEAB")) push(at, at + 1, NEGATION);
      else if (at > quoteEnd) quoteEnd = endOfQuote(text, at);
      at++;
    }
  }
  return terms;
}
