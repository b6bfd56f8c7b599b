// What this tab has come to the relay for, and how it gets there again after each lost link.

import { EDITION, Link } from "./link.js";
import {
  changeSettings,
  forgetSeat,
  keepSeat,
  recallSeat,
  settings,
  storedSeat,
} from "./memory.js";
import { MatchState } from "./state.js";
import { languageFor } from "./words.js";

/** @import {Club, Incoming, Outgoing, Presented, State, Terms} from "./messages.js" */
/** @import {Countdown, GameScene, Sheet} from "./scenes.js" */
/** @import {Seat} from "./memory.js" */

const PRIVATE_LINK = "#seat=";
/** Fatal errors after which the link simply tries again. */
const PASSING = ["internal", "silent", "stalled", "storage"];
/** Problems that mean that another tab or device has the seat. */
export const ELSEWHERE = ["replaced", "seat-in-use"];
const LOBBY_MS = 3000;
const OFFER_MS = 5 * 60_000;

const newToken = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));

export class Visit {
  code = location.pathname.replaceAll(/[/.]/g, "").toUpperCase();
  /** @type {GameScene | Sheet | null} */ scene = null;
  /** @type {MatchState | null} */ match = null;
  isClub = false;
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
  /** @type {Outgoing} */
  #entrance = { t: "list" };
  #tab = newToken();
  #kept = "";
  #offersUntil = 0;
  /** The scene's clock less this page's, in seconds. */
  #timeOffset = 0;
  /** @type {number | null} On the scene's clock. A host who is away has stopped it. */
  #stoppedAt = null;
  /** Another tab of this browser may open the game, and ask this one for the seat. */
  #otherTabs = new BroadcastChannel("seats");
  #link = new Link({
    opened: () => this.#enter(),
    received: (message) => this.#receive(message),
    lost: () => {
      if (this.isHosted) this.#stoppedAt = this.#now;
      if (this.match) this.match.isCurrent = false;
      this.onChange();
    },
  });

  start() {
    const fragment = location.hash;
    if (fragment) history.replaceState(history.state, "", location.pathname);
    this.#seat = this.code ? recallSeat(this.code) : undefined;
    if (fragment.startsWith(PRIVATE_LINK)) {
      const key = fragment.slice(PRIVATE_LINK.length);
      if (!/^[\w-]{43}$/.test(key)) return this.#fail("cut-short");
      const token = `${key.replaceAll("-", "+").replaceAll("_", "/")}=`;
      if (token !== this.#seat?.token) this.#seat = { token };
      history.replaceState({ seat: this.#seat }, ""); // for a reload, if the seat is still in use
    }
    if (this.#seat) this.#entrance = this.#joining(this.#seat);
    else if (this.code) this.#entrance = { t: "look", code: this.code };
    setInterval(() => {
      if (this.#entrance.t === "list" && !document.hidden) this.#link.send(this.#entrance);
    }, LOBBY_MS);
    this.#otherTabs.onmessage = ({ data }) => data === this.#seat?.token && this.#handOver();
    this.retry();
  }

  /** Also takes the seat back from another tab. */
  retry() {
    this.problem = "";
    this.#kept = "";
    if (this.#seat) {
      this.#seat.tab = undefined;
      this.#otherTabs.postMessage(this.#seat.token);
    }
    this.#link.start();
    this.onChange();
  }

  get isUnreachable() {
    return this.#link.failures > 1;
  }

  get #now() {
    return this.#stoppedAt ?? performance.now() / 1000 + this.#timeOffset;
  }

  /** @param {Countdown} countdown */
  secondsLeft({ seconds = 0, deadline }) {
    return deadline === undefined ? seconds : Math.max(0, deadline - this.#now);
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
    const key = this.#seat?.token.replaceAll("+", "-").replaceAll("/", "_").replace("=", "");
    return this.link + PRIVATE_LINK + key;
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
    this.#go(this.#joining((this.#seat ??= { token: newToken() })));
    this.#keep();
  }

  /**
   * @param {string} name
   * @param {Terms} terms
   */
  create(name, terms) {
    changeSettings({ name });
    const { token } = (this.#seat ??= { token: newToken() });
    this.#go({ t: "create", name, token, colour: "black", listed: true, ...terms });
  }

  watch() {
    this.#go({ t: "watch", code: this.code });
  }

  /** @param {string} name A club's player whose seat this one asks for. */
  reclaim(name) {
    const { token } = (this.#seat ??= { token: newToken() });
    this.#go({ t: "reclaim", code: this.code, name, token });
  }

  /** @param {string} key Of one of the scene's choices. */
  choose(key) {
    const { epoch = 0, actions = [] } = this.match?.state ?? {};
    this.request({ t: "choose", key, epoch, ply: actions.length });
  }

  /**
   * For all that cannot wait for the link, as a stone can.
   * @param {Outgoing} message
   */
  request(message) {
    const isSent = this.match?.isCurrent !== false && this.#link.send(message);
    if (!isSent) this.news.refusals.push("link-down");
    this.onChange();
    return isSent;
  }

  /** Says how scenes are wanted, which brings a fresh one. */
  askForScene() {
    this.#link.send({
      t: "reader",
      language: languageFor(settings.language),
      guards_ground: settings.guardsGround,
      always_counts: settings.showsCount,
      is_new: !settings.hasFinishedGame,
    });
  }

  /** After a change that the player made. */
  changed() {
    if (this.match?.you) this.#keep();
    this.onChange();
  }

  /** @param {Seat} seat */
  #joining({ token }) {
    return { t: "join", code: this.code, name: settings.name, token };
  }

  /** @param {Outgoing} entrance */
  #go(entrance) {
    this.#link.send((this.#entrance = entrance));
    this.onChange();
  }

  #enter() {
    // Another tab may have taken the seat while this one's link was down.
    const stored = storedSeat(this.code);
    const isTaken = stored?.token === this.#seat?.token && stored?.tab !== this.#tab;
    if (this.#seat?.tab && isTaken) return this.#fail("replaced");
    this.askForScene();
    this.#link.send(this.#entrance);
  }

  /** @param {Incoming} message */
  #receive(message) {
    switch (message.t) {
      case "welcome":
        this.isHosted = Boolean(message.abilities?.includes("hosted"));
        return;
      case "lobby":
        return this.#findClub(message.matches);
      case "club":
        return this.#takeClub(message);
      case "record":
        return this.onRecord(message.name, message.text);
      case "state":
        return this.#takeState(message);
      case "scene":
        this.#takeScene(message);
        break;
      case "error":
        if (message.fatal) return this.#takeError(message.code);
        this.news.refusals.push(message.code);
    }
    this.match?.receive(message);
    if (message.t === "scene" || message.t === "chat") this.changed();
  }

  /** @param {Presented} presented */
  #takeScene({ scene, now, toasts = [], sounds = [] }) {
    if (scene.type === "sheet" && scene.entries && this.code) return; // on the way into a club
    this.scene = scene;
    [this.#timeOffset, this.#stoppedAt] = [now - performance.now() / 1000, null];
    this.news.toasts.push(...toasts);
    this.news.sounds.push(...sounds);
  }

  /** @param {{code: string, club?: boolean}[]} matches A club's relay has no lobby to show. */
  #findClub(matches) {
    const club = matches.find((listing) => listing.club);
    if (!club || this.code) return;
    history.replaceState(null, "", `/${(this.code = club.code)}`);
    this.#seat = recallSeat(this.code);
    this.#go(this.#seat ? this.#joining(this.#seat) : { t: "look", code: this.code });
  }

  /** @param {Club} club */
  #takeClub(club) {
    this.isClub = true;
    if (!club.you?.game) this.match = null;
    if (!this.#seat || club.asking) return;
    if (club.you) {
      this.#entrance = this.#joining(this.#seat);
      this.#keep();
    } else if (this.isEntering ? !club.open : club.declined) {
      this.#giveUpSeat(); // but not the token: a connection may have only one
    }
  }

  /** @param {State} state */
  #takeState(state) {
    this.code = state.code;
    if (this.#seat && state.you) this.#entrance = this.#joining(this.#seat);
    if (!this.match?.isCurrent && performance.now() < this.#offersUntil) this.#handOver();
    if (this.match && (!this.isClub || this.match.state.round === state.round)) {
      return this.match.receive(state);
    }
    this.match = new MatchState(state, (message) => this.#link.send(message));
    const { plan = null, chat = [] } = this.#seat ?? {};
    this.match.plan = plan;
    this.match.chat = chat.filter((line) => !this.isClub || line.round === state.round);
  }

  /** @param {string} code */
  #takeError(code) {
    if (PASSING.includes(code)) return;
    if (code === "version" && history.state?.outdated !== EDITION) {
      history.replaceState({ ...history.state, outdated: EDITION }, "");
      this.#link.stop();
      return location.reload();
    }
    const { isEntering, match } = this;
    if (["match-full", "wrong-code", "closed"].includes(code)) this.#giveUpSeat();
    if (code === "match-full") this.retry();
    else if (code === "wrong-code" && (isEntering || match)) this.#fail("gone");
    else if (code === "closed" && this.isClub) this.#fail("removed");
    else if (code === "closed" && match && !match.state.result) this.#fail("called-off");
    else this.#fail(code);
  }

  #giveUpSeat() {
    if (this.#seat) forgetSeat(this.code, this.#seat.token);
    this.#seat &&= { token: this.#seat.token };
    this.#kept = "";
    this.#entrance = { t: "look", code: this.code };
  }

  /** @param {string} problem */
  #fail(problem) {
    this.#link.stop();
    if (this.match) this.match.isCurrent = false;
    // Whatever was planned here must not overrule what is played elsewhere.
    if (this.match && ELSEWHERE.includes(problem)) this.match.plan = null;
    this.#offersUntil = 0;
    this.problem = problem;
    this.onChange();
  }

  #keep() {
    if (!this.#seat || this.problem) return;
    this.#seat.tab = this.#tab;
    if (this.match) {
      const { plan, chat, state } = this.match;
      const names = [state.black, state.white].filter(Boolean).join(" · ") || this.code;
      Object.assign(this.#seat, { plan, chat, title: state.result ? "" : names });
    }
    // Safari allows few changes of the history, so only real ones are made.
    const text = JSON.stringify(this.#seat);
    if (text !== this.#kept) keepSeat(this.code, this.#seat);
    this.#kept = text;
  }
}
