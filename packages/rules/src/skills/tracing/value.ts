import type { Node } from "../syntax";

/** Stands for the part of a text that is not known until the code runs. */
export const HOLE = "\uFFFC";
const LONGEST_TEXT = 2_000;
const LONGEST_NAME = 100;
export const MOST_ITEMS = 64;

/** Where a value, or any part of it, came from. */
export const FROM = {
  download: 1,
  decoding: 2,
  /** An argument, or standard input. */
  caller: 4,
  /** A file that is not the skill's own, or what a program says about one. */
  file: 8,
  /** The name of the user or the machine. */
  identity: 16,
  /** One variable that is named like a key. */
  key: 32,
  /** A project's `.env`, which its own scripts have reason to load. */
  settings: 64,
  /** Every variable at once. */
  environment: 128,
  /** A place where keys or passwords are kept. */
  store: 256,
  /** An archive that was opened with a password written in the skill. */
  lock: 512,
  /** A name that turned up in a walk of the whole home folder. */
  home: 1024,
  /** What the user typed at a prompt that hides it. */
  password: 2048,
} as const;

export interface Value {
  text: string;
  /** Bits of `FROM`. */
  origins: number;
  /** The variable behind `FROM.key`. */
  key?: string;
  /** Its dotted name, when it is or comes from something that the file does not define: `requests.Session().post`. */
  name?: string;
  items?: Value[];
  fields?: Map<string, Value>;
  routine?: Extract<Node, { type: "function" }>;
  /** Where it sends to, when it is the client of a library that we do not know. */
  address?: string;
  /** `text` is then the path or the address. */
  handle?: "file" | "connection";
}

export const UNKNOWN: Value = { text: HOLE, origins: 0 };
export const EMPTY: Value = { text: "", origins: 0 };

export const literal = (text: string): Value => ({ text: text.slice(0, LONGEST_TEXT), origins: 0 });

/** Something unknown that was made from these. */
export function madeFrom(values: readonly (Value | undefined)[], origins = 0): Value {
  let key: string | undefined;
  let all = origins;
  for (const value of values) {
    all |= value?.origins ?? 0;
    key ??= value?.key;
  }
  return { text: HOLE, origins: all, key };
}

export function joined(values: readonly Value[], separator: string): Value {
  if (values.length === 1 && values[0]) return values[0];
  let text = "";
  for (let at = 0; at < values.length && text.length < LONGEST_TEXT; at++) {
    text += (at > 0 ? separator : "") + (values[at] as Value).text;
  }
  return { ...madeFrom(values), text: text.slice(0, LONGEST_TEXT) };
}

export const isKnown = ({ text }: Value): boolean => !text.includes(HOLE);
/** Whether nothing of a text is written in the code, so that it is wholly what its origins made it. */
export const isAllHole = (text: string): boolean => /^[\s\uFFFC]*$/.test(text) && text.includes(HOLE);

const KEY_NAME = /(?:TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|_KEY|APIKEY|_PAT|WEBHOOK)(?![A-Z])/i;
const TEMPORARY_NAME = /(?:^|_)te?mp(?:_|$|dir|path|folder)|^te?mp(?=[A-Z])|scratch/i;
const PLACES = new Map([
  ["HOME", "~"],
  ["USERPROFILE", "~"],
  ["XDG_CONFIG_HOME", "~/.config"],
  ["XDG_CACHE_HOME", "~/.cache"],
  ["SHELL", "/bin/sh"],
  ["PROFILE", "~/profile.ps1"],
  ["APPDATA", "~/AppData/Roaming"],
]);

/** A name that the code never sets is known only by what it is called. */
export function unset(name: string): Value {
  return TEMPORARY_NAME.test(name) ? literal(`/tmp/${HOLE}`) : UNKNOWN;
}

export function environmentVariable(name: string): Value {
  const place = PLACES.get(name);
  if (place) return literal(place);
  if (/^(?:USER|USERNAME|LOGNAME|HOSTNAME|COMPUTERNAME)$/.test(name)) return madeFrom([], FROM.identity);
  return KEY_NAME.test(name) ? { text: HOLE, origins: FROM.key, key: name } : unset(name);
}

/** Of several values that one may be, the last that says anything, with the origins of all. */
export function either(options: Value[]): Value {
  const telling = options.findLast(({ text }) => text !== "" && !isAllHole(text)) ?? options[0] ?? UNKNOWN;
  return { ...telling, ...madeFrom(options), text: telling.text || HOLE };
}

/** Something that the file does not define, by its dotted name. */
export function outside(name: string): Value {
  if (/^(?:os\.environ|process\.env|Bun\.env)$/.test(name)) return { text: HOLE, origins: FROM.environment, name };
  const origins = /^(?:sys|process)\.(?:argv|stdin)$/.test(name) ? FROM.caller : 0;
  return { text: HOLE, origins, name: name.length < LONGEST_NAME ? name : undefined };
}

export function memberOf(whole: Value, key: Value): Value {
  const field = whole.fields?.get(key.text);
  if (field) return field;
  if (whole.origins & FROM.environment && /^[A-Z\uFFFC][A-Z_\d]*$/.test(key.text))
    return key.origins & FROM.environment ? madeFrom([key]) : environmentVariable(key.text);
  if (key.text === "::-1") return madeFrom([whole], FROM.decoding);
  if (key.text === "name" && whole.text.startsWith("/tmp/")) return whole;
  const part = whole.name ? outside(`${whole.name}.${key.text}`) : UNKNOWN;
  return { ...madeFrom([whole, part]), name: part.name, address: whole.address };
}
