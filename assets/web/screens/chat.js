// The chat: beside the board where there is room, and in a sheet above the keyboard elsewhere.

import { button, face, form, html, iconButton, openDialog, refill, setText } from "../dom.js";
import { settings } from "../memory.js";
import { playerName } from "../phrases.js";
import { _ } from "../words.js";

/** @import {ChatLine, MatchState} from "../state.js" */
/** @import {SetPhrase} from "../messages.js" */
/** @import {Visit} from "../visit.js" */

const MOST_CHAT = 200;
const PREVIEW_MS = 8000;

export class Chat {
  #visit;
  #match;
  #writing;
  #note = html("p", "note");
  #phrases = html("div", "phrases");
  #log = html("div", { class: "log", role: "log", tabindex: 0, "aria-label": _("Chat") });
  #panel;
  /** @type {WeakMap<ChatLine, HTMLElement>} */
  #lines = new WeakMap();
  /** @type {ChatLine | undefined} */
  #read;
  /** @type {ChatLine | undefined} */
  #latest;
  #latestAt = 0;
  /** The latest line, for where the chat itself is out of sight. */
  preview = html("div", { class: "preview", "aria-live": "polite" });
  button = iconButton("chat", _("Chat"), () => this.#open());

  /**
   * @param {Visit} visit
   * @param {MatchState} match
   */
  constructor(visit, match) {
    this.#visit = visit;
    this.#match = match;
    this.#read = this.#latest = match.chat.at(-1);
    const input = html("input", {
      "aria-label": _("Message"),
      placeholder: _("Write, then press Enter"),
      maxlength: MOST_CHAT,
      autocomplete: "off",
      enterkeyhint: "send",
    });
    const submit = () => {
      if (input.value.trim() && this.#say(input.value)) input.value = "";
    };
    this.#writing = form("writing", submit, input, iconButton("send", _("Say it"), submit));
    const speaking = match.you ? [this.#phrases, this.#writing, this.#note] : [];
    this.#panel = html("div", "chat", this.#log, ...speaking);
    this.#log.dataset.empty = _("Nothing has been said yet.");
    this.element = html("section", "chat-home card", this.#panel);
    this.preview.addEventListener("click", () => this.#open());
    new ResizeObserver(() => this.#scroll()).observe(this.#log);
  }

  /** @param {string} text */
  #say(text) {
    const isSent = this.#match.request({ t: "chat", text });
    this.#visit.changed();
    return isSent;
  }

  /**
   * @param {SetPhrase} phrase
   * @param {string} colour Of whoever says it.
   */
  #look({ words, mood }, colour) {
    if (!mood) return _(words);
    return html("span", { class: "close-up", role: "img", "aria-label": _(words) }, face(colour, mood));
  }

  #showWays() {
    const { you, mayType } = this.#match;
    const { phrases, club } = this.#visit;
    const buttonFor = (/** @type {SetPhrase} */ phrase) =>
      button(this.#look(phrase, you ?? ""), () => this.#say(phrase.text), "small");
    refill(this.#phrases, phrases, () => phrases.map(buttonFor));
    this.#writing.hidden = !mayType;
    this.#note.hidden = mayType;
    const why = club
      ? _("The organiser has not turned typing on.")
      : _("No typing: one of the links is not private.");
    setText(this.#note, why);
  }

  #open() {
    const dialog = openDialog(_("Chat"), "chatting", this.#panel);
    dialog.addEventListener("close", () => this.element.append(this.#panel));
  }

  #scroll() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {ChatLine} line */
  #shown(line) {
    const colour = this.#match.speaker(line);
    const name = html("bdi", colour, playerName(this.#match.state, colour));
    const phrase = this.#visit.phrases.find(({ text }) => text === line.text);
    const text = html("bdi", "", phrase ? this.#look(phrase, colour) : line.text);
    return html("p", colour === this.#match.you ? "line own" : "line", name, ": ", text);
  }

  update() {
    const match = this.#match;
    const isOn = settings.showsChat;
    this.#showWays();
    this.element.hidden = this.button.hidden = !isOn;
    for (const line of match.chat.filter((each) => !this.#lines.has(each))) {
      this.#lines.set(line, this.#log.appendChild(this.#shown(line)));
      if (this.#log.childElementCount > match.chat.length) this.#log.firstChild?.remove();
      this.#scroll();
    }
    const latest = match.chat.at(-1);
    if (latest !== this.#latest) [this.#latest, this.#latestAt] = [latest, Date.now()];
    const isOwn = latest && match.speaker(latest) === match.you;
    if (isOwn || this.#log.offsetParent) this.#read = latest;
    const isUnread = isOn && latest !== this.#read;
    this.button.classList.toggle("unread", isUnread);
    const isFresh = match.state.result || Date.now() - this.#latestAt < PREVIEW_MS;
    const previewed = isUnread && isFresh && latest;
    refill(this.preview, previewed, () => [previewed && this.#shown(previewed)]);
  }
}
