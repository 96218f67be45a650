import { dirname } from "pathe";
import { HOLE, REASONS } from "../../common";
import { parseJson } from "../builtins";
import {
  type Cause,
  defineWhole,
  get,
  keysOf,
  type Machine,
  Obj,
  probe,
  sketch,
  toText,
  Unknown,
  unknown,
  type Value,
} from "../machine";
import { installNode, type World } from "../node";
import { isInLibrary, placeOf, ROOT } from "../source";
import { executeAll, hoist, Scope } from "../syntax";
import { findUnbuilt } from "./entry";
import { isModuleSyntax, linkModule } from "./es-module";
import {
  findFile,
  findInPackage,
  findPackage,
  followAlias,
  isRequired,
  pathOfSpecifier,
  splitSpecifier,
} from "./resolve";

/** Answers for the libraries that are modelled. `from` is the path of the file that asks. */
export type Models = (specifier: string, from: string) => Value;

const DEEPEST_IMPORT = 150;

/** Loads modules as Node would. A dependency that has not been opened is an unknown, with that as its cause. */
export class Loader {
  /** The dependencies that were asked for and not read. */
  readonly unread = new Map<string, Unknown>();
  readonly coreModule: (specifier: string) => Value;
  readonly #m: Machine;
  readonly #modules = new Map<string, Obj>();
  readonly #namespaces = new Set<Value>();
  #main: Obj | undefined;
  #nesting = 0;

  constructor(
    private readonly world: World,
    readonly opened: ReadonlySet<string>,
    private readonly models: Models,
  ) {
    const { m } = world;
    this.#m = m;
    this.coreModule = installNode(world, (_, [from]) => {
      const path = sketch(m, from).replace("file://", "");
      return this.#requireFrom(path.startsWith(ROOT) ? path : world.launch.entry);
    });
    m.importModule = (specifier, from) =>
      m.each(specifier, (one) => this.#asNamespace(this.#load(one, `${ROOT}/${from.path}`, false)));
  }

  runMain(path: string): Value {
    this.#main = undefined;
    return this.#loadFile(path);
  }

  #load(given: Value, from: string, isRequire: boolean): Value {
    const m = this.#m;
    const { archive, witness } = this.world;
    const text = toText(m, given);
    m.budget.step(50);
    if (text instanceof Unknown) {
      const isData = /\.(?:json|node)$/.test(text.text ?? "");
      if (!isData && !isInLibrary(m.site)) witness.doubt(REASONS.unknownImport(placeOf(m.site)));
      return unknown(text.cause, { isTruthy: true });
    }
    if (/^(?:data|https?):/.test(text)) return witness.evaluated(unknown(), false);
    const specifier = followAlias(archive, text.slice(0, 1_000), from, isRequire);
    const path = pathOfSpecifier(specifier, from);
    if (path !== undefined) return this.#loadFound(findFile(archive, path) ?? findUnbuilt(archive, path), path);
    const known = this.coreModule(specifier) ?? this.models(specifier, from);
    if (known !== undefined) return known;
    const { name, subpath } = splitSpecifier(specifier);
    this.#probeFor(name, from);
    const folder = findPackage(archive, name, from);
    if (folder && (this.opened.has(name) || from.startsWith(`${folder}/`))) {
      return this.#loadFound(findInPackage(archive, folder, subpath, isRequire), `${folder}/${subpath}`);
    }
    const cause: Cause = { kind: "dependency", text: `${name}, which was not read`, dependency: { name, from } };
    if (!this.unread.has(specifier)) this.unread.set(specifier, unknown(cause, { isTruthy: true }));
    return this.unread.get(specifier);
  }

