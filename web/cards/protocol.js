// What the page and the cards say to each other. `src/workbench/cards/` is the other half.

/** @import { Area, Cell } from "../link/protocol.js" */

/**
 * @typedef {"none" | "unknown" | "certain"} Interference Whether the board's other cells get in a reaction's way.
 * @typedef {"first" | "second"} Slot
 * @typedef {"board" | "text" | { example: string }} Origin
 * @typedef {"open" | "keep" | { choose: { slot: Slot, origin: Origin } } | { drop: Slot } | { move: Cell }
 *   | { map: boolean } | { add_reaction: Slot }} WeldCommand
 * @typedef {{ name: string | null, isFromBoard: boolean, population: number, reactions: number, active: number }} Piece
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
 * @typedef {"open" | "keep" | "clear_paint" | "go_on" | { margin: number } | { view: GalleryView } | { painted: boolean } | { paint: { from: Cell, to: Cell, begin: boolean } }
 *   | { find: LimitOptions } | { pause: boolean } | { show: { tile: number, place: number } }} CatalystCommand
 * @typedef {{ name: string | null, apgcode: string | null, population: number, isLeast: boolean, contact: number,
 *   recovery: number, leaves: string, survives: boolean, signal: string | null, output: string | null, unclean: string | null,
 *   repeatTime: number | null }} Catalyst
 * @typedef {{ sort: string, to: string[], survives: boolean, debris: number | null, population: number | null }} GalleryView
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
 * @property {number} shown The tiles that the filter keeps.
 * @property {string[]} signals The names of those that come out.
 */

/**
 * @typedef {object} CatalystStatus
 * @property {Limits} defaults
 * @property {{ isPainted: boolean, isPiece: boolean, margin: number, selection: Area | null, active: number, runs: Area[] }} site
 * @property {CatalystGallery | null} gallery Null unless it was about the board and the site as they are now.
 * @property {{ tile: number, place: number, places: number, catalyst: Catalyst, interference: Interference } | null} playing
 * @property {{ population: number, interference: Interference } | null} kept Of the catalyst that is now on the board.
 */

/**
 * @typedef {"leaves" | "soups" | "find"} CensusView
 * @typedef {"open" | { view: CensusView } | { start: { view: CensusView, symmetry: string, seed: number } }
 *   | { pause: boolean } | { mark: number | null } | { mark_at: Cell } | { open_soup: string }} CensusCommand
 * @typedef {{ name: string | null, apgcode: string | null, count: number, oneIn: number | null, sample: string | null,
 *   cells: number[][], active: number[][] }} ObjectTile
 * @typedef {{ view: CensusView, symmetries: string[], leavings: Leavings | null, soups: SoupSearch | null }} CensusStatus
 */

/**
 * What the board leaves.
 *
 * @typedef {object} Leavings
 * @property {boolean} isSelected
 * @property {string | null} detail How far the run has come.
 * @property {"settles" | "grows" | "explodes" | "spreads" | "churns" | "unknown" | null} fate Null until it ends.
 * @property {number} generation
 * @property {number} objects
 * @property {number} kinds
 * @property {number | null} marked The number of the kind that is marked.
 * @property {Area[]} rings Around its copies.
 */

/**
 * @typedef {object} SoupSearch
 * @property {string} symmetry
 * @property {boolean} isOver
 * @property {boolean} hasGivenUp
 * @property {string | null} detail
 * @property {number} soups
 * @property {number} objects
 * @property {number} unsettled
 * @property {number} tiles
 * @property {ObjectTile | null} sought
 * @property {number | null} builtIn The soups of the rule's built-in census.
 */

/**
 * @typedef {{ to: string[], most?: number, duration?: number, transparent?: number, absence?: number, contact?: string,
 *   catalysts?: string[] }} ConduitLimits As `conduit` takes them.
 * @typedef {"open" | "signals" | "keep" | "go_on" | { find: ConduitLimits } | { pause: boolean }
 *   | { show: number }} ConduitCommand
 * @typedef {{ number: number, signal: string | null, generation: number | null, output: string | null,
 *   catalysts: string[], repeatTime: number | null }} Conduit
 * @typedef {{ asked: ConduitLimits, isSelected: boolean, isFinished: boolean, isExhaustive: boolean, fraction: number,
 *   count: number }} ConduitGallery
 */

/**
 * @typedef {object} ConduitStatus
 * @property {{ most: number, duration: number, transparent: number, absence: number }} defaults
 * @property {ConduitGallery | null} gallery Null unless it was about the board as it is now.
 * @property {{ conduit: Conduit, interference: Interference } | null} playing
 * @property {{ population: number, interference: Interference } | null} kept
 */

export {};
