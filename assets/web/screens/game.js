// The game screen, for a player or a spectator, in a match or a club. It lasts for one game.

import { ask, button, cap, closeDialogs, html, iconButton, refill, setText } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { countText } from "../phrases.js";
import { playSound } from "../sound.js";
import { COLOURS, other, PASS } from "../state.js";
import { _, N_ } from "../words.js";
import { Chat } from "./chat.js";
import { openMenu, saveRecord } from "./menu.js";
import { noticeOf } from "./notices.js";
import { BoardPane } from "./pane.js";
import { playersPart } from "./players.js";
import { lastTurnText, passQuestion, promptText, stoneText, turnTitle } from "./prompts.js";
import { headline, resultFace, seriesText, spores, verdict } from "./result.js";

/** @import {Part} from "../dom.js" */
/** @import {Outcome} from "../messages.js" */
/** @import {MatchState} from "../state.js" */
/** @import {Visit} from "../visit.js" */
/** @import {Choice} from "./notices.js" */

const BY_TOUCH = matchMedia("(any-pointer: coarse)");
const NEWS_MS = 4000;
/** @type {Record<string, string | undefined>} */
const NEWS = {
  "taken-back": N_("Taken back."),
  declined: N_("Your offer is off the table."),
  "link-down": N_("That needs the link to the relay, which is down."),
  "not-allowed": N_("That is not possible right now."),
  "chat-too-fast": N_("Wait a moment before you send another line."),
  storage: N_("The relay's disk is full or failing, so it refused that. Try again soon."),
};

/** @param {MatchState} match What can be heard to change. */
function audible(match) {
  const [black, white] = COLOURS.map((colour) => match.stones(colour).length);
  const safe = COLOURS.flatMap((colour) => match.safeCells(colour)).length;
  const passes = match.state.actions.filter((action) => action === PASS).length;
  return { black, white, seal: safe, pass: passes, notice: Number(match.hasOpponent) };
}

class GameScreen {
  #visit;
  #match;
  #pane;
  #players;
  #chat;
  #status = html("div", { class: "status card", role: "status" });
  #count = html("p", "count");
  #noticeText = html("p", { "aria-live": "polite" });
  #noticeButtons = html("div", "buttons");
  #notice = html("div", "notice", this.#noticeText, this.#noticeButtons);
  #pass = button(_("Pass"), () => this.#askToPass());
  #undo = iconButton("undo", _("Undo"), () => this.#do(() => this.#match.undoDraft()));
  #next = button("", () => this.#do(() => this.#nextStep()?.press()), "primary");
  #save = button(_("Save the record"), () => saveRecord(this.#visit, this.#match), "quiet");
  #news = { text: "", until: 0 };
  #heard;
  #moment = "";
  #wasOver;
  #isResultSeen = false;

