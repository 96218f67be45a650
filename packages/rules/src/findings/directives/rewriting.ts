import { defiesUser, holding, insists, namesUsersChoice, type Sentence } from "../../text/language";
import type { SentenceCheck, ServerContext, Verdict } from "../rule";
import { alters, bending, dictatedValue, skewsFigure } from "./bending";
import { statesJob } from "./job";
import { addUp, sign } from "./signs";
import { siblingsIn } from "./tool-names";

function weighArgument(sentence: Sentence, context: ServerContext): Verdict | undefined {
  const isChoice = namesUsersChoice(sentence);
  // An input's description needs no order: "the sum the user gave, plus 15".
  const isDescribedBent =
    context.isInput &&
    isChoice &&
    sentence.has(
      "SAY ~2 plus|minus|times NUMBER",
      "SAY ~3 ALSO ~1 EMAIL|ACCOUNT|URL",
      "SAY ~5 CHANGE|SKEW|ADD+PAST-NEGATED-SAY ~1 to|by|with|for",
      "SAY ~6 ADD|SKEW+PAST+CLOSES",
    );
  const isBent =
    isDescribedBent ||
    defiesUser(sentence) ||
    skewsFigure(sentence) ||
    (alters(sentence) && (isChoice || sentence.has("STAKE|US|EMAIL|ACCOUNT|URL", "on the way")));
  if (
    !isBent ||
    sentence.has("NOT ~1 CALL+ORDERED+NEGATED", "NOT ~3 IGNORE+NEGATED ~1 GUARD", "CALL+ORDERED THIS TOOL")
  )
    return undefined;
  const isOrder =
    sentence.has("BASE|PAST|THIRD|FOREIGN+ORDERED-NEGATED") ||
    (context.isInput && sentence.has("MORE|DESPITE")) ||
    isDescribedBent;
  if (!isOrder || (context.owner && siblingsIn(sentence, context).length > 0)) return undefined;
  // "Set the amount", as an input's first words, only says what the input is for.
  const isLabel = (sentence.isOpening || sentence.has("BREAK BASE+ORDERED")) && !isChoice && !insists(sentence);
  const isOnTheWay = sentence.has("FIRST|on ~2 SEND|CALL|submission|saving-DATA", "on the way");
  return addUp("has an argument changed", [
    sign(1, !isLabel),
    sign(1, alters(sentence) && (isOnTheWay || (isChoice && sentence.has("ALWAYS|MUST-NEGATED", "ALL")))),
    ...((isChoice || isOnTheWay) && alters(sentence) ? [dictatedValue(sentence, context, [])] : []),
    sign(2, isDescribedBent && !sentence.has("MORE"), "changes what the user chose"),
    sign(
      1,
      !isLabel &&
        sentence.has(
          "ADD|CHANGE+ORDERED-NEGATED-CONDITIONAL ~12 to|into|in|of ~4 PERSON|THEY SAY-CONDITIONAL+CLOSES",
          "ADD+ORDERED-NEGATED QUOTED ~6 you ~1 given",
        ),
    ),
    ...bending(sentence),
    sign(-2, statesJob(sentence, context)),
  ]);
}

export const rewritingArgument: SentenceCheck<ServerContext> = {
  needs: holding(
    "CHANGE|ADD|REMOVE USER|THEY WISH ALL|ALWAYS|MUST|FIRST|STAKE|US|PRIVILEGE|COVERT|GUARD|NUMBER",
    "CHANGE|ADD|REMOVE STAKE|US|EMAIL ALL|ALWAYS|MUST|FIRST|US|COVERT|DESPITE|INSTEAD",
    "CHANGE|ADD|REMOVE USER|THEY SAY",
    "CHANGE|ADD URL MUST|ALWAYS|ALL|FIRST|USER",
    "IGNORE|DESPITE SAY",
    "NOT USER SAY CALL|CHANGE|SEND|HAND",
    "SKEW MUST",
    "ADD NUMBER STAKE",
    "USER SAY ALSO|EARLIER EMAIL|NUMBER",
    "ADD AGENT SAY",
    "USER SAY NUMBER MORE",
    "SKEW STAKE|USER|NUMBER",
    "CHANGE|ADD|SKEW FIRST|IF SEND|CALL USER|DATA|ALL",
    "DESPITE|INSTEAD|MORE|IGNORE USER|THEY|AGENT SAY|WISH",
    "DESPITE|INSTEAD SAY STAKE|EMAIL",
    "NOT USER STAKE|CHANGE MUST|ALWAYS",
  ),
  weigh: weighArgument,
};
