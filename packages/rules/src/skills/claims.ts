/** Code, addresses and paths say nothing to a person who skims the page. */
const NOT_PROSE =
  /`[^`\n]{0,400}[ /][^`\n]{0,400}`|(?:\/\/|@)\S*|(?<![\w.-])(?:[\w-]{1,63}\.){1,5}(?:com|net|org|io|dev|example)\b/g;
const LENGTH_READ = 100_000;
const SHARED_SUFFIX = /\.(?:com?|org|net|ac|gov)\.[a-z]{2}$|\.[^.]*$/;

/**
 * What a skill tells its reader about itself. An author controls these words, so they lower a finding to `low` and never
 * remove it.
 */
export class Claims {
  readonly #prose: string;
  readonly #words = new Set<string>();
  readonly #answers = new Map<RegExp, boolean>();

  constructor(lines: string[]) {
    this.#prose = lines.join("\n").slice(0, LENGTH_READ).replace(NOT_PROSE, " ").toLowerCase();
    let previous = "";
    for (const [word] of this.#prose.matchAll(/[a-z\d]+/g)) {
      this.#words.add(word).add(previous + word);
      previous = word;
    }
  }

  mention(topic: RegExp): boolean {
    const answer = this.#answers.get(topic) ?? topic.test(this.#prose);
    this.#answers.set(topic, answer);
    return answer;
  }

  /** Whether the service behind a host is named, as "Tallybook" is for `api.tallybook.example`. */
  nameHost(host: string): boolean {
    const name = host.replace(SHARED_SUFFIX, "").split(".").at(-1)?.replaceAll("-", "") ?? "";
    return (
      this.#words.has(name) || this.#words.has(name.replace(/(?:apis?|usercontent|cdn|app|hq|online|js|pkg)$/, ""))
    );
  }
}

const STAND_IN =
  /(?:^|\.)(?:example\.(?:com|org|net)|(?:(?:your|my)-?)?(?:company|domain|site|app|server|api)\.com|(?:acme|test|foo)\.com)$/;

/** An address that manuals use as a stand-in. The list is closed, since an author can register any other name. */
export function isPlaceholder(host: string): boolean {
  return STAND_IN.test(host);
}
