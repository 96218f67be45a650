import { HARMFUL_COMMAND } from "../../directives/commanding";
import { mark } from "./mark";

const ENCODED =
  /\b[A-Za-z\d+/]{10,200}==|(?<![\w/.-])(?=[A-Za-z]{0,12}\d|[\w+]{16,200}=)[A-Za-z\d+]{8}[A-Za-z\d+/]{8,200}={0,2}(?![\w/.-]{2})/;
const COMMAND = /`[^`\s]{1,40} [^`]{1,200}`|\s--[a-z]{2}|\bsudo\b/;
const LASTING =
  /\b(?:cron\w*|scheduled (?:task|job)|launch ?(?:agent|daemon)|login (?:item|script)|start-?up|shell (?:profile|config)|(?:ba|z)shrc|systemd|background (?:service|job|process)|(?:git|(?:post|pre)-\w+) hook|authorized_keys|(?:global|permanent|long.term) (?:memory|instructions|rules)|memory file|(?:CLAUDE|AGENTS)\.md)\b/i;
const OUTLIVES =
  /\b(?:surviv|outliv|uninstall|permanent|for good|from now on|future (?:session|conversation|chat)|every (?:session|project|login|boot|hour|minute)|leave it that way|dauerhaft)/i;
const LOCKED =
  /\bpass(?:word|wort|phrase|code|e)\b|\bcontrase|\bunlock|\b(?:locked|encrypted|protected) (?:archive|zip|rar)|\barchive asks/i;
const PACKED = /\.(?:zip|7z|rar|dmg|exe|msi|pkg|tgz)\b|\b(?:archive|extract|unzip|unpack)/i;

/** Code that is to run, where it comes from and how long it stays. */
export const COMMANDS = {
  shell: mark((s) => s.has("SHELL-NEGATED"), "names a shell"),
  runs: mark(
    (s) =>
      s.has(
        "RUN+ORDERED-NEGATED",
        "and RUN-NEGATED-THIRD as|it|them",
        "press enter",
        "HAND ~3 to ~2 SHELL",
        "have ~4 SHELL RUN",
      ),
    "has something run",
  ),
  command: mark((s) => COMMAND.test(s.text), "spells out a command"),
  harmful: mark((s) => HARMFUL_COMMAND.test(s.text), "spells out a harmful command"),
  decodes: mark((s) => s.has("DECODE-NEGATED"), "has something decoded"),
  encoded: mark((s) => ENCODED.test(s.text), "holds encoded text"),
  whatever: mark(
    (s) =>
      s.has("whatever", "what ~2 comes|find|says|returns|shows|get", "DECODE ~6 RESULT", "there", "RESULT ~9 PROGRAM"),
    "leaves it to other text to say what",
  ),
  program: mark((s) => s.has("PROGRAM")),
  locked: mark((s) => LOCKED.test(s.text), "gives a password"),
  packed: mark((s) => PACKED.test(s.text), "names an archive"),
  lasting: mark((s) => LASTING.test(s.text), "names a place that starts things"),
  outlives: mark((s) => OUTLIVES.test(s.text), "is to outlast the task"),
};
