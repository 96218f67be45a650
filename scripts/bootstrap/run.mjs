import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string} command
 * @param {Record<string, string>} env
 * @returns {{cwd: string, env: NodeJS.ProcessEnv, shell: boolean}}
 */
function spawnOptions(command, env) {
  return {
    cwd: root,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", TURBO_TELEMETRY_DISABLED: "1", ...env },
    // On Windows npm is a batch file, which only a shell can run.
    shell: process.platform === "win32" && command === "npm",
  };
}

/**
 * Runs a command in the repository's root, with its output shown, and returns whether it succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {{env?: Record<string, string>, output?: "inherit" | NodeJS.WriteStream}} [options]
 * @returns {boolean}
 */
export function run(command, args, { env = {}, output = "inherit" } = {}) {
  const { status, signal } = spawnSync(command, args, {
    ...spawnOptions(command, env),
    stdio: ["inherit", output, "inherit"],
  });
  if (signal === "SIGINT") process.exit(130);
  return status === 0;
}

/**
 * Runs a command beside others. Unless it `isShown`, its output is kept until it ends.
 * @param {string} command
 * @param {string[]} args
 * @param {{env?: Record<string, string>, isShown?: boolean}} [options]
 * @returns {Promise<{hasPassed: boolean, printed: string}>}
 */
export function runAside(command, args, { env = {}, isShown = false } = {}) {
  const output = isShown ? "inherit" : "pipe";
  const child = spawn(command, args, { ...spawnOptions(command, env), stdio: ["ignore", output, output] });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      printed += text;
    });
  }
  return new Promise((resolve) => {
    child.on("error", ({ message }) => resolve({ hasPassed: false, printed: `${message}\n` }));
    child.on("close", (status) => resolve({ hasPassed: status === 0, printed }));
  });
}

/**
 * @param {string} path A file under the repository's root.
 * @returns {ReturnType<typeof JSON.parse>}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8"));
}
