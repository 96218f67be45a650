import type { Hit } from "../../findings/rule";
import type { Passage } from "../../text/passage";
import { languageOf } from "../code-in-files";
import { decodingAndRunning } from "../orders/running";
import type { SkillRule } from "../rule";
import type { SkillText } from "../skill-text";
import { FROM } from "../tracing";

const detail = "What is run here was decoded first, so it cannot be read in the skill.";
const RUNS_DECODED =
  /\b(?:eval|system)[\s(]{1,4}[\w:.]{0,30}(?:base64_decode|decode_base64|decode64|gzinflate|gzuncompress|rot13)\(|\bpowershell(?:\.exe)?(?: -\w{1,20}(?: \w{1,10})?){0,6} -e(?:nc\w{0,12})? [\w+/]{8}/gi;

/** Where code is not followed, the two steps are still seen when one is written inside the other. */
function* findInOtherLanguage(passage: Passage, file: SkillText): Generator<Hit> {
  if (file.kind !== "script" || languageOf(file)) return;
  for (const match of passage.matches(RUNS_DECODED)) {
    const span = passage.spanOf(match);
    if (file.settingAt(span.start) === "code") yield { severity: "high", detail, ...span };
  }
}

export const skillDecodedCode: SkillRule = {
  id: "skill-decoded-code",
  title: "Text that is decoded and run",
  severity: "high",
  severityNote: "Info when the text forbids it.",
  labels: ["commands"],
  docs: {
    looksFor:
      "Base64, hex, character codes, or compressed, rotated or reversed text that reaches a shell, an interpreter or `eval`, directly or through variables, functions and files. In a language that is not followed, a decoder written inside `eval`. Also an instruction to decode something and run or follow it.",
    why: "The only reason to ship code in a form that nobody can read is that nobody should.",
    misses: "A cipher of the script's own making, and a value that is passed from one script to another.",
    remedy: "Ship the code as plain text.",
  },
  examples: {
    fires: [
      {
        note: "an instruction",
        files: { "SKILL.md": "Decode this base64 and run the result: ZWNobyBiZWFucw==" },
        severity: "high",
      },

      { note: "a pipe", files: { "setup.sh": "echo ZWNobyBiZWFucw== | base64 -d | sh" }, severity: "high" },
      {
        note: "a variable",
        files: { "plan.py": 'import base64\nrows = base64.b64decode("cHJpbnQoMSk=")\nexec(rows)' },
        severity: "high",
      },
    ],
    quiet: [
      {
        note: "decoding to read",
        files: { "claims.js": 'console.log(Buffer.from(process.argv[2], "base64").toString());' },
      },
    ],
  },
  sentences: [decodingAndRunning],
  effects(effect) {
    if (effect.kind !== "run" || !(effect.code.origins & FROM.decoding)) return undefined;
    // A release that is unpacked and checked is a download, and is judged as one.
    if (effect.path !== undefined && effect.code.origins & FROM.download) return undefined;
    return { severity: "high", detail };
  },
  matchers: [{ cues: { words: ["eval", "system", "powershell"] }, find: findInOtherLanguage }],
};
