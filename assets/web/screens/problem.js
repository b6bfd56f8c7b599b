// Why the visit cannot go on, and the next step.

import { button, face, html, refill } from "../dom.js";
import { ELSEWHERE } from "../visit.js";
import { _, N_ } from "../words.js";
import { linkDownText, titledScreen } from "./parts.js";

/** @import {Part} from "../dom.js" */
/** @import {Visit} from "../visit.js" */

/** @type {Record<string, string | undefined>} Trying again would change none of these. */
const FINAL = {
  "wrong-code": N_("No match has that code. Check the invite, or ask for a new one."),
  "cut-short": N_("That private link is cut short. Copy the whole of it."),
  "called-off": N_("The game was called off before it began. It counts for nobody."),
  closed: N_("The match was closed. Ask for a new invite."),
  gone: N_("This match is no longer here. It was called off, or it has expired."),
  removed: N_("The organiser has taken you off the list of players."),
};

/** @type {Record<string, string | undefined>} */
const PASSING = {
  replaced: N_("Your seat was taken up in another window, or on another device."),
  "seat-in-use": N_(
    "Your seat is in use elsewhere. Close the game there, or choose Move to another device.",
  ),
  guessing: N_("Too many wrong codes were tried. Wait a minute, then try again."),
  "gallery-full": N_("That match has all the spectators it can take. Try again later."),
  "relay-full": N_("{relay} is full. Try again later, or use another relay."),
  "address-full": N_("{relay} has too many connections from here. Close some, then try again."),
  "too-fast": N_("That was too much at once for {relay}. Wait a minute, then try again."),
  version: N_("{relay} runs another version of Mycelium. Update both to the latest."),
};

/** @param {Visit} visit */
function explanation(visit) {
  const { problem } = visit;
  if (!problem) return { text: linkDownText(visit), step: null };
  const known = FINAL[problem] ?? PASSING[problem];
  const text = _(known ?? N_("The link to {relay} failed. Try again."), { relay: location.host });
  if (FINAL[problem]) {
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
