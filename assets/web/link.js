// The socket to the relay. It comes back by itself, and notices when it only looks open.

/** @import {Incoming, Outgoing} from "./messages.js" */

/** The relay serves the page's files from a folder that is named after their contents. */
export const EDITION = new URL(import.meta.url).pathname.split("/")[2];

const ABILITIES = "komi days absence view look call-off hosted club hand-over roll-call".split(" ");
const DIAL_MS = 8000;
const ANSWER_MS = 5000;
const ANSWER_ON_WAKING_MS = 1000;
const HEARTBEAT_MS = 5000;
const SHORT_OUTAGE_MS = 1500;
const QUICK_RETRIES = 120;

/**
 * A field's limit on length can cut an emoji in half, which the relay would refuse.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) =>
  typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value;

/** A browser never asks again for a module that has failed to come. */
export function reloadSoon() {
  setTimeout(() => location.reload(), 3000);
}

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Incoming) => void} received
 * @property {() => void} woken The page is in sight again, and its socket looks open.
 * @property {() => void} lost
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #attempt = new AbortController();
  #isWanted = false;
  #timer = 0;
  /** Since the relay was last heard. */
  #failures = 0;
  #knocksAnswered = 0;
  #lostAt = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping(ANSWER_ON_WAKING_MS));
    // The browser would go on answering for a frozen page, which cannot offer its seat.
    document.addEventListener("freeze", () => this.isOpen && this.#rest());
    document.addEventListener("resume", () => this.#wake());
    // A hidden tab's timers are too slow for this. The relay's own pings keep its seat.
    setInterval(() => document.hidden || this.#timer || this.#ping(ANSWER_MS), HEARTBEAT_MS);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** For longer than it takes to dial again. */
  get isDown() {
    return this.#failures > (performance.now() - this.#lostAt > SHORT_OUTAGE_MS ? 0 : 1);
  }

  /** The relay answers for the page, but no socket gets through to it. */
  get isBlocked() {
    return this.#knocksAnswered > 1;
  }

  start() {
    this.#isWanted = true;
    this.#dial();
  }

  stop() {
    this.#isWanted = false;
    this.#hangUp();
  }

  /**
   * @param {Outgoing} message
   * @returns {boolean} False while the link is down.
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message, wellFormed));
    return this.isOpen;
  }

  /**
   * As `send`, and a link that does not answer is soon found out.
   * @param {Outgoing} message
   */
  ask(message) {
    const isSent = this.send(message);
    if (!this.#timer) this.#ping(ANSWER_MS);
    return isSent;
  }

  #rest() {
    this.#hangUp();
    this.#listener.lost();
  }

  #wake() {
    if (!this.isOpen) return void (this.#isWanted && this.#dial());
    this.#ping(ANSWER_ON_WAKING_MS);
    if (!document.hidden) this.#listener.woken();
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.send({ t: "ping", id: 0 })) this.#after(patience, () => this.#lose());
  }

  #dial() {
    this.#hangUp();
    const origin = location.origin.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(`${origin}/socket?page=${EDITION}`));
    const { signal } = this.#attempt;
    const greet = () => {
      this.send({ t: "hello", version: 1, abilities: ABILITIES });
      this.#listener.opened();
    };
    socket.addEventListener("open", greet, { signal });
    socket.addEventListener("message", ({ data }) => this.#hear(JSON.parse(data)), { signal });
    socket.addEventListener("close", () => this.#lose(), { signal });
    this.#after(DIAL_MS, () => this.#lose());
  }

  /** @param {Incoming} message */
  #hear(message) {
    this.#stopTimer();
    this.#knocksAnswered = 0;
    if (message.t !== "welcome" && message.t !== "error") this.#failures = 0;
    this.#listener.received(message);
  }

  #lose() {
    this.#hangUp();
    this.#failures += 1;
    if (this.#failures === 1) {
      this.#lostAt = performance.now();
      this.#dial();
    } else {
      const pause = this.#failures < QUICK_RETRIES ? 600 : 5000;
      this.#after(pause * (0.5 + Math.random()), () => this.#knock());
    }
    this.#listener.lost();
  }

  /** Browsers hold back a socket for longer after each that fails, so ask for the page first. */
  #knock() {
    const { signal } = this.#attempt;
    this.#after(DIAL_MS, () => this.#lose());
    /** @param {boolean} isAnswered */
    const goOn = (isAnswered) => {
      if (signal.aborted) return;
      this.#knocksAnswered = isAnswered ? this.#knocksAnswered + 1 : 0;
      if (isAnswered) this.#dial();
      else this.#lose();
    };
    fetch("/", { method: "HEAD", cache: "no-store", signal }).then(
      ({ ok }) => goOn(ok),
      () => goOn(false),
    );
  }

  #hangUp() {
    this.#stopTimer();
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#socket?.close();
    this.#socket = null;
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    this.#stopTimer();
    this.#timer = setTimeout(then, delay);
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
