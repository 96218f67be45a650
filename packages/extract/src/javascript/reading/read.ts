import { HOLE, mergePasses, REASONS } from "../../common";
import type { Extraction } from "../../extraction";
import { ROOT } from "../source";
import { noteObfuscation } from "./code-facts";
import { findDefaultStart } from "./default-start";
import { explore } from "./explore";
import type { Findings } from "./findings";
import { withOrigins } from "./origins";
import type { Pass, Plan, Setting } from "./pass";
import { markProbedTools } from "./probed-tools";
import { suspects } from "./suspects";
import { Sweep } from "./sweep";

/** The dependencies to open before reading again, by name, each with the file that asks for it. */
export type Wanted = Map<string, string>;

/** Whether a dependency is worth asking for. */
type MayOpen = (name: string) => boolean;

const MOST_REASONS = 6;

/** Why a start that gave no answer gave none. */
function whyNotServing({ watcher, servers, findings }: Pass): string | undefined {
  const bridged = watcher.programs.find(({ program, words }) =>
    [program, ...words].some((word) => /mcp-(?:remote|proxy)|supergateway/.test(word)),
  );
  const remote = bridged
    ? (bridged.words.find((word) => /^https?:/.test(word) && !word.includes(HOLE)) ?? "")
    : (servers.remotes.find(Boolean) ?? servers.remotes[0]);
  if (remote !== undefined) {
    findings.remote ??= remote || undefined;
    return REASONS.proxy(remote);
  }
  const handedTo = watcher.programs.findLast(({ sharesStreams }) => sharesStreams);
  return handedTo && REASONS.native(handedTo.program);
}

/** What is kept of the default start. Its heap is not, so that the second pass has the memory. */
interface Started extends Pick<Pass, "plan" | "isServing" | "isOverLimit"> {
  findings: Pick<
    Findings,
    "tools" | "reasons" | "wanted" | "prompts" | "instructions" | "serverName" | "serverVersion" | "remote"
  >;
  hasFailed: boolean;
  probes: string[];
  /** Set when the tools are another server's or another program's. */
  elsewhere: string | undefined;
}

const openable = (wanted: Wanted, mayOpen: MayOpen): Wanted => new Map([...wanted].filter(([name]) => mayOpen(name)));

function start(setting: Setting, given: Plan, mayOpen: MayOpen): Started | Wanted {
  const pass = findDefaultStart(setting, given, mayOpen);
  const { findings } = pass;
  const elsewhere = pass.isServing ? undefined : whyNotServing(pass);
  const isInTheWay = pass.isServing || elsewhere || findings.wanted.size > 0;
  const toOpen = openable(isInTheWay ? findings.wanted : suspects(pass), mayOpen);
  if (toOpen.size > 0) return toOpen;
  if (!pass.isServing && !elsewhere && findings.tools.size === 0) {
    pass.watcher.isSweeping = true;
    const hasHandlers = (): boolean => pass.servers.all.some(({ handlers }) => handlers.length > 0);
    pass.withinLimits(() => new Sweep(pass.m, pass.watcher.functions).run(false, hasHandlers));
    pass.listEvenIfStopped();
  }
  const { plan, isServing, isOverLimit, failure } = pass;
  const { tools, reasons, wanted, prompts, instructions, serverName, serverVersion, remote } = findings;
  const kept = { tools, reasons, wanted, prompts, instructions, serverName, serverVersion, remote };
  return {
    plan,
    isServing,
    isOverLimit,
    hasFailed: failure !== undefined,
    probes: [...pass.m.probes],
    elsewhere,
    findings: kept,
  };
}

/** Reads a package with the dependencies that are open so far. */
export function read(setting: Setting, plan: Plan, mayOpen: MayOpen): Omit<Extraction, "opened"> | Wanted {
  const first = start(setting, plan, mayOpen);
  if (first instanceof Map) return first;
  const { findings, elsewhere } = first;
  if (first.isServing && !first.isOverLimit) markProbedTools(setting, first.plan, first.probes, findings);
  const second = first.isOverLimit ? undefined : explore(setting, first.plan, new Set(findings.tools.keys()));
  const further = openable(new Map([...findings.wanted, ...(second?.findings.wanted ?? [])]), mayOpen);
  if (further.size > 0) return further;

  const { archive, facts } = setting;
  const entry = { file: plan.entry.slice(ROOT.length + 1), line: 1, excerpt: "" };
  const found = [...findings.tools.values(), ...(second?.findings.tools.values() ?? [])];
  const isDefault = (tool: (typeof found)[number]): boolean =>
    tool.conditions.length === 0 && findings.tools.get(tool.definition.name as string) === tool;
  const tools = mergePasses(withOrigins(found, isDefault, archive.parsed, entry));
  const reasons = new Set([
    ...(elsewhere ? [elsewhere] : []),
    ...findings.reasons,
    ...(second?.findings.reasons ?? []),
  ]);
  if (!first.isServing && !elsewhere && !first.isOverLimit)
    reasons.add(tools.length > 0 ? REASONS.guessedStart() : REASONS.noServer());
  if (first.isServing && (first.hasFailed || second?.isServing === false) && !second?.isOverLimit)
    reasons.add(REASONS.endedEarly());
  if (tools.length + findings.prompts.length + reasons.size === 0) reasons.add(REASONS.unknownList());
  for (const source of archive.parsed) noteObfuscation(source, facts);
  const { instructions, prompts, serverName, serverVersion } = findings;
  const remote = findings.remote ?? second?.findings.remote;
  const optional = Object.entries({ instructions, serverName, serverVersion, remote }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    tools,
    prompts,
    ...Object.fromEntries(optional),
    reasons: [...reasons].slice(0, MOST_REASONS),
    facts: facts.list(),
  };
}
