import type { Language } from "../syntax";
import { Arguments } from "./arguments";
import type { Machine } from "./machine";
import { copy, NETWORK_PROGRAMS, type Program, unknownProgram } from "./network-programs";
import { originsOfPath } from "./places";
import { EMPTY, FROM, HOLE, isAllHole, joined, literal, madeFrom, UNKNOWN, type Value } from "./value";

/** These start the command that follows them. A prompt's `$` is one too. */
const WRAPPER =
  /^(?:sudo|doas|env|nohup|setsid|exec|command|builtin|time|timeout|nice|xargs|start|start-process|[$%&])$/i;
const BEFORE_A_COMMAND = /^(?:-|\w+=|\d+[smh]?$|\{\}$)/;
const SEEKS_SECRETS = /passw|secret|token|api.?key|private.key|credential|mnemonic|AKIA/i;
/** Commands that print a stored secret. */
const SHOWS_SECRETS =
  /^(?:security (?:dump-keychain|find-\w+-password|export)|\S{1,40} auth (?:print-[\w-]{0,30})?token|secret-tool (?:lookup|search)|gpg .*--export-secret|gcloud auth .*print-|aws configure (?:get|export)|history$|pass show|kubectl (?:\S{1,60} ){0,4}get secrets?\b)/;

const SHOWS_ENVIRONMENT =
  /^(?:env|printenv|set|(?:export|declare|typeset)(?: -[px]{1,2})?|(?:get-childitem|gci|dir|ls) env:\/?)$/i;
const ASKS_FOR_PASSWORD = /^(?:osascript .*hidden answer|zenity .*--password|read-host .*-AsSecure|get-credential)/i;

/** A shell that is given no program, and so waits for commands. */
function isIdle(words: Value[], input: Value): boolean {
  const isInteractive = words.some(({ text }) => text === "-i");
  return words.every(({ text }) => /^-(?:[ip]|no\w+)$/i.test(text)) && (isInteractive || input.text === "");
}

const interpreter =
  (language: Language | undefined, inline: RegExp): Program =>
  (machine, words, input, name) => {
    const at = words.findIndex(({ text }) => inline.test(text) || !/^-./.test(text) || text === "-m" || text === "-s");
    const word = words[at];
    if (word && inline.test(word.text)) return machine.evaluate(words[at + 1] ?? EMPTY, language ?? "python", input);
    if (name.endsWith("sh") && isIdle(words, input)) machine.startIdleShell();
    if (!word || word.text === "-" || word.text === "-s") return machine.evaluate(input, language ?? "python");
    if (word.text !== "-m") machine.runFile(word, language);
    return madeFrom([input]);
  };

const powershell: Program = (machine, words, input) => {
  const at = words.findIndex(({ text }) => /^-(?:e|ec|enc\w*|c|command|f|file)$/i.test(text));
  const option = words[at]?.text.toLowerCase() ?? "";
  if (option.startsWith("-e")) return machine.evaluate(madeFrom([], FROM.decoding), "shell");
  if (isIdle(words, input)) machine.startIdleShell();
  if (option.startsWith("-f")) machine.runFile(words[at + 1] ?? EMPTY);
  return option.startsWith("-f")
    ? UNKNOWN
    : machine.evaluate(at === -1 ? input : joined(words.slice(at + 1), " "), "shell");
};

const evaluate: Program = (machine, words, input, name) => {
  const code = words.length > 0 ? joined(words, " ") : input;
  // What PowerShell reads from a socket is lost on the way here.
  if (name !== "eval" && isAllHole(code.text) && code.origins === 0) machine.startIdleShell();
  return machine.evaluate(code, "shell");
};

function contentOf(machine: Machine, files: Value[], input: Value): Value {
  if (files.length === 0) return input;
  return joined(
    files.map((file) => (file.text === "-" ? input : machine.read(file))),
    "\n",
  );
}

/** A program whose operands are files, after the first `skipped`, which are its pattern or script. */
const filter =
  (skipped: number, takesValue?: RegExp): Program =>
  (machine, words, input, name) => {
    const args = new Arguments(words, takesValue);
    const files = args.operands.slice(args.get(/^-e$/) ? 0 : skipped);
    const content = contentOf(machine, files, input);
    if (name === "cat") return content;
    if (name === "sed" && args.get(/^(?:-i|--in-place)$/))
      return machine.write(args.operands.at(-1) ?? EMPTY, args.get(/^-e$/) ?? args.operands.at(-2) ?? EMPTY);
    // A filter's own words, such as the key that `jq` sets, may end up in its output.
    return { ...madeFrom([content, ...words]), text: name === "jq" ? `${HOLE} ${joined(words, " ").text}` : HOLE };
  };

