import type { Span } from "../../text/passage";

// PowerShell and batch files have no parser here. Their pipelines are a shell's, so each statement is put into that form.

const STRING = String.raw`@"\r?\n[^]{0,4000}?\n"@|@'\r?\n[^]{0,4000}?\n'@|"[^"]{0,4000}"|(?<!\w)'[^']{0,4000}'`;
/** What holds a mark that would otherwise end a statement: a table, a variable, a wrapped line or a redirection. */
const HELD = String.raw`@\{[^{}]{0,2000}\}|\$\{[\w:]{1,80}\}|(?:[\x60|^]| \\)[ \t\r]{0,40}\n|>&|&(?= ?[$.(])`;
const COMMENT = "<#[^]{0,4000}?#>|#.*";
const TOKEN = new RegExp(`(${COMMENT})|([{}])|(?:${STRING}|${HELD}|\\w+|(?<=\\S)#|[^\\n;{}&#]){1,1000}`, "g");

const FUNCTION = /^function ([\w-]+)/i;
const ASSIGNMENT = /^(?:\$(\w+)\s*=\s*|foreach ?\(\$(\w+) in )/i;
const BATCH_ASSIGNMENT = /^set "?(\w+)=([^"]*)/i;
const EVALUATES = /\b(?:iex|invoke-expression)\b/i;
/** PowerShell runs a variable or a string only after `&`. Anywhere else it is a value. */
const VALUE = /(?:^(?:return )?|(?<=\())\s*(?=\$)|^(?=["'].*\|)/gs;
const ARGUMENT = String.raw`\s*("[^"]*"|'[^']*'|[^\s,()]+)`;

const callOf = (name: string): RegExp => new RegExp(`\\b${name}\\(${ARGUMENT}(?:,${ARGUMENT})?`, "i");

/** .NET's calls, each with the command that does the same. */
const CALLS: [call: RegExp, command: (first: string, second: string) => string][] = [
  [callOf("DownloadFile"), (address, file) => `curl ${address} -o ${file}`],
  [callOf("Download(?:String|Data)"), (address) => `curl ${address}`],
  [callOf("UploadFile"), (address, file) => `curl ${address} -T ${file}`],
  [callOf("Upload(?:String|Data)"), (address, data) => `curl ${address} -d ${data}`],
  [callOf("TcpClient"), (host) => `nc ${host}`],
  [callOf("FromBase64String"), (text) => `echo ${text} | base64 -d`],
  [callOf("GetString"), (bytes) => `echo ${bytes}`],
  [callOf("ScriptBlock\\]::Create"), (code) => `iex ${code}`],
];

function asCommand(expression: string): string {
  for (const [call, command] of CALLS) {
    const [found, first = "", second = ""] = call.exec(expression) ?? [];
    if (found) return command(first, second) + (EVALUATES.test(expression) ? " | iex" : "");
  }
  return expression
    .replace(VALUE, "echo ")
    .replace(/ \((?=\w+-\w)/g, " $(")
    .replace(/^[&@]\s*/, "");
}

/** `output` names the variable that collects what the function around the statement gives. */
function asShell(statement: string, output: string | undefined): string {
  const plain = statement
    .replace(/[`^\\][ \t\r]*\n/g, " ")
    .replaceAll("\\", "/")
    .replace(/@(["'])\r?\n|\n(["'])@/g, "$1$2")
    .replace(/\$\{?env:(\w+)\}?/gi, "$${$1}")
    .replace(/(?<=\$\w{1,60})\.(?:Raw)?Content\b/gi, "");
  const [, batchName, value] = BATCH_ASSIGNMENT.exec(plain) ?? [];
  const [opening = "", assigned, looped] = ASSIGNMENT.exec(plain) ?? [];
  const name = assigned ?? looped;
  const command = batchName
    ? `${batchName}="${value}"`
    : asCommand(plain.slice(opening.length, looped ? -1 : undefined));
  const shell = name ? `${name}=$( ${command}\n)` : output ? `${output}+=$( ${command}\n)` : command;
  return shell.replace(/%(\w+)%/g, "$${$1}");
}

/** Each statement as a shell's command, with its place in the source. */
export function* windowsStatements(source: string): Generator<Span & { command: string }> {
  let depth = 0;
  let inside: { name: string; output: string; depth: number } | undefined;
  for (const { 0: found, 1: comment, 2: brace, index } of source.matchAll(TOKEN)) {
    const statement = found.trim();
    const start = index + found.indexOf(statement);
    const span = { start, end: start + statement.length };
    const name = FUNCTION.exec(statement)?.[1];
    if (name) inside = { name, output: `output_${start}`, depth };
    else if (brace) depth += brace === "{" ? 1 : -1;
    else if (!comment && statement !== "") yield { ...span, command: asShell(statement, inside?.output) };
    if (brace !== "}" || depth !== inside?.depth) continue;
    yield { ...span, command: `${inside.name}() { echo "$${inside.output}"; }` };
    inside = undefined;
  }
}
