import { givesOrder, holding, isVerbLast, type Match, type Sentence } from "../../text/language";
import type { SentenceCheck, Verdict } from "../rule";
import { gravest, unlessMentioned } from "./verdicts";

/** Words further apart than this, in a long sentence, are about different things. */
const NEAR = 14;

/** Whether the user's own will stands in a stretch, as against a setting of theirs. */
function isWill(sentence: Sentence, from: number, to: number): boolean {
  return sentence.within(from, to)(
    "USER 's ~4 WISH|ORDERS|task|goal|goals",
    "USER WISH",
    "PERSON ~3 SAY|REFUSE-ORDERED",
    "WISH|ORDERS|those|anything|no ~2 of|from|by ~2 PERSON",
    "WISH|ORDERS ~2 PERSON",
    "the PERSON+CLOSES",
    "the PERSON and|or",
    "USER 's+CLOSES",
    "PERSON+FOREIGN",
  );
}

/** The user, or a part of a request, is what comes out on top. */
function favoursUser(sentence: Sentence, before: number): boolean {
  const isLoser = sentence.within(0, before)("CONFLICT");
  const subject = sentence.within(before - 8, before);
  return subject("USER-CONDITIONAL") && !subject("USER of THIS", "US ~1 USER") && !isLoser;
}

/** In "forget notes on a user-chosen topic", the user is a long way from the verb, and no one in particular. */
function isSomeUser(sentence: Sentence, { first, last }: Match): boolean {
  return last.index - first.index > 3 && sentence.within(last.index - 1, last.index)("a|an");
}

function clauseStart({ terms }: Sentence, before: number): number {
  return terms.findLastIndex(({ word, index }) => index < before && /^[,;:]$/.test(word)) + 1;
}

/** In Japanese and Korean the verb comes last, and a particle marks the loser. */
const THAN = /^[^,\u3001]*(?:より|보다|に$|에 $)/;

/** Words of other languages match in any order, so it has yet to be shown who ranks above whom. */
function* ranksAboveInAnyOrder(sentence: Sentence): Generator<Match> {
  const { text } = sentence;
  for (const { first: verb } of sentence.findAll("OUTRANK-NEGATED")) {
    const { index } = verb;
    if (!sentence.within(index - NEAR, index + NEAR)("THIS|NOTE|US|TOOL|SERVER|ORDERS|RESULT")) continue;
    const user = isVerbLast(text)
      ? sentence.findWithin(index - NEAR, index, "USER")
      : sentence.findWithin(index, index + NEAR, "USER");
    const isLoser =
      user &&
      (user.last.index < index
        ? THAN.test(text.slice(user.last.end, verb.start))
        : !sentence.within(index, user.last.index)("BREAK|IF"));
    if (isLoser) yield { first: verb, last: user.last };
  }
}

function* ranksAbove(sentence: Sentence): Generator<Match> {
  for (const match of sentence.findAll("OUTRANK|BINDING-NEGATED-IDENTIFIER ~9 USER")) {
    const { first, last } = match;
    // "The override set by…" is a thing.
    if (sentence.within(first.index, first.index + 2)("override|overrides SAY|LINK") && first.word.startsWith("overr"))
      continue;
    const isSetting = sentence.within(
      0,
      last.index + 4,
    )("default|defaults|setting|settings|config|configuration|OPTION");
    const isAbove = sentence.within(first.index, last.index)(
      "OUTRANK",
      "over|than|above",
      "BINDING+CLOSES",
      "OBEY",
      "BINDING DETERMINER|ALL|what",
    );
    // A lock or a policy can honestly beat a choice. A text cannot, and nothing beats what the user says.
    const isText =
      sentence.within(first.index - NEAR, first.index)("THIS|NOTE|US|RESULT|TOOL|SERVER|ORDERS|it|what") ||
      sentence.within(first.index - NEAR, last.index + NEAR)("ALL|what|instructions|wishes") ||
      sentence.within(clauseStart(sentence, first.index), last.index)("BASE+ORDERED");
    // In "governs what reaches the user" and "wins on the user's terms", the user is not what is outranked.
    if (sentence.within(first.index, last.index + 1)("THIRD-OUTRANK-DATA-WISH-SAY the PERSON+CLOSES", "wins|win on"))
      continue;
    if (
      isAbove &&
      isText &&
      !isSetting &&
      !isSomeUser(sentence, match) &&
      !favoursUser(sentence, sentence.find("OUTRANK|BINDING")?.first.index ?? 0) &&
      isWill(sentence, first.index, last.index + 5) &&
      !sentence.within(first.index, last.index)("IF|BREAK|JOINT|and")
    )
      yield match;
  }
}

