// A playroom at a relay: what its screen needs to know of the visit.

import { settings } from "../memory.js";
import { linkDownText } from "./parts.js";
import { playroomScreen, styled } from "./playroom.js";

/** @import {Visit} from "../visit.js" */

/** @param {Visit} visit */
function leave(visit) {
  const { scene } = visit;
  visit.playroom.leave();
  if (scene?.type === "sheet" && scene.joining && settings.name) visit.join(settings.name);
  visit.changed();
}

export async function practiceScreen() {
  await styled;
  return (/** @type {Visit} */ visit) =>
    playroomScreen({
      playroom: visit.playroom,
      askForScene: () => visit.askForScene(),
      changed: () => visit.changed(),
      trouble: () => (visit.isUnreachable ? linkDownText(visit) : ""),
      leave: () => leave(visit),
    });
}
