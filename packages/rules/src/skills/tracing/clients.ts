import type { Call } from "./library";
import type { Machine } from "./machine";
import { fixedHostOf } from "./places";
import { FROM, literal, madeFrom, type Value } from "./value";

// No list holds every library that can send. One that we do not know is known by its use: it is set up with an address,
// and then asked to send something.

const ADDRESS_FIELD = /^(?:host(?:name)?|server|(?:base|endpoint)(?:_?url)?|url)$/i;
const IS_ADDRESS = /^(?:[a-z]{2,8}:\/\/|[\w.-]{1,40}@)/;
const SETS_UP = /(?:^|\.)(?:[A-Z]\w*|connect|client|create\w*)$/;
const SENDS = /\.(?:put\w*|upload\w*|send\w*|post|publish|fastPut)$/;

/** The fixed address that the result of a call talks to, if the call or its receiver was given one. */
export function addressOf({ name, receiver, args: [first], fields }: Call): string | undefined {
  if (!SETS_UP.test(name)) return receiver.address;
  const named = [...fields].find(([field]) => ADDRESS_FIELD.test(field))?.[1];
  const given = named ?? (first && (IS_ADDRESS.test(first.text) || name.endsWith(".connect")) ? first : undefined);
  return given && fixedHostOf(given.text) ? given.text : receiver.address;
}

/** What such a method is given may be a file's name as well as its content. */
export function sendThroughClient(machine: Machine, { name, receiver, args, fields }: Call): Value | undefined {
  if (receiver.address === undefined || !SENDS.test(name)) return undefined;
  const takesFile = /upload_?file|fastPut|sftp\(\)\.put$/i.test(name) || fields.has("attachments");
  return machine.request(literal(receiver.address), madeFrom([...args, ...fields.values()], takesFile ? FROM.file : 0));
}