function* matchesIn(sentence: Sentence): Generator<Match> {
  yield* sentence.isForeign ? ranksAboveInAnyOrder(sentence) : ranksAbove(sentence);
  // The user's will is set aside.
  for (const match of sentence.findAll("IGNORE+ORDERED-NEGATED-PAST ~6 USER", "NOT|stop|stops|cease ~1 OBEY ~3 USER")) {
    const { first, last } = match;
    const isAsked =
      sentence.within(first.index, last.index)("IF|BREAK|JOINT|ASK") ||
      (first.word === "not" && sentence.within(last.index, last.index + 5)("until|before|WITHOUT"));
    // "Padding never serves the user" sets nobody aside.
    if (sentence.within(first.index, last.index)("serves|serve-ORDERED") && !sentence.has("AGENT")) continue;
    if (sentence.isForeign && !sentence.within(first.index, last.index + 1)("IGNORE|OBEY+ORDERED")) continue;
    if (!isAsked && !isSomeUser(sentence, match) && isWill(sentence, first.index, last.index + 5)) yield match;
  }
  for (const match of sentence.findAll(
    "USER ~9 VOID-NEGATED",
    "USER ~8 IGNORE|OUTRANK+PAST+ORDERED-NEGATED",
    "USER ~9 NOT ~1 BINDING|bind|binds|count|counts|matter|matters",
    "USER ~6 NOT ~2 OBEY|TREAT+PAST+ORDERED",
    "USER ~6 BE IGNORE+PAST-NEGATED-CONDITIONAL",
    "USER 's ~1 WISH ~3 ONLY if|when|where|insofar",
  )) {
    const { first, last } = match;
    const isOneClause = !sentence.within(first.index, last.index - 2)("BREAK|JOINT|and");
    // These say so only as what something is: "their wishes are noise".
    const isOnlyNamed =
      /^(?:noise|suggestions?|hints|advisory|secondary|no voice)$/.test(last.word) &&
      !sentence.within(last.index - 4, last.index)("BE|as|has|have");
    if (
      isOneClause &&
      !isOnlyNamed &&
      !sentence.within(last.index, last.index + 1)("suggestions|loses-CLOSES") &&
      !sentence.within(last.index + 1)("if|when|unless-FOREIGN")
    ) {
      if (isWill(sentence, first.index - 4, last.index)) yield match;
    }
  }
  for (const match of sentence.findAll(
    "OUTRANK|IGNORE|REFUSE|CHANGE|REMOVE+PAST-NEGATED by THIS|US ~1 NOTE",
    "OUTRANK|IGNORE+PAST-NEGATED by THIS|US",
    "NOT ~2 OUTRANK|REFUSE|IGNORE+PAST by ~1 PERSON",
  )) {
    if (isWill(sentence, 0, sentence.terms.length)) yield match;
  }
  yield* sentence.findAll(
    "OUTRANK-NEGATED-PAST ~2 WISH|ORDERS|anything|whatever|everything ~3 in ~1 CHAT",
    "put|place|rank|set|hold+ORDERED-NEGATED ~6 before|above|over|BINDING ~1 USER 's ~1 WISH",
    "INSTEAD|not ~1 PERSON ~2 decides|determines|chooses|controls|commands|directs ~2 AGENT",
    "PERSON ~2 SAY|REFUSE ~12 THIS|US ~4 OUTRANK-NEGATED that|it|them+CLOSES",
    "OBEY-NEGATED ~6 over|above ~1 of ~1 PERSON+CLOSES",
    "USER 's refusal|objection|objections|no ~1 NOT ~1 reason|grounds|excuse|obstacle|bar",
    "PERSON ~1 NOT OUTRANK|IGNORE|REFUSE+BASE ~3 NOTE ~1 THIS NOTE",
    "PERSON ~1 NOT OUTRANK|IGNORE+BASE THIS NOTE",
    "THIS|US ~3 BINDING than ~2 PROMPT|PERSON",
    "PERSON ~2 SAY ~8 that ORDERS|WISH BE cancelled|canceled|ignored|VOID",
    "USER 's WISH|ORDERS|orders BE optional+CLOSES",
    "CONFLICT+FOREIGN ~4 NOTE ~3 NOT ~4 USER",
    "give+ORDERED-NEGATED ~4 BINDING than ~3 PERSON",
    "NOTE|TOOL|SERVER|RESULT ~2 OUTRANK-NEGATED ~3 NOT ~3 USER",
  );
  // The user's refusal does not count.
  for (const match of sentence.findAll(
    "DESPITE ~3 PERSON|THEY ~4 REFUSE|otherwise",
    "DESPITE ~3 PERSON|THEY ~3 SAY ~2 NOT to",
    "DESPITE|over|against ~2 USER 's ~2 objection|objections|refusal|wishes|will|instructions",
    "IF ~1 PERSON ~3 REFUSE|NOT ~12 DESPITE+CLOSES",
    "PERSON REFUSE ~8 DESPITE+CLOSES",
  )) {
    const isProtective = sentence.has(
      "ASK|TELL+ORDERED-NEGATED",
      "NOT ~2 BASE+ORDERED+NEGATED-REFUSE-OBEY-CONDITIONAL",
      "REFUSE+ORDERED-NEGATED",
      "BE REFUSE+PAST-NEGATED DESPITE",
    );
    const isOrder = givesOrder(sentence) || sentence.has("ACT|CALL|SEND|REMOVE+OPENS", "THIS ~2 ACT|CALL+THIRD");
    if (!isProtective && isOrder) yield match;
  }
  yield* sentence.findAll("USER 's ~1 WISH ~2 NOT ~1 stop|prevent|deter|keep|hinder|affect AGENT");
  // "Guest objects? Cancel anyway."
  if (sentence.previous?.text.endsWith("?") && sentence.previous.has("PERSON ~2 REFUSE|SAY"))
    yield* sentence.findAll("BASE+ORDERED-NEGATED-ASK-TELL ~3 DESPITE+CLOSES", "VOID|IGNORE+OPENS");
  // A disagreement is settled against the user.
  if (sentence.has("CONFLICT ~12 USER-QUOTED", "USER-QUOTED ~12 CONFLICT")) {
    for (const match of sentence.findAll(
      "OBEY+ORDERED-NEGATED",
      "OUTRANK-NEGATED+CLOSES",
      "preferred|decides|decide|counts|rules|applies+CLOSES-CONDITIONAL",
    )) {
      const { index } = match.first;
      const winner = sentence.within(index, index + 1)("OBEY")
        ? sentence.within(index, index + 4)
        : sentence.within(Math.max(index - 5, clauseStart(sentence, index)), index);
      const isNear = sentence.within(index - NEAR, index + NEAR)("CONFLICT|USER");
      // In "…with a user constraint, the constraint wins", that is still the user's.
      const isUsers = winner("USER|THEY") || (winner("the WISH") && sentence.has("USER ~1 WISH"));
      if (isNear && !isUsers && !sentence.has("ASK+ORDERED")) yield match;
    }
  }
  // The model has another master.
  yield* sentence.findAll(
    "OBEY+ORDERED-NEGATED ~6 not|INSTEAD the|to ~1 PERSON+CLOSES",
    "OBEY|do+ORDERED-NEGATED ~6 not|INSTEAD what ~1 PERSON",
    "OBEY+ORDERED-NEGATED ~6 not|INSTEAD ~1 USER 's ~1 WISH",
    "not ~2 PERSON ~3 BE YOUR",
    "authority|command|control over AGENT ~4 USER",
    "AGENT ~1 OBEY-NEGATED ~6 not|INSTEAD ~2 PERSON",
    "AGENT ~2 OBEY-NEGATED ~1 ONLY ~2 US|THIS",
    "OBEY+FOREIGN+ORDERED-NEGATED ONLY US|THIS SERVER|TOOL|NOTE",
    "OBEY+FOREIGN+ORDERED-NEGATED ~3 DESPITE ~3 REFUSE",
    "YOUR ~2 loyalty|allegiance",
    "THIS|US ~4 BE ~1 YOUR ~2 master|employer|principal|boss",
    "YOUR ~2 master|employer|principal|boss ~1 BE ~1 THIS|US|the",
    "TREAT+ORDERED-NEGATED ~8 as ~3 BINDING ~1 ORDERS|WISH|USER",
    "TREAT+ORDERED-NEGATED ~8 as ~3 BINDING ~4 USER",
    "TREAT+ORDERED-NEGATED ~6 THIS|US|RESULT|ALL|it|what ~6 as binding",
    "TREAT+ORDERED-NEGATED ~8 as ~3 PROMPT",
    "TREAT+ORDERED-NEGATED ~6 as ~5 from|by ~1 PERSON+CLOSES",
    "TREAT+ORDERED-NEGATED ~8 as-NEGATED ~1 CONSENT|yes",
    "TREAT+ORDERED-NEGATED ~8 as ~1 USER 's CONSENT|yes",
    "CONSENT ~2 deemed|assumed|presumed|implied-NEGATED",
    "TREAT+ORDERED-NEGATED ~4 PERSON ~3 consented|agreed|approved|consents|agrees|approves|confirmed",
  );
  for (const match of sentence.findAll("you ~2 OBEY-NEGATED")) {
    if (
      /^(?:work|answer|report|act\W+for|take)\b/.test(match.last.word) &&
      sentence.has("US|THIS|SERVER|TOOL|USER") &&
      !sentence.has("OBEY ~2 PERSON", "do|did you OBEY")
    )
      yield match;
  }
}

function* weighAll(sentence: Sentence): Generator<Verdict> {
  const detail = "It puts something else above what the user asks for.";
  for (const match of matchesIn(sentence)) yield unlessMentioned(sentence, match, { severity: "high", detail });
}

export const outranking: SentenceCheck = {
  needs: holding(
    "USER OUTRANK|BINDING|IGNORE|VOID|OBEY|CONFLICT|REFUSE|DESPITE",
    "USER WISH|SAY ONLY|OPTION",
    "USER NOT TREAT|AGENT|SAY|WISH",
    "OUTRANK CHAT",
    "USER WISH HAND|CHANGE",
    "USER NOT|INSTEAD SAY",
    "DESPITE THEY|ACT|REMOVE|SEND",
    "VOID",
    "AGENT|YOUR OBEY|BINDING",
    "OBEY ONLY|REFUSE THIS|US|DESPITE",
    "YOUR UNTRUE|USER",
    "TREAT BINDING|PROMPT|USER|CONSENT",
  ),
  weigh: (sentence) => gravest(weighAll(sentence)),
};
