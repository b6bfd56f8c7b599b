// The game's menu, and the questions and links that it leads to.

import { ask, button, field, html, openDialog, setText } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { _, ngettext } from "../words.js";
import { languageField, termsList } from "./parts.js";
import { openRules } from "./rules.js";

/** @import {MatchState} from "../state.js" */
/** @import {Visit} from "../visit.js" */

/**
 * @param {string} title
 * @param {string} text
 * @param {string} link
 */
function openLink(title, text, link) {
  const input = html("input", { value: link, readonly: true });
  const note = html("p", { class: "note", "aria-live": "polite" });
  const copy = () => {
    input.select();
    // Plain http has no clipboard API.
    setText(note, document.execCommand("copy") ? _("Copied.") : _("The clipboard cannot be used."));
  };
  const controls = [field(_("Link"), input), button(_("Copy"), copy, "primary")];
  openDialog(title, "", html("p", "", text), html("div", "by-code", ...controls), note);
}

/** @param {Visit} visit */
export function openInvite(visit) {
  const text = _("The first to open this link takes the free seat. Others can watch.");
  openLink(_("The invite"), text, visit.link);
}

/** @param {Visit} visit */
export function openPrivateLink(visit) {
  const text = _(
    "Open this link on your other device, or paste it into Mycelium. Keep it to yourself: whoever has it plays as you.",
  );
  visit.offerSeat();
  openLink(_("Move to another device"), text, visit.privateLink);
}

/** @param {MatchState} match */
export function callOff(match) {
  const text = [_("No stone has been placed, so nobody wins or loses.")];
  ask({ title: _("Call off the game?"), text, yes: _("Call off") }, () =>
    match.request({ t: "leave" }),
  );
}

/**
 * @param {Visit} visit
 * @param {MatchState} match
 */
export function saveRecord(visit, match) {
  visit.onRecord = (name, text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
  };
  match.request({ t: "record" });
}

/** @param {MatchState} match */
function resign(match) {
  const { round } = match.state;
  const text = [_("The game ends now, and the other player wins.")];
  ask({ title: _("Resign?"), text, yes: _("Resign") }, () => match.request({ t: "resign", round }));
}

/**
 * @param {Visit} visit
 * @param {MatchState} match
 * @returns {[unknown, string, () => void][]} Whether each is on offer, its name, and its effect.
 */
function commands(visit, match) {
  const { state, you } = match;
  const { club } = visit;
  const isPlaying = you && match.isLive;
  const mayOffer = isPlaying && !state.offer && state.actions.length;
  const mayCallOff = you && !club && !state.result && !state.actions.length;
  const isResting = Boolean(club?.you?.on_break);
  return [
    [true, _("How to play"), openRules],
    [
      mayOffer && !club && match.view[you]?.length,
      _("Ask to take back"),
      () => match.offer("takeback"),
    ],
    [mayOffer && !club?.you?.practice, _("Offer a draw"), () => match.offer("draw")],
    [mayCallOff, _("Call off"), () => callOff(match)],
    [isPlaying && !mayCallOff, _("Resign"), () => resign(match)],
    [
      club && isPlaying,
      isResting ? _("Play on after this game") : _("Break after this game"),
      () => match.request({ t: "break", on: !isResting }),
    ],
    [state.actions.length, _("Save the record"), () => saveRecord(visit, match)],
    [!club, _("Show the invite"), () => openInvite(visit)],
    [you, _("Move to another device"), () => openPrivateLink(visit)],
    [!club && !visit.isHosted, _("Lobby"), () => location.assign("/")],
  ];
}

/**
 * @param {Visit} visit
 * @param {"sound" | "guardsGround" | "showsCount" | "showsChat"} setting
 * @param {string} label
 */
function toggle(visit, setting, label) {
  const box = html("input", { type: "checkbox", role: "switch", checked: settings[setting] });
  box.addEventListener("change", () => {
    changeSettings({ [setting]: box.checked });
    visit.changed();
  });
  return html("label", "toggle", label, box);
}

/**
 * @param {Visit} visit
 * @param {MatchState} match
 */
export function openMenu(visit, match) {
  const buttons = commands(visit, match)
    .filter(([isOffered]) => isOffered)
    .map(([, label, press]) =>
      button(label, () => {
        dialog.close();
        press();
        visit.changed();
      }),
    );
  const watching = ngettext("{count} spectator", "{count} spectators", match.spectators);
  const content = html(
    "div",
    "scroller",
    html("div", "choices", ...buttons),
    toggle(visit, "sound", _("Sound")),
    toggle(visit, "showsChat", _("Chat")),
    toggle(visit, "showsCount", _("Always show the count")),
    toggle(visit, "guardsGround", _("Ask before a pass leaves ground open")),
    languageField(visit),
    termsList(match.state, ...(match.spectators ? [[watching]] : [])),
  );
  const dialog = openDialog(_("Menu"), "menu", content);
}
