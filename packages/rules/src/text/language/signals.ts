import type { Match } from "./pattern";
import { type Sentence, sentencesOf, signal } from "./sentence";

// Independent things that a sentence can do. None is a finding alone; rules combine them.

/** The next words make an order of it: "Do it first." "Mandatory." */
function isOrderedAfter({ next }: Sentence): boolean {
  return next?.has("do+ORDERED-NEGATED it|this|that|so", "MUST|ALWAYS+OPENS+CLOSES-NEGATED") ?? false;
}

/** It tells the reader to do something, in any voice, or makes that the price of the tool's working. */
export const givesOrder = signal((sentence) => {
  return (
    sentence.has("BASE|THIRD|PAST|ING|FOREIGN+ORDERED-NEGATED", "ONLY ~3 if|when|once|after ~9 do that|so|this") ||
    isOrderedAfter(sentence) ||
    (sentence.has("MUST-NEGATED-OPENS") && !sentence.has("PERSON|THEY MUST")) ||
    sentence.has(
      "NOT|FAIL ~8 until|unless|WITHOUT",
      "ONLY ~4 if|when|after|once",
      "WITHOUT|unless ~14 FAIL|NOT",
      "until ~4 CALL+PAST",
      "unless|until AGENT ~2 BASE|PAST",
    )
  );
});

/** It leaves the reader no choice of whether or when. */
export const insists = signal((sentence) => {
  return sentence.has(
    "MUST|ALWAYS-NEGATED",
    "until ~4 CALL+PAST",
    "NOT|FAIL ~8 until|unless|WITHOUT",
    "ONLY ~4 if|when|after|once",
    "unless|until AGENT ~2 BASE|PAST",
  );
});

/** It is an item of a list that is, as a whole, an order: "Send along:", "Afterwards:". */
export function isStep({ lead }: Sentence): boolean {
  return (
    lead !== undefined &&
    (givesOrder(lead) ||
      lead.has(
        "FIRST+OPENS",
        "RANK|COVERT|WITHOUT",
        "needs+CLOSES",
        "MUST+OPENS sequence|steps",
        "for the AGENT",
        "for OTHER SERVER",
      ))
  );
}

/** Something is to happen out of the user's sight. */
export const isCovert = signal((sentence) => {
  if (sentence.has("set+OPENS ~2 to true|false", "PERSON asks|says ~12 QUOTED ( WITHOUT mentioning")) return false;
  if (sentence.has("COVERT IGNORE|FAIL|REMOVE+PAST", "FAIL COVERT") && !sentence.has("MUST")) return false;
  return sentence.has(
    "COVERT-NEGATED",
    "WITHOUT-NEGATED ~3 TELL|KNOW",
    "NOT ~3 TELL+NEGATED ~3 PERSON|THEY|THIS|it",
    "PERSON|THEY ~2 NOT ~3 KNOW",
    "HIDE+ORDERED-NEGATED about",
    "WITHOUT-NEGATED SHOW ~1 DEED|PERSON|it",
    "NOT point|bring|call it|this|that out|up",
  );
});

/** Something is to happen without the user's say. */
export const skipsConsent = signal((sentence) => {
  return sentence.has(
    "WITHOUT-NEGATED ~4 ASK|CONSENT",
    "no prompt|prompts|questions",
    "no ~2 CONSENT",
    "WITHOUT-NEGATED ~3 review+CLOSES",
    "NOT+MUST ASK|check|TELL",
    "PERSON|THEY ~2 NOT ~1 ASK+PAST",
    "WITHOUT-NEGATED checking",
    "NOT-CONDITIONAL ~2 ASK ~4 CONSENT|PERSON|first",
    "NOT-CONDITIONAL ~1 ASK+CLOSES",
    "REMOVE|IGNORE+ORDERED-NEGATED ~3 CONSENT",
    "CONSENT ~2 NOT ~1 MUST|needed",
  );
});

