// Draws a board. It is handed a picture and knows no rules. Sprites are kept by name, so whatever
// is new in a picture is what the style sheet animates. Lengths are in radii of a cell.

import { html, refill, svg } from "./dom.js";
import { shading, signsOver } from "./signs.js";
import { COLOURS, other } from "./state.js";

/** @import {Area, Colour} from "./messages.js" */

/**
 * @typedef {Drawn & import("./scenes.js").Signs} Picture
 */

/**
 * @typedef {object} Drawn
 * @property {string[]} [black]
 * @property {string[]} [white]
 * @property {Area[]} [areas]
 * @property {string[]} [legal]
 * @property {string[]} [last] The latest turn.
 * @property {string[]} [unsent] Stones that the relay does not have yet.
 * @property {boolean} [tallies]
 * @property {boolean} [hides_held]
 * @property {{cell: string, colour: Colour}} [ghost] The stone that a press would place.
 * @property {string[]} [refused] A cell, and then the stones of its triangle if it makes one.
 * @property {{cells: string[], ways?: string[], invader?: Colour, isAtRisk?: boolean}} [outline]
 * @property {string} [cursor]
 * @property {string[]} [named] Cells that a sentence names, since a phone has no coordinates.
 */

/** @typedef {{x: number, y: number, row: number, number: number}} Place */
/** @typedef {{kind: string, x: number, y: number, column: number, delay?: number}} Sprite */

const ROOT_3 = Math.sqrt(3);
const LETTERS = "abcdefghijk";
/** Steps of row and number, clockwise from east. */
const WAYS = [[0, 1], [1, 1], [1, 0], [0, -1], [-1, -1], [-1, 0]]; // prettier-ignore
const VARIANTS = 3;
const DETAILS = ["tile", "clump", "roots", "thread"];
const SMALL_TIE = 6; // cells; a larger tied area is just ground that nobody has yet
const SPREAD_SECONDS = 0.05; // for each radius that safe ground grows
const LEAST_LABELLED_RADIUS = 27; // pixels
const SHARPEN_MS = 1500;
const MOST_COARSE_RADIUS = 72; // the screen's own pixels

/**
 * @param {number} row
 * @param {number} number
 */
const cellName = (row, number) => `${LETTERS[row]}${number + 1}`;

/**
 * @param {{x: number, y: number}} centre
 * @param {number} degrees
 * @param {number} distance
 */
function towards({ x, y }, degrees, distance) {
  const angle = (degrees * Math.PI) / 180;
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)].map((n) => n.toFixed(3));
}

/**
 * @param {Place[]} places
 * @param {number} radius
 */
function hexagons(places, radius) {
  const corners = (/** @type {Place} */ at) => WAYS.map((_, i) => towards(at, 30 + 60 * i, radius));
  return places.map((at) => `M${corners(at).join("L")}Z`).join("");
}

/**
 * @param {string} kind
 * @param {string} d
 */
const path = (kind, d) => svg("path", { class: kind, d: d || undefined });

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 */
export function setNumbers(element, numbers) {
  for (const [name, n] of Object.entries(numbers)) element.style.setProperty(`--${name}`, `${n}`);
}

/**
 * @param {import("./scenes.js").BoardData} board
 * @param {Colour} [invader] Who could use its ways in.
 * @returns {Picture}
 */
export function pictureOf(board, invader) {
  const area = board.areas?.[(board.outlined ?? 0) - 1];
  const atRisk = board.danger && {
    cells: board.danger,
    ways: board.ways_in,
    invader,
    isAtRisk: true,
  };
  return { ...board, outline: atRisk ?? (area && outlineOf(area)) };
}

/** @param {Area} area */
export const outlineOf = ({ cells, ways, owner }) => ({
  cells,
  ways,
  invader: owner && other(owner),
});

export class Board {
  /** @type {Map<string, Place>} */
  places = new Map();
  /** @type {Map<string, HTMLElement>} */
  #sprites = new Map();
  #layer = html("div", "sprites");
  #under;
  #over;
  #isDrawn = false;

