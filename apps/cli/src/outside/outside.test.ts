import { join } from "node:path";
import { startFixture } from "@toolglass/testkit";
import { startNpmRegistry } from "@toolglass/testkit/npm";
import { startOsv } from "@toolglass/testkit/osv";
import { COMMIT, createSigstore } from "@toolglass/testkit/sigstore";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { aTool, buildCli, createSandbox } from "../testing/sandbox";

beforeAll(buildCli);

const REPOSITORY = "https://github.com/shop/mcp";
const filing = (id, name) => ({
  id,
  name,
  versions: ["1.0.0"],
  fixed: "1.0.1",
  severity: "HIGH",
  summary: "It leaks.",
});

async function withServices() {
  const box = createSandbox();
  const manifests = ["shop-mcp", "mcp-remote"].map((name) => ({ name, version: "1.0.0", repository: REPOSITORY }));
  const [registry, osv] = await Promise.all([
    startNpmRegistry(manifests),
    startOsv([filing("GHSA-shop", "shop-mcp"), filing("GHSA-bridge", "mcp-remote")]),
  ]);
  onTestFinished(() => Promise.all([registry.stop(), osv.stop()]));
  const env = {
    NPM_REGISTRY_URL: registry.origin,
    OSV_URL: osv.origin,
    ...box.fakeRunner("npx", { tools: [aTool("get_order")] }),
  };
  return { box, registry, osv, run: (args, more = {}) => box.run(args, { ...env, ...more }) };
}

it("reports a release's advisories and proved origin, and says when they were not checked", async () => {
  const { box, registry, osv, run } = await withServices();
  const found = await run("inspect --json --fail-on high npm:shop-mcp");
  expect([found.code, JSON.parse(found.stdout).advisories]).toMatchObject([
    7,
    { checked: true, items: [{ id: "GHSA-shop", severity: "high", fixedIn: "1.0.1" }] },
  ]);
  expect((await run("inspect npm:shop-mcp")).stdout).toMatch(/GHSA-shop.*Fixed in 1\.0\.1.*Claims repository/s);

  const SIGSTORE_ROOT = join(box.root, "root.json");
  await (await createSigstore(SIGSTORE_ROOT)).attest(registry, "shop-mcp", "1.0.0", { repository: REPOSITORY });
  osv.fail(503);
  const { code, stdout } = await run("inspect --fail-on low npm:shop-mcp", { SIGSTORE_ROOT });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(new RegExp(`Advisories: not checked.*Built from +${REPOSITORY}.*${COMMIT}`, "s")),
  ]);
  expect(stdout).not.toMatch(/no known|Claims/);
});

it("gives no rules for a release that is reported as malware", async () => {
  const { osv, run } = await withServices();
  expect((await run("permissions --no-sandbox -- npx shop-mcp")).stdout).toContain("get_order");
  osv.publish({ id: "MAL-2026-1", name: "shop-mcp", versions: ["1.0.0"] });
  for (const target of ["npm:shop-mcp", "--no-sandbox -- npx shop-mcp"]) {
    expect(await run(`permissions ${target}`)).toMatchObject({
      code: 7,
      stdout: "",
      stderr: expect.stringContaining("reported as malware"),
    });
  }
});

it("allows no tool of malware in a report, a project's block or advice", async () => {
  const { box, osv, run } = await withServices();
  box.write(".mcp.json", { mcpServers: { shop: { command: "npx", args: ["shop-mcp"] } } });
  box.write("before.json", { tools: [aTool("get_order")] });
  await run("seal --all");
  box.serve({ tools: [aTool("get_order"), aTool("get_stock")] });
  const commands = [
    "inspect --json --no-sandbox --name shop -- npx shop-mcp",
    "inspect --no-sandbox -- npx shop-mcp",
    "permissions --all",
    "verify --json --fail-on high --from .mcp.json",
    "verify --from .mcp.json",
    "diff --no-sandbox --name shop before.json -- npx shop-mcp",
    "check --json",
  ];
  const runAll = () => Promise.all(commands.map((command) => run(command)));
  const allowing = /mcp__shop__get_|→ allow/;
  for (const { stdout } of await runAll()) expect(stdout).toMatch(allowing);

  osv.publish({ id: "MAL-2026-1", name: "shop-mcp", versions: ["1.0.0"] });
  const outcomes = await runAll();
  for (const { stdout } of outcomes) expect(stdout).not.toMatch(allowing);
  const [json, text, block] = outcomes;
  expect(JSON.parse(json.stdout)).toMatchObject({
    permissions: { allow: [], ask: [], deny: [] },
    tools: [{ permission: "deny" }, { permission: "deny" }],
  });
  expect(text.stdout).toContain("(2) → deny");
  expect(block).toMatchObject({
    code: 7,
    stderr: expect.stringContaining("shop: This release is reported as malware"),
  });
});

it("asks for provenance only where it is shown", async () => {
  const { box, registry, run } = await withServices();
  const SIGSTORE_ROOT = join(box.root, "root.json");
  await (await createSigstore(SIGSTORE_ROOT)).attest(registry, "shop-mcp", "1.0.0", { repository: REPOSITORY });
  const lookups = async (command) => {
    registry.log.length = 0;
    await run(command, { SIGSTORE_ROOT });
    return registry.log.filter(({ path }) => path.includes("attestations")).length;
  };
  expect(await lookups("inspect npm:shop-mcp")).toBe(1);
  expect(await lookups("permissions npm:shop-mcp")).toBe(0);
});

it("names malware that the registry has taken down", async () => {
  const { osv, run } = await withServices();
  osv.publish({ id: "MAL-2026-2", name: "gone-mcp", versions: ["1.0.16"] });
  for (const target of ["npm:gone-mcp", "npm:gone-mcp@1.0.16"]) {
    expect(await run(`inspect ${target}`)).toMatchObject({ code: 5, stdout: expect.stringContaining("MAL-2026-2") });
  }
  expect((await run("inspect npm:typo-mcp")).stdout).not.toContain("Advisories");
});

it("fails check and verify on the packages that a config starts, until that is accepted", async () => {
  const { box, registry, osv, run } = await withServices();
  const fixture = await startFixture({ tools: [aTool("get_stock")] });
  onTestFinished(fixture.stop);
  const [shop, bridge] = [["shop-mcp"], ["mcp-remote@1.0.0", fixture.url]].map((args) => ({ command: "npx", args }));
  box.write(".mcp.json", { mcpServers: { shop, bridge } });
  await run("seal --all");
  expect((await run("verify --fail-on high --from .mcp.json --server bridge")).code).toBe(7);

  const { code, stdout } = await run("check --json --sarif-file out.sarif --markdown-file out.md");
  const findings = JSON.parse(stdout).findings.filter(({ rule }) => rule === "known-vulnerability");
  expect([code, findings.map(({ subject }) => subject)]).toEqual([7, ["shop", "bridge"]]);
  for (const file of ["out.sarif", "out.md"])
    expect(box.read(file)).toMatch(/GHSA-shop.*Fixed in 1\.0\.1.*GHSA-bridge/s);

  [registry.log.length, osv.log.length] = [0, 0];
  expect(await run("check --no-start")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Advisories: not checked"),
  });
  expect([registry.log, osv.log]).toEqual([[], []]);

  await run(["accept", ...findings.map(({ id }) => id), "--reason", "Not reachable here."]);
  expect((await run("check")).code).toBe(0);
  osv.publish({ id: "MAL-2026-1", name: "shop-mcp", versions: ["1.0.0"] });
  expect(await run("check")).toMatchObject({ code: 7, stdout: expect.stringContaining("known-malware") });
});
