// Draws a playroom's menus, whose choices each have a picture.

import { setNumbers, stillBoard } from "../board.js";
import { button, face, html, refill } from "../dom.js";
import { isFileOnlyInTab } from "../memory.js";
import { _ } from "../words.js";
import { press, showChoices } from "./choices.js";
import { languageField } from "./parts.js";

/** @import {Child} from "../dom.js" */
/** @import {BoardData, Choice, MenuScene, Tile} from "../scenes.js" */
/** @import {Act} from "./choices.js" */
/** @import {Host, ScenePart} from "./playroom.js" */

let notes = 0;

/** @param {BoardData} board */
export function thumbnail(board) {
  const element = html("span", "thumbnail", stillBoard({ ...board, tallies: false }, true));
  setNumbers(element, { side: board.side });
  return element;
}

/**
 * A card that is pressed as a whole. Its button has the label, and the rest describes that.
 * @param {Act} act
 * @param {Choice} choice
 * @param {Child} picture
 * @param {Child[]} more
 */
export function tileButton(act, choice, picture, ...more) {
  const id = `note-${(notes += 1)}`;
  const element = button(choice.label, () => press(act, choice));
  element.name = choice.key;
  element.setAttribute("aria-describedby", id);
  const words = html("div", "", element, html("small", { id }, ...more));
  return html("div", `tile-button card ${choice.tone ?? ""}`, picture, words);
}

/**
 * @param {Act} act
 * @param {Tile} tile
 */
function tileOf(act, { choice, board, face: who, note, is_done }) {
  const done = is_done && html("span", "done", html("span", "unseen", _("done")));
  return tileButton(act, choice, board ? thumbnail(board) : face(who ?? {}), done, note);
}

/**
 * @param {Host} host
 * @param {Act} act
 * @returns {ScenePart<MenuScene>}
 */
export function menuPart(host, act) {
  const [lists, links] = [html("div", "lists"), html("div", "links")];
  const [rules, credit] = (!host.playroom.state.back && host.belowFirstMenu?.()) || [];
  const warning = html(
    "p",
    "card end",
    _("This browser forgets your progress when the tab is closed."),
  );
  const footer = html("p", "note");
  const end = html("div", "card end", links, footer, languageField(host));

  /** @param {MenuScene} scene */
  function update({ sections, voice, ...scene }) {
    refill(lists, [sections, voice], () => [
      voice &&
        html(
          "div",
          "speech plain card",
          face(voice.face, voice.mood),
          html("p", "words", voice.text),
        ),
      ...sections.flatMap(({ tiles, title, tally }) => [
        title && html("h2", "card", title, html("small", "", tally)),
        html(
          "div",
          title ? "tiles small-tiles" : "tiles",
          ...tiles.map((tile) => tileOf(act, tile)),
        ),
      ]),
    ]);
    showChoices(links, act, scene.links ?? [], "quiet");
    refill(footer, scene.footer, () => [scene.footer]);
    warning.hidden = !isFileOnlyInTab();
  }
  return { element: html("div", "scroll", warning, lists, rules, end, credit), update };
}
