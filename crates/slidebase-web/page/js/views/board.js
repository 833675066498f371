// The tray, what lies in it, and the tablebase's marks on that.

import { advisor } from "../advisor.js";
import { byId, html, setVariables } from "../dom.js";
import { editor } from "../editor.js";
import { game } from "../game.js";
import { cover, picture, presentLook, typeSize } from "../looks.js";
import { legalPushes } from "../metric.js";
import { OFFSETS } from "../position.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { Mosaic } from "./mosaic.js";
import { Tiles } from "./tiles.js";

/** Past this side, no label would be legible. */
const LONGEST_LABELLED_SIDE = 25;
const SIGNS = { closer: "−1", level: "0", farther: "+1" };

const board = byId("board");
const tray = byId("tray");
const marks = html("div", { "aria-hidden": "true" });

/** @type {Tiles | Mosaic} */
export let surface = new Tiles();

function rebuild() {
  const goal = game.goal.position;
  surface = Math.max(goal.width, goal.height) > LONGEST_LABELLED_SIDE ? new Mosaic() : new Tiles();
  setVariables(tray, { columns: goal.width, rows: goal.height, fill: surface.fill, "type-size": typeSize(game.goal) });
  if (picture) {
    const frame = Object.entries(cover(picture.canvas, goal)).map(([name, cells]) => [`picture-${name}`, cells]);
    setVariables(tray, { picture: `url("${picture.url}")`, ...Object.fromEntries(frame) });
  }
  board.dataset.look = presentLook();
  drawPosition();
  board.replaceChildren(...surface.elements, marks);
}

function drawPosition() {
  surface.draw();
  tray.classList.toggle("won", game.won);
}

/** @param {string} push */
function markFor(push) {
  const outcome = advisor.outcome(push);
  if (!outcome || !showsTablebase() || editor.active) return [];
  const id = `mark-${game.version}-${push}-${outcome.kind}`;
  // A mark that is already there stays, or it would fade in a second time.
  const mark = document.getElementById(id) ?? html("span", { id, class: `mark ${outcome.kind}` }, SIGNS[outcome.kind]);
  // In cells from the middle of the blank: just over the near edge of the push's last tile.
  const reach = push.length - 1 + 0.54;
  const [left, top] = game.position
    .place(game.position.blank)
    .map((steps, axis) => `calc(var(--gap) / 2 + var(--cell) * ${steps + 0.5 + OFFSETS[push[0]][axis] * reach})`);
  Object.assign(mark.style, { left, top });
  mark.dataset.tile = String(game.position.tileFor(push));
  return [mark];
}

function drawMarks() {
  const wanted = legalPushes(game.position).flatMap(markFor);
  for (const mark of [...marks.children]) if (!wanted.some((other) => other === mark)) mark.remove();
  marks.append(...wanted.filter((mark) => mark.parentNode !== marks));
}

function drawEditing() {
  tray.classList.toggle("editing", editor.active);
  surface.showPicked(editor.picked);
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

export function connectBoard() {
  game.goalChanged.listen(rebuild);
  game.changed.listen(drawPosition);
  advisor.changed.listen(drawMarks);
  editor.changed.listen(drawEditing);
  settingChanged.listen((name) => {
    if (name === "look" || name === "language") rebuild();
    drawEditing();
  });
}
