import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { aFolder } from "@toolglass/testkit/folder";
import { expect, it, onTestFinished } from "vitest";
import { createHeavyPool } from "./heavy-pool";

it.each([
  [
    "fills its heap",
    "for (const kept = []; ; ) kept.push(new Array(1e6).fill(0.5));",
    "It is too large to read in 512 MB of memory. The CLI may be able to read it.",
  ],
  [
    "is killed",
    "process.kill(process.pid, 'SIGKILL');",
    "The process that read it ended before it had an answer. The CLI may be able to read it.",
  ],
])("names the cause when a heavy process %s", async (_, run, message) => {
  const script = join(aFolder(), "heavy.cjs");
  const workerpool = JSON.stringify(createRequire(import.meta.url).resolve("workerpool"));
  // With its error output closed, V8's last words stay out of the tests' own.
  writeFileSync(script, `require("node:fs").closeSync(2); require(${workerpool}).worker({ run() { ${run} } });`);
  const { runHeavy, stopHeavy } = createHeavyPool({ heavyConcurrency: 1 }, new Set(), script);
  onTestFinished(stopHeavy);
  await expect(runHeavy({})).rejects.toMatchObject({ message });
});
