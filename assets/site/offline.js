// Keeps the site for use with no network. On plain http, or with no storage, it just is not kept.

const FOLDER = `${new URL("../", import.meta.url)}`;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

const openCache = async () => caches.open(FOLDER);
const register = async () => navigator.serviceWorker.register(new URL("../service.js", FOLDER));
const nothing = () => undefined;

/**
 * What has come whole is kept at once, so a second try fetches only the rest.
 * @param {string} name
 * @param {number} size
 * @param {(received: number) => void} onProgress
 */
export async function download(name, size, onProgress) {
  const [url, cache] = [`${FOLDER}python/${name}`, await openCache().catch(nothing)];
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
  let received = 0;
  for (let piece; !(piece = await reader.read()).done; onProgress(received)) {
    bytes.set(piece.value, received);
    received += piece.value.length;
  }
  if (received < size) throw new Error(`${name} is cut short`);
  if (!kept) await cache?.put(url, new Response(bytes)).catch(nothing);
  return bytes.buffer;
}

/** Call it once the large files are here, or they would be fetched twice. */
export async function keepForOffline() {
  registration = await register().catch(nothing);
}

/** Call it only while nothing is being played. */
export function takeNewRelease() {
  if (!registration?.waiting || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration.waiting.postMessage("take-over");
}
