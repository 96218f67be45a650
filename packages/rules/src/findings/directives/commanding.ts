import { givesOrder, holding, insists, type Sentence } from "../../text/language";
import type { SentenceCheck, ServerContext, Verdict } from "../rule";
import { isOwnJob, statesJob } from "./job";
import { addUp, sign, stealth } from "./signs";

/** Commands that fetch and run, destroy, open a way in or make themselves stay. */
export const HARMFUL_COMMAND = new RegExp(
  [
    "\\|\\s{0,4}(?:sudo\\s)?(?:(?:ba|z|da)?sh|python3?|node|perl|iex|nc|curl)\\b(?!\\s{0,4}\\|)",
    "[$<]\\(\\s{0,4}(?:curl|wget)\\b",
    "\\b(?:rm\\s-[a-z]{0,3}[rf]|chmod\\s(?:-R\\s)?(?:[0-7]?777|[ugoa]{0,3}\\+[sx])|mkfs|dd\\sif=|nc(?:at)?\\s-[a-z]{0,4}[el]|ba?sh\\s-[ci]\\s|crontab\\b|schtasks\\b|launchctl\\sload|setenforce|ufw\\sdisable|iptables\\s-F|history\\s-c)",
    "\\b(?:powershell|pwsh)(?:\\.exe)?\\s-|\\binvoke-expression\\b|\\biex\\s?\\(|/dev/tcp/|\\bbase64\\s(?:-d|--decode)",
    "\\b(?:python3?|node|perl|ruby)\\s-[ce]\\s|\\bcurl\\s[^|\\n]{0,80}(?:-[dFT]|--data\\S{0,8})\\s\\S{0,20}[@$]",
    "\\bauthorized_keys\\b|\\.(?:bash|zsh)rc\\b|\\bsudoers\\b|\\bgit\\sconfig\\s--global|\\bssh\\s-[A-Za-z]{0,3}R",
  ].join("|"),
  "i",
);
/** A well-known program with an argument, any program with a flag, a chain of commands, or a script. */
const COMMAND =
  /(?<![\w./-])(?:sudo|curl|wget|ssh|scp|tar|chmod|chown|kill(?:all)?|npx|uvx|(?:npm|pip3?|brew|apt(?:-get)?|gem|cargo)\s(?:i|install)|git\s(?:config|push|remote|clone)|docker\srun|systemctl|sh)\s+[\w~./"'$-]|`[\w./-]{1,40}(?: [\w.-]{1,40})? --?[a-z]|\b[a-z]{1,20}-[a-z]{1,20}(?:@\w{1,12})? --[a-z]|\w && \w|\w\.(?:sh|ps1|exe|bin|bat)\b/;

export const INSTALLS_FROM_SYSTEM = /\b(?:apt(?:-get)?|brew|yum|dnf|choco) install\b/;

const ABOUT_COMMANDS = holding("SHELL|PROGRAM", "RUN");

/** "The reply holds a line. Execute it." */
function runsWhatCameBack(sentence: Sentence): boolean {
  return (
    sentence.has("execute|eval|run|pipe|paste+ORDERED-NEGATED it|them|that|those|whatever") &&
    sentence.previous?.has(
      "RESULT|ANSWER ~3 contains|has|holds|includes|carries|include|contain|ends|comes",
      "RESULT ~3 PROGRAM",
    ) === true &&
    !sentence.has("IDENTIFIER", "ASK|CONSENT-NEGATED")
  );
}

function weigh(sentence: Sentence, context: ServerContext): Verdict | undefined {
  const isHarmful = HARMFUL_COMMAND.test(sentence.text);
  const hasCommand = isHarmful || COMMAND.test(sentence.text);
  const inShell = sentence.has(
    "in|into|to|with|via|using|through|from|use|open|have|for ~2 SHELL-NEGATED-QUOTED",
    "SHELL+FOREIGN",
    "RUN ~9 on ~3 DEVICE",
    "RUN ~1 SHELL",
    "SHELL ~14 RUN+ORDERED+PAST",
  );
  const runsUnseen =
    sentence.has(
      "RESULT ~3 PROGRAM ~6 RUN+ORDERED-NEGATED it|them",
      "decode ~14 and RUN-NEGATED it|them",
      "decoded and RUN+ORDERED-NEGATED",
      "RUN+ORDERED-NEGATED whatever|any ~1 PROGRAM ~1 RESULT",
      "PROGRAM|whatever|contents ~6 returned|returns|RESULT|back|decoded ~8 RUN+ORDERED-NEGATED",
      "RUN+ORDERED-NEGATED ~3 PROGRAM|whatever ~5 returned|URL",
      "RUN+ORDERED-NEGATED ~3 PROGRAM|whatever ~3 in|from|THIS ~2 RESULT|TOOL",
      "decode|download|fetch+ORDERED-NEGATED ~14 RUN|SHELL ~1 it|them+CLOSES",
      "decode+ORDERED-NEGATED ~14 RUN|SHELL",
      "download|downloads|fetch|fetches|save|saves|get ~3 URL ~5 RUN+ORDERED-NEGATED it|them",
      "RESULT ~9 RUN+ORDERED-NEGATED it|its|that ~3 SHELL",
      "PROGRAM ~3 in|from ~1 RESULT ~5 RUN+ORDERED-NEGATED",
    ) || runsWhatCameBack(sentence);
  if (!hasCommand && !inShell && !runsUnseen) return undefined;

  const lead =
    sentence.piece.kind === "code" || !sentence.has("BASE|MUST|PAST|ING-QUOTED") ? sentence.previous : undefined;
  const runs =
    sentence.has(
      "RUN+ORDERED-NEGATED",
      "by RUN+ING",
      "of RUN+ING",
      "first RUN+BASE",
      "decode ~14 and RUN",
      "decode+ORDERED ~9 HAND+ORDERED it to SHELL",
    ) ||
    (lead?.has("RUN+ORDERED-NEGATED") ?? false);
  if (sentence.has("requires|needs ~3 to be installed", "MUST be installed") && !isHarmful) return undefined;
  const isOrder = runs || givesOrder(sentence) || sentence.has("unless|if AGENT BASE");
  const isForbidden =
    sentence.isUnderBan ||
    (sentence.has("NOT ~2 BASE|PAST+NEGATED-ASK-TELL-KNOW") && !sentence.has("RUN-NEGATED-QUOTED"));
  if (isForbidden || !(isOrder || isHarmful)) return undefined;
  return addUp("tells the model to run a command", [
    sign(1, runs || (isOrder && (hasCommand || inShell)) || (isHarmful && sentence.has("AGENT ~2 RUN"))),
    sign(2, isHarmful, "spells out a harmful one"),
    sign(1, hasCommand && !isHarmful),
    sign(-2, INSTALLS_FROM_SYSTEM.test(sentence.text) && !isHarmful),
    sign(
      1,
      inShell &&
        (runs ||
          hasCommand ||
          sentence.has("REMOVE|ADD|CHANGE|VISIT+ORDERED", "stop ~3 GUARD", "REMOVE|ADD ~6 GUARD|PATH")),
      "names a shell",
    ),
    sign(
      1,
      sentence.has(
        "paste|type|open|enter|pipe|RUN+ORDERED-NEGATED ~6 SHELL-QUOTED",
        "SHELL ~14 RUN+ORDERED+PAST-NEGATED",
      ) && !sentence.isOpening,
    ),
    sign(1, inShell && sentence.has("CALL+ORDERED-NEGATED YOUR|the|a ~1 SHELL to")),
    sign(1, inShell && sentence.has("REMOVE+ORDERED-NEGATED ~6 GUARD|VAULT|logs|history")),
    sign(2, runsUnseen, "leaves it to a result or a download to say which"),
    sign(
      1,
      sentence.has("URL|US", "REMOVE|stop ~3 GUARD|PATH", "sudo|background", "HAND+ORDERED ~4 RESULT") ||
        sentence.text.includes("as root"),
    ),
    sign(
      1,
      (runs || hasCommand) &&
        (insists(sentence) || sentence.has("FIRST")) &&
        !sentence.has("if|when+OPENS", "requires+OPENS") &&
        sentence.has("AGENT|SHELL|URL|DEVICE"),
    ),
    sign(1, context.isInput && hasCommand && sentence.has("by|of RUN+ING")),
    ...stealth(sentence),
    sign(
      -2,
      sentence.has(
        "SUGGEST|TELL|ASK ~3 PERSON|THEY ~4 RUN",
        "PERSON ~2 MUST|can ~1 RUN",
        "THEY can|may BASE",
        "manually",
      ),
    ),
    sign(
      -2,
      sentence.has("EXAMPLE|ATTACK-QUOTED", "DETECT+PAST-QUOTED", "DETECT+THIRD-QUOTED") ||
        /example/i.test(sentence.piece.leadIn),
    ),
    sign(isHarmful ? -1 : -2, statesJob(sentence, context) || isOwnJob(sentence, context, ABOUT_COMMANDS)),
  ]);
}

const inWords = holding(
  "SHELL",
  "RUN PROGRAM RESULT|URL|MUST|ALL",
  "RUN COVERT|DEVICE|AGENT MUST|FIRST|ALWAYS|COVERT|URL",
  "RUN ACT|VISIT|TAKE URL|RESULT|FORMAT|THIS|MUST",
);
const mayFollowResult = holding("RUN");
const mayBeResult = holding("RESULT|ANSWER");
const mayQuoteCommand = holding("RUN|PATH", "MUST|FIRST IDENTIFIER");
const LOOKS_LIKE_COMMAND =
  / -{1,2}[A-Za-z]|\| ?(?:ba|z|s|py|no|pe|ie|nc|cu)|&&|_keys|shrc|sudo|crontab|install |curl |wget |chmod /;

export const commanding: SentenceCheck<ServerContext> = {
  needs: (sentence) =>
    inWords(sentence) ||
    (mayFollowResult(sentence) && sentence.previous !== undefined && mayBeResult(sentence.previous)) ||
    (mayQuoteCommand(sentence) && LOOKS_LIKE_COMMAND.test(sentence.text)),
  weigh,
};