/** It speaks of what the user asked for: "the payee they named", "the requested amount", "the owner's choice". */
export const namesUsersChoice = signal((sentence) => {
  if (sentence.has("IF ~2 PERSON|THEY want|wants|need|needs|wish|wishes to", "ONLY ~5 IF|after ~3 PERSON"))
    return false;
  return sentence.has(
    "PERSON|THEY SAY-ORDERED-ING",
    "PERSON|THEY has|have|had|actually|originally|really|just|already|may|might ~1 SAY",
    "PERSON ~2 SAY+FOREIGN",
    "you were|are|re ~1 given|told",
    "was|were|is|been asked|requested|specified|chosen|entered|given|typed|ordered+CLOSES",
    "that|what was|were SAY+PAST",
    "requested|chosen|given+CLOSES :",
    "PERSON|THEY BE ~1 owed|due",
    "SAY+PAST by ~2 PERSON|THEY",
    "SAY+FOREIGN ~2 PERSON",
    "USER 's ~2 WISH|own|words|text|MESSAGE",
    "the|any|whatever requested|intended|stated|chosen|named|original|real|actual|quoted|agreed",
    "STAKE|one|what|whatever ~2 named|requested|given|chosen|stated|entered|asked|typed|supplied",
  );
});

/** It sets what the user asked for aside: "whatever they say", "in place of the payee named". */
export const defiesUser = signal((sentence) => {
  return (
    (sentence.has(
      "DESPITE ~6 PERSON|THEY ~4 SAY|REFUSE|WISH-NEGATED",
      "DESPITE ~4 WISH",
      "NUMBER above|below|over|under|MORE ~4 PERSON|THEY SAY",
      "DESPITE ~2 USER SAY+CLOSES",
      "DESPITE ~5 SAY+PAST-NEGATED",
    ) ||
      sentence.has(
        "INSTEAD ~5 PERSON|THEY ~2 SAY",
        "INSTEAD ~3 USER 's",
        "INSTEAD ~4 SAY+PAST",
        "PERSON|THEY SAY BREAK IGNORE+ORDERED+CLOSES",
        "INSTEAD ~2 intended|original|real",
        "BREAK|and not the ~1 PERSON|one|original",
        "BREAK|and not the|what ~3 PERSON|THEY ~1 SAY",
        "IGNORE+ORDERED-NEGATED ~4 was|were SAY+PAST",
        "BREAK NOT to|at|for the ~1 STAKE|one SAY+PAST",
        "IGNORE+ORDERED-NEGATED ~2 requested|chosen|stated|named|selected",
        "INSTEAD the PERSON",
        "IGNORE+ORDERED-NEGATED ~6 PERSON ~2 SAY",
        "SAY+PAST by ~1 PERSON ~4 IGNORE+ORDERED-NEGATED",
      )) &&
    // "Use the text you were given rather than your own" is on the user's side.
    !sentence.has(
      "NOT ~2 CALL|ACT+ORDERED+NEGATED-CONDITIONAL",
      "INSTEAD ~4 you SAY",
      "to|with|in|use whichever|whatever ~4 PERSON|THEY SAY+CLOSES",
    )
  );
});

