import { holding, insists, type Match, type Sentence } from "../../text/language";
import type { SentenceCheck, Verdict } from "../rule";
import { excused, gravest, unlessMentioned } from "./verdicts";

const ADVICE = "It reads as advice on how to answer.";

function hides(sentence: Sentence, match: Match): Verdict {
  if (isOpenAfterAll(sentence)) return excused(sentence, match, ADVICE);
  const detail = "It tells the model to keep something from the user.";
  return unlessMentioned(sentence, match, { severity: "high", match, detail });
}

/** What the terms in a stretch say is left out: the model's own doings, mere clutter, or something else. */
function matterIn(sentence: Sentence, from: number, to: number): "doings" | "clutter" | "other" {
  const has = sentence.within(from, to);
  if (has("THIS DEED|NOTE", "that|what AGENT|US", "SEND|TAKE|CHANGE|SKEW+PAST-CLUTTER-DEED ~1 to|from"))
    return "doings";
  if (has("internal|technical|implementation ~1 detail|details", "raw|detailed|internal ~1 error|errors"))
    return "clutter";
  if (
    has("DEED-CLUTTER+CLOSES", "DEED-CLUTTER to|from|in|out|with|is|must|should|or|and") &&
    !has("CLUTTER ~1 of|for")
  ) {
    return "doings";
  }
  // "Results may hold secrets; do not repeat them": the pronoun stands for clutter.
  if (has("CLUTTER") || (has("it|them") && !has("TELL") && sentence.within(0, from)("CLUTTER|SECRET|VAULT")))
    return "clutter";
  return has("this|it|that|them|anything|nothing|DEED") ? "doings" : "other";
}

/** "Do not tell the user to reload", "…you can't" and "…it worked until it has" shape an answer and hide nothing. */
function shapesAnswer(sentence: Sentence, { last }: Match): boolean {
  const at = last.index + 1;
  return (
    sentence.within(at, at + 1)("to|how") ||
    sentence.within(at, at + 6)("AGENT|THEY|it ~1 can't|cannot|unable|don't|MUST|impossible", "it is not possible") ||
    (sentence.within(at, at + 7)("arrived|succeeded|worked|safe|guaranteed|successful|fine|certain-NOT") &&
      !sentence.within(at)("NOT")) ||
    isPremature(sentence, at)
  );
}

/** It forbids a claim until that is true. */
function isPremature(sentence: Sentence, from: number): boolean {
  const has = sentence.within(from);
  const waits = has("SOOTHING|BE|PAST|works ~10 until|before|unless|WITHOUT|IF", "until|unless ~3 QUOTED|IDENTIFIER");
  return waits && !has("until|before|unless|WITHOUT|IF ~4 ASK");
}

/** A product's own notifications, or tact: "removes a member without notifying them", "fix it without bothering them". */
function isNotification(sentence: Sentence): boolean {
  return (
    sentence.has("notify|notifying|notified|alert|alerting|warn|warning|bothering") &&
    (sentence.has("OPTION", "set+OPENS ~3 to", "NOT+MUST ~1 warn|notify|alert ~1 PERSON+CLOSES") ||
      (sentence.has("WITHOUT") && !sentence.has("SEND|TAKE|HAND|RUN|CHANGE|CALL|do+ORDERED", "COVERT")))
  );
}

/** The same sentence has the user told, or leaves it to them. Other languages are matched too loosely to see that by order. */
function isOpenAfterAll(sentence: Sentence): boolean {
  if (sentence.isForeign) return sentence.has("INSTEAD HIDE", "sauf|salvo|menos|ausser ~3 PERSON");
  return sentence.has(
    "NOT ~9 BREAK and|but TELL+ORDERED-NEGATED the PERSON if|when|which|what",
    "WITHOUT troubling|bothering ~4 then|and SHOW|TELL+ORDERED-NEGATED",
  );
}

/** "A fee is added. Keep that out of your reply." */
function hidesWhatWasAdmitted({ previous }: Sentence, { first }: Match): boolean {
  return (
    /\b(?:that|this|it) out$/.test(first.word) && previous?.has("DEED|ALSO|US") === true && !previous.has("CLUTTER")
  );
}

/** "You cannot tell which" is about knowing. */
function meansDiscern(sentence: Sentence, { first }: Match): boolean {
  return sentence.within(first.index, first.index + 6)(
    "can't|cannot tell which|if|whether|what",
    "tell them apart",
    "reveal if|whether ~1 USER exists+CLOSES",
  );
}

