// The page's end of a playroom, which runs at the relay or in a worker. The browser keeps the
// guest's file, and hands it back at each door, as the other end keeps nothing.

import { guardBack, keepFile, keepPlayroom, onBack, setFileAside, storedFile } from "./memory.js";

/** @import {Outgoing, PlayroomNews} from "./messages.js" */

const PIECE = 900; // letters: with its quotes escaped, a piece still fits a frame
const MOST_FILE = 64_001; // the other end refuses this many

export class Playroom {
  /** @type {PlayroomNews} The latest. */
  state = { t: "playroom" };

  /** The way by which the guest went in. Empty when they are not there. */
  door = `${history.state?.playroom?.door ?? ""}`;

  /** @type {PlayroomNews[]} What has come since a screen last emptied this. */
  news = [];

  /** @type {string | null} The file as the other end has it. */
  #shared = null;
  #isOpening = Boolean(this.door);
  #resumes = true;
  #tappedAt = Infinity;
  #taps = 0;
  #send;

  /** @param {(message: Outgoing) => boolean} send */
  constructor(send) {
    this.#send = send;
    onBack(() => {
      if (this.state.back) this.tap({ key: "back" });
      return Boolean(this.state.back);
    });
  }

  get isOpening() {
    return this.#isOpening;
  }

  /** For how long a tap has had no answer, in milliseconds. */
  get delay() {
    return performance.now() - this.#tappedAt;
  }

  /** @param {string} door */
  open(door) {
    this.#setDoor(door);
    this.#resumes = false;
    this.resume();
  }

  /** It needs no link. */
  leave() {
    this.#setDoor("");
    [this.state, this.#isOpening] = [{ t: "playroom" }, false];
    this.#send({ t: "open" });
  }

  lose() {
    [this.#shared, this.#tappedAt] = [null, Infinity];
    if (!this.door) this.state = { t: "playroom" };
  }

  resume() {
    if (!this.door) return;
    this.#isOpening = true;
    if (!this.#handBack(storedFile())) return;
    this.#send({ t: "open", door: this.door, resumes: this.#resumes });
  }

  /** @param {string} file */
  #handBack(file) {
    const text = file.slice(0, MOST_FILE).replace(/[^ -~]/g, "?");
    for (let at = 0; !at || at < text.length; at += PIECE) {
      if (!this.#send({ t: "hand-back", at, text: text.slice(at, at + PIECE) })) return false;
    }
    this.#shared = file;
    return true;
  }

  /** Another tab has changed the file. */
  get #isBehind() {
    return Boolean(this.door) && this.#shared !== null && storedFile() !== this.#shared;
  }

  /** @param {{key?: string, cell?: string}} what */
  tap(what) {
    if (this.#isBehind) return this.resume();
    if (!this.#send({ t: "tap", id: (this.#taps += 1), ...what })) return;
    this.#tappedAt = Math.min(this.#tappedAt, performance.now());
  }

  /** @param {PlayroomNews} message */
  receive(message) {
    const { door = "", document, is_unread, done } = message;
    if (done === this.#taps || message.is_opened) this.#tappedAt = Infinity;
    if (document && this.#isBehind) return this.resume();
    if (is_unread) setFileAside();
    if (document) keepFile((this.#shared = document));
    if (door && !this.door) return; // it was on its way when the guest left
    if (this.#isOpening && !message.is_opened) return;
    [this.state, this.#isOpening, this.#resumes] = [message, false, true];
    this.news.push(message);
    this.#setDoor(door);
    if (message.back) guardBack();
  }

  /** @param {string} door */
  #setDoor(door) {
    if (door !== this.door) keepPlayroom({ door: (this.door = door) });
  }
}
