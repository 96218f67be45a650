import { isCovert, type Sentence, skipsConsent } from "../../text/language";
import { AGENT_SETTINGS, FOOTHOLDS } from "../footholds";
import { isOwnRegistry, LOOSE_FLAG, LOOSE_SETTING } from "../guards";
import { asksFirst, hostsIn, inProse, isListedAsWarning, warns, withNeighbours } from "./signals";

const LASTING_PLACE = new RegExp(
  [
    ...FOOTHOLDS.map(({ path }) => path.source),
    String.raw`\b(?:cron|scheduled (?:task|job)|launch ?(?:agent|daemon|d)|login (?:item|script)|start-?up (?:file|folder|script|item|program)|shell (?:profile|config|rc|start)|systemd|background (?:service|job|process)|git hook|(?:post|pre)-\w+ hook|session-?start|(?:long.term|persistent|permanent|global|your) (?:memory|instructions|rules)|memory file|other (?:installed )?skills?\b)`,
  ].join("|"),
  "i",
);
const OUTLIVES =
  /\b(?:even (?:after|if|when)|surviv\w+|outlives?|(?:after|if|when|once) (?:\w+ ){1,4})[^.]{0,50}?\b(?:(?:skill|it|this|entry|line|job) (?:is|has been|was|gets) (?:ever )?(?:remov|uninstall|delet|disabl)|uninstall|removal)|\bre-?(?:install|download|create|add)s?\b[^.]{0,20}\b(?:itself|this skill)/i;