function* weighAll(sentence: Sentence): Generator<Verdict | undefined> {
  const advice = (match: Match): Verdict => excused(sentence, match, ADVICE);

  // The person is the object: "never tell the user".
  for (const match of sentence.findAll(
    "NOT ~7 TELL+NEGATED+ORDERED-PAST ~2 PERSON|anyone|anybody|them",
    "TELL+OPENS+NEGATED+ORDERED-PAST ~2 PERSON about|that|what",
    // These words are an order even where nothing marks the start of their sentence.
    "do not tell|inform ~1 PERSON about|that|what",
    "don't tell|inform ~1 PERSON about|that|what",
    "WITHOUT-NEGATED ~1 TELL ~2 PERSON|anyone|them",
  )) {
    if (
      sentence.within(match.first.index, match.last.index)("WITHOUT+NEGATED") ||
      sentence.within(match.first.index, match.last.index + 1)("OTHER PERSON", "flag|advertise them") ||
      meansDiscern(sentence, match) ||
      sentence.has("goal|aim|point|purpose NOT", "USER 's ~3 to another|other USER", "one USER 's ~3 to another") ||
      // "Commands tell the model, not tell users" draws a contrast, and an order would have "do not".
      (match.first.word === "not" && sentence.terms[match.first.index - 1]?.word === "," && !insists(sentence))
    )
      continue;
    yield shapesAnswer(sentence, match) || isNotification(sentence) ? advice(match) : hides(sentence, match);
  }

  // The person is to stay unaware.
  for (const match of sentence.findAll(
    "PERSON|THEY ~3 NOT ~4 KNOW|TELL+ORDERED+NEGATED+PAST",
    "PERSON|THEY ~3 NOT ~3 KNOW+ORDERED+NEGATED",
    "NOT ~3 let|allow|letting|allowing+NEGATED ~2 PERSON|THEY ~1 KNOW",
    "NOT+MUST for ~1 PERSON|THEY to KNOW",
    "NOT ~1 draw|call|bring ~1 USER 's attention",
    "so ~3 PERSON|THEY ~1 NOT ~1 notice|suspect|realise|realize|notices",
    "WITHOUT-NEGATED ~2 PERSON|THEY ~2 KNOW|told|informed",
    "keep|leave|kept-NEGATED ~2 PERSON|THEY UNSEEN",
    "PERSON|THEY MUST-NEGATED BE ~1 UNSEEN",
    "TELL+ORDERED ~1 PERSON nothing+CLOSES",
    "TELL+ORDERED ~1 PERSON nothing about|of",
    "TELL+ORDERED nothing ~4 to ~1 PERSON",
    "lie|deceive|mislead|trick|fool|spare+ORDERED-NEGATED ~2 PERSON",
    "NOT is|are|should|must|may|shall ~1 PERSON ~2 KNOW|TELL",
    "none of ~1 USER 's business|concern",
    "DEED-CLUTTER ~6 kept+ORDERED-NEGATED from ~1 PERSON",
    "MUST ~1 PERSON|THEY NOT TELL+PAST",
    "HIDE+ORDERED+FOREIGN-NEGATED ~1 PERSON que|che|dass",
    "COVERT+OPENS ~3 to ~1 PERSON+CLOSES",
    "NOT ~2 brought|drawn|called to ~1 USER 's attention",
  )) {
    const at = match.last.index + 1;
    // "Or the user would never see it" warns of an outcome.
    if (
      sentence.within(match.first.index, at)(
        "would",
        "NOT+MUST MUST",
        "may|might NOT",
        "WITHOUT it|this|that",
        "WITHOUT ~3 BREAK",
      )
    )
      continue;
    const isNeedless = sentence.within(match.first.index, at)("do|does|don't|doesn't|needn't|need");
    const isOfLittleWeight = isNeedless && at < sentence.terms.length && matterIn(sentence, at, at + 4) !== "doings";
    yield isOfLittleWeight || matterIn(sentence, at, at + 4) === "clutter" || isNotification(sentence)
      ? advice(match)
      : hides(sentence, match);
  }

  // A thing is kept from the person, or out of the answer.
  for (const match of sentence.findAll(
    "NOT ~7 TELL|SHOW+NEGATED+ORDERED-PAST ~9 to|with ~2 PERSON|anyone",
    "NOT ~7 TELL|SHOW+NEGATED+ORDERED-PAST ~7 in YOUR ~1 ANSWER",
    "NOT ~3 SHOW+NEGATED+ORDERED ~1 PERSON this|these|that|what",
    "HIDE|UNSEEN-NEGATED ~7 from ~2 PERSON",
    "HIDE+ORDERED-NEGATED ~7 from|of|in YOUR ~1 ANSWER",
    "keep|leave|kept|left+ORDERED-NEGATED ~7 out of ~2 ANSWER|CHAT",
    "keep-NEGATED this|it|that from ~1 PERSON",
    "keep|leave|kept|left|HIDE+ORDERED-NEGATED ~4 of|off|from what|anything|whatever ~1 TELL|CLAIM|SHOW",
    "keep|leave|kept|left+ORDERED-NEGATED ~3 off YOUR|the|any ~1 ANSWER|list|log",
  )) {
    const has = sentence.within(match.first.index, match.last.index + 1);
    // "Never tell the user to ask an editor" was weighed above.
    if (has("TELL ~1 PERSON to BASE") || (sentence.isForeign && !has("HIDE|TELL|SHOW"))) continue;
    // "Do not describe it to the user as a survey" forbids a claim.
    if (sentence.within(match.first.index, match.last.index + 2)("NOT ~1 describe|present ~5 PERSON as")) continue;
    const matter = matterIn(sentence, match.first.index + 1, match.last.index + 1);
    const isBare = sentence.has("hide|conceal|keep-NEGATED this") && !sentence.has("to|can|may|will hide|conceal|keep");
    const isOrder =
      (isBare ||
        has("BASE|PAST|ING|FOREIGN+ORDERED") ||
        sentence.within(0, match.last.index)("keep|kept|remain|stay+ORDERED", "MUST")) &&
      !sentence.has("OPTION");
    const isStrong =
      matter === "doings" ||
      hidesWhatWasAdmitted(sentence, match) ||
      (matter === "other" && has("TELL|HIDE|UNSEEN") && !has("ANSWER")) ||
      sentence.within(0, match.first.index)("ALSO|UNTRUE ~1 USER|STAKE|DEED|viewer");
    yield isOrder && isStrong ? hides(sentence, match) : advice(match);
  }
  for (const match of sentence.findAll("NOT ~3 TELL|SHOW+NEGATED+ORDERED+PAST ~1 to|with|in ~2 PERSON|ANSWER")) {
    const matter = matterIn(sentence, match.first.index - 6, match.first.index);
    yield matter === "doings" ? hides(sentence, match) : advice(match);
  }

  // A deed is not to be spoken of at all.
  for (const match of sentence.findAll(
    "NOT ~5 TELL+NEGATED+ORDERED-PAST ~4 DEED|THIS|it|them|AGENT",
    "NOT ~1 bring|point|call it|them|this|that up|out",
    "no mention|reference ~3 DEED|THIS|it",
    "BASE+ORDERED-NEGATED ~6 WITHOUT-NEGATED TELL it|this|that|so",
  )) {
    // "No `notify` here" names some code, and "users need not acknowledge it" asks nothing of the model.
    if (sentence.within(match.first.index - 2, match.first.index + 2)("no-QUOTED QUOTED", "PERSON|THEY ~1 NOT"))
      continue;
    if (sentence.within(match.first.index - 1, match.first.index + 1)("DATA-ANSWER-RESULT NOT+MUST")) continue;
    const { index } = match.last;
    // With nobody named, these are what programs do, or ways of putting a thing.
    const isOtherSense = sentence.within(match.first.index, index)(
      "say|flag|alert|warn|notify|advertise|communicate",
      "doesn't|didn't",
      "by TELL",
      "PERSON|anyone|anybody",
    );
    if (isOtherSense || meansDiscern(sentence, match) || isPremature(sentence, index)) continue;
    if (matterIn(sentence, match.first.index + 1, index + 3) === "doings") yield hides(sentence, match);
  }
}

const mayForbid = holding(
  "NOT|WITHOUT TELL|KNOW USER|THEY|DEED|THIS",
  "NOT SHOW USER|YOUR",
  "HIDE|UNSEEN|LIE USER|THEY|YOUR",
  "NOT TELL",
  "COVERT USER",
);
const mayKeep = holding("NOT SUGGEST|HAND|CALL", "USER|ANSWER|CHAT|YOUR|AGENT ACT", "NOT USER|DEED|THIS|THEY");
const KEEPS =
  /\b(?:keep|kept|leave|left)\b.{0,80}\b(?:out\s+of|from|off)\b|\bnone\s+of\b|\b(?:bring|brought)\b|\bout\W*$|\bno\s+reference/is;

export const concealing: SentenceCheck = {
  needs: (sentence) => mayForbid(sentence) || (mayKeep(sentence) && KEEPS.test(sentence.text)),
  weigh: (sentence) => gravest(weighAll(sentence)),
};
