// What this tab has come to the relay for, and how it gets there again after each lost link.

import { EDITION, Link } from "./link.js";
import {
  changeSettings,
  forgetSeat,
  keepInTab,
  keepSeat,
  newSeat,
  ownCodes,
  privateKey,
  recallSeat,
  seatFromKey,
  settings,
  storedSeat,
} from "./memory.js";
import { Outbox, randomId } from "./outbox.js";
import { Playroom } from "./playroom.js";
import { MatchState } from "./state.js";
import { reader, words } from "./words.js";

/** @import {Club, Incoming, Lobby, Outgoing, Presented, State, Terms} from "./messages.js" */
/** @import {Choice, Countdown, GameScene, Sheet} from "./scenes.js" */
/** @import {Seat} from "./memory.js" */

const PRIVATE_LINK = "#seat=";
/** Fatal errors after which the link simply tries again. */
const PASSING = ["internal", "silent", "stalled", "storage"];
/** Problems that mean that another tab or device has the seat. */
export const ELSEWHERE = ["replaced", "seat-in-use"];
const LOBBY_MS = 3000;
const OFFER_MS = 5 * 60_000;
const SLOW_MS = 700; // what is confirmed sooner is never shown as waiting

export class Visit {
  code = location.pathname.match(/\w[\w-]*/)?.[0].toUpperCase() ?? "";
  /** @type {GameScene | Sheet | null} */ scene = null;
  /** @type {MatchState | null} */ match = null;
  outbox = new Outbox((message) => this.tell(message));
  playroom = new Playroom((message) => this.tell(message));
  /** The chat's half-typed line, which outlasts a screen. */
  draft = "";
  isClub = false;
  /** A club has ended, so a lost link is no news. */
  isFinal = false;
  /** Something else now runs at the finished club's address. */
  hasSuccessor = false;
  /**
   * What has happened since a screen last emptied these. A refusal is an error's code.
   * @type {Record<"toasts" | "sounds" | "refusals", string[]>}
   */
  news = { toasts: [], sounds: [], refusals: [] };
  /** Why the visit cannot go on: an error's code, or one of the page's own. */
  problem = "";
  /** Whether the relay lives in a player's program. */
  isHosted = false;
  onChange = () => {};
  /** @type {(name: string, text: string) => void} */
  onRecord = () => {};
  /** @type {Seat | undefined} */
  #seat;
  /** @type {Seat | undefined} From a private link, in a browser that has another seat here. */
  #linkedSeat;
  /** @type {Outgoing} */
  #entrance = { t: "list" };
  /** Whether entering again is the page's own doing, and must leave another device the seat. */
  #resumes = Boolean(history.state?.seat?.wasSeated);
  /** Whether a scene has come since the link last came up. */
  #isPresented = false;
  #tab = `${randomId()}`;
  #kept = "";
  #offersUntil = 0;
  #unsentSince = Infinity;
  /** The scene's clock less this page's, in seconds. */
  #timeOffset = 0;
  /** Another tab of this browser may open the game, and ask this one for the seat. */
  #otherTabs = new BroadcastChannel("seats");
  #link = new Link({
    opened: () => this.#enter(),
    received: (message) => this.#receive(message),
    woken: () => this.#wake(),
    lost: () => {
      this.#isPresented = false;
      this.playroom.lose();
      if (this.match) this.match.isCurrent = false;
      this.onChange();
    },
  });

  start() {
    const fragment = location.hash;
    const watches = fragment === "#watch" || history.state?.watches;
    keepInTab({ ...history.state, watches }, `/${this.code}`);
    this.#seat = this.code ? recallSeat(this.code) : undefined;
    if (fragment.startsWith(PRIVATE_LINK)) {
      const linked = seatFromKey(fragment.slice(PRIVATE_LINK.length));
      if (!linked) return this.#fail("cut-short");
      if (!this.#seat) this.#takeLinked(linked);
      else if (linked.token !== this.#seat.token) this.#linkedSeat = linked;
      this.#resumes = false;
    }
    this.outbox.letters = this.#seat?.outbox ?? [];
    this.#entrance = this.#firstEntrance(watches);
    setInterval(() => {
      const isInSight = !document.hidden && !this.playroom.door;
      if (this.#entrance.t === "list" && isInSight) this.#link.send(this.#entrance);
    }, LOBBY_MS);
    addEventListener("beforeunload", (event) => {
      if (!this.#hasUnsent) return;
      event.preventDefault();
      event.returnValue = true; // for Chrome before 119
    });
    this.#otherTabs.onmessage = ({ data }) => data === this.#seat?.token && this.#handOver();
    this.#connect();
  }

  /** @param {boolean} watches */
  #firstEntrance(watches) {
    const { code } = this;
    if (this.#linkedSeat) return { t: "look", code, token: this.#linkedSeat.token };
    if (this.#seat) return { t: "join" };
    return code ? { t: watches ? "watch" : "look", code } : { t: "list", codes: ownCodes() };
  }

  /** @param {Seat} seat */
  #takeLinked(seat) {
    this.#seat = seat;
    keepInTab({ seat }); // for a reload, if the seat is still in use
  }

  /** @param {boolean} takesLink The answer to a private link that is for another seat. */
  chooseSeat(takesLink) {
    if (takesLink && this.#linkedSeat) this.#takeLinked(this.#linkedSeat);
    this.#linkedSeat = undefined;
    this.#entrance = this.#seat ? { t: "join" } : { t: "look", code: this.code };
    this.retry();
  }

  /** Also takes the seat back from another tab or device. */
  retry() {
    const stored = storedSeat(this.code);
    if (this.match && stored?.chat && stored.token === this.#seat?.token)
      this.match.chat = stored.chat;
    this.#resumes = false;
    this.#connect();
  }

  #connect() {
    this.problem = this.#kept = "";
    if (this.#seat && !this.#linkedSeat) {
      this.#seat.tab = undefined;
      this.#otherTabs.postMessage(this.#seat.token);
    }
    this.#link.start();
    this.onChange();
  }

  get isUnreachable() {
    return this.#link.isDown;
  }

  /** The page loads, but its socket does not. */
  get isBlocked() {
    return this.#link.isBlocked;
  }

  get #hasUnsent() {
    return Boolean(this.match?.plan?.isDraft === false || this.outbox.letters.length);
  }

  /** Whether something has waited for the relay for long enough to say so. */
  get isWaiting() {
    const now = performance.now();
    this.#unsentSince = this.#hasUnsent ? Math.min(this.#unsentSince, now) : Infinity;
    return now - this.#unsentSince > (this.#isPresented ? SLOW_MS : -1);
  }

  /** @param {Countdown} countdown */
  secondsLeft({ seconds = 0, deadline }) {
    const now = performance.now() / 1000 + this.#timeOffset;
    return deadline === undefined ? seconds : Math.max(0, deadline - now);
  }

  /** Whether a seat has been asked for. */
  get isEntering() {
    return this.#entrance.t === "join";
  }

  get link() {
    return `${location.origin}/${this.code}`;
  }

  /** Whoever opens it takes this seat. */
  get privateLink() {
    return this.link + PRIVATE_LINK + (this.#seat ? privateKey(this.#seat) : "");
  }

  /** The private link is on show. Taking it to another app may cost the link, but not the offer. */
  offerSeat() {
    this.#offersUntil = performance.now() + OFFER_MS;
    this.#handOver();
  }

  /** A club's links all stay on its network, where a token is enough. */
  #handOver() {
    if (this.match?.you && !this.isClub) this.#link.send({ t: "hand-over" });
  }

  /** @param {string} name */
  join(name) {
    changeSettings({ name });
    this.#seat ??= newSeat();
    this.#go({ t: "join" });
    this.#keep();
  }

  /**
   * @param {string} name
   * @param {Terms} terms
   */
  create(name, terms) {
    changeSettings({ name });
    const { token, device } = (this.#seat ??= newSeat());
    this.#go({ t: "create", name, token, device, colour: "black", listed: true, ...terms });
  }

  watch() {
    keepInTab({ watches: true });
    this.#go({ t: "watch", code: this.code });
  }

  /** @param {string} name In a club, the player whose seat this one asks for. */
  reclaim(name = "") {
    const { token, device } = (this.#seat ??= newSeat());
    this.#go({ t: "reclaim", code: this.code, name, token, device });
  }

  cancelRequest() {
    this.#link.send({ t: "unask" });
    if (this.#seat?.wasSeated) this.#entrance = { t: "join" };
    else this.#giveUpSeat();
  }

  /** Leaves the seat, so that the next person at this device can join. */
  handOn() {
    this.#giveUpSeat();
    this.#link.stop();
    this.outbox.letters = [];
    changeSettings({ name: "", hasFinishedGame: false });
    location.reload();
  }

  /**
   * @param {Choice} choice
   * @param {string} [text] What was typed for it.
   */
  choose({ key, label }, text) {
    const { epoch = 0, actions = [] } = this.match?.state ?? {};
    this.outbox.add(label, { t: "choose", key, text, epoch, ply: actions.length });
    this.changed();
  }

  /** @param {string} text */
  say(text) {
    this.outbox.add(text, { t: "chat", text });
    this.changed();
  }

  /**
   * For what may simply be asked again if it is lost.
   * @param {Outgoing} message
   */
  tell(message) {
    return this.#isPresented && this.#link.ask(message);
  }

  /** Says how scenes are wanted, which brings a fresh one. */
  askForScene() {
    this.#link.send(reader());
  }

  /** After a change that the player made. */
  changed() {
    if (this.#seat?.wasSeated) this.#keep();
    this.onChange();
  }

  /** @param {Outgoing} entrance */
  #go(entrance) {
    this.#entrance = entrance;
    this.#sendEntrance();
    this.onChange();
  }

  #sendEntrance() {
    const seat = this.#seat;
    if (!seat || !this.isEntering) return this.#link.send(this.#entrance);
    const [token, device] = [seat.token, (seat.device ??= randomId())];
    const { code } = this;
    const flags = { held: !seat.isNew, resumes: this.#resumes };
    return this.#link.send({ t: "join", code, name: settings.name, token, device, ...flags });
  }

  #enter() {
    // Another tab may have taken the seat while this one's link was down.
    const stored = storedSeat(this.code);
    const isTaken = stored?.token === this.#seat?.token && stored?.tab !== this.#tab;
    if (this.isEntering && this.#seat?.tab && isTaken) return this.#fail("replaced");
    this.askForScene();
    this.#sendEntrance();
  }

  /** A phone's own clock may have stood still while it slept. */
  #wake() {
    if (this.isClub) this.#link.send({ t: "here" });
    this.askForScene();
  }

  /** @param {Incoming} message */
  #receive(message) {
    switch (message.t) {
      case "welcome":
        this.isHosted = Boolean(message.abilities?.includes("hosted"));
        return;
      case "roll-call":
        return void (document.hidden || this.#link.send({ t: "here" }));
      case "lobby":
        return this.#takeLobby(message);
      case "invitation":
        if (this.#linkedSeat) return this.#fail("other-seat");
        return void (message.declined && this.#giveUpSeat());
      case "club":
        return this.#takeClub(message);
      case "playroom":
        this.playroom.receive(message);
        if (!this.playroom.state.scene) this.#takeRemarks();
        return this.onChange();
      case "record":
        return this.onRecord(message.name, message.text);
      case "state":
        return this.#takeState(message);
      case "scene":
        this.#takeScene(message);
        break;
      case "chat":
        if (message.colour === this.match?.you) this.outbox.endLine();
        break;
      case "error":
        if (message.fatal) return this.#takeError(message.code);
        this.#takeRefusal(message.code);
    }
    this.match?.receive(message);
    if (message.t === "scene" || message.t === "chat") this.changed();
  }

  /** @param {Presented} presented */
  #takeScene({ scene, now, toasts = [], sounds = [], done = 0, is_final = false }) {
    if (scene.type === "sheet" && scene.entries && this.code) return; // on the way into a club
    [this.scene, this.isFinal] = [scene, is_final];
    this.#timeOffset = now - performance.now() / 1000;
    this.news.toasts.push(...toasts);
    this.news.sounds.push(...sounds);
    this.outbox.confirm(done);
    if (this.#isPresented) return;
    this.#isPresented = true;
    this.outbox.sendAgain();
    this.playroom.resume();
  }

  /** From a playroom that has no screen to say them on. */
  #takeRemarks() {
    this.news.toasts.push(...this.playroom.news.splice(0).flatMap(({ remark }) => remark ?? []));
  }

  /** @param {string} code */
  #takeRefusal(code) {
    const { outbox } = this;
    if (code === "chat-too-fast") return outbox.sendLineLater();
    if (code === "not-allowed" && outbox.lines.length) this.draft = outbox.endLine();
    if (code !== "stale" || outbox.choices.length) this.news.refusals.push(code);
  }

  /** @param {Lobby} lobby A club's relay has none to show. */
  #takeLobby({ matches, own }) {
    const club = matches.find((listing) => listing.club);
    if (this.code) return;
    for (const code of own ? ownCodes() : []) {
      if (!own?.some((listing) => listing.code === code)) forgetSeat(code);
    }
    if (this.#entrance.t === "list") this.#entrance.codes = ownCodes();
    if (!club) return;
    keepInTab({}, `/${(this.code = club.code)}`);
    this.#seat = recallSeat(this.code);
    this.#go(this.#firstEntrance(false));
  }

  /** @param {Club} club */
  #takeClub(club) {
    this.isClub = true;
    if (this.#linkedSeat) return this.#fail(club.seat_gone ? "wrong-seat" : "other-seat");
    if (this.match && club.you?.game !== this.match.state.round) this.#leaveGame();
    if (!this.#seat || club.asking) return;
    if (club.you) {
      this.#noteSeated(this.#seat);
      this.#keep();
    } else if (club.declined || club.seat_gone || (this.isEntering && !club.open)) {
      this.#giveUpSeat(); // but not the token, since a connection may have only one
      if (club.seat_gone) this.#seat = undefined;
    }
  }

  /** A line that was meant for one opponent must not go to the next. */
  #leaveGame() {
    this.match = null;
    if (this.outbox.lines.length) this.news.refusals.push("stale");
    this.outbox.letters = this.outbox.choices;
  }

  /** @param {Seat} seat */
  #noteSeated(seat) {
    [seat.isNew, seat.wasSeated, this.#resumes] = [undefined, true, true];
    this.#entrance = { t: "join" };
  }

  /** @param {State} state */
  #takeState(state) {
    this.code = state.code;
    if (this.#seat && state.you) this.#noteSeated(this.#seat);
    if (!this.match?.isCurrent && performance.now() < this.#offersUntil) this.#handOver();
    if (this.match) return this.match.receive(state);
    this.match = new MatchState(state, (message) => this.#link.ask(message));
    const { plan = null, chat = [] } = this.#seat ?? {};
    this.match.plan = plan;
    this.match.chat = chat.filter((line) => !this.isClub || line.round === state.round);
  }

  /** @param {string} code */
  #takeError(code) {
    if (PASSING.includes(code)) return;
    if (code === "version" && history.state?.outdated !== EDITION) {
      keepInTab({ ...history.state, outdated: EDITION });
      this.#link.stop();
      return location.reload();
    }
    if (code === "closed" && this.isClub) return this.#fail("removed"); // which can be undone
    const { isEntering, match } = this;
    const isLost = ["match-full", "wrong-code", "wrong-seat", "closed"].includes(code);
    if (isLost && !this.#linkedSeat) this.#giveUpSeat();
    if (code === "wrong-seat" && !this.#linkedSeat) this.#seat = undefined;
    this.hasSuccessor = this.isFinal && code === "wrong-code";
    if (code === "match-full") this.retry();
    else if (this.hasSuccessor) this.#fail("");
    else if (code === "wrong-code" && (isEntering || match)) this.#fail("gone");
    else if (code === "closed" && match && !match.state.result) this.#fail("called-off");
    else this.#fail(code);
  }

  #giveUpSeat() {
    if (this.#seat && storedSeat(this.code)?.token === this.#seat.token) forgetSeat(this.code);
    keepInTab({});
    this.#seat &&= { ...newSeat(), token: this.#seat.token };
    [this.#kept, this.#resumes] = ["", false];
    this.#entrance = { t: "look", code: this.code };
  }

  /** @param {string} problem */
  #fail(problem) {
    this.#link.stop();
    this.#isPresented = false;
    this.playroom.lose();
    this.draft ||= this.outbox.lines.map(({ label }) => label).join(" ");
    if (this.match?.plan || this.outbox.choices.length) this.news.toasts.push(words.link.lost);
    // Whatever was planned here must not overrule what is played elsewhere.
    if (this.match) [this.match.isCurrent, this.match.plan] = [false, null];
    this.outbox.letters = [];
    if (this.#seat?.wasSeated && storedSeat(this.code)?.tab === this.#tab) this.#keep();
    this.#offersUntil = 0;
    this.problem = problem;
    this.onChange();
  }

  #keep() {
    if (!this.#seat || this.problem) return;
    Object.assign(this.#seat, { tab: this.#tab, outbox: this.outbox.letters });
    if (this.match) {
      const { plan, chat, state } = this.match;
      Object.assign(this.#seat, {
        plan,
        chat,
        title: state.result || this.isClub ? "" : this.code,
      });
    }
    // Safari allows few changes of the history, so only real ones are made.
    const text = JSON.stringify(this.#seat);
    if (text !== this.#kept) keepSeat(this.code, this.#seat);
    this.#kept = text;
  }
}
