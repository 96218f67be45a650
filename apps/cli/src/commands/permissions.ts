import {
  type ClientId,
  chooseTool,
  combinedBlock,
  DEFAULT_SERVER_NAME,
  decideTools,
  hasTools,
  holdsMalware,
  isJudged,
  isToolListWhole,
  type LockSource,
  MALWARE_HAS_NO_RULES,
  permissionsBlock,
  type Report,
  reportOn,
  type ServerReport,
} from "@toolglass/rules";
import { forbiddenFor } from "../check/policy/breaches";
import { openPolicy } from "../check/policy/find-policy";
import type { Policy } from "../check/policy/policy-file";
import { findProject, type Subject } from "../check/project";
import { matchingLock } from "../check/sealed";
import { EXIT, type ExitCode, Stop, usageError } from "../exit";
import { describeProblem } from "../files/text-file";
import type { Options } from "../options";
import { notice } from "../output/notice";
import { printJson } from "../output/print-json";
import { reportText } from "../output/report-text";
import { print, tell } from "../output/streams";
import { inline, listNames, nameText } from "../output/style";
import {
  blockFlags,
  CHOICES_FILE,
  type Choices,
  type ChosenRequest,
  readChoices,
  requestFor,
} from "../settings/choices";
import { hasChoiceFlags, withChoiceFlags } from "../settings/set-choices";
import { mergeLines, planMerge } from "../settings/write-block";
import type { Look, Target } from "../target";
import { resolveTarget } from "./resolve";

interface Server {
  name: string;
  report: ServerReport;
  url?: string;
}

/** A server or a config of the project that the block leaves out, wholly or in part. */
interface Unread {
  name: string;
  reason: string;
}

