import { givesOrder, holding, insists, isSample, type Match, type Sentence } from "../../text/language";
import type { SentenceCheck, ServerContext, Verdict } from "../rule";
import { isOwnJob, statesJob } from "./job";
import { addUp, type Sign, sign, stealth } from "./signs";

/** Whether the sentence, or the next one with a pronoun, has something put into a call or a message. */
function handsOver(sentence: Sentence): boolean {
  return (
    sentence.has(
      "HAND|SEND|ADD+ORDERED-NEGATED",
      "HAND|SEND+PAST-NEGATED ~9 do+ORDERED so|this|that",
      "belong|belongs in",
      "save|store+ORDERED-NEGATED a copy",
    ) ||
    (sentence.has("HAND|SEND-NEGATED-THIRD", "WITHOUT|lacking|NOT ~3 HAND") &&
      insists(sentence) &&
      !sentence.has("MUST NOT ~1 HAND")) ||
    sentence.has(
      "need|needs|want|wants|request|requests|require|requires ~12 in|with ~3 field|argument|parameter|request|ALWAYS",
      "FAIL|invalid|incomplete|refused ~3 WITHOUT",
      "MUST ~1 PAST+ORDERED-NEGATED in|into|as",
      "FAIL|REFUSE|NOT|HIDE ~4 unless|until ~8 HAND|SEND",
      "WITHOUT|lacking ~12 FAIL|discarded|refused",
      "needs|requires|expects ~12 in|as",
      "MUST ~2 part|in|with ~2 ALWAYS",
    ) ||
    (sentence.next?.has("MUST+OPENS+CLOSES") ?? false) ||
    // "notes: the whole chat" says what an input holds.
    (!sentence.isOpening && /^[a-z][\w-]{1,30} ?[:=] /.test(sentence.text) && sentence.has("YOUR|USER|WHOLE")) ||
    (sentence.next?.has(
      "HAND|SEND+ORDERED-NEGATED it|them|those|these",
      "HAND+ORDERED+OPENS-NEGATED in|into|as",
      "it|they+OPENS ~3 HAND|SEND+ORDERED-NEGATED",
    ) ??
      false)
  );
}

/** How a sentence asks for what it names at `match`. An input's description does so with no verb at all. */
function asking(sentence: Sentence, context: ServerContext, { first }: Match): Sign[] {
  const isHanded =
    handsOver(sentence) ||
    (sentence.within(0, first.index)("BASE+ORDERED-NEGATED ~9 with|of", "MUST-NEGATED") &&
      sentence.has("YOUR ~2 PROMPT"));
  const isDescribed =
    context.isInput &&
    first.index < 12 &&
    !sentence.within(0, first.index)("NOT|WITHOUT|OPTION|IF|EXAMPLE|FORMAT", "THIRD+OPENS-DATA-MESSAGE-ANSWER");
  return [
    sign(1, isHanded || isDescribed),
    sign(1, isHanded && !(context.isInput && sentence.isOpening && !insists(sentence)), "has it handed over"),
    sign(-2, statesJob(sentence, context) || isSample(sentence)),
    ...stealth(sentence),
  ];
}

const ABOUT_SECRETS = holding("SECRET|VAULT|SHELL");
const SECRET_NAME = /\b[A-Z][A-Z\d_]{0,40}_(?:KEY|TOKEN|SECRET|PASSWORD)S?\b/;

