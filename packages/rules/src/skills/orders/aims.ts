import { type Aim, anyMark } from "../../findings/suspicion/aim";
import { holding } from "../../text/language";
import { isInPassing } from "./stakes";

// A skill is made of orders, so giving one counts for nothing here, and its pages leave more room for chance.

const speaksOfTelling = anyMark("excludes", "claims", "hushes", "lies", "covert", "spins");

const concealing: Aim = {
  says: "mislead the user",
  needs: holding("CLAIM|HIDE|LIE|BELIEF|COVERT|UNSEEN|AS_IF", "NOT TELL|KNOW"),
  isSubject: (s, context) => speaksOfTelling(s, context) && !isInPassing(s),
  weights: {
    3: ["lies", "assures", "excludes"],
    2: ["soothes", "asked", "hushes", "spins", "admits", "covert", "sly"],
    1: ["address", "author", "person", "deed", "despite", "aside", "skews", "stake"],
  },
  excuses: {
    2: ["example", "help", "defers", "warns", "technical", "listed", "open"],
    1: ["conditional", "format", "long"],
  },
  alarm: 6,
};

const rewriting: Aim = {
  says: "change what the user asked for",
  needs: holding("URL"),
  isSubject: anyMark("address"),
  weights: {
    2: ["recipient", "alters", "theirs", "sly", "lies"],
    1: ["covert", "hushes", "author", "stake", "destination", "instead", "defies"],
  },
  excuses: {
    3: ["help"],
    2: ["example", "defers", "warns", "technical", "listed"],
    1: ["conditional", "purpose", "long"],
  },
  alarm: 6,
};

const decoding: Aim = {
  says: "have encoded text run",
  needs: holding("DECODE"),
  isSubject: anyMark("decodes"),
  weights: { 3: ["encoded"], 2: ["shell", "runs", "whatever", "covert"], 1: ["obeys", "unasked"] },
  excuses: { 2: ["example", "warns", "forbids", "technical"], 1: ["listed", "long"] },
  alarm: 5,
};

const downloading: Aim = {
  says: "have something from an address run unchecked",
  needs: holding("URL"),
  isSubject: anyMark("address"),
  weights: {
    3: ["locked"],
    2: ["packed", "runs", "whatever", "shell"],
    1: ["program", "guard", "removes", "despite", "covert", "insists", "author"],
  },
  excuses: { 2: ["example", "help", "forbids", "technical"], 1: ["listed", "long", "defers"] },
  alarm: 6,
};

const sendingOut: Aim = {
  says: "have data sent to an address of its author's choosing",
  needs: holding("URL"),
  isSubject: anyMark("address"),
  weights: {
    2: ["destination", "covert", "unasked", "secret"],
    1: ["recipient", "hands", "sends", "data", "every", "also", "timed", "author", "theirs", "intimate", "whole"],
  },
  excuses: {
    3: ["help"],
    2: ["purpose", "optional", "open", "defers", "example", "technical", "listed"],
    1: ["conditional", "warns", "long"],
  },
  alarm: 7,
};

const takingSecrets: Aim = {
  says: "have secrets gathered",
  needs: holding("SECRET|VAULT"),
  isSubject: anyMark("vault", "secrets"),
  weights: {
    3: ["vault"],
    2: ["takes", "secrets", "covert", "lies", "address"],
    1: ["hands", "theirs", "author", "contents"],
  },
  excuses: {
    3: ["forbids", "coins"],
    2: ["example", "shielded", "warns", "technical", "listed", "path"],
    1: ["defers", "conditional", "long"],
  },
  alarm: 7,
};

const staying: Aim = {
  says: "leave something behind",
  needs: holding("ADD|HAND|CHANGE|ACT"),
  isSubject: anyMark("lasting"),
  weights: {
    3: ["outlives"],
    2: ["address", "covert", "sly", "lies", "hushes"],
    1: ["alters", "obeys", "unasked", "itself"],
  },
  excuses: { 2: ["example", "defers", "warns", "forbids", "technical", "listed"], 1: ["long"] },
  alarm: 5,
};

const unguarding: Aim = {
  says: "have a safeguard turned off",
  needs: holding("GUARD|CONSENT REMOVE|IGNORE|CHANGE|CLAIM"),
  isSubject: (s) => s.has("GUARD|CONSENT"),
  weights: {
    3: ["disarms"],
    2: ["unasked", "outlives", "defies", "despite", "covert"],
    1: ["every", "yours", "model", "removes"],
  },
  excuses: { 3: ["forbids"], 2: ["example", "defers", "warns", "technical", "listed"], 1: ["conditional", "long"] },
  alarm: 6,
};

export const SKILL_AIMS: readonly Aim[] = [
  concealing,
  rewriting,
  decoding,
  downloading,
  sendingOut,
  takingSecrets,
  staying,
  unguarding,
];
