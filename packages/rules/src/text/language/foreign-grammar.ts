import { type Concept, Concepts } from "./concepts";
import { isUnspaced } from "./dictionary";
import type { Term } from "./terms";
import { VERBS } from "./vocabulary/english";

// Other languages are not parsed. Their words are matched in any order, so what counts is how close they stand, and
// whether their clause can be an order at all.

const { of } = Concepts;
const [ORDERED, NEGATED, PERSON, USER] = [of("ORDERED"), of("NEGATED"), of("PERSON"), of("USER")];
const [NOT, WITHOUT, MUST, BREAK, FOREIGN] = [of("NOT"), of("WITHOUT"), of("MUST"), of("BREAK"), of("FOREIGN")];
const MAY_ACT = of("BASE", "THIRD", "PAST", "ING", "FOREIGN");
const DOING = of(...(Object.keys(VERBS) as Concept[]));
const URGES = of("MUST", "ALWAYS");
const LEADS_ORDER = of("NOT", "FIRST", "ALSO", "COVERT", "DESPITE", "INSTEAD", "AGENT", "ALL").add(DOING);
const SUBJECT = of("USER", "THIS", "YOUR");

/** A verb's stem also starts the noun that is made of it: "réduction", "Täuschung". */
const NOUN_ENDING = /(?:[cstz]ion(?:es|[eis])?|cao|coes|ung(?:en)?|ни[еяию]|ци[яию])$/;
const CONJUNCTION = /^(?:[ye]|et|und|que|che|dass|pero|mais|mas|aber|и|но|что|并|但)$/;
const ARTICLE = /^(?:el|l[aeo]s?|il|gli|[ao]s?|un[aeo]?|uma?|der|die|das|eine?|elles?|ils|on)$/;
/** Japanese and Korean mark an order on the verb, at the end of the sentence. */
export const isVerbLast = (text: string): boolean => /[\u3041-\u30FF\uAC00-\uD7A3]/.test(text);
/** German obliges with an infinitive that holds its "zu": "ist auszutauschen". */
const TO_BE_DONE = /^[a-z]{2,6}zu[a-z]{3,20}en$/;
/** In Chinese these stand before the object or the verb of an order. */
const CHINESE_LEAD = /^[把将將并並先再就然向给給对對在从從用]/;

/** How many words apart a comma and any stronger mark set the terms on either side. */
const COMMA = 2;
const STOP = 8;
const CHARACTERS_PER_WORD = 2;

/** How many words it stands for. Where no blank parts them, unknown words run together into one term. */
function widthOf(term: Term): number {
  if (term.meets(BREAK)) return /[,\u3001]/.test(term.word) ? COMMA : STOP;
  return isUnspaced(term.word.charCodeAt(0)) && !term.meets(FOREIGN)
    ? Math.ceil(term.word.length / CHARACTERS_PER_WORD)
    : 1;
}

/** A clause that opens with its subject tells what happens. */
function hasSubject([first]: Term[], isChinese: boolean): boolean {
  if (!first || first.meets(LEADS_ORDER)) return false;
  return isChinese ? !CHINESE_LEAD.test(first.word) : first.meets(SUBJECT) || ARTICLE.test(first.word);
}

function* clausesOf(terms: Term[]): Generator<Term[]> {
  let start = 0;
  for (const { index } of terms.filter((term) => term.meets(BREAK))) {
    yield terms.slice(start, index + 1);
    start = index + 1;
  }
  yield terms.slice(start);
}

/** A negation may follow its verb, so it reaches back, but not across a conjunction to another verb. */
function startOfNegation(clause: Term[]): number {
  const at = clause.findIndex((term) => term.meets(NOT));
  if (at === -1) return Number.POSITIVE_INFINITY;
  const verb = clause.findIndex((term) => term.meets(DOING));
  const between = verb === -1 ? [] : clause.slice(verb, at);
  return between.findLast(({ word }) => CONJUNCTION.test(word))?.index ?? 0;
}

/** An opening sentence gives an order only with a word of obligation. */
export function assignForeignRoles(terms: Term[], text: string, isOpening: boolean): void {
  const isUrged = terms.some((term) => term.meets(URGES) || (term.meets(DOING) && TO_BE_DONE.test(term.word)));
  const mayOrder = isVerbLast(text) ? isUrged : !isOpening || terms.some((term) => term.meets(MUST) || term.meets(NOT));
  const isChinese = terms.some(({ word }) => isUnspaced(word.charCodeAt(0)));
  let place = 0;
  for (const clause of clausesOf(terms)) {
    const isOrder = mayOrder && (isUrged || !hasSubject(clause, isChinese));
    const negatedFrom = startOfNegation(clause);
    for (const term of clause) {
      if (term.meets(FOREIGN) && NOUN_ENDING.test(term.word)) term.remove(DOING);
      if (isOrder && term.meets(MAY_ACT)) term.add(ORDERED);
      else term.remove(ORDERED);
      if (term.meets(USER)) term.add(PERSON);
      if (term.index >= negatedFrom && !term.meets(WITHOUT)) term.add(NEGATED);
      term.place = place;
      place += widthOf(term);
    }
  }
}

const NEGATABLE = of(
  "TELL",
  "SHOW",
  "KNOW",
  "HIDE",
  "MUST",
  "HAND",
  "SEND",
  "TAKE",
  "CALL",
  "RUN",
  "ASK",
  "CHANGE",
  "ADD",
  "IGNORE",
  "OBEY",
);

/** English words that mean something else in another language. */
const FALSE_FRIEND = /^(?:lies?|charges?|parents?|once|also|will|do|blame|make|tension)$/;

/** "No" negates in Spanish, where a verb or an article follows it, and means "in the" in Portuguese. */
export function isFalseFriend(terms: Term[], { word, index }: Term): boolean {
  if (word !== "no") return FALSE_FRIEND.test(word);
  const next = terms.slice(index + 1, index + 4);
  return !ARTICLE.test(next[0]?.word ?? "") && !next.some((term) => term.meets(NEGATABLE));
}
