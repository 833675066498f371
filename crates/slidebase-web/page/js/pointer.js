// Clicks, taps and swipes on the board.

import { pick, slide } from "./actions.js";
import { byId } from "./dom.js";
import { focusBoard } from "./focus.js";
import { OPPOSITE } from "./model/moves.js";
import { state } from "./state.js";
import { cellAtPoint, surface } from "./views/board.js";

/** A drag of this length pushes the tile that was touched. */
const PUSH_PIXELS = 20;
/** A swipe moves a tile that was not touched only if it is this long, and longer than a cell. */
const SWIPE_PIXELS = 64;

const board = byId("board");

/** @param {number | null} cell */
function press(cell) {
  // The eyes are on another puzzle, so the whole board is the button.
  if (state.game.following) byId("next").click();
  else if (cell !== null && state.editing) pick(cell);
  else if (cell !== null) slide(state.game.position.slideFrom(cell));
}

/**
 * The moves that a drag asks for, if it is long enough to ask for any.
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function movesOfDrag(from, to) {
  const across = to.clientX - from.clientX;
  const downward = to.clientY - from.clientY;
  const way = Math.abs(across) > Math.abs(downward) ? (across > 0 ? "R" : "L") : downward > 0 ? "D" : "U";
  const move = OPPOSITE[way];
  const cell = cellAtPoint(from);
  const { position } = state.game;
  const touched = cell === null ? "" : position.slideFrom(cell);
  if (touched.startsWith(move)) return touched;
  const isSwipe = Math.hypot(across, downward) > Math.max(SWIPE_PIXELS, board.clientWidth / position.width);
  return isSwipe && position.tileFor(move) ? move : "";
}

export function connectPointer() {
  /** @type {PointerEvent | null} */
  let down = null;
  /** @type {"tap" | "drag" | "spent"} */
  let gesture = "tap";
  board.addEventListener("pointerdown", (event) => {
    down = event.isPrimary && event.button === 0 ? event : null;
    gesture = "tap";
  });
  board.addEventListener("pointermove", (event) => {
    if (
      !down ||
      gesture === "spent" ||
      state.editing ||
      state.game.following ||
      !event.isPrimary ||
      event.buttons === 0
    )
      return;
    if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < PUSH_PIXELS) return;
    const moves = movesOfDrag(down, event);
    gesture = moves ? "spent" : "drag";
    slide(moves);
  });
  board.addEventListener("click", (event) => {
    // A pointer means the cell that it came down on, whichever tile is still passing through.
    if (event.detail === 0) press(surface.cellOf(event.target));
    else if (gesture === "tap") press(cellAtPoint(down ?? event));
    down = null;
  });
  board.addEventListener("mousedown", (event) => {
    // A focused tile would slide again on Space or Enter.
    if (state.editing) return;
    event.preventDefault();
    focusBoard();
  });
}
