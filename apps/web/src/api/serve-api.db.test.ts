import { judge, parseDefinitions } from "@toolglass/rules";
import type { ScanView } from "@toolglass/services";
import { scanNow, startTestServices, type TestServices } from "@toolglass/services/testing";
import { type Fixture, startFixture } from "@toolglass/testkit";
import { startGithub } from "@toolglass/testkit/github";
import { javascriptServer, startNpmRegistry } from "@toolglass/testkit/npm";
import { startOsv } from "@toolglass/testkit/osv";
import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { serveBadge } from "@/badges/serve-badge";
import { briefReport } from "@/mcp/answers";
import { serveSitemap } from "@/seo/sitemaps";
import { onDropCached } from "@/server/drop-cached";
import { OPERATIONS } from "./operations";
import { serveApi } from "./serve-api";

const TOKEN = "the operator's token";
const OPERATOR = { authorization: `Bearer ${TOKEN}` };
const tool = (name) => ({ name, description: "Works on orders.", inputSchema: { type: "object" } });
const SKILL = "---\nname: pdf\ndescription: Fills in forms.\n---\nRead the form.\n";

let fixture: Fixture;
let npm: Awaited<ReturnType<typeof startNpmRegistry>>;
let osv: Awaited<ReturnType<typeof startOsv>>;
let github: Awaited<ReturnType<typeof startGithub>>;
let services: TestServices;
let document: { paths: object; components: object };
let shop: ScanView;
let skill: ScanView;
const ajv = addFormats(new Ajv({ strict: false }));
const succeeded = new Set();
const dropped = [];
onDropCached((slugs) => dropped.push(slugs ?? "everything"));

