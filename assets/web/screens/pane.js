// The board in a game: what the player points at, what that would do, and why not.

import { Board, outlineOf, pictureOf } from "../board.js";
import { CellControls } from "../controls.js";
import { html } from "../dom.js";
import { signNames } from "../signs.js";
import { playSound } from "../sound.js";
import { COLOURS, other } from "../state.js";
import { _, fill, words } from "../words.js";

/** @import {Picture} from "../board.js" */
/** @import {Colour, Triangles} from "../messages.js" */
/** @import {BoardData, Remark} from "../scenes.js" */

/** @typedef {{marks: Picture, remark?: Remark}} Explanation */

/**
 * Whoever takes the stones: a match, or an activity in a playroom.
 * @typedef {object} Hand
 * @property {number} side
 * @property {Colour | null} you
 * @property {string[]} legal
 * @property {Triangles} triangles
 * @property {string[]} planned Stones that are on their way.
 * @property {string | null} idleText What a press is told with no legal cell. With null, none is refused.
 * @property {(cell: string) => boolean} isOneTap Whether a finger need not confirm it.
 * @property {(data: BoardData) => Picture} marksOn
 * @property {(cell: string) => void} play
 * @property {(cell: string) => void} [refuse]
 */

const DWELL_MS = 450;
const TOUCH_REMARK_MS = 6000;

export class BoardPane {
  #hand;
  #changed;
  #board;
  #controls;
  /** @type {{cell: string, by: string, since: number, isRefused?: boolean, wantsArea?: boolean} | null} */
  #pointed = null;
  #position = "";
  #drawn = "";
  /** @type {BoardData} */
  #data = { side: 0 };
  /** @type {Remark | undefined} About the cell that is pointed at. */
  remark;

  /**
   * @param {Hand} hand
   * @param {() => void} changed
   */
  constructor(hand, changed) {
    this.#hand = hand;
    this.#changed = changed;
    this.#board = new Board(hand.side);
    this.element = html("div", "pane", this.#board.element);
    this.#board.fit(this.element);
    this.#controls = new CellControls(
      this.#board,
      {
        point: (cell, by, isTap) => this.#point(cell, by, isTap),
        choose: (cell) => this.#choose(cell),
        isShown: (cell) => hand.isOneTap(cell) || cell === this.#shown,
      },
      _("Board"),
    );
  }

