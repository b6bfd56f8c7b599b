// Draws the ladder: its opponents, and the one who is chosen.

import { button, face, html, refill, svg } from "../dom.js";
import { STAR } from "../signs.js";
import { _ } from "../words.js";
import { showChoices } from "./choices.js";

/** @import {Goal, LadderScene, Rung} from "../scenes.js" */
/** @import {Act} from "./choices.js" */

/** @param {boolean} isWon */
function star(isWon) {
  const picture = {
    class: isWon ? "star won" : "star",
    viewBox: "-.7 -.7 1.4 1.4",
    "aria-hidden": "true",
  };
  return svg("svg", picture, svg("path", { d: STAR }));
}

/** @param {Goal[]} goals */
export function goalsList(goals) {
  const line = (/** @type {Goal} */ [text, isWon]) =>
    html("li", "", star(isWon), text, isWon && html("span", "unseen", `: ${_("done")}`));
  return html("ul", "goals", ...goals.map(line));
}

/**
 * @param {Act} act
 * @param {Rung} rung
 * @param {LadderScene} scene
 */
function rungButton(act, { choice, level, stars, is_open }, { place, goals }) {
  const element = button(face({ level }), () => act(choice), is_open ? "rung" : "rung locked");
  element.append(html("span", "", ...goals.map((_goal, index) => star(index < stars))));
  element.name = choice.key;
  element.setAttribute("aria-label", choice.label);
  element.setAttribute("aria-pressed", `${level === place}`);
  return element;
}

/**
 * @param {Act} act
 * @returns {import("./playroom.js").ScenePart<LadderScene>}
 */
export function ladderPart(act) {
  const [rungs, about] = [html("div", "rungs"), html("div", { class: "opponent", role: "status" })];
  const [buttons, notes] = [html("div", "row"), html("p", "note")];

  /** @param {LadderScene} scene */
  function update(scene) {
    const { place, name, motto, goals, lock, choices = [], links = [] } = scene;
    refill(rungs, [scene.rungs, place], () =>
      scene.rungs.map((rung) => rungButton(act, rung, scene)),
    );
    refill(about, [place, goals], () => [
      html("div", lock ? "locked" : "", face({ level: place }, lock ? "calm" : "gloating")),
      html(
        "div",
        "",
        html("h2", "", name),
        html("p", "place", scene.place_name),
        html("p", "note", motto),
      ),
      goalsList(goals),
    ]);
    showChoices(buttons, act, [...links, ...choices]);
    refill(notes, [lock, scene.notes], () => [lock ?? scene.notes?.join(" · ")]);
  }
  const card = html("section", "card chosen", about, buttons, notes);
  return { element: html("div", "scroll ladder", card, rungs), update };
}
