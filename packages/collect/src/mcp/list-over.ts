import { LIMITS } from "@toolglass/rules";
import { startDeadline } from "../deadline";
import { failureOf, ReadError } from "../read-error";
import { discover, initialize, type Opening } from "./handshake";
import { withPatience } from "./patience";
import { readSurface, type ServerReading } from "./read-surface";
import { connectRpc, type ListingTransport, type Rpc, RpcError } from "./rpc";

export type { ListingTransport, ServerReading };
export { ReadError };

export interface ListOptions {
  /** For everything, the server's start included. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** The one way to open, as an earlier start's `reopenWith` gave it. */
  openWith?: OpeningMethod;
}

export type OpeningMethod = "server/discover" | "initialize";
/** With `reopenWith`, this start does not count: start the server again and open it that way. */
export type ListedOver = ServerReading & { reopenWith?: OpeningMethod };

/** How long `server/discover` has to itself. An older server may never answer it. */
const PROBE_MS = 1_500;

/** What is known of how the server takes `server/discover`. */
interface Probe {
  wasAnsweredLate: boolean;
  hasOpened: boolean;
}

/** `server/discover` goes first, as in Claude Code and Codex, since a server may list other tools to each revision. */
async function open(rpc: Rpc, transport: ListingTransport, patienceMs: number, probe: Probe): Promise<Opening> {
  const discovery = discover(rpc);
  const opening = await withPatience(discovery, patienceMs).catch((error: unknown) => {
    if (!(error instanceof RpcError || (error instanceof ReadError && error.failure.status === "not-mcp"))) throw error;
    const lateAnswer = discovery.then(
      () => Object.assign(probe, { wasAnsweredLate: true }),
      () => {},
    );
    return initialize(rpc, transport).catch(async (refusal: unknown) => {
      // A server that was slow to start gets both at once, and may turn the second down before it answers the first.
      if (refusal instanceof RpcError) await withPatience(lateAnswer, patienceMs).catch(() => {});
      throw refusal;
    });
  });
  probe.hasOpened = true;
  return opening;
}

/** Starts a transport that holds one conversation, such as stdio, and reads the server on it. The caller closes it. */
export async function listOver(transport: ListingTransport, options: ListOptions = {}): Promise<ListedOver> {
  const { timeoutMs = LIMITS.listingTimeMs, signal, openWith } = options;
  const deadline = startDeadline("The server", timeoutMs, signal);
  const rpc = connectRpc(transport, deadline.signal);
  const probe: Probe = { wasAnsweredLate: false, hasOpened: openWith !== undefined };
  const opening = (): Promise<Opening> => {
    if (openWith === undefined) return open(rpc, transport, Math.min(PROBE_MS, timeoutMs / 3), probe);
    return openWith === "initialize" ? initialize(rpc, transport) : discover(rpc);
  };
  let reading: ServerReading;
  let mayHaveDiedOfProbe = false;
  try {
    await rpc.start();
    reading = await readSurface(rpc, await opening());
  } catch (error) {
    reading = failureOf(error);
    const isOutOfTime = deadline.signal.aborted && !signal?.aborted;
    mayHaveDiedOfProbe =
      !probe.hasOpened && reading.status === "unreachable" && !(error instanceof RpcError) && !isOutOfTime;
  } finally {
    rpc.release();
    deadline.release();
  }
  // It was only slow to start. Which revision it is read in must not depend on that.
  if (probe.wasAnsweredLate) return { ...reading, reopenWith: "server/discover" };
  return mayHaveDiedOfProbe ? { ...reading, reopenWith: "initialize" } : reading;
}
