// Pieces that several screens share.

import { cap, COLOUR_FACES, face, field, html } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { _, LANGUAGES, setLanguage, words } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Colour} from "../messages.js" */
/** @import {Visit} from "../visit.js" */
/** @typedef {{askForScene: () => void, changed: () => void}} Reader Told of a new setting. */

const MOST_NAME = 24;
const SAID_REFUSALS = ["not-allowed", "stale", "storage"];

/**
 * A screen that scrolls, under the game's name and above its credit.
 * @param {Reader} reader
 * @param {Child[]} children
 */
export function titledScreen(reader, ...children) {
  const title = html(
    "p",
    "brand",
    face(COLOUR_FACES.black, "calm"),
    "Mycelium",
    face(COLOUR_FACES.white, "gloating"),
  );
  const motto = html("p", "motto", _("Grow your fungus. Enclose the most ground."));
  const credit = html("p", "", _("A game by Rey Alicea, in an unofficial implementation."));
  const footer = html("footer", "", languageField(reader), credit);
  return html("main", "titled", html("header", "", title, motto), ...children, footer);
}

/** @param {Reader} reader */
export function languageField(reader) {
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    html("option", { value, lang: value, selected: value === document.documentElement.lang }, name),
  );
  const select = html("select", {}, ...options);
  select.addEventListener("change", async () => {
    changeSettings({ language: select.value });
    reader.askForScene();
    await setLanguage(select.value);
    reader.changed();
  });
  const isTranslated = document.documentElement.lang !== "en";
  const note = isTranslated && html("small", "", _("French and Spanish are model-translated."));
  return html("div", "language", field(_("Language"), select), note);
}

export function nameField(value = settings.name) {
  const input = html("input", {
    value,
    maxlength: MOST_NAME,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
  });
  input.addEventListener("change", () => changeSettings({ name: input.value.trim() }));
  return { element: field(_("Your name"), input), read: () => input.value.trim() };
}

/**
 * @param {string[]} terms
 * @param {Colour} [colour] That the first of them is about.
 */
export function termsList(terms, colour) {
  const items = terms.map((text, index) => html("li", "", !index && colour && cap(colour), text));
  return html("ul", "terms", ...items);
}

/** @param {Visit} visit */
export function linkDownText(visit) {
  if (visit.isBlocked) {
    return _(
      "This page loads, but its live link is blocked. Try another browser or network. On an iPhone or a Mac, turn off iCloud Private Relay, and allow the local network.",
    );
  }
  return visit.isHosted
    ? _("The host is away, or your network is down. This page keeps trying.")
    : _("The relay is not answering. This page keeps trying.");
}

/**
 * Empty unless something has been waiting to be sent.
 * @param {Visit} visit
 */
export function waitingText(visit) {
  const labels = visit.outbox.choices.map(({ label }) => `${label}: `).join("");
  if (!visit.isWaiting || !(labels || visit.match?.plan?.isDraft === false)) return "";
  return labels + words.link[visit.isUnreachable ? "sending-later" : "sending"];
}

/**
 * Empties the visit's news of all that is to be said.
 * @param {Visit} visit
 */
export function takeToast({ news }) {
  const refusals = news.refusals.splice(0).filter((code) => SAID_REFUSALS.includes(code));
  return [...news.toasts.splice(0), ...refusals.map((code) => words.problems[code])].join(" ");
}

/** For a relay whose match or club is over. */
export const frontPageChoice = () => ({
  key: "lobby",
  label: _("See what is on now"),
  tone: "primary",
});
