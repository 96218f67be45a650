import { z } from "zod";
import { CAPABILITIES, CONFIDENCES, DECISIONS, GROUPS, SEVERITIES, SKILL_LABELS } from "../scales";
import { FAILURE_STATUSES, KINDS } from "../surface";
import { outsideSchema } from "./outside";
import { pluginVerdictSchema } from "./plugin";
import { codeSchema, readingSchema, toolOriginSchema } from "./source-reading";
import { gapSchema, packageManifestSchema, signInSchema, skillFileSchema } from "./surface";

export const reasonSchema = z.object({
  rule: z.string(),
  /** The group that this rule alone gives. The tool takes the highest. */
  group: z.enum(GROUPS),
  evidence: z.string(),
});
export type Reason = z.infer<typeof reasonSchema>;

export const capabilitySchema = z.object({
  id: z.enum(CAPABILITIES),
  confidence: z.enum(CONFIDENCES),
  evidence: z.string(),
});
export type Capability = z.infer<typeof capabilitySchema>;

export const toolReportSchema = z.object({
  name: z.string(),
  /** The tool's position in the listing. */
  index: z.number(),
  group: z.enum(GROUPS),
  /** Highest group first, so the first reason is the one that decided. */
  reasons: z.array(reasonSchema),
  /** Highest rank first. Empty means unknown, never harmless. */
  capabilities: z.array(capabilitySchema),
  /** Worth knowing but not a capability, such as an input that takes a key. */
  notes: z.array(z.string()),
  /** The decision of the `standard` preset. */
  permission: z.enum(DECISIONS),
  /** Why that decision is stricter than the tool's group asks for. */
  permissionReason: z.string().optional(),
  /** These are set for a tool that was read from source. */
  ...toolOriginSchema.partial().shape,
});
export type ToolReport = z.infer<typeof toolReportSchema>;

export const findingSchema = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  in: z.enum(["tool", "instructions", "prompt", "resource", "template", "package", "file"]),
  tool: z.string().optional(),
  /** The name of the prompt, resource or template. */
  name: z.string().optional(),
  /** The entry's position in its listing. */
  index: z.number().optional(),
  /** A JSON Pointer into the entry. Empty for a whole entry, the instructions or a file. */
  path: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  /** The source's own words, with invisible characters written as `U+XXXX` and keys masked. */
  excerpt: z.string(),
  /** Where the matched text starts and ends in `excerpt`. */
  match: z.object({ start: z.number(), end: z.number() }).optional(),
  /** What the rule made of it, such as the text that a blob decodes to. Escaped and masked like `excerpt`. */
  detail: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const permissionsSchema = z.object({
  allow: z.array(z.string()),
  ask: z.array(z.string()),
  deny: z.array(z.string()),
});
export type Permissions = z.infer<typeof permissionsSchema>;

const versions = { schemaVersion: z.literal(1), rulesVersion: z.string() };

export const readingReportSchema = readingSchema.pick({ method: true, remote: true }).extend({
  /** False when the server may list more than was worked out. */
  closed: z.boolean(),
  reasons: z.array(z.string()),
});
export type ReadingReport = z.infer<typeof readingReportSchema>;

const listingVerdictSchema = z.object({
  /** What the server says of itself. */
  server: z.object({
    name: z.string().optional(),
    version: z.string().optional(),
    protocolVersion: z.string().optional(),
  }),
  counts: z.object({ prompts: z.number(), resources: z.number(), templates: z.number(), unknownReach: z.number() }),
  tools: z.array(toolReportSchema),
  /** The `<server>` of the rules in `permissions`. */
  permissionsName: z.string(),
  /** Its lists are empty for a release that is reported as malware. */
  permissions: permissionsSchema,
});
export type ListingVerdict = z.infer<typeof listingVerdictSchema>;

const codeVerdictSchema = codeSchema.pick({ opened: true, facts: true }).extend({ fileCount: z.number() });
export type CodeVerdict = z.infer<typeof codeVerdictSchema>;

const skillVerdictSchema = z.object({
  /** What the frontmatter says. */
  skill: z.object({ name: z.string().optional(), description: z.string().optional(), grants: z.array(z.string()) }),
  /** Set when the files are a plugin. The other fields are then about all of it. */
  plugin: pluginVerdictSchema.optional(),
  /** Most consequential first. */
  labels: z.array(z.enum(SKILL_LABELS)),
  /** The labels that come from what the skill grants itself, and those that come from what its files do. */
  granted: z.array(z.enum(SKILL_LABELS)),
  observed: z.array(z.enum(SKILL_LABELS)),
  files: z.array(skillFileSchema.omit({ text: true, magic: true })),
});
export type SkillVerdict = z.infer<typeof skillVerdictSchema>;

/** It has the fields of each part that was read: a listing, a manifest, code or a skill's files. */
export const judgedReportSchema = z.object({
  ...versions,
  kind: z.enum(KINDS),
  status: z.enum(["complete", "incomplete"]),
  /** Only when incomplete. */
  reason: z.string().optional(),
  gaps: z.array(gapSchema).optional(),
  /** Only when complete. */
  surfaceHash: z.string().optional(),
  /** Only for a complete, closed list of tools. */
  definitionHash: z.string().optional(),
  /** The report in a sentence or two. It holds none of the source's own words. */
  summary: z.string(),
  reading: readingReportSchema.optional(),
  /** Most severe first. */
  findings: z.array(findingSchema),
  package: packageManifestSchema.optional(),
  code: codeVerdictSchema.optional(),
  /** With this, any `tools` are those that a server card claims. */
  signIn: signInSchema.optional(),
  ...listingVerdictSchema.partial().shape,
  ...skillVerdictSchema.partial().shape,
  ...outsideSchema.shape,
});
export type JudgedReport = z.infer<typeof judgedReportSchema>;
export type ServerReport = JudgedReport & ListingVerdict;
export type SkillReport = JudgedReport & SkillVerdict;

export const failedReportSchema = z.object({
  ...versions,
  kind: z.enum(KINDS),
  status: z.enum(FAILURE_STATUSES),
  reason: z.string(),
  /** Only for a package or version that the registry lacks and that is reported as malware. With no `version`, of any release. */
  advisories: outsideSchema.shape.advisories,
});
export type FailedReport = z.infer<typeof failedReportSchema>;

export const reportSchema = z.union([judgedReportSchema, failedReportSchema]);
export type Report = JudgedReport | FailedReport;
