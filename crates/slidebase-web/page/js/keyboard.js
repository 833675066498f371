// Arrows and shortcuts.

import { setEditing, slide } from "./actions.js";
import { byId } from "./dom.js";
import { showBoard } from "./focus.js";
import { ARROW_KEYS, OFFSETS, OPPOSITE } from "./model/moves.js";
import { HOLE } from "./model/position.js";
import { state } from "./state.js";
import { surface } from "./views/board.js";

/** @type {Record<string, string>} The button for each key. */
const SHORTCUTS = { z: "undo", y: "redo", n: "shuffle", s: "solve", ".": "step", f: "follow" };
/** @type {Record<string, string>} The same while following along. */
const FOLLOWING = {
  ...Object.fromEntries(["arrowright", "arrowdown", "pagedown", " ", "enter", ".", "y"].map((key) => [key, "next"])),
  ...Object.fromEntries(["arrowleft", "arrowup", "pageup", "backspace", "z"].map((key) => [key, "back"])),
  s: "timer",
  f: "leave",
  escape: "leave",
};
/** These act again while their key is held. */
const REPEATING = ["undo", "redo", "step", "next", "back"];
/** @type {Record<string, string>} Where the characters lie on a US keyboard. */
const US_PLACES = { KeyZ: "z", KeyY: "y", KeyN: "n", KeyS: "s", KeyF: "f", Period: "." };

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
  const { position } = state.game;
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
 * @param {boolean} toTheEdge
 */
function pressArrow(way, toTheEdge) {
  if (state.editing) return moveFocus(way);
  const move = state.settings.arrows === "tile" ? OPPOSITE[way] : way;
  const most = state.game.position.ray(move).length;
  slide(move.repeat(toTheEdge ? most : Math.min(most, 1)));
}

/**
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} buttons
 */
function pressShortcut(event, buttons) {
  const character = characterOf(event);
  const id = buttons[character === "z" && event.shiftKey ? "y" : character];
  if (!id || ((event.ctrlKey || event.metaKey) && !["z", "y"].includes(character))) return;
  // These two keys belong to the button that has the focus.
  if ([" ", "enter"].includes(character) && event.target instanceof HTMLButtonElement) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(id)) byId(id).click();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const isInField = event.target instanceof Element && event.target.matches("textarea, select, input[type=number]");
  if (event.key === "Escape" && (isInField || !state.game.following)) {
    if (isInField || state.editing) showBoard();
    setEditing(false);
  } else if (isInField) {
    return;
  } else if (state.game.following) {
    pressShortcut(event, FOLLOWING);
  } else if (Object.hasOwn(ARROW_KEYS, event.key) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    pressArrow(ARROW_KEYS[event.key], event.shiftKey);
  } else {
    pressShortcut(event, SHORTCUTS);
  }
}

export function connectKeyboard() {
  addEventListener("keydown", pressKey);
}
