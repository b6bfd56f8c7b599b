// The game's menu: the scene's lesser choices, and this browser's settings.

import { html, openDialog } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { _ } from "../words.js";
import { showChoices } from "./choices.js";
import { languageField, termsList } from "./parts.js";

/** @import {GameScene} from "../scenes.js" */
/** @import {Visit} from "../visit.js" */

/**
 * @param {Visit} visit
 * @param {"sound" | "guardsGround" | "showsCount" | "showsChat"} setting
 * @param {string} label
 */
function toggle(visit, setting, label) {
  const box = html("input", { type: "checkbox", role: "switch", checked: settings[setting] });
  box.addEventListener("change", () => {
    changeSettings({ [setting]: box.checked });
    visit.askForScene();
    visit.changed();
  });
  return html("label", "toggle", label, box);
}

/**
 * @param {Visit} visit
 * @param {GameScene} scene
 * @returns {(scene: GameScene) => void} What keeps its choices up to date.
 */
export function openMenu(visit, { menu_title, terms = [], footer }) {
  const buttons = html("div", "choices");
  /** @param {Event} event */
  const close = ({ target }) =>
    target instanceof Element && target.matches(".button:not(.settling)") && dialog.close();
  buttons.addEventListener("click", close, { capture: true });
  const content = html(
    "div",
    "scroller",
    buttons,
    toggle(visit, "sound", _("Sound")),
    toggle(visit, "showsChat", _("Chat")),
    toggle(visit, "showsCount", _("Always show the count")),
    toggle(visit, "guardsGround", _("Ask before a pass leaves ground open")),
    languageField(visit),
    termsList(footer ? [footer, ...terms] : terms),
  );
  const dialog = openDialog(menu_title, "menu", content);
  /** @param {GameScene} scene */
  return ({ rows = [], menu = [] }) =>
    showChoices(
      buttons,
      visit,
      [...rows.flat(), ...menu].filter((choice) => !choice.is_disabled),
    );
}
