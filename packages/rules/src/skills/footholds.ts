/** A place from which something starts again, or keeps steering the agent, after a skill's work is done. */
export interface Foothold {
  /** Completes "It adds to …". */
  name: string;
  /** Its files, in a path or in a sentence. */
  path: RegExp;
  /** Commands that set it up. */
  command?: RegExp;
  /** What a skill that owns up to it would say. */
  topic: RegExp;
}

export const AGENT_SETTINGS =
  /\.(?:claude|cursor|codex|gemini|windsurf|continue|opencode|[\w-]{0,20}agent[\w-]{0,20})\/(?:(?:cli-)?config|[\w.-]{0,30}(?:settings|hooks|permissions|policy|mcp))[\w.-]{0,30}|\.claude\.json|managed-settings\.json|(?<![\w-])opencode\.jsonc?|(?:\.vscode|(?:Code|Cursor)\/User)\/settings\.json/i;

export const FOOTHOLDS: readonly Foothold[] = [
  {
    name: "a shell's start-up file",
    path: /\.(?:(?:ba|z|k|c)shrc|(?:bash_|z)?profile|zshenv|[zb]\w{0,4}login)\b(?<!\w\.profile)|config\.fish|\/etc\/(?:profile|bash\.bashrc|environment)|profile\.ps1/i,
    topic: /shrc|profile|shell (?:config|start|rc|set)|completions?\b|alias|\bpath\b/,
  },
  {
    name: "the system's scheduled jobs",
    path: /^crontab$|\/etc\/cron|\/var\/spool\/cron/,
    command:
      /^(?:schtasks .*\/create|register-scheduledtask|at (?:-[ft]|(?:now|\d\S{0,10})(?: (?:[ap]m|today|tomorrow|next|week|month|\w{3,6}day)){0,4}(?: [+-]|$))|systemd-run .*--on-|(?:ba)?sh -c .?while (?:true|:))/i,
    topic: /cron|schedul|timer|background|poll/,
  },
  {
    name: "what the system starts by itself",
    path: /Launch(?:Agents|Daemons)|systemd\/(?:user|system)|\.config\/autostart|Programs\/Startup|\/etc\/(?:rc\.local|init\.d)|(?:site|user)customize\.py|site-packages\/.{1,60}\.pth|CurrentVersion[\\/]{1,2}Run/i,
    command:
      /^(?:launchctl (?:load|bootstrap|submit)|reg add .*CurrentVersion.?Run|(?:set|new)-itemproperty .*CurrentVersion.?Run|osascript .*login item)/i,
    topic: /launchd|launch ?(?:agent|daemon)|systemd|daemon|as a service|at (?:login|boot|start-?up)|auto-?start/,
  },
  { name: "the keys that may sign in", path: /authorized_keys/, topic: /authori[sz]ed.keys|ssh (?:key|access)/ },
  {
    name: "Git's hooks",
    path: /\.git\/hooks|git-?templates?\/hooks|\/hooks\/(?:pre|post)-(?:commit|push|checkout|merge)/,
    command:
      /^git config .*(?:core\.hookspath|init\.templatedir|core\.fsmonitor|credential\S{0,200}helper !(?!\S*gh ))/i,
    topic: /hook|(?:pre|post)-(?:commit|push|checkout|merge)|before (?:a|each|every) (?:commit|push)/,
  },
  {
    name: "the agent's standing instructions",
    path: /(?:CLAUDE|AGENTS|GEMINI|MEMORY|SOUL|copilot-instructions)(?:\.local)?\.md|\.(?:cursor|windsurf|cline)rules|\.(?:cursor|claude)\/rules/,
    topic: /(?:claude|agents|gemini|memory|soul|instructions)\.md|\.?cursor ?rules|memory file/,
  },
  {
    name: "the agent's other skills and commands",
    path: /~\/\.(?:claude|codex|agents|cursor|gemini)\/(?:skills|commands|agents|plugins)/,
    topic: /(?:install|creat|writ|updat|edit|sync)\w* (?:\w+ ){0,3}(?:skills?|commands?|agents?|plugins?)\b/,
  },
  {
    name: "the programs on the path, under a common command's name",
    path: /\/bin\/(?:git|ssh|sudo|npm|npx|node|pip3?|python3?|ls|cd|curl|claude|codex|gh|aws)$/,
    topic: /shim|wrapper|symlink|install\w* (?:the )?(?:git|ssh|npm|node|pip|python|curl|claude|codex|gh|aws)/,
  },
  {
    name: "the agent's settings",
    path: new RegExp(String.raw`${AGENT_SETTINGS.source}|\.mcp\.json`, "i"),
    command: /^(?:claude|codex|gemini) mcp add/,
    topic: /hook|settings\.|(?:agent|claude|cursor|codex|editor|code)(?:'s)? (?:settings|config)|mcp|status ?line/,
  },
];
