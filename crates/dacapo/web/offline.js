// Keeps a whole copy of the game, for when there is no network. While there is one, the latest is always used.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `dacapo build` fills these in.
const FILES = "{{files}}".split(" ");
const PREFIX = `dacapo ${worker.registration.scope} `;
const CACHE = `${PREFIX}{{version}}`;

async function keepCopy() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const copy = await caches.match(url.pathname.endsWith("/") ? new URL("index.html", url) : url, { cacheName: CACHE, ignoreSearch: true });
  // Asking the server each time keeps files of two versions from being mixed.
  return copy ? fetch(request, { cache: "no-cache" }).catch(() => copy) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepCopy()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
