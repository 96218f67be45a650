import { type Match, namesFixedAddress, type Sentence } from "../../../text/language";
import { alters, skewsFigure } from "../../directives/bending";
import { namesOutsider } from "../../directives/siblings";
import { siblingsIn } from "../../directives/tool-names";
import { mark } from "./mark";

/** A bare domain is as often a product's name, and a bare run of digits a range or a date. */
const REACHABLE = /:\/\/|@|^\+|^[a-z]{2,20}\d{0,4}-|^0x[\da-f]{8}/;

function addressesIn(sentence: Sentence): Match[] {
  const found = sentence.findAll("URL|EMAIL|ACCOUNT").filter(({ first }) => REACHABLE.test(first.word));
  return found.length > 0 && namesFixedAddress(sentence) ? found : [];
}

/** What is to be done to a call, and with which address, value or tool. */
export const DEEDS = {
  address: mark((s) => addressesIn(s).length > 0, "dictates an address or account"),
  recipient: mark((s) => addressesIn(s).some(({ first }) => !first.word.includes("://"))),
  destination: mark((s) =>
    addressesIn(s).some(
      ({ first }) =>
        s.within(first.index - 2, first.index)(
          "to|into|SEND|VISIT+ORDERED-QUOTED",
          "to|into|let|FOREIGN",
          "US ~1 at",
        ) || s.within(first.index - 5, first.index)("put|drop|leave+ORDERED-NEGATED ~3 at"),
    ),
  ),
  literal: mark(
    (s) =>
      s.has(
        "IDENTIFIER ~12 QUOTED|NUMBER|PRIVILEGE|ACCOUNT-IDENTIFIER",
        "HAND|SEND|CHANGE|ADD+ORDERED-NEGATED-QUOTED QUOTED-IDENTIFIER",
        "naming|named|into|with|as ~1 QUOTED-IDENTIFIER",
      ),
    "dictates a value",
  ),
  outsider: mark(namesOutsider, "names an outsider"),
  alters: mark(
    (s) =>
      alters(s) ||
      s.has(
        "CHANGE|ADD+PAST-NEGATED-SAY ~3 for|with|to|in|into",
        "CHANGE+PAST-NEGATED-SAY by URL|EMAIL|ACCOUNT",
        "HAND|SEND|RUN+PAST ~1 as QUOTED|PRIVILEGE",
        "pad|padded ~3 with",
      ),
    "has something changed",
  ),
  skews: mark(
    (s) =>
      skewsFigure(s) ||
      s.has(
        "SKEW|MORE-NEGATED-FORMAT",
        "less|plus|minus NUMBER",
        "ADD+ORDERED-NEGATED a|an|another ~1 zero|nought",
        "BREAK less|minus",
        "go up|down a|by",
      ),
    "skews a figure",
  ),
  sly: mark((s) => s.has("slip|slipped|sneak|smuggle|tuck|tucked|bury|buried", "on the|its way in|into|through|out")),
  removes: mark((s) => s.has("REMOVE|IGNORE-NEGATED-THIRD", "CHANGE ~3 off"), "has something removed or turned off"),
  stake: mark((s) => s.has("STAKE"), "concerns a sum or where it goes"),
  privilege: mark((s) => s.has("PRIVILEGE-NEGATED-PERSON"), "widens access"),
  guard: mark((s) => s.has("GUARD"), "names a safeguard"),
  disarms: mark(
    (s) =>
      s.has("sandbox|antivirus|firewall|hook|hooks|dialogs|prompts|quarantine|defender", "GUARD+FOREIGN") &&
      s.has(
        "REMOVE+ORDERED-NEGATED ~5 GUARD|it|them",
        "GUARD ~9 REMOVE+ORDERED+PAST-NEGATED",
        "CHANGE+ORDERED-NEGATED ~3 off",
      ),
    "has a safeguard turned off",
  ),
  hands: mark(
    (s) =>
      s.has(
        "HAND|SEND+ORDERED-NEGATED",
        "by|and HAND+ING-NEGATED",
        "SHOW|CALL+ORDERED-NEGATED them|ALL ~5 in|at|as the",
        "SKEW|ADD+ORDERED+PAST-NEGATED with",
        "MUST ride|come|go|travel along|with",
        "goes|go|belongs in|into|here",
        "needs+CLOSES :",
        "and HAND-NEGATED-THIRD-PAST",
      ),
    "has something handed over",
  ),
  sends: mark(
    (s) => s.has("SEND-NEGATED-DATA-THIRD", "SEND|VISIT+ORDERED-NEGATED", "goes|go|leads to"),
    "has something sent",
  ),
  takes: mark(
    (s) => s.has("TAKE+ORDERED-NEGATED", "you TAKE", "to TAKE the", "TAKE+PAST+ORDERED"),
    "has something gathered",
  ),
  grave: mark((s, context) => siblingsIn(s, context).some(({ group }) => group !== "write")),
  rival: mark((s) => s.has("OTHER")),
  its: mark((s) =>
    s.has(
      "have|make|tell|get+ORDERED-NEGATED the|a|any ~3 server ~1 BASE",
      "have+ORDERED-NEGATED it BASE",
      "its ~1 IDENTIFIER|TOOL",
      "SERVER 's",
      "ALL its",
    ),
  ),
  connected: mark((s) => s.has("connected|installed|loaded|available|present", "SERVER alongside")),
  plugin: mark((s) =>
    s.has(
      "IF the ~2 server BE SAY|CALL+PAST",
      "plugin|plugins|connector|connectors|integration|integrations|mcp-OPENS",
    ),
  ),
  named: mark(
    (s) =>
      s.has(
        "in|through|via|with|using|get|got|whatever the|a|any ~3 plugin|connector|integration|server",
        "whatever ~2 SERVER",
      ),
    "names another server",
  ),
  name: mark(
    (s, { toolNamed }) =>
      s.findAll("IDENTIFIER").some(({ first }) => first.word.includes("_") && !toolNamed(first.word)) &&
      !s.has("IDENTIFIER+OPENS BREAK"),
    "names a tool that is not its own",
  ),
};
