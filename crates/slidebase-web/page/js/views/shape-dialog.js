// The dialog for any other size, or a shape of one's own.

import { button, byId, onClick, onSubmit, setVariables } from "../dom.js";
import { showBoard } from "../focus.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { ARROWS, HOLE, OFFSETS, Position } from "../position.js";
import { openBoard } from "../setup.js";

const LONGEST_DRAWN_SIDE = 12;

const dialog = byId("shape-dialog", HTMLDialogElement);
const grid = byId("shape-cells");
const widthField = byId("shape-width", HTMLInputElement);
const heightField = byId("shape-height", HTMLInputElement);

/** @type {Set<string>} Each as `column,row`, so that holes stay put when the size changes. */
let holes = new Set();

/** The places of the cells in reading order; none if the board is too large to draw. */
function places() {
  const drawable = (/** @type {HTMLInputElement} */ field) =>
    field.validity.valid && field.valueAsNumber <= LONGEST_DRAWN_SIDE;
  if (![widthField, heightField].every(drawable)) return [];
  const width = widthField.valueAsNumber;
  return Array.from({ length: width * heightField.valueAsNumber }, (_, cell) => [
    cell % width,
    Math.floor(cell / width),
  ]);
}

/** @param {number[]} place */
function cellButton(place) {
  const key = String(place);
  const attributes = {
    "aria-label": phrases.holeAt(place[1] + 1, place[0] + 1),
    "aria-pressed": String(holes.has(key)),
    tabindex: key === "0,0" ? 0 : -1,
  };
  const cell = button(attributes, () => {
    if (!holes.delete(key)) holes.add(key);
    cell.ariaPressed = String(holes.has(key));
  });
  return cell;
}

function draw() {
  const cells = places().map(cellButton);
  grid.hidden = cells.length === 0;
  setVariables(grid, { columns: widthField.value, rows: heightField.value });
  grid.replaceChildren(...cells);
  byId("shape-hint").textContent = grid.hidden ? phrases.shapeTooLarge(LONGEST_DRAWN_SIDE) : phrases.shapeHint;
}

/**
 * The cells are one stop for Tab, and arrows move among them.
 * @param {KeyboardEvent} event
 */
function moveAmongCells(event) {
  if (!Object.hasOwn(ARROWS, event.key)) return;
  event.preventDefault();
  const cells = [...grid.querySelectorAll("button")];
  const width = widthField.valueAsNumber;
  const from = cells.findIndex((cell) => cell === event.target);
  const [columns, rows] = OFFSETS[ARROWS[event.key]];
  const column = (from % width) + columns;
  if (column >= 0 && column < width) cells[from + rows * width + columns]?.focus();
}

function open() {
  const { position } = game;
  widthField.valueAsNumber = position.width;
  heightField.valueAsNumber = position.height;
  holes = new Set(position.tiles.flatMap((tile, cell) => (tile === HOLE ? [String(position.place(cell))] : [])));
  byId("shape-error").replaceChildren();
  draw();
  dialog.showModal();
}

function chosenBoard() {
  let next = 0;
  const tiles = places().map((place) => (holes.has(String(place)) ? HOLE : next++));
  const width = widthField.valueAsNumber;
  return tiles.includes(HOLE) ? String(new Position(width, tiles)) : `${width}x${heightField.valueAsNumber}`;
}

export function connectShapeDialog() {
  onClick("other-board", open);
  onClick("shape-cancel", () => dialog.close());
  for (const field of [widthField, heightField]) field.addEventListener("input", draw);
  grid.addEventListener("keydown", moveAmongCells);
  grid.addEventListener("focusin", (event) => {
    for (const cell of grid.querySelectorAll("button")) cell.tabIndex = cell === event.target ? 0 : -1;
  });
  onSubmit("shape-form", async () => {
    if (!(await attempt(openBoard(chosenBoard(), "usual"), byId("shape-error")))) return;
    dialog.close();
    showBoard();
  });
}
