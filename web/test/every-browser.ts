// The tests that run in Chromium, Firefox and WebKit alike.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { builtIns, path } from "../scripts/paths.js";
import { assertNear, mote, nativeHash, put, tolerance } from "./site.js";

/** What every browser's driver can do with a page of 800 x 600 or more. */
export interface Tab {
  /** A page of the server. It waits for the kit. */
  open(name: string): Promise<void>;
  evaluate<Argument, Result>(
    code: (argument: Argument) => Result | Promise<Result>,
    argument: Argument,
  ): Promise<Result>;
  moveMouse(x: number, y: number): Promise<void>;
  /** A PNG file. */
  screenshot(): Promise<Uint8Array>;
}

/** The tab starts on the blank page. */
export type InTab = (title: string, test: (tab: Tab) => Promise<void>) => void;

const { scenes } = await builtIns();
const manual = await readFile(path("../docs/web.md"), "utf8");

async function show(tab: Tab, body: string): Promise<void> {
  await put({
    "shown.html": `<!doctype html><link rel="icon" href="icon.svg">
      <body style="margin: 0; background: black">${body}
      <script type="module" src="kit.js"></script>`,
  });
  await tab.open("shown.html");
  await tab.evaluate(() => Promise.all(kit.elements().map((one) => one.ready)).then(() => 0), 0);
}

async function hashes(tab: Tab) {
  assert.ok(Object.keys(scenes).length >= 30);
  // With no context it only simulates, which spares a software GL thousands of afterimages.
  await tab.evaluate(async () => {
    await kit.start("sparks", { autoplay: false });
    kit.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  }, 0);
  for (const name of Object.keys(scenes)) {
    const time = name === "galaxy" ? 1 : 10;
    const [expected, actual] = await Promise.all([
      nativeHash(name, time),
      tab.evaluate(
        async (shot) => {
          await kit.player.load(shot.name);
          kit.player.seek(shot.time);
          return kit.player.hash();
        },
        { name, time },
      ),
    ]);
    assert.equal(actual, expected, name);
  }
}

async function sprites(tab: Tab) {
  const flying = "[[emitter]]\nburst = 6\nspeed = 60\nspread = 180\nsize = 32";
  const sprite = (file: string) => `canvas.size = [200, 100]\n${flying}\nsprite = "${file}"`;
  await put({
    "sprite.toml": sprite("art.png"),
    "query.toml": sprite("art.png?v=2"),
    "dissolve.toml": scenes.dissolve?.text ?? "",
  });
  await mote("render", "fire", "--time", "1", "--size", "48x48", "--transparent", "-o", "art.png");
  await mote("compile", "sprite.toml", "-o", "sprite.motefx");
  for (const [file, native] of [
    ["sprite.toml", "sprite.toml"],
    ["query.toml", "sprite.toml"],
    ["sprite.motefx", "sprite.toml"],
    ["dissolve.toml", "dissolve.toml"],
  ] as const) {
    await mote("render", native, "--time", "0.2", "--size", "400x200", "-o", `${file}.png`);
    const { hash, difference } = await tab.evaluate(async (url) => {
      const expected = await kit.decode(`${url}.png`);
      const player = await kit.start(url, { autoplay: false, opaque: true }, 400, 200);
      player.seek(0.2);
      return { hash: player.hash(), difference: kit.difference(kit.read(kit.canvas), expected) };
    }, file);
    assert.equal(hash, await nativeHash(native, 0.2), file);
    assert.ok(difference < tolerance, `${file} differs by ${difference}`);
  }
}

const invalid = {
  "syntax.toml": "[[emitter]]\nrate = 0,2\n",
  "keys.toml": '[[emitter]]\nname = "é"\nrat = 1\ndrag = -0.125\nsize = 1e300\ncolor = "bleu"\n',
  "small.toml":
    "[[emitter]]\nrate = -1e-7\ndelay = -0.0001\nprewarm = -inf\nspread = 1234567.890123456",
  "huge.toml": "[[emitter]]\nrate = 1e999\n",
  "header.toml": "[\n",
  "deep.toml": `a = ${"[".repeat(5000)}`,
  "comma.json": '{"emitter": [{"rate": 1.5,}]}',
  "range.json": '{"emitter": [{"rate": -1.5e-3}]}',
  "empty.toml": "",
  "utf16.toml": Buffer.from("\ufeff[[emitter]]", "utf16le"),
  "missing.toml": '[[emitter]]\nrate = 1\nsprite = "gone.png"\nparticles = "gone.csv"\n',
  "texture.toml": '[[emitter]]\nrate = 1\nsprite = "smok"\n',
};

