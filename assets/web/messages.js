// The shapes of the relay's messages, which net/protocol/messages.py declares. Types only: the
// browser never loads this file. A field at its default may be absent.

/** @import {GameScene, PlayroomScene, Sheet} from "./scenes.js" */

/**
 * @typedef {"black" | "white"} Colour
 * @typedef {"calm" | "gloating" | "wilting" | "thinking"} Mood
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
 * What the page needs of a view, to show a stone before the relay has it.
 * @typedef {object} View
 * @property {"view"} t
 * @property {boolean} [setup]
 * @property {number} left Stones still to place in this turn.
 * @property {string[]} [legal]
 * @property {Triangles} [triangles]
 * @property {Record<string, {opens?: string[], closes?: string[]}>} [then]
 */

/**
 * @typedef {Terms & {t: "state", code: string, black?: string | null, white?: string | null,
 *   you?: Colour | null, round: number, epoch: number, actions: string[],
 *   result?: object | null, offer?: {kind: string} | null}} State
 * @typedef {{t: "acted", ply: number, actions: string[]}} Acted
 * @typedef {{t: "club", open?: boolean, you?: {game?: number} | null, asking?: number,
 *   declined?: boolean, seat_gone?: boolean}} Club
 * @typedef {{t: "lobby", matches: {code: string, club?: boolean}[], own?: {code: string}[]}} Lobby
 * @typedef {{t: "scene", scene: GameScene | Sheet, now: number, toasts?: string[],
 *   sounds?: string[], done?: number, is_final?: boolean}} Presented
 * @typedef {{t: "playroom", scene?: PlayroomScene | null, door?: string, back?: string,
 *   leave?: string, notice?: string, done?: number, is_opened?: boolean, document?: string,
 *   is_unread?: boolean, remark?: string, refused?: string[], sounds?: string[],
 *   file?: [name: string, text: string]}} PlayroomNews
 */

/**
 * @typedef {State | Acted | View | Club | Lobby | Presented | PlayroomNews
 *   | {t: "welcome", abilities?: string[]}
 *   | {t: "invitation", declined?: boolean}
 *   | {t: "roll-call"}
 *   | {t: "chat", colour: Colour, text: string}
 *   | {t: "record", name: string, text: string}
 *   | {t: "error", code: string, fatal: boolean}} Incoming
 * @typedef {{t: string} & Record<string, unknown>} Outgoing
 */

export {};
