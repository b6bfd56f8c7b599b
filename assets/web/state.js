// Where a match stands, the stones that are on their way to it, and its chat. It has no socket, no
// display and no rules.

import { words } from "./words.js";

/** @import {BoardData} from "./scenes.js" */
/** @import {Colour, Incoming, Outgoing, State, Triangles, View} from "./messages.js" */

/**
 * Actions that the relay has not confirmed. A draft waits to be looked over and sent.
 * @typedef {{epoch: number, ply: number, actions: string[], isDraft: boolean}} Plan
 * @typedef {{colour: Colour, round: number, text: string, isUnread?: boolean}} ChatLine
 */

export const PASS = "pass";
/** @type {Colour[]} */
export const COLOURS = ["black", "white"];
const MOST_CHAT_LINES = 60;

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export const other = (colour) => (colour === "black" ? "white" : "black");

export class MatchState {
  /** @type {State} */ state;
  /** @type {View} */ view;
  /** @type {Plan | null} */ plan = null;
  /** @type {ChatLine[]} */ chat = [];
  /** Whether the relay has spoken of the match since the link last came up. */
  isCurrent = false;
  /** Whether a scene of it has come. */
  isShown = false;
  /** @type {State} These wait for their scene, so that the three never disagree. */
  #next;
  /** @type {View | null} */
  #nextView = null;
  #send;

  /**
   * @param {State} state
   * @param {(message: Outgoing) => boolean} send
   */
  constructor(state, send) {
    this.state = this.#next = state;
    this.view = { t: "view", left: 0 };
    this.#send = send;
  }

  /** @param {Incoming} message */
  receive(message) {
    switch (message.t) {
      case "state":
        this.#next = message;
        break;
      case "acted": {
        const actions = [...this.#next.actions.slice(0, message.ply), ...message.actions];
        this.#next = { ...this.#next, actions };
        break;
      }
      case "view":
        this.#nextView = message;
        break;
      case "scene":
        if (this.#nextView) this.#moveOn(this.#nextView);
        break;
      case "chat": {
        const { colour, text } = message;
        const line = { colour, text, round: this.#next.round, isUnread: colour !== this.#next.you };
        if (text) this.chat = [...this.chat, line].slice(-MOST_CHAT_LINES);
        break;
      }
      case "error":
        if (["stale", "illegal", "storage"].includes(message.code)) this.plan = null;
    }
  }

  /** @param {View} view */
  #moveOn(view) {
    const wasCurrent = this.isCurrent;
    [this.state, this.view, this.#nextView, this.isCurrent] = [this.#next, view, null, true];
    this.isShown = true;
    this.plan &&= this.#unconfirmed(this.plan);
    if (!wasCurrent && !this.plan?.isDraft) this.#sendPlan(0);
  }

  /** @param {Plan} plan */
  #unconfirmed(plan) {
    const { epoch, actions, result } = this.state;
    const since = actions.slice(plan.ply);
    const isOnCourse = epoch === plan.epoch && since.every((done, i) => done === plan.actions[i]);
    const rest = plan.actions.slice(since.length);
    if (!isOnCourse || result || !rest.length || actions.length < plan.ply) return null;
    return { ...plan, ply: actions.length, actions: rest };
  }

  /** Null for a spectator. */
  get you() {
    return this.state.you ?? null;
  }

  /** The stones of the plan. */
  get planned() {
    return (this.plan?.actions ?? []).filter((action) => action !== PASS);
  }

  /** What the plan's first stone changes, while a second is due. */
  get #afterFirst() {
    const isHalfPlanned = this.view.left === 2 && this.planned.length === 1;
    return isHalfPlanned ? (this.view.then?.[this.planned[0]] ?? {}) : null;
  }

  /** Where this player may place now. */
  get legal() {
    const legal = this.view.legal ?? [];
    if (!this.plan) return legal;
    if (!this.#afterFirst) return [];
    const { opens = [], closes = [] } = this.#afterFirst;
    return [...legal, ...opens].filter(
      (cell) => cell !== this.planned[0] && !closes.includes(cell),
    );
  }

  /** @returns {Triangles} Of one that the plan's stone has made, only that stone is named. */
  get triangles() {
    if (!this.legal.length) return {};
    const closed = (this.#afterFirst?.closes ?? []).map((cell) => [cell, this.planned]);
    return { ...Object.fromEntries(closed), ...this.view.triangles };
  }

  get side() {
    return this.state.side;
  }

  get idleText() {
    if (!this.you || this.state.result) return null;
    return this.plan ? "" : words.refusals.not_your_turn;
  }

  /** @param {string} cell A turn over days is looked over as a whole, so there one tap is enough. */
  isOneTap(cell) {
    return Boolean(this.state.days) && this.legal.includes(cell);
  }

  /** @param {BoardData} data */
  marksOn({ last = [] }) {
    const { view, planned } = this;
    const sent = view.left === 1 && !view.setup ? last : [];
    return {
      legal: view.setup ? [] : this.legal,
      last: planned.length ? [...sent, ...planned] : last,
      unsent: this.plan?.isDraft || !this.isCurrent ? planned : [],
    };
  }

  /** How much of a turn the plan holds, if there is one. */
  get ahead() {
    if (!this.plan) return null;
    if (this.plan.actions.includes(PASS)) return "pass";
    return this.legal.length ? "stone" : "turn";
  }

  get isDraftComplete() {
    return Boolean(this.plan?.isDraft) && !this.legal.length;
  }

  /**
   * The colour that a line's speaker has now: colours swap at each rematch.
   * @param {ChatLine} line
   */
  speaker(line) {
    return (this.state.round - line.round) % 2 ? other(line.colour) : line.colour;
  }

  /** @param {string} action A legal cell, or a pass. */
  play(action) {
    const { epoch, actions, days } = this.state;
    const isDraft = Boolean(days);
    const earlier = this.plan?.actions ?? [];
    this.plan = { epoch, ply: actions.length, actions: [...earlier, action], isDraft };
    if (!isDraft) this.#sendPlan(earlier.length);
  }

  sendDraft() {
    this.plan &&= { ...this.plan, isDraft: false };
    this.#sendPlan(0);
  }

  undoDraft() {
    if (!this.plan?.isDraft) return;
    const actions = this.plan.actions.slice(0, -1);
    this.plan = actions.length ? { ...this.plan, actions } : null;
  }

  /**
   * Each action names its position, so the relay plays none twice.
   * @param {number} first
   */
  #sendPlan(first) {
    if (!this.plan || !this.isCurrent) return;
    const { epoch, ply, actions } = this.plan;
    for (let index = first; index < actions.length; index++) {
      this.#send({ t: "act", epoch, ply: ply + index, action: actions[index] });
    }
  }
}
