// Translation, from the same catalogues as the window. tools/make/translations.py looks for
// these functions' calls, so their text must be one literal in double quotes.

import { settings } from "./memory.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", es: "Español" };

/** @typedef {Record<string, string | number>} Fields */

/** @type {import("./scenes.js").Words} What net/web/words.py has made for this language. */
export let words;

/** @param {string} setting Empty to follow the browser. */
export function languageFor(setting) {
  const wanted = [setting, ...navigator.languages].map((tag) => tag.slice(0, 2));
  return wanted.find((code) => code in LANGUAGES) ?? "en";
}

/** @param {string} setting */
export async function setLanguage(setting) {
  const language = languageFor(setting);
  words = await (await fetch(new URL(`words/${language}.json`, import.meta.url))).json();
  document.documentElement.lang = language;
}

/**
 * @param {string} text
 * @param {Fields} fields
 */
export const fill = (text, fields) =>
  text.replace(/{(\w+)}/g, (all, name) => `${fields[name] ?? all}`);

/**
 * @param {string} text
 * @param {Fields} fields
 */
export function _(text, fields = {}) {
  return fill(words.catalogue[text] ?? text, fields);
}

/**
 * As a clock shows it: rounded down, so that it never promises time that is not there.
 * @param {number} left In seconds.
 */
export function timeText(left) {
  const seconds = Math.floor(left);
  const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
  const minutes = Math.floor(seconds / 60) % 60;
  if (days) return hours ? _("{days} d {hours} h", { days, hours }) : _("{days} d", { days });
  if (hours && !minutes) return _("{hours} h", { hours });
  if (hours) return _("{hours} h {minutes} min", { hours, minutes });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** How this browser wants its scenes. */
export const reader = () => ({
  t: "reader",
  language: languageFor(settings.language),
  name: settings.name,
  guards_ground: settings.guardsGround,
  always_counts: settings.showsCount,
  is_new: !settings.hasFinishedGame,
});
