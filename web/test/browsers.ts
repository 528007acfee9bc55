// Runs the tests of every-browser.ts in Firefox and WebKitGTK, and the long leak tests in Chromium.

import { after, before, describe, it } from "node:test";
import { type Driver, launchFirefox, launchWebKit } from "./drivers.js";
import { testLeaks } from "./leaks.js";
import { testInEveryBrowser } from "./every-browser.js";

for (const [name, launch] of Object.entries({ Firefox: launchFirefox, WebKitGTK: launchWebKit })) {
  describe(`in ${name}`, () => {
    let driver: Driver | undefined;
    before(async () => {
      driver = await launch();
    });
    after(() => driver?.close());
    testInEveryBrowser((title, test) => {
      it(title, { timeout: 900_000 }, async () => {
        if (!driver) throw new Error(`${name} did not start`);
        await driver.open("blank.html");
        await test(driver);
      });
    });
  });
}

testLeaks(1000);
