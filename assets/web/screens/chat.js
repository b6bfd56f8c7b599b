// The chat: beside the board where there is room, and in a sheet above the keyboard elsewhere.

import {
  button,
  COLOUR_FACES,
  face,
  form,
  html,
  iconButton,
  openDialog,
  refill,
  setText,
} from "../dom.js";
import { settings } from "../memory.js";
import { playSound } from "../sound.js";
import { _, words } from "../words.js";

/** @import {ChatLine, MatchState} from "../state.js" */
/** @import {GameScene, SetPhrase} from "../scenes.js" */
/** @import {Visit} from "../visit.js" */

const MOST_CHAT = 200;
const PREVIEW_MS = 8000;

export class Chat {
  #visit;
  #match;
  #writing;
  #notice;
  #note = html("p", "note");
  #phrases = html("div", "phrases");
  #log = html("div", { class: "log", role: "log", tabindex: 0, "aria-label": _("Chat") });
  #panel;
  /** @type {WeakMap<ChatLine, HTMLElement>} */
  #lines = new WeakMap();
  #waiting = html("div", "waiting-lines");
  #input;
  /** @type {ChatLine | undefined} */
  #latest;
  #latestAt = 0;
  /** The latest line, for where the chat itself is out of sight. */
  preview = html("div", { class: "preview", "aria-live": "polite" });
  button = iconButton("chat", _("Chat"), () => this.#open());

  /**
   * @param {Visit} visit
   * @param {MatchState} match
   * @param {HTMLElement} notice It comes along into the sheet, so that no offer hides behind that.
   */
  constructor(visit, match, notice) {
    this.#notice = notice;
    this.#visit = visit;
    this.#match = match;
    this.#latest = match.chat.filter((line) => !line.isUnread).at(-1);
    const input = html("input", {
      "aria-label": _("Message"),
      placeholder: _("Write, then press Enter"),
      maxlength: MOST_CHAT,
      autocomplete: "off",
      enterkeyhint: "send",
    });
    this.#input = input;
    input.addEventListener("input", () => (visit.draft = input.value));
    const submit = () => {
      const text = input.value.trim();
      visit.draft = input.value = "";
      if (text) visit.say(text);
    };
    this.#writing = form("writing", submit, input, iconButton("send", _("Say it"), submit));
    for (const phrase of words.phrases) {
      const look = this.#look(phrase, match.you ?? "");
      this.#phrases.append(button(look, () => visit.say(phrase[0]), "small"));
    }
    const speaking = match.you ? [this.#phrases, this.#writing, this.#note] : [];
    this.#panel = html("div", "chat", this.#log, this.#waiting, ...speaking);
    this.#log.dataset.empty = _("Nothing has been said yet.");
    this.element = html("section", "chat-home card", this.#panel);
    this.preview.addEventListener("click", () => this.#open());
    new ResizeObserver(() => this.#scroll()).observe(this.#log);
  }

  /**
   * @param {SetPhrase} phrase
   * @param {string} colour Of whoever says it.
   */
  #look([, label, mood], colour) {
    if (!mood) return label;
    return html(
      "span",
      { class: "close-up", role: "img", "aria-label": label },
      face(colour === "white" ? COLOUR_FACES.white : COLOUR_FACES.black, mood),
    );
  }

  #open() {
    const marker = html("span", "unseen");
    this.#notice.replaceWith(marker);
    const dialog = openDialog(_("Chat"), "chatting", this.#notice, this.#panel);
    dialog.addEventListener("close", () => {
      this.element.append(this.#panel);
      marker.replaceWith(this.#notice);
    });
  }

  #scroll() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * @param {ChatLine} line
   * @param {GameScene} scene
   */
  #shown(line, { cards }) {
    const colour = this.#match.speaker(line);
    const name = html("bdi", colour, cards.find((card) => card.colour === colour)?.name);
    const phrase = words.phrases.find(([text]) => text === line.text);
    const text = html("bdi", "", phrase ? this.#look(phrase, colour) : line.text);
    return html("p", colour === this.#match.you ? "line own" : "line", name, ": ", text);
  }

  #showWaiting() {
    const texts = this.#visit.isWaiting ? this.#visit.outbox.lines.map(({ label }) => label) : [];
    this.button.classList.toggle("unsent", texts.length > 0);
    refill(this.#waiting, texts, () =>
      texts.map((text) => {
        const shown = words.phrases.find(([phrase]) => phrase === text)?.[1] ?? text;
        return html(
          "p",
          "line own",
          html("bdi", "", shown),
          " ",
          html("small", "", words.link.unsent),
        );
      }),
    );
  }

  /** @param {GameScene} scene */
  update(scene) {
    const match = this.#match;
    const isOn = settings.showsChat;
    [this.#writing.hidden, this.#note.hidden] = [Boolean(scene.no_typing), !scene.no_typing];
    setText(this.#note, scene.no_typing ?? "");
    this.element.hidden = this.button.hidden = !isOn;
    for (const line of match.chat.filter((each) => !this.#lines.has(each))) {
      this.#lines.set(line, this.#log.appendChild(this.#shown(line, scene)));
      if (this.#log.childElementCount > match.chat.length) this.#log.firstChild?.remove();
      this.#scroll();
    }
    if (this.#input.value !== this.#visit.draft) this.#input.value = this.#visit.draft;
    this.#showWaiting();
    const latest = match.chat.at(-1);
    if (latest !== this.#latest && isOn && latest?.isUnread) playSound("notice");
    if (latest !== this.#latest || document.hidden)
      [this.#latest, this.#latestAt] = [latest, performance.now()];
    const isInSight = this.#log.offsetParent && !document.hidden;
    for (const line of isInSight ? match.chat : []) line.isUnread = undefined;
    const isUnread = isOn && match.chat.some((line) => line.isUnread);
    this.button.classList.toggle("unread", isUnread);
    const isFresh = match.state.result || performance.now() - this.#latestAt < PREVIEW_MS;
    const previewed = isUnread && isFresh && latest?.isUnread && latest;
    refill(this.preview, previewed, () => [previewed && this.#shown(previewed, scene)]);
  }
}
