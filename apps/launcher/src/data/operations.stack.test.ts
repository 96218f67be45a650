import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anEmptyDatabase, withEmptyDatabase } from "@toolglass/pglite-server/testing";
import { startFixture } from "@toolglass/testkit";
import { aFolder } from "@toolglass/testkit/folder";
import { callApi, finishedScan, scanToEnd } from "@toolglass/testkit/site-client";
import { expect, it, onTestFinished } from "vitest";
import { aCommand, launch } from "../testing/command";

const aTool = (name: string) => ({ name, description: "Holds \u0000 and \ud800.", inputSchema: { type: "object" } });

const succeeded = { code: 0, printed: expect.stringMatching(/^(Backed up|Restored|Copied)/) };

it("backs up a running site, restores it elsewhere and moves it to Postgres, where its history goes on", async () => {
  const server = await startFixture({ tools: [aTool("list_orders")] });
  onTestFinished(server.stop);
  const settings = { ALLOW_PRIVATE_HOSTS: server.host, EXAMPLES: "off", RESCAN_COOLDOWN_SECONDS: "0" };
  const [original, restored, file] = [aFolder(), aFolder(), join(aFolder(), "toolglass.backup")];
  const first = await launch({ ...settings, DATA_DIR: await withEmptyDatabase(original) });
  const scan = await scanToEnd(first.url, server.url);

  expect(await aCommand("data", { DATA_DIR: original }, "backup", file).ended).toEqual(succeeded);
  const overRunning = await aCommand("data", { DATA_DIR: original }, "restore", file, "--replace").ended;
  expect(overRunning).toEqual({ code: 1, printed: expect.stringContaining("is in use") });
  const otherKey = await aCommand("data", { DATA_DIR: restored, SECRET_KEY: "k".repeat(32) }, "restore", file).ended;
  expect(otherKey).toEqual({ code: 1, printed: expect.stringContaining("SECRET_KEY is not the key") });

  expect(await aCommand("data", { DATA_DIR: restored }, "restore", file).ended).toEqual(succeeded);
  const keyIn = (folder: string) => readFileSync(join(folder, "secret-key"), "utf8");
  expect(keyIn(restored)).toBe(keyIn(original));

  const postgres = await anEmptyDatabase();
  onTestFinished(postgres.stop);
  const moved = { ...settings, DATA_DIR: restored, DATABASE_URL: postgres.url };
  expect(await aCommand("data", moved, "move").ended).toEqual(succeeded);

  const second = await launch(moved);
  expect((await finishedScan(second.url, scan.id))?.report).toEqual(scan.report);
  server.set({ tools: [aTool("list_orders"), aTool("delete_order")] });
  await scanToEnd(second.url, server.url);
  expect(await callApi(second.url, `/servers/${scan.slug}/changes`)).toMatchObject({
    items: [{ level: "escalation" }],
  });
});

it.each([
  [["backup", "file"], "There is no embedded database"],
  [["restore", "missing.backup"], "missing.backup cannot be read"],
  [["move"], "Set DATABASE_URL"],
  [["restore"], "Usage:"],
])("explains what %j lacks", async (args, complaint) => {
  expect(await aCommand("data", {}, ...args).ended).toEqual({ code: 1, printed: expect.stringContaining(complaint) });
});
