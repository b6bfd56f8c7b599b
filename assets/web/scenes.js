// The shapes of the scenes, which game/present declares. Types only: the browser never loads this
// file. A field at its default may be absent.

/** @import {Area, Colour, Mood, Terms, Triangles} from "./messages.js" */

/**
 * @typedef {{side: number, black?: string[], white?: string[], areas?: Area[],
 *   area_texts?: string[], is_open?: boolean, legal?: string[], tallies?: boolean, last?: string[],
 *   refused?: string[], outlined?: number, danger?: string[], ways_in?: string[],
 *   hides_held?: boolean, asks_for_cell?: boolean, mover?: Colour, is_setup?: boolean,
 *   triangles?: Triangles} & Signs} BoardData
 * @typedef {{advice?: string[], threat?: string[], goal?: string[], target?: string[],
 *   reason?: string[], fault?: string[], imagined?: string[], numbers?: Record<string, number>,
 *   forecast?: Record<string, number>}} Signs
 * @typedef {{url: string, text: string, code: string[]}} Address
 * @typedef {{level?: number, mushroom?: number}} Face
 * @typedef {{text?: string, is_warning?: boolean}} Remark
 * @typedef {{title: string, text: string, yes: string, no: string, count?: string,
 *   board?: BoardData}} Confirmation
 * @typedef {{key: string, label: string, tone?: string, is_disabled?: boolean,
 *   asks?: Confirmation, typed?: string, is_door?: boolean, shows?: Address}} Choice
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
 *   no_typing?: string, cut_off?: string, doors?: Choice[], links?: Choice[],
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
 *   face?: Face, mood?: Mood, lead?: string, sentence?: string, alert?: string, joining?: Choice,
 *   choices?: Choice[], links?: Choice[], time_left?: Countdown, standings?: Standings,
 *   lost_seats?: Picker, entries?: Entry[], doors?: Choice[]}} Sheet
 */

/**
 * In a playroom. A stage has whichever of these parts its kind of scene has.
 * @typedef {{face: Face, text: string, mood?: Mood}} Voice
 * @typedef {[text: string, isWon: boolean]} Goal
 * @typedef {{label: string, count: number, is_answer?: boolean}} Bar
 * @typedef {{measure: string, caption: string, black: number, white: number,
 *   verdict: string}} Score
 * @typedef {Partial<Omit<GameScene, "type">> & {type: "task" | "game" | "end" | "moment" | "room",
 *   board: BoardData, status: Status, title?: string, caption?: string, place?: number,
 *   voice?: Voice, is_plain?: boolean, score?: Score, grade?: string, grade_text?: string,
 *   text?: string, goals?: Goal[], notes?: string[], bars?: Bar[]}} StageScene
 * @typedef {{choice: Choice, board?: BoardData, face?: Face, note?: string,
 *   is_done?: boolean}} Tile
 * @typedef {{type: "menu", title: string, caption?: string, place?: number, voice?: Voice, links?: Choice[],
 *   sections: {tiles: Tile[], title?: string, tally?: string}[], footer?: string}} MenuScene
 * @typedef {{choice: Choice, level: number, stars: number, is_open: boolean}} Rung
 * @typedef {{type: "ladder", title: string, caption: string, rungs: Rung[], place: number,
 *   name: string, place_name: string, motto: string, goals: Goal[], choices?: Choice[],
 *   notes?: string[], lock?: string, links?: Choice[]}} LadderScene
 * @typedef {{choice: Choice, board: BoardData, grade: string, turn: string, text: string,
 *   ribbon?: string}} TurnCard
 * @typedef {{colour: Colour, name: string, accuracy?: [string, string], turns?: TurnCard[],
 *   praise?: string}} Side
 * @typedef {{type: "summary", title: string, onward: Choice | null, lead?: string, turns: number,
 *   graph: [turns: number, reading: [chance: number, lead: number], grade: string][],
 *   graph_caption: string, sides: Side[], problem?: string, progress?: number}} SummaryScene
 * @typedef {StageScene | MenuScene | LadderScene | SummaryScene} PlayroomScene
 */

/**
 * @typedef {{title: string, text: string, board: BoardData}} Figure
 * @typedef {[text: string, words: string, mood: Mood | null]} SetPhrase
 * @typedef {{catalogue: Record<string, string | undefined>, rules: Figure[], signs: Figure[],
 *   phrases: SetPhrase[], colours: Record<Colour, string>, refusals: Record<string, string>,
 *   link: Record<string, string>, problems: Record<string, string>,
 *   sizes: [string, Terms][],
 *   clocks: [string, Terms][], first?: MenuScene}} Words
 */

export {};
