// A plain static host on loopback. It serves one folder below a path, with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The caller may change `folder`, `refuses`, `dropsExtensions` and `allowsOrigins` while it runs. To hold a request up, `refuses` may be async. */
export async function startHost(folder) {
  const host = { folder, refuses: () => false, dropsExtensions: false, allowsOrigins: false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(PATH.length);
    if (await host.refuses(name)) return request.socket.destroy();
    if (host.allowsOrigins) response.setHeader("access-control-allow-origin", "*");
    if (host.dropsExtensions && name.endsWith(".html")) return response.writeHead(308, { location: pathname.replace(/(index)?\.html$/, "") }).end();
    const file = extname(name) || !(host.dropsExtensions || name === "") ? name : `${name || "index"}.html`;
    const content = pathname.startsWith(PATH) && (await readFile(join(host.folder, file)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.origin = `http://127.0.0.1:${server.address().port}`;
  host.home = host.origin + PATH;
  host.stop = () => server.close().closeAllConnections();
  return host;
}