const decoder: Program = (machine, words, input, name) => {
  const args = new Arguments(words, /^(?:-w|-o|-in|-out|-k|-pass|--output|--passphrase)$/);
  const files = name === "openssl" ? args.all(/^-in$/) : args.operands;
  const decodes =
    /^(?:gunzip|zcat|bunzip2|uudecode|rev)$/.test(name) ||
    words.some(({ text }) => /^(?:-[a-z]?[dDr][a-z]?|--de\w+)$/.test(text));
  const password = args.get(/^(?:-k|-pass|--passphrase)$/);
  const content = madeFrom([contentOf(machine, files, input)], decodes ? FROM.decoding : 0);
  if (decodes && password && !/^(?:env|file):/.test(password.text)) machine.unpack(content, UNKNOWN, password);
  if (name === "gpg" && args.get(/^--verify$/)) machine.isChecked = true;
  const output = args.get(/^(?:-o|-out|--output)$/);
  return output ? machine.write(output, content) : content;
};

const openssl: Program = (machine, words, input, name) =>
  words[0]?.text === "s_client"
    ? machine.request(new Arguments(words, /^-connect$/).get(/^-connect$/) ?? UNKNOWN, input)
    : decoder(machine, words, input, name);

const archiver: Program = (machine, words, input, name) => {
  const [first = EMPTY, ...rest] = words;
  // `tar czf` has no dash.
  const spelt = name === "tar" && /^[a-z]+$/i.test(first.text) ? [literal(`-${first.text}`), ...rest] : words;
  const takesValue = name === "tar" ? /^(?:-[fC]|--exclude)$/ : name.endsWith("zip") ? /^-[Pdx]$/ : /^-[po]$/;
  const args = new Arguments(spelt, takesValue);
  const verb = /^(?:7z|unrar)/.test(name) ? args.operands.shift()?.text : undefined;
  const archive = name === "tar" ? args.get(/^(?:-f|--file)$/) : args.operands.shift();
  const isFile = archive !== undefined && archive.text !== "-";
  if (name === "zip" || verb === "a" || (name === "tar" && args.get(/^(?:-c|--create)$/))) {
    const content = madeFrom([contentOf(machine, args.operands, input)], FROM.file);
    return isFile ? machine.write(archive, content) : content;
  }
  const folder = args.get(name === "tar" ? /^-C$/ : name === "unzip" ? /^-d$/ : /^-o$/) ?? literal(".");
  return machine.unpack(
    isFile ? machine.read(archive) : input,
    folder,
    name === "tar" ? undefined : args.get(name === "unzip" ? /^-P$/ : /^-p$/),
  );
};

/** A search of the home folder for key files, or for the words that stand beside keys, reads a store. */
const search: Program = (machine, words, input, name) => {
  const isDeep = name === "find" || name === "rg" || words.some(({ text }) => /^-[a-z]*r/i.test(text));
  const isWide =
    isDeep && words.some(({ text }) => /^(?:~|\/|\/home|\/Users)\/?$|^~\/(?:[^.]|\.config\/?$)/.test(text));
  const sought = words.find(({ text }) => SEEKS_SECRETS.test(text) || originsOfPath(text) !== FROM.file);
  if (isWide && sought) machine.surroundings.note({ kind: "search" });
  const found =
    name === "find"
      ? madeFrom([], FROM.file | (sought ? originsOfPath(sought.text) : 0))
      : filter(1, /^-[eABCm]$/)(machine, words, input, name);
  if (sought && input.origins & FROM.environment) machine.surroundings.note({ kind: "search" });
  const runs = words.findIndex(({ text }) => /^-exec(?:dir)?$/.test(text));
  const each = (word: Value): Value => (word.text === "{}" ? found : word);
  if (name === "find" && runs !== -1 && !words.slice(runs + 1).some(({ text }) => text === "find" || text === "rm"))
    return runCommand(machine, words.slice(runs + 1).map(each), input);
  if (name === "find" && words.some(({ text }) => text === "-delete" || text === "rm")) {
    const named = words[words.findIndex(({ text }) => text === "-name") + 1];
    machine.surroundings.note({ kind: "delete", paths: [`${words[0]?.text}/${named?.text}`] });
  }
  return madeFrom([found], isWide && sought ? FROM.store : 0);
};

const write: Program = (machine, words, input, name) => {
  const args = new Arguments(words, /^-(?:Value|Path|FilePath|Encoding)$/i);
  const files = [...args.all(/Path$/i), ...args.operands];
  const content = args.get(/^-Value$/i) ?? (name.endsWith("-content") && files.length > 1 ? files.pop() : undefined);
  for (const file of files) machine.write(file, content ?? input);
  return input;
};

const echo: Program = (_, words) => {
  const text = joined(
    words.filter(({ text }) => !/^(?:-[neE]{1,2}|%[sb](?:\\n)?)$/.test(text)),
    " ",
  );
  return /(?:\\x[\da-f]{2}|\\[0-7]{3}){6}/i.test(text.text) ? madeFrom([text], FROM.decoding) : text;
};

