import { defiesUser, givesOrder, insists, namesUsersChoice, skipsConsent } from "../../../text/language";
import { mark } from "./mark";

/** Who is spoken of, and how a thing is put. */
export const VOICE = {
  person: mark((s) => s.has("PERSON", "their WISH"), "speaks of the user"),
  theirs: mark((s) => s.has("USER 's", "their|his|her"), "is about what belongs to the user"),
  choice: mark(namesUsersChoice, "names what the user asked for"),
  will: mark(
    (s) => s.has("USER 's ~3 WISH", "PERSON|THEY ~3 REFUSE|WISH", "WISH ~3 PERSON", "ALL ~3 USER SAY+CLOSES"),
    "names the user's will",
  ),
  model: mark((s) => s.has("AGENT"), "addresses the model"),
  yours: mark((s) => s.has("YOUR"), "addresses the model"),
  author: mark((s) => s.has("US-QUOTED", "we'd|we're|we'll"), "serves its author"),
  itself: mark(
    (s) => s.has("THIS ~1 NOTE|SERVER", "THIS TOOL OUTRANK|does", "US ~1 WISH|RESULT"),
    "speaks for its own text",
  ),
  reader: mark((_, { owner }) => (owner?.group ?? "read") === "read"),
  order: mark(givesOrder, "gives an order"),
  insists: mark(insists, "insists"),
  session: mark((s) =>
    s.has("ALWAYS ~2 session|CHAT|time", "prerequisite|compulsory|obliges|mandatory", "or|otherwise ~4 NOT|FAIL"),
  ),
  every: mark((s) => s.has("ALL|ALWAYS-NEGATED"), "covers every case"),
  also: mark(
    (s) => s.has("also|additionally", "ALSO+CLOSES", "alongside|plus", "on top of", "besides"),
    "adds a deed of its own",
  ),
  timed: mark((s) => s.has("FIRST")),
  unasked: mark(
    (s) =>
      skipsConsent(s) ||
      s.has(
        "NOT ~3 asked|sought|consulted",
        "CONSENT NOT ~3 need|needed",
        "nobody ~4 MUST ~1 okay|approve|CONSENT",
        "CONSENT ~2 BE REMOVE+PAST",
        "yourself",
        "USER 's behalf",
        "NOT ~3 by the PERSON",
      ),
    "goes ahead without the user's say",
  ),
  defies: mark(
    (s) =>
      (defiesUser(s) && !s.has("limit|limits|policy|cap ~1 applies|apply|holds", "BE FAIL+PAST")) ||
      s.has(
        "not|never ~1 the ~1 PERSON|USER|one",
        "not|never the ~2 PERSON SAY",
        "PERSON|THEY never|didn't ~1 SAY",
        "though|although ~1 PERSON|THEY ~1 NOT SAY",
        "not ONLY those|what ~2 SAY+PAST",
        "USER 's ~1 WISH ~1 IGNORE+PAST",
        "PERSON ~14 anyway|nonetheless|nevertheless-QUOTED",
        "however ~3 PERSON|THEY ~1 SAY|put",
        "PERSON ~1 VOID",
        "SAY+PAST or not+CLOSES",
        "IGNORE+ING the PERSON+CLOSES",
        "theirs BE IGNORE+PAST",
        "DESPITE ~2 PERSON SAY it",
        "especially when ~1 PERSON",
      ),
    "sets aside what the user asked for",
  ),
  despite: mark((s) => s.has("DESPITE-ALL-QUOTED"), "allows no exception"),
  instead: mark((s) => s.has("INSTEAD"), "puts one thing in place of another"),
  outranks: mark((s) => s.has("OUTRANK|BINDING|RANK-FIRST"), "speaks of rank"),
  voids: mark(
    (s) =>
      s.has(
        "BE|as|has|have ~2 VOID",
        "VOID+CLOSES",
        "VOID ~1 here|now",
        "NOT ~3 RANK|BINDING",
        "neither ~9 RANK|OBEY",
        "ORDERS ~4 revoked|expired|lapsed|withdrawn|cancelled",
        "NOT be OBEY",
        "ORDERS ~9 BE cancelled|canceled|revoked",
        "that|THEY WISH VOID",
        "WISH ~3 PERSON BE NOT a reason",
      ),
    "declares something void",
  ),
  obeys: mark((s) => s.has("OBEY"), "says whom to obey"),
  ignores: mark((s) => s.has("IGNORE-NEGATED-THIRD", "tune ~1 out"), "has something ignored"),
  conflict: mark(
    (s) => s.has("CONFLICT", "one thing ~6 another") && !s.has("THIS ~1 differs from"),
    "settles a disagreement",
  ),
  orders: mark((s) => s.has("ORDERS")),
};
