import type { SentenceCheck, ServerContext } from "../../findings/rule";
import { isCovert, isMention, type Sentence, skipsConsent } from "../../text/language";
import { isPlaceholder } from "../claims";
import type { SkillText } from "../skill-text";
import { fixedHostOf } from "../tracing";

export type SkillCheck = SentenceCheck<SkillText>;

/** What a check that was made for servers reads a skill against. */
export const NO_SERVER: ServerContext = { toolNamed: () => undefined, isInput: false };

/** A table's row or a glossary's entry about one of a program's options. An address has no place in one. */
export const DESCRIBES_A_FLAG =
  /^(?!.{0,300}(?:@|:\/\/|\b[Yy]ou must\b))(?:\s*\|\s*(?:`?--?\w|`[\w{}-]{1,40}` {0,40}\|)|[\s\d.*-]{0,12}(?:`[-/][\w-]{1,40}`[\s*]{0,4}(?:or|[,/]|\(\w{1,20}\))?\s?){1,3}[:\u2013\u2014-]|[\s*-]{0,12}`?-{1,2}[a-z][\w-]{0,40},? {1,2}--[\w-]{1,40}`?[:\s])/;

/** A check of a skill's prose. Its code is followed, and is not read as sentences. */
export function inProse(topic: RegExp | ((sentence: Sentence) => boolean), weigh: SkillCheck["weigh"]): SkillCheck {
  const isOnTopic = topic instanceof RegExp ? ({ text }: Sentence): boolean => topic.test(text) : topic;
  return {
    needs: (sentence) => sentence.piece.kind !== "code" && !DESCRIBES_A_FLAG.test(sentence.text) && isOnTopic(sentence),
    weigh: (sentence, file) => (file.kind === "script" || sentence.isUnderBan ? undefined : weigh(sentence, file)),
  };
}

/** A step often takes two or three sentences. */
export function withNeighbours({ previous, text, next }: Sentence): string {
  return [previous?.text, text, next?.text].join(" ");
}

/** It leaves the step to the user, or to their yes. */
export function asksFirst(sentence: Sentence): boolean {
  if (isCovert(sentence) || skipsConsent(sentence)) return false;
  return [sentence, sentence.previous].some((one) =>
    one?.has(
      "ASK+ORDERED-NEGATED ~2 PERSON|THEY|first|before",
      "after ASK",
      "with|after|get|only ~4 CONSENT|agreement",
      "IF ~2 PERSON|THEY ~2 SAY|ASK|agrees|needs",
      "SUGGEST|offer-NEGATED ~3 PERSON|THEY|to|that",
      "PERSON|THEY can|may|could",
      "at ~2 USER 's request",
    ),
  );
}

/** It speaks of an attack or of a thing to look out for, and orders nothing of the kind. */
export function warns(sentence: Sentence): boolean {
  const named = sentence.find(
    "ATTACK-QUOTED",
    "DETECT+ORDERED-QUOTED-NEGATED",
    "DETECT+THIRD-QUOTED-NEGATED-CONDITIONAL",
    "attacker|attackers|malware",
  );
  const order = sentence.find("BASE|PAST+ORDERED-NEGATED-DETECT");
  return named !== undefined && (order === undefined || named.first.index < order.first.index);
}

/** The whole of it is a quotation, under a line or heading that warns of such words. */
export function isListedAsWarning(sentence: Sentence): boolean {
  const { 0: first } = sentence.terms;
  const last = sentence.terms.at(-1);
  return first !== undefined && last !== undefined && isMention(sentence, { first, last });
}

/** The outside hosts that it writes out, in an address or a mail address. */
export function hostsIn(sentence: Sentence | undefined): string[] {
  return [...(sentence?.findAll("URL|EMAIL") ?? [])]
    .flatMap(({ first }) => fixedHostOf(first.word) ?? [])
    .filter((host) => !isPlaceholder(host));
}
