import type { Node } from "acorn";
import { Budget, type SourceLimit } from "../../common";
import type { Site, Source } from "../source";
import { Paths } from "./paths";
import { type ActiveCall, type Jump, Stalled, Thrown, VisitSpent } from "./signals";
import type { Truth } from "./truth";
import { type Cause, Choice, type Condition, narrow, type Unknown } from "./unknown";
import { Arr, type Behaviour, type Fn, Native, Obj, type Value } from "./values";

/** What the machine tells, and asks of, the reading that it serves. */
export interface Observer {
  /** Code that was not read is called. An answer stands for the call's result. */
  unreadCall(callee: Unknown, key: string | undefined, args: Value[]): Value;
  /** The code gives a text to a named property. */
  assigned(key: string, value: Value): void;
  /** A class is defined. An answer is the model of the library class that it is a copy of. */
  definedClass(methods: Set<string>): Fn | undefined;
  madeFunction(fn: Fn): void;
  /** A value is turned into JSON or bytes. */
  serialised(value: Value): void;
  limited(limit: SourceLimit): void;
}

/** A function that is to be called by something other than the package's code. */
export interface Callback {
  fn: Value;
  cause: Cause;
  args?: Value[];
  /** Fits "when …". */
  when?: string;
  /** It only fulfils the promise that it was made for. */
  fulfils?: boolean;
}

const returning = (arm: () => Value) => (): Jump => ({ kind: "return", value: arm() });

const PROTOTYPES = [
  "Function",
  "Array",
  "String",
  "Number",
  "Boolean",
  "Symbol",
  "Promise",
  "RegExp",
  "Error",
  "Iterator",
] as const;

/** The steps that a handler may go with nothing new before the call that it is stuck in is given up. */
const PATIENCE = 8_000;

/** Holds the place of a field that is set later. Adding it then would change the shape that all hot code is compiled for. */
const LATER = undefined as never;

/** The state of one pass over a package: its heap, its open branches and what it has spent. */
export class Machine {
  readonly budget = new Budget();
  readonly paths = new Paths(this.budget, () => this.depth);
  readonly objectProto = new Obj(null, 0);
  readonly protos = Object.fromEntries(PROTOTYPES.map((name) => [name, new Obj(this.objectProto, 0)])) as Record<
    (typeof PROTOTYPES)[number],
    Obj
  >;
  readonly global = new Obj(this.objectProto, 0);
  /** What is called as soon as the running code is done. */
  readonly soon: Callback[] = [];
  /** What may be called at some time, or never. */
  readonly later: Callback[] = [];
  /** Failures that are taken not to happen, because a user would have supplied what they ask for. */
  excused: ReadonlySet<Node> = new Set();
  /** How many `try` blocks with a `catch` are running. */
  tries = 0;
  /** The probes that were made inside those. */
  readonly probes = new Set<string>();
  /** When set, any other probe fails. */
  succeeding: ReadonlySet<string> | undefined = undefined;
  /** The exception whose handler is running. */
  handling: Thrown | undefined = undefined;
  /** The last exception of the package's that nothing has caught so far. */
  uncaught: Thrown | undefined = undefined;
  /** Each function that was ever called. While it runs, the number of branches that were open at its outermost call. */
  readonly running = new Map<Node, number | undefined>();
  /** The steps that each function has spent on arguments that were not known. */
  readonly guessed = new Map<Node, number>();
  /** When exploring, the statements that were run, and each list of statements with the scope that it last had. */
  readonly reached = new Set<Node>();
  readonly blocks = new Map<Node[], unknown>();
  calls: ActiveCall[] = [];
  /** The delays and events that the running code has waited for. */
  waits: readonly Condition[] = [];
  /** Set while a handler is read for what it reaches, and not for tools. */
  isImpatient = false;
  /** The step at which a statement was last run for the first time, a fact noted or a tool added. */
  lastNews = 0;
  /** The step at which a fact was last noted. */
  lastFact = 0;
  depth = 0;
  awaits = 0;
  /** How many loops are running that only a jump can end, such as a scheduler's. */
  endlessLoops = 0;
  unreadCalls = 0;
  /** The step at which the current visit ends. */
  visitEnd = Number.POSITIVE_INFINITY;
  /** The tick at which it began. What is older may have been through any number of such visits. */
  visitStart = 0;
  source: Source = LATER;
  node: Node = LATER;
  observer: Observer = LATER;
  /** Loads a module for `import()`. */
  importModule: (specifier: Value, from: Source) => Value = LATER;
  /** Makes the value of a regular expression literal. */
  regExp: (pattern: string, flags: string) => Value = LATER;

  /** When exploring, settings and the user's machine are unknown. Otherwise they are as at a default start. */
  constructor(readonly isExploring: boolean) {}

  get site(): Site {
    return { source: this.source, node: this.node };
  }

  checkVisit(): void {
    const { steps } = this.budget;
    if (steps > this.visitEnd) throw new VisitSpent();
    if (!this.isImpatient || steps - this.lastNews < PATIENCE) return;
    this.lastNews = steps;
    const call = this.calls.findLast(({ start }) => steps - start > PATIENCE / 2);
    if (call) throw new Stalled(call);
  }

  /** Makes an object of one of our classes. */
  make<T extends Obj>(Kind: new (proto: Obj | null, born: number) => T, proto: Obj | null): T {
    this.budget.allocate(4);
    return new Kind(proto, this.paths.tick);
  }

  object(properties?: Record<string, Value>, proto: Obj | null = this.objectProto): Obj {
    const object = this.make(Obj, proto);
    for (const key in properties) object.put(key, properties[key]);
    this.budget.allocate(object.cells?.size ?? 0);
    return object;
  }

  array(items: Value[] = []): Arr {
    const array = this.make(Arr, this.protos.Array);
    this.budget.allocate(items.length >> 2);
    this.budget.step(items.length >> 2);
    array.items = items;
    return array;
  }

  native(behaviour: Behaviour): Native {
    this.budget.allocate(2);
    return new Native(this.protos.Function, this.paths.tick, behaviour);
  }

  /** Throws one of the language's own errors into the package's code, unless it is excused. */
  fail(message: string, properties: Record<string, Value> = {}): void {
    if (this.excused.has(this.node)) return;
    this.uncaught = new Thrown(this.object({ message, ...properties }, this.protos.Error), this.node);
    throw this.uncaught;
  }

  /** Runs the arm that a test picks, or both. */
  branch(truth: Truth, yes: () => Jump | undefined, no: () => Jump | undefined): Jump | undefined {
    if (typeof truth === "boolean") return truth ? yes() : no();
    this.checkVisit();
    const { uncaught } = this;
    const jump = this.paths.fork(truth, yes, no);
    this.uncaught = uncaught;
    return jump;
  }

  /** The same, for arms that give values. */
  either(truth: Truth, yes: () => Value, no: () => Value = () => undefined): Value {
    if (typeof truth === "boolean") return truth ? yes() : no();
    return this.branch(truth, returning(yes), returning(no))?.value;
  }

  /** Does something with each alternative of a value, on a path of its own. */
  each(value: Value, use: (one: Value) => Value): Value {
    const one = narrow(value);
    if (!(one instanceof Choice)) return use(one);
    return this.either(
      one.when,
      () => this.each(one.yes, use),
      () => this.each(one.no, use),
    );
  }
}
