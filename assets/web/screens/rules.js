// The rules in three pictures, and the board's signs.

import { stillBoard } from "../board.js";
import { html, openDialog } from "../dom.js";
import { _, words } from "../words.js";

/** @param {import("../scenes.js").Figure} figure */
function drawn({ title, text, board }) {
  const caption = html("figcaption", "", html("h3", "", title), html("p", "", text));
  return html("figure", "card", stillBoard(board), caption);
}

export function rulesSection() {
  const figures = html("div", "rules", ...words.rules.map(drawn));
  return html("section", "", html("h2", "", _("How to play")), figures);
}

export function openRules() {
  const figures = html("div", "rules", ...[...words.rules, ...words.signs].map(drawn));
  return openDialog(
    _("How to play"),
    "wide",
    html("div", { class: "scroller", tabindex: 0 }, figures),
  );
}
