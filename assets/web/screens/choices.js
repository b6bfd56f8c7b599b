// What a press on a scene's choice does. Most go to the relay, and a few are the page's own.

import { ask, button, field, html, openDialog, setText } from "../dom.js";
import { _ } from "../words.js";
import { openRules } from "./rules.js";

/** @import {Choice} from "../scenes.js" */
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
  rules: openRules,
  lobby: () => location.assign("/"),
  watch: (visit) => visit.watch(),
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
    visit.onRecord = (name, text) => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      html("a", { href, download: name }).click();
    };
    visit.request({ t: "record" });
  },
};

/**
 * @param {Visit} visit
 * @param {Choice} choice
 */
export function press(visit, { key, label, asks }) {
  const choose = () => (OWN[key] ? OWN[key](visit, label) : visit.choose(key));
  if (asks) ask(asks, choose);
  else choose();
}

/**
 * @param {Visit} visit
 * @param {Choice} choice
 */
export function choiceButton(visit, choice, kind = "") {
  const tone = choice.tone === "primary" ? "primary" : "";
  const element = button(choice.label, () => press(visit, choice), `${tone} ${kind}`);
  element.name = choice.key;
  element.disabled = Boolean(choice.is_disabled);
  return element;
}
