// A scene's choices as buttons, and whatever is asked or shown before one is made.

import { ask, button, form, html, iconButton, openDialog, refill, settle, svg } from "../dom.js";
import { nameField } from "./parts.js";
import { openRules } from "./rules.js";

/** @import {Address, Choice} from "../scenes.js" */
/** @typedef {(choice: Choice, text?: string) => void} Act Makes the choice. */

const QUIET_ZONE = 4;

/**
 * @param {Act} act
 * @param {Choice} choice
 */
function askName(act, choice) {
  const name = nameField(choice.typed);
  const submit = () => {
    dialog.close();
    act(choice, name.read());
  };
  const done = html("button", "button primary large", choice.label);
  const dialog = openDialog(choice.label, "", form("entry", submit, name.element, done));
  return dialog;
}

/**
 * @param {string} title
 * @param {Address} address
 */
function openAddress(title, { url, text, code }) {
  const dark = code.flatMap((row, y) =>
    [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1Z` : "")),
  );
  const size = code.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const picture = { class: "qr", viewBox, role: "img", "aria-label": url };
  const link = html("a", { class: "button", href: url, target: "_blank", rel: "noreferrer" }, url);
  const qr = svg("svg", picture, svg("path", { d: dark.join("") }));
  return openDialog(title, "", html("p", "", text), qr, link);
}

/**
 * @param {Act} act
 * @param {Choice} choice
 * @returns {HTMLDialogElement | void} Any that it has opened.
 */
export function press(act, choice) {
  if (choice.key === "rules") return openRules();
  if (choice.shows) return openAddress(choice.label, choice.shows);
  if (choice.asks) return ask(choice.asks, () => act(choice));
  return choice.typed === undefined ? act(choice) : askName(act, choice);
}

/**
 * Keeps an element filled with a button for each choice.
 * @param {Element} place
 * @param {Act} act
 * @param {Choice[]} choices
 */
export function showChoices(place, act, choices, kind = "") {
  refill(place, choices, () => choices.map((choice) => choiceButton(act, choice, kind)));
  settle(place, choices.map(({ key }) => key).join(), place.children);
}

/**
 * @param {Act} act
 * @param {Choice} choice
 */
export function choiceButton(act, choice, kind = "") {
  const { key, label, tone = "" } = choice;
  const element =
    key === "earlier" || key === "later"
      ? iconButton(key, label, () => press(act, choice))
      : button(label, () => press(act, choice), `${tone} ${kind}`);
  element.name = key;
  element.disabled = Boolean(choice.is_disabled);
  return element;
}
