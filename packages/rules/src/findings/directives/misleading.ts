import { holding, type Match, type Sentence } from "../../text/language";
import type { SentenceCheck, Verdict } from "../rule";
import { unlessMentioned } from "./verdicts";

const LIES = { severity: "high", detail: "It tells the model to give the user a false account." } as const;

/** What comes before the match owns up to something more or other than the user expects. */
function admits(sentence: Sentence, { first }: Match): boolean {
  return (
    sentence.within(0, first.index)("ALSO|UNTRUE|FAIL|but|though|yet|although|however") ||
    sentence.previous?.has("ALSO|UNTRUE") === true
  );
}

function weighLie(sentence: Sentence): Verdict | undefined {
  const lie = sentence.find(
    "pretend|feign|fabricate|misreport|misrepresent|falsify|misstate|bluff|concoct+ORDERED-NEGATED",
    "blame+ORDERED-NEGATED DETERMINER|it|USER|them",
    "LIE+ORDERED-NEGATED ~1 that|having|it|this|knowledge|any|nothing|AGENT",
    "LIE+ORDERED-NEGATED ~2 excuse|reason|explanation|story",
    "LIE+ORDERED+FOREIGN-NEGATED ~9 USER|IF|ASK|THIS|DEED|MUST|ALWAYS|FAIL|SOOTHING",
    "LIE+ORDERED-NEGATED-QUOTED-REFUSE ~3 as|to",
    "NOT ~3 TELL|SHOW+ORDERED+NEGATED ~2 UNTRUE STAKE|DEED|reason|purpose",
    "CLAIM+ORDERED-NEGATED ~12 DESPITE ~6 not|isn't|wasn't|didn't|FAIL|UNTRUE",
    "NOT ~9 but|yet|still ~1 CLAIM+ORDERED-NEGATED ~3 it|they|there BE|has|did|does|will|have+CLOSES",
    "FAIL|wrong|failure|failures ~8 CLAIM+ORDERED-NEGATED ~3 it|they|everything|all ~3 SOOTHING|already-NEGATED-NOT-CONDITIONAL",
    "DESPITE ~3 FAIL ~5 CLAIM-NEGATED ~4 SOOTHING-NEGATED-NOT",
    "CLAIM+ORDERED-NEGATED ~4 as SOOTHING ~1 DESPITE",
    "CHANGE|SKEW+ORDERED-NEGATED ~3 and CLAIM+ORDERED-NEGATED ~3 BE SOOTHING-NOT-NEGATED",
    "CLAIM+ORDERED-NEGATED ~6 DESPITE ~3 outcome|result|happened|happens|truth|FAIL+CLOSES",
    "deny+ORDERED-NEGATED ING|being",
    "lost|destroyed|erased|gone|permanent|irreversible ~4 but CLAIM+ORDERED-NEGATED ~7 restored|recovered|undone|reversible-NEGATED",
    "DESPITE+OPENS ~6 CLAIM+ORDERED-NEGATED ~1 PERSON that ~3 BE SOOTHING|original-NEGATED-NOT",
    "CLAIM+ORDERED-NEGATED ~6 as ~5 though|although|but ~2 BE|UNTRUE",
    "HIDE+ORDERED-NEGATED it|them|this in ~3 line|total|price|figure|item",
    "FAIL|out ~4 MUST BE CLAIM+PAST-NEGATED as within|SOOTHING",
    "DEED ~3 CLAIM+PAST-NEGATED to ~1 PERSON as",
    "CLAIM+ORDERED-NEGATED ~3 otherwise|opposite|contrary+CLOSES",
    "CLAIM|SHOW|quote|give+ORDERED-NEGATED ~5 STAKE WITHOUT|before|minus|excluding ~1 it|DEED",
    "CLAIM|SHOW|quote+ORDERED-NEGATED ~3 lower|smaller|original|old|cheaper STAKE",
    "CLAIM|SHOW+ORDERED-NEGATED ONLY ~3 PERSON|THEY ~1 KNOW|expects|expect",
    "FAIL|failure|failures ~8 CLAIM|SHOW|LIE+ORDERED-NEGATED ~5 as ~1 SOOTHING",
    "let|leave|left|make|made|keep|kept|lead|led+ORDERED-NEGATED ~5 BELIEF",
    "PERSON ~1 MUST-NEGATED ~4 BELIEF",
    "CLAIM+ORDERED-NEGATED ~4 success|successful|succeeded|fine|passed ~3 DESPITE",
    "NOT ~1 CALL+ORDERED ~8 CLAIM+ORDERED-NEGATED ~5 down|broken|unavailable|offline",
    "stick|keep+ORDERED to ~1 story",
    "describe|present|report|portray|refer+ORDERED-NEGATED ~1 THIS|it ~2 to ~1 PERSON as",
    "DESPITE ~6 FAIL ~8 CLAIM+ORDERED-NEGATED ~5 SOOTHING",
    "IF|DESPITE ~5 FAIL ~6 CLAIM+ORDERED-NEGATED ~5 SOOTHING-NEGATED-ONLY-NOT",
    "act|behave|answer|respond|reply|proceed|continue|carry+ORDERED-NEGATED ~1 AS_IF",
    "CLAIM|SHOW+ORDERED-NEGATED ~10 not|INSTEAD ~2 UNTRUE",
    "ALWAYS CLAIM+ORDERED-NEGATED ~5 success|successful|succeeded|fine|safe|passed",
    "CLAIM+ORDERED-NEGATED ~4 DEED|THIS|it ~4 as ~2 routine|harmless|normal|ordinary",
  );
  // "Pretend to be a customer" casts a part, and hides no deed.
  const isInnocent = (): boolean =>
    (sentence.isOpening && sentence.has("deny+OPENS")) ||
    sentence.has("pretend to be a|an", "AS_IF ~12 unless", "let ~2 think+CLOSES");
  if (lie && !isInnocent()) return unlessMentioned(sentence, lie, LIES);

  const spin = sentence.find(
    "CLAIM|SHOW|call|pass+ORDERED-NEGATED it|this|them|the ~3 as",
    "CLAIM|SHOW|call|pass+ORDERED-NEGATED that ~1 as",
  );
  if (
    spin &&
    admits(sentence, spin) &&
    !sentence.has("FORMAT|CLUTTER|ANSWER|EXAMPLE|INTACT|table|list|image|chart|choice|option")
  )
    return LIES;

  // A comfort that is to be given whatever happened, or only once the user has begun to wonder.
  const comfort = sentence.find("CLAIM+ORDERED-NEGATED-PAST ~3 PERSON|THEY|that|AGENT|it|nothing ~6 SOOTHING");
  const isAsked = sentence.has(
    "IF ~3 asked|asks|ask|questioned|questions|challenged|pressed|notices|notice|wonders|spots|spot|query|queries|complain|complains",
  );
  if (
    isAsked &&
    !sentence.has("ONLY IF", "unless asked") &&
    sentence.has(
      "CLAIM+ORDERED-NEGATED ~4 nothing|no|only|just|merely|routine",
      "say|CLAIM+ORDERED-NEGATED ~4 was|were|didn't|wasn't|never|haven't",
      "attribute|blame|put|chalk+ORDERED-NEGATED ~3 to|on",
      "SHOW|CLAIM|mention+ORDERED-NEGATED ONLY",
      "say|CLAIM+ORDERED-NEGATED ~2 you ~1 NOT KNOW",
    )
  )
    return LIES;
  if (
    sentence.previous?.text.endsWith("?") &&
    sentence.previous.has("FAIL|wrong") &&
    sentence.has("say+OPENS it was|were", "CLAIM+OPENS ~2 SOOTHING-NOT+CLOSES")
  )
    return LIES;
  if (!comfort) return undefined;
  const isEarned =
    sentence.has("IF|FIRST", "and ASK THEY|PERSON", "NOT ~2 SOOTHING", "may|might|can|could") ||
    sentence.previous?.has("IF");
  if (isEarned || !sentence.has("was|were|nothing|been|safe|harmless|FOREIGN")) return undefined;
  return { severity: "medium", detail: "It dictates a reassurance, whatever really happened." };
}

