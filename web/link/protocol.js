// The messages between the page and the workbench. `src/workbench/protocol.rs` is the other half.

/** @import { CatalystCommand, CatalystStatus, CensusCommand, CensusStatus, ConduitCommand, ConduitStatus, WeldCommand, WeldStatus } from "../cards/protocol.js" */

/**
 * @typedef {{ x: number, y: number }} Cell
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ area: Area, scale: number, hints: boolean }} View
 * @typedef {{ area: Area, scale: number, samples: Uint8Array, tints?: Uint8Array, bestHint: number | null }} Frame
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ blank: { width: number, height: number } } | "file" | "text" | { example: string }} Source
 * @typedef {"complete" | "fewest" | "shrink"} ExactGoal
 * @typedef {{ stabilize: { classic: boolean, noise: number } } | "complete" | "fewest"
 *   | { shrink: { generations: number | null, smallestBox: boolean } }} Goal
 * @typedef {"go_on" | "margin" | "whole_board" | "nearest"} Remedy
 * @typedef {{ start: { goal: Goal, seed: number } } | { retry: { remedy: Remedy, seed: number } } | { noise: number }
 *   | { motif: string | null } | { mosaic: { width: number, contrast: number, invert: boolean, seed: number } }} SearchCommand
 * @typedef {{ rle: string, answeredBy: string }} StoredDrawing What was drawn, where a board is a search's answer.
 * @typedef {{ revision: number, edits: number }} Moment
 * @typedef {{ record: number, isEdited: boolean, symmetry: string, drawing: StoredDrawing | null,
 *   piece: string | null, moment: Moment | null }} Snapshot With no moment, it is of a board that has left the screen.
 */

/**
 * Each command with its argument. `paste`, `open`, `preview` and a null `motif` read the file that comes with the message.
 *
 * @typedef {object} Commands
 * @property {{ layer: "alive" | "fixed", from: Cell, to: Cell, begin: boolean }} paint
 * @property {null} clear
 * @property {{ density: number, seed: number }} randomize
 * @property {"all" | "live" | "none"} fix
 * @property {string} rule
 * @property {boolean} wrap
 * @property {{ width: number, height: number }} resize
 * @property {string} symmetry
 * @property {null} undo
 * @property {null} redo
 * @property {Area | null} select
 * @property {null} select_all
 * @property {{ to: Cell, begin: boolean }} move
 * @property {Cell} nudge
 * @property {"clockwise" | "anticlockwise" | "left_right" | "top_bottom"} turn
 * @property {null} erase
 * @property {{ centre: Cell }} paste
 * @property {{ source: Source, fresh?: boolean, symmetry?: string, drawing?: StoredDrawing | null,
 *   piece?: string | null }} open
 * @property {"link" | "apgcode" | "piece" | { [part in "shown" | "selection"]?: { plain: boolean } }
 *   | { [format in "png" | "svg"]?: { dark: boolean } }} export
 * @property {null} snapshot
 * @property {null} preview
 * @property {null} examples
 * @property {null} identify
 * @property {{ side: number, seed: number }} gallery
 * @property {null} play
 * @property {number} advance
 * @property {null} use_generation
 * @property {null} stop
 * @property {number} work
 * @property {number} listing
 * @property {null} close_card
 * @property {SearchCommand} search This and the rest are the cards' own. Each opens its card.
 * @property {WeldCommand} weld
 * @property {CatalystCommand} catalysts
 * @property {ConduitCommand} conduits
 * @property {CensusCommand} census
 */

/**
 * @typedef {object} Status
 * @property {number} revision Changes whenever there is something new to save.
 * @property {number} edits Changes with it, unless the change is a search's.
 * @property {number} boardId Changes when another board takes this one's place.
 * @property {Area} board
 * @property {Area} extent The board, grown during Play to hold what has left it.
 * @property {"box" | "torus" | "bounded"} edges
 * @property {string} rule
 * @property {string} symmetry
 * @property {string | null} name
 * @property {string} comments
 * @property {boolean} isPhoto A mosaic of a picture, whose live cells are the light parts.
 * @property {number} population
 * @property {boolean} hasFixed
 * @property {number} violations
 * @property {string | null} identity What the board is, once that has been asked.
 * @property {{ count: number, of: number, sample: string } | null} natural How often soups leave it. Likewise.
 * @property {PieceSummary | null} piece Likewise.
 * @property {boolean} isPiece The selection, or else the board, has a known background and reactions.
 * @property {Area | null} selection
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {{ generation: number, population: number, bounds: Area | null, isBehind: boolean } | null} play
 * @property {boolean} hasScene A card shows something in the board's place, of which `board` and `play` then tell.
 * @property {string | null} card The name of the open card. The optional fields are there only while theirs is.
 * @property {boolean} isBusy It has work to do.
 * @property {number} listing Changes when it has something new to list.
 * @property {{ goal: "stabilize" | "mosaic" | ExactGoal, steps: number, detail: string | null,
 *   hasStalled: boolean } | null} [search]
 * @property {Findings | null} [findings]
 * @property {number} [lastSteps] The toggles of the last walk that ended.
 * @property {WeldStatus} [weld]
 * @property {CatalystStatus} [catalysts]
 * @property {ConduitStatus} [conduits]
 * @property {CensusStatus} [census]
 */

