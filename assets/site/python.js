// Fetches Python, and runs the playroom in one worker and the engine in another.

import { download } from "./offline.js";

/** @import {Outgoing, PlayroomNews} from "../web/messages.js" */
/** @typedef {Record<string, ArrayBuffer>} Files */

/** @type {Record<"first" | "engine", Record<string, number>>} The files' sizes, from the build. */
const SIZES = JSON.parse(document.body.dataset.sizes ?? "");
const ALIVE_MS = 1000;
const DOWNLOAD_SHARE = 0.85; // of the wait: Python then takes a few seconds to start
const RETRY_MS = 3000;

/** Some files on their way, and how far they have come. */
class Delivery {
  #sizes;
  /** @type {Record<string, number>} */
  #received = {};

  /** @param {Record<string, number>} sizes */
  constructor(sizes) {
    this.#sizes = sizes;
  }

  get share() {
    const sum = (/** @type {Record<string, number>} */ sizes) =>
      Object.values(sizes).reduce((total, size) => total + size, 0);
    return sum(this.#received) / sum(this.#sizes);
  }

  /** @returns {Promise<Files>} */
  async fetch() {
    const one = async (/** @type {[string, number]} */ [name, size]) => [
      name,
      await download(name, size, (count) => (this.#received[name] = count)),
    ];
    return Object.fromEntries(await Promise.all(Object.entries(this.#sizes).map(one)));
  }
}

export class Python {
  /** @type {"" | "download" | "browser" | "stopped"} */
  problem = "";
  /** @type {(news: PlayroomNews) => void} */
  onNews = () => {};
  onArrived = () => {};

  #first = new Delivery(SIZES.first);
  #later = new Delivery(SIZES.engine);
  /** @type {Promise<Files> | undefined} All that the engine needs. */
  #engineFiles;
  /** @type {Worker | undefined} */ #playroom;
  /** @type {Worker | undefined} */ #engine;
  #isEngineReady = false;
  /** @type {Outgoing[]} These wait for the playroom's worker. */
  #letters = [];
  /** @type {[string, unknown][]} */
  #earlyFiles = [];
  #hasJob = false;
  #isEngineOffline = false;
  #readyAt = Infinity;

  get isReady() {
    return this.#readyAt < Infinity;
  }

  /** In milliseconds. */
  get readyFor() {
    return performance.now() - this.#readyAt;
  }

  /** From 0 to 1, until the playroom runs. */
  get progress() {
    return this.isReady ? null : DOWNLOAD_SHARE * this.#first.share;
  }

  /** Whether the player has asked for something that has not arrived. */
  get isAwaited() {
    if (this.isReady) return this.#hasJob && !this.#isEngineReady;
    return this.#earlyFiles.length > 0 || this.#letters.some((it) => it.t === "tap" || it.resumes);
  }

  /** Of the download that is awaited. */
  get share() {
    return (this.isReady ? this.#later : this.#first).share;
  }

  get isEngineOffline() {
    return this.#isEngineOffline && this.isAwaited;
  }

  async start() {
    if (!("WebAssembly" in window && "DecompressionStream" in window)) return this.fail("browser");
    const files = await this.#first.fetch().catch(() => this.fail("download"));
    if (!files) return;
    this.#engineFiles = this.#fetchEngine(files);
    this.#playroom = newWorker((kind, payload) => this.#hearPlayroom(kind, payload));
    this.#playroom.postMessage(["playroom", files]);
    setInterval(() => this.isReady && !this.#isEngineReady && this.#tell("alive"), ALIVE_MS);
  }

  /**
   * The lessons go on meanwhile, so it keeps trying by itself.
   * @param {Files} first
   */
  async #fetchEngine(first) {
    for (;;) {
      const files = await this.#later.fetch().catch(() => null);
      this.#isEngineOffline = !files;
      if (files) return (this.onArrived(), { ...first, ...files });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {Exclude<Python["problem"], "">} problem */
  fail(problem) {
    this.problem ||= problem;
    this.#playroom?.terminate();
    this.#engine?.terminate();
  }

  /**
   * Before the playroom runs, only the latest tap is kept. It was on the first screen.
   * @param {Outgoing} message
   */
  send(message) {
    if (this.isReady) return (this.#tell("message", JSON.stringify(message)), true);
    if (message.t === "tap") {
      const others = this.#letters.filter(({ t }) => t !== "tap");
      this.#letters = others.map((it) => (it.t === "open" ? { ...it, resumes: false } : it));
    }
    this.#letters.push(message);
    return true;
  }

  /**
   * @param {"load" | "review"} kind
   * @param {ArrayBuffer} bytes
   */
  sendFile(kind, bytes) {
    if (this.isReady) this.#tell(kind, bytes);
    else this.#earlyFiles.push([kind, bytes]);
  }

  /**
   * @param {string} kind
   * @param {unknown} [payload]
   */
  #tell(kind, payload) {
    this.#playroom?.postMessage([kind, payload]);
  }

  /**
   * @param {string} kind
   * @param {any} payload
   */
  #hearPlayroom(kind, payload) {
    switch (kind) {
      case "ready":
        this.#readyAt = performance.now();
        for (const letter of this.#letters.splice(0)) this.send(letter);
        for (const file of this.#earlyFiles.splice(0)) this.#tell(...file);
        return;
      case "news":
        return this.onNews(JSON.parse(payload));
      case "start-engine":
        return this.#startEngine();
      case "stop-engine":
        return this.#engine?.terminate();
      case "job":
        this.#hasJob = true;
        return this.#engine?.postMessage([kind, payload]);
      case "failed":
        return this.fail(this.isReady ? "stopped" : "browser");
    }
  }

  #startEngine() {
    [this.#isEngineReady, this.#hasJob] = [false, false];
    const engine = newWorker((kind, payload) => {
      if (kind === "ready") this.#isEngineReady = true;
      else this.#tell(kind, payload);
    });
    this.#engine = engine;
    this.#engineFiles?.then((files) => engine.postMessage(["engine", files]));
  }
}

/** @param {(kind: string, payload?: any) => void} hear */
function newWorker(hear) {
  const worker = new Worker(new URL("workers/worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => hear(data[0], data[1]));
  worker.addEventListener("error", () => hear("failed"));
  return worker;
}
