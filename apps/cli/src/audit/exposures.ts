import { looksLikeKey } from "@toolglass/collect/target";
import { isJsonObject, type Json, maskSecrets } from "@toolglass/rules";
import { hostAccess } from "../check/containers";
import { type CheckFinding, projectFinding } from "../check/finding";
import type { Subject } from "../check/project";
import { lineOf } from "../files/text-file";
import { joinWithAnd, nameText } from "../output/style";
import { launchesOf } from "../pins/launches";
import { redactArguments } from "../secrets/arguments";
import { isCredentialName } from "../secrets/names";
import { lineOfSetting, NO_PROMPTS, wordsAt } from "../settings/no-prompts";

/** A file of settings, as it is shown and as it was parsed. */
export interface Parsed {
  file: string;
  text: string;
  value: Json;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const SHORTEST_TOKEN = 6;
/** What stands where a token would: a variable, a secret store's address, a path, a switch, or a sample. */
const NO_TOKEN =
  /\$\{|\{(?:env|file):|^\$\w+$|^%\w+%$|^!!js |^op:\/\/|^[~.]?[\\/]|^[A-Z]:\\|^<.*>$|^(?:true|false|none|null|\d+)$|\byour[-_ ]|^your|x{6}|changeme|placeholder/i;
const NAMES_NO_TOKEN =
  /[-_](?:file|path|dir|mode|type|method|env|var|name|id|user(?:name)?|timeout|limit|host|port|region|scopes?)$/i;

function isToken(value: string): boolean {
  const bare = value.replace(/^(?:Bearer|Basic|Token)\s*/i, "");
  return bare.length >= SHORTEST_TOKEN && !NO_TOKEN.test(bare);
}

/** A bare UUID is more often a project's id, so it counts only where a flag or a parameter calls it a key. */
function holdsToken(words: string[]): boolean {
  const secrets: string[] = [];
  redactArguments(words, (secret) => secrets.push(secret));
  const text = words.join(" ");
  const isNamed = (secret: string): boolean =>
    isCredentialName(/([\w-]+)[= ]$/.exec(text.slice(0, text.indexOf(secret)).slice(-80))?.[1] ?? "");
  return secrets.some((secret) => isToken(secret) && (!UUID.test(secret) || isNamed(secret)));
}

function namedTokens(noun: string, values: Record<string, Json> = {}): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (typeof value !== "string") return [];
    const isSecret = value.includes("://")
      ? holdsToken([value])
      : isToken(value) && (maskSecrets(value) !== value || (isCredentialName(name) && !NAMES_NO_TOKEN.test(name)));
    return isSecret ? `the ${noun} ${looksLikeKey(name) ? "with no plain name" : nameText(name)}` : [];
  });
}

/** Neither the message nor the digest is made from the token. */
function tokenFindings(places: string[], subject: string, file: string, line: number): CheckFinding[] {
  if (places.length === 0) return [];
  const message = `A token is written out in ${joinWithAnd(places)}.`;
  return [projectFinding("plaintext-secret", { subject, key: file, message, file, line, about: places })];
}

export function plainTokens({ name, entry, file, line }: Subject): CheckFinding[] {
  if (!entry || entry.kind === "invalid") return [];
  const places =
    entry.kind === "stdio"
      ? [
          ...namedTokens("variable", entry.env),
          ...(holdsToken([entry.command, ...entry.args]) ? ["its arguments"] : []),
        ]
      : [
          ...namedTokens("variable", entry.wrapperEnv),
          ...namedTokens("header", entry.headers),
          ...(holdsToken([entry.url]) ? ["its address"] : []),
        ];
  return tokenFindings(places, name, file, line);
}

export function openContainers({ name, target, file, line }: Subject): CheckFinding[] {
  const options = (target.line ? launchesOf(target.line) : []).flatMap(hostAccess);
  if (options.length === 0) return [];
  const message = `Its container can reach this machine through ${options.join(", ")}.`;
  return [projectFinding("container-host-access", { subject: name, key: file, message, file, line, about: options })];
}

const BEARER = /(?<=\bBearer )[\w.-]+/;
const PRINTED = /(?<=^echo ["']?)[\w-]+(?=["']?$)/;
const TOKEN_FIELD = /^(?:api_?key|client_?secret|bearer_token)$/i;

/** Where settings hold a token outside the variables and headers of their servers, which `plainTokens` tells of. */
function otherTokens(value: Json, keys: string[] = []): string[] {
  const [first, last = ""] = [keys[0], keys.at(-1)];
  if (first === "hooks" && last === "headers" && isJsonObject(value)) return namedTokens("hook's header", value);
  if (/^(?:env|environment|(?:http_)?headers)$/.test(last)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => otherTokens(item, keys));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, member]) => otherTokens(member, [...keys, key]));
  if (typeof value !== "string") return [];
  const isCommand = first === "hooks" || first === "permissions" || last.endsWith("Helper");
  const written = TOKEN_FIELD.test(last)
    ? value
    : isCommand && (last === "apiKeyHelper" ? PRINTED : BEARER).exec(value)?.[0];
  const isHeld =
    (written && isToken(written) && (!isCommand || /\d/.test(written))) || (isCommand && maskSecrets(value) !== value);
  return isHeld ? [`the setting ${nameText(first === "permissions" ? keys.join(".") : last)}`] : [];
}

export function settingsExposures({ file, text, value }: Parsed): CheckFinding[] {
  const { env } = isJsonObject(value) ? value : {};
  const open = NO_PROMPTS.flatMap(([path, loose, effect]) => {
    const word = wordsAt(value, path).find((one) => loose.test(one));
    if (word === undefined) return [];
    const message = `With ${word} in ${path}, the client ${effect}.`;
    const line = lineOfSetting(text, path);
    return projectFinding("settings-no-prompts", { subject: file, key: path, message, file, line, about: word });
  });
  const places = [...namedTokens("variable", isJsonObject(env) ? env : {}), ...new Set(otherTokens(value))];
  const line = lineOf(
    text,
    places.length > 0 ? new RegExp(`\\b${places[0]?.split(/[ .]/).at(-1)?.replace(/\W/g, ".")}\\b`) : "",
  );
  return [...open, ...tokenFindings(places, file, file, line)];
}
