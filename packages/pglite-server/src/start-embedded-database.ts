import { randomBytes } from "node:crypto";
import { createServer, type Socket } from "node:net";
import { resolve } from "node:path";
import { close, listen, lockFolder } from "@toolglass/program";
import { Backend } from "./backend";
import { acceptClient } from "./handshake";
import { maintain } from "./maintenance";
import { openPglite } from "./open-pglite";
import { Pooler } from "./pooler";
import { typeOf } from "./protocol";
import { Session } from "./session";

export interface EmbeddedDatabaseOptions {
  /** Without a folder, the data lives in memory. */
  dataDir?: string;
  /** A tar of the files that a database in memory starts from. */
  files?: Blob;
  /** The URL of an earlier start, to serve again, so that its clients can reconnect. */
  url?: string;
  /** How long to wait for another process to let go of the folder. */
  lockWaitMs?: number;
  idleTransactionMs?: number;
  maintenanceIntervalMs?: number;
}

export interface EmbeddedDatabase {
  /** A loopback Postgres URL, with a password made for this start. */
  url: string;
  stop(): Promise<void>;
}

/** Serves PGlite to ordinary Postgres drivers, in this process or any other. */
export async function startEmbeddedDatabase(options: EmbeddedDatabaseOptions = {}): Promise<EmbeddedDatabase> {
  const { lockWaitMs = 0, idleTransactionMs = 20_000, maintenanceIntervalMs = 30_000 } = options;
  const folder = options.dataDir === undefined ? undefined : resolve(options.dataDir);
  const lock = folder === undefined ? undefined : await lockFolder(folder, lockWaitMs);
  const pglite = await openPglite(folder, options.files).catch(async (error: unknown) => {
    await lock?.release();
    throw error;
  });
  const backend = new Backend(pglite);
  const greeting = await backend.greeting();
  const pooler = new Pooler(backend, { idleTransactionMs, onFailure: crash });
  const earlier = options.url === undefined ? undefined : new URL(options.url);
  const password = earlier?.password ?? randomBytes(24).toString("hex");
  const sockets = new Set<Socket>();
  let sessionCount = 0;

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
    acceptClient(socket, password, (searchPath) => {
      const session = new Session(++sessionCount, socket, searchPath);
      pooler.add(session);
      socket.on("close", () => pooler.remove(session));
      socket.write(greeting);
      return { receive: (message) => (typeOf(message) === "X" ? socket.end() : pooler.receive(session, message)) };
    });
  });
  const port = await listen(server, Number(earlier?.port ?? 0), "127.0.0.1");

  let maintenance: Promise<void> | undefined;
  const schedule = setInterval(() => {
    maintenance ??= maintain(pooler)
      .catch((error: unknown) => console.error("Database maintenance failed and will be tried again.", error))
      .finally(() => {
        maintenance = undefined;
      });
  }, maintenanceIntervalMs).unref();

  async function shutDown(): Promise<void> {
    clearInterval(schedule);
    const closed = close(server);
    pooler.terminateAll();
    for (const socket of sockets) socket.destroySoon();
    await maintenance;
    await pooler.betweenTransactions(() => Promise.resolve());
    for (const socket of sockets) socket.destroy();
    await closed;
    // Closing PGlite sets the exit code of the process that hosts it.
    const { exitCode } = process;
    await pglite.close();
    process.exitCode = exitCode;
    await lock?.release();
  }

  let stopping: Promise<void> | undefined;
  return { url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, stop: () => (stopping ??= shutDown()) };
}

/** An engine in an unknown state must take no more writes. Ending the process lets the next start recover from the log. */
function crash(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}
