import type { SkillFile } from "../schema";
import { codeIn, languageOf } from "./code-in-files";
import { isScript, type SkillText } from "./skill-text";
import type { Language } from "./syntax";
import { type Effect, HOLE, Tracer } from "./tracing";

/** Embedded data, which a parser passes over quickly. */
const LONG_RUN = /(?<![\w+/=])[\w+/=]{200}[\w+/=]*/g;

/** Parsing is the slowest step by far, so one skill gets this many characters of it. Python's count fourfold. */
const MOST_PARSED = 4_000_000;
const COST_OF_STARTING = 20;

/** Follows the code of one skill's files, within one limit for them all. */
export class SkillCode {
  /** Files that something in the skill hands to an interpreter, though they are not named as its scripts are. */
  readonly disguised = new Map<SkillFile, Language>();
  readonly #files: Map<string, SkillFile>;
  #room = MOST_PARSED;

  constructor(files: SkillFile[]) {
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  /** The skill's own file at a path that may start with an unknown folder, such as the skill's. */
  fileAt(path: string): SkillFile | undefined {
    const below = path.slice(path.lastIndexOf(HOLE) + 1).replace(/^(?:\.{0,2}\/)+/, "");
    return this.#files.get(below) ?? this.#files.get(`scripts/${below}`);
  }

  effectsOf(file: SkillText, runAs = languageOf(file)): Effect[] {
    const tracer = new Tracer((path) => this.fileAt(path) !== undefined);
    for (const { source, language, place } of codeIn(file, runAs)) {
      const cost =
        ((source.length < 100_000 ? source : source.replace(LONG_RUN, "")).length + COST_OF_STARTING) *
        (language === "python" ? 4 : 1);
      if (cost > this.#room) {
        tracer.giveUp(source, place);
        break;
      }
      this.#room -= cost;
      // A carriage return would end up in the last word of each command.
      tracer.trace(source.replace(/(\\?)\r\n/g, " $1\n"), language, place);
    }
    for (const effect of tracer.effects) {
      if (effect.kind !== "run" || !effect.path || !effect.language) continue;
      const run = this.fileAt(effect.path);
      if (run?.text && !isScript(run.path, run.text)) this.disguised.set(run, effect.language);
    }
    return tracer.effects;
  }
}
