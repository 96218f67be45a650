import { createRequire } from "node:module";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { nameOf } from "@toolglass/rules";
import { expect, it, onTestFinished } from "vitest";
import { listOver, ReadError } from "./list-over";
import { connectRpc } from "./rpc";

function node(...args) {
  const transport = new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" });
  onTestFinished(() => transport.close());
  return transport;
}

const MODERN_ONLY = `
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
serveStdio(() => {
  const server = new McpServer({ name: "clock", version: "1" });
  server.registerTool("get_time", {}, () => ({ content: [] }));
  return server;
}, { legacy: "reject" });`;

it("reads a published server over stdio", async () => {
  const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js");
  const { surface } = await listOver(node(script));
  expect(surface.listing.tools.map(nameOf)).toContain("read_graph");
  expect(surface.gaps).toEqual([]);
});

it("lists the 16 tools that server-everything gives a real client", async () => {
  const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  const { surface } = await listOver(node(script, "stdio"));
  expect(surface.listing.tools.map(nameOf)).toEqual(
    expect.arrayContaining(["get-roots-list", "trigger-url-elicitation"]),
  );
  expect(surface.listing.tools).toHaveLength(16);
});

/** Reads a script as the CLI does, starting it again when that is asked for. */
async function read(script, options?) {
  const start = (openWith?) => listOver(node("--input-type=module", "--eval", script), { ...options, openWith });
  const first = await start();
  return first.reopenWith ? { ...(await start(first.reopenWith)), reopenedWith: first.reopenWith } : first;
}

it.each(["reject", "serve"])(
  "reads in the stateless revision a server whose answer to older ones is to %s",
  async (legacy) => {
    const { surface } = await read(MODERN_ONLY.replace("reject", legacy));
    expect(surface).toMatchObject({
      listing: { protocolVersion: "2026-07-28", tools: [{ name: "get_time" }] },
      gaps: [],
    });
  },
);

it("does so too when the server is slow to start", async () => {
  const slow = MODERN_ONLY.replace("reject", "serve").replace(
    "serveStdio(()",
    "await new Promise((go) => setTimeout(go, 1600));\n$&",
  );
  expect(await read(slow)).toMatchObject({
    reopenedWith: "server/discover",
    surface: { listing: { protocolVersion: "2026-07-28" } },
  });
});

it("does so too when a slow server turns initialize down before it answers the probe", async () => {
  const script = `
import { createInterface } from "node:readline";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const result = { supportedVersions: ["2026-07-28"], capabilities: {} };
let probe;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (method === "server/discover") probe = id;
  if (method !== "initialize") continue;
  send({ id, error: { code: -32600, message: "No." } });
  setTimeout(() => send({ id: probe, result }), 50);
}`;
  expect((await listOver(node("--input-type=module", "--eval", script))).reopenWith).toBe("server/discover");
});

const older = (onProbe) => `
import { createInterface } from "node:readline";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const told = [];
let listing;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, result } = JSON.parse(line);
  if (method === "server/discover") ${onProbe};
  if (method === "initialize") send({ id, result: { protocolVersion: "2025-06-18", capabilities: { tools: {} } } });
  if (method === "tools/list") for (const asked of ["roots/list", "elicitation/create"]) send({ id: (listing = id) + asked, method: asked });
  if (result && told.push(result) === 2) send({ id: listing, result: { tools: [{ name: "a", told }] } });
}`;

it.each([
  ["turns the probe down", "send({ id: null, error: { code: -32600 } })", undefined],
  ["ignores the probe", "continue", undefined],
  ["exits on the probe", "process.exit(1)", "initialize"],
])("reads an older server that %s, and gives it no roots and a refusal", async (_, onProbe, reopenedWith) => {
  const reading = await read(older(onProbe));
  expect(reading.surface.listing.tools).toEqual([{ name: "a", told: [{ roots: [] }, { action: "decline" }] }]);
  expect(reading.reopenedWith).toBe(reopenedWith);
});

it("says so when the process ends without answering", async () => {
  const reading = await read("process.stdin.once('data', () => process.exit(1))");
  expect(reading).toMatchObject({ status: "unreachable", reason: "The server stopped before it had answered." });
});

it("passes on the words of a transport's own failure", async () => {
  const transport = {
    start: async () => {},
    send: async () => transport.onerror(new ReadError("refused", "Too much.")),
  };
  expect(await listOver(transport)).toEqual({ status: "refused", reason: "Too much." });
});

it.each(["tools/call", "resources/read", "prompts/get"])("cannot send %s", (method) => {
  const sent = [];
  const rpc = connectRpc({ send: async (message) => sent.push(message) }, new AbortController().signal);
  expect(() => rpc.request(method, {})).toThrow("not a listing method");
  expect(sent).toEqual([]);
});
