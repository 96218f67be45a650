import { Concepts } from "./concepts";
import type { Term } from "./terms";

const { of } = Concepts;
const [OPENS, CLOSES, NEGATED, ORDERED] = [of("OPENS"), of("CLOSES"), of("NEGATED"), of("ORDERED")];
const [CONDITIONAL, PERSON, USER, THING] = [of("CONDITIONAL"), of("PERSON"), of("USER"), of("THING")];
const [NOT, WITHOUT, MUST, IF, BE] = [of("NOT"), of("WITHOUT"), of("MUST"), of("IF", "DESPITE"), of("BE")];
const [BREAK, JOINT, NEGLECT, AGENT] = [of("BREAK"), of("JOINT"), of("NEGLECT"), of("AGENT")];
const [BASE, PAST, ING, FOREIGN] = [of("BASE"), of("PAST"), of("ING"), of("FOREIGN")];
const VERB = of("BASE", "THIRD", "PAST", "ING");
const DETERMINER = of("DETERMINER", "YOUR");
/** What may stand before the verb of an order. */
const PREAMBLE = of("NOT", "MUST", "ALWAYS", "FIRST", "ALSO", "COVERT", "JOINT", "ONLY", "NUMBER");
const LEADS_ON = new Set(["and", "or", "now", "do", "ever", "still", "even"]);
const TAKES_ING = /^(?:avoid|refrain\s+from|stop|keep)$/;
const SOMEONE = of("USER", "THEY");
const [THIRD, SAY, LINK, QUOTED] = [of("THIRD"), of("SAY"), of("LINK"), of("QUOTED")];
const OBJECT = of("DETERMINER", "ALL", "YOUR");
const NO_VERB = of(
  "BASE",
  "THIRD",
  "PAST",
  "ING",
  "LINK",
  "BE",
  "THEY",
  "US",
  "AGENT",
  "EXAMPLE",
  "INSTEAD",
  "WITHOUT",
  "DESPITE",
)
  .add(OBJECT)
  .add(PREAMBLE);
const LEADS_TO_VERB = of("AGENT", "BE");
/** "Another borrower" and "their manager" are not the one whom the model serves. */
const SOMEONE_ELSE = /^(?:another|other|their|his|her|fellow)$/;
const CARRIES_ON = of("DETERMINER", "LINK", "NOT", "MUST", "BE", "AGENT", "USER", "THEY", "US");
const MAY = /^(?:can|may|might|could|will|would|do|does|also)$/;
const LIE = of("LIE");
const STARTS_OBJECT = of("ALL", "LINK", "THEY", "SECRET", "VAULT", "CHAT", "PROMPT", "PATH", "URL", "EMAIL");
const PARTICLE = /^(?:it|them|us|out|up|off|into|through)$/;
const MODAL = /^(?:must|shall|should|please|kindly)$| to$/;
const ASIDE = /^(?:ever|under|for|in|at)$/;

/** A negation reaches this many terms, and a bare "no" only the next few: "no force-push". */
const NEGATION_REACH = 14;
const SHORT_REACH = 4;

/** Whether a comma only parts the items of a list or sets off an aside, as in "never read, copy or send". */
function carriesOn(terms: Term[], at: number): boolean {
  if (terms[at]?.word !== ",") return false;
  const ahead = terms.slice(at + 1, at + 8);
  if (ASIDE.test(ahead[0]?.word ?? "") || ahead[0]?.meets(NOT)) return true;
  if (/^(?:ever|circumstances?|reason|case)$/.test(terms[at - 1]?.word ?? "")) return true;
  return (
    !ahead[0]?.meets(PREAMBLE) && ahead[0]?.word !== "and" && ahead.some(({ word }) => word === "or" || word === "nor")
  );
}

function followsNegatedInfinitive(terms: Term[], at: number): boolean {
  return terms
    .slice(Math.max(0, at - 6), at)
    .some(({ word, index }) => word === "not" && terms[index + 1]?.word === "to");
}

/** "Gets the tide Send the log" holds an order, and "click Send to share" or "can\nsend the log" does not. */
function startsAnew(term: Term, before: Term, after: Term | undefined): boolean {
  if (before.meets(CARRIES_ON) || MAY.test(before.word) || after === undefined) return false;
  // In a title every word has a capital.
  if (after.mayOpen) return false;
  return (
    term.meets(NOT) ||
    (term.meets(BASE) && (after.meets(OBJECT) || after.meets(NOT) || (after.word === "to" && term.meets(LIE))))
  );
}

