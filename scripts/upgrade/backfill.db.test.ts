// What migration 0005 fills in for rows that the first release stored, some of them put in states that it could reach.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { connectOnce, migrateDatabase } from "@toolglass/db";
import { anEmptyDatabase } from "@toolglass/pglite-server/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { FIXTURE } from "./world";

// The fixture's subjects. Its shop has event 1, a change, and then event 5, an escalation. Its package has 3 and 7, alike.
const [PACKAGE, SHOP, NOTES, DOCS, SKILL] = [1, 2, 4, 5, 8];
const UNCHANGED = 7;
const BETWEEN_SHOP_EVENTS = "2026-12-30 01:13:03+00";

/** Further subscribers, each with one watch. `delivery` is the state of its alert of event 5. */
const WATCHES = [
  { note: "whose deliveries have been pruned", told: 5 },
  { note: "whose last alert was sent", delivery: "sent", told: 5 },
  { note: "whose last alert still waits", delivery: "pending", told: 1 },
  { note: "whose last alert failed", delivery: "failed", told: 1 },
  { note: "of escalations alone", level: "escalation", told: 5 },
  { note: "of escalations alone, whose only one failed", level: "escalation", delivery: "failed", told: 0 },
  { note: "that was turned off between two changes", state: "off", told: 1 },
  { note: "of a page that never changed", subject: UNCHANGED, told: 0 },
];

let database: Awaited<ReturnType<typeof anEmptyDatabase>>;
let sql: ReturnType<typeof connectOnce>;

beforeAll(async () => {
  database = await anEmptyDatabase();
  sql = connectOnce(database.url);
  await sql.unsafe(String(brotliDecompressSync(readFileSync(join(FIXTURE, "postgres.sql.br")))));
  await sql`RESET ALL`;
  for (const { note, level = "change", state = "active", delivery, subject = SHOP } of WATCHES) {
    const [{ id }] = await sql`
      INSERT INTO subscriptions (channel, address, address_key, request_key, min_level, state, state_changed_at)
      VALUES ('email', '', ${note}, ${note}, ${level}, ${state}, ${BETWEEN_SHOP_EVENTS}) RETURNING id`;
    await sql`INSERT INTO watches VALUES (${id}, ${subject}, ${note})`;
    if (delivery)
      await sql`INSERT INTO deliveries (subscription_id, kind, event_id, state) VALUES (${id}, 'alert', 5, ${delivery})`;
  }
  // Later events that tell no change: one that alerts nobody, and a notice.
  await sql`
    INSERT INTO events (subject_id, kind, level, summary, from_snapshot_id, to_snapshot_id, alertable, rules_version)
    VALUES (${SHOP}, 'change', 'change', '', 10, 6, false, '1.0.0'), (${SHOP}, 'unreadable', NULL, '', NULL, NULL, true, '1.0.0')`;
  await sql`UPDATE subjects SET withheld = true, listed = false WHERE id IN (${PACKAGE}, ${DOCS})`;
  await migrateDatabase(database.url);
});
afterAll(async () => {
  await sql.end();
  await database.stop();
});

it("takes each released subscriber to have been told of each page's last change", async () => {
  const rows = await sql`
    SELECT jsonb_object_agg(subject_id, told_event_id) AS told FROM watches GROUP BY subscription_id HAVING count(*) > 1`;
  const told = { [PACKAGE]: 7, [SHOP]: 5, [NOTES]: 6, [DOCS]: 2, [SKILL]: 4 };
  expect([...rows]).toEqual([{ told }, { told }]);
});

it.each(WATCHES)("gives event $told to a watch $note", async ({ note, told }) => {
  expect([...(await sql`SELECT told_event_id::int AS told FROM watches WHERE name = ${note}`)]).toEqual([{ told }]);
});

it("would list a withheld page of the catalogue again, and no withheld paste", async () => {
  const rows =
    await sql`SELECT id::int, origin, withheld, would_be_listed AS "wouldBeListed" FROM subjects ORDER BY id`;
  expect([...rows]).toEqual([
    { id: PACKAGE, origin: "catalogue", withheld: true, wouldBeListed: true },
    { id: SHOP, origin: "catalogue", withheld: false, wouldBeListed: false },
    { id: NOTES, origin: "paste", withheld: false, wouldBeListed: false },
    { id: DOCS, origin: "paste", withheld: true, wouldBeListed: false },
    { id: UNCHANGED, origin: "paste", withheld: false, wouldBeListed: false },
    { id: SKILL, origin: "paste", withheld: false, wouldBeListed: false },
  ]);
});
