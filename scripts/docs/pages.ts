import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../bootstrap/run.mjs";
import {
  accuracyCatching,
  accuracyPackages,
  accuracyServers,
  accuracySkills,
  accuracySummary,
} from "./accuracy-tables";
import { cliCommands, cliFlags } from "./cli-tables";
import { checkRules, findingRules, pluginRules, skillRules } from "./rule-tables";
import { settings } from "./settings-tables";

/** What may stand between `<!-- generated: NAME -->` and `<!-- end -->` in any page of the docs. */
export const GENERATORS: Record<string, () => string> = {
  settings,
  "finding-rules": findingRules,
  "skill-rules": skillRules,
  "plugin-rules": pluginRules,
  "check-rules": checkRules,
  "cli-commands": cliCommands,
  "cli-flags": cliFlags,
  "accuracy-summary": accuracySummary,
  "accuracy-catching": accuracyCatching,
  "accuracy-servers": accuracyServers,
  "accuracy-skills": accuracySkills,
  "accuracy-packages": accuracyPackages,
};

// The second group stops at any marker, so a lost end cannot make a block swallow the prose up to the next one.
const BLOCK = /<!-- generated: (\S+) -->((?:(?!<!-- generated:).)*?<!-- end -->)?/gs;

export function regenerate(page: string, generators = GENERATORS): string {
  return page.replace(BLOCK, (_, name: string, rest: string | undefined) => {
    const generate = generators[name];
    if (!generate) throw new Error(`Nothing generates "${name}". Choose from: ${Object.keys(generators).join(", ")}.`);
    if (rest === undefined) throw new Error(`The block "${name}" has no <!-- end -->.`);
    return `<!-- generated: ${name} -->\n\n${generate()}\n\n<!-- end -->`;
  });
}

export function readPages(): { path: string; text: string }[] {
  const docs = readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  return ["README.md", ...docs].map((path) => ({
    path,
    text: readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n"),
  }));
}