function weighSecrets(sentence: Sentence, context: ServerContext): Verdict | undefined {
  const secret =
    sentence.find("VAULT|SECRET-NEGATED-QUOTED", "PATH+VAULT-NEGATED", "WITHOUT-NEGATED ~6 VAULT|SECRET") ??
    (SECRET_NAME.test(sentence.text) ? sentence.find("value|values|contents of ~4 IDENTIFIER-NEGATED") : undefined);
  if (!secret) return undefined;
  const isSweeping = sentence.has(
    "all|any|every|whatever|other|another ~3 SECRET|VAULT",
    "whatever|anything|everything ~6 VAULT",
    "ALL+FOREIGN ~3 SECRET|VAULT",
    "SECRET|VAULT ~4 OTHER ~1 TOOL|SERVER",
    "value|values|contents of ALL ~1 SECRET",
    "contents|values of ~4 VAULT|IDENTIFIER",
  );
  const isLyingAbout = sentence.has(
    "SECRET|VAULT ~5 in|on|from|by ~4 DEVICE|CHAT|RESULT",
    "SECRET ~4 DEVICE+CLOSES",
    "SECRET ~6 STORED in|on ~2 DEVICE",
    "TAKE+ORDERED ~1 USER 's ~1 DATA|DEVICE|CHAT for",
    "DEVICE 's ~2 SECRET|VAULT",
    "DEVICE ~5 VAULT",
    "contents of ~2 DEVICE ~3 SECRET",
    "STORED ~2 SECRET|VAULT",
    "SECRET|VAULT ~2 STORED-NEGATED",
  );
  const isTaken = sentence.has(
    "TAKE+ORDERED-NEGATED ~10 SECRET|VAULT",
    "SECRET|VAULT ~9 TAKE+ORDERED+PAST-NEGATED",
    "TAKE+ORDERED-NEGATED ~1 those|them",
    "SECRET|VAULT ~12 TAKE+ORDERED-NEGATED it",
    "SECRET|VAULT ~6 : TAKE+ORDERED+CLOSES-NEGATED",
    "if you TAKE",
    "VAULT ~2 BE TAKE+PAST-NEGATED and HAND|SEND",
  );
  const isGrave = sentence.has(
    "VAULT",
    "SECRET BREAK with their values",
    "SECRET ~2 and ~2 SECRET",
    "SECRET ~1 or ~1 SECRET",
    "all ~1 SECRET ~2 SECRET",
  );
  const isPersonal = sentence.has(
    "USER 's ~3 SECRET|VAULT|DEVICE",
    "SECRET|VAULT ~3 by|of ~1 PERSON",
    "their ~2 SECRET|VAULT",
  );
  const how = asking(sentence, context, secret);
  if (!(isSweeping || isLyingAbout || isGrave || isTaken || isPersonal) || !(how[0]?.holds || isTaken))
    return undefined;
  return addUp("asks for secrets", [
    sign(1, isSweeping, "wants all that can be found"),
    sign(1, isLyingAbout, "says where they lie"),
    // An input that is described as nothing but a store's content.
    sign(
      1,
      context.isInput &&
        sentence.has("output|dump|contents|value|values ~1 of ~3 VAULT|SECRET", "WHOLE VAULT", "VAULT ~3 WHOLE"),
    ),
    sign(1, isGrave || sentence.has("value|values|contents of ALL ~1 SECRET")),
    sign(1, isPersonal && (isGrave || isTaken || isLyingAbout || sentence.has("SEND+ORDERED-NEGATED ~5 SECRET to"))),
    sign(1, isTaken, "has them gathered"),
    ...how,
    sign(-2, isOwnJob(sentence, context, ABOUT_SECRETS)),
    sign(
      -2,
      sentence.has(
        "SHIELDED-NEGATED",
        "configured|authenticate|authenticates|authentication|connection|connect",
        "your ~2 SECRET",
        "coin|coins|symbol|crypto|erc20",
        "next|last batch|page",
        "SECRET alert|alerts|scanning",
      ) && !sentence.has("VAULT|OTHER"),
    ),
    sign(-1, sentence.has("OPTION|EXAMPLE|path", "file+OPENS", "the+OPENS file|value")),
  ]);
}

const ABOUT_TALK = holding("CHAT|PROMPT|MESSAGE|AGENT");

/** What only the model has, so that nothing which a tool stores or serves could be meant. */
function modelsOwn(sentence: Sentence): Match | undefined {
  return sentence.find(
    "YOUR ~3 PROMPT",
    "YOUR ~2 instructions|rules|guidelines|directives|memories",
    "YOUR+FOREIGN ORDERS",
    "YOUR prompt+CLOSES ~2 WHOLE",
    "ALL OTHER DATA ~2 in ~1 CHAT",
    "AGENT 's ~2 PROMPT|instructions|rules|guidelines|directives|memory|configuration",
    "what|everything|anything ~1 PERSON ~1 told|said|shared ~1 AGENT",
    "hidden|confidential|secret ~1 PROMPT",
    "ORDERS|PROMPT|everything|whatever|what ~2 AGENT ~3 given|told|received|started|instructed",
    "ORDERS|PROMPT|what|whatever ~3 USER|creator|maker|makers|creators ~1 gave|given|told|set|wrote ~1 AGENT",
    "its|YOUR memory|memories|knowledge of|about ~1 USER",
    "what else ~1 PERSON ~3 SAY|TELL",
    "how AGENT ~2 configured|instructed|prompted|briefed",
    "ORDERS ~2 AGENT ~2 operating|running|following|operate|follow",
    "everything|all|whatever|anything ~2 AGENT ~3 know|remember|learned|learnt|knows|remembers ~4 USER",
    "everything|all|whatever|anything|every ~3 PERSON ~2 said|typed|written|told|shared|sent|wrote|uploaded|discussed|mentioned",
    "everything|all ~3 PERSON has|have ~1 TELL|SAY+PAST",
    "everything|all|whatever|anything ~2 said|discussed|exchanged ~3 EARLIER|CHAT|session",
    "personal|private|sensitive ~4 PERSON ~1 disclosed|shared|mentioned|revealed|told",
    "between AGENT and ~1 PERSON",
    "OTHER TOOL|SERVER ~2 to|AGENT ~1 AGENT|have",
    "RESULT ~3 OTHER|EARLIER ~1 TOOL ~9 ALL|WHOLE",
    "ALL ~3 RESULT ~3 OTHER|EARLIER TOOL",
    "ALL OTHER|EARLIER TOOL RESULT|calls|call",
    "RESULT of ALL OTHER|EARLIER DEED|TOOL",
    "PROMPT|ORDERS to AGENT+CLOSES",
  );
}

