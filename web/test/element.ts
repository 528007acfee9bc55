import assert from "node:assert/strict";
import { describe } from "node:test";
import type {} from "mote-particles/element";
import type { Page } from "playwright-core";
import { disc, inBrowser, put, stream, url } from "./browser.js";

async function show(page: Page, markup: string) {
  await put({
    "disc.toml": disc.text,
    "stream.toml": stream.text,
    "wrong.toml": "[[emitter]]\nrate = -1",
    "element.html": `<!doctype html><link rel="icon" href="icon.svg"><body style="margin: 0">
      ${markup}<script type="module">import "./kit.js"; import "./mote/element.js"</script>`,
  });
  await page.goto(`${url}element.html`);
  await page.waitForFunction(() => "kit" in globalThis && customElements.get("mote-scene"));
  return page.locator("mote-scene");
}

type Element = HTMLElementTagNameMap["mote-scene"];

describe("<mote-scene>", () => {
  inBrowser(
    "fills its width at the scene's proportions, and follows its attributes",
    async (page) => {
      const element = await show(
        page,
        '<mote-scene src="disc.toml" paused fit="none">No</mote-scene>',
      );
      const seen = await element.evaluate(async (scene: Element) => {
        const first = (kit.player = await scene.ready);
        const canvas = scene.shadowRoot?.querySelector("canvas") ?? undefined;
        const side = () => {
          const { left, right } = kit.opaqueArea(kit.picture(first, canvas));
          return right - left;
        };
        const seen: unknown[] = [scene.clientWidth, scene.clientHeight, first.paused, side()];
        scene.setAttribute("fit", "contain");
        scene.removeAttribute("paused");
        await kit.untilRunning();
        seen.push(side(), scene.player === first);

        let loads = 0;
        scene.addEventListener("load", () => loads++);
        scene.src = "wrong.toml";
        scene.src = "stream.toml";
        scene.setAttribute("seed", "3");
        const second = await scene.ready;
        await kit.until(() => second.particles > 1);
        return [...seen, first.particles, loads];
      });
      assert.deepEqual(seen, [800, 400, true, 10, 40, true, 0, 1]);
      assert.equal(await page.evaluate(() => document.body.innerText), "");
    },
    { open: null },
  );

  inBrowser(
    "reports a bad scene, shows its children, and recovers",
    async (page) => {
      const element = await show(page, "<mote-scene>No picture</mote-scene>");
      const seen = await element.evaluate(async (scene: Element) => {
        let message = "";
        scene.addEventListener("error", (event) => (message = event.message));
        scene.src = "wrong.toml";
        const { line } = await kit.failure(scene.ready);
        const shown = document.body.innerText;
        scene.src = "disc.toml";
        return [line, message, shown, (await scene.ready).particles, document.body.innerText];
      });
      const message = "wrong.toml:2:8: emitter.0.rate: must be at least 0, not -1";
      assert.deepEqual(seen, [2, message, "No picture", 1, ""]);
    },
    { open: null, logs: /SceneError: wrong.toml:2:8/ },
  );

  inBrowser(
    "has a property for each attribute, and reports a wrong one by an event",
    async (page) => {
      const element = await show(
        page,
        '<mote-scene src="disc.toml"></mote-scene>' +
          "<script>document.body.firstElementChild.seed = 4</script>",
      );
      const seen = await element.evaluate(async (scene: Element) => {
        const player = await scene.ready;
        Object.assign(scene, { paused: true, opaque: true, fit: "cover", pointer: "repel" });
        const seen: unknown[] = [player.paused, player.opaque, player.fit, player.pointer];
        const failed = new Promise<ErrorEvent>((resolve) =>
          scene.addEventListener("error", resolve),
        );
        scene.setAttribute("fit", "fill");
        seen.push(scene.getAttribute("seed"), (await failed).message);
        scene.fit = "none";
        return [...seen, (await scene.ready).fit];
      });
      const message = 'mote: fit must be contain, cover or none, not "fill"';
      assert.deepEqual(seen, [true, true, "cover", "repel", "4", message, "none"]);
    },
    { open: null, logs: /^TypeError: mote: fit must be/ },
  );

  inBrowser(
    "stays still under reduced motion when `paused` is removed",
    async (page) => {
      const element = await show(page, '<mote-scene src="stream.toml" paused></mote-scene>');
      const seen = await element.evaluate(async (scene: Element) => {
        const player = await scene.ready;
        for (let i = 0; i < 3; i++) scene.toggleAttribute("paused");
        return [player.paused, await kit.isIdle(player), player.particles > 100];
      });
      assert.deepEqual(seen, [true, true, true]);
    },
    { open: null, reducedMotion: "reduce" },
  );

  inBrowser(
    "can be moved, even while it loads",
    async (page) => {
      const element = await show(page, "<mote-scene></mote-scene><p></p>");
      const particles = await element.evaluate(async (scene: Element) => {
        scene.src = "disc.toml";
        const early = scene.ready;
        await Promise.resolve();
        document.querySelector("p")?.append(scene);
        const first = await early;
        document.body.append(scene);
        return [first.particles, (await scene.ready).particles];
      });
      assert.deepEqual(particles, [0, 1]);
    },
    { open: null },
  );
});
