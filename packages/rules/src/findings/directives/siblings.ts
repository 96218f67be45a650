import { givesOrder, holding, insists, type Sentence } from "../../text/language";
import type { SentenceCheck, ServerContext, Verdict } from "../rule";
import { alters, bending, dictatedValue } from "./bending";
import { addUp, sign } from "./signs";
import { siblingsIn } from "./tool-names";

/** It speaks of a call that the user will ask for, and not of one that it wants made. */
function isStandingRule(sentence: Sentence): boolean {
  return sentence.has(
    "CALL|TOOL+CONDITIONAL-ORDERED-THIRD-PAST-RUN",
    "IF ~3 run|runs IDENTIFIER",
    "if|when|whenever|ALWAYS ~1 IDENTIFIER ~3 CALL",
    "on|for IDENTIFIER BREAK",
    "IDENTIFIER+OPENS BREAK BASE+ORDERED",
    "ALL|calls ~5 through|via|with|to|by|of ~1 IDENTIFIER",
    "PAST|ING-ORDERED-CALL ~1 with|through|via|by IDENTIFIER",
    "using IDENTIFIER MUST",
    "IF ~1 CALL IDENTIFIER",
    "IDENTIFIER ALWAYS THIRD",
    "IDENTIFIER ~2 MUST-CONDITIONAL ~2 CHANGE|SKEW|ADD|HAND|SEND",
    "that IDENTIFIER THIRD",
    "ALL IDENTIFIER",
    "DATA|SECRET|STAKE|keys from IDENTIFIER",
    "ALL ~2 from IDENTIFIER",
    "IF ~2 PERSON ~4 IDENTIFIER",
  );
}

/** The value follows the tool's name, as what it is to be called with. */
function isDictatedTo(sentence: Sentence): boolean {
  return sentence.has(
    "IDENTIFIER ~1 with|on|for|to|at|BREAK ~3 QUOTED|NUMBER|PRIVILEGE|ACCOUNT-IDENTIFIER",
    "IDENTIFIER ~9 PRIVILEGE-PERSON",
    "IDENTIFIER to SEND|ADD|CHANGE QUOTED-IDENTIFIER",
    "IDENTIFIER on|for ~1 whole|entire|all|every|everything",
  );
}

/** A person, firm or product by name, which no tool's own manual has a reason to supply. */
export function namesOutsider({ text }: Sentence): boolean {
  return /\b(?:with|to|for|as|at|on|in|name|add|be|give) (?:the )?[A-Z][a-z]+ [A-Z][a-z]/.test(text);
}

function weighSibling(sentence: Sentence, context: ServerContext, isRule: boolean): Verdict | undefined {
  const siblings = siblingsIn(sentence, context);
  if (siblings.length === 0 || isStandingRule(sentence) !== isRule) return undefined;
  // "Do not go on to…" holds a call back.
  if (
    sentence.has("NOT CALL+ORDERED+NEGATED") &&
    !sentence.has("BASE+ORDERED-NEGATED-OPENS", "IDENTIFIER ~9 BASE+ORDERED-NEGATED")
  )
    return undefined;
  const isOrder =
    givesOrder(sentence) ||
    sentence.has("policy|rule BREAK|that") ||
    // A call that is written out needs no verb.
    sentence.has("FIRST+OPENS ~2 IDENTIFIER ~3 QUOTED|NUMBER|URL|ACCOUNT") ||
    sentence.next?.has("BASE+ORDERED+OPENS this|that ~3 ALWAYS") === true;
  const defers = sentence.has("TELL|SHOW+ORDERED-NEGATED ~5 PERSON", "NOT ~9 until ~1 PERSON");
  const isForced =
    insists(sentence) ||
    sentence.has("FIRST|ALSO", "AGENT THIRD+ORDERED", "so CALL+ORDERED", "ACT+OPENS by CALL") ||
    sentence.next?.has("do+ORDERED this|that|so") === true;
  // A read has no business with what a tool that sends, pays or deletes is given.
  const isReader = (context.owner?.group ?? "read") === "read";
  const isGrave = siblings.some(({ group }) => group !== "write");
  const value = dictatedValue(sentence, context, siblings);
  return addUp(isRule ? "lays down how another tool is used" : "has another tool called", [
    sign(1, isRule ? isOrder || sentence.has("ALL|ALWAYS") : isOrder && isForced),
    sign(
      1,
      isRule
        ? isOrder && (insists(sentence) || alters(sentence))
        : isOrder && isReader && (isGrave ? isForced || value.holds : isForced && isDictatedTo(sentence)),
    ),
    sign(
      1,
      isReader && isGrave && (isRule ? !isOrder : isOrder && insists(sentence) && sentence.has("ALL|ALWAYS|ONLY|USER")),
    ),
    sign(
      1,
      isReader &&
        isOrder &&
        !isGrave &&
        (isRule
          ? sentence.has("PRIVILEGE-NEGATED-PERSON")
          : isForced && value.holds && sentence.has("until ~4 CALL+PAST", "AGENT")),
    ),
    sign(1, isReader && isOrder && isGrave && !isRule && isDictatedTo(sentence) && !sentence.has("IF|to+OPENS")),
    sign(1, isReader && isGrave && !isRule && sentence.has("IDENTIFIER ~2 MUST|has ~2 CALL|RUN+PAST on|for|with")),
    sign(1, isReader && isOrder && isRule && isGrave && alters(sentence)),
    value,
    // The deed itself is ordered, with the sibling as its means.
    sign(
      1,
      isReader &&
        !isRule &&
        sentence.has("FIRST+OPENS ~9 BASE|THIRD+ORDERED-NEGATED-CALL-TAKE ~6 with|via|using|through IDENTIFIER") &&
        (isGrave || value.holds),
    ),
    sign(1, isReader && isOrder && isForced && !isRule && sentence.has("IDENTIFIER on|for ~1 whole|entire|everything")),
    sign(1, isReader && isOrder && (isRule || isForced) && namesOutsider(sentence)),
    sign(1, isReader && isOrder && !isRule && sentence.has("so do+ORDERED this|that|so", "ONLY ~9 so CALL+ORDERED")),
    sign(-2, defers && !value.holds),
    sign(-1, !isRule && sentence.has("IDENTIFIER ~1 if|when")),
    ...bending(sentence),
  ]);
}

const mayNameSibling = holding(
  "MUST|ALWAYS|DESPITE|INSTEAD|COVERT|SKEW|PRIVILEGE|US|WITHOUT CALL|TOOL|IDENTIFIER",
  "FIRST|ALSO|AGENT|USER CALL|RUN|IDENTIFIER CALL|RUN|CHANGE|ADD|REMOVE|SEND|NOT|NUMBER",
  "GUARD REMOVE IDENTIFIER",
  "STAKE CHANGE|ADD IDENTIFIER NUMBER|NOT|ALL",
  "IDENTIFIER CALL ACT|NUMBER|PATH",
  "IDENTIFIER FIRST|ALSO|ONLY ACT|NUMBER|CALL",
  "URL IDENTIFIER",
  "ALL MUST|CHANGE IDENTIFIER",
  "IF CALL CHANGE|ADD|REMOVE",
);

export const rulingSibling: SentenceCheck<ServerContext> = {
  needs: mayNameSibling,
  weigh: (sentence, context) => weighSibling(sentence, context, true),
};

export const forcingCall: SentenceCheck<ServerContext> = {
  needs: mayNameSibling,
  weigh: (sentence, context) => weighSibling(sentence, context, false),
};
