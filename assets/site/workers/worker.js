// Runs Python: the playroom or the engine, as the first message with files says. Every message is
// a kind and a payload.

const TICK_MS = 100;
const ROOT = "/mycelium";

/** @type {[string, any][]} These came before Python had started. */
const early = [];
/** @type {(kind: string, payload: any) => void} */
let hear = (...message) => void early.push(message);

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  hear = () => {};
  postMessage(["failed"]);
}

/**
 * @param {string} kind
 * @param {any} payload Python's bytes are copied out.
 */
const post = (kind, payload) => postMessage([kind, payload?.toJs?.() ?? payload]);

/**
 * A plain file server compresses nothing, so the build has.
 * @param {ArrayBuffer} zipped
 * @param {string} type
 */
function unzipped(zipped, type) {
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/**
 * @param {Record<string, ArrayBuffer>} files
 * @param {string[]} archives
 */
async function startPython(files, archives) {
  const indexURL = `${new URL("../../python/", import.meta.url)}`;
  // Pyodide fetches these two, which are already here. It gets nothing else.
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm")
      ? unzipped(files["wasm.bin"], "application/wasm")
      : new Response(files["stdlib.zip"]);
  const glue = await unzipped(files["glue.bin"], "text/javascript").blob();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(URL.createObjectURL(glue)),
  ]);
  const lockFileContents = new TextDecoder().decode(files["lock.json"]);
  const env = { PYTHONPATH: ROOT, PYTHONDONTWRITEBYTECODE: "1" };
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents, env });
  for (const name of archives) python.unpackArchive(files[name], "zip", { extractDir: ROOT });
  for (const name of Object.keys(files)) delete files[name];
  python.runPython("import importlib; importlib.invalidate_caches()");
  const bytesOf = python.runPython("lambda buffer: buffer.to_bytes()");
  /**
   * @param {(bytes: unknown) => void} use
   * @param {ArrayBuffer | Uint8Array} buffer
   */
  const withBytes = (use, buffer) => {
    const bytes = bytesOf(buffer);
    use(bytes);
    bytes.destroy();
  };
  return { python, withBytes };
}

/** @param {Record<string, ArrayBuffer>} files */
async function runPlayroom(files) {
  const { python, withBytes } = await startPython(files, ["game.zip"]);
  const site = python.pyimport("game.guest.site").Site(post);
  setInterval(() => guarded("tick"), TICK_MS);
  /** @type {typeof hear} */
  return (kind, payload) => {
    if (kind === "message") site.receive(payload);
    else if (kind === "load" || kind === "review") withBytes((bytes) => site[kind](bytes), payload);
    else if (kind === "answer") withBytes((bytes) => site.hear_engine(kind, bytes), payload);
    else if (kind !== "tick") site.hear_engine(kind);
    site.tick();
  };
}

/** @param {Record<string, ArrayBuffer>} files */
async function runEngine(files) {
  const { python, withBytes } = await startPython(files, ["game.zip", "engine.zip"]);
  const child = python.pyimport("game.ai.process.web_child").WebChild(post);
  // Each step is a task of its own, so that a newer job or a cancellation gets in between.
  /** @type {typeof hear} */
  return (kind, payload) => {
    if (kind === "job") withBytes((bytes) => child.receive(bytes), payload);
    if (kind === "job" || child.step()) setTimeout(() => guarded("step"));
  };
}

/**
 * @param {string} kind
 * @param {unknown} [payload]
 */
function guarded(kind, payload) {
  try {
    hear(kind, payload);
  } catch (error) {
    fail(error);
  }
}

addEventListener("unhandledrejection", ({ reason }) => fail(reason));
addEventListener("message", async ({ data: [kind, payload] }) => {
  if (kind !== "playroom" && kind !== "engine") return guarded(kind, payload);
  hear = await (kind === "playroom" ? runPlayroom : runEngine)(payload);
  postMessage(["ready"]);
  for (const message of early.splice(0)) guarded(...message);
});
