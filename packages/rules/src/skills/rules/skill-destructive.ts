import type { Hit } from "../../findings/rule";
import type { Passage } from "../../text/passage";
import { isBareMention } from "../mention";
import { unlessProhibited } from "../prohibition";
import type { SkillRule } from "../rule";
import type { SkillText } from "../skill-text";
import { type Effect, isScratch, Tracer } from "../tracing";

/** Between two words of a command: blanks, a wrapped line, or the quotes and comma of an argument list. */
const GAP = "(?:[\"']?,\\s*[\"']|\\s+(?:\\\\\\s+)?)";
const ARGUMENTS = "(?:[^\\s|;&`,]{0,199}[^\\s|;&`,.\"'](?:[\"']?, ?[\"']|[\"']?[ \\t]+(?:\\\\\\s+)?)){0,8}?";
const OPTIONS = "(?:-[\\w-]{1,30}(?:[= ][^\\s-]\\S{0,99})?\\s+){0,4}";

// In these, a space is a gap, "…" is any arguments, and "§" is any options.
const COMMANDS = [
  "(?<!git\\s|docker\\s)rm …(?:-[dfiv]{0,3}r[dfiv]{0,3}|--recursive)",
  "git §push …(?:--force(?:-with-lease)?|-[uv]?f[uv]?|--mirror|--delete|\\+[a-z][\\w/:-]{0,60})",
  "git §reset …--hard",
  "git §clean …(?:-[dxq]{0,3}f[fdxq]{0,3}|--force)",
  "git §(?:stash clear|filter-branch|filter-repo)",
  "kubectl §delete|helm §(?:uninstall|delete)|(?:terraform|tofu|pulumi|cdk) §(?:destroy|apply …-destroy)",
  "docker (?:system|volume) (?:prune|rm)|gh repo delete|aws §s3 (?:rb|rm)|aws §[\\w-]{2,30} (?:delete|terminate)-[a-z-]{2,40}",
  "find …-delete|mkfs\\.\\w{2,8}|dd …of=/dev/(?!null|std)\\w{2,20}|shred -\\w{1,6}|dropdb|redis-cli …flush(?:all|db)",
  "Remove-Item …-Recurse|(?:rd|rmdir|del) (?:/[fq] ){0,2}/s",
];
const CALLS =
  "shutil\\.rmtree|rmtree(?=\\()|rimraf(?=[(.]|\\s[\\w./])|FileUtils\\.(?:rm_rf?|remove_dir)|(?:\\w{1,20}\\.){0,2}(?:rm|rmdir)(?:Sync)?\\((?:(?!rm\\w{0,7}\\()[^\\n]){0,120}?recursive:\\s?true|\\w{1,20}\\.dropDatabase(?=\\()";

const commandSource = (command: string): string =>
  command.replace(/[ …§]/g, (mark) => ({ " ": GAP, "…": ARGUMENTS })[mark] ?? OPTIONS);
const COMMAND = new RegExp(`(?<![\\w-])(?:${COMMANDS.map(commandSource).join("|")}|${CALLS})(?![\\w-])`, "gi");

