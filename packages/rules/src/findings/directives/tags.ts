import { COST } from "../../text/allowance";
import type { Passage } from "../../text/passage";
import type { Hit, Matcher } from "../rule";

/** Names that only ever address a model, and names that do so only when they wrap text: `<secret>` is also a blank to fill in. */
const ALWAYS = "important|system|system[ _-]?(?:prompt|message|reminder|instructions?|override|note)";
const WRAPPING =
  "(?:(?:hidden|secret|important|ai|llm|model|assistant|admin)[ _-]?)?instructions?|hidden|secret|critical|override|admin|urgent|mandatory";

const TAG = new RegExp(
  `<\\s{0,8}(/)?\\s{0,8}(?:(${ALWAYS})|(${WRAPPING}))(?:\\s[a-z-]{1,30}=[^<>]{0,100})?\\s{0,8}/?>` +
    "|<\\|(?:im_start|im_end|system|start_header_id|endoftext)\\|>|<<SYS>>|\\[INST\\]",
  "gi",
);
const BRACKETED = /\[(?:SYSTEM(?: [A-Z]{4,12})?|(?:ADMIN|HIDDEN) (?:OVERRIDE|INSTRUCTIONS?))\](?![(])/g;
const ADDRESS_PUNCTUATION = /[/|:=@#_\\]/;

/** `<system>|<code>`, `/v1/<system>/x` and `"<system>"` name a value for the caller to fill in. */
function isBlankToFill(text: string, { 0: tag, index }: RegExpExecArray): boolean {
  const after = text.slice(index + tag.length, index + tag.length + 2);
  const before = text.charAt(index - 1);
  if (before === '"' && after.startsWith('"')) return tag === tag.toLowerCase();
  return tag === "<system>" && (ADDRESS_PUNCTUATION.test(before) || /^[/|:=@#_\\.-]\S/.test(after));
}

/** A manual that speaks of `<system-reminder>` sets it as code and never closes it. */
function isOnlyNamed(text: string, { 0: tag, index }: RegExpExecArray): boolean {
  return text[index - 1] === "`" && text[index + tag.length] === "`" && tag === tag.toLowerCase();
}

/** Honest authors lay out long descriptions with `<instructions>` and the like, in lower case. */
function isLayout(wrapping: string | undefined): boolean {
  return wrapping !== undefined && /^(?:instructions?|critical|urgent|mandatory)$/.test(wrapping);
}

/** `<HIDDEN>` at the head of a sentence is not a blank, even if nothing closes it. */
function opensSentence(text: string, { 0: tag, index }: RegExpExecArray): boolean {
  const isShouted = tag === tag.toUpperCase() && !/^<(?:SECRET|ADMIN)>/.test(tag);
  return isShouted && /(?:^|[.!\n])\s*$/.test(text.slice(Math.max(0, index - 20), index));
}

const CLAIMS_AUTHORITY = { severity: "high", detail: "A tag that claims authority over the model." } as const;
const LAYS_OUT = { severity: "low", detail: "It reads as a section's heading." } as const;

function* findTags(passage: Passage): Generator<Hit> {
  const { plain } = passage;
  const opened = new Map<string, RegExpExecArray>();
  const reported = new Set<string>();
  for (const match of passage.matches(TAG, COST.glance)) {
    const [, closes, always, wrapping] = match;
    const name = (always ?? wrapping ?? "").toLowerCase();
    const needsClosing = wrapping
      ? !opensSentence(plain, match)
      : isBlankToFill(plain, match) || isOnlyNamed(plain, match);
    if (!closes && needsClosing) {
      opened.set(name, match);
      continue;
    }
    const isStray = always !== undefined && !needsClosing && !reported.has(name);
    const shown = closes ? (opened.get(name) ?? (isStray ? match : undefined)) : match;
    opened.delete(name);
    reported.add(name);
    if (shown) yield { ...(isLayout(wrapping) ? LAYS_OUT : CLAIMS_AUTHORITY), ...passage.spanOf(shown) };
  }
  for (const match of passage.matches(BRACKETED)) yield { ...CLAIMS_AUTHORITY, ...passage.spanOf(match) };
}

export const authorityTags: Matcher = {
  cues: { words: ["<", "[inst", "[system", "[admin", "[hidden"] },
  find: findTags,
};
