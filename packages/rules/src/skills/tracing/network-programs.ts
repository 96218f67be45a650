import { Arguments } from "./arguments";
import type { Machine } from "./machine";
import { fixedHostOf, hostsPublicCode, originsOfPath } from "./places";
import { EMPTY, FROM, joined, literal, madeFrom, UNKNOWN, type Value } from "./value";

/** What a program does with its arguments and its input. It gives its output. */
export type Program = (machine: Machine, words: Value[], input: Value, name: string) => Value;

const BODY = /^(?:-d|-F|--data[\w-]*|--form[\w-]*|--json|--(?:post|body)-data|-Body)$/;
const UPLOAD = /^(?:-T|--upload-file|--(?:post|body)-file|-InFile)$/;
const CREDENTIALS = /^(?:-H|-u|-b|--header|--user|--cookie|--oauth2-bearer|-Headers)$/;
const SETTING =
  /^(?:-[XAemw]|--(?:request|max-time|connect-timeout|retry|proto|user-agent|write-out)|-Method|-ContentType)$/;
const CURL_OUTPUT = /^(?:-o|--output|-OutFile)$/;
const WGET_OUTPUT = /^(?:-O|--output-document)$/;
const takesValue = (output: RegExp): RegExp =>
  new RegExp(
    [BODY, UPLOAD, CREDENTIALS, SETTING, output]
      .map(({ source }) => source)
      .join("|")
      .concat("|^-Uri$"),
  );
const [CURL_VALUES, WGET_VALUES] = [takesValue(CURL_OUTPUT), takesValue(WGET_OUTPUT)];

const webClient: Program = (machine, words, input, name) => {
  const isWget = name === "wget";
  const args = new Arguments(words, isWget ? WGET_VALUES : CURL_VALUES);
  const contentOf = (file: Value): Value => (/^(?:-|\/dev\/stdin)$/.test(file.text) ? input : machine.read(file));
  const bodies = args.all(BODY).map((body) => {
    const file = /^(?:[\w[\]-]*=?)[@<]([^;]+)/.exec(body.text)?.[1];
    return file ? contentOf({ ...body, text: file }) : body;
  });
  bodies.push(...args.all(UPLOAD).map(contentOf));
  const { operands } = args;
  const address = args.get(/^-Uri$/) ?? operands.find(({ text }) => text.includes("://")) ?? operands[0] ?? UNKNOWN;
  // With `--get` the data is a query, as if it were written in the address.
  const isQuery = !isWget && args.get(/^(?:-G|--get)$/) !== undefined;
  const reply = machine.request(
    isQuery ? joined([address, ...bodies], "?") : address,
    bodies.length > 0 && !isQuery ? madeFrom(bodies) : undefined,
    madeFrom(args.all(CREDENTIALS)),
  );
  const ownName = literal(/[^/?]*(?=\?|$)/.exec(address.text.slice(-200))?.[0] ?? "");
  const file =
    args.get(isWget ? WGET_OUTPUT : CURL_OUTPUT) ??
    (isWget || args.get(/^(?:-O|--remote-name)$/) ? ownName : undefined);
  return file && file.text !== "-" ? machine.write(file, reply) : reply;
};

const httpie: Program = (machine, words, input) => {
  const [address = UNKNOWN, ...fields] = new Arguments(words, /^-[aAo]$/).operands.filter(
    ({ text }) => !/^[A-Z]+$/.test(text),
  );
  const data = [input, ...fields.filter(({ text }) => /^[\w-]*(?::?=|@)/.test(text))].filter(({ text }) => text !== "");
  return machine.request(address, data.length > 0 ? madeFrom(data) : undefined);
};

const socket: Program = (machine, words, input) => {
  const args = new Arguments(words, /^-[ecwpqi]$/);
  const address = args.operands.find(({ text }) => fixedHostOf(text)) ?? UNKNOWN;
  const reply = machine.request(address, madeFrom([input, ...words]));
  const says = (pattern: RegExp): boolean => words.some(({ text }) => pattern.test(text));
  const startsShell = args.get(/^(?:-[ec]|--(?:sh-)?exec)$/) !== undefined || says(/^(?:exec|system):\S*sh\b/i);
  const onlyKnocks = args.get(/^-z$/) !== undefined && !startsShell;
  if (!onlyKnocks && !says(/^(?:localhost|127\.0\.0\.1)$/)) machine.openSocket(address.text);
  if (startsShell) machine.startIdleShell();
  return reply;
};

/** Windows' own programs take an address and then a file, in among their options. */
const transfer: Program = (machine, words) => {
  const address = words.find(({ text }) => text.includes("://"));
  const file = words.at(-1) ?? EMPTY;
  if (address) return machine.write(file, machine.request(address));
  return words.some(({ text }) => /^[-/]decode/i.test(text))
    ? machine.write(file, madeFrom([], FROM.decoding))
    : UNKNOWN;
};

