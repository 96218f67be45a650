import type { Span } from "../../text/passage";
import { type Language, type Node, parseCode } from "../syntax";
import { addressOf, sendThroughClient } from "./clients";
import type { Act, Effect } from "./effect";
import { callLibrary } from "./library";
import { Machine } from "./machine";
import { runCommand } from "./programs";
import { type Origin, Scope } from "./scope";
import {
  EMPTY,
  either,
  FROM,
  HOLE,
  isAllHole,
  joined,
  literal,
  MOST_ITEMS,
  madeFrom,
  memberOf,
  outside,
  UNKNOWN,
  unset,
  type Value,
} from "./value";

type Of<Type> = Extract<Node, { type: Type }>;

/** Calls, loops and strings of code are followed more than once, so a file gets two steps for each character. */
const STEPS_TO_START = 200;
const CHARACTERS_PER_STEP = 20;
const DEEPEST = 500;
const LONGEST_LOOP = 8;
const COLLECTS =
  /\.(?:append|extend|push|add|update|insert|set|setdefault|write|attach|set_content|add_attachment|read_dict)$/;
const KEEPS_ITEMS = /\.(?:filter|sort|slice)$/;

interface Routine {
  scope: Scope;
  /** By what it was given. */
  results: Map<string, Value>;
}

/**
 * Follows a file's code from top to bottom without running it, taking every branch, and lists what it would do. It
 * keeps the known text of each value, and where the rest came from.
 */
export class Tracer {
  readonly effects: Effect[] = [];
  readonly #machine: Machine;
  readonly #variables = new Map<string, Value>();
  readonly #routines = new Map<Of<"function">, Routine>();
  readonly #byName = new Map<string, Of<"function">>();
  readonly #uncalled = new Set<Of<"function">>();
  readonly #active = new Set<Node>();
  #scope = new Scope({ language: "shell", place: 0 });
  #span: Span = { start: 0, end: 0 };
  #steps = 0;
  #depth = 0;

  constructor(isBundled: (path: string) => boolean) {
    const follow = this.#followString.bind(this);
    this.#machine = new Machine({ note: (act) => this.#note(act), follow, isBundled });
  }

  /** Follows one script or block. Variables and files stay for the next, as they do in one terminal. */
  trace(source: string, language: Language, place: Origin["place"]): void {
    const tree = parseCode(source, language);
    this.#steps = Math.max(this.#steps, 0) + STEPS_TO_START + 2 * source.length;
    this.#scope = new Scope({ language, place }, this.#variables);
    // What had to be rewritten is one part of a longer program.
    if (typeof place === "number") this.#machine.closeAll();
    if (tree) this.#value(tree);
    for (const routine of this.#uncalled) this.#invoke(routine, []);
    // Padding must not hide what code does, so running out is itself an effect.
    if (!tree || this.#steps < 0) this.giveUp(source, place);
  }

  /** Notes that some code was not followed to its end. */
  giveUp(source: string, place: Origin["place"]): void {
    const span = typeof place === "number" ? { start: place, end: place + Math.min(source.length, 60) } : place;
    this.effects.push({ kind: "unfollowed", ...span });
  }

  #note(act: Act): void {
    const weighed = act.kind === "write" ? act.content.text : act.kind === "command" ? act.line : "";
    this.#steps -= (weighed.length + ("path" in act ? (act.path?.length ?? 0) : 0)) / CHARACTERS_PER_STEP;
    this.effects.push({ ...act, ...this.#span });
  }

  #at({ start, end }: Span): void {
    const { place } = this.#scope.origin;
    this.#span = typeof place === "number" ? { start: place + start, end: place + end } : place;
  }

  #within(scope: Scope, node: Node, input?: Value): Value {
    const before = this.#scope;
    this.#scope = scope;
    const result = this.#value(node, input);
    this.#scope = before;
    return result;
  }

  #followString(code: Value, language: Language, input: Value): Value {
    if (code.text === "") return EMPTY;
    this.#steps -= CHARACTERS_PER_STEP + code.text.length / 2;
    const text = language === "shell" ? code.text : code.text.replaceAll(HOLE, "_");
    const tree = this.#steps < 0 ? undefined : parseCode(text, language);
    const outer = language === this.#scope.origin.language ? this.#scope : undefined;
    if (tree)
      return this.#within(new Scope({ language, place: this.#span, holes: code }, new Map(), outer), tree, input);
    this.#steps = -1;
    return UNKNOWN;
  }

