// A picture with four handles, which the player puts on the corners of the board in it.

import { byId, html, svg } from "../dom.js";
import { phrases } from "../i18n.js";
import { ARROW_KEYS, OFFSETS } from "../model/moves.js";
import { isConvex, perspective } from "../picture/pixels.js";

/** @typedef {import("../picture/pixels.js").Point} Point */
/** @typedef {{canvas: HTMLCanvasElement, corners: Point[]}} Shot */

/** As a share of the picture's longer side. */
const KEY_STEP = 0.003;
/** In pixels of the screen. A press this near a handle drags it from where it is, so that a finger need not hide it. */
const REACH = 48;

const frame = byId("marker");
const grid = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
const handles = [0, 1, 2, 3].map(() => html("button", { type: "button", class: "handle" }));

/** @type {Shot | null} */
let shot = null;
let board = { width: 1, height: 1 };
/** @type {{corner: number, offset: number[]} | null} */
let drag = null;

function drawGrid() {
  if (!shot) return;
  const { canvas, corners } = shot;
  const place = perspective(corners);
  const lines = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, at) => at / count);
  const upright = lines(board.width).map((across) => `M${place(across, 0)}L${place(across, 1)}`);
  const level = lines(board.height).map((down) => `M${place(0, down)}L${place(1, down)}`);
  const d = [...upright, ...level].join("");
  grid.setAttribute("viewBox", `0 0 ${canvas.width} ${canvas.height}`);
  grid.replaceChildren(svg("path", { class: "halo", d }), svg("path", { d }));
  corners.forEach(([x, y], corner) => {
    handles[corner].ariaLabel = phrases.corners[corner];
    Object.assign(handles[corner].style, {
      left: `${(100 * x) / canvas.width}%`,
      top: `${(100 * y) / canvas.height}%`,
    });
  });
}

/**
 * Shows a shot, whose `corners` are replaced as the player moves them.
 * @param {Shot | null} next
 * @param {import("../picture/pixels.js").Size} size the board's, in cells
 */
export function showShot(next, size) {
  [shot, board] = [next, size];
  frame.hidden = !shot;
  if (!shot) return;
  if (!frame.contains(shot.canvas)) frame.replaceChildren(shot.canvas, grid, ...handles);
  frame.style.setProperty("--aspect", String(shot.canvas.width / shot.canvas.height));
  drawGrid();
}

/**
 * @param {number} corner
 * @param {number[]} point in the picture's pixels
 */
function moveCorner(corner, [x, y]) {
  if (!shot) return;
  const { width, height } = shot.canvas;
  const corners = shot.corners.with(corner, [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)]);
  if (isConvex(corners)) shot.corners = corners;
  drawGrid();
}

/** @param {PointerEvent} event */
function follow(event) {
  if (!shot) return;
  const box = shot.canvas.getBoundingClientRect();
  const scale = shot.canvas.width / box.width;
  const [x, y] = [(event.clientX - box.x) * scale, (event.clientY - box.y) * scale];
  if (event.type === "pointerdown") {
    const distances = shot.corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
    const corner = distances.indexOf(Math.min(...distances));
    const isGrabbed =
      event.pointerType === "mouse" ? event.target === handles[corner] : distances[corner] < REACH * scale;
    drag = { corner, offset: isGrabbed ? [shot.corners[corner][0] - x, shot.corners[corner][1] - y] : [0, 0] };
    frame.setPointerCapture(event.pointerId);
  }
  if (drag) moveCorner(drag.corner, [x + drag.offset[0], y + drag.offset[1]]);
}

/** @param {KeyboardEvent} event */
function nudge(event) {
  const corner = handles.findIndex((handle) => handle === event.target);
  if (!shot || corner < 0 || !Object.hasOwn(ARROW_KEYS, event.key)) return;
  event.preventDefault();
  const pixels = Math.max(shot.canvas.width, shot.canvas.height) * KEY_STEP * (event.shiftKey ? 10 : 1);
  const offset = OFFSETS[ARROW_KEYS[event.key]];
  moveCorner(
    corner,
    shot.corners[corner].map((value, axis) => value + offset[axis] * pixels),
  );
}

frame.addEventListener("pointerdown", follow);
frame.addEventListener("pointermove", follow);
for (const type of ["pointerup", "pointercancel"]) frame.addEventListener(type, () => (drag = null));
frame.addEventListener("keydown", nudge);