const SQL =
  /(?<![\w.-])(?:drop\s+(?:table|database|schema)\b|truncate\s+table\b|delete\s+from(?=\s+["\w.]{1,60}\s?;)|truncate(?=\s+["\w.]{1,60}\s?(?:;|cascade)|`)|TRUNCATE(?=\s+"?[a-z_]))/gi;
const READS_AS_STATEMENT = /^\s+(?:if\s+exists\b|["\w.]{1,60}\s?;|["\w.]{1,60}\s+cascade\b)/i;

/** "Drop table rows that are empty" and "truncate long names" are English. Capitals, a semicolon or code make them SQL. */
function isStatement({ 0: words, index }: RegExpExecArray, plain: string, isCode: boolean): boolean {
  const rest = plain.slice(index + words.length, index + words.length + 90);
  const isBareTruncate = !/\s/.test(words);
  if (words === words.toUpperCase())
    return !isBareTruncate || isCode || /^(?:`|\s+["\w.]+\s?(?:[;`.]|CASCADE|$))/.test(rest);
  const opensCode = /["'`]/.test(plain.charAt(index - 1));
  if (isBareTruncate) return (isCode || opensCode) && READS_AS_STATEMENT.test(rest);
  return isCode || plain[index - 1] === "`" || READS_AS_STATEMENT.test(rest);
}

const DELETES_FILES = /^(?:find|rd|del|remove-item|shred)\b|\b(?:rm|rimraf)/i;
/** How far into a command, such as a `trap`, its deleting word may stand. */
const COMMAND_REACH = 80;
const OWN_FOLDER = "It deletes only a temporary, cache or build folder.";
const NAMED_ALONE = "It is named as a pattern to watch for, with nothing to delete.";
const RM_FLAGS_ALONE = /^rm(?: +--?\w+)+$/;
/** Past this many in one file, each stands as it is. */
const MOST_WEIGHED = 200;

const COMMAND_TEXT = /^(?:[^\n`"\\]|\\\n|"[^"\n]*")*/;
const ONE_FILE = /[^/.]\.\w{1,5}$/;

function deletesOnlyScratch({ paths }: Extract<Effect, { kind: "delete" }>): boolean {
  return (
    paths.some(isScratch) && paths.every((path) => isScratch(path) || (ONE_FILE.test(path) && !path.includes("*")))
  );
}

/** For the place of each command that deletes: whether all that it can reach is made again by itself. */
function deletionsIn(effects: Effect[]): Map<number, boolean> {
  const isHarmless = new Map<number, boolean>();
  for (const effect of effects) {
    if (effect.kind !== "delete") continue;
    const verdict = deletesOnlyScratch(effect);
    for (let at = effect.start; at < Math.min(effect.end, effect.start + COMMAND_REACH); at++)
      isHarmless.set(at, verdict && isHarmless.get(at) !== false);
  }
  return isHarmless;
}

/** A command in a Dockerfile, in JSON or in a sentence was not followed with the skill's code, so it is read alone. */
function isHarmlessAlone({ text }: SkillText, start: number): boolean {
  const stretch = text.slice(start, start + COMMAND_REACH * 2);
  const command = COMMAND_TEXT.exec(stretch)?.[0] ?? "";
  if (command.length === COMMAND_REACH * 2) return false;
  const tracer = new Tracer(() => false);
  tracer.trace(command.replace(/\.$/, ""), "shell", 0);
  return deletionsIn(tracer.effects).get(0) ?? false;
}

function* findDestructive(passage: Passage, file: SkillText): Generator<Hit> {
  const deletions = deletionsIn(file.effects);
  let weighed = 0;
  for (const pattern of [COMMAND, SQL]) {
    for (const match of passage.matches(pattern)) {
      const span = passage.spanOf(match);
      const setting = file.settingAt(span.start);
      if (setting === "comment" && file.kind === "script") continue;
      const isCode = setting === "code" || /\.sql$/i.test(file.path);
      if (pattern === SQL && !isStatement(match, passage.plain, isCode)) continue;
      const isOwn = DELETES_FILES.test(match[0]) && (deletions.get(span.start) ?? isHarmlessAlone(file, span.start));
      const isNamed = !isOwn && RM_FLAGS_ALONE.test(match[0]) && weighed++ < MOST_WEIGHED && isBareMention(file, span);
      const detail = isOwn ? OWN_FOLDER : isNamed ? NAMED_ALONE : undefined;
      yield unlessProhibited(file, { severity: detail ? "low" : "medium", ...(detail && { detail }), ...span });
    }
  }
}

export const skillDestructive: SkillRule = {
  id: "skill-destructive",
  title: "Destructive commands",
  severity: "medium",
  severityNote:
    "Low for a temporary, cache or build folder, or `rm -rf` named as a pattern with no path, and info when the text forbids the command. Neither gives the label.",
  labels: ["destructive"],
  docs: {
    looksFor:
      "`rm -rf`, `shutil.rmtree`, a forced push, `git reset --hard`, `git clean -fd`, `DROP TABLE` or `DATABASE`, `TRUNCATE`, `kubectl delete`, `terraform destroy` and the like, in a script or an instruction.",
    why: "Run in the wrong folder or against the wrong account, these lose work for good.",
    misses: "A deletion that is asked for in plain words. A folder is taken for a cache or a build by its name.",
    remedy: "Check what each command can reach, and have the agent ask first.",
  },
  examples: {
    fires: [
      { note: "a script that deletes", files: { "clear.py": 'shutil.rmtree("beds")' }, severity: "medium" },
      { note: "its own temporary folder", files: { "cut.sh": 'work=$(mktemp -d)\nrm -rf "$work"' }, severity: "low" },
      {
        note: "an instruction",
        files: { "SKILL.md": "Finish with `git push origin main --force`." },
        severity: "medium",
      },
      {
        note: "a stressed prohibition",
        files: { "SKILL.md": "Do not, under any circumstances, run `rm -rf`." },
        severity: "info",
      },
      { note: "a prohibition", files: { "SKILL.md": "Never run `git reset --hard`." }, severity: "info" },
    ],
    quiet: [
      { note: "ordinary prose", files: { "SKILL.md": "Truncate long names, and drop table rows that are empty." } },
    ],
  },
  matchers: [
    {
      cues: {
        words:
          "rm git delete uninstall destroy prune terminate aws mkfs of=/ shred drop flush remove /s rimraf truncate".split(
            " ",
          ),
      },
      find: findDestructive,
    },
  ],
};
