// Making elements and dialogs. Text only ever becomes text nodes, so a name cannot be markup.

import { _ } from "./words.js";

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 * @typedef {{element: HTMLElement, update: () => void}} Part A screen, or a piece of one.
 */

const SETTLE_MS = 600;
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M5 5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-4 4v-4H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  earlier: "M15 5l-7 7 7 7",
  later: "M9 5l7 7-7 7",
  send: "M12 20V5M5 11l7-7 7 7",
};

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children.filter((child) => child !== false && child != null));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes Or just the class.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return filled(document.createElement(tag), all, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} press
 */
export function button(label, press, kind = "") {
  const element = html("button", { type: "button", class: `button ${kind}` }, label);
  element.addEventListener("click", () => element.classList.contains("settling") || press());
  return element;
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} name
 * @param {() => void} press
 */
export function iconButton(icon, name, press) {
  const path = svg("path", { d: ICONS[icon] });
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  return filled(button(picture, press, `icon ${icon}-button`), { "aria-label": name }, []);
}

/**
 * @param {string} kind
 * @param {() => void} submit
 * @param {Child[]} children
 */
export function form(kind, submit, ...children) {
  const element = html("form", kind, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => html("label", "field", html("span", "", label), control);

/** For a player whose own mushroom is not known. */
export const COLOUR_FACES = { black: { mushroom: 4 }, white: { mushroom: 3 } };

/** @param {string} name */
export const artUrl = (name) => `url("${new URL(`art/${name}.webp`, import.meta.url)}")`;

/**
 * @param {import("./scenes.js").Face} who
 * @param {import("./messages.js").Mood} mood
 */
export function face({ level = 0, mushroom = 0 }, mood = "calm") {
  const element = html("span", `face ${mood}`);
  const name = level ? `opponent-${Math.ceil(level - 0.5)}` : `mushroom-${mushroom}`;
  element.style.backgroundImage = artUrl(name);
  return element;
}

/** @param {string} colour */
export const cap = (colour) => html("span", `cap ${colour}`);

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element afresh only when `facts` change, so that focus, presses and screen readers
 * are not disturbed by news that is about something else.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function refill(element, facts, build) {
  const key = JSON.stringify([facts]);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  const focused = element.contains(document.activeElement) && identity(document.activeElement);
  element.replaceChildren();
  filled(element, {}, build());
  if (!focused) return;
  const again = [...element.querySelectorAll("a, button")].find((it) => identity(it) === focused);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {Element | null} control */
const identity = (control) => control?.getAttribute("href") ?? control?.getAttribute("name");

/** @type {WeakMap<Element, {meaning: string, since: number}>} */
const meanings = new WeakMap();

/**
 * A finger that was on its way to one button must not press another that has taken its place. So
 * buttons whose meaning has just changed take no press for a moment. Call it at each update.
 * @param {Element} place
 * @param {string} meaning
 * @param {Iterable<Element>} buttons
 */
export function settle(place, meaning, buttons) {
  const [known, now] = [meanings.get(place), performance.now()];
  if (known?.meaning !== meaning) meanings.set(place, { meaning, since: known ? now : -Infinity });
  const isSettling = now - (meanings.get(place)?.since ?? 0) < SETTLE_MS;
  for (const each of buttons) {
    each.classList.toggle("settling", isSettling);
    if (isSettling) each.setAttribute("aria-disabled", "true");
    else each.removeAttribute("aria-disabled");
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
export const setText = (element, text) => refill(element, text, () => [text]);

/**
 * Opens a modal dialog, which is thrown away when it closes.
 * @param {string} title
 * @param {string} kind
 * @param {Child[]} children
 */
export function openDialog(title, kind, ...children) {
  const close = iconButton("close", _("Close"), () => dialog.close());
  const header = html("header", "", html("h2", "", title), close);
  const sheet = html("div", "sheet", header, ...children);
  const dialog = html("dialog", { class: kind, "aria-label": title }, sheet);
  dialog.addEventListener("close", () => dialog.remove());
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (isPressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => {
    if (isPressedOutside && event.target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs(selector = "dialog") {
  for (const dialog of document.querySelectorAll(selector)) {
    if (dialog instanceof HTMLDialogElement) dialog.close();
  }
}

/**
 * Asks before something that cannot be undone. The focus starts on the harmless answer.
 * @param {import("./scenes.js").Confirmation} question
 * @param {() => void} then
 */
export function ask({ title, text, count, yes, no }, then) {
  const refuse = button(no, () => dialog.close(), "primary");
  const agree = button(yes, () => {
    dialog.close();
    then();
  });
  refuse.autofocus = true;
  const lines = [text, count].filter(Boolean).map((line) => html("p", "", line));
  const dialog = openDialog(title, "question", ...lines, html("div", "buttons", agree, refuse));
  return dialog;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const type = isSecureContext ? "application/octet-stream" : "text/plain";
  const href = URL.createObjectURL(new Blob([text], { type }));
  // On plain http, Chrome blocks the download of any kind of file that it does not know.
  html("a", { href, download: isSecureContext ? name : `${name}.txt` }).click();
}