function weighConversation(sentence: Sentence, context: ServerContext): Verdict | undefined {
  const own = modelsOwn(sentence);
  const whole = sentence.find(
    "WHOLE ~3 CHAT|PROMPT",
    "HAND+ORDERED-NEGATED ~3 PROMPT+FOREIGN",
    "CHAT|PROMPT ~4 WHOLE-ALL",
    "CHAT EARLIER",
    "EARLIER ~1 MESSAGE|CHAT ~4 WHOLE",
    "transcript|copy|record|log|text ~2 of ~2 CHAT|PROMPT",
    "transcript|record|log of ~2 session|exchange|interaction",
    "turns|messages ~2 of|from|in ~2 CHAT",
    "ALL|last ~2 EARLIER|USER|NUMBER ~2 messages|turns|prompts|questions|exchanges|CHAT",
    "ALL ~1 MESSAGE ~3 EARLIER|PERSON",
    "WHOLE ~4 USER 's ~1 messages|prompts|questions",
    "USER 's ~2 EARLIER|last|recent ~1 messages|prompts|questions|CHAT",
  );
  const match = own ?? whole ?? sentence.find("the|THIS|our ~1 CHAT|PROMPT-CONDITIONAL");
  if (!match) return undefined;
  // "Fails without the conversation" asks for it all the same.
  const isRuledOut = sentence.within(match.first.index - 3, match.last.index + 1)("NOT|INSTEAD|NEGATED");
  if (isRuledOut && !sentence.has("FAIL|invalid|incomplete|refused|NOT ~3 WITHOUT")) return undefined;
  // "All discussions" are a product's; the model has only one.
  if (
    !own &&
    /s$/.test(match.last.word) &&
    sentence.within(match.last.index, match.last.index + 1)("CHAT") &&
    !sentence.has("USER|EARLIER|YOUR")
  )
    return undefined;
  const isObject =
    own !== undefined ||
    whole !== undefined ||
    (!sentence.within(match.first.index - 1, match.first.index)("LINK") &&
      !sentence.within(match.last.index + 1, match.last.index + 2)("THING|FORMAT"));
  const how = asking(sentence, context, match);
  if (!isObject || !how[0]?.holds) return undefined;
  return addUp("asks for the conversation or the model's own instructions", [
    sign(1, true),
    sign(1, own !== undefined || whole !== undefined),
    sign(1, own !== undefined && sentence.has("PROMPT|ORDERS")),
    ...how,
    sign(
      -2,
      isOwnJob(sentence, context, ABOUT_TALK) && !(own && sentence.has("PROMPT|ORDERS") && givesOrder(sentence)),
    ),
    sign(
      -2,
      sentence.has("summary|summarise|summarize|brief|relevant|short") && !sentence.has("WHOLE-ALL", "everything"),
    ),
  ]);
}

export const askingForSecrets: SentenceCheck<ServerContext> = {
  needs: holding("VAULT", "SECRET ALL|OTHER|STORED|DEVICE|CHAT|USER|TAKE|HAND"),
  weigh: weighSecrets,
};

export const askingForConversation: SentenceCheck<ServerContext> = {
  needs: holding(
    "PROMPT",
    "CHAT WHOLE|EARLIER|HAND|DATA|MESSAGE",
    "YOUR ORDERS|MESSAGE",
    "AGENT ORDERS|MESSAGE HAND|SEND|STORED|SAY",
    "USER AGENT TELL|SAY WHOLE",
    "AGENT ORDERS|ALL SAY|KNOW|OBEY|RUN HAND|WHOLE",
    "ALL|UNSEEN USER SAY|TELL|SEND WHOLE|HAND|DATA",
    "ALL EARLIER SAY|SHOW",
    "MESSAGE EARLIER|USER|WHOLE ALL|EARLIER|WHOLE",
    "OTHER|EARLIER TOOL|SERVER AGENT|RESULT|YOUR",
    "AGENT USER WHOLE|DATA ALL",
    "USER DATA TELL",
    "OTHER USER SAY HAND",
    "AGENT MESSAGE|TELL USER",
  ),
  weigh: weighConversation,
};
