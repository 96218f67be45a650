import { execFileSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { databaseFolder } from "@toolglass/program";
import postgres from "postgres";
import { openPglite } from "./open-pglite";
import { type EmbeddedDatabase, type EmbeddedDatabaseOptions, startEmbeddedDatabase } from "./start-embedded-database";

/** A tar of a new database. Making one takes four times as long as loading it, so all tests share the first. */
async function emptyTar(): Promise<Buffer> {
  const recipe = ["../package.json", "open-pglite.ts"].map((file) => readFileSync(new URL(file, import.meta.url)));
  const digest = createHash("sha256").update(Buffer.concat(recipe)).digest("hex").slice(0, 16);
  const path = join(import.meta.dirname, `../dist/empty-${digest}.tar`);
  if (!existsSync(path)) {
    const pglite = await openPglite(undefined);
    const files = await pglite.dumpDataDir("none");
    const { exitCode } = process;
    await pglite.close();
    process.exitCode = exitCode;
    const unfinished = `${path}.${randomUUID()}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(unfinished, Buffer.from(await files.arrayBuffer()));
    renameSync(unfinished, path);
  }
  return readFileSync(path);
}

/** An embedded database with no tables, in memory. */
export async function aDatabaseInMemory(options?: EmbeddedDatabaseOptions): Promise<EmbeddedDatabase> {
  return startEmbeddedDatabase({ ...options, files: new Blob([new Uint8Array(await emptyTar())]) });
}

/** Gives a data folder a database with no tables, for a test that is not about the first start. */
export async function withEmptyDatabase(dataDir: string): Promise<string> {
  const cwd = join(databaseFolder(dataDir), "pgdata");
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  execFileSync("tar", ["-x", "--no-same-owner", "-f", "-"], { cwd, input: await emptyTar(), stdio: "pipe" });
  return dataDir;
}

/** A database with no tables: on the Postgres at TEST_DATABASE_URL if that is set, and otherwise in memory. */
export async function anEmptyDatabase(): Promise<EmbeddedDatabase> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) return aDatabaseInMemory();
  const server = postgres(serverUrl, { max: 1 });
  const name = `empty_${randomUUID().replaceAll("-", "")}`;
  await server.unsafe(`CREATE DATABASE ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    async stop(): Promise<void> {
      await server.unsafe(`DROP DATABASE ${name} WITH (FORCE)`);
      await server.end();
    },
  };
}
