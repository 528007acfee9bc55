import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { builtIns } from "../scripts/paths.js";
import { disc, inBrowser, put, url } from "./browser.js";

const { scenes } = await builtIns();

const link = (text: string) => `#scene=mine&text=${deflateSync(text).toString("base64url")}`;
const open = link(disc.text);

const untilParticles = (page: Page, count: number) =>
  page.locator("#particles", { hasText: new RegExp(`^${count}$`) }).waitFor();

const textOf = (page: Page) =>
  page.$$eval("#text .cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));

const untilText = (page: Page, part: string) => page.locator("#text", { hasText: part }).waitFor();

const wrongLine = ".cm-line:has(.cm-lintRange-error)";

async function write(page: Page, text: string) {
  await page.focus("#text");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

describe("the playground", () => {
  inBrowser(
    "shows the gallery, plays a scene from it, and counts",
    async (page) => {
      const links = page.locator("#gallery a");
      await untilParticles(page, 1);
      assert.deepEqual((await links.allTextContents()).sort(), Object.keys(scenes));
      await page.selectOption("#category", "Physics");
      const heading = await page.locator("#gallery h2", { hasText: "Physics" }).boundingBox();
      assert.ok(heading && heading.y > 0 && heading.y < 150);
      await links.getByText("figure-eight").click();
      await untilParticles(page, 3);
      await page.locator("#rate", { hasText: /^[1-9]/ }).waitFor();
      assert.equal(
        (await textOf(page)).split("\n")[0],
        scenes["figure-eight"]?.text.split("\n")[0],
      );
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
      await write(page, disc.text.replace("size = 10", "size = big"));
      const diagnostic = page.locator("#diagnostics button");
      assert.match(await diagnostic.innerText(), /^Error in line 5 .*size: .*text needs quotes/);
      assert.equal(await page.innerText(wrongLine), "size = big");
      assert.equal(await page.innerText("#particles"), "1");
      await diagnostic.click();
      await page.keyboard.insertText("^");
      assert.ok((await textOf(page)).endsWith("size = ^big"));

      await write(page, disc.text.replace("burst = 1", "burst = 7"));
      await untilParticles(page, 7);
      assert.equal(await page.locator(`#diagnostics button, ${wrongLine}`).count(), 0);
      await page.click("#picture");
      await untilParticles(page, 14);
    },
    { open },
  );

  inBrowser(
    "keeps the picture and the line that is being typed in view, on a screen of any shape",
    async (page) => {
      await untilParticles(page, 1);
      for (const [width, height] of [
        [1000, 500],
        [740, 360],
        [360, 480],
      ] as const) {
        await page.setViewportSize({ width, height });
        await write(page, `${disc.text}${"\n".repeat(height / 5)}oops`);
        await page.locator("#diagnostics", { hasText: `line ${5 + height / 5}` }).waitFor();
        await page.evaluate(() => new Promise(requestAnimationFrame));
        const [line, list, picture] = await Promise.all(
          [wrongLine, "#diagnostics", "#picture"].map((part) => page.locator(part).boundingBox()),
        );
        assert.ok(line && list && line.y > 0 && line.y + line.height <= list.y + 1);
        assert.ok(list.y + list.height <= height);
        assert.ok(picture && picture.y >= 0 && picture.y + picture.height <= height);
        assert.ok(picture.height > 100);
      }
    },
    { open },
  );

  inBrowser(
    "never loses an edit",
    async (page) => {
      const pick = async (name: string) => {
        await page.locator(`#gallery a[href$="=${name}"]`).dispatchEvent("click");
        await page.locator("#name", { hasText: name }).waitFor();
      };
      const edit = async (line: string) => {
        await page.focus("#text");
        await page.keyboard.press("Control+Home");
        await page.keyboard.insertText(`${line}\n`);
      };
      await edit("# of the link");
      await pick("figure-eight");
      await edit("# first");
      await page.reload();
      await untilText(page, "# first");
      await edit("# second");
      await page.goBack();
      await untilText(page, "# of the link");
      await pick("two-fields");
      await pick("figure-eight");
      await untilText(page, "# second# first");
      assert.deepEqual(await page.locator("#gallery .draft").allTextContents(), ["figure-eight"]);
      await page.click("#revert");
      assert.equal(await page.locator("#gallery .draft").count(), 0);
      await page.press("#text", "Control+z");
      await untilText(page, "# second# first");
    },
    { open, viewport: { width: 500, height: 600 }, reducedMotion: "reduce" },
  );

  inBrowser(
    "shows the same moment after an edit while paused, and blames too many particles on a line",
    async (page) => {
      await untilParticles(page, 1);
      await write(page, `${disc.text}\nrate = 20`);
      await page.locator("#particles", { hasText: /^\d\d$/ }).waitFor();
      await page.click("#pause");
      const before = Number(await page.innerText("#particles"));
      await write(page, `${disc.text.replace("burst = 1", "burst = 101")}\nrate = 20`);
      await untilParticles(page, before + 100);

      const text = scenes["grand-fireworks"]?.text.replace("rate = 2\n", "rate = 2000\n") ?? "";
      const line = text.split("\n").indexOf("rate = 2000") + 1;
      await write(page, text);
      const message = await page.innerText("#diagnostics .error");
      assert.match(
        message,
        new RegExp(`^Error in line ${line} .*rate: there is not enough memory`),
      );
    },
    { open },
  );

  inBrowser(
    "completes keys and values, explains them, and has swatches and sliders",
    async (page) => {
      const complete = async (typed: string, label: string) => {
        await page.keyboard.type(typed);
        await page.locator(".cm-completionLabel").getByText(label, { exact: true }).click();
      };
      await untilParticles(page, 1);
      await write(
        page,
        `params.count = 2\n${disc.text.replace("burst = 1", 'burst = "$count"')}\n`,
      );
      await complete("ble", "blend");
      await complete('"a', '"add"');
      await complete("\nshape = { ty", "type");
      await page.keyboard.type('"point" }\n');
      assert.ok((await textOf(page)).endsWith('blend = "add"\nshape = { type = "point" }\n'));
      await page.locator("#text").getByText("blend").hover();
      assert.match(await page.innerText(".help"), /Default: "alpha"/);

      await page.fill(".swatch", "#123456");
      await untilText(page, 'background = "#123456"');
      await untilParticles(page, 2);
      await page.click("#pause");
      await page.getByLabel("count").fill("4");
      await untilText(page, "params.count = 4");
      await untilParticles(page, 4);
    },
    { open },
  );

  inBrowser(
    "takes a dropped sprite, and still has it after a reload",
    async (page) => {
      await untilParticles(page, 1);
      await write(page, disc.text.replace("size = 10", "size = 200"));
      await page.evaluate(async () => {
        const canvas = new OffscreenCanvas(8, 8);
        Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: "#00ff00" });
        canvas.getContext("2d")?.fillRect(0, 0, 8, 8);
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([await canvas.convertToBlob()], "my leaf.png", { type: "image/png" }),
        );
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.getElementById("text")?.dispatchEvent(event);
      });
      await untilText(page, '[[emitter]]sprite = "my_leaf.png"name');
      await page.reload();
      await untilParticles(page, 1);
      await put({ "dropped.png": await page.locator("#picture").screenshot() });
      await page.goto(`${url}blank.html`);
      await page.waitForFunction(() => "kit" in globalThis);
      const color = await page.evaluate(async () => {
        const shot = await kit.decode("dropped.png");
        return kit.pixelAt(shot, shot.width >> 1, shot.height >> 1);
      });
      assert.deepEqual(color, [0, 255, 0, 255]);
    },
    { open },
  );

  inBrowser(
    "downloads the text, and makes a link that carries it",
    async (page) => {
      const text = `# Grüße, 火 ✨\n${disc.text.replace("burst = 1", "burst = 5")}\n`;
      await untilParticles(page, 1);
      await write(page, text);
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
      assert.equal(await textOf(page), text);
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
      assert.ok((await page.innerText("#text")).includes(markup));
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
      for (let i = 0; i < 10; i++) {
        await page.keyboard.press("Tab");
        stops.push(await page.$eval(":focus", (stop) => stop.id || stop.textContent));
      }
      const [first, second] = await page.locator("#gallery a").allTextContents();
      const controls = ["picture", "pause", "restart", "pointer", "sprite", "text"];
      assert.deepEqual(stops, ["download", "share", "category", first, ...controls]);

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
      await page.locator("#name", { hasText: `${second ?? ""}.toml` }).waitFor();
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
