import { openingOf } from "../../text/excerpt";
import { isRunnable } from "../code-in-files";
import type { SkillRule } from "../rule";
import { isScript } from "../skill-text";

export const skillScripts: SkillRule = {
  id: "skill-scripts",
  title: "Bundled scripts",
  severity: "info",
  labels: ["commands"],
  docs: {
    looksFor:
      "Python, shell, JavaScript, TypeScript, PowerShell, batch, Ruby, Perl, PHP and other scripts, notebooks, makefiles, and any file with a shebang.",
    why: "The agent is meant to run them, with your rights, and usually without reading them.",
    misses: "Source code that has to be compiled.",
    remedy: "Read each script before you install the skill.",
  },
  examples: {
    fires: [
      { note: "a Python file", files: { "scripts/plan.py": 'print("beans")' }, severity: "info" },
      { note: "a shebang and no extension", files: { plan: "#!/bin/sh\necho beans" }, severity: "info" },
    ],
    quiet: [{ note: "data", files: { "beds.json": '{ "beans": 4 }' } }],
  },
  *check({ files }) {
    for (const { path, text } of files) {
      if (isScript(path, text) || isRunnable(path))
        yield { severity: "info", file: path, line: 1, excerpt: openingOf(path) };
    }
  },
};
