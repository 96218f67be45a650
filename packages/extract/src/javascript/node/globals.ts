import {
  type Behaviour,
  concatenate,
  defineClass,
  defineWhole,
  type Obj,
  sameFor,
  UNMODELLED,
  unknown,
  type Value,
} from "../machine";
import { installBuffer } from "./buffer";
import { fetcher, requester } from "./network";
import { makeProcess, printer } from "./process";
import { TIMER, USERS_MACHINE, type World } from "./world";

/** Node has these and we do not model them. Any other name is not defined, as `window` is not. */
const UNMODELLED_GLOBALS =
  "AbortController AbortSignal ArrayBuffer SharedArrayBuffer Atomics Blob File DataView DOMException Event EventTarget " +
  "CustomEvent FinalizationRegistry Float32Array Float64Array FormData Headers Int8Array Int16Array Int32Array Intl " +
  "BigInt64Array BigUint64Array MessageChannel MessagePort ReadableStream WritableStream TransformStream Response " +
  "TextEncoder TextDecoderStream URLSearchParams Uint8ClampedArray Uint16Array Uint32Array WebAssembly crypto performance";

export function installGlobals(world: World): void {
  const { m, witness } = world;
  for (const name of UNMODELLED_GLOBALS.split(" ")) {
    m.global.put(name, unknown(UNMODELLED, { isTruthy: true, type: /^[A-Z]/.test(name) ? "function" : "object" }));
  }
  installBuffer(m);
  world.process = makeProcess(world);
  const timer =
    (isOnce: boolean, hasDelay: boolean): Behaviour =>
    (_, [fn, ...rest]) => {
      const isSoon = isOnce && !(hasDelay && rest[0]) && m.paths.open.length === 0;
      (isSoon ? m.soon : m.later).push({
        fn,
        args: rest.slice(Number(hasDelay)),
        cause: USERS_MACHINE,
        when: TIMER,
      });
      return defineWhole(
        m,
        m.object(),
        sameFor("ref unref refresh", (self) => self),
      );
    };
  const makeFunction = (_: Value, args: Value[]): Value => {
    const parameters = args
      .slice(0, -1)
      .reduce((text: Value, name) => concatenate(m, concatenate(m, text, name), ","), "(function(");
    return witness.evaluated(
      [") {\n", args.at(-1) ?? "", "\n})"].reduce((text: Value, part) => concatenate(m, text, part), parameters),
      true,
    );
  };
  defineWhole(m, m.global, {
    setTimeout: timer(true, true),
    setInterval: timer(false, true),
    ...sameFor("setImmediate queueMicrotask", timer(true, false)),
    ...sameFor("clearTimeout clearInterval clearImmediate", () => undefined),
    fetch: fetcher(world),
    ...sameFor("WebSocket EventSource", requester(world)),
    Request: (_, [url]) => m.object({ url }),
    eval: (_, [text]) => witness.evaluated(text, false),
  });
  const console = defineWhole(
    m,
    m.object(),
    sameFor("log error warn info debug trace table dir group groupEnd time timeEnd assert", printer(world)),
  );
  const globals: Record<string, Obj> = {
    globalThis: m.global,
    global: m.global,
    process: world.process,
    console,
    Function: defineClass(m, "Function", makeFunction, m.protos.Function),
  };
  for (const [name, value] of Object.entries(globals)) m.global.put(name, value);
}
