// Making the controls say what the workbench says.

import { all, element, input, setDisabled, setText } from "./dom.js";
import { describeBoard, describeCell, figure } from "./words.js";

/** @type {Record<string, string>} */
const NAMED_RULES = { "B3/S23": "life", "B36/S23": "highlife" };

/** What the fields were last set to, so that one being edited is left alone until that changes. */
const fieldValues = new Map();

/**
 * @param {string} id
 * @param {string | number} value
 */
function setField(id, value) {
  if (fieldValues.get(id) !== value || !element(id).closest(":popover-open")) input(id).value = String(value);
  fieldValues.set(id, value);
}

/** The lowest of the hints in view. @type {number | null} */
let bestHint = null;

/**
 * @param {import("../link/protocol.js").Update} update
 * @param {import("./runner.js").Runner} runner
 * @param {import("./words.js").Summary | null} [ofCard] What the open card has to say in the board's place.
 */
export function showStatus({ status, frame, cell }, { running, noise }, ofCard) {
  const { board, selection, play, search } = status;
  const isRunning = running !== null;
  if (frame) bestHint = frame.bestHint;
  const { mood, headline, detail } = ofCard ?? describeBoard(status, { isRunning, noise, bestHint });
  element("summary").dataset.mood = mood;
  // A screen reader would otherwise read out every frame.
  element("summary").ariaBusy = String(isRunning);
  setText("headline", headline);
  setText("detail", detail);
  setText("place", cell ? `${cell.x}, ${cell.y}` : "");
  setText("cell", cell ? describeCell(cell) : "");
  element("legend").hidden =
    status.violations === 0 || Boolean(play || status.hasScene || status.catalysts || status.conduits);
  element("hint-legend").hidden = bestHint === null;

  const rule = NAMED_RULES[status.rule] ?? "other";
  all("[data-rule]").forEach((button) => (button.ariaPressed = String(button.dataset.rule === rule)));
  setText("other-rule", rule === "other" ? status.rule : "Other");
  setField("rule", status.rule);

  setText("size", `${figure(board.width)} × ${figure(board.height)}`);
  setField("width", board.width);
  setField("height", board.height);
  input("symmetry").value = status.symmetry;
  all("[data-edges]").forEach((button) => (button.ariaPressed = String(button.dataset.edges === status.edges)));
  setText("name", status.name ?? "");
  setText("comments", [status.name, status.comments].filter(Boolean).join("\n"));
  const title = status.name ? `${status.name} – still-life` : "still-life";
  if (document.title !== title) document.title = title;

  all("[data-needs-marks]").forEach((item) => (item.hidden = !status.hasFixed));
  element("save-piece").hidden = !status.isPiece;
  element("natural-soup").hidden =
    !status.natural || Boolean(ofCard || play || search || selection || status.card === "census");
  setDisabled("undo", !status.canUndo);
  setDisabled("redo", !status.canRedo);
  setDisabled("stop", !search && !play);
  setDisabled("use-generation", !play?.generation);
  element("selection").hidden = !selection;
  setText("selection-size", selection ? `${selection.width} × ${selection.height}` : "");
}
