/** Serves the page and the user's named files to this computer alone. */
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import sirv from "sirv";
import { baseName, type InputFile, readWhole } from "../../base/input-file.ts";
import { Problem } from "../../base/problem.ts";

export const LOOPBACK = "127.0.0.1";

/** A web site can point its own name at 127.0.0.1, but its requests still carry that name. The port may be a tunnel's. */
const OUR_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const HEADERS = new Map([
  [
    "Content-Security-Policy",
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
      "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
]);

function send(response: ServerResponse, status: number, body: string | Uint8Array, type = "text/plain"): void {
  response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
}

/** `roms.json` lists the files' names, and `roms/N` is each. No part of a request is ever taken for their path. */
export async function pageServer(pageFolder: string, files: readonly InputFile[]): Promise<Server> {
  const page = sirv(pageFolder, { dev: true, etag: true });
  const names = JSON.stringify(files.map(({ name }) => baseName(name)));
  const roms = new Map<string, Uint8Array>();
  for (const [index, file] of files.entries()) roms.set(`/roms/${index}`, await readWhole(file));

  return createServer((request, response) => {
    const path = request.url!.split("?", 1)[0]!;
    const reads = request.method === "GET" || request.method === "HEAD";
    response.setHeaders(HEADERS);
    if (!OUR_HOST.test(request.headers.host ?? "")) send(response, 403, `Arcade80 answers only to ${LOOPBACK}.`);
    else if (!reads) send(response.setHeader("Allow", "GET, HEAD"), 405, "Nothing here can be changed.");
    else if (path === "/roms.json") send(response, 200, names, "application/json");
    else if (roms.has(path)) send(response, 200, roms.get(path)!, "application/octet-stream");
    else page(request, response, () => send(response, 404, "Not found."));
  });
}

/** Listens on the first of the ports that is free. */
export async function listen(server: Server, ports: readonly number[]): Promise<void> {
  let code: string | undefined;
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return;
    } catch (error) {
      code = (error as NodeJS.ErrnoException).code;
    }
  }
  const why = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
  throw new Problem("port-unavailable", `Port ${ports[0]} ${why}.`, "Choose another with --port, or 0 for any.");
}
