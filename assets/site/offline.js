// Keeps the site for use with no network. On plain http, or with no storage, it just is not kept.

const FOLDER = `${new URL("../", import.meta.url)}`;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

const openCache = async () => self.caches?.open(FOLDER).catch(() => undefined);

/**
 * What has come whole is kept at once, so a second try fetches only the rest.
 * @param {string} name
 * @param {number} size
 * @param {(received: number) => void} onProgress
 */
export async function download(name, size, onProgress) {
  const [url, cache] = [`${FOLDER}python/${name}`, await openCache()];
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
  if (!kept) await cache?.put(url, new Response(bytes)).catch(() => undefined);
  return bytes.buffer;
}

/** Call it once the large files are here, or they would be fetched twice. */
export async function keepForOffline() {
  const script = new URL("../service.js", FOLDER);
  registration = await navigator.serviceWorker?.register(script).catch(() => undefined);
}

/** Call it only while nothing is being played. */
export function takeNewRelease() {
  if (!registration?.waiting || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration.waiting.postMessage("take-over");
}
