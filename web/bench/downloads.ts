// What a page downloads for each built-in effect.

import { launchChromium } from "../scripts/chromium.js";
import { download } from "../scripts/download-size.js";
import { builtIns, path } from "../scripts/paths.js";
import { serve } from "../scripts/server.js";
import { row, target } from "./report.js";

export async function benchDownloads(): Promise<void> {
  const [server, browser] = await Promise.all([serve(path("build/site")), launchChromium()]);
  const sizes: [string, number][] = [];
  try {
    const page = await browser.newPage();
    for (const name of Object.keys((await builtIns()).scenes)) {
      sizes.push([name, (await download(page, server.url, name)).total / 1000]);
    }
  } finally {
    await browser.close();
    server.close();
  }
  sizes.sort(([, a], [, b]) => a - b);
  const ranks = { least: 0, median: sizes.length >> 1, most: sizes.length - 1 };
  for (const [title, rank] of Object.entries(ranks)) {
    const [name = "", size = NaN] = sizes[rank] ?? [];
    row(`download of a built-in effect/${title}, ${name}`, size, "kB");
  }
  target("built-in effects over 150 kB", sizes.filter(([, size]) => size > 150).length, "<=", 0);
}
