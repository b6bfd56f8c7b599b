// The shapes of the relay's messages, which net/protocol/messages.py declares. Types only: the
// browser never loads this file. A field at its default may be absent.

/**
 * @typedef {"black" | "white"} Colour
 * @typedef {"calm" | "gloating" | "wilting" | "thinking"} Mood
 * @typedef {"takeback" | "draw" | "rematch"} OfferKind
 * @typedef {Record<string, string[]>} Triangles For a refused cell, the stones in the way.
 */

/**
 * @typedef {object} Terms
 * @property {number} side
 * @property {{seconds: number, increment: number} | null} [control]
 * @property {number} [komi]
 * @property {number} [days]
 */

/**
 * @typedef {object} Area
 * @property {string[]} cells
 * @property {"open" | "tied" | "held" | "safe"} footing
 * @property {Colour} [owner]
 * @property {number} [grip]
 * @property {number} [black] Stones on its border.
 * @property {number} [white]
 * @property {string[]} [ways] Where the other colour can get in.
 */

/**
 * @typedef {object} View
 * @property {"view"} t
 * @property {string[]} [black]
 * @property {string[]} [white]
 * @property {Colour | null} [mover]
 * @property {boolean} [setup]
 * @property {number} turn
 * @property {number} stones In this turn.
 * @property {number} left Still to place.
 * @property {string[]} [placed]
 * @property {{colour: Colour, actions: string[], forced?: boolean}} [last]
 * @property {Area[]} [areas]
 * @property {[number, number]} totals
 * @property {boolean} [count] Whether the count matters now.
 * @property {string[]} [legal]
 * @property {Triangles} [triangles]
 * @property {boolean} [may_pass]
 * @property {boolean} [pass_ends]
 * @property {{ground: string[], ways: string[]}} [warning]
 * @property {Record<string, {opens?: string[], closes?: string[]}>} [then]
 */

/**
 * @typedef {{black: number, white: number, running?: Colour | null}} Times
 * @typedef {{winner?: Colour | null, ending: string}} Outcome
 * @typedef {Terms & {code: string, black?: string | null, white?: string | null}} Seating
 * @typedef {Seating & {t: "invitation", ended?: boolean}} Invitation
 * @typedef {Seating & {t: "state", you?: Colour | null, round: number, epoch: number,
 *   actions: string[], result?: Outcome | null, clock?: Times | null,
 *   offer?: {kind: OfferKind, by: Colour} | null, series: number[]}} State
 * @typedef {{t: "acted", ply: number, actions: string[], clock?: Times | null}} Acted
 * @typedef {{t: "presence", present: Colour[], spectators: number,
 *   claim_in?: number | null, phrases_only?: boolean}} Presence
 * @typedef {{text: string, words: string, mood?: Mood | ""}} SetPhrase
 * @typedef {Terms & {code: string, names: string[], club?: boolean}} Listing
 */

/**
 * @typedef {{rank: number, name: string, points?: number, won?: number, drawn?: number,
 *   lost?: number}} Row
 * @typedef {{row: Row, game?: number, playing?: boolean, practice?: boolean, on_break?: boolean,
 *   missed?: boolean, may_practise?: boolean, last?: string}} Member
 * @typedef {Terms & {t: "club", code: string, name: string, players: number, left?: number,
 *   phase: "gathering" | "playing" | "paused" | "finishing" | "over", open?: boolean,
 *   chat?: boolean, top?: Row[], you?: Member | null, away?: string[], asking?: number,
 *   declined?: boolean}} Club
 */

/**
 * @typedef {State | Acted | View | Presence | Invitation | Club
 *   | {t: "welcome", abilities?: string[], phrases?: SetPhrase[]}
 *   | {t: "lobby", matches: Listing[]}
 *   | {t: "chat", colour: Colour, text: string}
 *   | {t: "record", name: string, text: string}
 *   | {t: "error", code: string, fatal: boolean}} Incoming
 * @typedef {{t: string} & Record<string, unknown>} Outgoing
 */

export {};
