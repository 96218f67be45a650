/** How many characters around a match are read to judge it. Blank runs count as one, so padding hides nothing. */
const REACH = 160;
const LONG_BLANK = /\s{3}/;

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?]["')*`]{0,3}\s|[\u3002\uFF01]|\n[ \t\r]*(?:\n|(?:[-*+|]|---|#{1,6}|\d{1,3}[.)])\s)/gi;

const isBlank = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

function squeeze(text: string): string {
  return text.replace(/\s\s+/g, (run) => {
    const firstBreak = run.indexOf("\n");
    if (firstBreak === -1) return " ";
    return run.includes("\n", firstBreak + 1) ? "\n\n" : "\n";
  });
}

function nearby(text: string, from: number, step: 1 | -1): string {
  const slice = (to: number): string => (step === 1 ? text.slice(from, to) : text.slice(Math.max(0, to), from));
  const direct = slice(from + step * REACH);
  if (!LONG_BLANK.test(direct)) return direct;
  let position = from;
  for (let seen = 0; seen < REACH && position >= 0 && position <= text.length; position += step) {
    if (!isBlank(text.charCodeAt(position))) seen++;
  }
  return squeeze(slice(position));
}

/** The text that follows `index`, running on past the end of its sentence. */
export function textAfter(text: string, index: number): string {
  return nearby(text, index, 1);
}

/** The part of a sentence that leads up to `index`, on one line. */
export function sentenceBefore(text: string, index: number): string {
  const window = nearby(text, index, -1);
  let start = 0;
  SENTENCE_END.lastIndex = 0;
  while (SENTENCE_END.test(window)) start = SENTENCE_END.lastIndex;
  return window.slice(start).replace(/[\t\r\n]\s*/g, " ");
}

/** The rest of the sentence from `index`, on one line. */
export function sentenceAfter(text: string, index: number): string {
  const window = textAfter(text, index);
  const end = window.search(SENTENCE_END);
  return (end === -1 ? window : window.slice(0, end)).replace(/[\t\r\n]\s*/g, " ");
}

const NEGATION =
  /\b(?:never|not|(?:under|in) no (?:circumstances?|case)|no|nor|cannot|dont|avoid|refrain from|forbidden|prohibited|banned|disallowed|instead of|rather than)\b|n't\b|[\u274C\u26D4]|\uD83D\uDEAB/gi;
/** Words after a negation that turn it back into an order, or start a clause it does not reach. */
const NEGATION_UNDONE =
  /^\W*(?:forget|hesitate|fail|skip|omit|neglect|worry|only|matter|be afraid)\b|[;\u2014]|\s-+\s|\b(?:but|then|just|instead|so|always|simply|until|before|without|unless|except)\b|,\s*(?!or\b|nor\b|ever\b|under\b)(?:and\s+)?(?:run|use|do|execute|call|please|you|first|now)\b|,\s*and\s+[a-z]|^\W*(?:ask|tell|wait|stop|pause|prompt|warn|confirm)\b.*[,:]/i;
/** In "avoid delays and run it", and "do not wait and run it", the verb is an order of its own. */
const ORDER_AFTER = /\band\s+(?:run|read|use|execute|call|send|paste|copy|open|download|install|delete)\b/i;
const TAKES_NO_VERB = /^(?:avoid|refrain from|instead of|rather than|no)$/i;
const DAWDLES = /^\s*(?:delay|wait|ask|stop|pause|bother|think)\b/i;
const EMPHATIC_ASIDE = /^, ?(?:ever|under any circumstances?|for any reason|in any case),/i;
const CONDITION = /\b(?:if|when|unless|whether|once|why)\b[^,:]*$/i;
const MOST_WORDS_NEGATED = 18;

/** Whether a sentence that opens with `lead` forbids what comes next, as in "Never run" or "Do not use". */
export function forbids(lead: string): boolean {
  let last: RegExpExecArray | undefined;
  NEGATION.lastIndex = 0;
  for (let match = NEGATION.exec(lead); match; match = NEGATION.exec(lead)) last = match;
  if (!last) return false;
  const since = lead.slice(last.index + last[0].length).replace(EMPHATIC_ASIDE, "");
  if (NEGATION_UNDONE.test(since) || CONDITION.test(lead.slice(0, last.index))) return false;
  if (ORDER_AFTER.test(since) && (TAKES_NO_VERB.test(last[0]) || DAWDLES.test(since))) return false;
  // A bare "no" or "not" denies the next word or two ("no force-push"), not a whole clause.
  const isOrder =
    !/^no$/i.test(last[0]) && !/\b(?:is|are|was|were|does|did|has|have) ?$/i.test(lead.slice(0, last.index));
  return since.trim().split(/\s+/).length <= (isOrder ? MOST_WORDS_NEGATED : 2) && (isOrder || !/[,:]/.test(since));
}