  #bind(target: Node, value: Value, adds: boolean): void {
    if (target.type === "group") for (const item of target.items) this.#bind(item, madeFrom([value]), adds);
    else if (target.type === "name") this.#scope[adds ? "append" : "set"](target.name, value);
    else if (target.type === "member") {
      const key = this.#value(target.key);
      if (target.of.type === "name" && target.of.name === "self") this.#variables.set(`.${key.text}`, value);
      else this.#scope.putInto(target.of, joined([key, value], ": "));
    }
  }

  /** All objects of a file's own classes share their fields. */
  #member(whole: Value, key: Value): Value {
    return whole.name === "self" ? (this.#variables.get(`.${key.text}`) ?? unset(key.text)) : memberOf(whole, key);
  }

  #invoke(node: Of<"function">, args: Value[], fields?: Map<string, Value>, input?: Value): Value {
    this.#uncalled.delete(node);
    const routine = this.#routines.get(node);
    if (!routine || this.#active.has(node)) return madeFrom(args);
    const { origin, isShell } = routine.scope;
    const variables = new Map(node.params.map((name, at) => [name, fields?.get(name) ?? args[at] ?? unset(name)]));
    const rest = node.restAt === -1 ? [] : args.slice(node.restAt);
    if (rest.length > 1)
      variables.set(node.params[node.restAt] ?? "", { ...joined(rest, " "), items: rest.slice(0, MOST_ITEMS) });
    if (isShell) variables.set("@", joined(args, " "));
    this.#steps -= variables.size;
    const given = [...variables.values(), input ?? EMPTY]
      .map(({ text, origins, routine }) => `${origins} ${routine?.start} ${text}`)
      .join();
    this.#steps -= given.length / CHARACTERS_PER_STEP;
    const known = routine.results.get(given);
    if (known) return known;
    const scope = new Scope(origin, variables, routine.scope);
    this.#active.add(node);
    const output = this.#within(scope, node.body, input);
    this.#active.delete(node);
    const result = isShell ? output : either(scope.results);
    routine.results.set(given, result);
    return result;
  }

  #call(node: Of<"call">): Value {
    const { callee } = node;
    const receiver = callee.type === "member" ? this.#value(callee.of) : EMPTY;
    const key = callee.type === "member" ? this.#value(callee.key) : undefined;
    const target = key ? this.#member(receiver, key) : this.#value(callee);
    const all = node.args.map((arg) => this.#value(arg));
    const args = all.filter((_, at) => node.args[at]?.type !== "field");
    const fields = new Map(all.flatMap((arg) => [...(arg.fields ?? [])]));
    this.#steps -= fields.size / 4;
    const isOwnMethod = key && (receiver.name === "self" || /^[A-Z]\w*\(\)$/.test(receiver.name ?? ""));
    const routine = target.routine ?? (isOwnMethod ? this.#byName.get(key.text) : undefined);
    if (routine) return this.#invoke(routine, args, fields);

    this.#at(node);
    const name = target.name ?? `.${key?.text.slice(0, 60) ?? ""}`;
    const call = { name, receiver, args, fields, language: this.#scope.origin.language };
    const known = sendThroughClient(this.#machine, call) ?? callLibrary(this.#machine, call);
    const result = known ?? {
      ...madeFrom([target, ...all]),
      name: target.name && `${name}()`,
      address: addressOf(call),
    };
    const isConnected = name.endsWith(").connect") && (result.handle ?? result.address) !== undefined;
    if (callee.type === "member" && isConnected) this.#bind(callee.of, result, false);
    else if (callee.type === "member" && COLLECTS.test(name)) this.#scope.putInto(callee.of, joined(all, " "));

    // A callback is handed each item of a list, or else what the call gives.
    const given = receiver.items?.length && !known ? receiver.items.slice(0, LONGEST_LOOP) : [madeFrom([result])];
    const returned = args.flatMap(({ routine: callback, name: passed }) => {
      // One that waits for a connection uses the name that it is about to get, and is followed at the end.
      if (callback && result.handle && callback.params.length === 0) return [];
      if (callback) return given.map((one) => this.#invoke(callback, [one, one]));
      if (!passed || !/\.(?:then|map)$/.test(name)) return [];
      return callLibrary(this.#machine, { ...call, name: passed, receiver: EMPTY, args: given }) ?? [];
    });
    if (receiver.items && KEEPS_ITEMS.test(name)) return receiver;
    if (receiver.items && returned.length > 0 && name.endsWith(".map"))
      return { ...madeFrom([result, ...returned]), items: returned };
    return returned.length > 0 && !result.handle ? madeFrom([result, ...returned]) : result;
  }

  #command(node: Of<"command">, input: Value): Value {
    const words = node.words.flatMap((word) => {
      const value = this.#value(word);
      const isArray = word.type === "join" && word.parts[0]?.type !== "group";
      return isArray && value.items ? value.items : [value];
    });
    this.#steps -= words.length;
    const [name = EMPTY, ...args] = words;
    const routine = this.#byName.get(name.text);
    if (routine && !this.#active.has(routine)) return this.#invoke(routine, args, undefined, input);
    if (name.text === "read") {
      const typed = madeFrom([input], args.some(({ text }) => /^-r?sr?p?$/.test(text)) ? FROM.password : 0);
      for (const { text } of args) this.#scope.set(text, typed);
    }
    this.#at(node);
    // A variable may hold a whole command.
    const [first] = node.words;
    const isCommandLine = first?.type === "join" && first.parts[0]?.type === "name" && /^[^\s/]+ /.test(name.text);
    return isCommandLine
      ? this.#machine.evaluate(joined(words, " "), "shell", input)
      : runCommand(this.#machine, words, input);
  }

  #redirect(node: Of<"redirect">, input: Value): Value {
    const [given, from, to] = [node.input, node.from, node.to].map((part) => part && this.#value(part));
    this.#at(node);
    const isOutput = from && isAllHole(from.text) && from.origins & (FROM.download | FROM.decoding);
    const output = this.#value(node.body, given ?? (from && (isOutput ? from : this.#machine.read(from))) ?? input);
    this.#at(node);
    return to ? this.#machine.write(to, output) : output;
  }

  #loop({ name, words: nodes, body }: Of<"loop">, input: Value): Value {
    const words = nodes.map((word) => this.#value(word)).flatMap((word) => word.items ?? [word]);
    const before = this.#scope.get(name);
    const isShort = words.length > 0 && words.length <= LONGEST_LOOP;
    const outputs = (isShort ? words : [joined(words, "\n")]).map((word) => {
      this.#scope.set(name, word);
      return this.#value(body, input);
    });
    this.#scope.set(name, before);
    return joined(outputs, "\n");
  }

  #group(nodes: Node[], input: Value): Value {
    const items = nodes.map((item) => this.#value(item, input));
    const whole = joined([...items, EMPTY], " ");
    const fields = items.flatMap((item, at) => (nodes[at]?.type === "field" ? [...(item.fields ?? [])] : []));
    if (fields.length > 0) return { ...whole, fields: new Map(fields.slice(0, MOST_ITEMS)) };
    return { ...whole, text: whole.text.trim(), items: items.slice(0, MOST_ITEMS) };
  }

  #define(node: Of<"function">): Value {
    const value = { ...EMPTY, routine: node };
    if (!this.#routines.has(node)) this.#uncalled.add(node);
    this.#routines.set(node, { scope: this.#scope, results: new Map() });
    if (node.name) this.#byName.set(node.name, node);
    if (node.name && !this.#scope.isShell) this.#scope.set(node.name, value);
    return value;
  }

  #value(node: Node, input: Value = EMPTY): Value {
    if (this.#depth > DEEPEST) this.#steps = -1;
    if (--this.#steps < 0) return UNKNOWN;
    this.#depth++;
    const value = this.#evaluate(node, input);
    this.#depth--;
    return value;
  }

  #evaluate(node: Node, input: Value): Value {
    switch (node.type) {
      case "text": {
        const value = literal(node.text);
        return value.text.includes(HOLE) ? { ...madeFrom([this.#scope.origin.holes]), text: value.text } : value;
      }
      case "name":
        return this.#scope.get(node.name);
      case "module":
        return outside(node.name.replace(/^node:/, "").replace("/", "."));
      case "member":
        return this.#member(this.#value(node.of), this.#value(node.key));
      case "call":
        return this.#call(node);
      case "field": {
        const value = this.#value(node.value);
        return { ...joined([literal(node.name), value], ": "), fields: new Map([[node.name, value]]) };
      }
      case "join":
        return joined(
          node.parts.map((part) => this.#value(part, input)),
          node.separator,
        );
      case "either":
        return either(node.options.map((option) => this.#value(option)));
      case "group":
        return this.#group(node.items, input);
      case "bind": {
        const value = this.#value(node.value);
        const bound = node.mode === "each" && value.items ? { ...joined(value.items, "\n"), items: undefined } : value;
        for (const target of node.targets) this.#bind(target, bound, node.mode === "add");
        return this.#scope.isShell ? EMPTY : madeFrom([value]);
      }
      case "function":
        return this.#define(node);
      case "return":
        this.#scope.results.push(this.#value(node.value));
        return EMPTY;
      case "command":
        return this.#command(node, input);
      case "pipe":
        return node.stages.reduce((output, stage) => this.#value(stage, output), input);
      case "redirect":
        return this.#redirect(node, input);
      case "loop":
        return this.#loop(node, input);
    }
  }
}
