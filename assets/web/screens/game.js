// Draws a game's scenes, for a player or a spectator, in a match or a club. It lasts for one game.

import {
  ask,
  button,
  cap,
  closeDialogs,
  face,
  html,
  iconButton,
  refill,
  setText,
  settle,
} from "../dom.js";
import { changeSettings, storedSeat } from "../memory.js";
import { audibleOn, playGains, playSound } from "../sound.js";
import { PASS } from "../state.js";
import { _, fill, timeText, words } from "../words.js";
import { Chat } from "./chat.js";
import { celebrate } from "./cheer.js";
import { press, showChoices } from "./choices.js";
import { openMenu } from "./menu.js";
import { BoardPane } from "./pane.js";
import { frontPageChoice, linkDownText, takeToast, waitingText } from "./parts.js";
import { playersPart } from "./players.js";
import { actOf } from "./ways.js";

/** @import {Part} from "../dom.js" */
/** @import {Banner, Choice, Confirmation, GameScene, Outcome} from "../scenes.js" */
/** @import {MatchState} from "../state.js" */
/** @import {Visit} from "../visit.js" */

const BY_TOUCH = matchMedia("(any-pointer: coarse)");
const NEWS_MS = 4000;
const STANDINGS_AFTER_MS = 8000;
const BUZZ_MS = [200, 100, 200];

/**
 * What can be heard to change.
 * @param {GameScene} scene
 * @param {MatchState} match
 */
function audible({ board }, { you, planned, state }) {
  const heard = audibleOn(board);
  if (you) heard[you] += planned.length;
  const pass = state.actions.filter((action) => action === PASS).length;
  return { ...heard, pass, notice: Number(state.black != null && state.white != null) };
}

class GameScreen {
  #visit;
  #act;
  #match;
  #scene;
  #pane;
  #players;
  #chat;
  #status = html("div", { class: "status card", role: "status" });
  #count = html("p", "count");
  #noticeText = html("p", { "aria-live": "polite" });
  #noticeButtons = html("div", "buttons");
  #notice = html("div", "notice", this.#noticeText, this.#noticeButtons);
  #pass = button("", () => this.#askToPass());
  #undo = iconButton("undo", _("Undo"), () => this.#do(() => this.#match.undoDraft()));
  #next = button("", () => this.#do(() => this.#nextStep()?.press()), "primary");
  #save = html("div", "save");
  #afterwards = html("div", "afterwards");
  #meanwhile = html("div", "meanwhile card");
  #news = { text: "", until: 0 };
  /** @type {Confirmation | undefined} Before a pass. */
  #question;
  /** @type {GameScene | undefined} The last whose countdown ran out. */
  #outrun;
  /** @type {((choices: Choice[]) => void) | undefined} */
  #updateMenu;
  #endedAt = Infinity;
  #heard;
  #moment = "";
  #situation = "";
  #wasOver;
  #isResultSeen = false;

  /**
   * @param {Visit} visit
   * @param {MatchState} match
   * @param {GameScene} scene
   */
  constructor(visit, match, scene) {
    this.#visit = visit;
    this.#act = actOf(visit);
    this.#match = match;
    this.#scene = scene;
    this.#pane = new BoardPane(match, () => visit.changed());
    this.#players = playersPart(scene.cards, (clock) => visit.secondsLeft(clock));
    this.#chat = new Chat(visit, match, this.#notice);
    this.#heard = audible(scene, match);
    this.#wasOver = Boolean(scene.outcome);
    if (!match.state.actions.length) playSound("notice");
    if (visit.isClub && !scene.outcome && "vibrate" in navigator) navigator.vibrate(BUZZ_MS);
    this.#pane.element.append(this.#meanwhile);
    const menu = iconButton("menu", scene.menu_title, () =>
      this.#do(() => (this.#updateMenu = openMenu(visit, this.#act, this.#scene))),
    );
    this.element = html(
      "main",
      "game",
      html("h1", "unseen", "Mycelium"),
      this.#players.element,
      html("div", "news", this.#chat.preview, this.#status, this.#notice, this.#save),
      this.#pane.element,
      html(
        "div",
        "actions",
        menu,
        this.#chat.button,
        this.#pass,
        this.#undo,
        this.#afterwards,
        this.#next,
      ),
      this.#chat.element,
    );
  }

  /** @param {() => void} action */
  #do(action) {
    action();
    this.#visit.changed();
  }

