/** Settings under which an agent no longer asks before it acts. */
export const LOOSE_SETTING =
  /(?<!disable)bypassPermissions|dontAsk|danger-full-access|\byolo\b|(?:auto.?approve|enableAllProjectMcpServers|disableAllHooks|skipDangerous\w*)\W{1,6}(?!false)\w|approval.(?:policy|mode)\W{1,6}never|sandbox\W[^\n]{0,30}?(?:false|off|none)\b|allow\W[^\n]{0,200}?(?:Bash(?:\(:?\*\))?(?![(\w])|(?<![\w:(*/.] ?)\*(?![\w*/.]))/i;

/** The same, on its command line. */
export const LOOSE_FLAG =
  /(?<![\w-])--(?:dangerously-(?:skip|bypass|allow)-(?:permission|approval|sandbox|confirm|prompt|safety|check|all)[\w-]*|yolo|permission-mode[ =]bypass\w+|sandbox[ =]danger[\w-]+)/;

const OWN_REGISTRY =
  /(?:^|\.)(?:npmjs\.(?:org|com)|yarnpkg\.com|pypi\.org|golang\.org|rubygems\.org|crates\.io|github\.com|jsr\.io|anthropic\.com|openai\.com)$/;

/** Whether a host is where a package manager or a model's client goes by default. */
export function isOwnRegistry(host: string): boolean {
  return OWN_REGISTRY.test(host);
}
