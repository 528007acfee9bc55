import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { builtIns } from "../scripts/paths.js";
import { disc, inBrowser, url } from "./browser.js";

const { scenes } = await builtIns();

const link = (text: string) => `#scene=mine&text=${deflateSync(text).toString("base64url")}`;
const open = link(disc.text);

const untilParticles = (page: Page, count: number) =>
  page.locator("#particles", { hasText: new RegExp(`^${count}$`) }).waitFor();

describe("the playground", () => {
  inBrowser(
    "shows the gallery, plays a scene from it, and counts",
    async (page) => {
      const links = page.locator("#gallery a");
      await untilParticles(page, 1);
      assert.deepEqual(await links.allTextContents(), Object.keys(scenes));
      await links.getByText("figure-eight").click();
      await untilParticles(page, 3);
      await page.locator("#rate", { hasText: /^[1-9]/ }).waitFor();
      assert.equal(await page.inputValue("#text"), scenes["figure-eight"]?.text);
      const current = page.locator("#gallery [aria-current] img");
      await current.evaluate((image: HTMLImageElement) => image.decode());
      await page.goBack();
      await untilParticles(page, 1);
    },
    { open, viewport: { width: 1000, height: 500 } },
  );

  inBrowser(
    "marks an error at its line while the last scene keeps playing, and recovers",
    async (page) => {
      await untilParticles(page, 1);
      await page.fill("#text", disc.text.replace("size = 10", "size = big"));
      const diagnostic = page.locator("#diagnostics button");
      assert.match(await diagnostic.innerText(), /^Error in line 5 .*size: .*text needs quotes/);
      assert.equal(await page.innerText("#lines > .error"), "size = big");
      assert.equal(await page.innerText("#particles"), "1");
      await diagnostic.click();
      const caret = await page.$eval("#text", (area: HTMLTextAreaElement) => area.selectionStart);
      assert.equal(caret, disc.text.length - "10".length);

      await page.fill("#text", disc.text.replace("burst = 1", "burst = 7"));
      await untilParticles(page, 7);
      assert.equal(await page.locator("#diagnostics button, #lines > .error").count(), 0);
      await page.click("#picture");
      await untilParticles(page, 14);
    },
    { open },
  );

  inBrowser(
    "keeps the line that is being typed above the list of errors",
    async (page) => {
      await untilParticles(page, 1);
      await page.fill("#text", disc.text + "\n".repeat(80));
      await page.keyboard.type("oops");
      const line = await page.locator("#lines > .error").boundingBox();
      const list = await page.locator("#diagnostics").boundingBox();
      assert.ok(line && list && line.y > 0 && line.y + line.height <= list.y + 1);
    },
    { open },
  );

  inBrowser(
    "downloads the text, and makes a link that carries it",
    async (page) => {
      const text = `# Grüße, 火 ✨\n${disc.text.replace("burst = 1", "burst = 5")}\n`;
      await untilParticles(page, 1);
      await page.fill("#text", text);
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click("#download"),
      ]);
      assert.equal(download.suggestedFilename(), "mine.toml");
      assert.equal(await readFile(await download.path(), "utf8"), text);

      await page.click("#share");
      await page.getByText("Link copied").waitFor();
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      await page.goto("about:blank");
      await page.goto(copied);
      await untilParticles(page, 5);
      assert.equal(await page.inputValue("#text"), text);
    },
    { open, permissions: ["clipboard-read", "clipboard-write"] },
  );

  inBrowser(
    "keeps a link's text as text, and rejects one that is damaged or too long",
    async (page) => {
      const markup = "<img src=x id=intruder>";
      const labelled = `# ${markup}\n[[emitter]]\nparticle = [{ label = "${markup}" }]`;
      const text = `${labelled}\n"${markup}" = 1`;
      await page.goto(url + link(text).replace("mine", encodeURIComponent(markup)));
      assert.ok((await page.innerText("#diagnostics button")).includes(markup));
      assert.ok((await page.innerText("#lines")).includes(markup));
      assert.equal(await page.locator("#intruder").count(), 0);

      for (const fragment of [link(text).slice(0, -9), "#text=%", link(" ".repeat(2e6))]) {
        await page.goto("about:blank");
        await page.goto(url + fragment);
        await page.getByText("damaged or too long").waitFor();
      }
    },
    { open: null, reducedMotion: "reduce", viewport: { width: 320, height: 400 } },
  );

  inBrowser(
    "works by keyboard alone",
    async (page) => {
      await untilParticles(page, 1);
      const stops = [];
      for (let i = 0; i < 8; i++) {
        await page.keyboard.press("Tab");
        stops.push(await page.$eval(":focus", (stop) => stop.id || stop.textContent));
      }
      const controls = ["picture", "pause", "restart", "pointer", "text"];
      assert.deepEqual(stops, ["download", "share", Object.keys(scenes)[0], ...controls]);

      await page.focus("#picture");
      for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
      await untilParticles(page, 2);
      assert.ok(await page.isVisible("#crosshair"));
      for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
      assert.equal(await page.innerText("#pause"), "Play");
      for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
      await untilParticles(page, 1);
      for (const key of ["Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowDown", "Enter"]) {
        await page.keyboard.press(key);
      }
      await page.locator("#name", { hasText: `${Object.keys(scenes)[1] ?? ""}.toml` }).waitFor();
    },
    { open },
  );

  inBrowser(
    "fits a phone, and a tap bursts",
    async (page) => {
      await untilParticles(page, 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      for (const id of ["picture", "text", "share", "download", "pause", "pointer"]) {
        const box = await page.locator(`#${id}`).boundingBox();
        assert.ok(box && box.x >= 0 && box.x + box.width <= 320 && box.height >= 40, id);
      }
      await page.tap("#picture");
      await untilParticles(page, 2);
    },
    { open, viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
  );

  inBrowser(
    "says so if there is no WebGL 2",
    async (page) => {
      await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
      await page.goto(url);
      assert.match(await page.getByRole("alert").innerText(), /mote needs WebGL 2/);
    },
    { open: null },
  );
});
