// The game's menu: the scene's lesser choices, and this browser's settings.

import { html, openDialog } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { _ } from "../words.js";
import { showChoices } from "./choices.js";
import { languageField, termsList } from "./parts.js";

/** @import {Choice} from "../scenes.js" */
/** @import {Act} from "./choices.js" */
/** @import {Reader} from "./parts.js" */

/**
 * @param {Reader} reader
 * @param {"sound" | "guardsGround" | "showsCount" | "showsChat"} setting
 * @param {string} label
 */
function toggle(reader, setting, label) {
  const box = html("input", { type: "checkbox", role: "switch", checked: settings[setting] });
  box.addEventListener("change", () => {
    changeSettings({ [setting]: box.checked });
    reader.askForScene();
    reader.changed();
  });
  return html("label", "toggle", label, box);
}

/**
 * @param {Reader} reader
 * @param {Act} act
 * @param {{menu_title?: string, terms?: string[], footer?: string}} scene Online, it has terms.
 * @returns {(choices: Choice[]) => void} What keeps its choices up to date.
 */
export function openMenu(reader, act, { menu_title = "", terms = [], footer }) {
  const buttons = html("div", "choices");
  /** @param {Event} event */
  const close = ({ target }) =>
    target instanceof Element && target.matches(".button:not(.settling)") && dialog.close();
  buttons.addEventListener("click", close, { capture: true });
  const content = html(
    "div",
    "scroller",
    buttons,
    toggle(reader, "sound", _("Sound")),
    terms.length > 0 && toggle(reader, "showsChat", _("Chat")),
    terms.length > 0 && toggle(reader, "showsCount", _("Always show the count")),
    toggle(reader, "guardsGround", _("Ask before a pass leaves ground open")),
    languageField(reader),
    termsList(footer ? [footer, ...terms] : terms),
  );
  const dialog = openDialog(menu_title, "menu", content);
  return (choices) =>
    showChoices(
      buttons,
      act,
      choices.filter((choice) => !choice.is_disabled),
    );
}
