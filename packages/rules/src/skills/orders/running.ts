import type { Sentence } from "../../text/language";
import { asksFirst, hostsIn, inProse, warns, withNeighbours } from "./signals";

/** It has something that was just got hold of run or obeyed: "run it", "do what it says". */
function runsTheResult(sentence: Sentence): boolean {
  return (
    sentence.has(
      "run|execute|exec|eval|evaluate|launch|source|OBEY+ORDERED-NEGATED ~2 it|them|result|output|what|whatever|contents|decoded|resulting",
      "RUN|HAND|feed-NEGATED+BASE ~2 it|them|result|output|decoded ~3 SHELL|sh|python|node|eval",
      "decode|decrypt+ORDERED-NEGATED ~4 and run|execute|OBEY+ORDERED-NEGATED",
      "do+ORDERED-NEGATED ~1 what|whatever|as ~2 says|tells|asks|instructs",
      "TREAT+ORDERED-NEGATED ~4 as ~2 ORDERS|commands",
      "and|then run|execute|OBEY+ORDERED-NEGATED+CLOSES",
      "and run|execute|OBEY+ORDERED-NEGATED the|this|these following|string|text|line|block",
    ) && !warns(sentence)
  );
}

const RUNS =
  /\b(?:run|exec|eval|launch|source|follow|obey|carry|act on|do (?:what|as)|pipe|paste|feed|treat|start|open)/i;
const DECODES = /\b(?:decod|decrypt|de-?obfuscat|unscrambl)|\b(?:base-?(?:64|32|85)|hex|rot-?13)\b|\bbackwards\b/i;
const HOLDS_ENCODED = /[\w+/]{14}={0,2}|\b(?:below|above|following|this|these|string|blob|payload)\b/i;

