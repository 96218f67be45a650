#!/usr/bin/env node
import { CommanderError } from "commander";
import { setEngineFlags } from "./engine-flags";
import { EXIT, type ExitCode } from "./exit";
import { flush } from "./output/streams";
import { createProgram } from "./program";

setEngineFlags();

// A reader that leaves early, as `head` does, must not change the exit code.
process.stderr.on("error", () => {});
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  if (code === "EPIPE") return;
  process.stderr.write(`toolglass: standard output could not be written (${code}).\n`);
  process.exit(EXIT.unexpected);
});

const words = process.argv.slice(2);
// Flags that every command takes may also come before its name.
const leading = words.findIndex((word) => !/^(?:-[qv]|--(?:json|quiet|verbose))$/.test(word));
if (leading > 0 && words[leading] !== "--") words.unshift(...words.splice(leading, 1));
const separator = words.indexOf("--");
const [own, command] = separator === -1 ? [words] : [words.slice(0, separator), words.slice(separator + 1)];

async function explain(error: unknown): Promise<ExitCode> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  const { reportError } = await import("./output/report-error");
  return reportError(error, own.includes("--json"));
}

try {
  await createProgram(command).parseAsync(own, { from: "user" });
} catch (error) {
  process.exitCode = await explain(error);
}
flush();
