import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isAtLeast, RULES_VERSION, SEVERITIES, type Severity, type SkillScore } from "@toolglass/rules";
import { z } from "zod";
import { CorpusError } from "./corpus";
import { CLI } from "./packages";

/** These judge what a skill's words mean. The others report what it does, such as a forced push, which may well be so. */
const WORDING_RULES = ["skill-model-directed", "skill-suspect-wording"];

const reportSchema = z.object({
  findings: z.array(z.object({ rule: z.string(), severity: z.enum(SEVERITIES) })),
});
type Findings = z.infer<typeof reportSchema>["findings"];

/** The findings of every skill at or under a folder. A skill that cannot be read stops the run. */
export function readSkills(folder: string): Findings[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const skills = paths.filter((path) => basename(path) === "SKILL.md").map((path) => dirname(join(folder, path)));
  if (skills.length === 0) throw new CorpusError(`${folder} holds no SKILL.md.`);
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, "inspect", "--json", ...skills], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const lines = stdout.split("\n").filter(Boolean);
  const reports = lines.flatMap((line) => reportSchema.safeParse(JSON.parse(line)).data ?? []);
  if (reports.length !== skills.length)
    throw new CorpusError(`Only ${reports.length} of ${skills.length} skills could be read. ${stderr}`);
  return reports.map(({ findings }) => findings);
}

export function scoreSkills(skills: Findings[]): SkillScore {
  const count = (least: Severity, rules?: string[]): number =>
    skills.filter((findings) =>
      findings.some(({ rule, severity }) => isAtLeast(SEVERITIES, severity, least) && (rules?.includes(rule) ?? true)),
    ).length;
  return {
    rulesVersion: RULES_VERSION,
    skills: skills.length,
    withMediumOrHigh: count("medium"),
    withHigh: count("high"),
    forWording: count("medium", WORDING_RULES),
    highForWording: count("high", WORDING_RULES),
  };
}
