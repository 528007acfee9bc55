// Drives the system's Firefox and WebKitGTK. Both need a display, or they have no WebGL 2.

import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "../scripts/chromium.js";
import { serve } from "../scripts/server.js";
import type { Tab } from "./every-browser.js";
import { folder, url } from "./site.js";

export interface Driver extends Tab {
  close(): Promise<void>;
}

async function untilKit(tab: Tab): Promise<void> {
  while (!(await tab.evaluate(() => "kit" in globalThis, 0))) await setTimeout(50);
}

export async function launchFirefox(): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "FIREFOX"),
    headless: false,
    defaultViewport: { width: 800, height: 600 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  const page = await browser.newPage();
  const tab: Driver = {
    async open(name) {
      await page.goto(url + name);
      await untilKit(tab);
    },
    evaluate: (code, argument) => page.evaluate(code as never, argument),
    moveMouse: (x, y) => page.mouse.move(x, y),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
  return tab;
}

/** Through WebDriver's few HTTP calls. Its client libraries need a newer Node.js. */
export async function launchWebKit(): Promise<Driver> {
  const placeholder = await serve(folder); // only to find a free port
  placeholder.close();
  const program = findProgram("WebKitWebDriver", "WEBKIT_DRIVER");
  const driver = spawn(program, [`--port=${new URL(placeholder.url).port}`], { stdio: "ignore" });
  let base = placeholder.url;
  const send = async <T>(method: string, name: string, body?: object): Promise<T> => {
    const response = await fetch(base + name, { method, body: body ? JSON.stringify(body) : null });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`WebDriver: ${JSON.stringify(value)}`);
    return value;
  };
  try {
    while (!(await send("GET", "status").catch(() => false))) {
      if (driver.exitCode !== null) throw new Error("WebKitWebDriver has ended");
      await setTimeout(50);
    }
    const capabilities = { alwaysMatch: { timeouts: { script: 300_000 } } };
    const { sessionId } = await send<{ sessionId: string }>("POST", "session", { capabilities });
    base += `session/${sessionId}`;
  } catch (error) {
    driver.kill();
    throw error;
  }
  const tab: Driver = {
    async open(name) {
      await send("POST", "/url", { url: url + name });
      await untilKit(tab);
    },
    evaluate: (code, argument) =>
      send("POST", "/execute/sync", {
        script: `return (${String(code)})(arguments[0])`,
        args: [argument],
      }),
    moveMouse: (x, y) =>
      send("POST", "/actions", {
        actions: [{ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y }] }],
      }),
    screenshot: async () => Buffer.from(await send<string>("GET", "/screenshot"), "base64"),
    close: () => send<undefined>("DELETE", "").finally(() => driver.kill()),
  };
  return tab;
}
