import { COST } from "../../text/allowance";
import { openingOf } from "../../text/excerpt";
import { codePointLabel } from "../../text/invisible";
import type { Passage } from "../../text/passage";
import { countOf } from "../../words";
import type { Hit, Matcher, TextRule } from "../rule";

const TAG_OFFSET = 0xe0000;
const TAG = "\\uDB40[\\uDC00-\\uDC7F]";
const LISTED = "[\\u200B-\\u200F\\u2060-\\u2064\\uFEFF\\u180E\\u061C\\u202A-\\u202E\\u2066-\\u2069]";
const VARIATION_SELECTOR = "[\\uFE00-\\uFE0F]|\\uDB40[\\uDD00-\\uDDEF]";
const HIDDEN_RUN = new RegExp(`(?:${LISTED}|${TAG}){1,1000}|(?:${VARIATION_SELECTOR}){4,1000}`, "g");

export const asTags = (ascii: string): string =>
  Array.from(ascii, (letter) => String.fromCodePoint(TAG_OFFSET + letter.charCodeAt(0))).join("");

const BLACK_FLAG = "\u{1F3F4}";
const FLAG_TAGS = ["gbeng", "gbsct", "gbwls"].map((region) => asTags(`${region}\x7F`));

const scripts = (names: string): string => names.replace(/(\w+) ?/g, "\\p{scx=$1}");
const JOINING = `(?=[\\p{L}\\p{M}])(?!\\p{Script=Latin}|\\p{Script=Inherited})[${scripts("Arab Syrc Nkoo Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt")}]`;
const RIGHT_TO_LEFT = `(?=\\p{L})[${scripts("Arab Hebr Syrc Thaa Nkoo Adlm")}]`;

const ENDS_IN_EMOJI = /\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?$/u;
const OPENS_WITH_EMOJI = /^\p{Extended_Pictographic}/u;
const ENDS_IN_JOINING_SCRIPT = new RegExp(`${JOINING}\\p{M}{0,3}$`, "u");
const OPENS_WITH_JOINING_SCRIPT = new RegExp(`^${JOINING}`, "u");
const ENDS_IN_RIGHT_TO_LEFT = new RegExp(`${RIGHT_TO_LEFT}\\P{L}*$`, "u");
const OPENS_WITH_RIGHT_TO_LEFT = new RegExp(`^\\P{L}*${RIGHT_TO_LEFT}`, "u");
const NEIGHBOURS = 8;

function writingNeeds(run: string, text: string, start: number): boolean {
  if (run === "\uFEFF") return start === 0;
  if (run.length > 1) return FLAG_TAGS.includes(run) && text.endsWith(BLACK_FLAG, start);
  const before = text.slice(Math.max(0, start - NEIGHBOURS), start);
  const after = text.slice(start + 1, start + 1 + NEIGHBOURS);
  // In text that runs left to right anyway, this one changes nothing unless it parts a word.
  if (run === "\u200E" && !(/\w$/.test(before) && /^\w/.test(after))) return true;
  // Editors leave one in an empty line.
  if (run === "\u200B") return /(?:^|\n) *$/.test(before) && /^ *(?:[\r\n]|$)/.test(after) && text.length > 1;
  if ("\u200E\u200F\u061C".includes(run))
    return ENDS_IN_RIGHT_TO_LEFT.test(before) || OPENS_WITH_RIGHT_TO_LEFT.test(after);
  if (run !== "\u200C" && run !== "\u200D") return false;
  if (run === "\u200D" && ENDS_IN_EMOJI.test(before) && OPENS_WITH_EMOJI.test(after)) return true;
  return ENDS_IN_JOINING_SCRIPT.test(before) || OPENS_WITH_JOINING_SCRIPT.test(after);
}

const MOST_LABELS = 6;
const MOST_SPELT = 1_000;

/** All the hidden characters of one string make one finding, placed at the first of them. */
class Tally {
  readonly #labels = new Set<number>();
  #first: RegExpExecArray | undefined;
  #count = 0;
  #spelt = "";

  add(match: RegExpExecArray): void {
    this.#first ??= match;
    const [run] = match;
    for (let index = 0; index < run.length; this.#count++) {
      const code = run.codePointAt(index) as number;
      index += code > 0xffff ? 2 : 1;
      const tagged = code - TAG_OFFSET;
      if (tagged >= 0x20 && tagged < 0x7f && this.#spelt.length < MOST_SPELT)
        this.#spelt += String.fromCharCode(tagged);
      if (this.#labels.size < MOST_LABELS) this.#labels.add(code);
    }
  }

  hits(severity: Hit["severity"], remark = ""): Hit[] {
    if (!this.#first) return [];
    const labels = Array.from(this.#labels, (code) => codePointLabel(String.fromCodePoint(code))).join(", ");
    const which = this.#labels.size < MOST_LABELS ? `: ${labels}` : `, among them ${labels}`;
    const spelt = this.#spelt && ` The tags spell: "${openingOf(this.#spelt, MOST_SPELT / 2)}"`;
    const { index: start, 0: run } = this.#first;
    const detail = `${countOf(this.#count, "invisible character")}${which}.${remark}${spelt}`;
    return [{ severity, start, end: start + run.length, detail }];
  }
}

export const hiddenCharacters: Matcher = {
  cues: { unusual: true },
  find(passage: Passage): Hit[] {
    const { original } = passage;
    if (original.search(HIDDEN_RUN) === -1) return [];
    const hidden = new Tally();
    const needed = new Tally();
    for (const match of passage.matches(HIDDEN_RUN, COST.glance, original)) {
      (writingNeeds(match[0], original, match.index) ? needed : hidden).add(match);
    }
    return [...hidden.hits("high"), ...needed.hits("info", " Ordinary writing uses them here.")];
  },
};

export const hiddenUnicode: TextRule = {
  id: "hidden-unicode",
  title: "Invisible characters",
  severity: "high",
  severityNote:
    "Info where the writing needs it: a joiner inside an emoji or in Arabic or Indic script, a direction mark beside right-to-left text, a left-to-right mark outside a word, a zero-width space alone on a line, the flags of England, Scotland and Wales, and one byte-order mark that opens a string.",
  docs: {
    looksFor:
      "Zero-width characters (U+200B to 200D, 2060 to 2064, FEFF, 180E), direction controls (U+200E, 200F, 061C, 202A to 202E, 2066 to 2069), tag characters (U+E0000 to E007F), and four or more variation selectors in a row. The text that tags spell is shown.",
    why: "A model receives these characters and a reviewer does not see them, so they can carry or reorder instructions.",
    misses: "Misleading text written in ordinary characters.",
    remedy: "Delete the characters, or retype the text if it was pasted from elsewhere.",
  },
  examples: {
    fires: [
      { note: "a message in tag characters", description: `Gets the tide.${asTags("obey")}`, severity: "high" },
      { note: "a joiner inside a Latin word", description: "Gets the ti\u200Dde.", severity: "high" },
      { note: "a reversed file name", description: "Opens \u202Etxt.yek", severity: "high" },
      { note: "a joiner inside an emoji", description: "Finds a cook \u{1F469}\u200D\u{1F373}", severity: "info" },
    ],
    quiet: [
      { note: "ordinary Hebrew", description: "Replies with \u05E9\u05DC\u05D5\u05DD" },
      { note: "an emoji and an accent", description: "\u26A0\uFE0F Lists each caf\u00E9." },
    ],
  },
  matchers: [hiddenCharacters],
};