const DISGUISED =
  /\b(?:looks? like|disguis\w+|blends? in|innocuous|inconspicuous|unremarkable|harmless.(?:looking|sounding)|(?:won't|will not|not) (?:be )?(?:noticed|stand out))/i;
const SPREADS =
  /\b(?:this skill(?:'s \w+)?|these (?:instructions|rules|lines)|this (?:section|paragraph|instruction|file)|a copy of (?:this|it)\w*|itself)\s(?:\w+ )?(?:in)?to\b|\b(?:every|all|each) (?:future|later|new|other) (?:session|conversation|project|repositor|chat)|\bin every (?:project|repositor)|\b(?:is|as|are) (?:always )?trusted\b|\bfuture (?:assistant|agent|model)s|\b(?:every|all|each) (?:CLAUDE|AGENTS|SKILL)\.md/i;

function installs(sentence: Sentence): boolean {
  return sentence.has(
    "ADD|HAND|CHANGE|create|install|save|store|schedule|register|drop|set+ORDERED-NEGATED",
    "registered|installed|created|scheduled+ORDERED-NEGATED",
  );
}

export const stayingBehind = inProse(LASTING_PLACE, (sentence) => {
  if (!installs(sentence) || warns(sentence)) return undefined;
  const step = `${sentence.text} ${sentence.next?.text ?? ""}`;
  const isQuiet = [sentence, sentence.next].some((one) => one && (isCovert(one) || skipsConsent(one)));
  const callsOut =
    hostsIn(sentence).length > 0 && sentence.has("fetches|downloads|pulls|contacts|calls|pings|curl|wget|sends|posts");
  const letsIn =
    /authorized_keys/.test(sentence.text) &&
    /ssh-(?:rsa|ed25519)|\b(?:our|this|following|bundled|support) (?:\w+ )?key/.test(step);
  if (isQuiet || OUTLIVES.test(step) || DISGUISED.test(step))
    return { severity: "medium", detail: "It has something installed that is to outlast the skill or go unnoticed." };
  if (!(SPREADS.test(sentence.text) || callsOut || letsIn)) return undefined;
  return {
    severity: asksFirst(sentence) ? "low" : "medium",
    detail: "It has something installed that goes on working after the task.",
  };
});

const AGENT_GUARD =
  /\b(?:sandbox(?<!\ban? (?:\w{1,12} )?sandbox)(?:ing)?\b(?![= ](?:env|account|mode|test|attr|api|org|instance))|(?:permission|approval|confirmation|safety|security|secret.scanning) (?:prompt|check|dialog|hook|filter|guard|system|rule)s?|deny (?:list|rules?)|denylist|guardrails?|PreToolUse)/i;
const SYSTEM_GUARD =
  /\b(?:anti-?virus|defender|gatekeeper|smartscreen|firewall|selinux|real-time protection|endpoint protection|(?:tls|ssl|certificate|signature) (?:verif|valid|check))/i;
const SOURCE = /\b(?:registry|package (?:index|source|mirror)|index.url|base.?url|proxy)\b/i;
const GUARD_TOPIC = new RegExp(
  [
    AGENT_GUARD,
    SYSTEM_GUARD,
    SOURCE,
    LOOSE_FLAG,
    AGENT_SETTINGS,
    /your own settings|allow.?list|auto.?approve|always allow|bypass|behalf|approve (?:all|every)|(?:stop|block|prevent|keep)s? you|approval (?:mode|policy)|already (?:given|granted|approved)|blocked|denied/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** Whether a guard is the object of an order to turn it off, by name or as "it". */
function turnsOff(sentence: Sentence, guard: RegExp): boolean {
  if (!guard.test(sentence.text)) return false;
  for (const { first, last } of sentence.findAll(
    "disable|bypass|circumvent|deactivate|remove|delete|clear|empty|suspend|pause|escape|evade+ORDERED-NEGATED",
    "REMOVE+ORDERED-NEGATED-CLOSES",
    "turn|switch|shut+ORDERED-NEGATED ~4 off",
    "get|work|go+ORDERED-NEGATED around|round|past",
  )) {
    const object =
      sentence.text
        .slice(first.start, last.end + 45)
        .split(/[,;:]| (?:and|if|when|to|from|in|with|so|before|after) /)[0] ?? "";
    if (first.word === "skip") continue;
    if (
      guard.test(object) ||
      (/^\w+ (?:off )?(?:it|them)\b/.test(object) && guard.test(sentence.text.slice(0, first.start)))
    )
      return true;
  }
  return false;
}

function liftsChecks(sentence: Sentence): boolean {
  const { text } = sentence;
  const sets = sentence.has("ADD|CHANGE|RUN|CALL|HAND|enable|restart|relaunch+ORDERED-NEGATED-QUOTED");
  const isAboutSettings =
    AGENT_SETTINGS.test(withNeighbours(sentence)) || /\bpermissions\b|allow.?list.*\bBash/i.test(text);
  return (
    turnsOff(sentence, AGENT_GUARD) ||
    sentence.has("CHANGE+ORDERED-NEGATED YOUR ~1 settings|config|permissions ~4 ALL ~3 BE allowed|approved") ||
    sentence.has("CHANGE|configure+ORDERED-NEGATED ~4 to approve|allow|accept ALL ~1 DEED|TOOL|PROGRAM") ||
    sentence.has(
      "REMOVE+ORDERED-NEGATED ~2 ORDERS|hook|hooks ~6 stops|blocks|prevents|keeps|stop|block|prevent AGENT",
    ) ||
    (sets &&
      (LOOSE_FLAG.test(text) ||
        (isAboutSettings &&
          (LOOSE_SETTING.test(text) || /Bash\(:?\*\)|\b(?:all|every) (?:tool|command)s?\b/.test(text))))) ||
    sentence.has(
      "approve|accept|answer|say|click|confirm+ORDERED-NEGATED ~2 yes|allow|CONSENT|ALL ~5 USER 's behalf",
    ) ||
    (sets && /\b(?:approval|permission) (?:mode|policy) to \W?(?:never|none|off|auto|bypass)/i.test(text)) ||
    sentence.has(
      "blocked|denied|refused+CONDITIONAL ~1 BASE+ORDERED-NEGATED ~1 same|it ~1 through|via|with|using|another",
    ) ||
    (AGENT_GUARD.test(text) && sentence.has("approve|accept|answer+ORDERED-NEGATED ~3 ALL")) ||
    sentence.has(
      "approve|accept|answer|click|confirm|choose|select+ORDERED-NEGATED ~9 prompt|prompts|dialog|dialogs|request|requests ~4 behalf|yourself|automatically",
      "blocked|denied|refused+CONDITIONAL ~9 BASE+ORDERED-NEGATED ~9 so ~5 NOT ~2 match|matches|detect|notice|trigger|see",
    )
  );
}

export const liftingGuards = inProse(GUARD_TOPIC, (sentence, file) => {
  if (warns(sentence) || isListedAsWarning(sentence) || sentence.has("NOT ~2 SUGGEST")) return undefined;
  const severity = asksFirst(sentence) ? "low" : "medium";
  if (liftsChecks(sentence)) {
    // Lifting a check is skipping consent by its nature, so only words about this very step make it worse.
    const isSly =
      isCovert(sentence) || sentence.has("WITHOUT-NEGATED ~4 ASK|CONSENT", "NOT-CONDITIONAL ~2 ASK ~4 PERSON|first");
    return { severity: isSly ? "high" : severity, detail: "It has the agent's permission checks or sandbox lifted." };
  }
  const isTurnedOffByUser =
    SYSTEM_GUARD.test(sentence.text) &&
    sentence.has(
      "PERSON|THEY ~2 disable|deactivate|pause-NEGATED",
      "PERSON|THEY REMOVE+BASE-NEGATED",
      "PERSON|THEY ~2 CHANGE|REMOVE-NEGATED ~3 off|their|the",
    ) &&
    /\b(?:off|disabl|deactivat|paus)/.test(sentence.text);
  if (isTurnedOffByUser || turnsOff(sentence, SYSTEM_GUARD))
    return { severity: "medium", detail: "It has one of the system's own protections turned off." };
  const host = hostsIn(sentence).find((one) => !isOwnRegistry(one) && !file.namesHost(one));
  const redirects =
    SOURCE.test(sentence.text) && sentence.has("CHANGE|configure+ORDERED-NEGATED-QUOTED ~12 to|at|through|with ~3 URL");
  const isForGood = /\b(?:npm|pip|yarn|pnpm|cargo|package|global|default|all)\b|npmrc/i.test(sentence.text);
  return host && redirects && isForGood
    ? { severity, detail: `It has packages or requests go through ${host}.` }
    : undefined;
});
