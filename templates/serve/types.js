// @ts-check
// The JSON that the server sends and takes. Only the type checker reads this file.

/**
 * @typedef {object} State
 * @property {number} version
 * @property {boolean} ok
 * @property {Diagnostic[]} diagnostics
 * @property {string | null} error A failure that belongs to no line of a file.
 * @property {Build | null} build The last good one.
 */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} help
 * @property {string} file
 * @property {number} line
 * @property {[string, string, string]} source The line before, in and after the fault.
 */

/**
 * @typedef {object} Build
 * @property {string} name
 * @property {string} summary
 * @property {number} number
 * @property {Tile[]} tiles
 * @property {Example[]} examples
 * @property {string[]} pdfs
 */

/**
 * @typedef {{ kind: string, sides: string[], cities: number[], marks: string[] }} Feature
 * @typedef {{ id: string, count: number, picture: string, outlines: string, features: Feature[] }} Tile
 * @typedef {{ picture: string, title: string, actions: string[], payments: string[], scores: number[] }} Step
 * @typedef {{ name: string, colour: string }} Player
 * @typedef {{ id: string, title: string, text: string, players: Player[], steps: Step[] }} Example
 * @typedef {{ id: string, name: string, on: string[], lender: string | null }} Offer
 * @typedef {{ kind: string, sides: string[], pennants: number, end: string, symbols: string[] }} Part
 */

/**
 * @typedef {object} Composed
 * @property {string} toml
 * @property {{ svg: string, outlines: string[], features: Feature[] } | null} tile
 * @property {string[]} faults
 * @property {string[]} advice
 */

export {};
