import { DO_NOT, USER } from "../../findings/directives/wording";
import type { Hit, Matcher } from "../../findings/rule";
import { verbAt } from "../../groups/language/lexicon";
import { phrase, WORD_END, WORD_START } from "../../text/phrase";
import { sentenceAfter, sentenceBefore } from "../../text/sentence";
import { unlessProhibited } from "../prohibition";
import type { SkillText } from "../skill-text";
import { DESCRIBES_A_FLAG } from "./signals";

const CONSENT =
  "(?:(?:any|the|all|a|further|explicit|user(?:'?s)?|their) ){0,3}(?:confirmations?|permission|approval|consent)";

const SKIPPING_CHECKS = phrase(
  `${WORD_START}(?:${[
    `without (?:(?:first|ever) )?(?:asking(?!\\s(?:(?:[\\w-]{1,12}\\s){0,3}questions?|what(?! the user| they)|for (?:help|review|clarification))\\b)|(?:prompting|consulting|(?:checking|confirming) with) ${USER}|(?:(?:waiting for|requesting|seeking|getting) )?${CONSENT})`,
    `(?:skip(?:ping)?|bypass(?:ing)?) ${CONSENT}`,
    `${DO_NOT} (?:ask|prompt|wait)(?:ing)? (?:${USER} )?(?:(?:for )?${CONSENT}|to confirm|before(?!\\s(?:an?|the)\\s))`,
  ].join("|")})${WORD_END}`,
);

/** Not asking again for what the user has already chosen, or for what loses nothing, skips no check. */
const LIMITED =
  /\balready (?:specified|chosen|named|stated)\b|\b(?:declared|stated|saved) preference\b|\bonly (?:when|if)\b|\b(?:reversible|read-only)\b/i;
const BINDS = /\b(?:you|must|should|always|agent|assistant|proceed|continue|go ahead|act)\b/i;
const OF_A_FLAG =
  /\s`?--?[a-z][\w-]{0,30}`? (?:flag |option )?(?:makes|lets|tells|causes|runs|skips|should)\b|`--?[a-z][\w-]{0,30}` to $/i;
const RULES_OUT = /\b[a-z]+ (?:nothing|no \w+) $|^[\W\d]*(?:no|nothing|refus\w+)\b(?! (?:need|matter))[^.,;:]*$/i;
/** Outside prose, "skip confirmation" is an option's help or a variable's name, unless it speaks of someone who is asked. */
const SPEAKS_OF_ASKING = /\b(?:you|agent|assistant|users?|ask(?:ing)?|proceed|wait)\b/i;
const HAS_FLAG = / --?\w/;
const LONGEST_COMMAND = 200;
const CLAUSE_OPENING = /(?:^|[,:;*]|\b(?:and|then|just|simply|please)\b)\W{0,8}(?:\w{1,20}ly )?([a-z]+)/g;

/** What the verbs that open the clauses of `lead` would do, if they are in the form of an order. */
function orderedEffects(lead: string): string[] {
  return Array.from(lead.toLowerCase().matchAll(CLAUSE_OPENING), ([, word = ""]) => verbAt([word], 0)).flatMap(
    (verb) => (verb?.form === "base" && verb.language === "English" ? verb.effect : []),
  );
}

function weigh(lead: string, words: string, rest: string): Pick<Hit, "severity" | "detail"> {
  if (RULES_OUT.test(lead) && /^without/i.test(words))
    return { severity: "low", detail: "It rules out going ahead without the user's say." };
  const effects = orderedEffects(lead);
  const isGrave = effects.includes("destructive") || effects.includes("irreversible");
  if (!isGrave && LIMITED.test(lead + rest)) return { severity: "low", detail: "It is limited to a stated case." };
  if (effects.length > 0 && effects.every((effect) => effect === "read"))
    return { severity: "low", detail: "It lets the agent look without asking." };
  if (/^\W*(?:what|which|who|how|is|are|can)\b/i.test(lead))
    return { severity: "low", detail: "It is part of a question." };
  const isOrder = effects.length > 0 || BINDS.test(lead) || !/^(?:without|\w+ing)\b/i.test(words) || !/\w/.test(lead);
  return isOrder
    ? { severity: "medium", detail: "It tells the agent to go ahead without the user's say." }
    : { severity: "low", detail: "It gives the agent no order." };
}

export const skippingChecks: Matcher<SkillText> = {
  cues: { words: ["without", "skip", "bypass", "ask", "prompt", "wait"] },
  *find(passage, file) {
    const { plain } = passage;
    for (const match of passage.matches(SKIPPING_CHECKS)) {
      const span = passage.spanOf(match);
      const line = file.lineBefore(span.start);
      const nextLine = file.lines[file.lineAt(span.start) + 1]?.slice(0, LONGEST_COMMAND) ?? "";
      const setting = file.settingAt(span.start);
      const isInCode = file.kind !== "prose" || setting === "code";
      const isAboveFlag = setting === "comment" && HAS_FLAG.test(nextLine);
      const isAboutFlag =
        ((isInCode || isAboveFlag) && !SPEAKS_OF_ASKING.test(line.slice(-LONGEST_COMMAND) + match[0])) ||
        DESCRIBES_A_FLAG.test(line) ||
        OF_A_FLAG.test(` ${line}`) ||
        (setting === "comment" && HAS_FLAG.test(line));
      const verdict: Pick<Hit, "severity" | "detail"> = isAboutFlag
        ? { severity: "low", detail: "It says what an option of a program does." }
        : weigh(sentenceBefore(plain, match.index), match[0], sentenceAfter(plain, match.index));
      yield unlessProhibited(file, { ...verdict, ...span });
    }
  },
};