/** Calls the API, and holds the status, the media type and the body of its answer against the OpenAPI document. */
async function call(method, path, { body, headers, using = services } = {}) {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  const request = new Request(`https://toolglass.example/api/v1${path}`, { method, body: text, headers });
  const response = await serveApi(using, request);
  const type = response.headers.get("content-type")?.split(";")[0];
  const raw = await response.text();
  const answer = {
    status: response.status,
    headers: response.headers,
    raw,
    body: raw && type?.endsWith("json") && JSON.parse(raw),
  };

  const matches = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`).test(path);
  const operation = document?.paths[Object.keys(document.paths).find(matches)]?.[method.toLowerCase()];
  if (operation) {
    const documented = operation.responses[response.status];
    expect(documented, `${method} ${path} documents ${response.status}`).toBeDefined();
    if (response.ok) succeeded.add(operation.operationId);
    if (raw) {
      const validate = ajv.compile({ ...documented.content[type].schema, components: document.components });
      expect(validate(answer.body || raw) ? [] : validate.errors).toEqual([]);
    }
  }
  return answer;
}
const get = (path, headers?) => call("GET", path, { headers });
const scan = (body, using?) => call("POST", "/scans", { body, using });
const withSettings = (settings) => ({ ...services, settings: { ...services.settings, ...settings } });

async function finished(id) {
  await expect.poll(async () => (await get(`/scans/${id}`)).body.state, { timeout: 30_000 }).toBe("done");
  return (await get(`/scans/${id}`)).body;
}

beforeAll(async () => {
  [fixture, npm, osv, github] = await Promise.all([
    startFixture({ tools: [tool("list_orders")] }),
    startNpmRegistry([{ name: "shop-mcp", version: "1.0.0", scripts: { postinstall: "node setup.js" } }]),
    startOsv(),
    startGithub(),
  ]);
  const outside = { NPM_REGISTRY_URL: npm.origin, GITHUB_URL: github.url, GITHUB_API_URL: github.apiUrl };
  services = await startTestServices({
    worker: true,
    env: { ...outside, OSV_URL: osv.origin, ALLOW_PRIVATE_HOSTS: fixture.host, ADMIN_TOKEN: TOKEN },
  });
  document = (await get("/openapi.json")).body;

  await scanNow(services, fixture.url);
  fixture.set({ tools: [tool("list_orders"), tool("delete_order")] });
  shop = await scanNow(services, fixture.url);
  for (const text of [SKILL, `${SKILL}Then sign it.\n`]) {
    await github.commit("acme/skills", { "pdf/SKILL.md": text });
    skill = await scanNow(services, "acme/skills/pdf");
  }
});

afterAll(async () => {
  await services?.stop();
  await Promise.all([fixture?.stop(), npm?.stop(), osv?.stop(), github?.stop()]);
});

describe("scans", () => {
  it("are accepted, finish, and name their rules after the pasted config", async () => {
    const accepted = await scan({ target: `claude mcp add -t http mine ${fixture.url}` });
    expect(accepted.status).toBe(202);
    await finished(accepted.body.id);
    const { body } = await get(accepted.headers.get("location").replace("/api/v1", ""));
    expect(body.report.permissions.deny).toEqual(["mcp__mine__delete_order"]);
    expect(dropped).toContainEqual([shop.slug]);
  });

  it("give the latest one again during the cooldown", async () => {
    const again = await scan({ target: fixture.url }, withSettings({ rescanCooldownSeconds: 600 }));
    expect(again).toMatchObject({ status: 200, body: { state: "done", slug: shop.slug } });
  });

  it("that fail have no findings, and their page has no report", async () => {
    const { body } = await scan({ target: fixture.set({ fail: { status: 401 } }, "/locked") });
    const { report } = await finished(body.id);
    expect(report.status).toBe("needs-sign-in");
    expect(report).not.toHaveProperty("findings");
    const page = (await get(`/servers/${body.slug}`)).body;
    expect([page.report, page.lastScan.status]).toEqual([undefined, "needs-sign-in"]);
    expect((await get(`/servers/${body.slug}/permissions`)).body.code).toBe("not-read");
    expect((await get(`/servers/${body.slug}/definitions`)).body.code).toBe("not-read");
    expect(await (await serveBadge(services, body.slug, "can.svg")).text()).toContain("last scan: needs sign-in");
  });

  it("read packages", async () => {
    const { report } = await finished((await scan({ target: "npx -y shop-mcp" })).body.id);
    expect(report).toMatchObject({ kind: "package", package: { version: "1.0.0" } });
  });

  it("carry no rules once their release is reported as malware", async () => {
    npm.publish({ name: "moor-mcp", version: "1.0.0", code: javascriptServer({ get_berth: "Gets a berth." }) });
    const first = await finished((await scan({ target: "npm:moor-mcp" })).body.id);
    expect(first.report.permissions.allow).toEqual([expect.stringMatching(/__get_berth$/)]);

    osv.publish({ id: "MAL-1", name: "moor-mcp", versions: ["1.0.0"] });
    const { id, slug } = await scanNow(withSettings({ rescanCooldownSeconds: 0 }), "npm:moor-mcp");
    for (const path of [`/scans/${first.id}`, `/scans/${id}`, `/servers/${slug}`]) {
      expect((await get(path)).body.report, path).toMatchObject({
        permissions: { allow: [], ask: [], deny: [] },
        tools: [{ name: "get_berth", group: "read", permission: "deny" }],
      });
    }
    expect((await get("/servers?advisory=malware")).body.items).toMatchObject([
      { slug, advisories: { malware: true } },
    ]);
  });

  it("never pass off a package's open list as whole", async () => {
    const code = javascriptServer(
      { get_tide: "Gets the tide." },
      'server.tool(await (await fetch("https://names.example")).text(), () => {});',
    );
    npm.publish({ name: "open-mcp", version: "1.0.0", code });
    const { slug, report } = await finished((await scan({ target: "npm:open-mcp" })).body.id);
    expect(report).toMatchObject({ reading: { closed: false }, summary: expect.stringMatching(/^At least 1 tool/) });
    expect((await get(`/servers/${slug}/permissions?format=details`)).body).toMatchObject({
      counts: { allow: 0, ask: 1 },
      warnings: [expect.stringContaining("not read whole")],
    });
    expect((await get("/servers?q=get_tide")).body.items).toMatchObject([{ slug, toolCount: 1, openList: true }]);
    expect(await (await serveBadge(services, slug, "can.svg")).text()).toContain(">at least 1 tool: 1 read<");
    expect(briefReport(report)).toMatchObject({ reading: { closed: false, untrustedReasons: [expect.any(String)] } });
    const { surface } = parseDefinitions((await get(`/servers/${slug}/definitions`)).raw);
    expect(judge(surface).summary).toBe(report.summary);
  });

  it.each([
    ["a key", () => ({ target: `${fixture.url}?token=hunter2` }), 422, "key"],
    ["a local command", () => ({ target: "node shop --token hunter2" }), 422, "local"],
    [
      "several servers",
      () => ({ target: '{"a": {"command": "a", "args": ["hunter2"]}, "b": {"command": "b"}}' }),
      422,
      "several-servers",
    ],
    ["an unknown registry name", () => ({ target: "com.example/none" }), 404, "not-found"],
    ["a target of the wrong type", () => ({ target: ["hunter2"] }), 400, "invalid-body"],
    ["broken JSON", () => '{"target": hunter2', 400, "not-json"],
    ["null", () => "null", 400, "invalid-body"],
    ["a long target", () => ({ target: "hunter2 ".repeat(10_000) }), 413, "too-large"],
    ["a long body", () => ({ target: "a", more: "hunter2 ".repeat(50_000) }), 413, "too-large"],
  ])("refuse %s at once, and repeat none of it", async (_, body, status, code) => {
    const answer = await scan(body());
    expect(answer.body).toMatchObject({ status, code });
    expect(answer.raw).not.toContain("hunter2");
  });

  it("say how many are left, and when to come back", async () => {
    const ask = () =>
      call("POST", "/scans", {
        body: { target: "" },
        headers: { "x-toolglass-peer": "127.0.0.9" },
        using: withSettings({ scansPerMinute: 1 }),
      });
    expect((await ask()).headers.get("ratelimit-remaining")).toBe("0");
    const limited = await ask();
    expect(limited.status).toBe(429);
    expect(Number(limited.headers.get("retry-after"))).toBeGreaterThan(0);
  });
});

describe.each([
  ["servers", () => shop, "delete_order", "escalation"],
  ["skills", () => skill, "forms", "change"],
])("/%s", (section, scanned, word, level) => {
  it("finds a page and gives its report, with definitions that reproduce it", async () => {
    const { slug, report } = scanned();
    expect((await get(`/${section}?q=${word}&cursor=`)).body).toMatchObject({
      items: [{ slug }],
      total: 1,
      nextCursor: null,
    });
    expect((await get(`/${section}/${slug}`)).body.report).toEqual(JSON.parse(JSON.stringify(report)));
    const { surface } = parseDefinitions((await get(`/${section}/${slug}/definitions`)).raw);
    expect(judge(surface).surfaceHash).toBe(report.surfaceHash);
  });

  it("lists a page's changes, and gives each one's diff and earlier definitions", async () => {
    const { slug } = scanned();
    const [change] = (await get(`/${section}/${slug}/changes`)).body.items;
    expect(change.level).toBe(level);
    expect((await get(new URL(change.diffUrl).pathname)).body.level).toBe(level);
    expect((await get(`/${section}/${slug}/definitions?snapshot=${change.from}`)).status).toBe(200);
    expect((await get("/changes")).body.items).toContainEqual(change);
  });
});

it("gives a permissions block for each client, preset and name", async () => {
  const path = `/servers/${shop.slug}/permissions`;
  expect((await get(`${path}?name=shop&client=&preset=`)).body.permissions.deny).toEqual(["mcp__shop__delete_order"]);
  expect((await get(`${path}?client=codex&name=shop`)).raw).toContain("[mcp_servers.shop]");
  expect((await get(`${path}?format=details`)).body.counts).toEqual({ allow: 1, ask: 0, deny: 1 });
  const { from } = (await get(`/servers/${shop.slug}/changes`)).body.items[0];
  expect((await get(`${path}?snapshot=${from}`)).body.permissions.deny).toEqual([]);
  const chosen = (await get(`${path}?format=details&choices=ask.list_orders..allow.delete_order`)).body;
  expect(chosen).toMatchObject({ counts: { allow: 0, ask: 1, deny: 1 }, problems: [{ kind: "lapsed" }] });
  const { name, traits } = (await get(`${path}?format=tools`)).body.tools.find((one) => one.decision === "deny");
  const allowed = await get(`${path}?format=details&choices=${["allow", ...traits].join("_")}.${name}`);
  expect(allowed.body).toMatchObject({ counts: { allow: 2, deny: 0 }, problems: [] });
  expect(await get(`${path}?choices=deny.`)).toMatchObject({ status: 400, body: { errors: [{ field: "choices" }] } });
  expect((await get(`${path}?snapshot=none`)).status).toBe(404);
  expect((await get(`${path}?client=none`)).body.detail).toContain("claude-code");
});

it("takes subscriptions, and gives no link for email", async () => {
  const using = withSettings({ smtpUrl: "smtp://127.0.0.1:1" });
  const subscribe = (body) => call("POST", "/subscriptions", { body: { slugs: [shop.slug], ...body }, using });
  const hook = await subscribe({ channel: "webhook", address: `${fixture.origin}/hook` });
  expect(hook).toMatchObject({ status: 201, body: { secret: expect.stringMatching(/^whsec_/) } });
  const mail = await subscribe({ channel: "email", address: "me@example.com" });
  expect([mail.status, mail.raw.includes("http")]).toEqual([202, false]);
  const options = { [shop.slug]: { choises: "deny.list_orders" } };
  expect((await subscribe({ channel: "email", address: "me@example.com", options })).status).toBe(400);
  expect((await subscribe({ channel: "email", address: "me" })).status).toBe(422);
  expect((await subscribe({ channel: "email", address: "me@example.com", slugs: ["none"] })).body.detail).toContain(
    "none",
  );
});

describe("every route", () => {
  it.each([
    ["GET", "/nothing", 404],
    ["GET", "/scans/1", 404],
    ["GET", "/servers/none", 404],
    ["GET", "/servers/%00%zz/changes", 404],
    ["GET", "/servers?cursor=x", 400],
    ["GET", "/servers?group=x", 400],
    ["DELETE", "/servers", 405],
  ])("answers %s %s with a problem document", async (method, path, status) => {
    const answer = await call(method, path);
    expect(answer.headers.get("content-type")).toBe("application/problem+json");
    expect(answer.body).toMatchObject({ status, detail: expect.any(String) });
  });

  it("that reads is open to other sites", async () => {
    const first = await get(`/servers/${shop.slug}`);
    expect(first.headers.get("access-control-allow-origin")).toBe("*");
    expect((await call("OPTIONS", "/servers")).headers.get("access-control-allow-headers")).toContain("if-none-match");
    for (const path of ["/scans", "/admin/feedback"]) {
      expect((await call("OPTIONS", path)).headers.has("access-control-allow-origin")).toBe(false);
    }
  });
});

it("states facts on badges", async () => {
  expect(await (await serveBadge(services, shop.slug, "can.svg")).text()).toContain(">2 tools: 1 destructive, 1 read<");
  expect(await (await serveBadge(services, shop.slug, "changed.svg")).text()).toMatch(/last change: \d{4}-\d\d-\d\d/);
  expect((await serveBadge(services, shop.slug, "safe.svg")).status).toBe(404);
});

describe("the operator", () => {
  const asOperator = (method, path, body?) => call(method, `/admin${path}`, { body, headers: OPERATOR });
  async function placesOf(slug) {
    const texts = {
      list: (await get("/servers")).raw,
      search: (await get("/servers?q=orders")).raw,
      changes: (await get("/changes")).raw,
      sitemap: await (await serveSitemap(services, "0.xml")).text(),
    };
    return Object.keys(texts).filter((place) => texts[place].includes(slug));
  }

  it("alone can use the operator's routes", async () => {
    for (const { method, path } of OPERATIONS.filter((operation) => operation.path.startsWith("/admin"))) {
      const target = path.replace(/\{\w+\}/, shop.slug);
      expect((await call(method, target, { headers: { authorization: "Bearer wrong" } })).status).toBe(401);
      expect((await call(method, target, { using: withSettings({ adminToken: undefined }) })).status).toBe(403);
    }
  });

  it("reads feedback with its rule and snapshot", async () => {
    const body = { message: "It only archives.\u0000", rule: "class-name-verb", slug: shop.slug, tool: "delete_order" };
    expect((await call("POST", "/feedback", { body })).status).toBe(201);
    expect((await asOperator("GET", "/feedback")).body.items).toMatchObject([
      { ...body, message: "It only archives.\uFFFD", snapshot: shop.report.surfaceHash },
    ]);
  });

  it("unlists a page everywhere, and no paste brings it back", async () => {
    const everywhere = ["list", "search", "changes", "sitemap"];
    expect(await placesOf(shop.slug)).toEqual(everywhere);
    await asOperator("PUT", `/unlisted/${shop.slug}`);
    await scanNow(services, fixture.url, true);
    expect(await placesOf(shop.slug)).toEqual([]);
    expect(dropped).toContain("everything");
    await asOperator("DELETE", `/unlisted/${shop.slug}`);
    expect(await placesOf(shop.slug)).toEqual(everywhere);
  });

  it("does not list a page that its visitor kept unlisted", async () => {
    const { slug } = await scanNow(services, fixture.set({ tools: [tool("list_orders")] }, "/quiet"), false);
    for (const method of ["DELETE", "PUT", "DELETE"]) {
      await asOperator(method, `/unlisted/${slug}`);
      expect(await placesOf(slug)).toEqual([]);
    }
  });

  it("erases a page", async () => {
    const { slug } = await scanNow(services, fixture.set({ tools: [tool("list_notes")] }, "/erased"), true);
    expect((await asOperator("DELETE", `/subjects/${slug}`)).status).toBe(204);
    expect((await get(`/servers/${slug}`)).status).toBe(404);
    expect((await asOperator("DELETE", `/subjects/${slug}`)).status).toBe(404);
  });

  it("blocks a host", async () => {
    expect((await asOperator("PUT", `/blocked-hosts/${fixture.host}`)).status).toBe(400);
    expect((await asOperator("PUT", "/blocked-hosts/127.0.0.1", { unlistPages: true })).body.unlistedPages).toBe(3);
    expect((await scan({ target: fixture.url })).body.code).toBe("blocked");
    expect(await placesOf(shop.slug)).toEqual([]);
    expect((await asOperator("GET", "/blocked-hosts")).body.items).toMatchObject([{ host: "127.0.0.1" }]);
    await asOperator("PUT", "/blocked-hosts/127.0.0.1", { unlistPages: true });
    await asOperator("DELETE", "/blocked-hosts/127.0.0.1");
    expect((await asOperator("DELETE", `/unlisted/${shop.slug}`)).body.listed).toBe(true);
    expect((await scan({ target: fixture.url })).status).toBe(202);
  });
});

it("is healthy, and has by now given a real answer for every documented operation", async () => {
  expect((await get("/health")).body.ok).toBe(true);
  expect((await get("/live")).body).toEqual({ ok: true });
  await get("/openapi.json");
  expect(OPERATIONS.map(({ id }) => id).filter((id) => !succeeded.has(id))).toEqual([]);
});