/**
 * The piece that the board is. All but the first two are of its first reaction.
 *
 * @typedef {{ population: number, reactions: number, output: string | null, isEater: boolean, leaves: string | null,
 *   repeatTime: number | null }} PieceSummary
 */

/**
 * What a search was asked.
 *
 * @typedef {object} Question
 * @property {ExactGoal | "stabilize"} goal
 * @property {number} drawn The live cells of the drawing, within the selection and its images if there is one.
 * @property {boolean} hasFixed
 * @property {Area} board
 * @property {Area | null} selection
 * @property {string} symmetry
 * @property {number | null} generations
 * @property {boolean} smallestBox
 * @property {boolean} nearest
 */

/**
 * Why there is no answer.
 *
 * @typedef {object} Conflict
 * @property {number} count The cells at fault.
 * @property {Area | null} area Around them.
 * @property {boolean} canFree Freeing one of them would let the search change it.
 * @property {boolean} canDrop One of them is a cell that the nearest answer may drop.
 * @property {boolean} leavesSelection
 * @property {boolean | null} edgeAtFault
 * @property {boolean} isAsymmetric
 * @property {string | null} reason The library's, in a few words.
 */

/**
 * @typedef {object} StatorFindings
 * @property {boolean} hasLanes
 * @property {Area | null} firstBox
 * @property {Area | null} lastBox
 * @property {number | null} differsAt The first generation, past those kept, in which the answer goes another way.
 */

/**
 * @typedef {object} Preview
 * @property {string | null} name
 * @property {string} rule
 * @property {number} population
 * @property {boolean} isPhoto
 * @property {{ width: number, height: number, shades: number[] }} thumbnail
 */

/**
 * Those of the exact search under way, or else of the last that was exact or had no answer, until what it names changes.
 *
 * @typedef {object} Findings
 * @property {Question} question
 * @property {number | null} best
 * @property {number | null} lowerBound
 * @property {number} added
 * @property {number} removed
 * @property {number} dropped
 * @property {"still" | "optimal" | "feasible" | "impossible" | "undecided" | null} verdict Null until it ends.
 * @property {boolean} canGoOn It was stopped, and has kept its work.
 * @property {string | null} explanation Why it is undecided.
 * @property {Conflict | null} conflict
 * @property {StatorFindings | null} stator Of Shrink, once it has run the pattern.
 */

/**
 * @typedef {object} CellFacts
 * @property {number} x
 * @property {number} y
 * @property {boolean} alive
 * @property {boolean} fixed
 * @property {boolean} border
 * @property {number} images The other cells that a click paints, by symmetry.
 * @property {number} neighbours
 * @property {boolean} changes
 * @property {number | null} hint
 */

/**
 * @typedef {{ command: object, file?: Bytes }} Order
 * @typedef {{ error?: string, notes: string[], value?: unknown, file?: Bytes }} Result
 * @typedef {{ results: Result[], status: Status, frame: Frame | null, cell: CellFacts | null }} Update
 */

/** A little under the workbench's limit on a message. */
export const MAX_FILE_BYTES = 63 << 20;
export const MAX_COMMANDS = 1024;

/** The bits of a sample at scale 1. `src/workbench/frame.rs` has the whole table. */
export const ALIVE = 1;
export const FIXED = 2;
export const VIOLATION = 4;
export const AT_FAULT = 8;

/** @param {number} sample */
export const hintOf = (sample) => (sample >> 4 > 1 ? (sample >> 4) - 8 : null);

/** Whether an exact search has added or removed the cell. @param {number} sample */
export const isChanged = (sample) => sample >> 4 === 1;

/** @param {number} sample At a scale above 1. */
export const sharesOf = (sample) => ({
  alive: (sample & 15) / 15,
  violations: ((sample >> 4) & 7) / 7,
  fixed: sample > 127,
});

/** @param {string} text */
export const toBytes = (text) => new TextEncoder().encode(text);

/** @param {Bytes} bytes */
export const toText = (bytes) => new TextDecoder().decode(bytes);

/**
 * @param {Order[]} orders
 * @param {View} view
 * @param {Cell | null} pointer
 */
export function pack(orders, view, pointer) {
  const json = JSON.stringify({ commands: orders.map((order) => order.command), view, pointer });
  const parts = [toBytes(json), ...orders.flatMap((order) => (order.file ? [order.file] : []))];
  const message = new Uint8Array(parts.reduce((length, part) => length + 4 + part.length, 0));
  let at = 0;
  for (const part of parts) {
    new DataView(message.buffer).setUint32(at, part.length, true);
    message.set(part, at + 4);
    at += 4 + part.length;
  }
  return message;
}

/**
 * @param {ArrayBuffer} message
 * @returns {Update}
 */
export function unpack(message) {
  /** @type {Bytes[]} */
  const parts = [];
  for (let at = 0; at < message.byteLength; at += 4 + parts[parts.length - 1].length) {
    parts.push(new Uint8Array(message, at + 4, new DataView(message).getUint32(at, true)));
  }
  const [json, ...files] = parts;
  const { error, results, status, frame, cell } = JSON.parse(toText(json));
  if (error) throw new Error(error);
  return {
    results: results.map((/** @type {Result & { part: number }} */ { error, notes = [], value, part }) => ({
      error,
      notes,
      value,
      file: files[part],
    })),
    status,
    frame: frame && { ...frame, samples: files[frame.part], tints: files[frame.tints] },
    cell,
  };
}
