// Arrows and shortcuts.

import { autoplay } from "./autoplay.js";
import { byId } from "./dom.js";
import { editor } from "./editor.js";
import { focusBoard } from "./focus.js";
import { game } from "./game.js";
import { ARROWS, HOLE, OFFSETS, OPPOSITE } from "./position.js";
import { settings } from "./settings.js";
import { surface } from "./views/board.js";

/** @type {Record<string, string>} The button for each character. */
const SHORTCUTS = { z: "undo", y: "redo", n: "shuffle", s: "solve", ".": "step" };
/** @type {Record<string, string>} Where those characters lie on a US keyboard. */
const US_PLACES = { KeyZ: "z", KeyY: "y", KeyN: "n", KeyS: "s", Period: "." };

/**
 * The character on the key. In an alphabet without Latin letters, such as Russian, the key's place stands for it.
 * @param {KeyboardEvent} event
 */
const characterOf = ({ key, code }) => (/^(?!\p{sc=Latin})\p{L}$/u.test(key) ? US_PLACES[code] : key.toLowerCase());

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
function pressShortcut(event) {
  const character = characterOf(event);
  const shortcut = character === "z" && event.shiftKey ? "redo" : SHORTCUTS[character];
  const isHistory = shortcut === "undo" || shortcut === "redo";
  if (!shortcut || ((event.ctrlKey || event.metaKey) && !isHistory)) return;
  event.preventDefault();
  if (!event.repeat || isHistory || shortcut === "step") byId(shortcut).click();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const isInField = event.target instanceof Element && event.target.matches("textarea, select, input[type=number]");
  if (event.key === "Escape") {
    autoplay.stop();
    if (isInField || editor.active) focusBoard();
    editor.setActive(false);
  } else if (isInField) {
    return;
  } else if (Object.hasOwn(ARROWS, event.key) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    pressArrow(ARROWS[event.key], event.shiftKey);
  } else {
    pressShortcut(event);
  }
}

export function connectKeyboard() {
  addEventListener("keydown", pressKey);
}