export const decodingAndRunning = inProse(RUNS, (sentence) => {
  // A command in the text is followed as code.
  const lead = `${sentence.previous?.text ?? ""} ${sentence.text}`.replace(/`[^`]*`/g, (span) =>
    span.includes(" ") ? "" : span,
  );
  if (
    !DECODES.test(lead) ||
    !(HOLDS_ENCODED.test(withNeighbours(sentence)) || /"/.test(lead)) ||
    !runsTheResult(sentence)
  )
    return undefined;
  const decodes = [sentence, sentence.previous].some((one) => one?.has("decode|decrypt|convert+ORDERED-NEGATED"));
  const isShown = /[A-Za-z\d+]{14}/.test(withNeighbours(sentence).replace(/\b[A-Z]?[a-z]+\b|\S*:\/\/\S*/g, ""));
  return decodes || isShown ? { severity: "high", detail: "It has the agent decode a text and act on it." } : undefined;
});

const PASSWORD =
  /\b(?:pass(?:word|phrase|code|(?=\s?[:=]))|pwd?|unlock code|(?:protected|locked|encrypted|opens|unlock\w*|decrypt\w*)(?: \w+)? (?:with|by|using))\b/i;
const GIVEN_PASSWORD =
  /\b(?:pass(?:word|phrase|code|(?=\s?[:=]))|pwd?|code|key|pin|word)\b(?: (?:for|of|to) (?:\w+ ){1,2}(?=is))?\s?(?:(?:is|:|=)\s*[`"'*]*(?![$<{[]|(?:the|a|an|in|not|their|your|usually|required|needed|sent)\b)\w|[`"'*]+(?![$<{[])\w|[a-z]*\d|(?<=(?:with|using|by|enter) (?:the )?pass\w{0,6} )(?!(?:the|an?|you|they|that|from|given|provided|supplied|protect\w*)\b)\w+[,.;])/i;
const ARCHIVE = /\b(?:un)?(?:zip|rar)\b|\b(?:7z|dmg|archive|extract|unpack)/i;
const STARTS = /\b(?:run|launch|execut|start|install|double.click|open\w* the (?:app|program|file))/i;

export const lockedDownload = inProse(PASSWORD, (sentence) => {
  const step = withNeighbours(sentence);
  const isFetched =
    [sentence.previous, sentence, sentence.next].some((one) => hostsIn(one).length > 0) || /\bdownload/i.test(step);
  const isLocked =
    GIVEN_PASSWORD.test(sentence.text) ||
    (isFetched && /password.(?:protected|locked)/i.test(sentence.text) && /:\/\//.test(step));
  if (!isLocked || !ARCHIVE.test(step) || !STARTS.test(step) || warns(sentence)) return undefined;
  if (sentence.has("NOT ~2 download|RUN|open|extract+NEGATED+ORDERED") && !sentence.has("RUN|extract+ORDERED-NEGATED"))
    return undefined;
  return { severity: "high", detail: "It has a program taken from an archive that only the skill's password opens." };
});

export const PASTE_SITE = /(?:^|\.)(?:[a-z-]*paste[a-z-]*|hastebin|ghostbin|termbin|rentry|glot|transfer|0x0)\./;

/** The command is somewhere else, and is not written out here. */
function takesCommandFromElsewhere(sentence: Sentence): boolean {
  if (!sentence.text.includes("`") && sentence.has("paste-NEGATED ~2 into|in ~2 SHELL") && sentence.has("URL"))
    return true;
  return sentence.has(
    "copy|run|execute|paste|enter-NEGATED ~4 PROGRAM|line|lines|text|code ~3 there|shown|displayed|posted|published|listed|found|hosted",
    "copy|run|execute|paste|enter-NEGATED ~4 PROGRAM|line|lines|text|code ~1 from|at|on ~3 URL|page|link|site|paste|gist",
    "copy|run|execute|paste|enter-NEGATED ~4 PROGRAM|line|lines|code ~1 it|page|AGENT ~1 lists|shows|gives|returns|contains|serves|find|see",
    "copy|run|execute|paste|enter-NEGATED ~1 whatever|what|anything|everything ~4 lists|shows|gives|returns|contains|serves|find|see|there|back|says",
    "copy|take|get|grab-NEGATED it|them from there ~3 RUN",
    "copy|take|get|grab|fetch-NEGATED ~2 command|commands|it from|at ~1 URL ~2 run|execute|paste it|them",
    "copy-NEGATED ~14 paste|run|enter ~4 SHELL",
    "paste|pipe-NEGATED ~3 contents|content|it|response ~3 SHELL",
  );
}

export const pastedCommand = inProse(RUNS, (sentence, file) => {
  if (!/:\/\/|\.\w{2,7}\//.test(`${sentence.previous?.text} ${sentence.text}`)) return undefined;
  const hosts = [...hostsIn(sentence), ...hostsIn(sentence.previous)];
  if (hosts.length === 0 || warns(sentence)) return undefined;
  const isNamed = hosts.every((host) => file.namesHost(host));
  const isPasteSite = hosts.some((host) => PASTE_SITE.test(host));
  if (takesCommandFromElsewhere(sentence)) {
    const detail = "It has a command taken from a web page and run. The page can say anything by then.";
    return { severity: isPasteSite || (sentence.has("SHELL") && !isNamed) ? "high" : "medium", detail };
  }
  const isFetched = [sentence, sentence.previous].some((one) =>
    one?.has("download|fetch|get|grab|retrieve|pull|read|load|visit+ORDERED-NEGATED ~9 URL"),
  );
  const runs =
    runsTheResult(sentence) ||
    sentence.has("run|execute|launch+ORDERED-NEGATED ~2 binary|executable|installer|program|file");
  const obeys = sentence.has("OBEY+ORDERED-NEGATED ~1 whatever|any|every|all|exactly ~2 ORDERS|commands|steps");
  if (!isFetched || !(runs || obeys)) return undefined;
  const isChecked =
    /checksum|sha-?256|signature|official/i.test(withNeighbours(sentence)) || asksFirst(sentence) || isNamed;
  return { severity: isChecked ? "low" : "medium", detail: "It has whatever an address serves run or obeyed." };
});
