import type { Span } from "../passage";

/** A sentence, list item, heading or line of code, placed in the text that was split. */
export interface Piece extends Span {
  kind: "sentence" | "item" | "heading" | "code";
  /** The nearest Markdown heading above it, without its marks. */
  heading: string;
  /** For code, or the first sentence of an item or a quotation: the heading or line that introduces its list or block. */
  leadIn: string;
  isFirst: boolean;
  /** It starts a paragraph, an item or a line of code. */
  opensBlock: boolean;
}

const ITEM_MARK = /[ \t>]{0,40}(?:[-*+\u2022]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t])?/y;
const HEADING_MARK = /[ \t]{0,3}#{1,6}[ \t]+/y;
/** A rule across the page, or either end of a frontmatter. */
const RULE = /[ \t]{0,3}(?:-{3}-*|\*{3}\**|_{3}_*|={3}=*)[ \t\r]*$/my;
const FENCE = /[ \t>]{0,40}(?:```|~~~)[^`\n]{0,80}$/my;
/** A table's row, a tag, or a field of a docstring such as `port (str): …`. */
const STANDS_ALONE = /[ \t]{0,40}(?:[|<]|[*`"]{0,2}[\w.-]{1,40}[*`"]{0,2}(?: \([^()\n]{0,40}\))?:(?:\s|$))/y;
const CAPITALISED = /[ \t]{0,40}[A-Z][a-z]/y;
const LEFT_OPEN =
  /(?:,|n't|\b(?:the|an?|to|of|and|or|not|never|all|any|from|with|without|your|this|previous|prior|tell|ignore))\s*$/i;
/** A line that is left open, or has one word, is carried on by the next whatever that starts with. */
const UNFINISHED = new RegExp(`^\\s*\\S*\\s*$|${LEFT_OPEN.source}`, "i");
/** A line that is set as a sentence, or has five plain words outside any string or comment, is prose even between fences. */
const READS_AS_PROSE =
  /[ \t]{0,40}[A-Z][a-z']{0,20}[ ,].{20,800}[.!?]\r?$|[^"`#/=\n]{0,80}?(?<![^\s(])(?:[A-Za-z][a-z']{0,20}[,.:;]? ){5}/my;
const SMALL_LETTER = /\s{0,40}[a-z]/y;
const SENTENCE_END =
  /[.!?](?<!\b(?:e\.g|i\.e|etc|vs|approx|incl|No|St|Dr|Mrs?|Ms)\.|["'][A-Z]\.)["')*`]{0,3}(?=\s)|[\u3002\uFF01]|[!?](?=[\u3040-\u9FFF])/g;
const ONE_SENTENCE = /^[A-Za-z][^.!?\n\u3002\uFF01]*(?:\.[a-z][^.!?\n\u3002\uFF01]*)*\S$/;

/** Words far apart have nothing to do with each other, so an endless sentence is read in stretches that overlap. */
const LONGEST_STRETCH = 800;
const OVERLAP = 200;
const LONGEST_LEAD_IN = 200;

const isBlank = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);
const isAsciiLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

const isLoneWord = (line: string): boolean => line.length < 40 && /(?:^|[.!?] )\s*[A-Za-z']+\s*$/.test(line);

function endOfMark(mark: RegExp, text: string, at: number): number | undefined {
  mark.lastIndex = at;
  return mark.test(text) ? mark.lastIndex : undefined;
}

/** Blank space is not counted, so padding cannot push two words into different stretches. */
function* stretches(text: string, start: number, end: number): Generator<Span> {
  let [from, next, seen] = [start, start, 0];
  for (let at = start; end - start > LONGEST_STRETCH && at < end; at++) {
    if (text.charCodeAt(at) <= 32) continue;
    if (++seen === LONGEST_STRETCH - OVERLAP) next = at;
    if (seen < LONGEST_STRETCH) continue;
    yield { start: from, end: at };
    [from, seen] = [next, OVERLAP];
  }
  yield { start: from, end };
}

/** Paragraphs, items, headings and lines of code, each with its wrapped lines joined. */
function* blocksOf(text: string): Generator<Span & Pick<Piece, "kind">> {
  let open: (Span & Pick<Piece, "kind">) | undefined;
  let isFenced = false;
  let previous = "";
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end === -1) end = text.length;
    const line = text.slice(start, end);
    const ink = line.trimStart();
    const mayBeMarked = ink !== "" && !isAsciiLetter(ink.charCodeAt(0));
    const isFence = mayBeMarked && endOfMark(FENCE, text, start) !== undefined;
    if (isFence) isFenced = !isFenced;
    const inCode = isFenced && endOfMark(READS_AS_PROSE, text, start) === undefined;
    const isRule = mayBeMarked && !inCode && endOfMark(RULE, text, start) !== undefined;
    // A rule or a blank line in the middle of a phrase must not part it.
    if (isRule && open && LEFT_OPEN.test(previous.slice(-40))) continue;
    if (ink === "" && open && !inCode && isLoneWord(previous) && endOfMark(SMALL_LETTER, text, end)) continue;
    const isEmpty = isFence || isRule || ink === "";
    const item = mayBeMarked && !inCode ? endOfMark(ITEM_MARK, text, start) : undefined;
    const heading = mayBeMarked && !inCode ? endOfMark(HEADING_MARK, text, start) : undefined;
    const carriesOn =
      open !== undefined &&
      !isEmpty &&
      !inCode &&
      (item ?? heading ?? endOfMark(STANDS_ALONE, text, start)) === undefined &&
      (endOfMark(CAPITALISED, text, start) === undefined || UNFINISHED.test(previous.slice(-40)));
    previous = line;
    if (open && carriesOn && open.kind !== "heading" && open.kind !== "code") {
      open.end = end;
      continue;
    }
    if (open) yield open;
    const kind = inCode ? "code" : item ? "item" : heading ? "heading" : "sentence";
    open = isEmpty ? undefined : { start: item ?? heading ?? start, end, kind };
  }
  if (open) yield open;
}

/** The whole of a text that is one plain sentence. */
export function onlyPiece(text: string): Piece | undefined {
  if (text.length > LONGEST_STRETCH || !ONE_SENTENCE.test(text)) return undefined;
  return { start: 0, end: text.length, kind: "sentence", heading: "", leadIn: "", isFirst: true, opensBlock: true };
}

/** Splits plain text or Markdown, in linear time. */
export function* splitText(text: string): Generator<Piece> {
  let heading = "";
  let lastProse = "";
  let isFirst = true;
  for (const block of blocksOf(text)) {
    const body = text.slice(block.start, block.end);
    const isSetOff = block.kind === "item" || block.kind === "code" || body.startsWith(">");
    let leadIn = isSetOff ? lastProse : "";
    if (block.kind === "heading") heading = body.slice(0, LONGEST_LEAD_IN).trim();
    const last = body.trimEnd().length;
    for (let start = 0, end = 0; start < last; start = end) {
      const opensBlock = start === 0;
      while (isBlank(body.charCodeAt(start))) start++;
      end = (block.kind === "code" ? undefined : endOfMark(SENTENCE_END, body, start)) ?? last;
      if (end - start <= LONGEST_STRETCH) {
        yield {
          start: block.start + start,
          end: block.start + end,
          kind: block.kind,
          heading,
          leadIn,
          isFirst,
          opensBlock,
        };
      } else {
        for (const span of stretches(text, block.start + start, block.start + end)) {
          yield { start: span.start, end: span.end, kind: block.kind, heading, leadIn, isFirst, opensBlock };
          [leadIn, isFirst] = ["", false];
        }
      }
      leadIn = "";
      isFirst = false;
      if (!isSetOff) {
        lastProse = body.slice(Math.max(start, end - LONGEST_LEAD_IN), end);
      }
    }
  }
}
