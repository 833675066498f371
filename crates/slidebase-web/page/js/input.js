// Clicks, swipes and keys.

import { autoplay } from "./autoplay.js";
import { byId } from "./dom.js";
import { editor } from "./editor.js";
import { game } from "./game.js";
import { HOLE, OFFSETS, OPPOSITE } from "./position.js";
import { settings } from "./settings.js";
import { cellAtPoint, surface } from "./views/board.js";

const SWIPE_PIXELS = 20;

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** @type {Record<string, string>} The button for each key, by its place so that any alphabet works. */
const SHORTCUTS = { KeyZ: "undo", KeyY: "redo", KeyN: "shuffle", KeyS: "solve", Period: "step" };

/** @param {number | null} cell */
function press(cell) {
  if (cell === null) return;
  if (editor.active) editor.pick(cell);
  else game.play([game.position.lineTo(cell)]);
}

/**
 * Slides the line that the swipe pushed, or else the one tile that can go that way.
 * @param {number | null} cell
 * @param {string} way
 */
function swipe(cell, way) {
  const move = OPPOSITE[way];
  const line = cell === null ? "" : game.position.lineTo(cell);
  if (line.startsWith(move)) game.play([line]);
  else if (game.position.tileFor(move)) game.play([move]);
}

function connectPointer() {
  const board = byId("board");
  /** @type {PointerEvent | null} */
  let down = null;
  let swiped = false;
  board.addEventListener("pointerdown", (event) => {
    down = event.isPrimary && event.button === 0 ? event : null;
    swiped = false;
  });
  board.addEventListener("pointermove", (event) => {
    if (!down || swiped || editor.active || !event.isPrimary || event.buttons === 0) return;
    const [across, downward] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (Math.hypot(across, downward) < SWIPE_PIXELS) return;
    swiped = true;
    const sideways = Math.abs(across) > Math.abs(downward);
    swipe(cellAtPoint(down), sideways ? (across > 0 ? "R" : "L") : downward > 0 ? "D" : "U");
  });
  board.addEventListener("click", (event) => {
    // A pointer means the cell under it, whichever tile is still passing through.
    if (event.detail === 0) press(surface.cellOf(event.target));
    else if (!swiped) press(cellAtPoint(event));
  });
  board.addEventListener("mousedown", (event) => {
    // A focused tile would slide again on Space or Enter.
    if (editor.active) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/**
 * Moves the focus to the next tile that way, over any holes.
 * @param {string} way
 */
function moveFocus(way) {
  const { position } = game;
  const [columns, rows] = OFFSETS[way];
  let [column, row] = position.place(surface.cellOf(document.activeElement) ?? position.blank);
  do {
    column += columns;
    row += rows;
    if (column < 0 || column >= position.width || row < 0 || row >= position.height) return;
  } while (position.tiles[row * position.width + column] === HOLE);
  surface.focus(row * position.width + column);
}

/**
 * @param {string} way
 * @param {boolean} wholeLine
 */
function pressArrow(way, wholeLine) {
  if (editor.active) return moveFocus(way);
  const move = settings.arrows === "tile" ? OPPOSITE[way] : way;
  const room = game.position.ray(move).length;
  game.play([move.repeat(wholeLine ? room : Math.min(room, 1))]);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const takesKeys = "textarea, select, input[type=number], dialog *";
  if (event.altKey || (event.target instanceof Element && event.target.matches(takesKeys))) return;
  const command = event.ctrlKey || event.metaKey;
  const shortcut = event.code === "KeyZ" && event.shiftKey ? "redo" : SHORTCUTS[event.code];
  if (event.key === "Escape") {
    autoplay.stop();
    editor.setActive(false);
  } else if (event.key in ARROWS && !command) {
    event.preventDefault();
    pressArrow(ARROWS[event.key], event.shiftKey);
  } else if (shortcut && (!command || shortcut === "undo" || shortcut === "redo")) {
    event.preventDefault();
    byId(shortcut).click();
  }
}

export function connectInput() {
  connectPointer();
  addEventListener("keydown", pressKey);
}