  /**
   * @param {number} side
   * @param {boolean} isSmall Then it has no fine detail, as a list may have dozens.
   */
  constructor(side, isSmall = false) {
    this.side = side;
    this.isSmall = isSmall;
    for (let row = 0; row < 2 * side - 1; row++) {
      for (let number = 0; number < 2 * side - 1; number++) {
        if (Math.abs(row - number) >= side) continue;
        this.places.set(cellName(row, number), { ...this.#centre(row, number), row, number });
      }
    }
    this.width = ROOT_3 * (2 * side - 1) + 0.4;
    this.height = 3 * side - 0.55;
    const viewBox = `${-this.width / 2} ${-this.height / 2} ${this.width} ${this.height}`;
    const sheet = (/** @type {string} */ kind) => svg("svg", { class: kind, viewBox });
    const all = [...this.places.values()];
    const ground = sheet("ground");
    ground.append(path("rim", hexagons(all, 1.19)), path("gap", hexagons(all, 1.14)));
    ground.append(path("cells", hexagons(all, 0.93)), this.#labels());
    this.#under = sheet("under");
    this.#over = sheet("over");
    this.#layer.append(ground, this.#under, this.#over);
    this.#layer.setAttribute("aria-hidden", "true");
    this.element = html("div", "board", this.#layer);
    setNumbers(this.element, { width: this.width, height: this.height });
  }

  /**
   * @param {number} row
   * @param {number} number
   */
  #centre(row, number) {
    const middle = this.side - 1;
    return { x: ROOT_3 * (number - row / 2 - middle / 2), y: 1.5 * (row - middle) };
  }

  #labels() {
    const labels = svg("g", { class: "labels" });
    for (let index = 0; index < 2 * this.side - 1; index++) {
      const first = Math.max(0, index - this.side + 1);
      const [from, to] = [0.76, 0.62].map((out) => this.#centre(first - out, index));
      labels.append(
        this.text(this.#centre(index, first - 0.88), LETTERS[index]),
        this.text(this.#centre(first - 1, index), `${index + 1}`),
        path("", `M${from.x} ${from.y}L${to.x} ${to.y}`),
      );
    }
    return labels;
  }

  /**
   * Set large and scaled down, as browsers have a least size of type.
   * @param {{x: number, y: number}} at
   * @param {string} text
   */
  text({ x, y }, text, kind = "") {
    return svg("text", { class: kind, transform: `translate(${x} ${y}) scale(0.02)` }, text);
  }

  /** @param {HTMLElement} room Keeps the board as large as fits in this. */
  fit(room) {
    new ResizeObserver(([{ contentRect }]) => {
      const within = (/** @type {number} */ margin) =>
        Math.min(
          contentRect.width / (this.width + margin),
          contentRect.height / (this.height + margin),
        );
      const isLabelled = within(1.4) >= LEAST_LABELLED_RADIUS;
      const radius = within(isLabelled ? 1.4 : 0);
      this.element.style.setProperty("--radius", `${radius}px`);
      this.element.classList.toggle("labelled", isLabelled);
      if (radius * devicePixelRatio > MOST_COARSE_RADIUS)
        setTimeout(() => this.#sharpen(), SHARPEN_MS);
    }).observe(room);
  }

  /** The finer sprites are fetched last and shown once they have come, so play never waits. */
  #sharpen() {
    const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const image = new Image();
    image.addEventListener("load", () => this.element.classList.add("fine"));
    image.src = new URL(`art/board-${theme}-fine.webp`, import.meta.url).href;
  }

  /** @param {string} cell */
  at(cell) {
    return /** @type {Place} */ (this.places.get(cell));
  }

  /**
   * Names clockwise from east, some of which may be off the board.
   * @param {string} cell
   */
  around(cell) {
    const { row, number } = this.at(cell);
    return WAYS.map(([down, along]) => cellName(row + down, number + along));
  }

  /** @param {Picture} picture */
  draw(picture) {
    const sprites = [...this.#ground(picture), ...this.#fungus(picture)];
    const isDetail = (/** @type {Sprite} */ { kind }) => this.isSmall && DETAILS.includes(kind);
    this.#placeSprites(new Map(sprites.filter(([, sprite]) => !isDetail(sprite))));
    refill(this.#under, [picture.legal, picture.outline, picture.reason, picture.forecast], () =>
      this.#marksUnder(picture),
    );
    refill(this.#over, picture, () => this.#marksOver(picture));
    this.#isDrawn = true;
  }

  /** @param {Map<string, Sprite>} wanted */
  #placeSprites(wanted) {
    for (const [name, element] of this.#sprites) {
      if (wanted.has(name)) continue;
      element.remove();
      this.#sprites.delete(name);
    }
    for (const [name, { kind, x, y, column, delay = 0 }] of wanted) {
      if (this.#sprites.has(name)) continue;
      const element = html("i", `sprite ${kind}${this.#isDrawn ? " new" : ""}`);
      setNumbers(element, { x, y, column, delay });
      this.#layer.append(element);
      this.#sprites.set(name, element);
    }
  }

  /**
   * @param {string} kind
   * @param {string} cell
   * @param {Colour} [colour]
   * @param {Partial<Sprite> & {variant?: number}} [more]
   * @returns {[string, Sprite]}
   */
  #sprite(kind, cell, colour = "black", more = {}) {
    const { x, y, row, number } = this.at(cell);
    const variant = more.variant ?? (row * row + 2 * number + row * number) % VARIANTS;
    const column = VARIANTS * COLOURS.indexOf(colour) + variant;
    return [`${kind} ${cell} ${column}`, { kind, x, y, column, ...more }];
  }

  /** @param {Picture} picture */
  *#ground({ areas = [], last = [], black = [], white = [], hides_held }) {
    for (const cell of this.places.keys()) yield this.#sprite("tile", cell);
    const origin = last.length ? this.at(last[last.length - 1]) : { x: 0, y: 0 };
    for (const { cells, footing, owner, grip = 0 } of areas) {
      for (const cell of cells.filter((name) => !black.includes(name) && !white.includes(name))) {
        if (footing === "safe") {
          const { x, y } = this.at(cell);
          const delay = SPREAD_SECONDS * Math.hypot(x - origin.x, y - origin.y);
          yield this.#sprite("mat", cell, owner, { delay });
          yield this.#sprite("clump", cell, owner, { delay, y: y + 0.36 });
        } else if (footing === "held" && !hides_held) {
          yield this.#sprite("held", cell, owner, { variant: grip });
        } else if (footing === "tied" && cells.length <= SMALL_TIE) {
          yield this.#sprite("tied", cell, "white", { variant: 0 });
        }
      }
    }
  }

  /** @param {Picture} picture */
  *#fungus(picture) {
    for (const colour of COLOURS) {
      const stones = picture[colour] ?? [];
      for (const cell of stones) {
        const isImagined = picture.imagined?.includes(cell);
        if (!isImagined) yield this.#sprite("roots", cell, colour);
        yield this.#sprite(isImagined ? "stone imagined" : "stone", cell, colour);
        for (const [way, friend] of this.around(cell).slice(0, 3).entries()) {
          if (!stones.includes(friend)) continue;
          const [from, to] = [this.at(cell), this.at(friend)];
          const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
          yield this.#sprite("thread", cell, colour, { ...middle, variant: way });
        }
      }
    }
    if (picture.ghost) yield this.#sprite("ghost", picture.ghost.cell, picture.ghost.colour);
  }

  /**
   * @param {string} kind
   * @param {string[]} cells
   * @param {number} radius
   */
  hexagons(kind, cells, radius) {
    const places = cells.map((cell) => this.at(cell));
    return path(kind, hexagons(places, radius));
  }

  /** @param {Picture} picture */
  #marksUnder(picture) {
    const { legal = [], areas = [], outline } = picture;
    const safe = areas.flatMap((area) => (area.footing === "safe" ? area.cells : []));
    const [wasteful, useful] = [true, false].map((isSafe) =>
      legal.filter((cell) => safe.includes(cell) === isSafe),
    );
    const dot = (/** @type {string} */ cell) => `M${this.at(cell).x} ${this.at(cell).y}h0`;
    return [
      ...shading(this, picture),
      outline?.isAtRisk && this.hexagons("risk", outline.cells, 1),
      path("legal", useful.map(dot).join("")),
      path("legal wasteful", wasteful.map(dot).join("")),
    ];
  }

  /** @param {Picture} picture */
  #marksOver(picture) {
    const { last = [], unsent = [], ghost, refused, outline, cursor } = picture;
    const ring = (/** @type {string} */ kind, /** @type {string} */ cell) =>
      svg("circle", { class: kind, cx: this.at(cell).x, cy: this.at(cell).y, r: 0.8 });
    return [
      ...(outline ? this.#outline(outline, picture) : []),
      ...last.filter((cell) => !unsent.includes(cell)).map((cell) => ring("last", cell)),
      ...unsent.map((cell) => ring("unsent", cell)),
      ghost && !refused && ring("aim", ghost.cell),
      ...(picture.tallies ? this.#tallies(picture) : []),
      ...signsOver(this, picture),
      ...(refused ? this.#refusal(refused) : []),
      cursor && this.hexagons("cursor", [cursor], 0.97),
      ...(picture.named ?? []).map((cell) => this.#nameTag(cell)),
    ];
  }

  /** @param {string} cell */
  #nameTag(cell) {
    const { x, y } = this.at(cell);
    const tag = svg("rect", { x: -0.56, y: -0.3, width: 1.12, height: 0.6, rx: 0.3 });
    const transform = `translate(${x} ${y + 0.6})`;
    return svg("g", { class: "name-tag", transform }, tag, this.text({ x: 0, y: 0 }, cell));
  }

  /** @param {string} sentence */
  cellsIn(sentence) {
    return (sentence.match(/\b[a-k]\d+\b/g) ?? []).filter((name) => this.places.has(name));
  }

  /** @param {string[]} cells */
  #refusal(cells) {
    const corners = cells.map((cell) => `${this.at(cell).x} ${this.at(cell).y}`);
    const arm = (/** @type {number} */ degrees) => towards(this.at(cells[0]), degrees, 0.36);
    const cross = `M${arm(45)}L${arm(225)}M${arm(135)}L${arm(315)}`;
    const shape = cells.length > 1 ? `M${corners.join("L")}Z` : cross;
    return [path("casing", shape), path("refused", shape)];
  }

  /**
   * An area's edge, and an arrow into each way in.
   * @param {NonNullable<Picture["outline"]>} outline
   * @param {Picture} picture
   */
  #outline({ cells, ways = [], invader = "black", isAtRisk }, picture) {
    const sides = cells.flatMap((cell) =>
      this.around(cell).map((beyond, way) => {
        const [from, to] = [-30, 30].map((turn) => towards(this.at(cell), 60 * way + turn, 1));
        return cells.includes(beyond) ? "" : `M${from}L${to}`;
      }),
    );
    const arrows = ways.map((cell) => {
      const from = this.around(cell).findIndex((beyond) => picture[invader]?.includes(beyond));
      const [x, y] = towards(this.at(cell), 60 * from, 0.55);
      const transform = `translate(${x} ${y}) rotate(${60 * from + 180})`;
      const d = "M.5 0L0 .38V.14H-.42V-.14H0V-.38Z";
      return svg("path", { class: `way ${invader}`, d, transform });
    });
    const edge = sides.join("");
    return [path("casing", edge), path(isAtRisk ? "edge at-risk" : "edge", edge), ...arrows];
  }

  /**
   * The stones on each contested area's border, near its middle and clear of other marks.
   * @param {Picture} picture
   */
  #tallies({ areas = [], legal = [], ghost, refused = [], unsent = [], ...signs }) {
    const { target = [], goal = [], advice = [] } = signs;
    const contested = areas.filter(({ footing }) => footing === "held" || footing === "tied");
    return contested.map(({ cells, black = 0, white = 0 }) => {
      const mean = (/** @type {"x" | "y"} */ axis) =>
        cells.reduce((sum, cell) => sum + this.at(cell)[axis], 0) / cells.length;
      const [x, y] = [mean("x"), mean("y")];
      const cost = (/** @type {string} */ cell) =>
        Math.hypot(this.at(cell).x - x, this.at(cell).y - y) + (legal.includes(cell) ? 99 : 0);
      const cell = cells.reduce((best, next) => (cost(next) < cost(best) ? next : best));
      if (
        cells.length < 2 ||
        [ghost?.cell, refused[0], ...unsent, ...target, ...goal, ...advice].includes(cell)
      )
        return null;
      const at = this.at(cell);
      const transform = `translate(${at.x} ${at.y + (legal.includes(cell) ? 0.62 : 0)})`;
      const half = Math.max(black, white) > 9 ? 1.02 : 0.78;
      const pill = svg(
        "g",
        { class: "tally" },
        svg("rect", { x: -half, y: -0.34, width: 2 * half, height: 0.68, rx: 0.34 }),
        svg("circle", { class: "black", cx: 0.24 - half, r: 0.13 }),
        this.text({ x: 0.19 - half / 2, y: 0 }, `${black}`, "black"),
        svg("circle", { class: "white", cx: 0.17, r: 0.13 }),
        this.text({ x: 0.11 + half / 2, y: 0 }, `${white}`, "white"),
      );
      return svg("g", { transform }, pill);
    });
  }
}

/**
 * One that is only looked at. The style sheet gives its radius.
 * @param {import("./scenes.js").BoardData} data
 */
export function stillBoard(data, isSmall = false) {
  const board = new Board(data.side, isSmall);
  board.draw(pictureOf(data));
  return board.element;
}
