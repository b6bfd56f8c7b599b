// Opens the link before anything else has loaded, and then shows the screen that the visit is at.

import { reloadSoon } from "./link.js";
import { settings } from "./memory.js";
import { Visit } from "./visit.js";
import { setLanguage } from "./words.js";

function start() {
  const visit = new Visit();
  visit.start();
  // A private link that is opened in a tab which already shows its match changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  Promise.all([import("./screens.js"), setLanguage(settings.language)]).then(
    ([{ showScreens }]) => showScreens(visit),
    reloadSoon,
  );
}

if (!document.querySelector(".too-old")) start();
