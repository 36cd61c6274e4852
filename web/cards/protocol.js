// What the page and the weld and catalyst cards say to each other. `src/workbench/cards/` is the other half.

/** @import { Area, Cell } from "../link/protocol.js" */

/**
 * @typedef {"none" | "unknown" | "certain"} Interference Whether the board's other cells get in a reaction's way.
 * @typedef {"first" | "second"} Slot
 * @typedef {"board" | "text" | { example: string }} Origin
 * @typedef {"open" | "keep" | { choose: { slot: Slot, origin: Origin } } | { drop: Slot } | { move: Cell }
 *   | { map: boolean } | { add_reaction: Slot }} WeldCommand
 * @typedef {{ name: string | null, isFromBoard: boolean, population: number, active: number }} Piece
 * @typedef {number | "apart" | "impossible" | "undecided" | null} Mark A weld's population, or null until it is tried.
 * @typedef {{ area: Area, marks: Mark[] }} WeldMap By the cell that the handle is on, in reading order.
 */

/**
 * Two pieces as they lie, and their weld.
 *
 * @typedef {object} Fitting
 * @property {Cell} handle The middle of the second piece.
 * @property {Area} both Around the two still lifes.
 * @property {Area} second Around its still life.
 * @property {string} placement As the command line would give it.
 * @property {number} margin
 * @property {"optimal" | "feasible" | "impossible" | "undecided" | null} verdict Null until it ends, or if it failed.
 * @property {number | null} population
 * @property {number | null} lowerBound
 * @property {boolean} isNeeded
 * @property {number} added
 * @property {number} removed
 * @property {number} atFault
 * @property {boolean | null} edgeAtFault
 * @property {string | null} explanation
 * @property {boolean} isOnBoard The weld will take the pieces' place there, and not open as a board of its own.
 * @property {Interference} interference
 * @property {boolean} hasMap
 */

/**
 * @typedef {object} WeldStatus
 * @property {string[]} examples Those that work in the board's rule.
 * @property {(Piece | null)[]} pieces
 * @property {Fitting | null} fitting
 * @property {{ interference: Interference, canAdd: boolean[] } | null} kept Of the weld that is now on the board.
 * @property {number | null} playing The piece whose reaction is on show, or 2 for the weld by itself.
 */

/**
 * @typedef {{ contact: number[], duration: number, rest: number, active: number, population: number | null,
 *   extent: number[] | null }} Limits
 * @typedef {Omit<Limits, "contact" | "extent"> & { contact: string, extent: string | null }} LimitOptions
 * @typedef {"open" | "keep" | "clear_paint" | { painted: boolean } | { paint: { from: Cell, to: Cell, begin: boolean } }
 *   | { find: LimitOptions } | { pause: boolean } | { show: { tile: number, place: number } }} CatalystCommand
 * @typedef {{ name: string | null, apgcode: string | null, population: number, isLeast: boolean, contact: number,
 *   recovery: number, leaves: string, survives: boolean }} Catalyst
 * @typedef {{ number: number, places: number, catalyst: Catalyst, cells: number[][], active: number[][] }} Tile
 */

/**
 * A search for catalysts, with what it was asked.
 *
 * @typedef {object} CatalystGallery
 * @property {Limits} limits
 * @property {boolean} hasFixed
 * @property {boolean} isFinished
 * @property {boolean} isExhaustive
 * @property {number} fraction
 * @property {number} count
 * @property {number} tiles
 */

/**
 * @typedef {object} CatalystStatus
 * @property {Limits} defaults
 * @property {{ isPainted: boolean, selection: Area | null, active: number, runs: Area[] }} site
 * @property {CatalystGallery | null} gallery Null unless it was about the board and the site as they are now.
 * @property {{ tile: number, place: number, places: number, catalyst: Catalyst, interference: Interference } | null} playing
 * @property {{ population: number, interference: Interference } | null} kept Of the catalyst that is now on the board.
 */

export {};
