import { isSkillManifest } from "../normalise";
import type { Span } from "../text/passage";
import { Claims } from "./claims";
import { type CodeBlock, codeBlocksByLine } from "./markdown";
import type { Effect } from "./tracing";

const SCRIPT = /\.(?:pyw?|(?:ba|z|k|fi)?sh|command|[cm]?[jt]sx?|rb|psm?1|bat|cmd|pl|php|vbs|applescript|lua|nu|r|jl)$/i;
const PROSE = /(?:\.(?:mdx?|mdc|markdown|txt|rst|adoc)|(?:^|\/)[^./]+)$/i;
export const MAKEFILE = /(?:^|\/)(?:(?:GNU)?makefile|\.?justfile)$|\.mk$/i;
const SLASH_COMMENTS = /(?:^|\.)(?:[cm]?[jt]sx?|javascript|typescript|php|go|java|rust|c|cpp|csharp)$/i;
/** Past this a line is machine-made, and is not searched for where a comment starts. */
const LONGEST_LINE = 500;
const LF = 10;
const CR = 13;

export function isScript(path: string, text = ""): boolean {
  return SCRIPT.test(path) || text.startsWith("#!");
}

function endsInComment(lead: string, slashes: boolean): boolean {
  const code = lead.replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "");
  const opener = code.search(slashes ? /(?<![:\\])\/\/|(?:\/\*|^\s*\*\s)(?!.*\*\/)/ : /(?:^|\s)#(?!!)/);
  return opener !== -1 && !/["'`]/.test(code.slice(0, opener));
}

/** One text file of a skill, and what kind of text stands at each place in it. */
export class SkillText {
  readonly path: string;
  readonly text: string;
  readonly kind: "script" | "prose" | "data";
  /** What its code would do, once that has been followed. */
  effects: Effect[] = [];
  readonly #manifest: SkillText | undefined;
  #claims: Claims | undefined;
  #asksYesOrNo: boolean | undefined;
  #lines: string[] | undefined;
  #starts: number[] | undefined;
  #blocks: (CodeBlock | undefined)[] | undefined;

  constructor(path: string, text: string, manifest?: SkillText) {
    this.#manifest = manifest;
    this.path = path;
    this.text = text;
    const isProse = PROSE.test(path.slice(-300)) && !MAKEFILE.test(path);
    this.kind = isScript(path, text) ? "script" : isProse ? "prose" : "data";
  }

  /** The name that the manifest gives the skill. */
  get skillName(): string | undefined {
    return /^name: *["']?([\w-]{1,64})/m.exec((this.#manifest ?? this).text.slice(0, LONGEST_LINE))?.[1];
  }

  /** Whether the skill's manifest, or this file's own prose, speaks of a topic. */
  mentions(topic: RegExp): boolean {
    return this.#ownClaims.mention(topic) || (this.#manifest?.mentions(topic) ?? false);
  }

  /** Whether either names the service behind a host. */
  namesHost(host: string): boolean {
    return this.#ownClaims.nameHost(host) || (this.#manifest?.namesHost(host) ?? false);
  }

  /** Whether it puts a question that takes a yes or a no. */
  get asksYesOrNo(): boolean {
    this.#asksYesOrNo ??= /[[(]y(?:es)?\/no?[\])]/i.test(this.text);
    return this.#asksYesOrNo;
  }

  get #ownClaims(): Claims {
    this.#claims ??= new Claims(this.kind === "prose" ? this.lines.filter((_, number) => !this.blocks[number]) : []);
    return this.#claims;
  }

  /** Whether a client expands `` !`command` `` in this file before the model sees it. */
  get runsInlineCommands(): boolean {
    return (
      isSkillManifest(this.path.slice(this.path.lastIndexOf("/") + 1)) ||
      /(?:^|\/)commands\/.{1,200}\.md$/i.test(this.path)
    );
  }

  get lines(): string[] {
    this.#lines ??= this.text.split(this.text.includes("\r") ? /\r\n?|\n/ : "\n");
    return this.#lines;
  }

  /** The fenced block of each line. Only prose has any. */
  get blocks(): (CodeBlock | undefined)[] {
    this.#blocks ??= this.kind === "prose" ? codeBlocksByLine(this.lines) : [];
    return this.#blocks;
  }

  get #lineStarts(): number[] {
    if (this.#starts) return this.#starts;
    const { text } = this;
    this.#starts = [0];
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === LF || (code === CR && text.charCodeAt(index + 1) !== LF)) this.#starts.push(index + 1);
    }
    return this.#starts;
  }

  /** The line that holds an offset, counted from 0. */
  lineAt(offset: number): number {
    const starts = this.#lineStarts;
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  spanOfLine(line: number): Span {
    const start = this.#lineStarts[line] ?? 0;
    return { start, end: start + (this.lines[line]?.length ?? 0) };
  }

  blockAt(offset: number): CodeBlock | undefined {
    return this.blocks[this.lineAt(offset)];
  }

  /** The part of a line before an offset, or as much of its end as is worth reading. */
  lineBefore(offset: number): string {
    return this.text.slice(Math.max(this.#lineStarts[this.lineAt(offset)] ?? 0, offset - LONGEST_LINE), offset);
  }

  settingAt(offset: number): "code" | "comment" | "prose" {
    const lead = this.lineBefore(offset);
    const block = this.blockAt(offset);
    if (this.runsInlineCommands && /(?:^|\s)!`[^`]*$/.test(lead)) return "code";
    if (this.kind !== "script" && (!block || /^(?:md|markdown|te?xt)$/.test(block.language))) return "prose";
    const slashes = SLASH_COMMENTS.test(block?.language ?? this.path);
    return lead.length < LONGEST_LINE && endsInComment(lead, slashes) ? "comment" : "code";
  }
}
