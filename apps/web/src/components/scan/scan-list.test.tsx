import { judge, reportFailure } from "@toolglass/rules";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Likenesses } from "../report/advisories-section";
import { FailureNotice } from "../report/unread-notices";
import { ScanList } from "./scan-list";

const clean = judge({ listing: { tools: [] }, gaps: [] });
const malware = { id: "MAL-1", aliases: [], kind: "malware", severity: "high", url: "https://osv.example/MAL-1" };
const missing = reportFailure("package", { status: "not-found", reason: "It has no such version." });
const pulled = { ...missing, advisories: { checked: true, version: "1.0.16", items: [malware] } };

it("makes a lookalike and pulled malware stand out in a list", () => {
  const lookalike = { ...clean, lookalikes: [{ kind: "name", of: "harbour-mcp", pageUrl: "https://site.example/a" }] };
  const rows = [clean, lookalike, missing, pulled].map((report, position) => ({
    name: `server${position}`,
    position,
    scan: { id: "1", state: "done", title: "a", report },
  }));
  const html = renderToStaticMarkup(<ScanList rows={rows} />);
  expect(html).toContain("2 servers have malware reports or lookalike warnings");
  expect(html.match(/(?<=href="#)server-\d/g)).toEqual(["server-1", "server-3"]);
  expect(html).toMatch(/could pass for <a href="\/a"[^>]*>harbour-mcp</);
});

it("names a package once, however many ways another is like it", () => {
  const like = (kind, of) => ({ kind, of, pageUrl: `https://site.example/${of}` });
  const lookalikes = [like("repository", "harbour"), like("registry-name", "port"), like("name", "harbour")];
  const text = renderToStaticMarkup(<Likenesses lookalikes={lookalikes} />).replace(/<.*?>/g, "");
  expect(text.split("It could pass for ").slice(1)).toEqual([
    expect.stringMatching(/^harbour It names .* repository.* Its name is nearly /),
    expect.stringMatching(/^port It claims .* MCP Registry\.$/),
  ]);
});

it("does not take pulled malware for a typo", () => {
  const html = renderToStaticMarkup(<FailureNotice failure={pulled} consequence="" />);
  expect(html).toMatch(/This release is reported as malware.*MAL-1.*change every key/);
  expect(html).not.toContain("spelling");
});
