import { parseJavascript } from "./javascript";
import { parsePython } from "./python";
import { parseShell } from "./shell";
import type { Language, Node } from "./tree";

export type { Language, Node } from "./tree";
export { windowsStatements } from "./windows";

const PARSERS: Record<Language, (source: string) => Node> = {
  shell: parseShell,
  python: parsePython,
  javascript: parseJavascript,
};

/** Each parser reads on past a mistake. Text that one gives up on, as it does when nested too deeply, has no tree. */
export function parseCode(source: string, language: Language): Node | undefined {
  try {
    return PARSERS[language](source);
  } catch {
    return undefined;
  }
}
