// A board in a picture, seen straight on, whose corners can be corrected.

import { addColour, blurred, perspective, rectangle, straightened } from "./pixels.js";

/** @typedef {import("../model/position.js").Position} Position */
/** @typedef {{image: import("./pixels.js").Pixels, corners: import("./pixels.js").Corners}} Marked */

const CELL_PIXELS = 20;
/** In cells. The board may turn out to reach this far beyond its marked corners. */
const SURROUND = 0.4;
/** In cells. */
const NUDGE = 0.02;
/** A cell is compared at SIDE by SIDE points, in three colours. */
export const SIDE = 10;
export const POINTS = SIDE * SIDE;
export const VALUES = POINTS * 3;

export class Board {
  /** How far each corner is corrected, across and down, in cells; then how much smaller than its cell a tile is. */
  shifts = Array(9).fill(0);
  #goal;
  /** @type {Map<number, import("./pixels.js").Pixels>} By the passes of blur. */
  #blurs = new Map();
  #sharp;
  /** @type {import("./pixels.js").Pixels} */
  #image;

  /**
   * @param {Marked} marked
   * @param {Position} goal
   */
  constructor({ image, corners }, goal) {
    const place = perspective(corners);
    const [across, down] = [SURROUND / goal.width, SURROUND / goal.height];
    const wider = rectangle(-across, -down, 1 + across, 1 + down).map(([x, y]) => place(x, y));
    const [width, height] = [goal.width, goal.height].map((cells) => Math.round((cells + 2 * SURROUND) * CELL_PIXELS));
    this.#goal = goal;
    this.#image = this.#sharp = straightened(image, wider, width, height);
  }

  /** @param {number} passes */
  blur(passes) {
    this.#image = this.#blurs.get(passes) ?? blurred(this.#sharp, passes);
    this.#blurs.set(passes, this.#image);
  }

  /**
   * The colours at the points of some cells, one cell after another.
   * @param {number[]} cells
   */
  sample(cells, shifts = this.shifts) {
    const { width, height } = this.#goal;
    const corners = rectangle(0, 0, width, height).map(
      /** @returns {import("./pixels.js").Point} */ ([x, y], at) => [
        (x + shifts[2 * at] + SURROUND) * CELL_PIXELS,
        (y + shifts[2 * at + 1] + SURROUND) * CELL_PIXELS,
      ],
    );
    const place = perspective(corners);
    const offsets = Array.from({ length: SIDE }, (_, at) => 0.5 + ((at + 0.5) / SIDE - 0.5) * (1 - shifts[8]));
    const colours = new Float32Array(cells.length * VALUES);
    let at = 0;
    for (const cell of cells) {
      const [column, row] = this.#goal.place(cell);
      for (const down of offsets) {
        for (const across of offsets) {
          addColour(this.#image, place((column + across) / width, (row + down) / height), 1, colours, at);
          at += 3;
        }
      }
    }
    return colours;
  }

  /**
   * How the samples change as each of the first `count` shifts grows.
   * @param {number[]} cells
   * @param {number} count
   * @param {number} scale
   */
  slopes(cells, count, scale) {
    const now = this.sample(cells);
    return this.shifts.slice(0, count).map((shift, which) => {
      const nudged = this.sample(cells, this.shifts.with(which, shift + NUDGE));
      for (let at = 0; at < now.length; at += 1) nudged[at] = ((nudged[at] - now[at]) / NUDGE) * scale;
      return nudged;
    });
  }

  /** @param {number[]} changes to the first of the shifts */
  shift(changes) {
    const limited = (/** @type {number} */ shift) => Math.min(Math.max(shift, -SURROUND), SURROUND);
    this.shifts = this.shifts.map((shift, at) => limited(shift + (changes[at] ?? 0)));
  }
}
