import {
  callMethod,
  construct,
  define,
  defineModule,
  defineWhole,
  type Fn,
  get,
  itemsOf,
  type Native,
  Obj,
  rejecting,
  sameFor,
  UNMODELLED,
  unknown,
  type Value,
} from "../machine";
import { findPackage, rangeOf, splitSpecifier } from "../modules";
import { fetcher, requester, starter, type World } from "../node";
import { makeCommander, makeYargs, minimist } from "./options";
import { installMetadata } from "./reflect-metadata";
import { Sdk, type Servers } from "./servers";
import { yamlReader } from "./yaml";
import { DRAFT_7, toJsonSchema, Zod } from "./zod";

/** The libraries that are modelled and never read, whether they are imported or copied into a bundle. */
export class Libraries {
  readonly sdk: Sdk;
  readonly #made = new Map<string, unknown>();

  constructor(
    private readonly world: World,
    servers: Servers,
    private readonly coreModule: (name: string) => Value,
  ) {
    this.sdk = new Sdk(world, servers, (isV4) => this.#zod(isV4));
  }

  get hasSdk(): boolean {
    return this.#made.has("sdk 1") || this.#made.has("sdk 2");
  }

  /** Minifiers keep the names of methods, so a class is known by a few that only it has. */
  classWith(methods: Set<string>): Fn | undefined {
    const has = (names: string): boolean => names.split(" ").every((name) => methods.has(name));
    if (methods.size < 4) return undefined;
    if (has("setToolRequestHandlers setPromptRequestHandlers connect")) return this.sdk.McpServer;
    if (has("assertRequestHandlerCapability getClientCapabilities")) return this.sdk.Server;
    if (has("assertRequestHandlerCapability getServerCapabilities")) return this.sdk.Client;
    if (has("addTool addPrompt addResourceTemplate embedded start")) return this.sdk.FastMCP;
    if (has("_parseCommand requiredOption")) return this.#commander().Command;
    if (has("makeOptionMandatory attributeName")) return this.#commander().Option;
    if (has("argRequired argOptional")) return this.#commander().Argument;
    return has("demandCommand parseSync showHelpOnFail") ? this.#yargs() : undefined;
  }

  /** `from` is the path of the file that asks. */
  module(specifier: string, from: string): Value {
    const { world } = this;
    const { m } = world;
    const { name, subpath } = splitSpecifier(specifier);
    const model = (make: () => Obj): Value =>
      this.#once(name, () => defineModule(m, make(), () => unknown(UNMODELLED, { isTruthy: true })));
    if (subpath === "package.json") return undefined;
    switch (name) {
      case "@modelcontextprotocol/sdk":
      case "fastmcp":
        return this.#once("sdk 1", () => this.sdk.module(false, this.#isZod4(from)));
      case "@modelcontextprotocol/server":
      case "@modelcontextprotocol/client":
      case "@modelcontextprotocol/core":
      case "@modelcontextprotocol/node":
      case "@modelcontextprotocol/express":
      case "@modelcontextprotocol/hono":
        return this.#once("sdk 2", () => this.sdk.module(true, true));
      case "zod": {
        const isV4 = subpath.startsWith("v4") || subpath === "mini" || (subpath !== "v3" && this.#isZod4(from));
        return this.#once(`zod module ${isV4}`, () => this.#zod(isV4).module());
      }
      case "zod-to-json-schema":
        return model(() =>
          defineWhole(
            m,
            m.object(),
            sameFor("zodToJsonSchema default", (_, [schema, options]) => {
              const title = options instanceof Obj ? get(m, options, "name") : options;
              if (typeof title !== "string") return toJsonSchema(m, schema, DRAFT_7);
              return m.object({
                $ref: `#/definitions/${title}`,
                definitions: m.object({ [title]: toJsonSchema(m, schema) }),
                $schema: DRAFT_7,
              });
            }),
          ),
        );
      case "commander":
      case "@commander-js/extra-typings":
        return model(() => {
          const { Command, Option, Argument } = this.#commander();
          const program = construct(m, Command, []) as Obj;
          for (const [key, value] of Object.entries({ Command, Option, Argument, program })) program.put(key, value);
          return defineWhole(m, program, { createCommand: (_, args) => construct(m, Command, args) });
        });
      case "yargs":
        return model(() => {
          const yargs = m.native((_, args) => construct(m, this.#yargs(), args));
          yargs.fallback = (key) =>
            key === "then"
              ? undefined
              : key === "argv"
                ? callMethod(m, yargs.invoke(undefined, []), "parse", [])
                : m.native((_, args) => callMethod(m, yargs.invoke(undefined, []), key, args));
          return defineWhole(m, yargs, { hideBin: (_, [argv]) => m.array(itemsOf(m, argv).slice(2)) });
        });
      case "minimist":
      case "mri":
        return model(() => m.native(minimist(world)));
      case "node-fetch":
      case "cross-fetch":
      case "undici":
      case "ws":
        return model(() =>
          defineWhole(m, m.native(name === "ws" ? requester(world) : fetcher(world)), {
            ...sameFor("fetch request stream", fetcher(world)),
            ...sameFor("WebSocket Client Pool ProxyAgent", requester(world)),
          }),
        );
      case "cross-spawn":
      case "execa":
      case "shelljs":
      case "zx":
        return model(() =>
          defineWhole(m, m.native(starter(world, false)), {
            ...sameFor("spawn sync", starter(world, false)),
            exec: starter(world, true),
            execa: rejecting(m, starter(world, false, { isProbe: true })),
            execaSync: starter(world, false, { isProbe: true }),
            execaCommand: rejecting(m, starter(world, true, { isProbe: true })),
            execaCommandSync: starter(world, true, { isProbe: true }),
            $: (self, [strings, ...values]) => {
              const line = callMethod(m, get(m, m.global, "String"), "raw", [strings, ...values]);
              return starter(world, true)(self, [line]);
            },
          }),
        );
      case "yaml":
      case "js-yaml":
        return (
          world.archive.parseYaml &&
          model(() => define(m, m.object(), sameFor("parse load safeLoad", yamlReader(world))))
        );
      case "reflect-metadata":
        return model(() => installMetadata(m));
      case "fs-extra":
      case "graceful-fs":
        return this.coreModule("fs");
      default:
        return undefined;
    }
  }

  #once<T>(key: string, make: () => T): T {
    if (!this.#made.has(key)) this.#made.set(key, this.world.m.paths.outside(make));
    return this.#made.get(key) as T;
  }

  #zod = (isV4: boolean): Zod => this.#once(`zod ${isV4}`, () => new Zod(this.world.m, isV4));
  #commander = (): ReturnType<typeof makeCommander> => this.#once("commander classes", () => makeCommander(this.world));
  #yargs = (): Native => this.#once("yargs class", () => makeYargs(this.world));

  /** A package that does not ask for zod gets the newest, which the SDK brings. */
  #isZod4(from: string): boolean {
    const { archive } = this.world;
    const installed = archive.manifest(findPackage(archive, "zod", from) ?? "")?.version;
    return !/^[\^~=v\s]*3[^|]*$/.test(String(installed ?? rangeOf(archive, "zod", from)));
  }
}