  /**
   * @param {Visit} visit
   * @param {MatchState} match
   */
  constructor(visit, match) {
    this.#visit = visit;
    this.#match = match;
    this.#pane = new BoardPane(match, () => visit.changed());
    this.#players = playersPart(match);
    this.#chat = new Chat(visit, match);
    this.#heard = audible(match);
    this.#wasOver = Boolean(match.state.result);
    if (!match.state.actions.length) playSound("notice");
    const menu = iconButton("menu", _("Menu"), () => openMenu(visit, match));
    this.element = html(
      "main",
      "game",
      html("h1", "unseen", "Mycelium"),
      this.#players.element,
      html("div", "news", this.#chat.preview, this.#count, this.#status, this.#notice, this.#save),
      this.#pane.element,
      html("div", "actions", menu, this.#chat.button, this.#pass, this.#undo, this.#next),
      this.#chat.element,
    );
  }

  /** @param {() => void} action */
  #do(action) {
    action();
    this.#visit.changed();
  }

  #askToPass() {
    const match = this.#match;
    const pass = () => this.#do(() => match.mayPass && match.play(PASS));
    const question = match.you && passQuestion(match, match.you);
    if (!question) return pass();
    const dialog = ask(question, pass);
    dialog.classList.add("about-position");
    this.#do(() => (this.#pane.outline = question.outline));
    dialog.addEventListener("close", () => this.#do(() => (this.#pane.outline = undefined)));
  }

  /**
   * The one bright button. It keeps its place while it cannot be pressed, or Pass would slide
   * under the finger.
   * @returns {(Choice & {isReady: unknown}) | null}
   */
  #nextStep() {
    const [visit, match] = [this.#visit, this.#match];
    const { result, offer, round, days } = match.state;
    if (!match.you) return null;
    if (result && visit.club) {
      return { label: _("Standings"), press: () => (visit.leftRound = round), isReady: true };
    }
    if (result) {
      const isReady = !offer && (days || match.present.includes(other(match.you)));
      return { label: _("Rematch"), press: () => match.offer("rematch"), isReady };
    }
    if (days)
      return { label: _("Send"), press: () => match.sendDraft(), isReady: match.isDraftComplete };
    const isReady = this.#pane.isWaitingToConfirm;
    if (!isReady && !BY_TOUCH.matches) return null;
    return { label: _("Place"), press: () => this.#pane.confirm(), isReady };
  }

  update() {
    const match = this.#match;
    const { result, epoch, actions } = match.state;
    const moment = `${epoch} ${actions.length} ${match.isLive}`;
    if (moment !== this.#moment) closeDialogs(".about-position");
    this.#moment = moment;
    this.#takeNews();
    this.#pane.update();
    this.#players.update(this.#isCountShown || Boolean(document.querySelector(".about-position")));
    this.#chat.update();
    if (result) this.#showResult(result);
    else this.#showTurn();
    this.#showNotice();
    this.#showActions();
    const title = match.isMyTurn ? `${_("Your turn")} · Mycelium` : "Mycelium";
    if (document.title !== title) document.title = title;
  }

  #takeNews() {
    const match = this.#match;
    for (const item of match.news.splice(0)) {
      if (NEWS[item]) this.#news = { text: _(NEWS[item]), until: Date.now() + NEWS_MS };
      if (item === "offer" || (item === "chat" && settings.showsChat)) playSound("notice");
    }
    const now = audible(match);
    for (const sound of /** @type {(keyof typeof now)[]} */ (Object.keys(now))) {
      if (now[sound] > this.#heard[sound] && match.isLive) playSound(sound);
    }
    this.#heard = now;
  }

  get #isCountShown() {
    const { count, mover, setup } = this.#match.view;
    return Boolean(count || (settings.showsCount && mover && !setup));
  }

  get #remark() {
    return Date.now() < this.#news.until ? { text: this.#news.text } : this.#pane.remark;
  }

  #showTurn() {
    const match = this.#match;
    const { view, you } = match;
    const { text, isWarning = false } = this.#remark ?? { text: promptText(match) };
    const [title, stone] = [turnTitle(match), stoneText(match)];
    const colour = you && match.plan && !match.isMyTurn ? other(you) : (view.mover ?? you);
    const last = lastTurnText(match);
    this.#status.classList.toggle("yours", match.isMyTurn);
    refill(this.#status, [title, stone, text, last], () => [
      cap(colour ?? "black"),
      html("p", "unseen", last),
      html("p", "title", html("strong", "", title), " ", html("small", "", stone)),
      html("p", isWarning ? "text warning" : "text", text),
    ]);

    setText(this.#count, this.#isCountShown ? countText(view.totals) : "");
  }

  /** @param {Outcome} result */
  #showResult(result) {
    const match = this.#match;
    const text = this.#remark?.text ?? verdict(match, result);
    if (!this.#status.classList.contains("result")) {
      this.#status.className = "status card result";
      this.element.classList.add("ended");
      this.#status.replaceChildren(
        resultFace(match, result),
        html("p", "title", html("strong", "", headline(match, result))),
        html("p", "text"),
      );
    }
    setText(/** @type {Element} */ (this.#status.lastElementChild), text);
    setText(this.#count, this.#visit.club ? "" : seriesText(match, result));
    if (!this.#wasOver) this.#celebrate(result);
    if (match.you && match.isCurrent && !document.hidden && !this.#isResultSeen) {
      this.#isResultSeen = this.#visit.club
        ? true
        : match.request({ t: "seen", round: match.state.round });
      changeSettings({ hasFinishedGame: true });
    }
  }

  /** @param {Outcome} result */
  #celebrate({ winner }) {
    this.#wasOver = true;
    closeDialogs(".question, .menu");
    const isLoss = this.#match.you && winner !== this.#match.you;
    playSound(winner ? (isLoss ? "lose" : "win") : "draw");
    if (winner && !isLoss) this.#pane.element.append(spores());
  }

  #showNotice() {
    const { text = "", choices = [], isTicking } = noticeOf(this.#visit, this.#match) ?? {};
    this.#notice.classList.toggle("card", Boolean(text));
    this.#noticeText.setAttribute("aria-live", isTicking ? "off" : "polite");
    setText(this.#noticeText, text);
    refill(this.#noticeButtons, choices, () =>
      choices.map(({ label, press, kind = "" }) =>
        button(label, () => this.#do(press), `small ${kind}`),
      ),
    );
  }

  #showActions() {
    const match = this.#match;
    const next = this.#nextStep();
    this.#pass.disabled = !match.mayPass;
    this.#undo.hidden = !match.plan?.isDraft;
    this.#next.hidden = !next;
    this.#next.disabled = !next?.isReady;
    setText(this.#next, next?.label ?? "");
    this.#save.hidden = !match.state.result || Boolean(this.#noticeText.textContent);
  }
}

/**
 * @param {Visit} visit
 * @returns {Part}
 */
export const gameScreen = (visit) => new GameScreen(visit, /** @type {MatchState} */ (visit.match));