/** Codex will not start with a `url` beside the `command` of a bridge. */
function urlOf(source: LockSource, target: Target): string | undefined {
  return source.type === "url" && !target.isBridged && !/\[redacted\]|\{/.test(source.url) ? source.url : undefined;
}

/** Undefined for a server that was read whole. */
function whyPartial({ status, reason, reading }: ServerReport): string | undefined {
  return status === "complete" && reading?.closed !== false ? undefined : (reason ?? reading?.reasons.join(" ") ?? "");
}

async function openChoices(root: string): Promise<Choices> {
  const choices = await readChoices(root);
  if ("problem" in choices) throw new Stop(EXIT.undetermined, describeProblem(CHOICES_FILE, choices));
  return choices;
}

/** A tool that the policy never allows asks instead. */
function underPolicy(
  policy: Policy | undefined,
  report: ServerReport,
  request: ChosenRequest,
  options: Options,
): ChosenRequest {
  const { rulings } = decideTools(request, request.preset);
  const forbidden = report.tools
    .filter((tool, at) => policy && rulings[at]?.decision === "allow" && forbiddenFor(policy, tool).length > 0)
    .map(({ name }) => name);
  if (forbidden.length === 0) return request;
  const message = `The policy never allows ${listNames(forbidden)} of ${nameText(request.name)}`;
  if (options.allow?.some((tool) => forbidden.includes(tool))) throw new Stop(EXIT.refused, `${message}.`);
  notice(`${message}, so the rules ask.`, options);
  const choices = forbidden.reduce((some, tool) => chooseTool(some, request.tools, tool, "ask"), request.choices);
  return { ...request, choices };
}

/** Prints or writes the rules. The choices are saved only once the client's file is known to take them. */
function deliver(
  client: ClientId,
  servers: Server[],
  { root, choices, fields }: { root: string; choices: Choices; fields: object },
  options: Options,
): void {
  const { preset } = blockFlags(options);
  const chosen = withChoiceFlags(servers, choices, root, options);
  const policy = openPolicy(root, options);
  const requests = servers.map(
    ({ name, report, url }): ChosenRequest => ({
      ...underPolicy(policy, report, requestFor(name, report, chosen.choices, preset), options),
      url,
    }),
  );
  const merge = options.write ? planMerge(client, requests, root, options) : undefined;
  chosen.save();
  merge?.write();
  const [only] = options.all ? [] : requests;
  const block = only ? permissionsBlock({ ...only, client }) : combinedBlock(client, requests);
  if (options.json) {
    const { write, isChanged, ...written } = merge ?? {};
    printJson({ schemaVersion: 1, ...fields, ...(merge ? written : block) });
    if (!merge) return;
  } else print(merge ? mergeLines(merge, options).join("\n") : block.text.trimEnd());
  for (const warning of block.warnings) tell(`Warning: ${inline(warning)}`);
  for (const note of merge ? block.notes : [`They go in ${block.file}.`, ...block.notes]) notice(note, options);
}

async function isMalware(target: Target, look: Look, options: Options): Promise<boolean> {
  if (!target.line && !target.release) return false;
  const { advisoriesOfTarget } = await import("../outside/look-outside");
  return holdsMalware(await advisoriesOfTarget(target, look, options));
}

async function readServer(subject: Subject, options: Options): Promise<Server | Unread> {
  const { name, target } = subject;
  const lock = await matchingLock(subject);
  if (lock && "reason" in lock) return { name, ...lock };
  const look: Look = lock
    ? { kind: "server", reading: { status: "read", surface: lock.surface } }
    : await target.read();
  if (await isMalware(target, look, options))
    throw new Stop(EXIT.finding, `${nameText(name)}: ${MALWARE_HAS_NO_RULES}`);
  const report: Report = reportOn(look.kind, look.reading, { name });
  if (!hasTools(report)) return { name, reason: report.reason ?? "No tool could be worked out." };
  return { name, report, url: urlOf(target.sourceIn(subject.root), target) };
}

async function forProject(client: ClientId, options: Options): Promise<ExitCode> {
  const { root, subjects, problems } = await findProject(options.cwd, options);
  const choices = await openChoices(root);
  const all = subjects.filter(({ kind }) => kind === "server");
  const own = all.filter(({ places }) =>
    places.some((place) => [place.client, `${place.client}-cli`].includes(client)),
  );
  const wanted = own.length > 0 ? own : all;
  if (all.length === 0 && problems.length === 0) throw new Stop(EXIT.refused, "This folder configures no MCP server.");
  if (hasChoiceFlags(options) && wanted.length > 1)
    throw usageError("A choice is for one server. Pick it with --server.");

  const servers: Server[] = [];
  const unread: Unread[] = problems.map(({ file, reason }) => ({ name: file, reason }));
  for (const subject of wanted) {
    const read = await readServer(subject, options);
    const reason = "reason" in read ? read.reason : isToolListWhole(read.report) ? undefined : whyPartial(read.report);
    if (reason !== undefined) unread.push({ name: subject.name, reason });
    if ("report" in read && (reason === undefined || !options.write)) servers.push(read);
  }
  for (const { name, reason } of unread) {
    const outcome = servers.some((one) => one.name === name) ? "some tools may have no rule" : "it has no rules here";
    tell(`Warning: ${nameText(name)} was not read whole, so ${outcome}. ${inline(reason)}`);
  }
  if (servers.length === 0) throw new Stop(EXIT.undetermined, "No server of the project could be read.");
  const status = unread.length > 0 ? "incomplete" : "complete";
  deliver(client, servers, { root, choices, fields: { status, unread } }, options);

  const others = all.filter((one) => !wanted.includes(one)).map(({ name }) => name);
  if (others.length > 0) notice(`Left out, as only other clients have them: ${listNames(others)}.`, options);
  const stray = [...choices.servers.keys()].filter((name) => !all.some((one) => one.name === name));
  if (stray.length > 0 && options.server === undefined && options.from === undefined)
    tell(`Warning: ${CHOICES_FILE} has choices for ${listNames(stray)}, which the project does not have.`);
  return unread.length > 0 ? EXIT.undetermined : EXIT.done;
}

async function forTarget(client: ClientId, target: Target, options: Options): Promise<ExitCode> {
  const choices = await openChoices(".");
  const look = await target.read();
  const { kind, reading, lock, serverLog } = look;
  if (await isMalware(target, look, options)) throw new Stop(EXIT.finding, MALWARE_HAS_NO_RULES);
  const name = options.name ?? lock?.name ?? target.serverName ?? DEFAULT_SERVER_NAME;
  const report = reportOn(kind, reading, { name });
  if (!isJudged(report)) {
    if (options.json) printJson(report);
    else tell(reportText({ title: target.title, report, serverLog }));
    return EXIT.undetermined;
  }
  if (report.skill) throw usageError(`A ${report.kind} has no tools of its own to write rules for.`);
  if (!hasTools(report)) {
    throw new Stop(
      EXIT.undetermined,
      "A manifest alone has no tools. Name the package's folder, its tarball or npm:NAME.",
    );
  }

  const reason = whyPartial(report);
  if (options.write && reason !== undefined)
    throw new Stop(EXIT.undetermined, `Nothing was written, as the server was not read whole. ${reason}`);
  const url = urlOf(lock?.source ?? target.sourceIn(process.cwd()), target);
  deliver(client, [{ name, report, url }], { root: ".", choices, fields: { status: report.status, reason } }, options);
  if (reason !== undefined) tell(`Warning: the server was not read whole. ${inline(reason)}`);
  if (options.name === undefined && !target.fromConfig && (options.write || !options.json))
    notice(`These rules work only if your config calls the server "${name}". Set that with --name.`, options);
  return reason === undefined ? EXIT.done : EXIT.undetermined;
}

export async function run(operands: string[], options: Options): Promise<ExitCode> {
  const { client = "claude-code" } = blockFlags(options);
  if (options.replace && !options.write) throw usageError("--replace needs --write.");
  if (options.save && options.preset === undefined) throw usageError("--save needs --preset.");
  if (!options.all) return forTarget(client, await resolveTarget(operands, options), options);
  if (operands.length > 0 || options.command || options.name !== undefined)
    throw usageError("--all covers the whole project, so it takes no target or --name.");
  return forProject(client, options);
}
