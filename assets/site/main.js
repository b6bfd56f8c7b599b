// The site: the page's playroom, with two workers in place of a relay.

import { adaptToDevice } from "../web/device.js";
import { button, closeDialogs, COLOUR_FACES, face, html } from "../web/dom.js";
import { keepInTab, settings } from "../web/memory.js";
import { Playroom } from "../web/playroom.js";
import { titledScreen } from "../web/screens/parts.js";
import { playroomScreen, styled } from "../web/screens/playroom.js";
import { rulesSection } from "../web/screens/rules.js";
import { _, reader, setLanguage, words } from "../web/words.js";
import { chooseFile, openRecordDialog } from "./files.js";
import { keepForOffline, takeNewRelease } from "./offline.js";
import { Python } from "./python.js";

/** @import {Part} from "../web/dom.js" */

const SILENT_MS = 30_000; // after a tap; the worker has then died without a word
const RELEASE_MS = 1000;

const python = new Python();
const playroom = new Playroom((message) => python.send(message));

/** @type {import("../web/screens/playroom.js").Host} */
const host = {
  playroom,
  askForScene: () => python.send(reader()),
  changed: show,
  progress: () => python.progress,
  trouble: waitingText,
  ways: {
    open: () => chooseFile((bytes) => python.sendFile("load", bytes)),
    paste: (label) => openRecordDialog(label, (bytes) => python.sendFile("review", bytes)),
  },
  belowFirstMenu: () => [
    rulesSection(),
    html(
      "p",
      "card end",
      _("A game by Rey Alicea, in an unofficial implementation."),
      html("a", { href: `${new URL("../licences.txt", import.meta.url)}` }, _("Licences")),
    ),
  ],
};

function waitingText() {
  const percent = Math.floor(100 * python.share);
  if (!python.isAwaited) return "";
  if (python.isEngineOffline) return _("The download broke off. Check your network.");
  if (percent === 100) return _("Nearly there…");
  return _("Still downloading: {percent}%. It starts by itself.", { percent });
}

function problemText() {
  if (python.problem === "download") return _("The download broke off. Check your network.");
  if (python.problem === "stopped") return _("The game has stopped. Your progress is kept.");
  return _(
    "This browser cannot run the game. Try a newer one, or close other tabs. Your progress is kept.",
  );
}

/** @returns {Part} */
function problemScreen() {
  const card = html(
    "section",
    "card front problem",
    face(COLOUR_FACES.white, "thinking"),
    html("div", { role: "alert" }, html("h1", "", problemText())),
    button(_("Try again"), () => location.reload(), "primary large"),
  );
  if (python.problem === "stopped") keepInTab({}); // or it might stop at the same place again
  return { element: titledScreen(host, card, rulesSection()), update() {} };
}

/** @type {Part | undefined} */
let screen;
let shown = "";

function show() {
  if (!words) return;
  if (Math.min(python.readyFor, playroom.delay) > SILENT_MS) python.fail("stopped");
  if (!python.isReady) playroom.state = { t: "playroom", scene: words.first };
  const key = `${python.problem} ${document.documentElement.lang}`;
  if (key !== shown || !screen) {
    [shown, screen] = [key, python.problem ? problemScreen() : playroomScreen(host)];
    closeDialogs();
    document.querySelector("main")?.replaceWith(screen.element);
    screen.element.tabIndex = -1;
  }
  screen.update();
}

/** @param {import("../web/messages.js").PlayroomNews} news */
function receive(news) {
  playroom.receive(news);
  const isAway = Boolean(playroom.state.back);
  if (isAway !== Boolean(history.state?.isAway)) keepInTab({ isAway });
  show();
}

async function start() {
  python.onNews = receive;
  python.onArrived = keepForOffline;
  host.askForScene();
  if (history.state?.isAway) playroom.resume();
  else playroom.open("home");
  await Promise.all([setLanguage(settings.language), styled]);
  adaptToDevice();
  show();
  python.start();
  setInterval(() => document.hidden || show(), 100);
  const isAtRest = () => !history.state?.isAway && !document.querySelector("dialog");
  setInterval(() => python.isReady && isAtRest() && takeNewRelease(), RELEASE_MS);
}

if (!document.querySelector(".too-old")) start();
