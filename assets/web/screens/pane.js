// The board in a game: what the player points at, what that would do, and why not.

import { Board, outlineOf, pictureOf } from "../board.js";
import { CellControls } from "../controls.js";
import { html } from "../dom.js";
import { playSound } from "../sound.js";
import { COLOURS, other } from "../state.js";
import { _, fill, words } from "../words.js";

/** @import {Picture} from "../board.js" */
/** @import {Colour} from "../messages.js" */
/** @import {BoardData, Remark} from "../scenes.js" */
/** @import {MatchState} from "../state.js" */

/** @typedef {{marks: Picture, remark?: Remark}} Explanation */

const DWELL_MS = 450;
const TOUCH_REMARK_MS = 6000;

export class BoardPane {
  #match;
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
   * @param {MatchState} match
   * @param {() => void} changed
   */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
    this.#board = new Board(match.state.side);
    this.element = html("div", "pane", this.#board.element);
    this.#board.fit(this.element);
    this.#controls = new CellControls(
      this.#board,
      {
        point: (cell, by, isTap) => this.#point(cell, by, isTap),
        choose: (cell) => this.#choose(cell),
        // A turn over days is looked over as a whole, so there one tap is enough.
        isShown: (cell) => (match.state.days ? match.legal.includes(cell) : cell === this.#shown),
      },
      _("Board"),
    );
  }

  /** The cell where a finger has put a stone that waits to be confirmed. */
  get #shown() {
    const { cell = "", by = "" } = this.#pointed ?? {};
    return by === "touch" && this.#match.legal.includes(cell) ? cell : null;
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
    if (cell && isTap && cell in this.#match.triangles) playSound("refuse");
    this.#changed();
  }

  /** @param {string} cell */
  #choose(cell) {
    if (this.#match.legal.includes(cell)) {
      this.#match.play(cell);
    } else {
      this.#pointed = {
        cell,
        by: this.#pointed?.by ?? "mouse",
        since: performance.now(),
        isRefused: true,
      };
      if (this.#match.legal.length) playSound("refuse");
    }
    this.#changed();
  }

  /** @param {Colour} colour With any that are on their way. */
  #stones(colour) {
    return [
      ...(this.#data[colour] ?? []),
      ...(colour === this.#match.you ? this.#match.planned : []),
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
    return shared.find((at) => this.#stoneAt(at) === this.#match.you) ?? stone;
  }

  /** @returns {Explanation} */
  #explain() {
    if (!this.#pointed) return { marks: {} };
    const { legal, triangles, you } = this.#match;
    const { cell, by, since, isRefused, wantsArea } = this.#pointed;
    const refusal = (/** @type {string} */ text, /** @type {string[]} */ stones = []) => ({
      marks: { refused: [cell, ...stones] },
      remark: { text, is_warning: true },
    });
    if (you && legal.includes(cell)) {
      const remark = by === "touch" ? { text: _("Tap again to place it.") } : undefined;
      return { marks: { ghost: { cell, colour: you } }, remark };
    }
    if (by === "touch" && performance.now() - since > TOUCH_REMARK_MS) return { marks: {} };
    const area = this.#areaAt(cell);
    const isPlaying = you && !this.#match.state.result;
    const isAsked = isPlaying && (isRefused || (by === "touch" && !(wantsArea && area)));
    if (this.#stoneAt(cell)) return isAsked ? refusal(words.refusals.occupied) : { marks: {} };
    if (cell in triangles && !(wantsArea && area)) {
      const [first, second = this.#cornerBetween(cell, first)] = triangles[cell];
      return refusal(fill(words.refusals.triangle, { first, second }), [first, second]);
    }
    if (isAsked && legal.length) return refusal(words.refusals.not_adjacent);
    if (isAsked && !this.#match.plan) return refusal(words.refusals.not_your_turn);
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
    const facts = [owner && ground, cell in this.#match.triangles && _("would make a triangle")];
    return facts.filter(Boolean).join(", ");
  }

  /**
   * @param {BoardData} data With ground in danger, it is about a question, and nothing else shows.
   * @param {string} sentence The one on show, unless a cell is being explained.
   */
  update(data, sentence) {
    this.#data = data;
    const match = this.#match;
    const { view, legal, planned, plan, you } = match;
    const [black, white] = COLOURS.map((colour) => this.#stones(colour));
    const position = `${black.length} ${white.length} ${legal.length > 0} ${data.tallies}`;
    // What was pointed at before a move must not be confirmed, or explained, after it.
    if (position !== this.#position && this.#pointed) {
      const { cell, by } = this.#pointed;
      this.#pointed = by === "keys" ? { cell, by, since: 0 } : null;
    }
    this.#position = position;
    const { marks, remark } = data.danger ? { marks: {}, remark: undefined } : this.#explain();
    this.remark = remark;
    const sent = view.left === 1 && !view.setup ? (data.last ?? []) : [];
    /** @type {Picture} */
    const picture = {
      ...pictureOf(data, you ? other(you) : undefined),
      black,
      white,
      legal: view.setup || data.danger ? [] : legal,
      last: planned.length ? [...sent, ...planned] : data.last,
      unsent: plan?.isDraft || !match.isCurrent ? planned : [],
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
