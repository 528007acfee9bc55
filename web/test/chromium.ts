// Runs the tests of every-browser.ts in Chromium.

import { describe } from "node:test";
import { inBrowser, url } from "./browser.js";
import { testInEveryBrowser } from "./every-browser.js";

describe("in Chromium", () => {
  testInEveryBrowser((title, test) =>
    inBrowser(
      title,
      (page) =>
        test({
          async open(name) {
            await page.goto(url + name);
            await page.waitForFunction(() => "kit" in globalThis);
          },
          evaluate: (code, argument) => page.evaluate(code as never, argument),
          moveMouse: (x, y) => page.mouse.move(x, y),
          screenshot: () => page.screenshot(),
        }),
      { logs: /404/ },
    ),
  );
});
