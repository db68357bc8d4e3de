// A real Chromium, and a plain static host for it to visit.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

const QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
const SOFTWARE = "--use-angle=swiftshader --enable-unsafe-swiftshader --autoplay-policy=document-user-activation-required";
const WEBGPU = "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader";

/** @param {boolean} webgpu */
export function launch(webgpu) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or name it in $CHROMIUM");
  return chromium.launch({ executablePath, args: [QUIET, SOFTWARE, ...(webgpu ? [WEBGPU] : [])].join(" ").split(" ") });
}

/** Serves a folder with no special headers, and without knowing what a `.wasm` is. @param {string} root */
export async function serve(root) {
  /** @type {Record<string, string>} */
  const kinds = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html"));
    const bytes = await readFile(join(root, path)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": kinds[extname(path)] ?? "application/octet-stream" }).end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}`, close };
}
