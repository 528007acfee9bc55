// A plain static server on loopback. It sends no header that the package could come to rely on.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export interface Server {
  /** It ends in a slash. */
  readonly url: string;
  close(): void;
}

/** Port 0 means any that is free. */
export async function serve(folder: string, port = 0): Promise<Server> {
  const read = async (url: string) => {
    const name = normalize(decodeURIComponent(new URL(url, "http://localhost").pathname));
    const file = join(folder, name.endsWith("/") ? `${name}index.html` : name);
    return { bytes: await readFile(file), type: types[extname(file)] };
  };
  const server = createServer((request, response) => {
    read(request.url ?? "/").then(
      ({ bytes, type }) =>
        response.writeHead(200, { "content-type": type ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