async function errors(tab: Tab) {
  await put(invalid);
  await tab.evaluate(() => kit.start("sparks", { autoplay: false }).then(() => 0), 0);
  for (const name of Object.keys(invalid)) {
    const expected = await mote("check", name).then(
      () => assert.fail(`${name} is valid`),
      (error: unknown) => (error as { stderr: string }).stderr,
    );
    const lines = expected.split("\n").filter((line) => line && !line.includes(": warning: "));
    const actual = await tab.evaluate((url) => kit.failure(kit.player.load(url)), name);
    assert.equal(actual.name, "SceneError");
    assert.equal(actual.message, lines.join("\n"));
  }
}

/** Each element has a square of its own colour in its upper half. Every other one is opaque. */
async function manyElements(tab: Tab) {
  const numbers = Array.from({ length: 40 }, (_, i) => i);
  const red = (i: number) => 55 + 5 * i;
  for (const i of numbers) {
    await put({
      [`many/${i}.toml`]: `canvas = { size = [${60 + i}, 60], background = "#000080" }
      [[emitter]]\nposition = [0, -15]\nburst = 1\nsize = 20\ndraw = "square"
      color = "#${red(i).toString(16)}ff00"`,
    });
  }
  const element = (i: number) => `<mote-scene src="many/${i}.toml" ${i % 2 ? "opaque" : ""}
    style="position: absolute; left: ${100 * (i % 7)}px; top: ${70 * Math.floor(i / 7)}px;
    width: ${60 + i}px; height: 60px"></mote-scene>`;
  await show(
    tab,
    `${numbers.map(element).join("")}<script type="module" src="mote/element.js"></script>`,
  );
  const contexts = await tab.evaluate(async () => {
    await kit.until(() => kit.elements().every(({ player }) => player && player.time > 0.05));
    const canvases = kit.elements().map(({ shadowRoot }) => shadowRoot?.querySelector("canvas"));
    return canvases.filter((canvas) => canvas?.getContext("webgl2")).length;
  }, 0);
  assert.equal(contexts, 4);

  await put({ "many.png": await tab.screenshot() });
  const seen = await tab.evaluate(async () => {
    const shot = await kit.decode("many.png");
    return kit.elements().map(({ offsetLeft, offsetTop, offsetWidth }) => {
      const x = offsetLeft + (offsetWidth >> 1);
      return [15, 45].flatMap((y) => kit.pixelAt(shot, x, offsetTop + y).slice(0, 3));
    });
  }, 0);
  for (const i of numbers) {
    const expected = [red(i), 255, 0, 0, 0, i % 2 ? 128 : 0];
    expected.forEach((level, channel) => assertNear(seen[i]?.[channel] ?? NaN, level, 1));
  }
}

async function pointer(tab: Tab) {
  const snippet = /```html\n(.*?)```/s.exec(manual)?.[1] ?? "";
  assert.match(snippet, /pointer="repel"/);
  await show(tab, snippet.replace("node_modules/mote-particles/dist", "mote"));
  const [x, y] = await tab.evaluate(async () => {
    for (const { ready } of kit.elements()) (kit.player = await ready).pause();
    return [innerWidth >> 1, innerHeight >> 1] as const;
  }, 0);
  await tab.moveMouse(x - 5, y);
  await tab.moveMouse(x, y);
  await tab.evaluate(async () => {
    kit.player.seek(kit.player.time + 15);
    await kit.frames(2);
  }, 0);
  await put({ "pointer.png": await tab.screenshot() });
  // The bright pixels near the pointer, and in each ninth of the window.
  const { near, ninths } = await tab.evaluate(async () => {
    const shot = await kit.decode("pointer.png");
    const { width, height } = shot;
    const found = { near: 0, ninths: Array<number>(9).fill(0) };
    for (let i = 0; i < width * height; i++) {
      if ((shot.rgba[4 * i + 1] ?? 0) < 200) continue;
      const [across, down] = [i % width, Math.floor(i / width)];
      const ninth = 3 * Math.floor((3 * down) / height) + Math.floor((3 * across) / width);
      found.ninths[ninth] = (found.ninths[ninth] ?? 0) + 1;
      if (Math.hypot(across - width / 2, down - height / 2) < height / 5) found.near++;
    }
    return found;
  }, 0);
  assert.equal(near, 0);
  assert.ok(
    ninths.every((bright, i) => bright > 10 || i === 4),
    `they have ${ninths.join()}`,
  );
}

export function testInEveryBrowser(inTab: InTab): void {
  inTab("every built-in scene has the native hash after 10 seconds, or 1 for the largest", hashes);
  inTab("sprites and text shapes give the native hash and picture", sprites);
  inTab("a bad scene gets the native messages", errors);
  inTab("40 elements on a page all play, each with its own picture", manyElements);
  inTab("after 15 s of the pointer there is a clearing, and dots everywhere else", pointer);
}
