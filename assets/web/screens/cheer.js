// The sound and the spores at the end of a game.

import { setNumbers } from "../board.js";
import { html } from "../dom.js";
import { playSound } from "../sound.js";

const SPORES = 36;

export function spores() {
  const motes = Array.from({ length: SPORES }, () => {
    const mote = html("i");
    setNumbers(mote, { x: Math.random(), size: Math.random(), delay: 1.2 * Math.random() });
    return mote;
  });
  return html("div", "spores", ...motes);
}

/**
 * @param {import("../scenes.js").Outcome} outcome
 * @param {Element} pane
 */
export function celebrate({ winner, is_loss }, pane) {
  playSound(winner ? (is_loss ? "lose" : "win") : "draw");
  if (winner && !is_loss) pane.append(spores());
}
