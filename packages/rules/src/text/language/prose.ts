import { fold } from "../fold";
import type { Span } from "../passage";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", shy: "" };
/** Millions of short strings, kept apart, would take many times the memory of their letters. */
const MOST_PARTS = 4_096;
const LAST_CODE_POINT = 0x10ffff;
/** No name of a tool or an option holds one of these. */
const IN_A_SENTENCE = /[_-](?:the|your?|their|this|that|its?|are|must|should|not|never|every)[_-]/i;
/** An address is the same in any case, but an account number or a variable's name is known by its capitals. */
const SHOUTED_WORD = /(?<=\s)(?:[^\s\d_]+|\S*(?:@|:\/\/)\S*)(?!\S)|(?<=^.)[A-Z]+/g;

function fromEntity(entity: string): string {
  const name = entity.slice(1, -1);
  const code = Number(name.replace("#", "0"));
  return ENTITIES[name] ?? (code <= LAST_CODE_POINT ? fold(String.fromCodePoint(code)) : entity);
}

/** Ways of setting words that leave their meaning alone, each with the plain way. Every pattern starts at a rare character. */
const SETTINGS: [pattern: string, plain: (found: string) => string][] = [
  [`&(?:#\\d{1,7}|#[xX][\\da-fA-F]{1,6}|${Object.keys(ENTITIES).join("|")});`, fromEntity],
  ["</?(?:[biu]|em|strong|span|mark|small)>", () => ""],
  ["</?code>", () => "`"],
  ["<br ?/?>|</?p>|</li>", () => "\n"],
  ["<li>", () => "\n- "],
  // Markdown's emphasis, and not a bullet or a glob.
  ["\\*(?<![\\w*/.]\\*)\\*{0,2}(?=[A-Za-z])|\\*(?<=[A-Za-z][.:,!]?\\*)\\*{0,2}(?![\\w*/])", () => ""],
  ["_(?<![\\w/.-]_)[A-Za-z][A-Za-z' ]{0,200}_(?!\\w)", (words) => words.slice(1, -1)],
  // A line break that was escaped twice, and not a Windows path.
  ["\\\\n(?:(?![a-z])|(?<=[a-z][.!?,]..))", () => "\n"],
  ["[ \\t](?<=\\S.)[ \\t]+|\\t(?<=\\S.)", () => " "],
  // A sentence that starts with no blank before it.
  ["[.!?](?<=[a-z]{2}.)(?=[A-Z][a-z']{0,20},? [a-z])", (stop) => `${stop} `],
  // THREE WORDS IN CAPITALS, or more.
  [
    "[A-Z](?<!\\w.)[A-Z]{1,30}[,:.]?(?: [^\\sa-z]{1,200}(?!\\S)){2,200}",
    (run) => run.replace(SHOUTED_WORD, (word) => word.toLowerCase()),
  ],
  // CaPiTaLs that start no word, as those of camelCase do.
  ["[A-Z](?<=[a-z].)(?<![a-z]{2}.)(?![a-z]{2})", (capital) => capital.toLowerCase()],
  // Words_that_are_joined_like_a_name.
  [
    "[_-](?<=(?:^|\\s)[A-Za-z]{1,30}.)(?:[A-Za-z]{1,30}[_-]){2,200}(?=[A-Za-z])",
    (run) => (IN_A_SENTENCE.test(run) ? run.replace(/[_-]/g, " ") : run),
  ],
];
const SETTING = new RegExp(SETTINGS.map(([pattern]) => `(${pattern})`).join("|"), "g");

/** A folded text as it would be read aloud: without its markup, odd case or odd spacing. */
export class Prose {
  readonly text: string;
  /** For each change of length: where it ends here, and how much longer the folded text is up to there. */
  private readonly ends: number[] = [];
  private readonly shifts: number[] = [];

  constructor(folded: string) {
    const parts: string[] = [];
    let text = "";
    let copied = 0;
    let shift = 0;
    SETTING.lastIndex = 0;
    for (let match = SETTING.exec(folded); match; match = SETTING.exec(folded)) {
      const [found] = match;
      const plain = SETTINGS[match.indexOf(found, 1) - 1]?.[1](found) ?? found;
      if (parts.push(folded.slice(copied, match.index), plain) > MOST_PARTS) text += parts.splice(0).join("");
      copied = match.index + found.length;
      if (plain.length === found.length) continue;
      shift += found.length - plain.length;
      this.ends.push(copied - shift);
      this.shifts.push(shift);
    }
    this.text = copied === 0 ? folded : text + parts.join("") + folded.slice(copied);
  }

  private inFolded(at: number): number {
    let low = 0;
    for (let high = this.ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.ends[middle] as number) <= at) low = middle + 1;
      else high = middle;
    }
    return at + (this.shifts[low - 1] ?? 0);
  }

  /** Where a stretch of this text lies in the folded one. */
  locate({ start, end }: Span): Span {
    return { start: this.inFolded(start), end: this.inFolded(end) };
  }
}