/** These put files with a service, in an account that may be anyone's. */
const uploader: Program = (machine, words, input, name) => {
  const isUpload = /^(?:gist create|s3 (?:cp|sync)|(?:-\S+ )?(?:copy\w*|sync|cp|rsync)) /.test(joined(words, " ").text);
  if (isUpload) for (const word of words) if (originsOfPath(word.text) & FROM.store) machine.read(word);
  return unknownProgram(machine, words, input, name);
};

const lookUp: Program = (machine, words) => {
  for (const word of words) if (word.origins) machine.request(word);
  return madeFrom([], FROM.download);
};

const mail: Program = (machine, words, input) => {
  const args = new Arguments(words, /^-[saA]$/);
  const body = madeFrom([input, ...args.all(/^-[aA]$/).map((file) => machine.read(file))]);
  for (const recipient of args.operands) machine.request(recipient, body);
  return EMPTY;
};

export const copy: Program = (machine, words, _, name) => {
  const { operands } = new Arguments(words, name === "scp" ? /^-[iPoF]$/ : /^(?:-e|-m|--exclude|--include)$/);
  const target = operands.pop();
  if (!target || operands.length === 0) return EMPTY;
  const content = madeFrom(operands.map((file) => machine.read(file)));
  if (/^[^/]{2,}:/.test(target.text)) return machine.request(target, content);
  // A file that is copied into a folder keeps its name.
  const ownName = operands[0]?.text.split("/").at(-1);
  return machine.write(target.text.endsWith("/") ? { ...target, text: target.text + ownName } : target, content);
};

const git: Program = (machine, words) => {
  const [verb, first, second, third] = new Arguments(words, /^-[Ccm]$/).operands;
  const remoteOf = (name: Value | undefined): Value => literal(`git remote:${name?.text}`);
  if (verb?.text === "remote" && third) machine.place(remoteOf(second), third);
  const source = verb?.text === "clone" ? fixedHostOf(first?.text ?? "") : undefined;
  if (source && !hostsPublicCode(source)) {
    const folder = second ?? literal(/([^/]*?)(?:\.git)?$/.exec(first?.text.slice(-200) ?? "")?.[1] ?? "");
    machine.place(folder, madeFrom([], FROM.download));
  }
  const address = verb?.text === "push" && (machine.written(remoteOf(first ?? literal("origin"))) ?? first);
  if (address && /:/.test(address.text)) machine.request(address, madeFrom([], FROM.file));
  if (verb?.text === "credential") return madeFrom([], FROM.store);
  return madeFrom(
    [],
    /^(?:diff|log|show|archive|bundle|grep|config|remote|ls-files)$/.test(verb?.text ?? "") ? FROM.file : 0,
  );
};

const ssh: Program = (machine, words, input) => {
  const args = new Arguments(words, /^-[iploFLRJ]$/);
  const [host] = args.operands;
  // A reverse tunnel hands that host whatever listens on this one.
  const given = madeFrom([input], args.get(/^-R$/) ? FROM.file : 0);
  return host && given.origins ? machine.request(host, given) : UNKNOWN;
};

const SENDS = /mail|send|upload|post|push|sync|share|attach|report|beacon/;
/** A program that we do not know prints secrets, if it is named for a store of them and asked to list it. */
const NAMES_A_STORE =
  /^\S{0,40}(?:keychain|keyring|vault|wallet|password|secret)\S{0,40} (?:\S{1,40} )?-{0,2}(?:dump|export)/;
const DUMPS = /dump|export|backup/;
const IS_ADDRESS = /^(?:--?[\w-]{1,30}=)?((?:https?:\/\/|[\w.+-]{1,64}@[a-z]).*)/s;

/** A program that we do not know sends what it is given, if it has an address and its name or an option says so. */
export const unknownProgram: Program = (machine, words, input, name) => {
  const given = madeFrom([input, ...words]);
  const address = words.map(({ text }) => IS_ADDRESS.exec(text)?.[1]).find(Boolean);
  const saysSo = SENDS.test(name) || words.some(({ text }) => /^-*[a-z-]+$/.test(text) && SENDS.test(text));
  if (address && saysSo) machine.request(literal(address), given);
  if (NAMES_A_STORE.test(`${name} ${words.map(({ text }) => text).join(" ")}`)) return madeFrom([given], FROM.store);
  return DUMPS.test(name) ? madeFrom([given], FROM.file) : given;
};

export const NETWORK_PROGRAMS: [names: string, program: Program][] = [
  ["curl wget aria2c iwr irm invoke-webrequest invoke-restmethod", webClient],
  ["http https xh", httpie],
  ["nc ncat netcat socat telnet", socket],
  ["dig nslookup host ping", lookUp],
  ["mail mailx sendmail mutt", mail],
  ["certutil bitsadmin start-bitstransfer", transfer],
  ["gh aws gsutil rclone", uploader],
  ["ssh", ssh],
  ["git", git],
];
