// The two players' cards: name, safe cells or final score, and clock.

import { cap, face, html, refill, setText } from "../dom.js";
import { _, timeText, words } from "../words.js";

/** @import {Card, Countdown} from "../scenes.js" */
/** @typedef {(clock: Countdown) => number} SecondsLeft */

const TENTHS_BELOW_SECONDS = 10;

/**
 * @param {Card} first
 * @param {SecondsLeft} secondsLeft
 */
function playerCard({ colour }, secondsLeft) {
  const [name, note, figure] = [html("p", "name"), html("p", "detail"), html("p", "figure")];
  const label = words.colours[colour];
  const group = { class: `player card ${colour}`, role: "group", "aria-label": label };
  const portrait = html("div", "portrait");
  const element = html("div", group, portrait, name, note, figure);

  /**
   * @param {Card} card
   * @param {boolean} isCountUp Then the safe cells would be a second answer to one question.
   */
  function update(card, isCountUp) {
    refill(portrait, [card.face, card.mood], () => [face(card.face ?? {}, card.mood), cap(colour)]);
    // A number tells namesakes apart, so it is never the part that is cut off.
    const [, stem, number] = card.name.match(/^(.*?)( \d{1,3})?$/s) ?? [];
    refill(name, [card.name, card.is_you], () => [
      html("bdi", "", stem),
      number && html("span", "", number),
      card.is_you && html("small", "", _("You")),
    ]);
    setText(note, card.note || (!isCountUp && card.tally) || card.facts || "");
    const left = card.clock ? secondsLeft(card.clock) : Infinity;
    const time =
      left < TENTHS_BELOW_SECONDS ? (Math.floor(10 * left) / 10).toFixed(1) : timeText(left);
    setText(figure, card.total ?? (card.clock ? time : ""));
    element.classList.toggle("counted", Boolean(card.total));
    element.classList.toggle("active", Boolean(card.is_lit));
    element.classList.toggle("short-of-time", !card.total && left < (card.clock?.low ?? 0));
  }

  return { element, update };
}

/**
 * @param {Card[]} first
 * @param {SecondsLeft} secondsLeft
 */
export function playersPart(first, secondsLeft) {
  const cards = first.map((card) => playerCard(card, secondsLeft));
  return {
    element: html("div", "players", ...cards.map((card) => card.element)),
    update: (/** @type {Card[]} */ now, /** @type {boolean} */ isCountUp) =>
      now.forEach((card, index) => cards[index].update(card, isCountUp)),
  };
}
