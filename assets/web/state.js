// One match as this player knows it: what the relay has said, and the stones that are on their
// way. It has no socket, no display and no rules.

/** @import {Colour, Incoming, OfferKind, Outgoing, State, Triangles, View} from "./messages.js" */

/**
 * Actions that the relay has not confirmed. A draft waits to be looked over and sent.
 * @typedef {{epoch: number, ply: number, actions: string[], isDraft: boolean}} Plan
 * @typedef {{colour: Colour, round: number, text: string}} ChatLine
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
  /** @type {string[]} What has happened since a screen last emptied this: error codes too. */
  news = [];
  present = COLOURS;
  spectators = 0;
  mayType = false;
  /** @type {number | null} When the win may be claimed. */
  claimAt = null;
  /** Whether the relay has spoken of the match since the link last came up. */
  isCurrent = false;
  /** @type {State} Waits for its view, so that the two never disagree. */
  #next;
  #timedAt = Date.now();
  /** @type {number | null} */
  #frozenAt = null;
  #isWithdrawing = false;
  #send;

  /**
   * @param {State} state
   * @param {(message: Outgoing) => boolean} send
   */
  constructor(state, send) {
    this.state = this.#next = state;
    this.view = { t: "view", turn: 0, stones: 0, left: 0, totals: [0, 0] };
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
        this.#next = { ...this.#next, actions, clock: message.clock, offer: null };
        break;
      }
      case "view":
        this.#moveOn(message);
        break;
      case "presence":
        this.present = message.present;
        this.spectators = message.spectators;
        this.mayType = !message.phrases_only;
        this.claimAt = message.claim_in == null ? null : Date.now() + message.claim_in;
        break;
      case "chat": {
        const line = { colour: message.colour, round: this.#next.round, text: message.text };
        this.chat = [...this.chat, line].slice(-MOST_CHAT_LINES);
        if (message.colour !== this.you) this.news.push("chat");
        break;
      }
      case "error":
        if (["stale", "illegal", "storage"].includes(message.code)) this.plan = null;
        this.news.push(message.code);
    }
  }

  /** @param {boolean} stopsClocks A host who is away has taken the clocks along. */
  loseLink(stopsClocks) {
    if (this.isCurrent && stopsClocks) this.#frozenAt = Date.now();
    this.isCurrent = false;
  }

  /** @param {View} view */
  #moveOn(view) {
    const [before, wasCurrent] = [this.state, this.isCurrent];
    this.state = this.#next;
    this.view = view;
    this.isCurrent = true;
    this.#timedAt = Date.now();
    this.#frozenAt = null;
    this.plan &&= this.#unconfirmed(this.plan);
    if (wasCurrent) this.#noteChanges(before);
    else if (!this.plan?.isDraft) this.#sendPlan(0);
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

  /** @param {State} before */
  #noteChanges(before) {
    const { epoch, round, offer, actions, result } = this.state;
    const isSamePlace = epoch === before.epoch && actions.length === before.actions.length;
    const hasLapsed = before.offer && !offer && isSamePlace && !result === !before.result;
    if (epoch !== before.epoch && round === before.round) this.news.push("taken-back");
    if (hasLapsed && before.offer?.by === this.you && !this.#isWithdrawing) {
      this.news.push("declined");
    }
    if (offer && !before.offer && offer.by !== this.you) this.news.push("offer");
  }

  /** Null for a spectator. */
  get you() {
    return this.state.you ?? null;
  }

  get isReady() {
    return this.view.turn > 0;
  }

  get hasOpponent() {
    return this.state.black != null && this.state.white != null;
  }

  get isLive() {
    return this.hasOpponent && !this.state.result;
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

  get mayPass() {
    return Boolean(this.view.may_pass) && !this.plan;
  }

  get isMyTurn() {
    return this.legal.length > 0 || this.mayPass || Boolean(this.plan?.isDraft);
  }

  get isDraftComplete() {
    return Boolean(this.plan?.isDraft) && !this.legal.length;
  }

  /** @param {Colour} colour */
  stones(colour) {
    return [...(this.view[colour] ?? []), ...(colour === this.you ? this.planned : [])];
  }

  /** @param {Colour} colour */
  safeCells(colour) {
    return (this.view.areas ?? [])
      .filter((area) => area.footing === "safe" && area.owner === colour)
      .flatMap((area) => area.cells);
  }

  /** @param {Colour} colour */
  total(colour) {
    return this.view.totals[COLOURS.indexOf(colour)];
  }

  /**
   * In milliseconds; null with no clock.
   * @param {Colour} colour
   */
  timeLeft(colour) {
    const { clock } = this.state;
    if (!clock) return null;
    const spent = clock.running === colour ? (this.#frozenAt ?? Date.now()) - this.#timedAt : 0;
    return Math.max(0, clock[colour] - spent);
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
    const isDraft = Boolean(days) && action !== PASS;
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

  /** @param {OfferKind} kind */
  offer(kind) {
    this.#isWithdrawing = false;
    this.request({ t: "offer", kind, ...this.#place });
  }

  /** @param {boolean} accept Declining one's own offer withdraws it. */
  answer(accept) {
    const { offer } = this.state;
    this.#isWithdrawing = offer?.by === this.you;
    if (offer) this.request({ t: "answer", kind: offer.kind, accept, ...this.#place });
  }

  get #place() {
    return { epoch: this.state.epoch, ply: this.state.actions.length };
  }

  /**
   * For all that cannot wait for the link, as a stone can.
   * @param {Outgoing} message
   */
  request(message) {
    const isSent = this.isCurrent && this.#send(message);
    if (!isSent) this.news.push("link-down");
    return isSent;
  }
}
