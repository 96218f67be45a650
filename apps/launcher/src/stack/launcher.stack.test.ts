import { statSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLES } from "@toolglass/examples";
import { withEmptyDatabase } from "@toolglass/pglite-server/testing";
import { listen, startFixture } from "@toolglass/testkit";
import { aFolder } from "@toolglass/testkit/folder";
import { callApi, finishedScan, requestScan, scanToEnd, until } from "@toolglass/testkit/site-client";
import { expect, it, onTestFinished } from "vitest";
import { aCommand, launch, liveProcesses } from "../testing/command";

const tools = [{ name: "delete_order", description: "Deletes an order.", inputSchema: { type: "object" } }];

const childrenOf = (pid: number) => liveProcesses().filter(({ parent }) => parent === pid);
const survivorsOf = (family: { pid: number }[]) =>
  liveProcesses().filter((live) => family.some(({ pid }) => pid === live.pid));

async function listedSlugs(url: string) {
  const { items } = (await callApi(url, "/servers")) as { items: { slug: string }[] };
  return items.map(({ slug }) => slug).sort();
}

it("starts, keeps to itself, stops whole, and comes back with its data", async () => {
  const server = await startFixture({ tools });
  onTestFinished(server.stop);
  const env = { DATA_DIR: join(aFolder(), "my data", "100% é?#"), ALLOW_PRIVATE_HOSTS: server.host };
  const first = await launch(env);
  const scan = await scanToEnd(first.url, server.url);
  expect(scan.report).toMatchObject({ status: "complete", tools: [{ name: "delete_order" }] });
  await until("the examples are listed", 60_000, async () => (await listedSlugs(first.url)).length > EXAMPLES.length);
  expect(statSync(join(env.DATA_DIR, "secret-key")).mode & 0o077).toBe(0);

  const second = await aCommand("launcher", env).ended;
  expect(second).toEqual({ code: 1, printed: expect.stringMatching(/^The data folder .* is in use/) });

  const slugs = await listedSlugs(first.url);
  const family = childrenOf(first.pid);
  expect(family).toHaveLength(3);
  process.kill(first.pid, "SIGINT");
  expect(await first.ended).toEqual({ code: 0, printed: expect.stringContaining("has stopped") });
  expect(survivorsOf(family)).toEqual([]);

  const again = await launch(env);
  expect((await finishedScan(again.url, scan.id))?.report).toEqual(scan.report);
  await scanToEnd(again.url, server.url);
  expect(await listedSlugs(again.url)).toEqual(slugs);
});

it("finishes every accepted scan after all of it is killed in mid-work, and outlives any one death", async () => {
  let isAnswering = false;
  const servers = await startFixture(({ path }) => ({ tools, hang: !isAnswering && path.startsWith("/slow") }));
  onTestFinished(servers.stop);
  const env = {
    DATA_DIR: await withEmptyDatabase(aFolder()),
    ALLOW_PRIVATE_HOSTS: servers.host,
    EXAMPLES: "off",
    SCANS_PER_MINUTE: "1000",
  };
  const first = await launch(env);
  const accepted = [];
  for (let index = 0; index < 30; index++) {
    accepted.push(await requestScan(first.url, servers.urlOf(`/${index < 10 ? "quick" : "slow"}-${index}`)));
  }
  await until("a slow scan is under way", 60_000, async () => servers.log.some(({ path }) => path.startsWith("/slow")));
  for (const { pid } of [...childrenOf(first.pid), first].reverse()) process.kill(pid, "SIGKILL");
  await first.ended;
  isAnswering = true;

  const again = await launch(env);
  for (const { id } of accepted) {
    const scan = await until(`scan ${id} is done`, 90_000, () => finishedScan(again.url, id));
    expect(scan.report?.status).toBe("complete");
  }

  const database = childrenOf(again.pid).find(({ command }) => command.includes("database.js"));
  process.kill(database?.pid ?? expect.fail("No database process."), "SIGKILL");
  const late = await until("the site takes scans again", 90_000, () => scanToEnd(again.url, servers.urlOf("/late")));
  expect(late.report?.status).toBe("complete");

  const family = childrenOf(again.pid);
  process.kill(again.pid, "SIGKILL");
  await until("no orphan is left", 30_000, async () => survivorsOf(family).length === 0);
});

it("names a port that is in use", async () => {
  const other = await listen((_, response) => response.end());
  onTestFinished(other.stop);
  const { ended } = aCommand("launcher", { DATA_DIR: aFolder(), PORT: String(other.port) });
  expect(await ended).toEqual({ code: 1, printed: expect.stringContaining(`Port ${other.port} is in use`) });
});

it.each([
  ["PORT", "eighty"],
  ["REDIS_URL", "localhost"],
  ["SECRET_KEY", "short"],
])("names a bad %s in one line", async (name, value) => {
  const { code, printed } = await aCommand("launcher", { DATA_DIR: aFolder(), [name]: value }).ended;
  expect([code, printed.trim().split("\n")]).toEqual([1, [expect.stringContaining(name)]]);
});
