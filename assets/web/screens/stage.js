// Draws a playroom's scenes that have a board: a lesson, a puzzle, a game or a review's moment.

import { ask, cap, face, html, iconButton, refill } from "../dom.js";
import { audibleOn, playGains } from "../sound.js";
import { COLOURS } from "../state.js";
import { words } from "../words.js";
import { celebrate, spores } from "./cheer.js";
import { showChoices } from "./choices.js";
import { goalsList } from "./ladder.js";
import { openMenu } from "./menu.js";
import { BoardPane } from "./pane.js";
import { playersPart } from "./players.js";

/** @import {Bar, BoardData, Choice, Confirmation, Score, StageScene} from "../scenes.js" */
/** @import {Act} from "./choices.js" */
/** @import {Aside, Host, ScenePart} from "./playroom.js" */

/** The pane's `Hand`, for a board whose rules are all at the other end. */
class StageHand {
  /** @type {string[]} */ planned = [];
  /** @type {string[]} */ cells = [];
  /** @type {string[] | undefined} */ refused;

  /**
   * @param {StageScene} scene
   * @param {(cell: string) => void} play
   */
  constructor(scene, play) {
    this.scene = scene;
    this.side = scene.board.side;
    this.play = this.refuse = play;
  }

  get you() {
    const { is_open, mover = null } = this.scene.board;
    return is_open ? mover : null;
  }

  get legal() {
    const {
      asks_for_cell,
      is_open,
      is_setup,
      legal = [],
      goal,
      black = [],
      white = [],
    } = this.scene.board;
    if (asks_for_cell) return this.cells;
    if (!is_open || !is_setup) return is_open ? legal : [];
    const isFree = (/** @type {string} */ cell) => ![...black, ...white].includes(cell);
    return (goal ?? this.cells).filter((cell) => isFree(cell) && !(cell in this.triangles));
  }

  get triangles() {
    return this.scene.board.triangles ?? {};
  }

  get idleText() {
    return this.you && !this.isOneTap() ? "" : null;
  }

  /** A slip costs nothing in a lesson. */
  isOneTap() {
    return Boolean(this.scene.is_plain && !this.scene.cards);
  }

  /** @param {BoardData} data */
  marksOn({ refused }) {
    return { refused: this.refused?.length ? this.refused : refused };
  }
}

/** @param {Score} score */
function scoreLine(score) {
  const figures = COLOURS.map((colour) =>
    html(
      "span",
      "",
      cap(colour),
      html("span", "unseen", words.colours[colour]),
      `${score[colour]}`,
    ),
  );
  return html("p", "score", score.caption, html("span", "", ...figures));
}

/** @param {Bar[]} bars */
function barList(bars) {
  const max = Math.max(1, ...bars.map(({ count }) => count));
  const line = (/** @type {Bar} */ { label, count, is_answer }) => {
    const meter = html("progress", { max, value: count, "aria-hidden": "true" });
    return html("li", is_answer ? "answer" : "", label, meter, `${count}`);
  };
  return html("ul", "bars", ...bars.map(line));
}

/**
 * All that is said beside the board. A passing remark takes the place of the main sentence.
 * @param {StageScene} scene
 * @param {string} remark
 */
function speech({ voice, status, outcome, banner, ...scene }, remark) {
  const headline = outcome?.headline ?? status.headline;
  const isQuiet = !outcome && (scene.is_plain || scene.type === "room");
  const own = outcome ? outcome.verdict : (banner?.text ?? voice?.text ?? scene.text);
  const isCount = scene.cards && scene.score?.measure !== "outlook";
  const said = html(
    "div",
    "",
    html("p", "unseen", scene.narration),
    html("p", isQuiet ? "unseen" : "title", html("strong", "", headline)),
    scene.grade_text && html("p", `grade ${scene.grade}`, scene.grade_text),
    html("p", "words", remark || own || status.sentence.text),
    outcome && voice && html("p", "note", `“${voice.text}”`),
    scene.text && html("p", "note", status.sentence.text),
    scene.goals && goalsList(scene.goals),
    ...(scene.notes ?? []).map((note) => html("p", "note", note)),
    scene.bars && barList(scene.bars),
    scene.score && !outcome && (!isCount || scene.count) && scoreLine(scene.score),
  );
  return [voice ? face(voice.face, voice.mood) : cap(status.colour ?? "black"), said];
}

/**
 * @param {StageScene} first
 * @param {Host} host
 * @param {Act} act
 * @returns {ScenePart<StageScene>}
 */
export function stagePart(first, host, act) {
  const hand = new StageHand(first, (cell) => host.playroom.tap({ cell }));
  const pane = new BoardPane(hand, host.changed);
  hand.cells = pane.cells;
  const players = first.cards && playersPart(first.cards, () => 0);
  const status = html("div", { class: "speech card", role: "status", tabindex: 0 });
  const [buttons, links] = [html("div", "row"), html("div", "links")];
  /** @type {((choices: Choice[]) => void) | undefined} */
  let updateMenu;
  /** @type {Confirmation | undefined} */
  let question;
  const menu = iconButton("menu", first.menu_title ?? "", () => {
    updateMenu = openMenu(host, act, hand.scene);
    host.changed();
  });
  const foot = html("div", "foot", status, links, html("div", "row", menu, buttons));
  const element = html(
    "div",
    `stage ${first.type === "end" ? "game" : first.type}-stage`,
    players?.element,
    pane.element,
    foot,
  );

  /** @type {Act} A question about the position comes with a board, to show the way in. */
  function choose(choice) {
    const { passing } = hand.scene;
    const asks = choice.key === passing?.key && passing.asks;
    if (!asks) return act(choice);
    const dialog = ask(asks, () => act(choice));
    question = asks;
    dialog.classList.add("about-position");
    dialog.addEventListener("close", () => (question = undefined));
  }

  /** @type {(scene: StageScene, aside?: Aside) => void} */
  function update(scene, aside) {
    const before = hand.scene;
    [hand.scene, hand.refused] = [scene, aside?.refused];
    if (scene.outcome && !before.outcome) celebrate(scene.outcome, pane.element);
    else playGains(audibleOn(before.board), audibleOn(scene.board));
    if (!scene.cards && scene.voice?.mood === "gloating" && before.voice?.mood !== "gloating") {
      pane.element.querySelector(".spores")?.remove();
      pane.element.append(spores());
    }
    const about = [scene.voice?.text, scene.text, ...(scene.bars ?? []).map(({ label }) => label)];
    pane.update(question?.board ?? scene.board, aside?.text ?? about.join(" "));
    const remark = aside?.text ?? pane.remark?.text ?? "";
    const { rows = [], passing, banner } = scene;
    refill(status, [{ ...scene, board: null, rows: null }, remark], () => speech(scene, remark));
    element.classList.toggle("simple", Boolean(scene.is_plain));
    element.classList.toggle("ended", Boolean(scene.outcome));
    status.classList.toggle("plain", Boolean(scene.is_plain));
    if (scene.cards) players?.update(scene.cards, Boolean(question));
    const [main = [], ...lesser] = scene.cards ? rows : [rows.flat()];
    const inMenu = [...main.slice(2), ...lesser.flat()];
    const pass = passing ? [{ ...passing, asks: undefined }] : [];
    const inRow = scene.cards ? main.slice(0, 2) : main;
    showChoices(buttons, choose, banner?.choices ?? [...inRow, ...pass]);
    showChoices(links, act, scene.links ?? [], "small");
    menu.hidden = !scene.menu?.length;
    updateMenu?.([...inMenu, ...(scene.menu ?? [])]);
  }
  return { element, update };
}
