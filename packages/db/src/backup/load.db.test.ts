import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { aDatabaseInMemory, anEmptyDatabase } from "@toolglass/pglite-server/testing";
import { aFolder } from "@toolglass/testkit/folder";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { connectOnce, type Sql } from "../client";
import { countApplied, migrateDatabase, readMigrations } from "../migrate";
import { openBackup, readLines, writeBackup } from "./backup-file";
import { dump } from "./dump";
import { load } from "./load";

// A table that the backup code has never heard of, with the kinds of column that are easy to get wrong.
const ODD_TABLE = `CREATE TABLE "Odd one" (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, parent bigint REFERENCES "Odd one", "order" text, bytes bytea,
  list text[], document jsonb, moment timestamptz, ratio float8, big bigint, words tsvector,
  shout text GENERATED ALWAYS AS (upper("order")) STORED)`;
const AWKWARD_TEXT = "quote ' \" back\\slash \\u0000 tab\t line\n cr\r \u2028 \u{1F600} NULL";

let source: Sql;
let target: Sql;
const cleanUps: (() => Promise<unknown>)[] = [];

async function prepare(database: { url: string; stop: () => Promise<void> }) {
  await migrateDatabase(database.url);
  const sql = connectOnce(database.url);
  cleanUps.push(() => sql.end().then(database.stop));
  await sql.unsafe(ODD_TABLE);
  return sql;
}

// With a real Postgres as the target, this is the move from the embedded database.
beforeAll(async () => {
  source = await prepare(await aDatabaseInMemory());
  target = await prepare(await anEmptyDatabase());
  await source`
    INSERT INTO "Odd one" ("order", bytes, list, document, moment, ratio, big, words)
    SELECT ${AWKWARD_TEXT} || repeat('x', n * 10), '\\x00ff', ARRAY['a,b', NULL, ''], '{"__proto__": [1.10, null]}',
      '2026-01-02 03:04:05.678901+05', 0.1::float8 + 0.2::float8, 9007199254740993, to_tsvector('simple', 'a b')
    FROM generate_series(1, 700) AS n`;
  await source`INSERT INTO "Odd one" ("order", document) VALUES ('', 'null')`;
  await source`UPDATE "Odd one" SET parent = 701 - id WHERE id < 701`;
});

afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

async function aBackupFile() {
  const file = join(aFolder(), "test.backup");
  await writeBackup(file, dump(source, {}));
  return file;
}

async function restore(file: string, options = { replace: true }) {
  return load(target, await openBackup(readLines(file)), options);
}

async function oddRows(sql: Sql) {
  await sql`SET TimeZone = UTC`;
  const rows = await sql`SELECT (id, parent, "order", bytes, list, document, moment, ratio, big, words)::text AS row,
    shout IS NOT NULL AS generated FROM "Odd one" ORDER BY id`;
  return [...rows];
}

it("restores every value, with its keys and counters", async () => {
  expect(await restore(await aBackupFile())).toBe(701);
  expect(await oddRows(target)).toEqual(await oddRows(source));
  const [{ id }] = await target`INSERT INTO "Odd one" DEFAULT VALUES RETURNING id::int`;
  expect(id).toBeGreaterThan(701);
  await expect(target`INSERT INTO "Odd one" (parent) VALUES (-1)`).rejects.toMatchObject({ code: "23503" });
});

const editText = (edit: (text: string) => string) => (bytes: Buffer) => gzipSync(edit(gunzipSync(bytes).toString()));

it.each([
  ["is cut short", (bytes: Buffer) => bytes.subarray(0, bytes.length / 2), /cannot be read/],
  ["has lost its last line", editText((text) => text.slice(0, text.lastIndexOf('{"rows"'))), /cut short/],
  ["is not compressed", () => Buffer.from("hello"), /cannot be read as a Toolglass backup/],
  ["is some other archive", () => gzipSync("hello\n"), /not a Toolglass backup/],
  ["is from a newer version", editText((text) => text.replace(/"migrations":/, "$&9")), /newer version/],
  ["has other tables", editText((text) => text.replace('"subjects"', '"servers"')), /tables differ/],
])("changes nothing when the file %s", async (_, damage, complaint) => {
  const file = await aBackupFile();
  await target`INSERT INTO "Odd one" DEFAULT VALUES`;
  const before = await oddRows(target);
  writeFileSync(file, damage(readFileSync(file)));
  await expect(restore(file)).rejects.toThrow(complaint);
  expect(await oddRows(target)).toEqual(before);
});

it("erases a database that is in use only when told to", async () => {
  await target`INSERT INTO "Odd one" DEFAULT VALUES`;
  await expect(restore(await aBackupFile(), { replace: false })).rejects.toThrow(/already holds data/);
});

it("migrates an older backup, into an empty database or over a newer one, wholly or not at all", async () => {
  const [database, file] = [await anEmptyDatabase(), join(aFolder(), "old.backup")];
  const sql = connectOnce(database.url);
  onTestFinished(() => sql.end().then(database.stop));
  await migrateDatabase(database.url);
  await sql`INSERT INTO blocked_hosts (host, reason) VALUES ('shop.example', 'asked')`;
  await writeBackup(file, dump(sql, {}));

  const after = (...statements: string[]) => [
    ...readMigrations(),
    { sql: statements, hash: "", folderMillis: 1, bps: true },
  ];
  const migrations = after(
    "ALTER TABLE blocked_hosts RENAME reason TO why",
    "UPDATE blocked_hosts SET why = why || '!'",
  );
  const restoreWith = async (options: object) =>
    load(sql, await openBackup(readLines(file)), { replace: true, ...options });
  const expectMigrated = async () => {
    expect([...(await sql`SELECT host, why FROM blocked_hosts`)]).toEqual([{ host: "shop.example", why: "asked!" }]);
    expect(await countApplied(sql)).toBe(migrations.length);
  };

  await sql.unsafe("DROP SCHEMA public, drizzle CASCADE; CREATE SCHEMA public");
  await restoreWith({ migrations, replace: false });
  await expectMigrated();
  await restoreWith({ migrations });
  await expectMigrated();
  await expect(restoreWith({ migrations: after("SELECT 1 / 0") })).rejects.toThrow(/division/);
  await expectMigrated();
  await expect(migrateDatabase(database.url)).rejects.toThrow(/newer version/);
});
