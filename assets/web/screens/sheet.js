// Draws a scene with no board: an invitation, a lobby, or a club between games.

import { button, face, form, html, openDialog, refill, setText } from "../dom.js";
import { _, timeText } from "../words.js";
import { showChoices } from "./choices.js";
import { codeForm, matchRow } from "./lobby.js";
import {
  frontPageChoice,
  linkDownText,
  nameField,
  takeToast,
  termsList,
  titledScreen,
  waitingText,
} from "./parts.js";
import { rulesSection } from "./rules.js";
import { actOf } from "./ways.js";

/** @import {Part} from "../dom.js" */
/** @import {Picker, Standing, Standings} from "../scenes.js" */
/** @import {Visit} from "../visit.js" */

const TOAST_MS = 6000;

/** @param {Standings} standings */
function standingsTable({ rows, caption, headings }) {
  const line = (/** @type {Standing} */ { name, points, place, has_medal, is_own }) =>
    html(
      "tr",
      { class: has_medal && `rank-${place}`, "aria-current": is_own && "true" },
      html("td", "", place ? html("span", "medal", `${place}`) : ""),
      html("th", { scope: "row" }, name),
      html("td", "", `${points}`),
    );
  const head = html("thead", "", html("tr", "", ...headings.map((text) => html("th", "", text))));
  const body = html("tbody", "", ...rows.map(line));
  return html("table", "standings", html("caption", "", caption), head, body);
}

/**
 * @param {Visit} visit
 * @param {Picker} picker
 */
function lostSeatButton(visit, { label, title, text, names }) {
  const open = () => {
    const seats = names.map((name) => button(name, () => visit.reclaim(name)));
    const list = html("div", "choices scroller", ...seats);
    const dialog = openDialog(title, "", html("p", "", text), list);
    for (const seat of seats) seat.addEventListener("click", () => dialog.close());
  };
  return button(label, open, "quiet");
}

/**
 * @param {Visit} visit
 * @returns {Part}
 */
export function sheetScreen(visit) {
  const name = nameField();
  const play = html("button", "button primary large");
  const entry = form("entry", () => visit.join(name.read()), name.element, play);
  const [heading, list] = [html("div", "heading"), html("ul", "matches")];
  const [status, buttons] = [html("div", { role: "status" }), html("div", "choices")];
  const [time, table, more] = [html("p", "note"), html("div"), html("div", "more")];
  const [byCode, links] = [codeForm(), html("div", "more")];
  const notice = html("div", { class: "request", role: "alert" });
  const [act, doors] = [actOf(visit), html("div", "choices doors")];
  const parts = [heading, notice, entry, list, status, buttons, doors, time, table, more, links];

  let toast = { text: "", until: 0 };

  function update() {
    const sheet = visit.scene;
    if (sheet?.type !== "sheet") return;
    const { title, caption, terms, colour, mood, lead, joining, entries } = sheet;
    const { choices = [], standings, lost_seats, time_left } = sheet;
    refill(heading, [title, caption, terms], () => [
      caption && html("p", "note", caption),
      html("h1", "", title),
      terms && termsList(terms, colour),
    ]);
    [entry.hidden, byCode.hidden, play.disabled] = [!joining, !entries, visit.isEntering];
    setText(play, joining?.label ?? "");
    refill(list, entries, () => (entries ?? []).map(matchRow));
    const isCutOff = visit.isUnreachable && !visit.isFinal;
    const sentence = waitingText(visit) || (isCutOff ? linkDownText(visit) : sheet.sentence);
    const text = takeToast(visit);
    if (text) toast = { text, until: performance.now() + TOAST_MS };
    const alert = performance.now() < toast.until ? toast.text : sheet.alert;
    status.className = mood ? "waiting" : "note";
    refill(status, [sheet.face, mood, lead, sentence], () => [
      mood && face(sheet.face ?? {}, mood),
      sentence && html("p", "", lead && html("strong", "", lead), sentence),
    ]);
    showChoices(doors, act, sheet.doors ?? []);
    showChoices(
      buttons,
      act,
      visit.hasSuccessor ? [frontPageChoice()] : choices,
      mood ? "" : "large",
    );
    const left = time_left && timeText(visit.secondsLeft(time_left));
    setText(time, left ? _("Time left: {time}", { time: left }) : "");
    refill(table, standings, () => [standings && standingsTable(standings)]);
    setText(notice, alert ?? "");
    refill(more, lost_seats, () => [lost_seats && lostSeatButton(visit, lost_seats)]);
    showChoices(links, act, sheet.links ?? [], "quiet");
    visit.news.sounds = [];
  }

  const card = html("section", "card front", ...parts, byCode);
  return { element: titledScreen(visit, card, rulesSection()), update };
}
