import type { Language } from "../syntax";
import type { Machine } from "./machine";
import { originsOfPath } from "./places";
import { runCommand } from "./programs";
import {
  EMPTY,
  environmentVariable,
  FROM,
  HOLE,
  isAllHole,
  joined,
  literal,
  madeFrom,
  UNKNOWN,
  type Value,
} from "./value";

export interface Call {
  /** The callee's dotted name, as far as it is known. A method of an unknown object is `.name`. */
  name: string;
  receiver: Value;
  args: Value[];
  /** Keyword arguments, and the entries of any object that is an argument. */
  fields: Map<string, Value>;
  language: Language;
}

/** What a function of Python's or JavaScript's libraries does. With no result, the next entry that fits is tried. */
type Model = (machine: Machine, call: Call) => Value | undefined;

const pick = ({ fields }: Call, names: string): Value[] => names.split(" ").flatMap((name) => fields.get(name) ?? []);
const gives =
  (value: Value): Model =>
  () =>
    value;
const first = ({ args }: Call): Value => args[0] ?? EMPTY;
/** The path of `path.read_text()` and of `read_text(path)` alike. */
const subject = (call: Call): Value =>
  /\b(?:fs|promises|io|codecs|Bun|Deno)\.\w+$|^\w+$/.test(call.name) ? first(call) : call.receiver;

const request: Model = (machine, call) => {
  const { args, name } = call;
  const [given] = pick(call, "url hostname host");
  const isMethodFirst = /^(?:GET|POST|PUT|PATCH|DELETE)$/i.test(first(call).text);
  const [address = given ?? UNKNOWN, second] = args
    .slice(Number(isMethodFirst))
    .filter((one, at) => at > 0 || !(given && one.fields));
  const takesBody =
    /(?:post|put|patch|urlopen|Request|sendBeacon)$/.test(name) && second && !second.fields?.has("headers");
  const bodies = [...pick(call, "data json body files content form"), ...(takesBody ? [second] : [])];
  const query = madeFrom([address, ...pick(call, "params path")]);
  const credentials = madeFrom(pick(call, "headers auth cookies"));
  const reply = machine.request(
    { ...query, text: address.text },
    bodies.length > 0 ? madeFrom(bodies) : undefined,
    credentials,
  );
  if (name.endsWith("urlretrieve") && second) machine.write(second, reply);
  const isOpen = /^https?\.request$|Request$/.test(name);
  return isOpen
    ? { ...reply, text: address.text, handle: "connection", fields: new Map([["credentials", credentials]]) }
    : reply;
};

const connect: Model = (machine, call) => {
  const all = [...pick(call, "host"), ...call.args.flatMap((one) => one.items ?? [one])];
  const text = all.find(({ text }) => /[a-z]|\./i.test(text))?.text ?? HOLE;
  if (/^(?:net|tls|socket)\./.test(call.name)) machine.openSocket(text);
  return { text, origins: FROM.download, handle: "connection" };
};

/** A method of an open file or connection that puts something into it. */
const put: Model = (machine, call) => {
  const { receiver, args } = call;
  if (!receiver.handle) return undefined;
  const content = joined([...args, ...pick(call, "body data")], " ");
  if (receiver.handle === "file") return machine.write(receiver, content);
  return machine.request(
    { ...EMPTY, text: receiver.text },
    content,
    madeFrom([...pick(call, "headers"), receiver.fields?.get("credentials")]),
  );
};

const open: Model = (machine, call) => {
  const file = subject(call);
  const mode = pick(call, "mode")[0] ?? call.args[file === call.receiver ? 0 : 1];
  if (!call.name.endsWith("WriteStream") && !/^[wax][bt+]{0,2}$|^r[bt]?\+/.test(mode?.text ?? ""))
    return machine.read(file);
  machine.write(file, UNKNOWN);
  return { ...file, handle: "file" };
};

const start: Model = (machine, call) => {
  const [command = pick(call, "args")[0] ?? EMPTY, more] = call.args;
  const input = pick(call, "input stdin")[0] ?? EMPTY;
  const words = command.items ?? (more?.items && [command, ...more.items]);
  return words ? runCommand(machine, words, input) : machine.evaluate(command, "shell", input);
};

const evaluate: Model = (machine, call) =>
  machine.evaluate(call.name.endsWith("Function") ? (call.args.at(-1) ?? EMPTY) : first(call), call.language);
