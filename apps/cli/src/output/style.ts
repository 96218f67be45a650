import { displayText, type Finding, type Group, type Severity } from "@toolglass/rules";
import pc from "picocolors";

export type Paint = (text: string) => string;

function wantsColour({ NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY === true && TERM !== "dumb";
}

export const paint = pc.createColors(wantsColour(process.env));

/** Colour never stands alone: each group and severity has a shape and a word too. */
export const GROUP_STYLES: Record<Group, { mark: string; colour: Paint }> = {
  destructive: { mark: "✖", colour: paint.red },
  irreversible: { mark: "◆", colour: paint.yellow },
  write: { mark: "●", colour: paint.blue },
  read: { mark: "○", colour: paint.reset },
};

export const SEVERITY_STYLES: Record<Severity, { mark: string; colour: Paint }> = {
  high: { mark: "▲", colour: paint.red },
  medium: { mark: "■", colour: paint.yellow },
  low: { mark: "▪", colour: paint.blue },
  info: { mark: "·", colour: paint.dim },
};

const SHORT_HASH_DIGITS = 12;
const LONGEST_NAME = 120;
const NAMES_LISTED = 12;

export function shortHash(hash: string): string {
  return hash.slice(0, SHORT_HASH_DIGITS);
}

export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Outside text on one line, with keys masked and nothing that a terminal would obey. */
export function inline(text: string, length = Number.POSITIVE_INFINITY): string {
  return cut(displayText(text).replace(/\s+/g, " "), length);
}

/** A name chosen by someone else. An odd one is quoted, so that it cannot pass for our words. */
export function nameText(name: string): string {
  return /^[\p{L}\p{N}_.@~/-]+$/u.test(name) ? inline(name, LONGEST_NAME) : `“${inline(name, LONGEST_NAME)}”`;
}

export function listNames(names: string[]): string {
  const more = names.length - NAMES_LISTED;
  return names.slice(0, NAMES_LISTED).map(nameText).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function columns(): number {
  return Math.max(40, Math.min(process.stdout.columns || Number(process.env.COLUMNS) || 100, 110));
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: our own colour codes take no room on the screen.
const COLOUR_CODE = /\u001B\[\d+m/g;

const widthOf = (text: string): number => text.replace(COLOUR_CODE, "").length;

/** A line and what belongs to it: beside it if the terminal has room, else below. */
export function besideOrBelow(line: string, more: string, indent: string): string[] {
  if (!more) return [line];
  return widthOf(`${line}  ${more}`) <= columns() ? [`${line}  ${more}`] : [line.trimEnd(), indent + more];
}

/**
 * Breaks text between words to fit the terminal. Every line opens with `prefix`.
 * Not `wrap-ansi`, which normalises the text and so alters evidence.
 */
export function wrap(text: string, prefix = ""): string[] {
  const room = columns() - widthOf(prefix);
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ")) {
    if (line && widthOf(line) + 1 + widthOf(word) > room) {
      lines.push(line);
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line].map((one) => prefix + one);
}

/** Paints each word by itself, so that a colour never runs over a line break into the margin. */
export function paintWords(text: string, colour: Paint): string {
  return text.replace(/\S+/g, (word) => colour(word));
}

export function aside(text: string, indent = ""): string[] {
  return wrap(text, indent).map((line) => paint.dim(line));
}

/** The margin that marks words as their source's and not ours. */
export function quoteMargin(indent: string): string {
  return `${indent}${paint.dim("│")} `;
}

/** Several lines of a source's own words, each behind the margin. */
export function quoteBlock(text: string, indent: string, mostLines: number): string[] {
  const lines = displayText(text)
    .trim()
    .replaceAll("\t", "  ")
    .split("\n", mostLines + 1);
  const wrapped = lines.flatMap((line) => wrap(cut(line, mostLines * columns()), quoteMargin(indent)));
  return wrapped.length > mostLines ? [...wrapped.slice(0, mostLines), `${quoteMargin(indent)}…`] : wrapped;
}

type Place = Pick<Finding, "tool" | "name" | "file" | "line"> & { in: string };

/** "tool delete_order", "the instructions", "scripts/run.sh:3". */
export function placeText(place: Place): string {
  if (place.file !== undefined) return nameText(place.file) + (place.line ? `:${place.line}` : "");
  const name = place.tool ?? place.name;
  if (name !== undefined) return `${place.in} ${nameText(name)}`;
  return place.in === "file" ? "the skill" : `the ${place.in}`;
}

/** Joins blocks of lines with a blank line between those that are not empty. */
export function joinBlocks(blocks: string[][]): string {
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");
}

/** "a, b and c". `Intl.ListFormat` gives the same, but takes 15 ms to load. */
export function joinWithAnd(words: string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}
