// What a page downloads from a plain script tag, under `gzip -9`.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { download } from "../scripts/download-size.js";
import { disc, inBrowser, mote, put, url } from "./browser.js";

describe("a page downloads", () => {
  const options = { open: null };

  inBrowser(
    "at most 200 kB for a scene's text",
    async (page) => {
      await put({ "disc.toml": disc.text });
      const { total, files } = await download(page, url, "disc.toml");
      console.log(`a scene's text: ${total} bytes`);
      assert.ok(files.includes("wasm/mote-0.wasm") && total <= 200_000, `it is ${total} bytes`);
    },
    options,
  );

  inBrowser(
    "at most 150 kB for a compiled effect, and a solver only for a scene that has one",
    async (page) => {
      await put({ "disc.toml": disc.text, "pairs.toml": `${disc.text}\n[gravitation]` });
      const totals = [];
      for (const name of ["disc", "pairs"]) {
        await mote("compile", `${name}.toml`, "-o", `${name}.motefx`);
        const { total, files } = await download(page, url, `${name}.motefx`);
        console.log(`${name}.motefx: ${total} bytes`);
        assert.ok(!files.some((file) => /^(compile-scene|effects)/.test(file)));
        totals.push(total);
      }
      const [plain = NaN, pairs = NaN] = totals;
      assert.ok(plain <= 150_000, `it is ${plain} bytes`);
      const text = (await download(page, url, "disc.toml")).total;
      assert.ok(plain < text - 30_000 && pairs > plain + 10_000, `${plain}, ${pairs} and ${text}`);
    },
    options,
  );

  inBrowser(
    "at most 150 kB for a built-in effect of plain dots",
    async (page) => {
      const { total } = await download(page, url, "three-fields");
      console.log(`three-fields: ${total} bytes`);
      assert.ok(total <= 150_000, `it is ${total} bytes`);
    },
    options,
  );
});