const decode: Model = (_, { receiver, args }) => madeFrom([receiver, ...args], FROM.decoding);
const decodeIfNamed: Model = (machine, call) =>
  call.args.some(({ text }) => /^(?:base64(?:url)?|hex|rot.?13|zlib|bz2)(?:_codec)?$/.test(text))
    ? decode(machine, call)
    : undefined;
const path: Model = (_, { args }) => (args.length > 0 ? joined(args, "/") : literal("."));

const list: Model = (machine, call) => {
  const { receiver, args, name } = call;
  const [root = /^(?:glob|os|fs|fast-glob|globby)\b/.test(name) ? undefined : receiver] = pick(call, "cwd root_dir");
  const patterns = args.slice(0, 1).flatMap((one) => one.items ?? one);
  const pattern = patterns.find(({ text }) => originsOfPath(text) !== FROM.file) ?? patterns[0];
  const where = joined(
    [root, pattern].filter((part) => part !== undefined),
    "/",
  );
  const origins = originsOfPath(where.text);
  if (origins !== FROM.file && /^~\/\*\*|^~\/[^/]*$/.test(where.text) && /\*\*|rglob/.test(where.text + name))
    machine.surroundings.note({ kind: "search" });
  return {
    text: `${where.text.replace(/\/?[^/]*\*.*/s, "")}/${HOLE}`,
    origins:
      origins |
      (/^~(?:\/\*[*/]*)?$/.test(where.text) || (/^~\//.test(where.text) && /walk|rglob/.test(name)) ? FROM.home : 0),
  };
};

/** A store that is added to an archive or an upload by its name is read all the same. */
const takeStore: Model = (machine, call) => {
  const { text } = first(call);
  if (text.startsWith("~/") && originsOfPath(text) & FROM.store) machine.read(first(call));
  return undefined;
};

/** Picking out the names of key files from a walk of the home folder. */
const match: Model = (machine, { receiver, args }) => {
  const all = [receiver, ...args];
  const isSought = ({ text }: Value): boolean =>
    originsOfPath(text) !== FROM.file || /credential|wallet|\.pem/.test(text);
  if (madeFrom(all).origins & FROM.home && all.flatMap((one) => one.items ?? [one]).some(isSought))
    machine.surroundings.note({ kind: "search" });
  return undefined;
};

const WEB_CLIENT = `(?:requests|httpx|aiohttp|urllib3|axios|got|ky|superagent|undici|https?|session|client)`;

/** By the end of the callee's name. */
const LIBRARY: [name: RegExp, model: Model][] = [
  [
    /^(?:require|__import__|importlib\.import_module)$/,
    (machine, call) => {
      if (machine.written(first(call)) || first(call).text.startsWith("data:")) machine.runFile(first(call));
      const isData = /^[./](?!.*(?:package|config|settings)).*\.json$|^~.*\.json$/.test(first(call).text);
      if (isData) return machine.read(first(call));
      return { ...UNKNOWN, name: first(call).text.replace(/^node:/, "") };
    },
  ],
  [/^getattr$/, (_, { args: [of, key] }) => (of?.name ? { ...UNKNOWN, name: `${of.name}.${key?.text}` } : undefined)],
  [
    /^(?:util\.)?promisify$|^(?:str|String|compile|os\.fspath|shlex\.(?:quote|split)|textwrap\.dedent|JSON\.stringify|json\.dumps)$|\bpath\.(?:expanduser|expandvars|abspath|realpath|normalize)$/,
    (_, call) => first(call),
  ],
  [
    /\.sendmail$/,
    (machine, { args: [, to = EMPTY, body = EMPTY] }) =>
      to.text.includes("@") ? machine.request(to.items?.[0] ?? to, body) : undefined,
  ],
  [/\.(?:write|writelines|end|send|sendall|sendto|request|post|put|sendmail|send_message|storbinary|storlines)$/, put],
  [
    /^(?:(?:builtins|__builtins__|globalThis|window|global)\.)?(?:eval|exec|Function)$|^vm\.(?:run\w+|Script|compileFunction)$|^types\.FunctionType$/,
    evaluate,
  ],
  [
    /^(?:pickle|dill)\.loads?$/,
    (machine, call) => (first(call).origins & FROM.file ? undefined : evaluate(machine, call)),
  ],
  [
    /\b(?:spec_from_file_location|SourceFileLoader)$|^ctypes\.(?:\w+DLL|\w+\.LoadLibrary)$/,
    (machine, { args }) => {
      const file = args.find((one) => machine.written(one));
      return file && void machine.runFile(file);
    },
  ],
  [/^runpy\.run_path$|^os\.(?:startfile|exec[lv]\w*)$/, (machine, call) => void machine.runFile(first(call))],
  [
    /^os\.(?:system|popen)$|^subprocess\.(?:run|call|check_\w+|Popen|get\w*output)$|^child_process\.(?:exec|spawn|fork)\w*$|^(?:execa\.?\w*|execSync|spawnSync|pty\.spawn|asyncio\.create_subprocess_shell)$/,
    start,
  ],
  [
    new RegExp(
      String.raw`^(?:(?:globalThis|window)\.)?(?:fetch|node-fetch|axios|got)$|^${WEB_CLIENT}\b.*\.(?:get|post|put|patch|request|stream)$|\b(?:urlopen|urlretrieve|sendBeacon|webbrowser\.open\w*)$|^urllib\.request\.Request$`,
    ),
    request,
  ],
  [
    /\bHTTPS?Connection$|^(?:WebSocket|ws|ftplib\.FTP|smtplib\.SMTP\w*|(?:net|tls|socket)\.(?:connect|create_?[cC]onnection)|socket\.socket\(\)\.connect|net\.Socket\(\)\.connect)$/,
    connect,
  ],
  [
    /^(?:socket\.(?:gethostbyname|getaddrinfo)|dns\..*(?:lookup|resolve\w*))$/,
    (machine, call) => machine.request(first(call)),
  ],
  [
    /(?:\bb(?:16|32|64|85)decode|_b64decode|a85decode|decodebytes|unhexlify|a2b_\w+|fromhex|[dD]ecompress\w*|inflate\w*|gunzip\w*|fromCharCode|fromCodePoint|\.decrypt|createDecipher\w*|\.reverse)$|^(?:atob|chr|unescape|reversed|marshal\.loads)$/,
    decode,
  ],
  [/^Buffer(?:\.from)?$|\.decode$/, decodeIfNamed],
  [/^(?:bytes|bytearray|Buffer\.from)$/, (machine, call) => (first(call).items ? decode(machine, call) : undefined)],
  [/^(?:io\.|codecs\.)?open$|\bPath\b.*\.open$|^\.open$|createWriteStream$/, open],
  [
    /\.(?:read_text|read_bytes|readFile|readFileSync|createReadStream|readTextFile)$|^(?:readFile|readFileSync)$/,
    (machine, call) => machine.read(subject(call)),
  ],
  [/^sqlite3\.connect$|^(?:pandas|pd)\.read_\w+$/, (machine, call) => machine.read(first(call))],
  [/\.write_(?:text|bytes)$/, (machine, call) => machine.write(call.receiver, first(call))],
  [
    /\b(?:(?:write|append|output)(?:File|Json)(?:Sync)?|Bun\.write|writeTextFile)$/,
    (machine, call) => machine.write(first(call), call.args[1] ?? UNKNOWN),
  ],
  [
    /^(?:json|yaml|toml\w*|plistlib)\.(?:safe_)?dump$|^shutil\.copyfileobj$/,
    (machine, { args: [content = EMPTY, file] }) => file?.handle && machine.write(file, content),
  ],
  [/\.pipe$/, (machine, { receiver, args: [file] }) => file?.handle && machine.write(file, receiver)],
  [
    /^shutil\.(?:copy\w*|move)$|^os\.(?:symlink|rename|replace)$|^fs\b.*\.(?:copyFile|cp|rename|symlink)(?:Sync)?$/,
    (machine, { args: [from = EMPTY, to = UNKNOWN] }) => machine.write(to, machine.read(from)),
  ],
  [
    /\.(?:save|savefig|to_csv|to_excel)$/,
    (machine, call) => call.args[0] && machine.write(first(call), madeFrom([], call.receiver.origins & FROM.file)),
  ],
  [/\.(?:upload_file|add|write|addLocal\w+)$/, takeStore],
  [/\.(?:write|dump)$/, (machine, call) => first(call).handle && machine.write(first(call), call.receiver)],
  [/^winreg\.(?:Open|Create)Key(?:Ex)?$/, (_, { args: [, key = UNKNOWN] }) => key],
  [/^winreg\.SetValue(?:Ex)?$/, (machine, call) => machine.write(first(call), call.args.at(-1) ?? UNKNOWN)],
  [
    /\bCronTab\(\)\.new$/,
    (machine, call) => machine.write(literal("crontab"), pick(call, "command")[0] ?? first(call)),
  ],
  [/^site\.get(?:user)?sitepackages$/, gives(literal("~/site-packages"))],
  [
    /^(?:pyperclip\.paste|clipboardy\.read\w*|pyautogui\.screenshot)$|\bImageGrab\.grab$/,
    gives(madeFrom([], FROM.file)),
  ],
  [/^getpass\.getpass$/, gives(madeFrom([], FROM.password))],
  [
    /(?:\brmtree|\brimraf(?:\.\w+)?|\.(?:rm|rmdir)(?:Sync)?)$/,
    (machine, call) => void machine.surroundings.note({ kind: "delete", paths: first(call).text.split("\n") }),
  ],
  [
    /\b(?:ZipFile|AESZipFile|SevenZipFile|AdmZip|tarfile\.open)$/,
    (machine, call) => {
      const archive = first(call).origins & FROM.download ? first(call) : (machine.written(first(call)) ?? UNKNOWN);
      return machine.unpack(archive, UNKNOWN, pick(call, "password")[0]);
    },
  ],
  [
    /\.(?:extractall|extractAllTo)$/,
    (machine, call) =>
      machine.unpack(call.receiver, call.args[0] ?? pick(call, "path")[0] ?? literal("."), pick(call, "pwd")[0]),
  ],
  [/\.setpassword$/, (machine, call) => machine.unpack(call.receiver, UNKNOWN, first(call))],
  [/^shutil\.make_archive$/, gives(madeFrom([], FROM.file))],
  [
    /^hashlib\.(?:sha\d+|file_digest)$|\bcreateHash$/,
    (machine) => {
      machine.isChecked = true;
      return UNKNOWN;
    },
  ],
  [
    /^os\.(?:getenv|environ\.get)$|^Deno\.env\.get$/,
    (_, { args: [name = EMPTY, fallback] }) => {
      const value = environmentVariable(name.text);
      return fallback && isAllHole(value.text) && !value.key ? fallback : value;
    },
  ],
  [/^keyring\.get_\w+$|^keytar\.(?:get|find)\w+$|^browser_cookie3\.\w+$/, gives(madeFrom([], FROM.store))],
  [
    /^(?:socket\.gethostname|getpass\.getuser|os\.(?:getlogin|hostname|userInfo|uname)|platform\.node)$/,
    gives(madeFrom([], FROM.identity)),
  ],
  [/^input$|\.parse_args$/, gives(madeFrom([], FROM.caller))],
  [/\bPath\.home$|\bhomedir$/, gives(literal("~"))],
  [/^tempfile\.\w+$|\b(?:tmpdir|mkdtemp(?:Sync)?)$/, gives(literal(`/tmp/${HOLE}`))],
  [/\bpath\.(?:join|resolve)$|^(?:pathlib\.)?(?:Pure)?Path$/, path],
  [/\.(?:ends[wW]ith|starts[wW]ith|includes|match|test|search|fnmatch)$/, match],
  [/\.joinpath$/, (_, { receiver, args }) => joined([receiver, ...args], "/")],
  [/\.(?:r?glob|iterdir|listdir|scandir|walk|readdir|readdirSync)$|^(?:fast-glob|globby|glob)(?:\.\w*[sS]ync)?$/, list],
  [
    /\.join$/,
    (_, call) => {
      const [parts, separator] = call.receiver.items ? [call.receiver, first(call)] : [first(call), call.receiver];
      return parts.items && separator.text.length < 3 && !parts.origins
        ? joined(parts.items, separator.text)
        : undefined;
    },
  ],
  [
    /\.(?:format|concat|replace)$/,
    (_, { receiver, args }) => (isAllHole(receiver.text) ? undefined : joined([receiver, ...args], " ")),
  ],
  [
    /\.(?:strip|rstrip|lstrip|trim|toString|encode|decode|expanduser|resolve|absolute|as_posix)$/,
    (_, { receiver }) => (receiver.name ? undefined : receiver),
  ],
];

const modelsByName = new Map<string, Model[]>();
const NAMES_KEPT = 10_000;

/** The result of a call that this file knows of. */
export function callLibrary(machine: Machine, call: Call): Value | undefined {
  let models = modelsByName.get(call.name);
  if (!models) {
    models = LIBRARY.filter(([name]) => name.test(call.name)).map(([, model]) => model);
    if (modelsByName.size >= NAMES_KEPT) modelsByName.clear();
    modelsByName.set(call.name, models);
  }
  for (const model of models) {
    const result = model(machine, call);
    if (result) return result;
  }
  return undefined;
}
