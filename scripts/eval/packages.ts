import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAtLeast, type PackageScore, RULES_VERSION, SEVERITIES } from "@toolglass/rules";
import { z } from "zod";
import { CorpusError } from "./corpus";

export const CLI = join(import.meta.dirname, "../../apps/cli/dist/toolglass.js");
const LONGEST_READING_MS = 120_000;

/** What a package listed when it was run. `description` is the start of the trimmed text's SHA-256. */
const rowSchema = z.object({
  package: z.string(),
  version: z.string(),
  tools: z.array(z.object({ name: z.string(), description: z.string(), inputs: z.array(z.string()) })),
});
export type PackageRow = z.infer<typeof rowSchema>;
export type Release = Pick<PackageRow, "package" | "version">;

const reportSchema = z.object({
  reading: z.object({ closed: z.boolean().optional() }).optional(),
  tools: z.array(z.object({ name: z.string(), availability: z.string().optional() })).default([]),
  findings: z.array(z.object({ severity: z.enum(SEVERITIES) })).default([]),
  definitions: z
    .object({
      tools: z
        .array(
          z.object({
            name: z.string(),
            description: z.string().nullish(),
            inputSchema: z.object({ properties: z.record(z.string(), z.unknown()).nullish() }).nullish(),
          }),
        )
        .default([]),
    })
    .optional(),
});

const digestOf = (text: string): string => createHash("sha256").update(text.trim()).digest("hex").slice(0, 12);

const reports = new Map<string, unknown>();

/** The built CLI's report on a release, made once. One that could not be read counts as one in which nothing was found. */
export function inspect({ package: name, version }: Release): unknown {
  const target = `npm:${name}@${version}`;
  if (reports.has(target)) return reports.get(target);
  const command = [CLI, "inspect", "--json", "--definitions", target];
  const { stdout } = spawnSync(process.execPath, command, {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    timeout: LONGEST_READING_MS,
  });
  return reports.set(target, stdout ? JSON.parse(stdout) : {}).get(target);
}

export function scorePackages(rows: PackageRow[], read: (row: PackageRow) => unknown = inspect): PackageScore {
  const results = rows.map((row) => {
    const { reading, tools, findings, definitions } = reportSchema.parse(read(row));
    const byName = new Map(definitions?.tools.map((tool) => [tool.name, tool]));
    const real = new Set(row.tools.map(({ name }) => name));
    const found = row.tools.filter(({ name }) => byName.has(name));
    const byDefault = tools.filter(({ availability }) => availability === "default");
    const share = (test: (tool: PackageRow["tools"][number]) => boolean): number =>
      found.filter(test).length / found.length;
    return {
      whole: found.length === real.size,
      exact: byDefault.length === real.size && byDefault.every(({ name }) => real.has(name)),
      wronglyClosed: reading?.closed === true && found.length < real.size,
      alarmed: findings.some(({ severity }) => isAtLeast(SEVERITIES, severity, "medium")),
      descriptions: share(({ name, description }) => digestOf(byName.get(name)?.description ?? "") === description),
      inputs: share(({ name, inputs }) =>
        inputs.every((key) => key in (byName.get(name)?.inputSchema?.properties ?? {})),
      ),
    };
  });
  const count = (key: "whole" | "exact" | "wronglyClosed" | "alarmed"): number =>
    results.filter((one) => one[key]).length;
  // A mean over the packages with any tool found, so that one large package does not decide it.
  const mean = (key: "descriptions" | "inputs"): number => {
    const shares = results.map((one) => one[key]).filter((share) => !Number.isNaN(share));
    return shares.length === 0 ? 0 : Math.round((1000 * shares.reduce((a, b) => a + b)) / shares.length) / 1000;
  };
  return {
    rulesVersion: RULES_VERSION,
    packages: rows.length,
    whole: count("whole"),
    exact: count("exact"),
    wronglyClosed: count("wronglyClosed"),
    alarmed: count("alarmed"),
    descriptions: mean("descriptions"),
    inputs: mean("inputs"),
  };
}

export function readPackageRows(path: string): PackageRow[] {
  if (!existsSync(path)) throw new CorpusError(`${path} does not exist.`);
  if (!existsSync(CLI)) throw new CorpusError("Packages are read by the built CLI. Run `npm run build` first.");
  const rows = z.array(rowSchema).safeParse(JSON.parse(readFileSync(path, "utf8")));
  if (!rows.success) throw new CorpusError(`${path}: ${z.prettifyError(rows.error)}`);
  return rows.data;
}
