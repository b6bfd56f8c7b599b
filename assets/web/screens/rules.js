// The rules in three pictures, and the board's signs.

import { Board, pictureOf } from "../board.js";
import { html, openDialog } from "../dom.js";
import { _, words } from "../words.js";

/** @param {import("../scenes.js").Figure} figure */
function drawn({ title, text, board }) {
  const picture = new Board(board.side);
  picture.draw(pictureOf(board));
  const caption = html("figcaption", "", html("h3", "", title), html("p", "", text));
  return html("figure", "card", picture.element, caption);
}

export function rulesSection() {
  const figures = html("div", "rules", ...words.rules.map(drawn));
  return html("section", "", html("h2", "", _("How to play")), figures);
}

export function openRules() {
  const figures = html("div", "rules", ...[...words.rules, ...words.signs].map(drawn));
  openDialog(_("How to play"), "wide", html("div", { class: "scroller", tabindex: 0 }, figures));
}
