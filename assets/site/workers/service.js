// Keeps one whole release for use with no network. The build puts `RELEASE` and `FILES` above this.
// A new release waits until a page asks for it, or until every page has been closed.

/** @type {{RELEASE: string, FILES: string[]} & ServiceWorkerGlobalScope} */
const service = /** @type {any} */ (self);
const { scope } = service.registration;
const FOLDER = `${scope}${service.RELEASE}/`; // which is also the cache's name

async function keepAll() {
  const cache = await caches.open(FOLDER);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll(service.FILES.map((name) => FOLDER + name).filter((url) => !kept.has(url)));
}

async function dropOthers() {
  const isRelease = (/** @type {string} */ name) =>
    name.startsWith(scope) && /^\w+\/$/.test(name.slice(scope.length));
  const others = (await caches.keys()).filter((name) => name !== FOLDER && isRelease(name));
  await Promise.all(others.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const isStart = [scope, `${scope}index.html`].includes(address);
  const kept = await caches.match(isStart ? `${FOLDER}start.txt` : address, { cacheName: FOLDER });
  if (!kept) return fetch(request);
  return isStart ? new Response(kept.body, { headers: { "Content-Type": "text/html" } }) : kept;
}

/** Another tab may be in the middle of a game. */
async function takeOver() {
  const tabs = await service.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await service.skipWaiting();
}

service.addEventListener("install", (event) => event.waitUntil(keepAll()));
service.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
service.addEventListener("message", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
