import { fork } from "node:child_process";
import { once } from "node:events";
import { getHeapStatistics } from "node:v8";
import type { BaseUrls, ReadOptions, Source } from "@toolglass/collect/source";
import type { Failure, ReadResult } from "@toolglass/rules";

/** A package or repository at its host, or a package's folder or archive. */
export type Wanted = { source: Source; urls?: BaseUrls } | { path: string };
export type ReaderRequest = Wanted & Pick<ReadOptions, "timeoutMs">;
export type ReaderMessage = { step: string } | { reading: ReadResult };

/** In the bundle, the entry lies beside this file's chunk. */
const READER = new URL("reader.js", import.meta.url);
const OUT_OF_MEMORY = /FATAL ERROR: .*out of memory|Fatal (?:JavaScript|process) (?:out of memory|OOM)/i;

function whyUnread(printed: string, signal: NodeJS.Signals | null): Failure {
  if (OUT_OF_MEMORY.test(printed)) {
    const mb = Math.round(getHeapStatistics().heap_size_limit / 2 ** 20);
    const advice = `NODE_OPTIONS=--max-old-space-size=${2 * mb} gives it more.`;
    return { status: "refused", reason: `The package is too large to read in Node's ${mb} MB of heap. ${advice}` };
  }
  if (!signal) throw new Error(`The process that reads packages failed.\n${printed}`);
  const guess = signal === "SIGKILL" ? " The package may be too large for this machine's memory." : "";
  return { status: "refused", reason: `The process that read it was ended by ${signal}.${guess}` };
}

/** Reads source in a process of its own, since no process outlives a full heap to say what happened. */
export async function readApart(
  wanted: Wanted,
  { timeoutMs, onProgress }: Pick<ReadOptions, "timeoutMs" | "onProgress">,
): Promise<ReadResult> {
  const child = fork(READER, { serialization: "advanced", stdio: ["ignore", "ignore", "pipe", "ipc"] });
  const stop = (): void => void child.kill("SIGKILL");
  process.once("exit", stop);
  let reading: ReadResult | undefined;
  let printed = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    printed += text;
  });
  child.on("message", (message: ReaderMessage) => {
    if ("step" in message) return onProgress?.(message.step);
    reading = message.reading;
    stop();
  });
  child.send({ ...wanted, timeoutMs } satisfies ReaderRequest);
  const [, signal] = await once(child, "close").finally(() => process.off("exit", stop));
  return reading ?? whyUnread(printed, signal);
}
