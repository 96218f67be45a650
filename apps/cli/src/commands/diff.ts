import type { LockSource, Surface } from "@toolglass/rules";
import { EXIT, type ExitCode, exitForLevel, usageError, worstExit } from "../exit";
import { diffWithLock, withScopes } from "../locks/compare";
import type { Options } from "../options";
import { printComparison, printNoComparison } from "../output/comparison";
import { advisoriesOfTarget } from "../outside/look-outside";
import { adviseOnChange } from "../settings/advice";
import { blockFlags } from "../settings/choices";
import type { Look, Target } from "../target";
import { resolveTargets } from "./resolve";

interface Side {
  look: Look;
  surface: Surface;
  source: LockSource;
  name?: string;
}

/** Undefined, once it has said why, for a target that was not read. */
async function readSide(target: Target, ordinal: string, options: Options): Promise<Side | undefined> {
  const look = await target.read();
  const { reading, lock, serverLog, scopes } = look;
  if (reading.status !== "read") {
    const reason = `The ${ordinal} target was not read. ${reading.reason}`;
    printNoComparison(target.title, { ...reading, reason }, options, serverLog);
    return undefined;
  }
  const source = lock?.source ?? withScopes(target.sourceIn(process.cwd()), { scopes });
  return { look, surface: reading.surface, source, name: lock?.name ?? target.serverName };
}

export async function run(operands: string[], options: Options): Promise<ExitCode> {
  blockFlags(options);
  const [first, second, ...others] = await resolveTargets(operands, options);
  if (!first || !second || others.length > 0) throw usageError("diff takes two targets: BEFORE and AFTER.");
  const before = await readSide(first, "first", options);
  const after = before && (await readSide(second, "second", options));
  if (!before || !after) return EXIT.undetermined;
  const diff = diffWithLock(before, after);
  const title = `${first.title} → ${second.title}`;
  const name = options.name ?? before.name ?? after.name;
  const rules = await adviseOnChange(before.surface, after.surface, { name, root: ".", diff }, options);
  const advisories = rules && (await advisoriesOfTarget(second, after.look, options));
  printComparison(
    { title, diff, before: before.surface, after: after.surface, rules, advisories, serverLog: after.look.serverLog },
    options,
  );
  return worstExit([exitForLevel(diff.level, options.strict), diff.complete ? EXIT.done : EXIT.undetermined]);
}
