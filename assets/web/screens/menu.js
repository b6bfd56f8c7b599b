// The game's menu: the scene's lesser choices, and this browser's settings.

import { html, openDialog } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { _ } from "../words.js";
import { choiceButton } from "./choices.js";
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
 */
export function openMenu(visit, { rows = [], menu = [], menu_title, terms = [], footer }) {
  const choices = [...rows.flat(), ...menu].filter((choice) => !choice.is_disabled);
  const buttons = html("div", "choices", ...choices.map((choice) => choiceButton(visit, choice)));
  buttons.addEventListener("click", () => dialog.close(), { capture: true });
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
}
