// Why the visit cannot go on, and the next step.

import { button, face, html, refill } from "../dom.js";
import { ELSEWHERE } from "../visit.js";
import { _, fill, words } from "../words.js";
import { linkDownText, titledScreen } from "./parts.js";

/** @import {Part} from "../dom.js" */
/** @import {Visit} from "../visit.js" */

/** Trying again would change none of these. */
const FINAL = ["wrong-code", "cut-short", "called-off", "closed", "gone", "removed"];

/** @param {string} problem */
function problemText(problem) {
  if (problem === "cut-short") return _("That private link is cut short. Copy the whole of it.");
  if (problem === "gone")
    return _("This match is no longer here. It was called off, or it has expired.");
  return fill(words.problems[problem] ?? words.problems.failed, { relay: location.host });
}

/** @param {Visit} visit */
function explanation(visit) {
  const { problem } = visit;
  if (!problem) return { text: linkDownText(visit), step: null };
  const text = problemText(problem);
  if (FINAL.includes(problem)) {
    const lobby = html("a", { class: "button", href: "/" }, _("Lobby"));
    return { text, step: !visit.isHosted && lobby };
  }
  const label = ELSEWHERE.includes(problem) ? _("Carry on here") : _("Try again");
  return { text, step: button(label, () => visit.retry(), "primary large") };
}

/**
 * @param {Visit} visit
 * @returns {Part}
 */
export function problemScreen(visit) {
  const card = html("section", "card front problem");
  const update = () =>
    refill(card, visit.problem, () => {
      const { text, step } = explanation(visit);
      return [
        face("white", "thinking"),
        html("div", { role: "status" }, html("h1", "", text)),
        step,
      ];
    });
  return { element: titledScreen(visit, card), update };
}
