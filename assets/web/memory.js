// What the browser keeps between visits. A chat program's built-in browser may keep nothing.

import { randomId } from "./outbox.js";

/** @import {Letter} from "./outbox.js" */
/** @import {ChatLine, Plan} from "./state.js" */

/**
 * @typedef {object} Seat
 * @property {string} token In base64.
 * @property {string} [tab] The one that took it up last.
 * @property {number} [device] What the relay knows this browser by.
 * @property {boolean} [isNew] The relay has yet to give this token a seat.
 * @property {boolean} [wasSeated]
 * @property {string} [title] Not empty until this browser has seen the game end.
 * @property {Letter[]} [outbox]
 * @property {Plan | null} [plan]
 * @property {ChatLine[]} [chat]
 */

const PREFIX = "mycelium.1.";
const SEAT = `${PREFIX}seat.`;
const FILE = `${PREFIX}playroom`;
const MOST_OWN_CODES = 10;
const DEFAULTS = {
  name: "",
  language: "",
  sound: true,
  guardsGround: true,
  showsCount: false,
  showsChat: true,
  hasFinishedGame: false,
};

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Nothing if storage is forbidden, full or damaged.
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const read = (key) => withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 */
const write = (key, value) =>
  withStorage((storage) => {
    storage.setItem(key, JSON.stringify(value));
    return true;
  });

/**
 * The tab's own history outlives a reload, even where there is no storage. This replaces all that
 * it holds but the playroom's part.
 * @param {object} state
 * @param {string} [path]
 */
export function keepInTab(state, path) {
  history.replaceState({ playroom: history.state?.playroom, ...state }, "", path);
  tab = { state: history.state, address: location.href };
}

let tab = { state: history.state, address: location.href };

/** Adds an entry to the history, so that the browser's own Back stays on this page. */
export function guardBack() {
  if (history.state?.playroom?.isGuarded) return;
  history.pushState(history.state, "");
  keepPlayroom({ isGuarded: true });
}

/** @param {() => boolean} goBack Says whether there was anything to go back from. */
export function onBack(goBack) {
  addEventListener("popstate", () => {
    if (location.hash) return; // a private link has been opened
    const wasGuarded = tab.state?.playroom?.isGuarded;
    keepInTab(tab.state, tab.address);
    keepPlayroom({ isGuarded: false });
    if (wasGuarded && !goBack()) history.back();
  });
}

/** @param {{door?: string, file?: string, isGuarded?: boolean}} changes */
export function keepPlayroom(changes) {
  keepInTab({ ...history.state, playroom: { ...history.state?.playroom, ...changes } });
}

/** @returns {string} The guest's progress and games, which only Python reads. */
export const storedFile = () => `${history.state?.playroom?.file ?? read(FILE) ?? ""}`;

/** @param {string} file */
export function keepFile(file) {
  const isStored = write(FILE, file);
  if (!isStored || history.state?.playroom?.file)
    keepPlayroom({ file: isStored ? undefined : file });
}

export const isFileOnlyInTab = () => Boolean(history.state?.playroom?.file);

export const setFileAside = () => write(`${FILE}.damaged`, storedFile());

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...read(`${PREFIX}settings`) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  write(`${PREFIX}settings`, Object.assign(settings, changes));
}

/**
 * @param {string} code
 * @returns {Seat | undefined}
 */
export const storedSeat = (code) => read(SEAT + code) ?? undefined;

/**
 * @param {string} code
 * @returns {Seat | undefined}
 */
export function recallSeat(code) {
  const [stored, own] = [storedSeat(code), history.state?.seat];
  return own && own.token !== stored?.token ? own : stored;
}

/**
 * @param {string} code
 * @param {Seat} seat
 */
export function keepSeat(code, seat) {
  write(SEAT + code, seat);
  keepInTab({ seat }, `/${code}`);
}

/** @param {string} code */
export const forgetSeat = (code) => withStorage((storage) => storage.removeItem(SEAT + code));

/** The games on this relay that this browser has not seen end. */
export function ownCodes() {
  const keys = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(SEAT));
  const open = keys.filter((key) => read(key)?.title).slice(0, MOST_OWN_CODES);
  return open.map((key) => key.slice(SEAT.length));
}

/** @returns {Seat} */
export function newSeat() {
  const token = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  return { token, device: randomId(), isNew: true };
}

/** @param {Seat} seat Its token, as a private link has it. */
export const privateKey = ({ token }) =>
  token.replaceAll("+", "-").replaceAll("/", "_").replace("=", "");

/**
 * @param {string} text The end of a private link, perhaps with punctuation after it.
 * @returns {Seat | undefined}
 */
export function seatFromKey(text) {
  const key = text.match(/^[\w-]{43}(?![\w-])/)?.[0];
  return key ? { token: `${key.replaceAll("-", "+").replaceAll("_", "/")}=` } : undefined;
}
