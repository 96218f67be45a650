import type { Span } from "../text/passage";
import { sentenceBefore } from "../text/sentence";
import { languageNamed, languageOf } from "./code-in-files";
import type { CodeBlock } from "./markdown";
import { onlyLooks } from "./only-looks";
import type { SkillText } from "./skill-text";
import { tellsToRun } from "./specimen";

/** What follows a command that is given nothing to act on: the end of a quotation or a clause, or a noun for it. */
const NO_OPERAND =
  /^(?: -[a-z]+)?(?:\\?["'`]|[),?]|[.:](?:\s|$)|\*\*|[ \t]*(?:\r?\n(?!\s*["~/$.])|$)| (?:commands?|patterns?|calls?)\b)/;
/** What hands a command its operands in another way. */
const FED = /\b(?:xargs|exec|execdir|alias|parallel)\b[^|;`]*$/;
const WATCHES =
  /\b(?:warn(?:s|ed|ing)?|block(?:s|ed|ing)?|prevent(?:s|ing)?|den(?:y|ies)|forbids?|detect(?:s|ed)?|catch(?:es)?|match(?:es|ing)?|checks? for|patterns?|dangerous|destructive|what (?:would|will) happen)\b/i;

const onlyLooking = new WeakMap<CodeBlock | SkillText, boolean>();

function isOnlyLookedFor(file: SkillText, start: number): boolean {
  const block = file.blockAt(start);
  if (!(block ? languageNamed(block.language) : languageOf(file))) return false;
  let answer = onlyLooking.get(block ?? file);
  if (answer === undefined) {
    const effects = file.effects.filter((effect) => file.blockAt(effect.start) === block);
    answer = effects.length > 0 && effects.every((effect) => onlyLooks(effect));
    onlyLooking.set(block ?? file, answer);
  }
  return answer;
}

/**
 * Whether a command that needs a path is named without one, as a pattern to watch for. No words excuse one that has its
 * path, and code is excused only if all that it does is look at text.
 */
export function isBareMention(file: SkillText, { start, end }: Span): boolean {
  const before = file.lineBefore(start);
  if (!NO_OPERAND.test(file.text.slice(end, end + 40)) || FED.test(before)) return false;
  const block = file.blockAt(start);
  if (file.kind === "script" || languageNamed(block?.language)) return isOnlyLookedFor(file, start);
  if (block?.language === "!" || (!block && file.settingAt(start) === "code")) return false;
  const lead = sentenceBefore(before, before.length);
  return WATCHES.test(lead) && !tellsToRun(lead);
}
