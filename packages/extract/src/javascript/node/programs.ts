import { commandsIn, HOLE, programOf, reachOfCommand } from "../../common";
import {
  Arr,
  alternatives,
  type Behaviour,
  type Cause,
  defineWhole,
  eachOf,
  Fn,
  get,
  isNullish,
  itemsOf,
  Obj,
  probe,
  rejecting,
  sketch,
  sketches,
  unknown,
} from "../machine";
import { PROMISIFIED } from "./util";
import type { World } from "./world";

const PROGRAM_OUTPUT: Cause = { kind: "machine", text: "what another program prints" };

interface StartTraits {
  /** Its first argument is a script for Node. */
  isScript?: boolean;
  /** It throws when the program is missing or fails. */
  isProbe?: boolean;
}

/** The model of any function that takes a program and its arguments, or a whole command line. */
export function starter(
  { m, witness }: World,
  isCommandLine: boolean,
  { isScript = false, isProbe = false }: StartTraits = {},
): Behaviour {
  return (_, args) => {
    const given = isCommandLine
      ? []
      : args[1] instanceof Arr || !(args[1] instanceof Obj)
        ? itemsOf(m, args[1] ?? m.array())
        : [];
    const options =
      args
        .slice(1)
        .flatMap(alternatives)
        .find((arg) => arg instanceof Obj && !(arg instanceof Arr || arg instanceof Fn)) ?? m.object();
    const isLine = isCommandLine || Boolean(get(m, options, "shell"));
    const streams = get(m, options, "stdio");
    const sharesStreams =
      isScript || alternatives(streams instanceof Arr ? streams.items[0] : streams).includes("inherit");
    const texts = given.slice(0, 64).map((word) => sketch(m, word).slice(0, 2_000));
    for (const command of new Set(alternatives(args[0]).flatMap((one) => (isNullish(one) ? [] : sketches(m, one))))) {
      const words = [...(isScript ? ["node"] : []), command, ...texts];
      const commands = isLine ? commandsIn(words.join(" ")) : [words];
      m.budget.step(words.length);
      for (const [kind, value] of commands.flatMap((one) => reachOfCommand(one))) witness.fact(kind, value);
      const [path = "", ...rest] = commands[0] ?? [];
      witness.started(programOf(path), rest, sharesStreams);
      if (isProbe) probe(m, `\`${words.join(" ").replaceAll(HOLE, "…").slice(0, 60)}\` succeeds`);
    }
    m.unreadCalls++;
    for (const fn of args) if (fn instanceof Fn) m.later.push({ fn, cause: PROGRAM_OUTPUT });
    return unknown(PROGRAM_OUTPUT, { isTruthy: true });
  };
}

export function makeChildProcess(world: World): Obj {
  const { m } = world;
  const module = defineWhole(m, m.object(), {
    ...eachOf("spawn spawnSync", () => starter(world, false)),
    fork: starter(world, false, { isScript: true }),
  });
  for (const name of ["exec", "execFile"]) {
    const throwing = starter(world, name === "exec", { isProbe: true });
    const withCallback = m.native(starter(world, name === "exec"));
    module.put(name, defineWhole(m, withCallback, { [PROMISIFIED]: rejecting(m, throwing) }), true);
    module.put(`${name}Sync`, m.native(throwing), true);
  }
  return module;
}
