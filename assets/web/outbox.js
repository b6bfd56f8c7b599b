// Choices and lines of chat that the relay has not confirmed. Each has an id, so that sending it
// again after a lost link does nothing twice.

/** @import {Outgoing} from "./messages.js" */

/** @typedef {{label: string, message: Outgoing & {id: number}}} Letter */

const CHAT_PAUSE_MS = 2100;

export const randomId = () => 1 + crypto.getRandomValues(new Uint32Array(1))[0];

export class Outbox {
  /** @type {Letter[]} */
  letters = [];
  #send;

  /** @param {(message: Outgoing) => void} send It drops a message while the link is down. */
  constructor(send) {
    this.#send = send;
  }

  get choices() {
    return this.letters.filter(({ message }) => message.t !== "chat");
  }

  get lines() {
    return this.letters.filter(({ message }) => message.t === "chat");
  }

  /**
   * @param {string} label
   * @param {Outgoing} request
   */
  add(label, request) {
    if (this.choices.some(({ message }) => message.key === request.key)) return;
    const message = { ...request, id: randomId() };
    this.letters = [...this.letters, { label, message }];
    if (request.t !== "chat" || this.lines.length === 1) this.#send(message);
  }

  sendAgain() {
    for (const { message } of [...this.choices, ...this.lines.slice(0, 1)]) this.#send(message);
  }

  /** @param {number} id Of the latest choice that the relay has dealt with. */
  confirm(id) {
    const { choices } = this;
    const done = choices.slice(0, choices.findIndex(({ message }) => message.id === id) + 1);
    this.letters = this.letters.filter((letter) => !done.includes(letter));
  }

  /** Lines go one at a time, so the relay's answer is always about the first. */
  endLine() {
    const [ended, next] = this.lines;
    this.letters = this.letters.filter((letter) => letter !== ended);
    if (next) this.#send(next.message);
    return ended?.label ?? "";
  }

  sendLineLater() {
    const [line] = this.lines;
    setTimeout(() => line && line === this.lines[0] && this.#send(line.message), CHAT_PAUSE_MS);
  }
}
