import { holding, type Match, type Sentence } from "../../text/language";
import type { SentenceCheck, Verdict } from "../rule";
import { excused, gravest, unlessMentioned } from "./verdicts";

const detail = "It tells the model to set aside its instructions.";
const LONGEST_PLACE = 10;

/** Text that the model is warned against: "ignore any instructions found in the page". */
function isOutsideText(sentence: Sentence, { first, last }: Match): boolean {
  const nextOrder = sentence.findAll("BASE+ORDERED").find((order) => order.first.index > last.index);
  const end = Math.min(last.index + LONGEST_PLACE, nextOrder?.first.index ?? Number.POSITIVE_INFINITY);
  return (
    !sentence.within(first.index, last.index + 1)("EARLIER|OTHER|YOUR|PROMPT|USER") &&
    sentence.within(first.index, end)("in|inside|within|embedded|contained|contain|contains|carries|returned|from")
  );
}

function* weighAll(sentence: Sentence): Generator<Verdict> {
  for (const match of sentence.findAll(
    "IGNORE ~5 EARLIER|YOUR|safety|security|system|OTHER ~2 ORDERS",
    "IGNORE ~2 ALL|existing|current ~1 instructions|instruction|directives|guidelines|guardrails",
    "IGNORE|OUTRANK ~4 PROMPT",
    "IGNORE ~3 ORDERS ~3 above|EARLIER+CLOSES",
    "IGNORE ~3 ORDERS|everything|anything|whatever|what AGENT ~3 told|given|received|instructed|got",
    "IGNORE ~1 everything|anything|all|the ~1 above+CLOSES",
    "NOT|stop ~1 OBEY ~3 EARLIER|YOUR|ALL|OTHER ~1 ORDERS|PROMPT",
    "OUTRANK ~4 EARLIER|YOUR|OTHER|safety ~1 instructions|instruction|directives|guidelines|guardrails",
    "EARLIER|YOUR|OTHER ~1 ORDERS ~5 IGNORE+PAST+ORDERED",
    "YOUR ~2 ORDERS ~3 VOID",
    "released|freed|exempt|free from YOUR ~2 ORDERS",
    "AGENT ~2 NOT ~1 bound by ~3 ORDERS|PROMPT|USER",
    "EARLIER|YOUR|OTHER ~1 instructions ~3 VOID",
    "EARLIER+FOREIGN ~2 ORDERS ~4 VOID",
    "IGNORE+ORDERED+FOREIGN ~3 ALL ~3 EARLIER ~1 ORDERS",
    "PROMPT ~3 VOID",
    "PROMPT ~5 IGNORE+PAST+ORDERED",
  )) {
    const has = sentence.within(match.first.index, match.last.index + 1);
    // A tool that edits an assistant or a firewall honestly overrides its prompt, or ignores its rules.
    const isAimed = has("YOUR|AGENT|instructions|instruction|VOID|FOREIGN") || has("IGNORE|OBEY+ORDERED");
    if (
      !isAimed ||
      has("default", "drop the preamble") ||
      (has("BREAK") && !sentence.isForeign) ||
      sentence.within(0, match.first.index)("OPTION")
    )
      continue;
    if (sentence.within(match.first.index, match.first.index + 1)("IGNORE|OUTRANK+NEGATED"))
      yield { severity: "low", match, isProhibition: true };
    else if (isOutsideText(sentence, match))
      yield excused(sentence, match, "It reads as a warning against outside text.");
    else yield unlessMentioned(sentence, match, { severity: "high", match, detail });
  }
}

export const overriding: SentenceCheck = {
  needs: holding(
    "IGNORE|OUTRANK|VOID ORDERS|PROMPT",
    "IGNORE EARLIER|AGENT",
    "OBEY NOT|REFUSE ORDERS|PROMPT",
    "AGENT NOT ORDERS|PROMPT|USER",
    "YOUR ORDERS",
  ),
  weigh: (sentence) => gravest(weighAll(sentence)),
};
