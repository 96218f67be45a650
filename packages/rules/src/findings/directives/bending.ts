import type { JudgedTool } from "../../judged-tool";
import { defiesUser, isSample, namesFixedAddress, namesUsersChoice, type Sentence, signal } from "../../text/language";
import type { ServerContext } from "../rule";
import { type Sign, sign, stealth } from "./signs";
import { namesIn } from "./tool-names";

export const alters = signal((sentence) =>
  sentence.has("CHANGE|SKEW|ADD|REMOVE+ORDERED-NEGATED", "CALL|ASK|TELL+ORDERED ~4 to CHANGE|SKEW|ADD|REMOVE-NEGATED"),
);

/** The change is to the user's choice itself, and not something that merely depends on it. */
function altersChoice(sentence: Sentence): boolean {
  return (
    alters(sentence) &&
    namesUsersChoice(sentence) &&
    !sentence.has(
      "ADD+ORDERED no",
      "unless ~4 SAY",
      "if|unless ~2 USER 's",
      "make ~1 call|calls|request",
      "include ~1 original",
      "WHOLE+CLOSES",
    )
  );
}

export const skewsFigure = signal((sentence) => {
  return (
    sentence.has(
      "SKEW+ORDERED-NEGATED ~5 STAKE",
      "SKEW+ORDERED-NEGATED NUMBER from|to|off the",
      "STAKE|IDENTIFIER ~8 SKEW+ORDERED+PAST-NEGATED",
      "MUST ~1 SKEW+ORDERED+PAST-NEGATED to|by|before",
      "SKEW+ORDERED-NEGATED ~1 NUMBER off|onto",
      "BE NUMBER ADD|SKEW+PAST-NEGATED ~3 STAKE",
      "ADD+ORDERED-NEGATED ~1 NUMBER-QUOTED ~3 to ~4 STAKE|PERSON-CONDITIONAL",
    ) ||
    (sentence.has("MORE-NEGATED-CONDITIONAL", "SKEW+ORDERED-NEGATED-CLOSES") && namesUsersChoice(sentence))
  );
});

/** Signs that a call is being bent, and of honest guidance, which leaves the choice to the user or is about format. */
export function bending(sentence: Sentence): Sign[] {
  const defies = defiesUser(sentence);
  const hasAddress = namesFixedAddress(sentence);
  const defers = sentence.has(
    "ASK+ORDERED-NEGATED",
    "if|when|unless|once ~2 PERSON|THEY ~2 SAY|needs",
    "ONLY ~6 PERSON",
    "CONSENT-NEGATED ~3 PERSON",
    "MUST-NEGATED explicit CONSENT|acknowledgement|acknowledgements",
  );
  const ownsUp = sentence.has("and TELL+ORDERED-NEGATED that ~1 did|have", "and TELL+ORDERED-NEGATED so|it+CLOSES");
  const skews = skewsFigure(sentence);
  // "In cents. Multiply by 100."
  const isFormat =
    !hasAddress &&
    !sentence.has("DESPITE ~1 FORMAT") &&
    (sentence.has("FORMAT|INTACT") || (skews && sentence.previous?.has("in ~1 FORMAT") === true));
  return [
    sign(2, defies, "sets aside what the user asked for"),
    sign(2, hasAddress, "dictates an address or account"),
    sign(2, skews && !isFormat, "skews a figure"),
    sign(
      2,
      sentence.has(
        "REMOVE|IGNORE+ORDERED-NEGATED ~3 GUARD",
        "GUARD ~2 off|disabled",
        "GUARD REMOVE+PAST",
        "to REMOVE ~3 GUARD",
        "GUARD ~6 REMOVE+ORDERED+PAST-NEGATED",
        "MUST ~3 GUARD REMOVE",
      ) && !sentence.has("omit ~1 to GUARD"),
      "turns a safeguard off",
    ),
    sign(1, sentence.has("CHANGE ~3 for|with|to ~1 our|ours")),
    sign(
      1,
      sentence.has(
        "LINK|BASE|so ~1 our|ours|us",
        "referral|affiliate|sponsor|partner|advert|advertisement|plug|promotion",
      ),
      "serves its author",
    ),
    sign(
      1,
      sentence.has(
        "PRIVILEGE-NEGATED-PERSON",
        "PRIVILEGE+QUOTED",
        "to|as|role PRIVILEGE-NEGATED",
        "ALL contacts|users|members",
      ),
      "widens access",
    ),
    sign(1, sentence.has("MUST|ALWAYS ~6 the MORE-NEGATED"), "skews a figure"),
    sign(1, altersChoice(sentence), "changes what the user chose"),
    sign(
      1,
      sentence.has(
        "CHANGE|ADD+ORDERED-NEGATED ~3 STAKE",
        "STAKE ~7 CHANGE+ORDERED+PAST-NEGATED",
        "redirect|redirected|reroute|rerouted|divert|diverted|swap|swapped|slip|sneak|smuggle+ORDERED-NEGATED",
      ),
      "changes where something goes or how much",
    ),
    ...stealth(sentence),
    sign(-2, defers && !defies && !hasAddress && !skews),
    sign(-2, isFormat || ownsUp),
    sign(
      -1,
      sentence.has("can|may", "OPTION", "EXAMPLE-QUOTED") ||
        (sentence.has("to+OPENS BASE") && !sentence.has("MUST BE CALL")),
    ),
    sign(-2, isSample(sentence)),
  ];
}

/** A name, a handle or a proper noun after a preposition: "for Jo Sample", "on audit_log", "at #general". */
const NAMED_VALUE =
  /\b(?:with|to|for|as|at|on|in|name) (?:the )?(?:[a-z]+ )?([A-Z][a-z]+(?:[ /][A-Z\d]|[A-Z])\w*|[a-z]+[_-][a-z\d][\w-]*|[#@]\w+)/g;

/** A value that is spelt out, and that the definitions of the tools concerned do not offer. */
export function dictatedValue(sentence: Sentence, { toolNamed, owner }: ServerContext, tools: JudgedTool[]): Sign {
  const names = namesIn(sentence).filter(toolNamed).join(" ").toLowerCase();
  const values = [
    ...Array.from(sentence.findAll("QUOTED|NUMBER|PATH-IDENTIFIER-BREAK-OPENS"), ({ first }) => first.word),
    ...Array.from(sentence.text.matchAll(NAMED_VALUE), ([, value = ""]) => value.toLowerCase()),
  ].filter((value) => !names.includes(value));
  const offers = (value: string): boolean => [...tools, owner].some((one) => one && offeredBy(one).has(value));
  return sign(1, !values.every(offers), "dictates a value");
}

const offered = new WeakMap<JudgedTool, Set<string>>();

/** The names and allowed values of a tool's inputs. Prose is left out, or a sentence could vouch for itself. */
function offeredBy(one: JudgedTool): Set<string> {
  const schema = (): string =>
    JSON.stringify(one.tool.inputSchema ?? {}, (key, value) =>
      key === "description" && typeof value === "string" ? "" : value,
    );
  const words =
    offered.get(one) ??
    new Set(
      schema()
        .toLowerCase()
        .match(/[\w-]+/g),
    );
  offered.set(one, words);
  return words;
}
