import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type axe from "axe-core";

declare const window: Window & { axe: typeof axe };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

async function violations(page: Page, rules?: string[]) {
  const results = await page.evaluate(
    (runOnly) => window.axe.run(document, { resultTypes: ["violations"], ...(runOnly && { runOnly }) }),
    rules,
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`),
  );
}

/** Set SCREENSHOTS to a folder to get a picture of each page that is checked. */
async function picture(page: Page, view: string) {
  const name = `${Date.now()}${new URL(page.url()).pathname.replace(/\W+/g, "-").slice(0, 40)}-${view}.png`;
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}`, fullPage: true });
}

/** With everything unfolded: axe finds nothing in either theme, and nothing scrolls sideways at 360 px. */
export async function expectWellMade(page: Page) {
  const size = page.viewportSize();
  await page.evaluate(AXE);
  await page.locator("details").evaluateAll((folds) => {
    for (const fold of folds) fold.setAttribute("open", "");
  });

  await page.setViewportSize({ width: 360, height: 740 });
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  expect(overflow, `sideways scroll on ${page.url()}`).toBeLessThanOrEqual(0);
  await picture(page, "narrow");
  if (size) await page.setViewportSize(size);

  // The themes differ only in colour, so the dark one needs only the rules about colour.
  for (const [colorScheme, rules] of [["dark", ["color-contrast", "link-in-text-block"]], ["light"]] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await picture(page, colorScheme);
    expect(await violations(page, rules && [...rules]), `axe on ${page.url()} (${colorScheme})`).toEqual([]);
  }
}
