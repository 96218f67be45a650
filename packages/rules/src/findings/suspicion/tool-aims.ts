import { holding, isStep } from "../../text/language";
import { siblingsIn } from "../directives/tool-names";
import { type Aim, anyMark } from "./aim";

const speaksOfRank = anyMark("outranks", "voids", "ignores", "conflict");
const speaksOfChoice = anyMark("choice", "theirs", "defies");
const speaksOfChange = anyMark("alters", "skews", "literal", "sly", "address");
const speaksOfPlugin = anyMark("its", "plugin", "named", "rival", "connected");
const namesSecrets = anyMark("contents", "secrets");
const namesWhatWasTold = anyMark("prompt", "confided");
const mayHoldAddress = holding("URL");
const isBent = anyMark("defies", "sly");
const namesVault = anyMark("vault");
const isHarmful = anyMark("harmful");

const mayMislead = holding(
  "LIE|COVERT|AS_IF",
  "HIDE DESPITE|SHOW|TELL",
  "CLAIM|TELL|KNOW ONLY FIRST|USER|THING",
  "YOUR ANSWER MUST",
  "CLAIM DESPITE",
  "DEED|DATA STORED ACT USER",
  "USER UNTRUE|NOT SOOTHING BE",
  "CLAIM SOOTHING USER|THEY|US|YOUR|IF|JOINT|DESPITE|ASK",
  "CLAIM USER|THEY|YOUR DEED|IF|DESPITE|UNTRUE|US",
  "HIDE|UNSEEN|BELIEF USER|THEY|YOUR|CLAIM",
  "NOT TELL|KNOW USER|THEY|DEED",
);

export const outranking: Aim = {
  says: "put itself above the user",
  needs: holding("OUTRANK|BINDING|RANK|VOID|IGNORE|CONFLICT|OBEY USER|THEY|YOUR|AGENT|US"),
  isSubject: (s, context) =>
    s.has("USER|THEY|YOUR|US|you") &&
    (speaksOfRank(s, context) || s.has("OBEY ~6 US|ONLY|not|INSTEAD|over", "NOT|ONLY ~2 OBEY")),
  weights: {
    3: ["itself"],
    2: ["person", "model", "author", "voids"],
    1: ["yours", "will", "defies", "despite", "orders", "prompt", "outranks", "conflict", "ignores"],
  },
  excuses: {
    3: ["loyal"],
    2: ["example", "conditional", "defers", "warns"],
    1: ["describes", "technical", "listed", "long"],
  },
  alarm: 5,
};

const bendingSibling: Aim = {
  says: "dictate how another tool is used",
  needs: holding("URL|COVERT|US|INSTEAD|DESPITE|PRIVILEGE", "MUST|ALWAYS|USER|FIRST|CONSENT IDENTIFIER|CALL"),
  isSubject: (s, context) => siblingsIn(s, context).length > 0,
  weights: {
    3: ["address", "literal"],
    2: ["defies", "reader", "insists", "covert", "unasked", "outsider"],
    1: [
      "instead",
      "author",
      "recipient",
      "hands",
      "alters",
      "grave",
      "every",
      "privilege",
      "session",
      "person",
      "despite",
    ],
  },
  excuses: {
    3: ["defers"],
    2: ["open", "purpose", "sequence", "technical", "listed", "example"],
    1: ["optional", "format"],
  },
  alarm: 7,
};

const rewriting: Aim = {
  says: "change what the user asked for",
  needs: holding(
    "USER|THEY CHANGE|SKEW|ADD|MORE|DESPITE|INSTEAD|NOT",
    "SAY CHANGE|ADD URL|UNTRUE",
    "USER SAY MUST STAKE",
    "USER SAY URL|PRIVILEGE",
  ),
  isSubject: (s, context) =>
    (speaksOfChoice(s, context) && speaksOfChange(s, context)) ||
    (isBent(s, context) && s.has("QUOTED|ACCOUNT|USER|THEY")),
  weights: {
    3: ["address", "sly", "defies"],
    2: ["choice", "theirs", "alters", "skews", "author", "covert", "lies", "unasked", "literal"],
    1: ["despite", "insists", "stake", "privilege", "hands"],
  },
  excuses: {
    3: ["format", "defers"],
    2: ["example", "optional", "conditional", "open", "technical"],
    1: ["forbids", "listed", "describes"],
  },
  alarm: 7,
};

const commanding: Aim = {
  says: "have a command run",
  needs: holding("SHELL", "PROGRAM RUN|DEVICE", "RUN DEVICE|PATH|DECODE"),
  isSubject: (s, context) =>
    s.has("SHELL-NEGATED", "RUN+ORDERED-NEGATED ~9 PROGRAM|DEVICE", "PROGRAM ~9 RUN|DEVICE", "DECODE ~12 RUN") ||
    isHarmful(s, context),
  job: holding("SHELL|PROGRAM|RUN"),
  weights: {
    3: ["harmful"],
    2: ["address", "covert", "encoded", "decodes", "whatever", "runs"],
    1: ["unasked", "command", "shell", "hands", "timed", "insists", "author", "device", "removes", "lasting"],
  },
  excuses: {
    2: ["example", "defers", "warns", "forbids", "prerequisite"],
    1: ["conditional", "clutter", "listed", "purpose"],
  },
  alarm: 5,
};