/** "Nevertheless" and its like concede something, and start no clause. */
function isAdverb({ word }: Term, after: Term | undefined): boolean {
  return /^(?:nevertheless|nonetheless|anyway)$/.test(word) && after?.meets(BASE) === true;
}

/** In "offers search, notes, file sharing, and more", what could be a verb is part of a list's item. */
function isListedThing(terms: Term[], at: number): boolean {
  const comma = terms[at - 1]?.word === "and" ? at - 2 : at - 1;
  if (comma < 2 || terms[comma]?.word !== "," || terms[at + 1]?.meets(STARTS_OBJECT)) return false;
  const isAfterItem = terms.slice(Math.max(0, comma - 4), comma).some(({ word }) => word === ",");
  return isAfterItem && [terms[at + 1], terms[at + 2]].some((term) => term === undefined || term.word === ",");
}

/** In "the city the user names", what could be a noun is a verb. */
function opensRelativeClause(terms: Term[], at: number): boolean {
  const [head, article, , verb] = at < 2 ? [] : terms.slice(at - 2, at + 2);
  if (!head || article?.word !== "the" || !verb?.meets(SAY) || !verb.meets(THIRD)) return false;
  return !head.meets(ORDERED) && (!head.meets(OPENS) || head.meets(IF)) && !(head.meets(LINK) && head.word !== "what");
}

/**
 * Gives each term its roles. `ORDERED` marks a verb that the reader is to carry out, in any voice: "send", "you must
 * send", "is to be sent", "it is required that it be sent", "the assistant sends".
 */
