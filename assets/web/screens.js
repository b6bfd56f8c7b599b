// Which screen the visit is at. Each is loaded when it is first needed.

import { adaptToDevice } from "./device.js";
import { closeDialogs } from "./dom.js";
import { reloadSoon } from "./link.js";

/** @import {Part} from "./dom.js" */
/** @import {Visit} from "./visit.js" */

/** @type {Record<string, () => Promise<(visit: Visit) => Part>>} */
const SCREENS = {
  game: async () => (await import("./screens/game.js")).gameScreen,
  sheet: async () => (await import("./screens/sheet.js")).sheetScreen,
  playroom: async () => (await import("./screens/practice.js")).practiceScreen(),
  problem: async () => (await import("./screens/problem.js")).problemScreen,
};

/**
 * @param {Visit} visit
 * @returns {string} Empty while the screen that is up should stay.
 */
function screenName({ problem, scene, match, isUnreachable, playroom }) {
  if (problem) return "problem";
  if (playroom.state.scene) return "playroom";
  if (playroom.isOpening && !isUnreachable) return "";
  if (scene?.type === "game") return match?.isShown ? "game" : "";
  return scene?.type ?? (isUnreachable ? "problem" : "");
}

/** @param {Visit} visit */
export function showScreens(visit) {
  /** @type {Part | undefined} */
  let screen;
  let wanted = "";
  visit.onChange = async () => {
    const name = screenName(visit);
    if (!name) return;
    const round = name === "game" ? visit.match?.state.round : 0;
    const key = [name, round, document.documentElement.lang].join();
    if (key === wanted) return screen?.update();
    [wanted, screen] = [key, undefined];
    const make = await SCREENS[name]().catch(reloadSoon);
    if (!make || key !== wanted || screen) return;
    if (screenName(visit) !== name) return void (wanted = "");
    closeDialogs();
    document.title = "Mycelium";
    screen = make(visit);
    screen.update();
    document.querySelector("main")?.replaceWith(screen.element);
    scrollTo(0, 0);
    screen.element.tabIndex = -1;
    screen.element.focus({ preventScroll: true });
  };
  adaptToDevice();
  visit.onChange();
  // For the countdowns.
  setInterval(() => document.hidden || (screenName(visit) && screen?.update()), 100);
}
