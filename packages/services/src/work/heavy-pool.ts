import { join } from "node:path";
import workerpool from "workerpool";
import type { WorkerServices } from "../platform/services";
import type { Settings } from "../platform/settings";
import { HEAVY_FLAGS, HEAVY_LIMITS, HeavyLimitPassed } from "../platform/weight";

export interface HeavyContext {
  settings: Settings;
  blockedHosts: string[];
}

/** A task's own error comes back as a value, so that a rejection always means that its process died. */
export type HeavyAnswer = { value: unknown } | { error: string };

const { heapMb, seconds } = HEAVY_LIMITS;

/** In the worker's bundle, the entry lies beside this file's chunk. */
const besideThis = (): string => join(import.meta.dirname, "heavy.js");

/** V8 aborts on a full heap, which Windows shows as an exit code. The pool gives either only in its message. */
const ABORTED = /signalCode: `SIGABRT`|exitCode: `134`/;

function whyStopped(error: unknown): string {
  if (error instanceof workerpool.Promise.TimeoutError)
    return `Reading it was stopped at the limit of ${seconds} seconds.`;
  return ABORTED.test(String(error))
    ? `It is too large to read in ${heapMb} MB of memory.`
    : "The process that read it ended before it had an answer.";
}

/** Processes rather than threads: one can run at a low priority, and running out of memory ends it alone. */
export function createHeavyPool(
  settings: Settings,
  blockedHosts: Set<string>,
  script = besideThis(),
): Pick<WorkerServices, "runHeavy" | "readyHeavy" | "stopHeavy"> {
  const pool = workerpool.pool(script, {
    workerType: "process",
    maxWorkers: Math.max(1, settings.heavyConcurrency),
    forkOpts: { execArgv: HEAVY_FLAGS, serialization: "advanced" },
  });

  const context = (): HeavyContext => ({ settings, blockedHosts: [...blockedHosts] });

  async function runHeavy(task: object): Promise<unknown> {
    let answer: HeavyAnswer;
    try {
      answer = await pool.exec("run", [context(), task]).timeout(seconds * 1000);
    } catch (error) {
      throw new HeavyLimitPassed(`${whyStopped(error)} The CLI may be able to read it.`, { cause: error });
    }
    if ("error" in answer) throw new Error(answer.error);
    return answer.value;
  }

  return {
    runHeavy,
    readyHeavy: async () => void (await pool.exec("ready", [context()])),
    stopHeavy: async () => void (await pool.terminate(true)),
  };
}
