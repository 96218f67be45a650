import {
  call,
  define,
  defineClass,
  defineWhole,
  get,
  invoke,
  itemsOf,
  keysOf,
  many,
  Native,
  newPromise,
  Obj,
  set,
  setPrototype,
  settle,
  Thrown,
  truthOf,
  Unknown,
  type Value,
} from "../machine";
import { readWords, valueOfFlag } from "./flags";
import { sleeper } from "./timers";
import { ARGUMENTS, type World } from "./world";

function parseArgs({ m, process }: World, config: Value): Value {
  const options = get(m, config, "options");
  const flags = (options instanceof Obj ? keysOf(m, options) : []).map((key) => {
    const [type, short, multiple, preset] = ["type", "short", "multiple", "default"].map((part) =>
      get(m, get(m, options, key), part),
    );
    return {
      names: [String(key), ...(typeof short === "string" ? [short] : [])],
      takesValue: type === "string",
      isList: multiple === true,
      preset,
    };
  });
  const given = config instanceof Obj ? get(m, config, "args") : undefined;
  const args = given === undefined ? itemsOf(m, get(m, process, "argv")).slice(2) : itemsOf(m, given);
  const words = readWords(args, (name) => flags.some(({ names, takesValue }) => takesValue && names.includes(name)));
  const values = m.object();
  for (const flag of flags) {
    const value = valueOfFlag(m, words, flag);
    if (value !== undefined) values.put(flag.names[0] as string, value);
  }
  return m.object({
    values,
    positionals: m.array([...words.positionals, ...(m.isExploring ? [many(ARGUMENTS)] : [])]),
    tokens: m.array(),
  });
}

/** Where a model keeps what `promisify` makes of it. */
export const PROMISIFIED = "__promisify__";

export function makeUtil(world: World): Obj {
  const { m } = world;
  return define(m, m.object({ TextDecoder: get(m, m.global, "TextDecoder") }), {
    parseArgs: (_, [config]) => parseArgs(world, config),
    deprecate: (_, [fn]) => fn,
    inherits: (_, [kind, parent]) => {
      const proto = get(m, kind, "prototype");
      if (proto instanceof Obj) setPrototype(proto, get(m, parent, "prototype"));
      return undefined;
    },
    // Our models give a promise, or an unknown, when they are given no callback.
    promisify: (_, [fn]) => {
      if (fn === get(m, m.global, "setTimeout")) return m.native(sleeper(m));
      return fn instanceof Native || fn instanceof Unknown
        ? ((fn instanceof Native ? fn.own(PROMISIFIED)?.value : undefined) ?? fn)
        : m.native((self, args) => {
            const promise = newPromise(m);
            const done = m.native(
              (_, [error, value]) =>
                void settle(m, promise, truthOf(error) === true ? new Thrown(error, m.node) : { value }),
            );
            call(m, fn, self, [...args, done]);
            return promise;
          });
    },
  });
}

export function makeAsyncHooks({ m }: World): Obj {
  const proto = defineWhole(m, m.object(), {
    getStore: (self) => get(m, self, "store"),
    enterWith: (self, [store]) => void set(m, self, "store", store),
    run: (self, [store, fn, ...args]) => {
      const before = get(m, self, "store");
      set(m, self, "store", store);
      const result = invoke(m, fn, ...args);
      set(m, self, "store", before);
      return result;
    },
  });
  return m.object({ AsyncLocalStorage: defineClass(m, "AsyncLocalStorage", (self) => self, proto) });
}
