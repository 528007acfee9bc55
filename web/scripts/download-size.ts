// Measures what a page with <mote-scene> downloads of the package, under `gzip -9`.

import { execFileSync } from "node:child_process";
import type { Page, Request } from "playwright-core";
import { path } from "./paths.js";

/** `site` is the address of a copy of the playground's site, and `scene` is relative to that. */
export async function download(page: Page, site: string, scene: string) {
  const names = new Set<string | undefined>();
  const note = (request: Request) => names.add(request.url().split("/mote/")[1]);
  const body = `<!doctype html><link rel="icon" href="data:,">
    <script type="module" src="mote/element.js"></script>
    <mote-scene src="${scene}" paused style="width: 8px"></mote-scene>`;
  await page.route("**/plain.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.on("request", note).goto(`${site}plain.html`);
  await page.$eval("mote-scene", (element) => element.ready.then(() => undefined));
  await page.off("request", note).unrouteAll();
  const sizeOf = (file: string) => execFileSync("gzip", ["-9nc", path(`dist/${file}`)]).length;
  const files = [...names].filter((name) => name !== undefined);
  return { files, total: files.reduce((sum, file) => sum + sizeOf(file), 0) };
}
