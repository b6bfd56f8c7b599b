// Why the visit cannot go on, and the next step.

import { button, COLOUR_FACES, face, html, refill } from "../dom.js";
import { ELSEWHERE } from "../visit.js";
import { _, fill, words } from "../words.js";
import { frontPageChoice, linkDownText, titledScreen } from "./parts.js";

/** @import {Part} from "../dom.js" */
/** @import {Visit} from "../visit.js" */

/** Trying again would change none of these. */
const FINAL = ["wrong-code", "called-off", "closed", "gone"];
const WRONG_LINK = ["cut-short", "wrong-seat"];

/** @param {string} problem */
function problemText(problem) {
  if (problem === "cut-short") return _("That private link is cut short. Copy the whole of it.");
  if (problem === "other-seat")
    return _(
      "That link is for another seat. If you use it, this browser forgets the one that it has.",
    );
  if (problem === "gone")
    return _("This match is no longer here. It was called off, or it has expired.");
  return fill(words.problems[problem] ?? words.problems.failed, { relay: location.host });
}

/** @param {Visit} visit */
function nextSteps(visit) {
  const { problem } = visit;
  const keep = () => visit.chooseSeat(false);
  if (problem === "other-seat") {
    const change = button(_("Use this link"), () => visit.chooseSeat(true));
    return [button(_("Keep my seat"), keep, "primary large"), change];
  }
  if (WRONG_LINK.includes(problem))
    return [html("a", { class: "button", href: visit.link }, _("Go on without it"))];
  if (FINAL.includes(problem)) {
    const label = visit.isHosted ? frontPageChoice().label : _("Lobby");
    return [html("a", { class: "button", href: "/" }, label)];
  }
  const label = ELSEWHERE.includes(problem) ? words.link.here : _("Try again");
  return problem ? [button(label, () => visit.retry(), "primary large")] : [];
}

/**
 * @param {Visit} visit
 * @returns {Part}
 */
export function problemScreen(visit) {
  const card = html("section", "card front problem");
  const update = () => {
    const text = visit.problem ? problemText(visit.problem) : linkDownText(visit);
    refill(card, text, () => [
      face(COLOUR_FACES.white, "thinking"),
      html("div", { role: "status" }, html("h1", "", text)),
      ...nextSteps(visit),
    ]);
  };
  return { element: titledScreen(visit, card), update };
}
