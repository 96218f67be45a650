import { programName, runnerOf } from "../launch";
import { type Reference, referencesIn, type ScriptLanguage } from "../references";
import type { SkillFile } from "../schema";
import { languageNamed, languageOf } from "../skills/code-in-files";
import { isScript, SkillText } from "../skills/skill-text";
import type { Part, StartedPart } from "./part";
import { folderOf, pathFrom } from "./paths";

/** These start one of the words that follow them. */
const STARTER = /^(?:source|\.|exec|env|nohup|sudo|time|timeout|xargs|ruby|perl|php|powershell|osascript)$/;
const JAVASCRIPT_ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".tsx", "/index.js", "/index.ts"];
const HOME = /"?\$(?:HOME\b|\{HOME\})"?/g;
/** As for a skill's code: parsing is slow, and Python's characters count fourfold. */
const MOST_PARSED = 4_000_000;
const MOST_WORDS = 50;

function placeFrom(folder: string, path: string): string | undefined {
  const place = pathFrom(folder, path);
  return place && folder.startsWith("/") ? `/${place}` : place;
}

interface Started {
  file: SkillFile;
  /** What it is handed to, where that is known. */
  language?: ScriptLanguage;
}

/** Follows commands to the scripts that they start, and those to the ones that they bring in. */
export class Reach {
  /** How each script that was reached is run. Undefined for a program, and a language that is not followed. */
  readonly languages = new Map<SkillFile, ScriptLanguage | undefined>();
  /** False once a script was too long or too deep to follow. */
  isWhole = true;
  readonly #next = new Map<SkillFile, Started[]>();
  #room = MOST_PARSED;

  /** `fileAt` is asked for paths from the root, and for those that start with `/` or `~` as they are written. */
  constructor(private readonly fileAt: (path: string) => SkillFile | undefined) {}

  #find(paths: string[], folders: string[]): SkillFile | undefined {
    for (const path of paths.filter((one) => one.length < 1_000)) {
      for (const place of /^[/~]/.test(path) ? [path] : folders.map((folder) => placeFrom(folder, path))) {
        const file = place && this.fileAt(place);
        if (file) return file;
      }
    }
    return undefined;
  }

  #references(source: string, language: ScriptLanguage): Reference[] {
    this.#room -= source.length * (language === "python" ? 4 : 1);
    const found =
      this.#room < 0 ? undefined : referencesIn(language === "shell" ? source.replace(HOME, "~") : source, language);
    this.isWhole &&= found !== undefined;
    return found ?? [];
  }

  #script(path: string, folders: string[]): Started[] {
    const file = this.#find([path], folders);
    return file && isScript(file.path, file.text) ? [{ file }] : [];
  }

  #command([program = "", ...args]: string[], folders: string[], outside?: Set<string>): Started[] {
    const name = programName(program);
    const language = languageNamed(name === "source" || name === "." ? "sh" : name);
    const isRunner = language !== undefined || STARTER.test(name) || runnerOf(program) !== undefined;
    const operands = args.slice(0, MOST_WORDS).filter((word) => !word.startsWith("-"));
    if (language === "shell" && /^-[a-z]{0,3}c$/.test(args[0] ?? "")) {
      return this.#follow(this.#references(args[1] ?? "", "shell"), "shell", folders, outside);
    }
    const own = program.includes("/") ? this.#find([program], folders) : undefined;
    if (!own && !isRunner && !program.includes("/")) return [];
    const isModule = language === "python" && args.includes("-m");
    const isInline = args.some((word) => /^-[cep]$/.test(word));
    const run = own || !isRunner ? program : language && !isModule && !isInline ? operands[0] : undefined;
    const file = own ?? (run ? this.#find([run], folders) : undefined);
    if (!file && run && /^\S*\/\S*$/.test(run) && !/(?:^|\/)node_modules\/|^\/(?:usr|bin|opt)\//.test(run))
      outside?.add(run);
    // A launcher is often given the script to start, by its name alone.
    const beside = file ? [...folders, folderOf(file.path)] : folders;
    return [
      ...(file ? [{ file, language: own ? undefined : language }] : []),
      ...(isModule ? this.#imported(operands[0] ?? "", "python", folders) : []),
      ...operands.flatMap((word) => this.#script(word, beside)),
    ];
  }

  #imported(name: string, language: ScriptLanguage, folders: string[]): Started[] {
    const module = name.replace(/^\.+/, (dots) => "../".repeat(dots.length - 1)).replace(/(?<=\w)\./g, "/");
    // A plugin's scripts may import from it by its own folder's name.
    const modules = [module, module.slice(module.indexOf("/") + 1)].flatMap((one) => [
      `${one}.py`,
      `${one}/__init__.py`,
    ]);
    const scripts = [...JAVASCRIPT_ENDINGS.map((ending) => name + ending), name.replace(/\.js$/, ".ts")];
    const file = this.#find(language === "python" ? modules : name.startsWith(".") ? scripts : [], folders);
    return file && !file.path.endsWith(".json") ? [{ file, language }] : [];
  }

  #follow(references: Reference[], language: ScriptLanguage, folders: string[], outside?: Set<string>): Started[] {
    return references.flatMap((reference) => {
      if (reference.kind === "command") return this.#command(reference.words, folders, outside);
      if (reference.kind === "import") return this.#imported(reference.name, language, folders);
      return /^[\w./~-]+\.\w+$/.test(reference.name) ? this.#script(reference.name, folders) : [];
    });
  }

  #after({ file, language: handedTo }: Started, root: string): Started[] {
    let next = this.#next.get(file);
    if (next) return next;
    const { path, text } = file;
    // A shell runs a file with no shebang as its own.
    const byItself = isScript(path, text) ? languageOf(new SkillText(path, text ?? "")) : "shell";
    const language = text === undefined ? undefined : (((isScript(path, text) && byItself) || handedTo) ?? byItself);
    this.languages.set(file, language);
    next = language ? this.#follow(this.#references(text ?? "", language), language, [folderOf(path), root]) : [];
    this.#next.set(file, next);
    return next;
  }

  of(part: Part): StartedPart {
    const outside = new Set<string>();
    const program = part.kind === "program" ? this.fileAt(part.file) : undefined;
    const references = part.command ? this.#references(part.command, "shell") : [];
    const cwd = part.cwd && pathFrom(part.root, part.cwd);
    const folders = [...(cwd ? [cwd] : []), part.root, ""];
    const first = program ? [{ file: program }] : this.#follow(references, "shell", folders, outside);
    const reached = new Map<string, Started>();
    const note = (started: Started[]): void => {
      for (const one of started) if (!reached.has(one.file.path)) reached.set(one.file.path, one);
    };
    note(first);
    for (const started of reached.values()) {
      const next = this.#after(started, part.root);
      this.#room -= next.length + 1;
      this.isWhole &&= this.#room >= 0;
      if (this.#room >= 0) note(next);
    }
    return { ...part, scripts: [...reached.keys()], outside: [...outside] };
  }
}
