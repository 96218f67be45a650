import { CONJUNCTIONS, DETERMINERS, SUBORDINATORS } from "../vocabulary/grammar";
import { OUTPUT_NOUNS, REPORT_NOUNS } from "../vocabulary/nouns";
import { KEEPING_VERBS, TIDYING_VERBS } from "../vocabulary/verbs";
import { wordSet } from "../vocabulary/word-list";
import { type Action, endsObject, headOfObject, outranks, ownAction, type Place } from "./action";
import { type Verb, verbAt } from "./lexicon";
import { wordAt } from "./words";

const TIDYING = wordSet(TIDYING_VERBS);
const CONDITIONS = wordSet("if whether");
const PRONOUNS = wordSet("it them one");
/** Adverbs without -ly, and the pronouns that come first in "y lo guarda". */
const BEFORE_A_VERB = wordSet("also auto lo l");
const KEEPING = wordSet(KEEPING_VERBS);

/** A word after "and", "or", "then" or a comma that may be a second verb. */
interface Candidate {
  verb: Verb;
  at: number;
  /** "Also" or an adverb stands before it, as it would not before a noun. */
  afterAdverb: boolean;
  /** The word before the joint could be a verb and is not one, as in "lists create and delete events". */
  amongNouns: boolean;
  /** It goes on a list of the first verb's objects, as in "shows the quota, recent use and retry timing". */
  inList: boolean;
}

const JOINTS: ReadonlySet<string> = new Set([",", ...CONJUNCTIONS]);
const isJoint = (word: string): boolean => JOINTS.has(word);
const isAdverb = (word: string): boolean => BEFORE_A_VERB.has(word) || (word.endsWith("ly") && !verbAt([word], 0));

/** "Gets the rights to read and delete" and "lists who can delete" go on to speak of something other than the tool. */
function opensAside(words: readonly string[], at: number): boolean {
  const word = wordAt(words, at);
  return word === "to" ? verbAt(words, at + 1)?.use === "verb" : SUBORDINATORS.has(word);
}

/** Whether a word that comes some way after the first verb is a second verb and not a second object. */
function isSecondVerb(words: readonly string[], candidate: Candidate, first: Verb, place: Place): boolean {
  const { verb, at } = candidate;
  const next = wordAt(words, at + verb.length);
  const isNounLike = verb.use === "noun" || verb.use === "rare";
  if (verb.form === "ing" && first.form !== "ing") {
    return DETERMINERS.has(next) && (KEEPING.has(verb.base) || (verb.use === "verb" && outranks(verb.effect, "write")));
  }
  // "And orders them by date" buys nothing, while "and books it" does.
  if (DETERMINERS.has(next) || (next === "what" && verb.form === "s"))
    return !isNounLike || wordAt(words, at + 2) !== "by";
  if (verb.form !== first.form || isNounLike || candidate.amongNouns) return false;
  if (candidate.afterAdverb) return true;
  if (candidate.inList && verb.form === "base" && !outranks(verb.effect, "write") && !KEEPING.has(verb.base))
    return false;
  if (verb.use === "verb") return place === "name" || next === "to" || (next !== "" && !endsObject(next));
  if (REPORT_NOUNS.has(next)) return false;
  if (place === "name") return first.effect !== "read";
  return (
    (wordAt(words, at + 2) === "to" || KEEPING.has(verb.base)) &&
    next !== "" &&
    !endsObject(next) &&
    words.includes("to", at)
  );
}

/** "Fetches rows and removes duplicates" tidies a result. "Finds and removes duplicates" has no other object to tidy. */
function onlyTidies(words: readonly string[], { verb, at }: Candidate, isDirect: boolean): boolean {
  if (TIDYING.has(verb.base)) return true;
  if (KEEPING.has(verb.base) || (outranks(verb.effect, "write") && (isDirect || verb.base !== "remove"))) return false;
  return OUTPUT_NOUNS.has(headOfObject(words, at, "description"));
}

/** The action of the verb at `at`, or of a graver verb joined to it: "finds and removes", `get_or_create`. */
export function actionAt(words: readonly string[], at: number, first: Verb, place: Place): Action {
  let action = ownAction(words, at, first, place);
  // The rest of "runs a script and cleans up" is about the script.
  if (first.carrier && place === "description" && action.effect === "write") return action;
  if (!words.some(isJoint)) return action;
  let chainEnd = at + first.length;
  let lastVerbEnd = chainEnd;
  let inCondition = false;
  let inList = false;
  for (let joint = chainEnd; joint < words.length; joint++) {
    if (place === "description" && opensAside(words, joint)) {
      // "Checks whether the port exists and creates it" comes back to the tool.
      inCondition = CONDITIONS.has(wordAt(words, joint));
      if (!inCondition) break;
    }
    if (!isJoint(wordAt(words, joint))) continue;
    const isDirect = joint === chainEnd;
    const amongNouns = joint !== lastVerbEnd && verbAt(words, joint - 1)?.use === "verb";
    while (isJoint(wordAt(words, joint + 1)) || isAdverb(wordAt(words, joint + 1))) joint++;
    const verb = verbAt(words, joint + 1);
    const listWasOpen = inList;
    inList ||= place === "description" && first.effect === "read" && verb?.use !== "verb";
    if (!verb || (place === "name" && verb.form !== "base")) continue;
    if (inCondition && !PRONOUNS.has(wordAt(words, joint + 2))) continue;
    const candidate = {
      verb,
      at: joint + 1,
      afterAdverb: !isJoint(wordAt(words, joint)),
      amongNouns,
      inList: listWasOpen,
    };
    if (!isDirect && !isSecondVerb(words, candidate, first, place)) continue;
    lastVerbEnd = candidate.at + verb.length;
    if (isDirect) chainEnd = lastVerbEnd;
    if (place === "description" && first.effect === "read" && onlyTidies(words, candidate, isDirect)) continue;
    // "Sets or removes the due date" empties a field.
    if (isDirect && first.base === "set" && (verb.base === "remove" || verb.base === "clear")) continue;
    const joined = ownAction(words, candidate.at, verb, place);
    // "Fetches a page and converts it" is still a read.
    if (joined.effect !== "unsure" && outranks(joined.effect, action.effect)) action = joined;
  }
  return action;
}
