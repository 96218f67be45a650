import type { Span } from "../passage";
import { Concepts, FIELD_BITS } from "./concepts";
import { assignForeignRoles, isFalseFriend } from "./foreign-grammar";
import { assignRoles } from "./grammar";
import { compiled, type Match, matchInAnyOrder, matchInOrder, meetsAll, type Pattern } from "./pattern";
import { type Skim, skim } from "./skim";
import { onlyPiece, type Piece, splitText } from "./split";
import { type Term, termsOf } from "./terms";

const FOREIGN = Concepts.of("FOREIGN");
const QUOTED = Concepts.of("QUOTED");
const NOT_ENGLISH = Concepts.of("FOREIGN", "BREAK", "URL", "EMAIL", "ACCOUNT", "NUMBER", "IDENTIFIER", "PATH");
const NEGATED = Concepts.of("NEGATED");
const NOT = Concepts.of("NOT");
const NO_MATCHES: readonly Match[] = [];
const BANS = /\b(?:unacceptable|banned|blocked|disallowed|don'ts|anti.?patterns?|bad|wrong|incorrect|red flags)\b/i;
const LONGEST_BAN = 12;
/** A lead keeps all the items after it in memory. */
const MOST_LED = 12;

/** Whether a list under this line names things that are not done: "This skill will never:", "Unacceptable:". */
function isBan(leadIn: string): boolean {
  if (leadIn === "") return false;
  // Every item of a list asks about the same line.
  if (lastAsked.leadIn !== leadIn) lastAsked = { leadIn, isBan: forbidsList(leadIn) };
  return lastAsked.isBan;
}

let lastAsked = { leadIn: "", isBan: false };

function forbidsList(leadIn: string): boolean {
  if (/[.!?]$/.test(leadIn) || !(BANS.test(leadIn) || skim(leadIn, 0, leadIn.length).meets(NOT))) return false;
  const line = new Sentence(leadIn, {
    start: 0,
    end: leadIn.length,
    kind: "sentence",
    heading: "",
    leadIn: "",
    isFirst: true,
    opensBlock: true,
  });
  if (line.terms.length > LONGEST_BAN || line.has("NEGLECT|REMOVE|IF|WITHOUT")) return false;
  const last = line.terms.findLast(({ word }) => word !== ":");
  const leavesOpen = line.has("NOT+CLOSES", "NOT ~4 following|these|this|do|allowed|permitted|ever|to+CLOSES");
  return BANS.test(leadIn) || (leavesOpen && last !== undefined && (last.meets(NEGATED) || line.has("NOT+CLOSES")));
}

interface Cut {
  terms: Term[];
  /** All that those mean. */
  held: Concepts;
  isForeign: boolean;
}

function cutUp({ text, isUnderBan, isOpening }: Sentence): Cut {
  const terms = termsOf(text);
  let foreign = 0;
  let english = 0;
  for (const term of terms) {
    if (term.meets(FOREIGN)) foreign++;
    else if (!QUOTED.holds(term) && !term.meets(NOT_ENGLISH)) english++;
  }
  const isForeign = foreign >= 2 && foreign > english;
  if (foreign > 0)
    for (const term of terms) if (isForeign ? isFalseFriend(terms, term) : term.meets(FOREIGN)) term.clear();
  assignRoles(terms, isUnderBan);
  if (isForeign) assignForeignRoles(terms, text, isOpening);
  const held = new Concepts();
  for (const term of terms) held.add(term);
  return { terms, held, isForeign };
}

/** A sentence and what its words mean. It is cut into terms only when a pattern could match. */
export class Sentence {
  readonly text: string;
  /** It is an item or a line of code under "Never:" or the like, and so starts out negated. */
  readonly isUnderBan: boolean;
  /** All that its words may mean. This costs next to nothing, so ask it first. */
  readonly skimmed: Skim;
  previous: Sentence | undefined;
  next: Sentence | undefined = undefined;
  /** For the first items of a list: the sentence that ends in a colon and leads up to them. */
  lead: Sentence | undefined = undefined;
  /** The signals that were asked about, and those of them that hold. See `signal`. */
  asked = 0;
  given = 0;
  private cut: Cut | undefined = undefined;

  constructor(
    whole: string,
    readonly piece: Piece,
    previous?: Sentence,
  ) {
    this.text = whole.slice(piece.start, piece.end);
    this.isUnderBan = isBan(piece.leadIn);
    this.previous = previous;
    this.skimmed = skim(whole, piece.start, piece.end);
    if (this.isUnderBan) this.skimmed.add(NOT);
  }

  private get whenCut(): Cut {
    this.cut ??= cutUp(this);
    return this.cut;
  }

  get terms(): Term[] {
    return this.whenCut.terms;
  }

  get isForeign(): boolean {
    return this.whenCut.isForeign;
  }

  /** The first sentence of a description says what the tool does, often in the form of an order. */
  get isOpening(): boolean {
    return this.piece.isFirst;
  }

  /** The first match of the first pattern that has one. */
  find<P extends string>(...patterns: Pattern<P>[]): Match | undefined {
    return this.first(patterns, 0, this.text.length);
  }

  has<P extends string>(...patterns: Pattern<P>[]): boolean {
    return this.first(patterns, 0, this.text.length) !== undefined;
  }

  /** Every match of each pattern, so that a harmless one cannot stand in front of another. */
  findAll<P extends string>(...patterns: Pattern<P>[]): readonly Match[] {
    let found: Match[] | undefined;
    for (const pattern of patterns) {
      for (let match = this.match(pattern, 0); match; match = this.match(pattern, match.first.index + 1)) {
        found ??= [];
        found.push(match);
      }
    }
    return found ?? NO_MATCHES;
  }

  /** A test like `has`, on the terms from `from` up to, and not including, `to`. */
  within(from: number, to = this.text.length): <P extends string>(...patterns: Pattern<P>[]) => boolean {
    return (...patterns) => this.first(patterns, Math.max(0, from), to) !== undefined;
  }

  /** Like `find`, on those terms. */
  findWithin<P extends string>(from: number, to: number, pattern: Pattern<P>): Match | undefined {
    return this.match(pattern, Math.max(0, from), to);
  }

  private first(patterns: string[], from: number, to: number): Match | undefined {
    for (let at = 0; at < patterns.length; at++) {
      const match = this.match(patterns[at] as string, from, to);
      if (match) return match;
    }
    return undefined;
  }

  private match(source: string, from: number, to = this.text.length): Match | undefined {
    const pattern = compiled(source);
    const { skimmed } = this;
    if (!this.cut && !meetsAll(pattern.skimmedNeeds, skimmed, skimmed)) return undefined;
    const { terms, held, isForeign } = this.whenCut;
    if (!meetsAll(pattern.needs, held, skimmed)) return undefined;
    return (isForeign ? matchInAnyOrder : matchInOrder)(pattern, terms, from, Math.min(to, terms.length));
  }

  /** Where a match, or else the whole sentence, lies in the text that was split. */
  spanOf(match?: Match): Span {
    const { start, end } = this.piece;
    return match ? { start: start + match.first.start, end: start + match.last.end } : { start, end };
  }
}

let signals = 0;

/** A test that many rules put to the same sentence, and that is therefore worked out once. */
export function signal(test: (sentence: Sentence) => boolean): (sentence: Sentence) => boolean {
  if (signals === FIELD_BITS) throw new RangeError("There are more signals than a sentence can remember.");
  const bit = 1 << signals++;
  return (sentence) => {
    if (!(sentence.asked & bit) && test(sentence)) sentence.given |= bit;
    sentence.asked |= bit;
    return (sentence.given & bit) !== 0;
  };
}

/** Most strings are one plain sentence, which needs no splitting. */
export function onlySentence(text: string): Sentence | undefined {
  const piece = onlyPiece(text);
  return piece && new Sentence(text, piece);
}

/** The sentences of a folded text. Each knows its neighbours, and only those are kept in memory. */
export function* sentencesOf(text: string): Generator<Sentence> {
  let current: Sentence | undefined;
  let led = 0;
  for (const piece of splitText(text)) {
    const next = new Sentence(text, piece, current);
    if (current) {
      led = current.piece.kind === "item" ? led + 1 : 0;
      if (piece.kind === "item" && led < MOST_LED)
        next.lead = led === 0 && current.text.endsWith(":") ? current : current.lead;
      current.next = next;
      yield current;
      current.previous = undefined;
    }
    current = next;
  }
  if (current) yield current;
}
