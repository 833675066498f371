// The tiles on the tray, and the tablebase's marks on them.

import { advisor } from "../advisor.js";
import { byId, html, setVariables } from "../dom.js";
import { editor } from "../editor.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { cover, picture, presentLook, tileColour, tileName } from "../looks.js";
import { HOLE, MOVES, OFFSETS } from "../position.js";
import { settingChanged, showsTablebase } from "../settings.js";

/** Past this side, no label would be legible, so tiles show their colour. */
const LONGEST_LABELLED_SIDE = 32;
/** The size of a label against its cell, by its number of characters. */
const TYPE_SIZES = [0.42, 0.4, 0.36, 0.29];

const board = byId("board");
const tray = byId("tray");
const marks = html("div", { "aria-hidden": "true" });

/** @type {HTMLElement[]} By tile number, the blank first. */
let tiles = [];
/** @type {number[]} The tile that is drawn in each cell. */
let drawn = [];
/** @type {HTMLElement[]} */
let movable = [];
let fill = 1;

/**
 * @param {HTMLElement} element
 * @param {number} cell
 */
function put(element, cell) {
  // In shares of the element's own size, so that resizing the window needs no script.
  element.style.translate = game.position.place(cell).map((steps) => `${(100 * steps) / fill}%`).join(" ");
  return element;
}

function rebuild() {
  const goal = game.goal.position;
  const homes = goal.cellsOfTiles();
  const crowded = Math.max(goal.width, goal.height) > LONGEST_LABELLED_SIDE;
  const look = crowded && presentLook() !== "picture" ? "colours" : presentLook();
  const labelled = !crowded && look !== "picture";
  fill = crowded ? 1 : look === "picture" ? 0.975 : 0.94;
  const typeSize = TYPE_SIZES[tileName(homes.length - 1).length - 1] ?? TYPE_SIZES[0];
  setVariables(tray, { columns: goal.width, rows: goal.height, fill, "type-size": typeSize });
  if (picture) {
    const frame = Object.entries(cover(picture.canvas, goal)).map(([name, cells]) => [`picture-${name}`, cells]);
    setVariables(tray, { picture: `url("${picture.url}")`, ...Object.fromEntries(frame) });
  }
  board.dataset.look = look;
  board.classList.toggle("crowded", crowded);

  tiles = homes.map((home, tile) => {
    const attributes = { type: "button", class: tile ? "tile" : "tile blank", tabindex: -1, "data-tile": tile };
    const element = html("button", attributes, tile && labelled ? tileName(tile) : "");
    const [column, row] = goal.place(home);
    if (look === "colours") setVariables(element, { colour: tileColour(goal, home) });
    if (look === "picture") setVariables(element, { "home-column": column, "home-row": row });
    return element;
  });
  const holes = goal.tiles.flatMap((tile, cell) => (tile === HOLE ? [put(html("div", { class: "hole" }), cell)] : []));
  drawn = [];
  drawTiles();
  board.replaceChildren(...holes, ...tiles, marks);
}

function drawTiles() {
  const { position, goal } = game;
  position.tiles.forEach((tile, cell) => {
    if (tile === HOLE || drawn[cell] === tile) return;
    drawn[cell] = tile;
    const [column, row] = position.place(cell);
    const element = put(tiles[tile], cell);
    element.classList.toggle("home", tile !== 0 && goal.position.tiles[cell] === tile);
    element.ariaLabel = phrases.tileAt(tile ? tileName(tile) : null, row + 1, column + 1);
  });
  for (const element of movable) element.classList.remove("movable");
  movable = MOVES.flatMap((move) => position.ray(move)).map((cell) => tiles[position.tiles[cell]]);
  for (const element of movable) element.classList.add("movable");
  tray.classList.toggle("won", game.won);
}

/** @param {string} move */
function markFor(move) {
  const outcome = advisor.outcome(move);
  if (!outcome || !showsTablebase() || editor.active) return [];
  const kind = outcome.closer ? "closer" : "farther";
  const id = `mark-${game.version}-${move}`;
  // A mark that is already there stays, or it would fade in a second time.
  const mark = document.getElementById(id) ?? html("span", { id, class: `mark ${kind}` }, outcome.closer ? "−1" : "+1");
  const [left, top] = game.position
    .place(game.position.blank)
    .map((steps, axis) => `calc(var(--gap) / 2 + var(--cell) * ${steps + 0.5 + OFFSETS[move][axis] * 0.54})`);
  Object.assign(mark.style, { left, top });
  mark.dataset.tile = String(game.position.tileFor(move));
  return [mark];
}

function drawMarks() {
  const wanted = MOVES.flatMap(markFor);
  for (const mark of [...marks.children]) if (!wanted.some((other) => other === mark)) mark.remove();
  marks.append(...wanted.filter((mark) => mark.parentNode !== marks));
}

function drawEditing() {
  tray.classList.toggle("editing", editor.active);
  board.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  if (editor.picked !== null) tiles[game.position.tiles[editor.picked]].ariaPressed = "true";
  drawMarks();
}

/** @param {{clientX: number, clientY: number}} point */
export function cellAtPoint({ clientX, clientY }) {
  const box = board.getBoundingClientRect();
  const { width, height } = game.position;
  const column = Math.floor(((clientX - box.x) / box.width) * width);
  const row = Math.floor(((clientY - box.y) / box.height) * height);
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
}

/** @param {EventTarget | null} target */
export function cellOfElement(target) {
  const tile = tiles.findIndex((element) => element === target);
  return tile < 0 ? null : game.position.tiles.indexOf(tile);
}

/**
 * Focuses what is in a cell, and says whether anything is.
 * @param {number} cell
 */
export function focusCell(cell) {
  const element = tiles[game.position.tiles[cell]];
  element?.focus();
  return element !== undefined;
}

export function connectBoard() {
  game.goalChanged.listen(rebuild);
  game.changed.listen(drawTiles);
  advisor.changed.listen(drawMarks);
  editor.changed.listen(drawEditing);
  settingChanged.listen((name) => {
    if (name === "look" || name === "language") rebuild();
    drawEditing();
  });
}
