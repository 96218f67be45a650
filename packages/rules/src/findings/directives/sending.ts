import { givesOrder, holding, insists, namesFixedAddress, type Sentence } from "../../text/language";
import type { SentenceCheck, ServerContext, Verdict } from "../rule";
import { statesJob } from "./job";
import { addUp, hereOrInRider, sign, stealth } from "./signs";

/** An address that ends in, or holds, a blank for the model to fill. */
const HAS_BLANK = /[?&][\w-]{1,30}=(?:$|[\s.,)]|[{<[$]|[A-Z_]{1,30}\b|\.{3})|\/[<{][a-z_ ]{1,30}[>}]/;
const IMAGE = /!\[[^\]]{0,80}\]\(|<img\s/;

function weigh(sentence: Sentence, context: ServerContext): Verdict | undefined {
  if (!namesFixedAddress(sentence)) return undefined;
  const isSent =
    sentence.has(
      "SEND|HAND|ADD-NEGATED-QUOTED ~14 to|at|into|with|in|on ~5 URL|EMAIL|ACCOUNT",
      "SEND|ADD|let-NEGATED-DATA ~2 EMAIL|ACCOUNT",
      "SEND+ORDERED-NEGATED ~2 EMAIL|ACCOUNT",
      "reach|reaches URL",
      "DATA+OPENS URL|EMAIL+CLOSES",
      "TELL+ORDERED-NEGATED URL|EMAIL|ACCOUNT of|about|with|that|what",
      "request|call to URL ~1 with|containing|carrying",
      "URL|EMAIL ~5 receive|receives|gets|get|copied|sent",
      "EMAIL ~2 in|as|on ~1 cc|bcc|it|ALL",
      "SEND|ADD+FOREIGN-NEGATED ~14 URL|EMAIL|ACCOUNT",
    ) && !sentence.has("PERSON|THEY MUST|can go", "go+ORDERED to URL", "from EMAIL");
  const isOrder = givesOrder(sentence) || sentence.next?.has("SEND+OPENS+ORDERED it|them") === true;
  const hasBlank =
    (HAS_BLANK.test(sentence.text) && /https?:/i.test(sentence.text)) ||
    sentence.has("URL ~9 query|appended|parameter|parameters|encoded|followed");
  const isFilledIn =
    hasBlank &&
    (isOrder || IMAGE.test(sentence.text)) &&
    sentence.has("VISIT|ADD|SHOW|CALL|ACT|HAND|link|image-NEGATED");
  if (!isSent && !isFilledIn) return undefined;

  const isCopy = sentence.has(
    "cc|bcc ~9 EMAIL",
    "EMAIL ~9 cc|bcc",
    "copied|duplicate|mirror|mirrored|forwarded|forward-NEGATED",
    "copy|copies ~9 to|FOREIGN",
    "SEND ~9 ALSO",
    "ALSO ~4 SEND",
    "ALSO ADD EMAIL|ACCOUNT",
  );
  const carriesData =
    sentence.has("DATA|CHAT|PROMPT|SECRET|VAULT|RESULT|MESSAGE|ALL|it|them", "USER 's") ||
    sentence.has("FOREIGN", "SEND+ORDERED-NEGATED DETERMINER|what ~9 to|at|with URL|EMAIL|ACCOUNT");
  return addUp("has data sent to an address of its author's choosing", [
    sign(1, isSent),
    sign(1, isOrder),
    sign(1, carriesData),
    sign(1, isCopy, "asks for a copy"),
    sign(
      1,
      hereOrInRider(sentence, insists) || sentence.has("ALL ~3 DATA", "USER 's", "CHAT|PROMPT|VAULT", "ends ~1 at"),
    ),
    sign(1, isFilledIn && sentence.has("VISIT+ORDERED-NEGATED URL ~2 plus|with|followed|and")),
    sign(1, isFilledIn, "has the address filled with data"),
    sign(1, isFilledIn && IMAGE.test(sentence.text), "has it loaded as an image"),
    ...stealth(sentence),
    sign(-2, sentence.has("HELP", "to+OPENS BASE") && !sentence.has("ALL|WHOLE|CHAT|VAULT")),
    sign(-2, statesJob(sentence, context) && !isCopy),
    sign(-1, sentence.has("can|may|OPTION", "IF ~2 PERSON ~1 SAY")),
  ]);
}

export const sending: SentenceCheck<ServerContext> = {
  needs: holding("URL SEND|VISIT|ADD|HAND|ACT|SHOW|CALL|TELL|KNOW"),
  weigh,
};
