import { Facts, SOURCE_LIMITS } from "../../common";
import { Condition, UNMODELLED } from "../machine";
import type { Findings } from "./findings";
import { Pass, type Plan, type Setting } from "./pass";

const MOST_PROBES = 8;
/** No further start is made once the failing ones have taken this many steps between them. */
const MOST_STEPS = SOURCE_LIMITS.steps / 10;

/**
 * Starts the package again for each probe that its default start took to succeed, with that one failing. A tool that
 * the server then does without gets the probe as a condition. One that the default start never came to fails too, since
 * it stands in for the first.
 */
export function markProbedTools(
  setting: Setting,
  plan: Plan,
  probes: string[],
  { tools, reasons }: Pick<Findings, "tools" | "reasons">,
): void {
  let steps = 0;
  for (const failing of probes.slice(0, MOST_PROBES)) {
    if (steps > MOST_STEPS) return;
    const pass = new Pass({ ...setting, facts: new Facts(), budgets: [] }, plan);
    pass.m.succeeding = new Set(probes.filter((one) => one !== failing));
    pass.withinLimits(() => pass.start());
    pass.listEvenIfStopped();
    steps += pass.m.budget.steps;
    // What a server cannot start without, the user is taken to have. A list that is less whole proves nothing absent.
    if (!pass.isServing || pass.failure || pass.findings.reasons.size > reasons.size) continue;
    const condition = new Condition(UNMODELLED, failing);
    for (const [name, tool] of tools) {
      if (!pass.findings.tools.has(name)) tool.conditions = [...tool.conditions, condition];
    }
  }
}
