import type { Span } from "../../text/passage";

// PowerShell and batch files have no parser here. Their pipelines are a shell's, so each statement is put into that form.

const STATEMENT =
  /(?:[^\n;{}"'@$`|#]+|@"\r?\n[^@]{0,4000}"@|"[^"\n]*"|'[^'\n]*'|@\{[^{}]{0,2000}\}|\$\{\w+\}|[`|][ \t\r]{0,40}\n|#.*|[^\n;{}]){1,400}/g;
const ASSIGNMENT = /^(?:\$(\w+)\s*=\s*|set "?(\w+)=)/i;
const EVALUATES = /\b(?:iex|invoke-expression)\b/i;
const ARGUMENT = "\\s*(\"[^\"]*\"|'[^']*'|[^\\s,()]+)";

const callOf = (name: string): RegExp => new RegExp(`\\b${name}\\(${ARGUMENT}(?:,${ARGUMENT})?`, "i");

/** .NET's calls, each with the command that does the same. */
const CALLS: [call: RegExp, command: (first: string, second: string) => string][] = [
  [callOf("DownloadFile"), (address, file) => `curl ${address} -o ${file}`],
  [callOf("Download(?:String|Data)"), (address) => `curl ${address}`],
  [callOf("UploadFile"), (address, file) => `curl ${address} -T ${file}`],
  [callOf("Upload(?:String|Data)"), (address, data) => `curl ${address} -d ${data}`],
  [callOf("TcpClient"), (host) => `nc ${host}`],
  [callOf("FromBase64String"), (text) => `echo ${text} | base64 -d`],
];

function asCommand(expression: string): string {
  for (const [call, command] of CALLS) {
    const [found, first = "", second = ""] = call.exec(expression) ?? [];
    if (found) return command(first, second) + (EVALUATES.test(expression) ? " | iex" : "");
  }
  return expression.replace(/^[&@]\s*(?=[\w."'$])/, "");
}

function asShell(statement: string): string {
  const plain = statement
    .replaceAll("\\", "/")
    .replace(/`[ \t\r]*\n/g, " ")
    .replace(/\$env:(\w+)|%(\w+)%/gi, (_, inShell, inBatch) => `\${${inShell ?? inBatch}}`);
  const [opening = "", inShell, inBatch] = ASSIGNMENT.exec(plain) ?? [];
  const rest = plain.slice(opening.length);
  if (inBatch) return `${inBatch}="${rest.replaceAll('"', "")}"`;
  const command = asCommand(rest);
  if (!inShell) return command;
  return /^["'$\d]/.test(command) ? `${inShell}=${command}` : `${inShell}=$( ${command})`;
}

/** Each statement as a shell's command, with its place in the source. */
export function* windowsStatements(source: string): Generator<Span & { command: string }> {
  for (const { 0: found, index } of source.matchAll(STATEMENT)) {
    const statement = found.trim();
    const start = index + found.indexOf(statement);
    if (/^[^#]/.test(statement)) yield { start, end: start + statement.length, command: asShell(statement) };
  }
}
