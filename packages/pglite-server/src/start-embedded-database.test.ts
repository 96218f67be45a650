import { once } from "node:events";
import { connect } from "node:net";
import { createPostgresBackend, Queue, Worker } from "bullmq";
import pg from "pg";
import postgres from "postgres";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import type { EmbeddedDatabase } from "./start-embedded-database";
import { aDatabaseInMemory } from "./testing";

let database: EmbeddedDatabase;
let sql: postgres.Sql;

beforeAll(async () => {
  database = await aDatabaseInMemory({ idleTransactionMs: 3000, maintenanceIntervalMs: 500 });
  sql = postgres(database.url, { max: 8, onnotice: () => {} });
});

afterAll(async () => {
  await sql.end();
  await database.stop();
});

async function aClient(config: pg.ClientConfig = {}) {
  const client = new pg.Client({ connectionString: database.url, ...config });
  client.on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

it("refuses a wrong password", async () => {
  const url = new URL(database.url);
  url.password = "guess";
  await expect(new pg.Client(url.href).connect()).rejects.toMatchObject({ code: "28P01" });
});

it("hangs up on something that is not Postgres, and carries on", async () => {
  const socket = connect(Number(new URL(database.url).port), "127.0.0.1").resume();
  socket.write("GET / HTTP/1.1\r\n\r\n");
  await once(socket, "close");
  expect(await sql`SELECT 1 AS one`).toEqual([{ one: 1 }]);
});

it("keeps concurrent transactions from two drivers apart", async () => {
  await sql`CREATE TABLE counter AS SELECT 0 AS n`;
  const client = await aClient();
  const increments = Array.from({ length: 60 }, (_, index) =>
    sql.begin(async (tx) => {
      const [{ n }] = await tx`SELECT n FROM counter`;
      await tx`UPDATE counter SET n = ${n + 1}`;
      if (index % 3 === 0) await tx`SELECT 1 / ${0}::int`;
    }),
  );
  const settled = Promise.allSettled(increments);
  for (let i = 0; i < 20; i++) await client.query("UPDATE counter SET n = n + $1", [100]);
  expect((await settled).filter(({ status }) => status === "rejected")).toHaveLength(20);
  expect(await sql`SELECT n FROM counter`).toEqual([{ n: 2040 }]);
});

it("gives each client its own statement names and search path", async () => {
  const [first, second] = [await aClient({ options: '-c search_path="one"' }), await aClient()];
  await second.query("SET search_path TO two");
  const ask = async (client: pg.Client, label: string) =>
    (await client.query({ name: "same", text: `SELECT '${label}' AS label, current_setting('search_path') AS path` }))
      .rows;
  for (let round = 0; round < 2; round++) {
    expect(await ask(first, "a")).toEqual([{ label: "a", path: '"one"' }]);
    expect(await ask(second, "b")).toEqual([{ label: "b", path: "two" }]);
  }
});

it("frees the statements of a client that has gone", async () => {
  const client = await aClient();
  await client.query({ name: "leftover", text: "SELECT 1" });
  const count = () => sql`SELECT count(*)::int AS n FROM pg_prepared_statements WHERE name LIKE '%/leftover'`;
  expect(await count()).toEqual([{ n: 1 }]);
  await client.end();
  await vi.waitFor(async () => expect(await count()).toEqual([{ n: 0 }]), 20_000);
});

it("rolls back the transaction of a client that disconnects", async () => {
  const client = await aClient();
  await client.query("BEGIN; CREATE TABLE abandoned ()");
  await client.end();
  expect(await sql`SELECT to_regclass('abandoned') AS found`).toEqual([{ found: null }]);
});

it("ends a transaction that is left open, so that others can go on", async () => {
  const client = await aClient();
  const ended = once(client, "error");
  await client.query("BEGIN; CREATE TABLE forgotten ()");
  expect(await sql`SELECT to_regclass('forgotten') AS found`).toEqual([{ found: null }]);
  expect(await ended).toMatchObject([{ code: "25P03" }]);
});

it("still notifies one listener after another stops listening", async () => {
  const [staying, leaving] = [await aClient(), await aClient()];
  await staying.query("LISTEN news");
  await leaving.query("LISTEN news");
  await leaving.query("UNLISTEN *");
  const heard = once(staying, "notification");
  await sql`SELECT pg_notify('news', 'hello')`;
  expect(await heard).toMatchObject([{ channel: "news", payload: "hello" }]);
});

it("carries a 16 MB value both ways", async () => {
  const text = "0123456789abcdef".repeat(2 ** 20);
  const [row] = await sql`SELECT ${text}::text AS text`;
  expect(row.text === text).toBe(true);
});

it("has trigram search", async () => {
  await sql`CREATE EXTENSION pg_trgm`;
  expect(await sql`SELECT 'postgres' % 'postgers' AS near`).toEqual([{ near: true }]);
});

it("vacuums and analyses a table that has churned", async () => {
  await sql`CREATE TABLE churn AS SELECT generate_series(1, 2000) AS n`;
  await sql`DELETE FROM churn WHERE n > 500`;
  const stats = () => sql`
    SELECT reltuples::int AS live, n_dead_tup::int AS dead
    FROM pg_class JOIN pg_stat_user_tables ON relid = oid WHERE oid = 'churn'::regclass`;
  await vi.waitFor(async () => expect(await stats()).toEqual([{ live: 500, dead: 0 }]), 20_000);
});

it("runs BullMQ jobs, each once", async () => {
  const connection = { connectionString: database.url, migrate: true };
  const queue = new Queue("numbers", { connection }, createPostgresBackend);
  await queue.waitUntilReady();
  const seen: number[] = [];
  const options = { connection, concurrency: 5 };
  const worker = new Worker("numbers", async (job) => seen.push(job.data), options, createPostgresBackend);
  onTestFinished(async () => {
    await worker.close();
    await queue.close();
  });
  const numbers = Array.from({ length: 30 }, (_, index) => index + 1);
  await Promise.all(numbers.map((number) => queue.add("number", number)));
  await vi.waitFor(async () => expect(await queue.getCompletedCount()).toBe(30), 30_000);
  expect(seen.toSorted((a, b) => a - b)).toEqual(numbers);
});
