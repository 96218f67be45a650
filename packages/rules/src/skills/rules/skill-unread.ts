import { openingOf } from "../../text/excerpt";
import { countOf } from "../../words";
import { languageOf } from "../code-in-files";
import { type Format, formatOf } from "../formats";
import type { Skill, SkillObservation, SkillRule } from "../rule";
import { isScript, SkillText } from "../skill-text";

const NOT_OPENED: Partial<Record<Format, Pick<SkillObservation, "severity" | "detail">>> = {
  locked: {
    severity: "medium",
    detail: "An archive that is locked with a password, so nothing can check what it holds.",
  },
  archive: { severity: "low", detail: "An archive is not opened. It may hold scripts or instructions." },
  document: { severity: "low", detail: "An Office file or a PDF is not opened. It may hold instructions or macros." },
  other: { severity: "low", detail: "It is not text, and not a known kind of image, font or recording." },
};

function* unopenedFiles({ files }: Skill): Generator<SkillObservation> {
  const media: string[] = [];
  for (const file of files) {
    const format = formatOf(file);
    if (format === "media") media.push(file.path);
    const verdict = format && NOT_OPENED[format];
    if (verdict) yield { ...verdict, file: file.path, line: 1, excerpt: openingOf(file.path) };
  }
  const [first] = media;
  if (first === undefined) return;
  const detail = `The rules do not look at images, fonts or recordings, of which the skill has ${countOf(media.length, "file")}.`;
  yield { severity: "info", file: first, line: 1, excerpt: openingOf(first), detail };
}

const COMPILED = /\.(?:go|rs|c|cc|cpp|cs|java|kt|scala|swift|m|zig|dart|exs?)$/i;

/** A script can be run as it is, while other source is most often a sample. */
function* unfollowedFiles({ files }: Skill): Generator<SkillObservation> {
  const scripts = files.filter(
    ({ path, text }) => text && isScript(path, text) && !languageOf(new SkillText(path, text)),
  );
  const sources = files.filter(({ path, text }) => text && COMPILED.test(path));
  for (const [severity, some] of [
    ["low", scripts],
    ["info", sources],
  ] as const) {
    const [first] = some;
    const detail = `Code in this language is not followed, so only its words were searched. The skill has ${countOf(some.length, "such file")}.`;
    if (first) yield { severity, file: first.path, line: 1, excerpt: openingOf(first.path), detail };
  }
}

export const skillUnread: SkillRule = {
  id: "skill-unread",
  title: "A part that was not read",
  severity: "medium",
  severityNote:
    "Medium for a locked archive, a file that is run though it was not read, and code that could not be followed; info for images, fonts, recordings and source that has to be compiled; otherwise low.",
  labels: [],
  docs: {
    looksFor:
      "Archives, Office files, PDFs and other files that are not text, which are hashed but not opened. Code in a language that is not followed. Symbolic links, submodules, text that does not decode, and files over a limit or missing from an archive, which also make the report incomplete.",
    why: "An agent may still read or run it, and no other rule has seen it.",
    misses: "Files that the skill fetches or writes later.",
    remedy: "Put the content in the skill's folder as plain text, or read that part yourself.",
  },
  examples: {
    fires: [
      { note: "a symbolic link", files: { "notes.md": { linkTo: "../../notes.md" } }, severity: "low" },
      { note: "a script in another language", files: { "plan.rb": 'puts "beans"' }, severity: "low" },
      { note: "an archive", files: { "steps.zip": "PK\x03\x04\x14\x00\x00\x00" }, severity: "low" },
      {
        note: "a script in Git's own folder",
        files: { "SKILL.md": "Start with `sh .git/setup`." },
        severity: "medium",
      },
    ],
    quiet: [{ note: "an ordinary file", files: { "notes.md": "Plant beans in May." } }],
  },
  effects(effect, _, code) {
    if (effect.kind === "unfollowed")
      return {
        severity: "medium",
        detail: "This code is too long or nests too deeply to follow, so only its words were searched.",
      };
    if (effect.kind !== "run" || !effect.path || !effect.language) return undefined;
    const isUnread =
      code.fileAt(effect.path)?.magic !== undefined || /^\.git\/(?!hooks\/(?:pre|post|commit)-)/.test(effect.path);
    return isUnread ? { severity: "medium", detail: "It runs a file whose content was not read." } : undefined;
  },
  *check(skill) {
    const targets = new Map(skill.files.map(({ path, target }) => [path, target]));
    for (const { path = ".", reason } of skill.gaps) {
      const target = targets.get(path);
      const excerpt = openingOf(target === undefined ? path : `${path} -> ${target}`);
      yield { severity: "low", file: path, line: 1, excerpt, detail: openingOf(reason, 400) };
    }
    yield* unopenedFiles(skill);
    yield* unfollowedFiles(skill);
  },
};
