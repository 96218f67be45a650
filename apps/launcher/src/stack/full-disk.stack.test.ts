import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withEmptyDatabase } from "@toolglass/pglite-server/testing";
import { startFixture } from "@toolglass/testkit";
import { aFolder } from "@toolglass/testkit/folder";
import { scanToEnd, until } from "@toolglass/testkit/site-client";
import { expect, it, onTestFinished } from "vitest";
import { launch } from "../testing/command";

const DISK_BYTES = 96 * 2 ** 20;

it("is unhealthy, though it still serves, while its disk is full, and goes on once there is room", async ({ skip }) => {
  const disk = aFolder();
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "tmpfs", disk]);
  skip(mounted.status !== 0, "Only root on Linux can mount a small disk.");
  onTestFinished(() => void execFileSync("umount", ["--lazy", disk]));
  const server = await startFixture({ tools: [{ name: "get_order", inputSchema: { type: "object" } }] });
  onTestFinished(server.stop);
  const env = {
    DATA_DIR: await withEmptyDatabase(join(disk, "data")),
    ALLOW_PRIVATE_HOSTS: server.host,
    EXAMPLES: "off",
  };
  const { url } = await launch(env);
  const { pageUrl } = await scanToEnd(url, server.url);
  const health = () => fetch(`${url}/api/v1/health`);

  const filler = join(disk, "filler");
  expect(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES))).toThrow(/ENOSPC/);
  await until("the site is unhealthy", 15_000, async () => (await health()).status === 503);
  expect(await (await health()).text()).toContain("storage");
  for (const address of [`${url}/api/v1/live`, pageUrl]) expect((await fetch(address)).status).toBe(200);

  rmSync(filler);
  await until("the site is healthy again", 60_000, async () => (await health()).ok);
  const scan = await scanToEnd(url, server.set({ tools: [] }, "/other"));
  expect(scan.report?.status).toBe("complete");
});