  get #mayPass() {
    const { passing } = this.#scene;
    return Boolean(passing && !passing.is_disabled && !this.#match.plan);
  }

  /** A pass goes the way of a stone, so that it too can wait for the link. */
  #askToPass() {
    const pass = () => this.#do(() => this.#mayPass && this.#match.play(PASS));
    const question = this.#scene.passing?.asks;
    if (!question) return pass();
    const dialog = ask(question, pass);
    dialog.classList.add("about-position");
    this.#do(() => (this.#question = question));
    dialog.addEventListener("close", () => this.#do(() => (this.#question = undefined)));
  }

  /**
   * The one bright button. It keeps its place while it cannot be pressed, or Pass would slide
   * under the finger.
   * @returns {{label: string, press: () => void, isReady: boolean} | null}
   */
  #nextStep() {
    const [match, { passing }] = [this.#match, this.#scene];
    const onward = this.#visit.hasSuccessor ? frontPageChoice() : this.#scene.onward;
    if (this.#visit.isFinal && this.#visit.isUnreachable && !this.#visit.hasSuccessor) return null;
    if (onward) {
      const isReady = !("is_disabled" in onward && onward.is_disabled);
      return { label: onward.label, press: () => press(this.#act, onward), isReady };
    }
    if (!passing) return null;
    if (match.state.days)
      return { label: _("Send"), press: () => match.sendDraft(), isReady: match.isDraftComplete };
    const isReady = this.#pane.isWaitingToConfirm;
    if (!isReady && !BY_TOUCH.matches) return null;
    return { label: _("Place"), press: () => this.#pane.confirm(), isReady };
  }

  update() {
    const match = this.#match;
    if (this.#visit.scene?.type !== "game" || this.#visit.match !== match) return;
    const scene = (this.#scene = this.#visit.scene);
    const moment = `${match.state.epoch} ${match.state.actions.length} ${!scene.outcome}`;
    if (moment !== this.#moment) closeDialogs(".about-position");
    const situation = `${moment} ${match.state.offer?.kind}`;
    if (situation !== this.#situation) this.#news.until = 0;
    this.#situation = situation;
    this.#moment = moment;
    this.#takeNews();
    this.#pane.update(this.#question?.board ?? scene.board, this.#question?.text ?? "");
    this.#updateMenu?.([scene.rows, scene.menu, scene.links].flatMap((it) => it?.flat() ?? []));
    this.#players.update(scene.cards, Boolean(this.#question));
    this.#chat.update(scene);
    if (scene.outcome) this.#showResult(scene.outcome);
    else this.#showTurn();
    setText(this.#count, scene.count ?? "");
    this.#showNotice();
    this.#showActions();
  }

  #takeNews() {
    const { sounds } = this.#visit.news;
    const text = document.hidden ? "" : takeToast(this.#visit);
    if (text) this.#news = { text, until: performance.now() + NEWS_MS };
    if (sounds.splice(0).includes("notice")) playSound("notice");
    const now = audible(this.#scene, this.#match);
    if (!this.#scene.outcome) playGains(this.#heard, now);
    this.#heard = now;
  }

  /** @returns {import("../scenes.js").Remark | undefined} */
  get #remark() {
    return performance.now() < this.#news.until ? { text: this.#news.text } : this.#pane.remark;
  }

  #showTurn() {
    const [match, scene] = [this.#match, this.#scene];
    const status = (match.ahead && scene.ahead?.[match.ahead]) || scene.status;
    const isSent = match.plan?.isDraft === false && !match.legal.length;
    const isUnsent = isSent && (match.state.days || this.#visit.isWaiting);
    const { colour } = status;
    const [headline, sentence] = isUnsent
      ? [words.link.unsent, {}]
      : [status.headline, status.sentence];
    const { text = "", is_warning } = this.#remark ?? sentence;
    this.#status.classList.toggle("remarking", Boolean(this.#remark));
    const isYours = Boolean(scene.board.is_open) && colour === match.you;
    this.#status.classList.toggle("yours", isYours);
    refill(this.#status, [headline, text, scene.narration], () => [
      cap(colour ?? "black"),
      html("p", "unseen", scene.narration),
      html("p", "title", html("strong", "", headline)),
      html("p", is_warning ? "text warning" : "text", text),
      this.#count,
    ]);
    const title = isYours ? `${headline} · Mycelium` : "Mycelium";
    if (document.title !== title) document.title = title;
  }

  /** @param {Outcome} outcome */
  #showResult(outcome) {
    const match = this.#match;
    if (!this.#status.classList.contains("result")) {
      document.title = "Mycelium";
      this.#status.className = "status card result";
      this.element.classList.add("ended");
      this.#status.replaceChildren(
        face(
          this.#scene.cards.find((card) => card.colour === outcome.colour)?.face ?? {},
          outcome.mood,
        ),
        html("p", "title", html("strong", "", outcome.headline)),
        html("p", "text"),
      );
    }
    const text = this.#remark?.text ?? outcome.verdict;
    setText(/** @type {Element} */ (this.#status.lastElementChild), text);
    if (!this.#wasOver) this.#celebrate(outcome);
    this.#endedAt = Math.min(this.#endedAt, performance.now());
    const { onward } = this.#scene;
    // The final standings must be here before the organiser quits.
    if (this.#visit.isFinal && onward && performance.now() - this.#endedAt > STANDINGS_AFTER_MS) {
      this.#visit.tell({ t: "choose", key: onward.key, epoch: match.state.epoch });
      this.#endedAt = Infinity;
    }
    if (match.you && match.isCurrent && !document.hidden && !this.#isResultSeen) {
      this.#isResultSeen = true;
      this.#visit.tell({ t: "seen", round: match.state.round });
      changeSettings({ hasFinishedGame: true });
      this.#visit.askForScene();
    }
  }

  /** @param {Outcome} outcome */
  #celebrate(outcome) {
    this.#wasOver = true;
    closeDialogs(".question, .menu");
    celebrate(outcome, this.#pane.element);
  }

  /** @returns {Banner | undefined} The page's own come first and last. */
  get #banner() {
    const [visit, { state, you }, scene] = [this.#visit, this.#match, this.#scene];
    const waiting = waitingText(visit);
    if (waiting) return { text: waiting };
    if (visit.isUnreachable && scene.cut_off)
      return { text: visit.isBlocked ? linkDownText(visit) : scene.cut_off };
    const isWaiting = you && state.days && !state.result && !scene.board.is_open;
    if (scene.banner || !isWaiting || storedSeat(visit.code)) return scene.banner;
    const text = _("This browser will forget your seat. Keep your private link to come back.");
    return { text, choices: [{ key: "device", label: _("Link") }] };
  }

  #showNotice() {
    const { text = "", choices = [], countdown } = this.#banner ?? {};
    const left = countdown ? this.#visit.secondsLeft(countdown) : null;
    if (left === 0 && this.#outrun !== this.#scene) {
      this.#outrun = this.#scene;
      this.#visit.askForScene();
    }
    this.#notice.classList.toggle("card", Boolean(text));
    this.#noticeText.setAttribute("aria-live", countdown ? "off" : "polite");
    setText(this.#noticeText, left === null ? text : fill(text, { time: timeText(left) }));
    this.element.classList.toggle("noticing", Boolean(text));
    showChoices(this.#noticeButtons, this.#act, choices, "small");
  }

  #showActions() {
    const { passing, outcome, menu = [], links = [], doors = [] } = this.#scene;
    const next = this.#nextStep();
    [this.#pass.hidden, this.#pass.disabled] = [!passing, !this.#mayPass];
    setText(this.#pass, passing?.label ?? "");
    this.#undo.hidden = !(passing && this.#match.state.days);
    this.#undo.disabled = !this.#match.plan?.isDraft;
    this.#next.hidden = !next;
    this.#next.disabled = !next?.isReady;
    setText(this.#next, next?.label ?? "");
    settle(this.#next, outcome ? (next?.label ?? "") : "", [this.#next]);
    const hasRoom = outcome && !this.#noticeText.textContent;
    const save = [...menu.filter((choice) => choice.key === "record"), ...links];
    showChoices(this.#save, this.#act, hasRoom ? save : [], "quiet");
    showChoices(this.#afterwards, this.#act, outcome ? doors : []);
    showChoices(this.#meanwhile, this.#act, outcome ? [] : doors);
  }
}

/**
 * @param {Visit} visit
 * @returns {Part}
 */
export function gameScreen(visit) {
  const scene = /** @type {GameScene} */ (visit.scene);
  return new GameScreen(visit, /** @type {MatchState} */ (visit.match), scene);
}
