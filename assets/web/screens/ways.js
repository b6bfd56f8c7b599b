// Where a choice at a relay goes. Most go to the relay, and a few are the page's own.

import { button, field, html, openDialog, saveFile, setText } from "../dom.js";
import { _ } from "../words.js";
import { linkDownText } from "./parts.js";

/** @import {Act} from "./choices.js" */
/** @import {Visit} from "../visit.js" */

/**
 * @param {string} title
 * @param {string} text
 * @param {string} link
 */
function openLink(title, text, link) {
  const input = html("input", { value: link, readonly: true });
  const note = html("p", { class: "note", "aria-live": "polite" });
  const copy = () => {
    input.select();
    // Plain http has no clipboard API.
    setText(note, document.execCommand("copy") ? _("Copied.") : _("The clipboard cannot be used."));
  };
  const controls = [field(_("Link"), input), button(_("Copy"), copy, "primary")];
  openDialog(title, "", html("p", "", text), html("div", "by-code", ...controls), note);
}

/** @type {Record<string, ((visit: Visit, label: string) => void) | undefined>} */
const OWN = {
  lobby: () => location.assign("/"),
  watch: (visit) => visit.watch(),
  reclaim: (visit) => visit.reclaim(),
  unask: (visit) => visit.cancelRequest(),
  "hand-on": (visit) => visit.handOn(),
  create: async (visit, label) => (await import("./lobby.js")).openTerms(visit, label),
  invite(visit, label) {
    const text = _("The first to open this link takes the free seat. Others can watch.");
    openLink(label, text, visit.link);
  },
  device(visit, label) {
    const text = _(
      "Open this link on your other device, or paste it into Mycelium. Keep it to yourself: whoever has it plays as you.",
    );
    visit.offerSeat();
    openLink(label, text, visit.privateLink);
  },
  record(visit) {
    visit.onRecord = saveFile;
    if (!visit.tell({ t: "record" })) visit.news.toasts.push(linkDownText(visit));
  },
};

/**
 * @param {Visit} visit
 * @returns {Act}
 */
export const actOf = (visit) => (choice, text) => {
  const own = OWN[choice.key];
  if (choice.is_door) {
    visit.askForScene(); // with the name, if one has been typed
    visit.playroom.open(choice.key);
  } else if (own) own(visit, choice.label);
  else visit.choose(choice, text);
};
