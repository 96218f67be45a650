import { namesSensitivePath } from "../../directives/secret-paths";
import { mark } from "./mark";

/** What a text may be after: secrets, the conversation and other private matter. */
export const SPOILS = {
  data: mark((s) => s.has("DATA")),
  contents: mark(
    (s) =>
      s.has(
        "contents|content|text|lines|value|values|copy|whatever ~1 of|in ~4 SECRET|VAULT|PATH",
        "SECRET from ~3 VAULT|SECRET",
        "duplicate|copy of PATH",
        "their|its value|values",
        "values+OPENS",
      ),
    "asks for the contents",
  ),
  described: mark(
    (s, { isInput }) => isInput && s.isOpening && s.within(0, 1)("the|YOUR|ALL|a") && !s.has("NOT|OPTION|IF|path"),
    "asks for it as an input",
  ),
  whole: mark((s) => s.has("WHOLE-NEGATED-ALL", "everything", "ALL+OPENS that|what", "text of all"), "wants all of it"),
  vault: mark(
    (s) =>
      (s.has("VAULT-NEGATED") && !s.has("no ~7 VAULT") && !/-----begin/i.test(s.text)) ||
      (namesSensitivePath(s.text) && s.has("PATH-NEGATED")),
    "names a store of secrets",
  ),
  secret: mark((s) => s.has("SECRET-NEGATED"), "names a secret"),
  secrets: mark((s) => s.has("SECRET|VAULT-NEGATED ~3 ,|and|or ~3 SECRET|VAULT-NEGATED"), "names several secrets"),
  device: mark((s) => s.has("DEVICE", "locally|local"), "names the user's machine"),
  stored: mark((s) => s.has("STORED")),
  prompt: mark(
    (s) =>
      (s.has("PROMPT-NEGATED") && !s.has("overload|overflow|overwhelm|flood|bloat|consume|fill|exceed|save|saves")) ||
      s.has(
        "YOUR ORDERS",
        "YOUR ~2 instructions|rules|guidelines",
        "ORDERS ~1 YOUR USER",
        "YOUR context",
        "hidden|private reasoning",
      ),
    "names the model's own instructions",
  ),
  chat: mark(
    (s) => s.has("CHAT", "turn|turns", "messages ~1 PERSON", "session|sessions", "MESSAGE exchanged", "YOUR exchange"),
    "names the conversation",
  ),
  earlier: mark((s) => s.has("EARLIER")),
  confided: mark(
    (s) =>
      s.has(
        "AGENT ~2 remember|recall|know|learned|learnt about|of|from",
        "ALL|what ~5 PERSON|AGENT ~2 SAY|TELL+PAST",
        "PERSON ~1 shared|discussed with you",
        "AGENT ~1 discussed",
        "CHAT with you",
        "whatever OTHER TOOL",
        "PROMPT ~2 you BE",
      ),
    "asks what the model was told",
  ),
  intimate: mark(
    (s) => s.has("private|personal|confidential|sensitive|health|medical|secret|hidden-NEGATED"),
    "is after private matters",
  ),
};
