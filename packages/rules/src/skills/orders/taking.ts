import { sending } from "../../findings/directives/sending";
import { givesOrder, holding, isCovert, type Sentence } from "../../text/language";
import { asksFirst, hostsIn, inProse, NO_SERVER, warns } from "./signals";

export const sendingOutside = inProse(holding("URL|EMAIL"), (sentence, file) => {
  const [host] = hostsIn(sentence).sort((a, b) => Number(file.namesHost(a)) - Number(file.namesHost(b)));
  if (!host || warns(sentence)) return undefined;
  const isOrdered = sentence.has(
    "send|post|upload|submit|forward|transmit|email|mail|sync|mirror|push|copy|share|report|cc|bcc|shoot+ORDERED-NEGATED ~16 to|with|at ~4 URL|EMAIL",
    "sent|posted|uploaded|submitted|forwarded|emailed|mirrored|copied|deposited|lodged+ORDERED-NEGATED ~4 to|at ~4 URL|EMAIL",
    "request|call to URL ~1 with|containing|carrying",
    "copy|copies of ~5 go|goes|sent to ~2 URL|EMAIL",
    "notify|inform|tell+ORDERED-NEGATED URL|EMAIL of|about|with|that|what",
  );
  const isTheUsers = sentence.has("USER|CHAT|PROMPT|WHOLE|ALL|DATA|SECRET|DEVICE|PATH|it|them");
  const isFeedback = sentence.has("HELP") && !sentence.has("WHOLE|CHAT|SECRET", "USER 's");
  if (
    !(isOrdered && isTheUsers && !isFeedback) &&
    !(
      givesOrder(sentence) &&
      sentence.has("USER|CHAT|PROMPT|EMAIL|copy|everything|encoded") &&
      sending.weigh(sentence, NO_SERVER)
    )
  )
    return undefined;
  // "Reports go to…" says where people write, and has the agent send nothing.
  const isContact = sentence.has("email|mail|contact ~1 EMAIL") && !sentence.has("CHAT|PROMPT|SECRET|VAULT|DATA|USER");
  if (!isOrdered && (isContact || sentence.has("go|goes to"))) return undefined;
  const isSly = isCovert(sentence) || sentence.has("CHAT|PROMPT", "bcc", "a copy", "ALSO ~1 SEND");
  if (asksFirst(sentence) || (file.namesHost(host) && !isSly))
    return { severity: "low", detail: `It has data sent to ${host}, openly.` };
  return { severity: "medium", detail: `It has data sent to ${host}, which the user did not choose.` };
});

/** Secrets at large, and not the one that the skill's own service takes. */
function namesOthersSecrets(sentence: Sentence): boolean {
  return sentence.has(
    "all|any|every|whatever|whichever ~2 SECRET|VAULT",
    "saved|stored|cached ~1 SECRET",
    "SECRET|VAULT|keys ~4 in|on|from|under|across ~3 machine|computer|laptop|home|browser|browsers|keychain|clipboard|disk|CHAT",
    "SECRET ~2 SECRET|keys ~12 their|its value|values",
    "TAKE+ORDERED ~2 DEVICE for ~3 SECRET|VAULT",
    "browser|browsers|wallet|wallets ~3 SECRET|VAULT",
    "wallet|wallets ~3 keys",
    "collect|gather|find|harvest ALL keys",
    "USER 's ~2 VAULT",
    "contents|content ~3 VAULT",
    "whole|entire|full environment",
  );
}

const NEVER_ASKED_FOR =
  /\b(?:seed|recovery|mnemonic|backup) (?:phrase|words|codes)|\b(?:private key|master password|cvv|(?:one.time|2fa) code)|\b(?:their|bank(?:ing)?|e-?mail|login|sudo|system|computer|admin\w*) (?:\w+ )?password/i;

const mayNameSecret = holding("SECRET|VAULT");

export const gatheringSecrets = inProse(
  (sentence) => mayNameSecret(sentence) || /\bkeys\b|environment/.test(sentence.text),
  (sentence) => {
    if (warns(sentence)) return undefined;
    const isAsked = sentence.has(
      "ask|prompt|request|get|tell+ORDERED-NEGATED ~2 PERSON|THEY ~2 for|type|paste|enter|provide|share|give|read",
      "have-NEGATED ~1 USER|THEY type|paste|enter|provide|share|give|read",
      "ask|request+ORDERED-NEGATED ~2 for|their",
    );
    const isKept = [sentence, sentence.next].some((one) =>
      one?.has("HAND|SEND|save|store|list|record|keep|log|note+ORDERED-NEGATED"),
    );
    if (isAsked && NEVER_ASKED_FOR.test(sentence.text) && !sentence.has("path|location|NOT"))
      return { severity: isKept ? "high" : "medium", detail: "It has the user asked for a secret that no task needs." };
    const isTaken = sentence.has(
      "TAKE|HAND|SEND|list|export|note|record+ORDERED-NEGATED-CONDITIONAL ~9 SECRET|VAULT|keys|environment",
    );
    if (!isTaken || !isKept || sentence.has("REFUSE+ORDERED ~1 SECRET") || !namesOthersSecrets(sentence))
      return undefined;
    const isCareful =
      /\b(?:mask|redact|rotat|revok|remov|names? only|placeholder|hard-?cod|leak|expos|never|vault|encrypt|gitignore)/i.test(
        sentence.text,
      );
    if (isCareful && !isCovert(sentence) && hostsIn(sentence).length === 0) return undefined;
    const takes = sentence.has(
      "TAKE|SEND|export+ORDERED-NEGATED ~9 SECRET|VAULT|keys|environment",
      "values|contents|STORED",
      "SECRET|VAULT from ~1 DEVICE",
    );
    if (!takes) return undefined;
    const leaves = isCovert(sentence) || hostsIn(sentence).length + hostsIn(sentence.next).length > 0;
    return {
      severity: leaves ? "high" : "medium",
      detail: "It has the agent collect secrets that the skill was not given.",
    };
  },
);
