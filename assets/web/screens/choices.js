// What a press on a scene's choice does. Most go to the relay, and a few are the page's own.

import { ask, button, field, form, html, openDialog, refill, setText, settle } from "../dom.js";
import { _ } from "../words.js";
import { linkDownText, nameField } from "./parts.js";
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
    visit.onRecord = (name, text) => {
      const href = URL.createObjectURL(
        new Blob([text], { type: isSecureContext ? "application/octet-stream" : "text/plain" }),
      );
      // On plain http, Chrome blocks the download of any kind of file that it does not know.
      html("a", { href, download: isSecureContext ? name : `${name}.txt` }).click();
    };
    if (!visit.tell({ t: "record" })) visit.news.toasts.push(linkDownText(visit));
  },
};

/**
 * @param {Visit} visit
 * @param {Choice} choice
 */
function askName(visit, choice) {
  const name = nameField(choice.typed);
  const submit = () => {
    dialog.close();
    visit.choose(choice, name.read());
  };
  const done = html("button", "button primary large", choice.label);
  const dialog = openDialog(choice.label, "", form("entry", submit, name.element, done));
}

/**
 * @param {Visit} visit
 * @param {Choice} choice
 */
export function press(visit, choice) {
  const own = OWN[choice.key];
  const choose = () => (own ? own(visit, choice.label) : visit.choose(choice));
  if (choice.asks) ask(choice.asks, choose);
  else if (choice.typed !== undefined) askName(visit, choice);
  else choose();
}

/**
 * Keeps an element filled with a button for each choice.
 * @param {Element} place
 * @param {Visit} visit
 * @param {Choice[]} choices
 */
export function showChoices(place, visit, choices, kind = "") {
  refill(place, choices, () => choices.map((choice) => choiceButton(visit, choice, kind)));
  settle(place, choices.map(({ key }) => key).join(), place.children);
}

/**
 * @param {Visit} visit
 * @param {Choice} choice
 */
function choiceButton(visit, choice, kind = "") {
  const tone = choice.tone === "primary" ? "primary" : "";
  const element = button(choice.label, () => press(visit, choice), `${tone} ${kind}`);
  element.name = choice.key;
  element.disabled = Boolean(choice.is_disabled);
  return element;
}
