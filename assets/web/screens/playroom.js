// A playroom's screen: the bar with its ways out, and under it whichever kind of scene is up.

import { artUrl, button, closeDialogs, html, saveFile, setText } from "../dom.js";
import { playSound } from "../sound.js";
import { _, words } from "../words.js";
import { ladderPart } from "./ladder.js";
import { stagePart } from "./stage.js";
import { summaryPart } from "./summary.js";
import { menuPart } from "./tiles.js";

/** @import {Part} from "../dom.js" */
/** @import {Playroom} from "../playroom.js" */
/** @import {PlayroomScene} from "../scenes.js" */
/** @import {Act} from "./choices.js" */

/**
 * Where the playroom runs: at a relay, or in the site's worker.
 * @typedef {import("./parts.js").Reader & {playroom: Playroom, trouble: () => string,
 *   progress?: () => number | null, belowFirstMenu?: () => Element[],
 *   leave?: () => void, ways?: Record<string, ((label: string) => void) | undefined>}} Host
 * @typedef {{text: string, refused?: string[]}} Aside Said for a moment.
 */

/**
 * @template Scene
 * @typedef {{element: HTMLElement, update: (scene: Scene, aside?: Aside) => void}} ScenePart
 */

const ASIDE_MS = 4500;
const SLOW_MS = 1500;

/** Its style sheet is fetched with it, so a guest who only plays never waits for that. */
export const styled = new Promise((resolve, reject) => {
  const link = html("link", {
    rel: "stylesheet",
    href: `${new URL("../playroom.css", import.meta.url)}`,
  });
  link.addEventListener("load", resolve);
  link.addEventListener("error", reject);
  document.head.append(link);
});

/**
 * @param {PlayroomScene} scene
 * @param {Host} host
 * @param {Act} act
 * @returns {ScenePart<any>}
 */
function partFor(scene, host, act) {
  if (scene.type === "menu") return menuPart(host, act);
  if (scene.type === "ladder") return ladderPart(act);
  return scene.type === "summary" ? summaryPart(act) : stagePart(scene, host, act);
}

/** @param {PlayroomScene} scene One part draws all the scenes that have the same key. */
function keyOf(scene) {
  if (!("board" in scene)) return `${scene.type} ${scene.type === "menu" && scene.title}`;
  const kind = scene.cards ? scene.cards[0].colour : scene.type;
  return `${kind} ${scene.board.side}`;
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function playroomScreen(host) {
  const { playroom } = host;
  /** @type {Act} */
  const act = ({ key, label }) => {
    const own = host.ways?.[key];
    return own ? own(label) : playroom.tap({ key });
  };
  const back = button("", () => playroom.tap({ key: "back" }), "small");
  const leave = button("", () => host.leave?.(), "small");
  const [title, caption] = [html("h1"), html("p", "note")];
  const progress = html("progress", { "aria-label": _("Loading") });
  const bar = html("header", "bar card", back, html("div", "", title, caption, progress), leave);
  const notice = html("p", { class: "trouble", role: "alert" });
  const scenery = html("div", "scenery");
  const element = html("main", "playroom", scenery, bar, notice, html("div"));
  /** @type {ScenePart<PlayroomScene> | undefined} */
  let part;
  let [shown, aside, asideUntil] = ["", /** @type {Aside} */ ({ text: "" }), 0];

  function takeNews() {
    for (const { sounds = [], remark, refused, file, done } of playroom.news.splice(0)) {
      sounds.forEach(playSound);
      if (file) saveFile(...file);
      if (remark) [aside, asideUntil] = [{ text: remark, refused }, performance.now() + ASIDE_MS];
      else if (done) asideUntil = 0;
    }
    return performance.now() < asideUntil ? aside : undefined;
  }

  function update() {
    const { state } = playroom;
    const { scene } = state;
    if (!scene) return;
    const said = takeNews();
    const isNew = !part || keyOf(scene) !== shown;
    if (!part || isNew) {
      [part, shown] = [partFor(scene, host, act), keyOf(scene)];
      closeDialogs();
      element.lastElementChild?.replaceWith(part.element);
    }
    part.update(scene, said);
    [back.hidden, leave.hidden] = [!state.back, !state.leave];
    setText(back, state.back ?? "");
    setText(leave, state.leave ?? "");
    setText(title, scene.title ?? "Mycelium");
    setText(caption, ("caption" in scene && scene.caption) || "");
    const share = host.progress?.() ?? null;
    [progress.hidden, progress.value] = [share === null, share ?? 0];
    const slow = playroom.delay > SLOW_MS ? words.link.unsent : "";
    setText(
      notice,
      host.trouble() || slow || state.notice || (!("board" in scene) && said?.text) || "",
    );
    const place = "place" in scene && scene.place;
    if (place) scenery.style.backgroundImage = artUrl(`place-${place}`);
    if (isNew) element.focus({ preventScroll: true });
  }
  return { element, update };
}