  /** A bundled library's own optional modules only make it faster or prettier. */
  #probeFor(name: string, from: string): void {
    const m = this.#m;
    if (m.tries > 0 && !isInLibrary(m.site) && !isRequired(this.world.archive, name, from))
      probe(m, `${name} can be loaded`);
  }

  #loadFound(file: string | undefined, wanted: string): Value {
    if (file) return this.#loadFile(file);
    const m = this.#m;
    const shown = wanted.replace(`${ROOT}/`, "");
    // A file that is missing may be written when the package is installed.
    if (!isInLibrary(m.site) && !/\.(?:json|node)$/.test(wanted)) this.world.witness.doubt(REASONS.missingFile(shown));
    if (wanted.endsWith(".json")) m.fail(`Cannot find module '${shown}'`, { code: "MODULE_NOT_FOUND" });
    return unknown({ kind: "other", text: `${shown}, which is not among its files` }, { isTruthy: true });
  }

  #loadFile(path: string): Value {
    const m = this.#m;
    let module = this.#modules.get(path);
    if (!module) {
      const { source, node, visitEnd, depth, isImpatient } = m;
      const made = m.object({ exports: m.object(), filename: path, id: path, parent: this.#main && m.object() });
      module = made;
      this.#modules.set(path, made);
      this.#main ??= made;
      this.#nesting++;
      // A module is run once and serves every path, so no visit's share of the steps may cut it short.
      Object.assign(m, { visitEnd: Number.POSITIVE_INFINITY, isImpatient: false });
      const { steps } = m.budget;
      try {
        m.paths.outside(() => this.#run(path, made));
      } finally {
        this.#nesting--;
        Object.assign(m, source && { source, node }, {
          depth,
          isImpatient,
          visitEnd: visitEnd + m.budget.steps - steps,
        });
      }
    }
    return get(m, module, "exports");
  }

  #run(path: string, module: Obj): void {
    const m = this.#m;
    const { archive, witness } = this.world;
    if (path.endsWith(".json")) return void module.put("exports", parseJson(m, archive.text(path) ?? ""));
    const source = path.endsWith(".node") || this.#nesting > DEEPEST_IMPORT ? undefined : archive.source(path);
    if (!source) {
      if (this.#nesting > DEEPEST_IMPORT) m.observer.limited("depth");
      else if (!path.endsWith(".node")) witness.doubt(REASONS.unparsed(path.slice(ROOT.length + 1)));
      return void module.put("exports", unknown());
    }
    Object.assign(m, { source, node: source.program });
    const { body } = source.program;
    const isModule = body.some(isModuleSyntax);
    const exports = isModule ? module.put("exports", m.object({}, null)).value : get(m, module, "exports");
    const outer = new Scope(m, source, { self: isModule ? undefined : exports });
    const require = this.#requireFrom(path);
    const meta = m.object({
      url: `file://${path}`,
      filename: path,
      dirname: dirname(path),
      main: module === this.#main,
    });
    outer.declare(
      "import.meta",
      defineWhole(m, meta, { resolve: (_, [name]) => this.#resolve(name, path, "file://") }),
    );
    const wrapper =
      isModule && !path.endsWith("ts") ? {} : { module, exports, require, __filename: path, __dirname: dirname(path) };
    for (const [name, value] of Object.entries(wrapper)) outer.declare(name, value);
    const scope = isModule ? outer.child() : outer;
    hoist(body, scope, true);
    if (isModule) {
      this.#namespaces.add(exports);
      linkModule(scope, exports as Obj, (specifier, node) => {
        Object.assign(m, { source, node });
        return this.#asNamespace(this.#load(specifier, path, false));
      });
    }
    m.paths.returned(() => executeAll(body, scope));
  }

  /** What `import` gives for a module that may be CommonJS. */
  #asNamespace(exports: Value): Value {
    const m = this.#m;
    if (this.#namespaces.has(exports) || (exports instanceof Obj && exports.proto?.fallback)) return exports;
    if (exports instanceof Unknown) {
      exports.members = (exports.members ?? new Map()).set("default", exports);
      return exports;
    }
    const namespace = m.object({ default: exports }, null);
    for (const key of exports instanceof Obj ? keysOf(m, exports) : []) {
      if (key !== "default") namespace.put(key, undefined).link = () => get(m, exports, key);
    }
    namespace.fallback = (key) => (key === "then" ? undefined : get(m, exports, key));
    return namespace;
  }

  #resolve(given: Value, from: string, prefix = ""): Value {
    const { archive } = this.world;
    const specifier = sketch(this.#m, given);
    if (specifier.includes(HOLE)) return unknown(undefined, { type: "string", isTruthy: true });
    const path = pathOfSpecifier(specifier, from);
    if (path !== undefined) return prefix + (findFile(archive, path) ?? path);
    const { name, subpath } = splitSpecifier(specifier);
    if (this.#m.tries > 0 && (this.coreModule(specifier) ?? this.models(specifier, from)) === undefined)
      this.#probeFor(name, from);
    const folder = findPackage(archive, name, from);
    return (
      prefix + ((folder && findInPackage(archive, folder, subpath, !prefix)) ?? `${ROOT}/node_modules/${specifier}`)
    );
  }

  #requireFrom(path: string): Obj {
    const m = this.#m;
    const require = m.native((_, [specifier]) => m.each(specifier, (one) => this.#load(one, path, true)));
    require.put("main", this.#main);
    require.put("cache", m.object());
    return defineWhole(m, require, { resolve: (_, [name]) => this.#resolve(name, path) });
  }
}
