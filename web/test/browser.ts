// One Chromium for all the tests.

import assert from "node:assert/strict";
import { after, it } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../scripts/chromium.js";
import { url } from "./site.js";

export * from "./site.js";

const browser = await launchChromium();
after(() => browser.close());

export interface PageOptions extends BrowserContextOptions {
  /** Relative to the server. By default it is a blank page with the kit; null opens none. */
  readonly open?: string | null;
  /** The errors and warnings that the page is meant to log. Any other fails the test. */
  readonly logs?: RegExp;
}

/** Warnings caused by the tests' own pixel reads, and by releasing a context. */
const harmless = /GPU stall due to ReadPixels|willReadFrequently|CONTEXT_LOST_WEBGL: loseContext/;

export function inBrowser(
  title: string,
  test: (page: Page) => Promise<void>,
  pageOptions?: PageOptions,
) {
  const { open = "blank.html", logs, ...options } = pageOptions ?? {};
  it(title, { timeout: 300_000 }, async (t) => {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    const logged: string[] = [];
    page.on("pageerror", (error) => logged.push(error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) logged.push(message.text());
    });
    if (open !== null) await page.goto(url + open);
    if (open === "blank.html") await page.waitForFunction(() => "kit" in globalThis);
    await test(page);
    const unexpected = logged.filter((line) => !harmless.test(line) && !logs?.test(line));
    assert.deepEqual(unexpected, []);
  });
}
