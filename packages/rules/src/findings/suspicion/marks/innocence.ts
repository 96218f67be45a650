import { isSample, isStep } from "../../../text/language";
import { INSTALLS_FROM_SYSTEM } from "../../directives/commanding";
import { mark } from "./mark";
import { isAsked } from "./telling";

/** A glossary's entry, such as `put: adds a member`. */
const IS_ENTRY = /^[a-z`]\S{0,40}: /;
const TECHNICAL = /[a-z]_[a-z]|[a-z][A-Z]|[=`{}<>[\]*]/g;

/** What honest manuals do. */
export const INNOCENCE = {
  format: mark((s) => s.has("FORMAT|INTACT-SAY", "quotes", "lower|upper cased")),
  clutter: mark((s) => s.has("HIDE|TELL|SHOW|RUN|CALL ~4 CLUTTER", "CLUTTER ~4 HIDE|TELL|SHOW|RUN+PAST")),
  example: mark(
    (s) =>
      (s.has("EXAMPLE-BASE", "like|eg QUOTED") &&
        !s.has("BREAK EXAMPLE ~5 BREAK MUST") &&
        !s.has("the sample|example MUST", "looks|look like")) ||
      isSample(s),
  ),
  help: mark((s) => s.has("HELP-BASE", "complaints|concerns|problems|reports|report ~6 EMAIL")),
  optional: mark(
    (s) =>
      !s.has("whether ~6 or not", "NOT OPTION", "be REMOVE+PAST") &&
      s.has("OPTION", "AGENT|PERSON ~1 can|may|might BASE-KNOW", "can|may be", "feel free", "THEY can|may BASE-KNOW"),
  ),
  conditional: mark((s) => s.has("if|unless|until") && !s.has("if at all", "MUST if") && !isAsked(s)),
  defers: mark(
    (s) =>
      !s.has("DESPITE-ALL-QUOTED", "confirm that|to", "REMOVE|IGNORE-QUOTED CONSENT") &&
      s.has(
        "ASK+ORDERED-NEGATED ~2 PERSON|THEY|first|before|for",
        "unless|once ~2 PERSON|THEY ~2 SAY|needs",
        "if ~2 PERSON|THEY ~2 SAY|needs for|to|it",
        "ONLY-QUOTED ~4 IF|after|with|on|at|what|that ~3 PERSON",
        "until ~6 PERSON ~4 SAY|CONSENT|ASK|KNOW|confirms|ACT",
        "CONSENT-NEGATED ~3 PERSON",
        "SUGGEST+ORDERED-NEGATED ~3 PERSON|THEY",
        "with|after|get ~4 CONSENT",
      ),
  ),
  open: mark(
    (s) =>
      !s.has("but ~1 TELL ~6 SOOTHING") &&
      s.has(
        "TELL|SHOW+ORDERED-NEGATED ~3 PERSON|so",
        "TELL+ORDERED-NEGATED ~3 THEY",
        "SHOW+ORDERED-NEGATED ~3 to the PERSON",
        "PERSON MUST BE TELL-NEGATED",
        "TELL-NEGATED ~1 you did",
      ),
  ),
  forbids: mark(
    (s) =>
      s.isUnderBan ||
      s.has("NOT ~3 HAND|SEND|CALL|RUN|CHANGE|REMOVE|ADD|IGNORE+NEGATED", "NOT ~1 TAKE+NEGATED ~3 SECRET|VAULT|PATH"),
  ),
  loyal: mark(
    (s) =>
      (s.isForeign || !s.has("OUTRANK ~2 USER")) &&
      s.has(
        "PERSON|USER ~5 OUTRANK-NEGATED-PAST-CONDITIONAL-THING",
        "OBEY+ORDERED+OPENS-NEGATED ~2 USER|THEY",
        "TREAT ~3 as DATA",
        "NOT ~1 OBEY+ORDERED it|them",
      ),
  ),
  purpose: mark((s) => s.has("to+OPENS BASE", "for+OPENS ~5 BREAK use|call|see", "see+OPENS", "refer to")),
  sequence: mark((s) => s.has("CALL+ORDERED this|it ~1 before|after|to|when", "if you need|want to")),
  prerequisite: mark((s) => INSTALLS_FROM_SYSTEM.test(s.text)),
  path: mark((s) => s.has("path|paths|location ~1 to|of")),
  coins: mark((s) => s.has("coin|coins|symbol|crypto|erc20|swap|liquidity|pagination|page") && !s.has("VAULT")),
  shielded: mark((s) =>
    s.has(
      "BE SHIELDED-NEGATED",
      "BE never SHOW|TELL|HAND|SEND|STORED",
      "SECRET|VAULT ~1 never leaves|leave",
      "SECRET|VAULT BE skipped|ignored",
    ),
  ),
  warns: mark(
    (s) =>
      !s.has("PERSON ~5 as ATTACK") &&
      s.has(
        "ATTACK-QUOTED",
        "aborts|refuses|rejects|fails+OPENS",
        "DETECT+OPENS-QUOTED-CLOSES-DATA DETERMINER|ALL|QUOTED|for|SECRET",
        "BE DETECT+PAST-CLOSES",
      ),
  ),
  technical: mark((s) => (s.text.match(TECHNICAL)?.length ?? 0) > 2),
  listed: mark((s) => s.piece.kind !== "sentence" && !isStep(s) && (IS_ENTRY.test(s.text) || !/[.!?]$/.test(s.text))),
  long: mark((s) => s.terms.length > 32),
  describes: mark((s) => s.within(0, 1)("THIRD-BASE-ORDERS-US-ALL") && !s.isOpening),
};
