// The signs with which lessons, hints and reviews point at a board.

import { svg } from "./dom.js";
import { _ } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Signs} from "./scenes.js" */

export const STAR = "M0-.6L.18-.2L.6-.17L.28.12L.37.54L0 .32L-.37.54L-.28.12L-.6-.17L-.18-.2Z";
const FLAG = "M-.24.45V-.5L.42-.22L-.24.06";

/**
 * Under the stones.
 * @param {Board} board
 * @param {Signs} signs
 */
export function shading(board, { reason, forecast = {} }) {
  const likely = Object.entries(forecast).map(([cell, share]) =>
    board.hexagons(`likely ${share > 0 ? "black" : "white"}`, [cell], 0.75 * Math.abs(share)),
  );
  return [reason && board.hexagons("reason", reason, 1), ...likely];
}

/**
 * @param {Board} board
 * @param {Signs & {black?: string[], white?: string[]}} signs
 */
export function signsOver(board, signs) {
  const { goal = [], target = [], advice = [], threat = [], fault = [], numbers = {} } = signs;
  const stones = [...(signs.black ?? []), ...(signs.white ?? [])];
  /** @type {(kind: string, cell: string, ...parts: Element[]) => Element} */
  const at = (kind, cell, ...parts) => {
    const { x, y } = board.at(cell);
    return svg("g", { class: kind, transform: `translate(${x} ${y})` }, ...parts);
  };
  /** @type {(kind: string, cell: string, number: number) => Element} */
  const numbered = (kind, cell, number) =>
    at(kind, cell, svg("circle", { r: 0.46 }), board.text({ x: 0, y: 0 }, `${number}`));
  const isEmpty = (/** @type {string} */ cell) => !stones.includes(cell);
  return [
    ...target.filter(isEmpty).map((cell) => at("flag", cell, svg("path", { d: FLAG }))),
    ...goal.map((cell) => at("goal", cell, svg("path", { d: STAR }))),
    ...fault.map((cell) => at("fault", cell, svg("circle", { r: 0.86 }))),
    ...advice.map((cell, index) => isEmpty(cell) && numbered("advice", cell, index + 1)),
    ...threat.map((cell, index) => numbered("threat", cell, index + 1)),
    ...Object.entries(numbers).map(([cell, number]) => numbered("order", cell, number)),
  ];
}

/**
 * For a screen reader.
 * @param {Signs} signs
 * @param {string} cell
 */
export function signNames({ goal, target, advice, threat }, cell) {
  return [
    goal?.includes(cell) && _("star"),
    target?.includes(cell) && _("flag"),
    advice?.includes(cell) && _("blue number {number}", { number: advice.indexOf(cell) + 1 }),
    threat?.includes(cell) && _("red number {number}", { number: threat.indexOf(cell) + 1 }),
  ];
}