  /** The cell where a finger has put a stone that waits to be confirmed. */
  get #shown() {
    const { cell = "", by = "" } = this.#pointed ?? {};
    return by === "touch" && this.#hand.legal.includes(cell) ? cell : null;
  }

  get cells() {
    return [...this.#board.places.keys()];
  }

  get isWaitingToConfirm() {
    return Boolean(this.#shown);
  }

  confirm() {
    if (this.#shown) this.#choose(this.#shown);
  }

  /**
   * @param {string | null} cell
   * @param {string} by
   * @param {boolean} isTap A second tap on a refused cell shows its area in place of the reason.
   */
  #point(cell, by, isTap = false) {
    const before = this.#pointed;
    const isSame = cell === before?.cell && by === before.by;
    if (isSame && isTap) [before.since, before.wantsArea] = [performance.now(), !before.wantsArea];
    if (cell ? isSame : by !== before?.by) return;
    this.#pointed = cell ? { cell, by, since: performance.now() } : null;
    if (cell && isTap && cell in this.#hand.triangles) playSound("refuse");
    this.#changed();
  }

  /** @param {string} cell */
  #choose(cell) {
    if (this.#hand.legal.includes(cell)) {
      this.#hand.play(cell);
      if (this.#pointed?.by === "touch") this.#pointed = null;
    } else if (this.#hand.refuse) {
      this.#hand.refuse(cell);
    } else {
      this.#pointed = {
        cell,
        by: this.#pointed?.by ?? "mouse",
        since: performance.now(),
        isRefused: true,
      };
      if (this.#hand.legal.length) playSound("refuse");
    }
    this.#changed();
  }

  /** @param {Colour} colour With any that are on their way. */
  #stones(colour) {
    return [
      ...(this.#data[colour] ?? []),
      ...(colour === this.#hand.you ? this.#hand.planned : []),
    ];
  }

  /** @param {string} cell */
  #stoneAt(cell) {
    return COLOURS.find((colour) => this.#stones(colour).includes(cell));
  }

  /** @param {string} cell */
  #areaAt(cell) {
    const { areas = [], area_texts = [] } = this.#data;
    const index = areas.findIndex((area) => area.cells.includes(cell));
    return area_texts[index] ? { ...areas[index], text: area_texts[index] } : undefined;
  }

  /**
   * The third corner of a triangle that the relay has refused.
   * @param {string} cell
   * @param {string} stone
   */
  #cornerBetween(cell, stone) {
    const shared = this.#board.around(cell).filter((at) => this.#board.around(stone).includes(at));
    return shared.find((at) => this.#stoneAt(at) === this.#hand.you) ?? stone;
  }

  /** @returns {Explanation} */
  #explain() {
    if (!this.#pointed) return { marks: {} };
    const { legal, triangles, you, idleText } = this.#hand;
    const { cell, by, since, isRefused, wantsArea } = this.#pointed;
    const refusal = (/** @type {string} */ text, /** @type {string[]} */ stones = []) => ({
      marks: { refused: [cell, ...stones] },
      remark: { text, is_warning: true },
    });
    if (you && legal.includes(cell)) {
      const remark =
        by === "touch" && !this.#hand.isOneTap(cell)
          ? { text: _("Tap again to place it.") }
          : undefined;
      return { marks: { ghost: { cell, colour: you } }, remark };
    }
    if (by === "touch" && performance.now() - since > TOUCH_REMARK_MS) return { marks: {} };
    const area = this.#areaAt(cell);
    const isAsked = idleText !== null && (isRefused || (by === "touch" && !(wantsArea && area)));
    if (this.#stoneAt(cell)) return isAsked ? refusal(words.refusals.occupied) : { marks: {} };
    if (cell in triangles && !(wantsArea && area)) {
      const [first, second = this.#cornerBetween(cell, first)] = triangles[cell];
      return refusal(fill(words.refusals.triangle, { first, second }), [first, second]);
    }
    if (isAsked && legal.length) return refusal(words.refusals.not_adjacent);
    if (isAsked && idleText) return refusal(idleText);
    if (!area || (by === "mouse" && performance.now() - since < DWELL_MS)) return { marks: {} };
    return { marks: { outline: outlineOf(area) }, remark: { text: area.text } };
  }

  /** @param {string} cell For a screen reader. */
  #describe(cell) {
    const stone = this.#stoneAt(cell);
    if (stone) return _("{colour}'s stone", { colour: words.colours[stone] });
    const { footing, owner } = this.#areaAt(cell) ?? {};
    const colour = owner ? words.colours[owner] : "";
    const ground =
      footing === "safe" ? _("safe for {colour}", { colour }) : _("held by {colour}", { colour });
    const facts = [owner && ground, cell in this.#hand.triangles && _("would make a triangle")];
    return [...facts, ...signNames(this.#data, cell)].filter(Boolean).join(", ");
  }

  /**
   * @param {BoardData} data With ways in, it is about a question, and nothing else shows.
   * @param {string} sentence The one on show, unless a cell is being explained.
   */
  update(data, sentence) {
    this.#data = data;
    const { legal, you } = this.#hand;
    const [black, white] = COLOURS.map((colour) => this.#stones(colour));
    const position = `${black.length} ${white.length} ${legal.length > 0} ${data.tallies}`;
    // What was pointed at before a move must not be confirmed, or explained, after it.
    if (position !== this.#position && this.#pointed) {
      const { cell, by } = this.#pointed;
      this.#pointed = by === "keys" ? { cell, by, since: 0 } : null;
    }
    this.#position = position;
    const { marks, remark } = data.ways_in ? { marks: {}, remark: undefined } : this.#explain();
    this.remark = remark;
    /** @type {Picture} */
    const picture = {
      ...pictureOf(data, you ? other(you) : undefined),
      black,
      white,
      ...this.#hand.marksOn(data),
      ...(data.ways_in && { legal: [] }),
      tallies: data.tallies && !data.danger,
      cursor: this.#pointed?.by === "keys" ? this.#pointed.cell : undefined,
      named: this.#board.cellsIn(remark?.text ?? sentence),
      ...marks,
    };
    const drawn = JSON.stringify([picture, legal]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#board.draw(picture);
    this.#controls.update(legal, (cell) => this.#describe(cell));
  }
}
