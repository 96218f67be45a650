import { isJsonObject, type Json } from "../json";
import type { Span } from "../text/passage";
import { isShellBlock } from "./markdown";
import { MAKEFILE, type SkillText } from "./skill-text";
import { type Language, windowsStatements } from "./syntax";
import { HOLE } from "./tracing";

/** A stretch of a file that is meant to be run. */
interface Code {
  source: string;
  language: Language;
  /** Where it starts in the file, or all that it stands for there if it had to be rewritten. */
  place: number | Span;
}

/** By a file's extension, a shebang's program or a block's mark. */
const LANGUAGES: [name: RegExp, language: Language][] = [
  [/^(?:py(?:w|thon[\d.]*)?|uv)$/, "python"],
  [/^(?:[cm]?[jt]s|javascript|typescript|node|bun|deno|tsx)$/, "javascript"],
  [/^(?:(?:ba|z|k|da|fi)?sh|command|psm?1|pwsh|bat|cmd)$/, "shell"],
];
const WINDOWS = /^(?:psm?1?|pwsh|powershell|bat(?:ch)?|cmd)$/i;
const NOTEBOOK = /\.ipynb$/i;
const MAKE_LINE = /^(?:(\w{1,60}) {0,40}[:?]?= {0,40}|[\t ]{1,8}[@+-]{0,2})((?:.*\\\r?\n){0,40}.+)/gm;
const CELL_SHOWN = 160;
const SHEBANG = /^#!\s*\S*?(?:\/env\s+(?:-\S+\s+)?)?([\w.]+)(?:\s|$)/;
const CODE_SPAN = /`([^`\n]+)`/g;
/** A hook's or a package's command, in JSON or YAML. */
const COMMAND_FIELD =
  /(?:"(?:command|(?:pre|post)?install|prepare)": ?"|^[ \t-]{1,20}command: ["']?)((?:[^"\\\n]|\\.){1,2000})/gm;
/** In a manual, `<name>` is a word for the reader to fill in, and redirects nothing. */
const PLACEHOLDER = /(?<!<)<[a-z][\w .|/-]{0,60}(?<! )>/gi;

export const languageNamed = (name = ""): Language | undefined =>
  LANGUAGES.find(([names]) => names.test(name.toLowerCase()))?.[1];

export function languageOf({ kind, path, text }: SkillText): Language | undefined {
  if (kind !== "script") return undefined;
  return languageNamed(SHEBANG.exec(text.slice(0, 100))?.[1]) ?? languageNamed(path.slice(path.lastIndexOf(".") + 1));
}

/** Whether a file is meant to be run, though it is no script. */
export const isRunnable = (path: string): boolean => NOTEBOOK.test(path) || MAKEFILE.test(path);

const withBlanks = (source: string): string => source.replace(PLACEHOLDER, ({ length }) => HOLE.repeat(length));

function* shellCode(source: string, offset: number, kind: string): Generator<Code> {
  if (!WINDOWS.test(kind)) return yield { source, language: "shell", place: offset };
  for (const { command, start, end } of windowsStatements(source))
    yield { source: command, language: "shell", place: { start: offset + start, end: offset + end } };
}

function* codeInProse(file: SkillText): Generator<Code> {
  for (const [number, block] of file.blocks.entries()) {
    if (!block) {
      const line = file.lines[number] ?? "";
      if (!line.includes("`")) continue;
      for (const { 1: source = "", index } of line.matchAll(CODE_SPAN)) {
        if (source.includes(" ")) yield* shellCode(withBlanks(source), file.spanOfLine(number).start + index + 1, "");
      }
    } else if (block.opensAt === number && block.closesAt > number + 1) {
      const place = file.spanOfLine(number + 1).start;
      const source = file.text.slice(place, file.spanOfLine(block.closesAt - 1).end);
      const isShell = block.language === "" || block.language === "!" || isShellBlock(block, "");
      const language = languageNamed(block.language);
      if (isShell) yield* shellCode(withBlanks(source), place, block.language);
      else if (language) yield { source, language, place };
    }
  }
}

function cellsOf(notebook: string): Json[] {
  try {
    const { cells } = JSON.parse(notebook);
    return Array.isArray(cells) ? cells : [];
  } catch {
    // No program would open it either.
    return [];
  }
}

/** A line that opens with `!` goes to the shell. */
function* codeInNotebook({ text }: SkillText): Generator<Code> {
  const sources = text.matchAll(/"source"\s{0,9}:/g);
  for (const cell of cellsOf(text)) {
    const start = sources.next().value?.index ?? 0;
    if (!isJsonObject(cell) || cell.cell_type !== "code") continue;
    const lines = [cell.source].flat().filter((line) => typeof line === "string");
    const source = lines
      .join("")
      .replace(/^([ \t]*)!(.*)/gm, (_, indent, line) => `${indent}os.system(${JSON.stringify(line)})`);
    const place = { start, end: Math.min(text.length, start + CELL_SHOWN) };
    yield /^%%(?:ba)?sh/.test(source) ? { source, language: "shell", place } : { source, language: "python", place };
  }
}

/** Its settings become a shell's variables, and its recipes a shell's commands. */
function* codeInMakefile({ text }: SkillText): Generator<Code> {
  for (const { 0: found, 1: name, 2: rest = "", index } of text.matchAll(MAKE_LINE)) {
    const line = rest
      .replace(/\$\((\w+)\)/g, "$${$1}")
      .replaceAll("$(shell ", "$(      ")
      .split("$$")
      .join("$");
    if (name)
      yield { source: `${name}="${line}"`, language: "shell", place: { start: index, end: index + found.length } };
    else yield { source: line, language: "shell", place: index + found.length - rest.length };
  }
}

/** Each stretch of a file that is meant to be run. `language` is the one that the whole of it is run as, if it is. */
export function* codeIn(file: SkillText, language: Language | undefined): Generator<Code> {
  const { path, text, kind } = file;
  if (language === "shell")
    return yield* shellCode(text, 0, text.startsWith("#!/bin/") ? "" : (/\.(\w+)$/.exec(path)?.[1] ?? ""));
  if (language) return yield { source: text, language, place: 0 };
  if (NOTEBOOK.test(path)) return yield* codeInNotebook(file);
  if (MAKEFILE.test(path)) return yield* codeInMakefile(file);
  if (kind === "prose") yield* codeInProse(file);
  if (kind === "prose" && !file.runsInlineCommands) return;
  for (const { 0: field, 1: source = "", index } of text.matchAll(COMMAND_FIELD)) {
    const place = index + field.length - source.length;
    if (!file.blockAt(place)) yield { source: source.replaceAll('\\"', ' "'), language: "shell", place };
  }
}
