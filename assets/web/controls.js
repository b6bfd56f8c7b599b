// The board's cells as buttons, for a mouse, a finger, the keys and a screen reader.

import { setNumbers } from "./board.js";
import { html } from "./dom.js";

/** @import {Board} from "./board.js" */

/**
 * @typedef {object} Hands
 * @property {(cell: string | null, by: "mouse" | "touch" | "keys", isTap?: boolean) => void} point
 * @property {(cell: string) => void} choose
 * @property {(cell: string) => boolean} isShown Whether lifting a finger here would confirm.
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class CellControls {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #board;
  #hands;
  #focused;
  /** Where the focus would like to be, so that up and down go straight. */
  #column = 0;

  /**
   * @param {Board} board
   * @param {Hands} hands
   * @param {string} name
   */
  constructor(board, hands, name) {
    this.#board = board;
    this.#hands = hands;
    const group = html("div", { class: "cells", role: "group", "aria-label": name });
    for (const [cell, { x, y }] of board.places) {
      const button = html("button", { type: "button", value: cell, tabindex: -1 });
      setNumbers(button, { x, y });
      this.#buttons.set(cell, button);
      group.append(button);
    }
    this.#focused = [...this.#buttons.values()][(this.#buttons.size - 1) / 2];
    this.#focused.tabIndex = 0;
    board.element.append(group);
    this.#listenToPointers(group);
    this.#listenToKeys(group);
  }

  /**
   * @param {string[]} legal
   * @param {(cell: string) => string} describe
   */
  update(legal, describe) {
    for (const [cell, button] of this.#buttons) {
      const attributes = {
        "aria-label": [cell, describe(cell)].filter(Boolean).join(", "),
        "aria-disabled": `${!legal.includes(cell)}`,
      };
      for (const [name, value] of Object.entries(attributes)) {
        if (button.getAttribute(name) !== value) button.setAttribute(name, value);
      }
    }
  }

  /** @param {EventTarget | null} target */
  #cellOf(target) {
    return target instanceof HTMLButtonElement && this.#buttons.has(target.value)
      ? target.value
      : null;
  }

  /**
   * A mouse places with one click. A finger shows the stone, may slide it about, and confirms
   * with a second tap. Both act on release. Only the latest finger counts, so that another may
   * rest on the screen.
   * @param {HTMLElement} group
   */
  #listenToPointers(group) {
    const hands = this.#hands;
    /** @type {{id: number, confirms: string | null} | null} */
    let touch = null;
    let isByTouch = false;
    const under = (/** @type {PointerEvent} */ event) =>
      this.#cellOf(document.elementFromPoint(event.clientX, event.clientY));
    group.addEventListener("pointerdown", (event) => {
      isByTouch = event.pointerType === "touch";
      if (!isByTouch) return;
      const cell = under(event);
      if (!cell && touch) return;
      touch = { id: event.pointerId, confirms: cell && hands.isShown(cell) ? cell : null };
      hands.point(cell, "touch", true);
    });
    group.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") return hands.point(under(event), "mouse");
      if (touch?.id !== event.pointerId) return;
      if (under(event) !== touch.confirms) touch.confirms = null;
      hands.point(under(event), "touch");
    });
    group.addEventListener("pointerup", (event) => {
      if (touch?.id !== event.pointerId) return;
      if (touch.confirms && touch.confirms === under(event)) hands.choose(touch.confirms);
      touch = null;
    });
    group.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") hands.point(null, "mouse");
    });
    group.addEventListener("click", (event) => {
      const cell = this.#cellOf(event.target);
      const isByKeys = event.detail === 0;
      if (cell && (isByKeys || !isByTouch)) hands.choose(cell);
    });
    group.addEventListener("contextmenu", (event) => isByTouch && event.preventDefault());
  }

  /** @param {HTMLElement} group */
  #listenToKeys(group) {
    group.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.#focused.tabIndex = -1;
      this.#focused = target;
      target.tabIndex = 0;
      if (target.matches(":focus-visible")) this.#hands.point(target.value, "keys");
    });
    group.addEventListener("focusout", ({ target }) => {
      if (this.#cellOf(target)) this.#hands.point(null, "keys");
    });
    group.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const cell = this.#step(step[0], step[1]);
      this.#buttons.get(cell)?.focus();
      this.#hands.point(cell, "keys");
    });
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #step(right, down) {
    const from = this.#board.at(this.#focused.value);
    if (right || Math.abs(this.#column - from.x) > 1) this.#column = from.x + right * Math.sqrt(3);
    const row = [...this.#board.places].filter(([, { row }]) => row === from.row + down);
    row.sort(([, a], [, b]) => Math.abs(a.x - this.#column) - Math.abs(b.x - this.#column));
    return row[0]?.[0] ?? this.#focused.value;
  }
}
