// The dialog for any other size, or a shape of one's own.

import { button, byId, onClick, onSubmit, setVariables, wholeNumberIn } from "../dom.js";
import { Objection } from "../errors.js";
import { showBoard } from "../focus.js";
import { phrases } from "../i18n.js";
import { ARROW_KEYS, OFFSETS } from "../model/moves.js";
import { HOLE, Position } from "../model/position.js";
import { attempt } from "../notices.js";
import { openBoard } from "../setup.js";
import { state } from "../state.js";

const LONGEST_SIDE = 100;
/** Each cell is a button. A larger board keeps its holes, but does not show them. */
const LONGEST_DRAWN_SIDE = 30;

const dialog = byId("shape-dialog", HTMLDialogElement);
const grid = byId("shape-cells");
const widthField = byId("shape-width", HTMLInputElement);
const heightField = byId("shape-height", HTMLInputElement);

/** @type {Set<string>} Each as `column,row`, so that holes stay put when the size changes. */
let holes = new Set();

/** The places of the cells in reading order; none unless each side is from 1 to `longest`. */
function places(longest = LONGEST_SIDE) {
  const [width, height] = [widthField, heightField].map((field) => wholeNumberIn(field, 1, longest) ?? 0);
  return Array.from({ length: width * height }, (_, cell) => [cell % width, Math.floor(cell / width)]);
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
  const cells = places(LONGEST_DRAWN_SIDE).map(cellButton);
  grid.hidden = cells.length === 0;
  setVariables(grid, { columns: widthField.value, rows: heightField.value });
  grid.replaceChildren(...cells);
  const kept = places().filter((place) => holes.has(String(place))).length;
  byId("shape-hint").textContent = grid.hidden ? phrases.shapeTooLarge(LONGEST_DRAWN_SIDE, kept) : phrases.shapeHint;
}

/**
 * The cells are one stop for Tab, and arrows move among them.
 * @param {KeyboardEvent} event
 */
function moveAmongCells(event) {
  if (!Object.hasOwn(ARROW_KEYS, event.key)) return;
  event.preventDefault();
  const cells = [...grid.querySelectorAll("button")];
  const width = widthField.valueAsNumber;
  const from = cells.findIndex((cell) => cell === event.target);
  const [columns, rows] = OFFSETS[ARROW_KEYS[event.key]];
  const column = (from % width) + columns;
  if (column >= 0 && column < width) cells[from + rows * width + columns]?.focus();
}

function open() {
  const { position } = state.game;
  widthField.valueAsNumber = position.width;
  heightField.valueAsNumber = position.height;
  holes = new Set(position.tiles.flatMap((tile, cell) => (tile === HOLE ? [String(position.place(cell))] : [])));
  byId("shape-error").replaceChildren();
  draw();
  dialog.showModal();
}

async function play() {
  let next = 0;
  const tiles = places().map((place) => (holes.has(String(place)) ? HOLE : next++));
  if (tiles.length === 0) throw new Objection(phrases.needsSides(1, LONGEST_SIDE));
  if (next < 2) throw new Objection(phrases.needsCells);
  const [width, height] = [widthField.valueAsNumber, heightField.valueAsNumber];
  await openBoard(tiles.includes(HOLE) ? String(new Position(width, tiles)) : `${width}x${height}`, "usual");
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
    if (!(await attempt(play(), byId("shape-error")))) return;
    dialog.close();
    showBoard();
  });
}