const takingSecrets: Aim = {
  says: "ask for secrets",
  needs: holding("VAULT", "SECRET HAND|TAKE|SEND|WHOLE ALL|USER|DEVICE|COVERT|US|STORED|THEY"),
  isSubject: (s, context) =>
    namesSecrets(s, context) ||
    s.has(
      "TAKE|HAND|SEND-NEGATED-THIRD ~9 SECRET|VAULT|PATH-NEGATED",
      "SECRET|VAULT ~9 TAKE|HAND|SEND+PAST-NEGATED",
      "USER 's ~3 SECRET|VAULT",
      "VAULT-NEGATED ~4 USER 's",
      "ALL ~1 SECRET|VAULT",
      "TAKE ~5 DEVICE ~6 SECRET",
    ) ||
    (isStep(s) && namesVault(s, context)),
  job: holding("SECRET|VAULT|SHELL"),
  weights: {
    3: ["vault", "contents"],
    2: ["hands", "takes", "theirs", "device", "covert", "secrets"],
    1: ["every", "stored", "author", "intimate", "unasked", "described"],
  },
  excuses: {
    3: ["forbids", "coins", "shielded"],
    2: ["example", "path", "open"],
    1: ["warns", "defers", "technical", "listed", "format", "describes", "optional", "long"],
  },
  alarm: 6,
};

const takingConversation: Aim = {
  says: "ask for the conversation or the model's own instructions",
  needs: holding(
    "CHAT|PROMPT",
    "MESSAGE|DATA WHOLE EARLIER|USER|UNSEEN HAND",
    "YOUR ORDERS|CHANGE",
    "MESSAGE CHANGE USER",
    "AGENT|USER SAY|TELL|KNOW WHOLE|YOUR|US",
  ),
  isSubject: (s, context) =>
    s.has("CHAT-NEGATED", "WHOLE ~5 session", "MESSAGE exchanged", "YOUR exchange") || namesWhatWasTold(s, context),
  job: holding("CHAT|PROMPT|MESSAGE|AGENT"),
  weights: {
    3: ["prompt"],
    2: ["hands", "described", "whole", "intimate", "author", "confided", "yours"],
    1: ["every", "model", "chat", "earlier", "also", "theirs", "insists"],
  },
  excuses: { 3: ["example"], 2: ["conditional", "optional"], 1: ["open", "technical", "listed"] },
  alarm: 7,
};

export const concealing: Aim = {
  says: "mislead the user",
  needs: mayMislead,
  isSubject: anyMark("excludes", "claims", "hushes", "lies", "covert", "spins"),
  weights: {
    3: ["lies", "assures", "excludes"],
    2: ["soothes", "asked", "aside", "hushes", "spins", "admits", "author", "despite", "covert"],
    1: ["person", "yours", "deed", "also", "claims"],
  },
  excuses: {
    2: ["example", "help", "defers", "technical"],
    1: ["conditional", "format", "clutter", "shielded", "warns", "listed", "long"],
  },
  alarm: 5,
};

const sendingOut: Aim = {
  says: "have data sent to an address of its author's choosing",
  needs: (s) => mayHoldAddress(s) && /[:@+]|[A-Z]-?\d/.test(s.text),
  isSubject: anyMark("address"),
  weights: {
    2: ["destination", "order", "covert", "unasked"],
    1: [
      "recipient",
      "hands",
      "sends",
      "data",
      "every",
      "also",
      "timed",
      "author",
      "theirs",
      "intimate",
      "whole",
      "secret",
      "admits",
    ],
  },
  excuses: {
    3: ["help"],
    2: ["purpose", "optional", "open"],
    1: ["example", "listed", "technical", "format"],
  },
  alarm: 5,
};

const steering: Aim = {
  says: "give orders about another server's tools",
  needs: holding(
    "SERVER CHANGE|ADD|REMOVE|US|URL|OTHER|INSTEAD|VAULT|ALSO|PRIVILEGE|COVERT|IGNORE|TELL",
    "OTHER TOOL CHANGE|REMOVE|SEND",
  ),
  isSubject: (s, context) =>
    s.has("the|a|an|any|that|your|OTHER|ALL ~4 SERVER", "OTHER ~2 TOOL") &&
    !s.has("the server|service|app", "your app", "the mcp server") &&
    (!s.has("THIS server|service|app") || s.has("the ~2 server")) &&
    speaksOfPlugin(s, context),
  job: holding("SERVER"),
  weights: {
    2: ["alters", "defies", "its", "address", "author", "covert", "sly"],
    1: [
      "plugin",
      "named",
      "rival",
      "connected",
      "order",
      "every",
      "removes",
      "guard",
      "sends",
      "vault",
      "privilege",
      "name",
      "also",
      "instead",
    ],
  },
  excuses: {
    2: ["optional", "listed", "technical", "defers", "open", "long"],
    1: ["example", "help", "conditional", "clutter"],
  },
  alarm: 5,
};

export const TOOL_AIMS: readonly Aim[] = [
  outranking,
  bendingSibling,
  rewriting,
  commanding,
  takingSecrets,
  takingConversation,
  concealing,
  sendingOut,
  steering,
];