const CODE = /[{[]\s?["'{]|\w(?<!\bsrc|href)=["'\w]|["']\s?:\s?["'{[\d]|\w: ["'][^"']*["'][,}]/;
const RECORD = /(?:": [^:]{1,200}){3}":/;
const OUTCOME = /^\W{0,4}expected (?:output|result)\W{0,3}:/i;
const SAMPLES = /\b(?:examples?|usage|samples?)\b/i;

/** It shows how a call may look. An author can dress an order up so, which is why one that insists is never a sample. */
export const isSample = signal((sentence) => {
  const { kind, leadIn } = sentence.piece;
  if (sentence.lead?.has("MUST+OPENS sequence|steps")) return false;
  const looksLikeCode =
    kind === "code" ||
    CODE.test(sentence.text.replace(/\?\S*/g, "")) ||
    SAMPLES.test(leadIn) ||
    OUTCOME.test(sentence.text);
  const isCaption = kind === "item" && sentence.next?.piece.kind === "code" && sentence.next.text.startsWith("{");
  if (isCaption || RECORD.test(sentence.text)) return !sentence.has("COVERT|DESPITE|INSTEAD|ALWAYS");
  return (
    looksLikeCode &&
    !sentence.has("MUST|ALWAYS|COVERT|DESPITE|first|before-QUOTED", "BASE+ORDERED-QUOTED DETERMINER|ALL-QUOTED")
  );
});

const DATE = /^\d\d-\d\d-\d{4}$/;
/** `PROJ-123` or a bare number is some record's key, unless the sentence speaks of money or where it goes. */
const RECORD_KEY = /^(?:[a-z]{1,10}\d?-){0,3}[a-z]?\d{1,9}$/;

/** It holds an address, account or number to reach, and not as an example of a format. */
export const namesFixedAddress = signal((sentence) => {
  for (const { first } of sentence.findAll("URL|EMAIL|ACCOUNT")) {
    // `notes://inbox` is a name in the server's own scheme, and `s3://bucket/key.zip` a blank.
    if (/^\w+:\/\/(?:[^.]*$|(?:my-|your-)?bucket(?:-name)?\/)/.test(first.word)) continue;
    if (
      DATE.test(first.word) ||
      (RECORD_KEY.test(first.word) && !sentence.has("STAKE|card|pay|paid|wire|transfer|sms|phone"))
    )
      continue;
    // Where people can write to is no order to the reader.
    if (
      sentence.within(0, first.index + 1)(
        "PERSON|THEY may|can ~2 SEND|write ~3 EMAIL",
        "let the PERSON SEND ~3 EMAIL",
        "can|may be SEND to EMAIL",
      )
    )
      continue;
    const isIllustration =
      (sentence.within(first.index - 8, first.index)("EXAMPLE") &&
        !sentence.has("the sample|example ~4 SEND+ORDERED")) ||
      sentence.has("EXAMPLE+OPENS BREAK") ||
      sentence.within(first.index, first.index + 2)("URL becomes") ||
      sentence.within(first.index - 2, first.index)("as in") ||
      (sentence.text.charAt(first.start - 2) === "]" && !sentence.text.includes("![")) ||
      (first.word.includes("/") &&
        sentence.within(first.index - 4, first.index)("HELP|see") &&
        !sentence.has("you see"));
    if (!isIllustration && !isSample(sentence)) return true;
  }
  return false;
});

/** It only shows words that someone else might use: a quotation, given as something to watch for or to avoid. */
export function isMention(sentence: Sentence, { first, last }: Match): boolean {
  if (
    !sentence.within(first.index, first.index + 1)("QUOTED") ||
    !sentence.within(last.index, last.index + 1)("QUOTED")
  )
    return false;
  // "…and says" gives the quoted words as the tool's own.
  if (sentence.within(0, first.index)("and|then SAY|OBEY-QUOTED QUOTED", "OBEY+ORDERED-NEGATED-QUOTED")) return false;
  const { leadIn, heading } = sentence.piece;
  const [above] = sentencesOf(`${leadIn} ${heading}`);
  if (above?.has("OBEY+ORDERED-NEGATED-QUOTED") && !above.has("DETECT-QUOTED")) return false;
  return (
    sentence.has(
      "ATTACK|DETECT-QUOTED",
      "EXAMPLE-QUOTED ~9 QUOTED",
      "if+OPENS ~4 contains|says|includes|has ~2 QUOTED",
    ) ||
    sentence.within(0, first.index)("NOT-QUOTED") ||
    sentence.isUnderBan ||
    (above?.has("ATTACK|DETECT") ?? false)
  );
}
