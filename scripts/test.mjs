// Runs in a fresh clone, so nothing here may import a package before they are installed.
import { build } from "./bootstrap/build.mjs";
import { ensureChromium } from "./bootstrap/chromium.mjs";
import { install } from "./bootstrap/install.mjs";
import { fail, runAside } from "./bootstrap/run.mjs";

/** @typedef {{title: string, hasPassed: boolean, text: string}} Result */

/**
 * Runs one check. A failure does not stop the others, so one run shows all that is wrong.
 * @param {string} title
 * @param {string[]} npmArguments
 * @param {Parameters<typeof runAside>[2]} [options]
 * @returns {Promise<Result>}
 */
async function check(title, npmArguments, options) {
  const heading = `\n== ${title}\n`;
  if (options?.isShown) process.stdout.write(heading);
  const started = Date.now();
  const { hasPassed, printed } = await runAside("npm", ["run", "--silent", ...npmArguments], options);
  const outcome = `== ${title}: ${hasPassed ? "passed" : "FAILED"} in ${Math.round((Date.now() - started) / 1000)} s`;
  return { title, hasPassed, text: options?.isShown ? outcome : heading + printed + outcome };
}

/**
 * Runs checks side by side, so that one has the cores while another waits, and then prints them in order.
 * @param {Promise<Result>[]} checks
 * @returns {Promise<Result[]>}
 */
async function together(checks) {
  const results = await Promise.all(checks);
  for (const { text } of results) console.log(text);
  return results;
}

install();
const ofSource = await together([
  check("Lint", ["lint"]),
  check("Types", ["typecheck"]),
  check("Import directions, layers and cycles", ["check-imports"]),
]);
console.log("\n== Build");
build(["--output-logs=errors-only"]);
const env = { CHROMIUM_PATH: await ensureChromium() };
const ofPrograms = await together([
  check("Unit, integration and stack tests", ["vitest"], { isShown: true }),
  // One stack serves every journey, which ends in about the time that the other tests take.
  check("Browser tests", ["e2e", "--workspace=@toolglass/web", "--", "--workers=1"], { env }),
]);
const failed = [...ofSource, ...ofPrograms].filter(({ hasPassed }) => !hasPassed);
if (failed.length > 0) fail(`\nFailed: ${failed.map(({ title }) => title).join("; ")}.`);
console.log("\nAll checks passed.");
