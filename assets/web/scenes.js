// The shapes of the scenes, which game/present declares. Types only: the browser never loads this
// file. A field at its default may be absent.

/** @import {Area, Colour, Mood, Terms} from "./messages.js" */

/**
 * @typedef {{side: number, black?: string[], white?: string[], areas?: Area[],
 *   area_texts?: string[], is_open?: boolean, legal?: string[], tallies?: boolean, last?: string[],
 *   refused?: string[], outlined?: number, danger?: string[], ways_in?: string[]}} BoardData
 * @typedef {{level?: number, mushroom?: number}} Face
 * @typedef {{text?: string, is_warning?: boolean}} Remark
 * @typedef {{title: string, text: string, yes: string, no: string, count?: string,
 *   board?: BoardData}} Confirmation
 * @typedef {{key: string, label: string, tone?: string, is_disabled?: boolean,
 *   asks?: Confirmation, typed?: string}} Choice
 * @typedef {{seconds?: number, deadline?: number, low?: number}} Countdown
 * @typedef {{text: string, choices?: Choice[], countdown?: Countdown}} Banner
 * @typedef {{colour: Colour, name: string, facts?: string, note?: string, is_lit?: boolean,
 *   clock?: Countdown, face?: Face, mood?: Mood, is_you?: boolean, tally?: string, total?: string}} Card
 * @typedef {{colour: Colour | null, headline: string, sentence: Remark}} Status
 * @typedef {{headline: string, verdict: string, colour: Colour, mood: Mood,
 *   winner: Colour | null, is_loss: boolean}} Outcome
 * @typedef {{type: "game", board: BoardData, status: Status, cards: Card[], rows?: Choice[][],
 *   count?: string, banner?: Banner, passing?: Choice, onward?: Choice, menu?: Choice[],
 *   menu_title: string, outcome?: Outcome, terms?: string[], footer?: string, narration?: string,
 *   no_typing?: string, cut_off?: string,
 *   ahead?: Record<"stone" | "turn" | "pass", Status>}} GameScene
 */

/**
 * @typedef {{name: string, points: number, place?: number, has_medal?: boolean,
 *   is_own?: boolean}} Standing
 * @typedef {{rows: Standing[], caption: string, headings: string[]}} Standings
 * @typedef {{code: string, title: string, detail: string, action: string,
 *   is_watched?: boolean}} Entry
 * @typedef {{label: string, title: string, text: string, names: string[]}} Picker
 * @typedef {{type: "sheet", title: string, caption?: string, colour?: Colour, terms?: string[],
 *   mood?: Mood, lead?: string, sentence?: string, alert?: string, joining?: Choice,
 *   choices?: Choice[], links?: Choice[], time_left?: Countdown, standings?: Standings,
 *   lost_seats?: Picker, entries?: Entry[]}} Sheet
 */

/**
 * @typedef {{title: string, text: string, board: BoardData}} Figure
 * @typedef {[text: string, words: string, mood: Mood | null]} SetPhrase
 * @typedef {{catalogue: Record<string, string | undefined>, rules: Figure[], signs: Figure[],
 *   phrases: SetPhrase[], colours: Record<Colour, string>, refusals: Record<string, string>,
 *   link: Record<string, string>, problems: Record<string, string>,
 *   sizes: [string, Terms][],
 *   clocks: [string, Terms][]}} Words
 */

export {};
