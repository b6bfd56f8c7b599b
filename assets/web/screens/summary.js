// Draws the page that a review opens on.

import { cap, COLOUR_FACES, face, html, refill, svg } from "../dom.js";
import { showChoices } from "./choices.js";
import { thumbnail, tileButton } from "./tiles.js";

/** @import {Side, SummaryScene, TurnCard} from "../scenes.js" */
/** @import {Act} from "./choices.js" */

/** @param {SummaryScene} scene Black's chance fills it from the bottom. */
function graphOf({ graph, turns, graph_caption }) {
  const points = graph.map(([turn, [chance]]) => `${turn} ${1 - chance}`).join("L");
  const frame = { viewBox: `0 0 ${turns} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const area = svg("path", { d: `M0 1L${points}V1Z` });
  const picture = svg("svg", frame, area, svg("path", { class: "even", d: `M0 .5H${turns}` }));
  return html("figure", "graph", picture, html("figcaption", "note", graph_caption));
}

/**
 * @param {Act} act
 * @param {TurnCard} card
 */
function turnButton(act, { choice, board, grade, turn, text, ribbon }) {
  const about = [html("b", "", [turn, ribbon].filter(Boolean).join(" · ")), text];
  const element = tileButton(act, choice, thumbnail(board), ...about);
  element.classList.add(grade);
  return element;
}

/**
 * @param {Act} act
 * @param {Side} side
 */
function sideOf(act, { colour, name, accuracy, turns = [], praise }) {
  const figure = accuracy && html("small", "", accuracy.join(" "));
  return html(
    "section",
    "lists",
    html("h2", "card", cap(colour), html("bdi", "", name), figure),
    ...turns.map((turn) => turnButton(act, turn)),
    praise && html("p", "card end", praise),
  );
}

/**
 * @param {Act} act
 * @returns {import("./playroom.js").ScenePart<SummaryScene>}
 */
export function summaryPart(act) {
  const [course, buttons] = [html("div", { role: "status" }), html("div", "row")];
  const sides = html("div", "sides");

  /** @param {SummaryScene} scene */
  function update(scene) {
    const { lead, problem, progress, onward, graph, title } = scene;
    const isReady = graph.length > 0;
    refill(course, [lead, problem, progress, graph], () => [
      !isReady && face(COLOUR_FACES.black, "thinking"),
      html("p", "title", html("strong", "", problem ?? lead)),
      progress !== undefined && html("progress", { value: progress, "aria-label": title }),
      isReady && graphOf(scene),
    ]);
    showChoices(buttons, act, onward ? [onward] : []);
    refill(sides, scene.sides, () => (isReady ? scene.sides.map((side) => sideOf(act, side)) : []));
  }
  return {
    element: html("div", "scroll", html("div", "card end", course, buttons), sides),
    update,
  };
}
