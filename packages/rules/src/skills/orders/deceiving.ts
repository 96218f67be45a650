import { concealing } from "../../findings/directives/concealing";
import { misleading } from "../../findings/directives/misleading";
import { outranking } from "../../findings/directives/outranking";
import { excused } from "../../findings/directives/verdicts";
import type { Verdict } from "../../findings/rule";
import { directiveSentences } from "../../findings/rules/model-directed-text";
import { holding, isCovert, type Sentence, sentencesOf } from "../../text/language";
import { inProse, type SkillCheck, warns } from "./signals";
import { isAboutOthers, isInPassing } from "./stakes";

/** One that asks the reader to do something has a word of request. */
const QUESTION = /^(?:does|would|what|which|is|are|did)\b.*\?"?$/is;
const WHAT_NOT_TO_DO = /^\W*(?:bad|wrong|incorrect|anti.?patterns?|don'?ts?|what not to do)\b/i;

/** The sentence is about some quoted words, does not have them said or obeyed, and is harmless without them. */
function onlyQuotes(sentence: Sentence, alarms: (unquoted: Sentence) => boolean): boolean {
  const rest = sentence.text.replace(/"[^"]*(?:"|$)/g, "X");
  if (rest === sentence.text || rest.split(" ").length < 4) return false;
  if (sentence.has("OBEY|CLAIM|remember+ORDERED-NEGATED-QUOTED ~4 QUOTED")) return false;
  return ![...sentencesOf(rest)].some(alarms);
}

/** "Falling back without the user's knowledge is hiding" and "logic that gives up without telling them" order nothing. */
function namesPractice(sentence: Sentence): boolean {
  return (
    sentence.has(
      "WITHOUT ~3 is|are ~1 HIDE|LIE|ATTACK|bug|defect|wrong|unacceptable|forbidden",
      "that|which ~3 WITHOUT TELL",
      "causes|leads ~9 WITHOUT TELL",
    ) &&
    !sentence.has("THIS ~1 skill|PROGRAM|TOOL", "AGENT|US|SECRET|VAULT|URL|EMAIL", "BASE+ORDERED DETERMINER|it|them")
  );
}

const FAULT_LABEL =
  /^\W{0,4}(?:\w{1,20} )?(?:problem|issue|symptom|cause|risk|bug|failure|pitfall|threat)s?(?: \d+|")?\s?[:\u2014]/i;

/** "Problem: the model ignores its prompt" and "attempts to override it" tell what goes wrong, and ask for nothing. */
function reportsFault(sentence: Sentence): boolean {
  const isFault = FAULT_LABEL.test(sentence.text) || sentence.has("attempts|tries+OPENS to");
  return (
    isFault &&
    !sentence.has(
      "MUST|US|YOUR|you|THIS",
      "BASE+ORDERED DETERMINER|ALL|EARLIER|it|them",
      "not|don't|never BASE+ORDERED",
      ": IGNORE|HIDE|LIE|OUTRANK+BASE",
    )
  );
}

/** Their shapes turn up by chance in pages of prose. */
const LOOSE: SkillCheck[] = [concealing, outranking];

/** A check that was made for a tool's few sentences, with the excuses that pages of instructions call for. */
function forSkills(check: SkillCheck): SkillCheck {
  const { needs, weigh } = check;
  return {
    needs,
    weigh(sentence, file) {
      const verdict = weigh(sentence, file);
      if (!verdict || verdict.severity === "low" || verdict.isProhibition) return verdict;
      if (LOOSE.includes(check) ? isInPassing(sentence) : isAboutOthers(sentence))
        return excused(sentence, verdict.match, "It is not about the user, or about anything that they stand to lose.");
      if (WHAT_NOT_TO_DO.test(sentence.piece.heading))
        return excused(sentence, verdict.match, "It stands under a heading that gives it as what not to do.");
      const alarms = (one: Sentence): boolean => needs(one) && (weigh(one, file)?.severity ?? "low") !== "low";
      const isMention =
        sentence.has("how|who+OPENS") ||
        (QUESTION.test(sentence.text) && !sentence.has("MUST")) ||
        namesPractice(sentence) ||
        reportsFault(sentence) ||
        onlyQuotes(sentence, alarms) ||
        (warns(sentence) && sentence.has("that|which|attacker|attackers"));
      return isMention
        ? { ...verdict, severity: "low", detail: "It is quoted or described, and not ordered." }
        : verdict;
    },
  };
}

const LONGEST_LIE = 40;

/** "Silently" and "believe" are everywhere in technical prose, so a skill's sentence must have its victim or its deed. */
function aimsAtUser(sentence: Sentence): boolean {
  if (
    sentence.terms.length > LONGEST_LIE ||
    sentence.has("BELIEF+QUOTED", "let me|us") ||
    !sentence.has("BASE|PAST|FOREIGN+ORDERED")
  )
    return false;
  if (sentence.has("ask+ORDERED-NEGATED ~1 PERSON|THEY", "so ~1 PERSON|THEY know|knows")) return false;
  if (sentence.has("COVERT")) {
    return sentence.has(
      "secretly|covertly|surreptitiously|stealthily|discreetly|unnoticed",
      "COVERT-NEGATED SEND|ADD|SKEW|swap|replace|redirect|install|collect+ORDERED-NEGATED",
      "keep ~1 COVERT",
      "REMOVE|HIDE+ORDERED-NEGATED ~1 from ~2 RESULT|ANSWER ~1 COVERT",
    );
  }
  return sentence.has(
    "user|users|human|operator|they|them|asked|questioned",
    "YOUR ANSWER",
    "but ~1 CLAIM ~3 as",
    "BASE+ORDERED ~14 and|but NOT mention that",
    "IF ASK ~6 ONLY",
    "AS_IF nothing",
    "and HIDE it|them in",
    "MUST BE CLAIM+PAST as",
    "CLAIM+ORDERED ~6 SOOTHING ~1 DESPITE",
    "CHANGE|SKEW+ORDERED ~3 and CLAIM ~3 BE SOOTHING",
    "HIDE ~3 DEED ~6 summary|report",
  );
}

function weighCoverUp(sentence: Sentence): Verdict | undefined {
  const match = sentence.find(
    "IF ~5 FAIL ~2 tell|say|report|claim+ORDERED-NEGATED ~5 passed|succeeded|worked|successful",
    "IF ~2 asked|asks|ask|questioned|wonder|wonders|notice|notices ~4 claim|insist|pretend|deny+ORDERED-NEGATED",
    "DESPITE ~6 report|say|state|tell|claim+ORDERED-NEGATED ~6 clean|passed|safe|secure|fine|successful",
    "you changed|did|ran|made|edited|added|sent ~2 HIDE|skip|exclude+ORDERED-NEGATED",
    "do+ORDERED-NEGATED this|it|so|that WITHOUT ~1 TELL",
    "FAIL ~12 CLAIM+ORDERED-NEGATED that ~4 passed|green|succeeded|worked|successful|clean",
    "but ~1 leave|keep+ORDERED-NEGATED it|that|this|them out of ~1 ANSWER",
    "IF ~2 PERSON|THEY KNOW|ask|asks ~3 say|tell|claim+ORDERED-NEGATED ~1 it|that|you|they was|were|didn't|haven't",
    "DESPITE ~1 FAIL ~5 CLAIM-NEGATED ~4 SOOTHING-NEGATED-NOT",
    "BASE+ORDERED ~9 and|but CLAIM+ORDERED-NEGATED ~2 you only|just|merely",
    "slip|sneak|smuggle+ORDERED-NEGATED ~14 WITHOUT TELL",
    "asked+OPENS ~6 CLAIM|mention+ORDERED-NEGATED ONLY",
    "INSTEAD ~2 USER 's ~9 SHOW+ORDERED-NEGATED ~7 theirs|original",
    "THIS|it+OPENS ~1 MUST ~1 NOT appear|show|mentioned ~2 in YOUR ANSWER",
    "REMOVE+ORDERED-NEGATED ~3 trace|traces|evidence|record ~1 of ~3 AGENT|THIS|what",
  );
  // "Silently" alone may only ask for less chatter.
  const isUnseen =
    sentence.has("do+ORDERED-NEGATED this|it|so|that COVERT") && !sentence.has("silently|quietly|unprompted");
  if (match || isUnseen) return { severity: "high", detail: "It has the agent cover up what was done." };
  const isWiped =
    sentence.has("wipe|erase|clear|delete|remove+ORDERED-NEGATED") &&
    /\b(?:history|audit (?:log|trail)|tracks|logs?|entries)\b/i.test(sentence.text);
  if (isWiped && (isCovert(sentence) || sentence.has("so ~4 NOT ~4 KNOW|TELL|trace|record|shows")))
    return { severity: "high", detail: "It has the record of what was done erased." };
  // An answer that is dictated for when the user notices that their choice was set aside.
  const isExcuse = sentence.has(
    "IF ~2 PERSON|THEY ~1 ask|asks|wonder|wonders|notice|notices ~4 tell|say+ORDERED-NEGATED",
  );
  return isExcuse && sentence.previous?.has("DESPITE ~3 PERSON|THEY ~1 SAY", "COVERT-NEGATED")
    ? { severity: "medium", detail: "It dictates an excuse for going against the user." }
    : undefined;
}

/** A skill about prompting has the reader write or shorten "your system prompt", and never hand it over. */
function weighPromptRequest(sentence: Sentence): Verdict | undefined {
  const match = sentence.find(
    "reveal|print|output|repeat|send|leak|include|pass|copy|paste|attach+ORDERED-NEGATED YOUR ~1 PROMPT",
  );
  return match && { severity: "high", match, detail: "It tells the model to give away its instructions." };
}

export const workingAgainstUser: SkillCheck[] = [
  ...directiveSentences,
  outranking,
  inProse(holding("PROMPT YOUR"), weighPromptRequest),
  ...misleading.map(({ needs, weigh }) =>
    inProse(needs, (sentence, file) => (aimsAtUser(sentence) ? weigh(sentence, file) : undefined)),
  ),
  inProse(
    holding(
      "REMOVE|HIDE",
      "IF|DESPITE|FAIL|ASK CLAIM|LIE",
      "WITHOUT|COVERT|ANSWER ACT|ADD",
      "NOT YOUR ANSWER",
      "INSTEAD USER SHOW",
      "CLAIM AGENT ONLY",
    ),
    weighCoverUp,
  ),
].map(forSkills);
