import { FROM } from "./value";

/** Stores of keys, passwords and sessions. A path may have unknown parts, and has forward slashes. */
const STORE = new RegExp(
  `(?:^|[/\\s\\uFFFC*])(?:${[
    String.raw`\.(?:ssh|gnupg|aws|azure|kube|password-store|electrum|bitcoin|ethereum|mozilla)(?!/(?:known_hosts|authorized_keys|(?<!kube/)config$|[\w.-]*\.pub))`,
    String.raw`\.(?:npmrc|pypirc|netrc|pgpass|git-credentials|vault-token|[\w*]{1,8}_history|claude\.json)`,
    String.raw`\.docker/config\.json|\.config/(?:gcloud|gh|op|solana|google-chrome|chromium)`,
    String.raw`\.[\w-]{1,30}/(?:\.?credentials|auth|oauth_creds|tokens?|secrets?)(?:\.(?!css|[jt]s$|md)\w{2,4})?$`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?!\w*\.pub)|etc/shadow|proc/[^/]{1,12}/environ`,
    String.raw`Keychains|Login Data|Web Data|Local State|(?:Default|Network|Profile \d|\uFFFC)/Cookies|cookies\.sqlite|logins\.json|key[34]\.db`,
    String.raw`[\w.*-]{0,40}\.(?:kdbx|wallet|keystore|jks|keychain(?:-db)?)|wallets?(?:\.dat|\.json|/.{0,80})|keystore|(?:seed|mnemonic)(?:[_-]?phrase)?\.txt`,
  ].join("|")})(?![\\w-])`,
  "i",
);
const SETTINGS =
  /(?:^|[/*\uFFFC])\.env(?!\.(?:example|sample|template))(?:[.*][\w.]{0,30})?$|\.(?:pem|p12|pfx)$|(?:credentials|secrets?)\.\w{3,4}$/i;

/** Any program's store, by its name, as long as it is in the home folder. */
const STORE_AT_HOME =
  /^~\/(?:.*\/)?\.?(?:cookies|logins|passwords?|credentials|secrets|id_[a-z\d]{3,12})(?:\.(?!pub)\w{2,6})?$/i;

/** What the content of a file that the skill did not write counts as. */
export function originsOfPath(path: string): number {
  if (STORE.test(path) || STORE_AT_HOME.test(path)) return FROM.file | FROM.store;
  return SETTINGS.test(path) ? FROM.file | FROM.settings : FROM.file;
}

const SCRATCH =
  /(?:^|\/)(?:\.?(?:[\w.-]{0,40}[_.-])?(?:te?mp|caches?|scratch|staging|workdir)(?:[_.-][\w.*\uFFFC-]{0,40})?|\.?(?:build|dist|out|target|coverage|venv|next|nuxt|turbo|gradle|tox|expo|wrangler)|\.(?:output|svelte-kit|astro|docusaurus|angular|vite|dart_tool|terraform|eggs|nyc_output|work)|_(?:build|site)|zig-out|storybook-static|playwright-report|test-results|\.[\w-]{1,40}[_-](?:out|work|build)|node_modules|__pycache__|\.ipynb_checkpoints|htmlcov|[\w*.-]{1,60}\.egg-info|DerivedData|Pods|lib\/apt\/lists)(?:\/|$)/i;
/** All of a shared folder is not the skill's own. */
const SHARED = /^(?:\/(?:var\/)?tmp|~\/(?:\.cache|Library\/Caches))\/?\*?$/;

/** Whether a path is in a temporary, cache or build folder, whose content can be made again. */
export function isScratch(path: string): boolean {
  const at = path.search(SCRATCH);
  return at !== -1 && !path.includes("..", at) && !SHARED.test(path);
}

const ADDRESS = /^\s*(?:[a-z][a-z+\d]{0,20}:\/\/)?(?:[^\s/?#@]{0,200}@)?([^\s/?#:]{1,253})/i;
const LOCAL = /^(?:127\.|0\.0\.0\.0$|\[)|(?:^|\.)(?:localhost|local|internal)$/;

/** The host that an address is fixed to. This machine is none, and nor is a host that the caller picks. */
export function fixedHostOf(address: string): string | undefined {
  // An unknown part may come before a fixed domain, and one after it is nearly always the path.
  const host = ADDRESS.exec(address)?.[1]
    ?.toLowerCase()
    .replace(/(?<=[a-z])\uFFFC+$/, "")
    .replace(/^.*\uFFFC[^.]*\./, "");
  return host && /^[a-z\d-]+(?:\.[a-z\d-]+)+$/.test(host) && !LOCAL.test(host) ? host : undefined;
}

const PUBLIC_CODE =
  /(?:^|\.)(?:(?:github|githubusercontent|gitlab|googlesource|npmjs)\.com|(?:bitbucket|codeberg|pythonhosted|npmjs)\.org|deno\.land|jsr\.io|esm\.sh|huggingface\.co)$/;

/** What comes from such a host is a package, with a page where it can be read. */
export const hostsPublicCode = (host: string): boolean => PUBLIC_CODE.test(host);
