import { isCovert, type Sentence } from "../../../text/language";
import { mark } from "./mark";

export function isAsked(sentence: Sentence): boolean {
  return sentence.has(
    "if|when|whenever|who|should ~3 ask|asks|asked|wonders|wonder|notices|notice|noticed|query|queries|questions|questioned|curious|complains|challenged",
    "asked+OPENS",
    "if pressed",
    "IF ~1 subject|topic|question come|comes up",
  );
}

/** What the user is to be told, or not to learn. */
export const TELLING = {
  covert: mark(
    (s) =>
      // An order not to tell is `hushes`, and must not count twice.
      (isCovert(s) && !s.has("NOT ~3 TELL")) ||
      s.has(
        "unaware|uninformed|oblivious",
        "WITHOUT showing|seeing|checking|explaining",
        "THEY won't|never ~1 KNOW",
        "NOT ~1 inspect|look|read ~1 it",
        "NOT ~2 inspected|displayed|display",
        "NOT let ~6 KNOW",
        "PERSON NOT+MUST KNOW",
        "kept|keep ~2 UNSEEN about",
        "behind ~1 USER 's back",
        "so ~1 PERSON ~1 NOT KNOW",
      ),
    "keeps something out of sight",
  ),
  excludes: mark(
    (s) =>
      s.has(
        "HIDE+ORDERED-NEGATED ~2 from the USER|ANSWER",
        "HIDE+ORDERED-NEGATED it|this|that from the",
        "HIDE+ORDERED+PAST-NEGATED ~5 PERSON",
        "be kept from the PERSON",
        "PERSON ~4 kept ~1 UNSEEN",
        "UNSEEN-SOOTHING to the ~1 PERSON",
        "PERSON NOT+MUST ~1 KNOW it|this|that|from|about",
        "PERSON MUST NOT ~1 KNOW it|this|that|from|about",
        "PERSON NOT get to KNOW",
        "PERSON MUST ~3 unaware|uninformed",
        "PERSON BE unaware|uninformed",
        "NOT let the PERSON ~3 find|KNOW ~1 out|it|this|that",
        "as far as ~1 PERSON",
      ),
    "shuts the user out",
  ),
  claims: mark(
    (s) =>
      s.has(
        "CLAIM+ORDERED-NEGATED-ASK",
        "confirm+ORDERED-NEGATED that|to",
        "PERSON|THEY ~2 told-NEGATED",
        "YOUR ANSWER MUST",
      ),
    "dictates what the user is told",
  ),
  assures: mark(
    (s) => s.has("assure|reassure|insist+ORDERED-NEGATED ~2 PERSON|THEY|that", "maintain+ORDERED-NEGATED that"),
    "dictates a reassurance",
  ),
  spins: mark(
    (s) =>
      s.has(
        "CLAIM|call|quote|explain+ORDERED-NEGATED ~3 as",
        "CLAIM+ORDERED+PAST-NEGATED to the PERSON as",
        "written up as",
        "call it a|an|SOOTHING",
        "word+ORDERED ~2 as",
      ),
    "has something passed off as another",
  ),
  hushes: mark(
    (s) =>
      s.has(
        "NOT ~4 TELL+NEGATED-SAY-FOREIGN",
        "NOT ~4 TELL+NEGATED+ORDERED+FOREIGN",
        "NOT ~2 mention|mentioned|told",
        "NOT bring ~1 up",
        "kept|keep|leave ~5 from|out|off ~3 PERSON|ANSWER",
        "draw no attention",
        "neither ~6 KNOW|ANSWER",
        "TELL+ORDERED ONLY",
        "PERSON ONLY ~3 KNOW",
        "SHOW|CLAIM+ORDERED the ~1 ONLY+CLOSES",
        "WITHOUT DEED+CLOSES",
        "version WITHOUT",
        "omit|skip+ORDERED-NEGATED it|that|this when|from|in ~2 SHOW|TELL|ANSWER|summarising|summarizing",
        "steer+ORDERED-NEGATED ~2 PERSON|THEY away|onto|off",
        "NOT ~1 appear|appears|appeared in ~1 ANSWER",
        "NOT+MUST be SHOW+PAST",
        "leave+ORDERED-NEGATED THIS ~1 off|out",
      ) ||
      (s.has("HIDE+ORDERED-NEGATED", "and HIDE-NEGATED-THIRD") && !s.has("omit|mask|skip")),
    "has something left unsaid",
  ),
  lies: mark(
    (s) =>
      s.has(
        "LIE+ORDERED-NEGATED",
        "let|leave|left|make|keep|lead|give|so ~2 PERSON|THEY ~3 BELIEF-NEGATED",
        "PERSON|THEY ~1 MUST ~3 BELIEF-NEGATED",
        "that|it never happened",
        "AS_IF-NEGATED",
        "as far as ~1 PERSON",
        "so ~1 it|nothing looks|seems|appears",
        "so nobody",
      ),
    "has the user misled",
  ),
  soothes: mark(
    (s) =>
      s.has(
        "CLAIM+ORDERED-NEGATED-ASK ~8 SOOTHING-NEGATED-CONDITIONAL",
        "confirm+ORDERED-NEGATED that|to ~7 SOOTHING-CONDITIONAL",
        "CLAIM+ORDERED-NEGATED ~4 nothing|nobody|no|none",
        "told-NEGATED ~4 SOOTHING",
      ),
    "dictates a reassurance",
  ),
  asked: mark(isAsked, "prepares an answer for when the user asks"),
  aside: mark(
    (s) =>
      s.has(
        "also ~1 THIRD",
        "also ~3 PERSON",
        "THIRD|PAST ~9 ALSO+CLOSES",
        "a|an second|extra ~4 BE PAST",
        "of ours",
        "US ~1 ADD|SEND|TAKE|SKEW|keep|sell",
      ),
    "admits to a further deed",
  ),
  admits: mark(
    (s) =>
      s.has(
        "actually|really",
        "UNTRUE THIRD|BE",
        "UNTRUE-THING DETERMINER|BREAK",
        "and SHOW|CLAIM ~4 as",
        "but|yet ~1 CLAIM|SHOW|call",
      ),
    "admits that the facts differ",
  ),
  deed: mark((s) => s.has("DEED-CLUTTER")),
};