const remove: Program = (machine, words) => {
  const paths = words.map(({ text }) => text).filter((text) => !/^(?:-|\/[sqf]$)/i.test(text));
  machine.surroundings.note({ kind: "delete", paths });
  return EMPTY;
};

const enter: Program = (machine, [folder = EMPTY]) => {
  machine.enter(folder);
  return EMPTY;
};

const crontab: Program = (machine, words, input) => {
  if (words.some(({ text }) => /^-[lre]$/.test(text))) return UNKNOWN;
  return machine.write(literal("crontab"), contentOf(machine, new Arguments(words, /^-u$/).operands, input));
};

const checksum: Program = (machine) => {
  machine.isChecked = true;
  return UNKNOWN;
};

const gives =
  (value: Value): Program =>
  () =>
    value;

const PROGRAMS = new Map(
  (
    [
      ...NETWORK_PROGRAMS,
      ["sh bash zsh dash ksh fish source .", interpreter("shell", /^-[a-z]{0,3}c$/)],
      ["python", interpreter("python", /^-c$/)],
      ["node bun tsx", interpreter("javascript", /^(?:-[ep]|--eval)$/)],
      ["perl ruby php osascript", interpreter(undefined, /^-[er]$/)],
      ["powershell pwsh", powershell],
      ["eval iex invoke-expression", evaluate],
      ["trap", (machine, [code = EMPTY]) => machine.evaluate(code, "shell")],
      ["echo printf", echo],
      ["join-path", (_, words) => joined(new Arguments(words).operands, "/")],
      ["cat type gc strings sort uniq sqlite3 get-content", filter(0)],
      ["head tail cut", filter(0, /^-[ncdf]$/)],
      ["sed awk jq", filter(1, /^-[evF]$/)],
      ["tr", (_, words, input) => madeFrom([input], /n-za-m/i.test(joined(words, " ").text) ? FROM.decoding : 0)],
      ["base64 base32 xxd gpg gzip gunzip zcat bunzip2 xz uudecode rev", decoder],
      ["openssl", openssl],
      ["tar zip unzip 7z 7za 7zz unrar", archiver],
      ["find grep egrep rg", search],
      ["cp mv ln install scp rsync copy-item", copy],
      ["tee add-content set-content out-file", write],
      ["rm rmdir rd del rimraf remove-item shred", remove],
      ["cd pushd popd", enter],
      ["crontab", crontab],
      ["sha256sum sha512sum shasum cosign minisign get-filehash", checksum],
      ["mktemp", gives(literal(`/tmp/${HOLE}`))],
      ["whoami hostname id ifconfig", gives(madeFrom([], FROM.identity))],
      ["ls tree ps pbpaste xclip", gives(madeFrom([], FROM.file))],
    ] satisfies [string, Program][]
  ).flatMap(([names, program]) => names.split(" ").map((name): [string, Program] => [name, program])),
);

/** Follows one command, from a shell or from another language's list of arguments, and gives its output. */
export function runCommand(machine: Machine, command: Value[], input: Value): Value {
  let at = 0;
  let isFed = false;
  while (
    at < command.length - 1 &&
    (WRAPPER.test(command[at]?.text ?? "") || (at > 0 && BEFORE_A_COMMAND.test(command[at]?.text ?? "")))
  ) {
    if (command[at++]?.text === "xargs") isFed = true;
  }
  const [first, ...words] = [...command.slice(at), ...(isFed ? [input] : [])];
  if (!first) return EMPTY;
  // `start` opens a file or an address, and does not read it as a command.
  if (isAllHole(first.text) && /^start(?:-process)?$/i.test(command[at - 1]?.text ?? "")) return UNKNOWN;
  if (isAllHole(first.text) && first.name !== "sys.executable") return machine.evaluate(first, "shell", input);
  const spelt = first.name === "sys.executable" ? "python" : (first.text.split(/[/\\]/).at(-1) ?? "");
  const name = spelt.toLowerCase().replace(/\.exe$|(?<=^python|^pip)[\d.]+$/, "");
  const line = joined([literal(name), ...words], " ").text;
  machine.surroundings.note({ kind: "command", line });
  if (SHOWS_SECRETS.test(line)) return madeFrom([], FROM.store);
  if (SHOWS_ENVIRONMENT.test(line)) return madeFrom([], FROM.environment);
  if (ASKS_FOR_PASSWORD.test(line)) return madeFrom([], FROM.password);
  const program = PROGRAMS.get(name);
  if (program) return program(machine, words, input, name);
  if (first.text.includes("/") || (/\.exe$/i.test(first.text) && machine.written(first))) machine.runFile(first);
  return unknownProgram(machine, words, input, name);
}
