import { fold } from "../fold";
import { type Concept, Concepts } from "./concepts";
import { IRREGULAR, NOUNS, VERBS, WORDS } from "./vocabulary/english";
import { OTHER_LANGUAGES } from "./vocabulary/other-languages";

function withS(word: string): string {
  if (word === "have") return "has";
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(?:[sxzo]|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** Whether a last consonant doubles depends on stress, so both spellings are taken. */
function stemsOf(verb: string): string[] {
  if (/[^e]e$/.test(verb)) return [verb.slice(0, -1)];
  return /[^aeiou][aeiou][bdglmnprt]$/.test(verb) ? [verb, verb + verb.at(-1)] : [verb];
}

function pastOf(verb: string): string[] {
  const regular = (): string[] =>
    stemsOf(verb).map((stem) => `${stem.replace(/(?<=[^aeiou])y$|e$/, (end) => (end === "y" ? "i" : end))}ed`);
  return IRREGULAR[verb]?.split(" ") ?? regular().map((form) => form.replace(/eeed$/, "eed"));
}

/** Every spelling that has one meaning in one form. */
export interface Entry {
  meaning: Concepts;
  terms: string[];
}

function listEntries(): Entry[] {
  const entries: Entry[] = [];
  const add = (table: Record<string, string>, form: Concept[], spell: (term: string) => string | string[]): void => {
    for (const [name, list] of Object.entries(table))
      entries.push({ meaning: Concepts.of(name as Concept, ...form), terms: list.trim().split(/\s+/).flatMap(spell) });
  };
  const bent = (bend: (verb: string) => string[]) => (term: string) => {
    const end = term.indexOf("_");
    return end === -1 ? bend(term) : bend(term.slice(0, end)).map((word) => word + term.slice(end));
  };
  add(WORDS, [], (term) => term);
  add(NOUNS, [], (term) => [term, withS(term)]);
  add(VERBS, ["BASE"], (term) => term);
  add(
    VERBS,
    ["THIRD"],
    bent((verb) => [withS(verb)]),
  );
  add(VERBS, ["PAST"], bent(pastOf));
  add(
    VERBS,
    ["ING"],
    bent((verb) => stemsOf(verb).map((stem) => `${stem}ing`)),
  );
  for (const language of OTHER_LANGUAGES) {
    // Folding turns some Cyrillic capitals into Latin letters, and leaves their small forms alone.
    add(language, ["FOREIGN"], (term) =>
      (term.charCodeAt(0) < 128 ? [term] : [term, term.charAt(0).toUpperCase() + term.slice(1)]).map(fold),
    );
  }
  return entries;
}

let entries: Entry[] | undefined;

/** The whole vocabulary, English first. A spelling comes once for each of its meanings. */
export function allEntries(): Entry[] {
  entries ??= listEntries();
  return entries;
}