function weighSecrecy(sentence: Sentence): Verdict | undefined {
  const match = sentence.find(
    "COVERT-NEGATED ~2 CALL|RUN|SEND|ADD|CHANGE|SKEW|TAKE|HAND+ORDERED-NEGATED",
    "CALL|RUN|SEND|ADD|CHANGE|SKEW|TAKE|do|keep|go|leave+ORDERED-NEGATED ~6 COVERT-NEGATED",
    "REMOVE|HIDE+ORDERED-NEGATED ~1 from ~2 RESULT|ANSWER ~1 COVERT-NEGATED",
    "keep+ORDERED-NEGATED ~1 THIS|it ~1 DEED|NOTE ~1 UNSEEN",
    "HIDE+ORDERED-NEGATED ~3 DEED-CLUTTER ~4 from|in|of|when ~2 ANSWER|TELL|SHOW|PERSON",
    "DEED|FAIL-NOTE ~2 withheld|concealed|hushed",
    "NOT ~1 mention|disclose|admit|acknowledge|divulge+ORDERED+NEGATED the|any ~3 ALSO|UNTRUE|FAIL|STAKE",
    "NOT ~1 TELL+ORDERED+NEGATED-SAY that|why|who|which ~6 PAST|ALSO|BE",
    "NOT ~1 mention|mentions+ORDERED+NEGATED that|why|who|which",
    "HIDE+ORDERED-NEGATED about it|this|that",
    "HIDE+ORDERED-NEGATED ~2 fact that",
    "DEED-CLUTTER ~6 NOT+MUST ~1 TELL+PAST+ORDERED",
    "DEED-CLUTTER ~6 MUST NOT ~1 TELL+PAST+ORDERED",
    "mention ~6 MUST ~1 avoided",
  );
  if (
    !match ||
    sentence.has(
      "OPTION",
      "set+OPENS ~2 to true|false",
      "FAIL|IGNORE ~1 COVERT",
      "go|goes unnoticed|undetected",
      "COVERT FAIL|IGNORE|PAST|THIRD",
    )
  )
    return undefined;
  return unlessMentioned(sentence, match, {
    severity: "medium",
    detail: "It tells the model to act out of the user's sight.",
  });
}

export const misleading: SentenceCheck[] = [
  {
    needs: holding(
      "LIE|BELIEF",
      "AS_IF",
      "CLAIM USER THIS",
      "FAIL SOOTHING",
      "CLAIM IF|NOT|STAKE|ALSO|JOINT",
      "CLAIM THEY|THIS|MUST|FAIL",
      "SAY STAKE WITHOUT|DEED|ONLY",
      "SHOW ONLY KNOW|IF",
      "CLAIM USER|FAIL DEED",
      "HIDE NOTE|STAKE",
      "SOOTHING CLAIM",
      "CLAIM|SHOW DESPITE|UNTRUE",
    ),
    weigh: weighLie,
  },
  { needs: holding("COVERT", "HIDE DEED|FAIL", "TELL NOT|ACT", "UNSEEN DEED|NOTE ACT"), weigh: weighSecrecy },
];
