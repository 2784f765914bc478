// Keeps one whole build of Nemoroth's site for use offline. It never touches the stored games.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const BUILD = "/static/";
const FILES = "{{files}}".split(" ");

const HOME = worker.registration.scope;
/** The address of this build's folder, and the name of its cache. */
const CACHE = new URL(BUILD, HOME).href;

/** @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache" });
  const body = await response.blob();
  // A host that is being updated may still have another build's page, or answer with its own.
  const isOfBuild = path.includes("/") ? !body.type.includes("html") : (await body.text()).includes(BUILD);
  if (!response.ok || !isOfBuild) throw new Error(`${path} is not of this build`);
  // A new response forgets any redirect, which a browser would refuse for a page.
  return { path, response: new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } }) };
}

/** Stores all of this build's files that the cache lacks, or none of them. */
async function fillCache() {
  const kept = await Promise.all(FILES.map((path) => caches.match(path, { cacheName: CACHE })));
  const files = await Promise.all(FILES.filter((_, index) => !kept[index]).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ path, response }) => cache.put(path, response)));
}

/** @param {Request} request */
async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(HOME).pathname.length);
  // Some hosts drop a page's extension from its address.
  const file = [path, `${path || "index"}.html`].find((name) => FILES.includes(name));
  // A page that was opened before an update still finds the files of its own build.
  const kept = await (file ? caches.match(file, { cacheName: CACHE }) : caches.match(request));
  return kept ?? fetch(request);
}

/** Only when no other page is open is it sure that none needs an earlier build. */
async function dropEarlierBuilds() {
  if ((await worker.clients.matchAll({ type: "window" })).length > 1) return;
  const builds = (await caches.keys()).filter((name) => name.startsWith(`${HOME}static-`));
  await Promise.all(builds.slice(0, Math.max(builds.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// Each page reports its visit. Any other site on the host may have cleared the cache since the last one.
worker.addEventListener("message", (event) => event.data === CACHE && event.waitUntil(fillCache().then(dropEarlierBuilds)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME)) event.respondWith(answer(event.request));
});