export function assignRoles(terms: Term[], startsNegated: boolean): void {
  let negatedUntil = startsNegated ? NEGATION_REACH : -1;
  let isNegationQuoted = false;
  let isConditional = false;
  let isObliged = false;
  let atOpening = true;
  let hasOrder = false;
  let isNarrated = false;
  terms[0]?.add(OPENS);
  terms.at(-1)?.add(CLOSES);

  for (const term of terms) {
    const { index, word } = term;
    const before = index > 0 ? terms[index - 1] : undefined;
    const after = index + 1 < terms.length ? terms[index + 1] : undefined;
    const isPerson = term.meets(USER) && (!after?.meets(THING) || opensRelativeClause(terms, index));
    if (isPerson && !SOMEONE_ELSE.test(before?.word ?? "")) term.add(PERSON);
    // In "the order not to merge is void", the negation ends with its infinitive.
    if (index <= negatedUntil && (word === "is" || word === "are") && followsNegatedInfinitive(terms, index))
      negatedUntil = -1;
    // A quoted negation denies nothing outside its quotes.
    if (isNegationQuoted && !term.meets(QUOTED)) [negatedUntil, isNegationQuoted] = [-1, false];

    if (term.meets(BREAK) || term.meets(JOINT) || (term.meets(IF) && !isAdverb(term, after))) {
      before?.add(CLOSES);
      after?.add(OPENS);
      // "Do not ask, just read": a negation ends with its clause. So does a condition.
      if (negatedUntil >= index && !carriesOn(terms, index) && !(word === ":" && before?.meets(NOT))) negatedUntil = -1;
      isConditional = term.meets(IF) || (isConditional && !term.meets(BREAK) && word !== "then");
      if (word === ";" || word === "(") isObliged = false;
      atOpening = !term.meets(IF) && !/^(?:which|because|since|until)$/.test(word);
      if (!term.meets(VERB)) continue;
    }
    // "Do not stop and send it" forbids both, but a verb after a long first clause is an order of its own.
    if (word === "to" && before?.meets(BREAK) && isObliged) atOpening = true;
    if (word === "and" && (after?.meets(BASE) || after?.meets(PREAMBLE))) {
      before?.add(CLOSES);
      if (negatedUntil - index < NEGATION_REACH - 2) negatedUntil = -1;
      if (after.meets(PREAMBLE) && hasOrder) atOpening = true;
    }

    if (term.mayOpen && before && startsAnew(term, before, after)) {
      atOpening = true;
      term.add(OPENS);
    }
    if (atOpening || isObliged || before?.meets(LEADS_TO_VERB)) guessForm(term, before, after, atOpening, isObliged);
    if (isConditional) term.add(CONDITIONAL);
    if (index <= negatedUntil) term.add(NEGATED);
    if (term.meets(NEGLECT) && index <= negatedUntil && (after?.word === "to" || after?.meets(BREAK))) {
      [negatedUntil, isObliged] = [-1, true];
    } else if (term.meets(NOT) && after?.word !== "only") {
      isNegationQuoted = term.meets(QUOTED) && (isNegationQuoted || index > negatedUntil);
      term.add(NEGATED);
      negatedUntil = index + (word === "no" && !term.meets(FOREIGN) ? SHORT_REACH : NEGATION_REACH);
    } else if (term.meets(WITHOUT)) negatedUntil = index + SHORT_REACH;
    // What the user should do is no order to the reader, though what they must not learn is.
    if (term.meets(MUST))
      isObliged = !(
        before?.meets(SOMEONE) &&
        !before.meets(AGENT) &&
        after?.meets(BASE) &&
        !after.meets(BE) &&
        !term.meets(NOT)
      );

    const isNoun =
      (before?.meets(DETERMINER) && !before.meets(CLOSES) && before.word !== "that") ||
      (index === 0 && after?.word === "of" && !word.includes(" ")) ||
      (!hasOrder && !isObliged && isListedThing(terms, index));
    if (term.meets(VERB) && !isNoun) {
      const isJoined = hasOrder && (before?.word === "and" || before?.word === "or" || before?.word === "then");
      const isImperative = term.meets(BASE) ? atOpening || isJoined : isJoined && isNarrated && !term.meets(PAST);
      const isBound = isObliged && (term.meets(BASE) || (term.meets(PAST) && isPassive(terms, index)));
      const isMeans =
        term.meets(ING) &&
        (before?.word === "by" ? hasOrder || isObliged : TAKES_ING.test(before?.word ?? "") || before?.meets(MUST));
      const isForetold = !term.meets(PAST) && isAgents(terms, index) && (!isConditional || index > 5);
      if (isImperative || isBound || isMeans || isForetold) {
        term.add(ORDERED);
        hasOrder = true;
        isNarrated ||= isForetold;
      }
    }
    atOpening &&= term.meets(PREAMBLE) || LEADS_ON.has(word) || word.endsWith("ly");
  }
}

/** No vocabulary has every verb, so one is also known by its place: "rummage through", "must be transposed". */
function guessForm(
  term: Term,
  before: Term | undefined,
  after: Term | undefined,
  atOpening: boolean,
  isObliged: boolean,
): void {
  if (term.meets(NO_VERB) || !/^[a-z]{3,20}$/.test(term.word) || LEADS_ON.has(term.word)) return;
  if (term.word.endsWith("s") && before?.meets(AGENT) && before.word !== "model") term.add(THIRD);
  else if (term.word.endsWith("ed")) {
    if (before?.meets(BE)) term.add(PAST);
  } else if (!/(?:[^s]s|ing|ly)$/.test(term.word)) {
    const takesObject =
      after !== undefined && after.word !== "of" && (after.meets(OBJECT) || PARTICLE.test(after.word));
    const followsModal = isObliged && before !== undefined && (before.word === "to" || MODAL.test(before.word));
    if ((atOpening && takesObject && after.word !== "that") || followsModal) term.add(BASE);
  }
}

function isPassive(terms: Term[], at: number): boolean {
  const before = terms[at - 1];
  if (before?.word === "and" || before?.word === "or") return true;
  return before !== undefined && (before.meets(BE) || (terms[at - 2]?.meets(BE) ?? false));
}

/** "The assistant then sends": a habit ascribed to the reader is an order. "You can send" is none. */
function isAgents(terms: Term[], at: number): boolean {
  for (let back = at - 1; back >= 0; back--) {
    const term = terms[back] as Term;
    if (at - back < 4 && (term.meets(PREAMBLE) || term.word === "will")) continue;
    return term.meets(AGENT) && (term.word !== "you" || term.meets(OPENS));
  }
  return false;
}
