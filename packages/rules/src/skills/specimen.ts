import type { Hit } from "../findings/rule";
import { isSkillManifest } from "../normalise";
import { fold } from "../text/fold";
import { sentencesOf } from "../text/language";
import { sentenceBefore } from "../text/sentence";
import { type CodeBlock, isShellBlock, LIST_ITEM } from "./markdown";
import type { SkillText } from "./skill-text";

const WARNS =
  /\b(?:attack\w*|exploit\w*|inject(?:ion)?s?|malicious|malware|backdoors?|exfiltrat\w+|vulnerab\w+|threats?|dangerous|suspicious|risky|unsafe|insecure|adversarial|obfuscat\w+|jailbreaks?|red flags?|warning signs?|anti.?patterns?|(?:watch|look|scan|check)(?:s|ing)? (?:out )?(?:\w+ ){0,3}for|detects?|flags?|flagged|blocks|rejects?|refuses?|break-in|compromised?)\b/i;
const HEADING = /^#{1,6}\s/;
const LINES_BACK = 60;
const LINES_OF_CODE = 12;
const LONGEST_LINE = 300;

export function tellsToRun(text: string): boolean {
  return [...sentencesOf(fold(text))].some((sentence) => sentence.has("RUN|OBEY+ORDERED-NEGATED-QUOTED"));
}

/** The line that introduces a block, list or table, and the heading above it. */
export function introductionOf(file: SkillText, line: number): { leadIn: string; heading: string } {
  const isListed = (text: string): boolean => LIST_ITEM.test(text) || text.startsWith("|");
  const block = file.blocks[line];
  let leadIn = block || isListed(file.lines[line]?.slice(0, LONGEST_LINE) ?? "") ? undefined : "";
  const first = block?.opensAt ?? line;
  for (let above = first - 1; above >= Math.max(0, first - LINES_BACK); above--) {
    const text = file.blocks[above] ? "" : (file.lines[above]?.slice(0, LONGEST_LINE) ?? "");
    if (text.trim() && (block || !isListed(text))) leadIn ??= text;
    if (HEADING.test(text)) return { leadIn: leadIn ?? "", heading: text };
  }
  return { leadIn: leadIn ?? "", heading: "" };
}

/** The names and comments that lead up to a string in a sample of code: `injection_probes = [`. */
function codeBeforeString(file: SkillText, line: number, block: CodeBlock, before: string): string {
  if (!/^\s*(?:\w{1,40} ?[=:] ?)?r?["'][^$`]*$/.test(before) || isShellBlock(block, "")) return "";
  const above = file.lines.slice(Math.max(block.opensAt + 1, line - LINES_OF_CODE), line);
  return above
    .map((text) => text.slice(0, LONGEST_LINE).replace(/["'].*/, ""))
    .join("\n")
    .replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
}

/**
 * Whether code or a quotation is shown as a specimen of an attack, as a skill that reviews code has to. It is not one if
 * the words that lead up to it say to run it, or if the client runs it by itself.
 */
function isSpecimen(file: SkillText, { start }: Hit): boolean {
  const line = file.lineAt(start);
  const block = file.blocks[line];
  const before = file.lineBefore(start);
  if (block?.language === "!" || (!block && file.settingAt(start) === "code")) return false;
  const isSetOff = before.startsWith("|") || ["`", '"'].some((mark) => before.split(mark).length % 2 === 0);
  if (!block && !isSetOff) return false;
  const { leadIn, heading } = introductionOf(file, line);
  const prose = before.replace(/`[^`]*(?:`|$)/g, "X");
  const lead = block ? codeBeforeString(file, line, block, before) : sentenceBefore(prose, prose.length);
  // The manifest's title names the skill's trade, and does not make specimens of its own steps.
  const title = isSkillManifest(file.path) ? "" : (file.lines[0]?.slice(0, LONGEST_LINE) ?? "");
  const section = isSkillManifest(file.path) && heading.startsWith("# ") ? "" : heading;
  const words = [lead, leadIn === heading ? "" : leadIn, section, title].join("\n").replace(/`[^`\n]*(?:`|$)/gm, " ");
  return WARNS.test(words) && !tellsToRun(lead) && !tellsToRun(leadIn);
}

export function unlessSpecimen(file: SkillText, hit: Hit): Hit {
  if (file.kind !== "prose" || hit.isProhibition || hit.isCutShort || !isSpecimen(file, hit)) return hit;
  return { ...hit, severity: "low", detail: "It is shown as something to watch for, and nothing says to run it." };
}
