// A small picture of a position, in the look that the board has.

import { svg } from "../dom.js";
import { cover, namedColour, picture, presentLook, tileColour, tileName, typeSize } from "../looks.js";
import { HOLE } from "../position.js";

/** @typedef {import("../position.js").Position} Position */
/** @typedef {import("../goal.js").Goal} Goal */

const MOST_CELLS_DRAWN = 100;
/** A cell is 10 units across, of which its tile takes 9. */
const [CELL, TILE, RIM] = [10, 9, 2];

/**
 * The part of the player's picture that lies over some cells of the goal.
 * @param {Goal} goal
 * @param {number[]} cells column, row, width and height
 * @param {Record<string, number>} box where to draw it
 */
function crop(goal, cells, box) {
  if (!picture) return [];
  const { left, top, width, height } = cover(picture.canvas, goal.position);
  const image = svg("image", { href: picture.url, x: left, y: top, width, height });
  return [svg("svg", { ...box, viewBox: cells.join(" ") }, image)];
}

/**
 * @param {Position} position
 * @param {Goal} goal
 */
function drawTiles(position, goal) {
  const homes = goal.position.cellsOfTiles();
  const look = presentLook();
  const fontSize = CELL * typeSize(goal) * 1.1;
  return position.tiles.flatMap(
    /** @returns {SVGElement[]} */ (tile, cell) => {
      if (tile === HOLE) return [];
      const [x, y] = position.place(cell).map((steps) => steps * CELL + RIM);
      const box = { x, y, width: TILE, height: TILE };
      const kind = tile === 0 ? "blank" : goal.isHome(tile, cell) ? "home" : "";
      const square = svg("rect", { class: `cell ${kind}`, ...box, rx: 1.5 });
      if (tile === 0) return [square];
      if (look === "picture") return crop(goal, [...goal.position.place(homes[tile]), 1, 1], box);
      square.style.fill = (look === "colours" ? tileColour(goal, tile, homes[tile]) : namedColour(goal, tile)) ?? "";
      const type = { x: x + TILE / 2, y: y + TILE / 2 + fontSize * 0.36, "font-size": fontSize };
      return [square, svg("text", type, goal.ignores(tile) ? "?" : tileName(goal, tile))];
    },
  );
}

/**
 * @param {Position} position
 * @param {Goal} goal
 */
export function miniature(position, goal) {
  const size = `${position.width}×${position.height}`;
  const fits = position.tiles.length <= MOST_CELLS_DRAWN;
  if (!fits && presentLook() !== "picture") return size;
  const width = position.width * CELL + 2 * RIM - 1;
  const height = position.height * CELL + 2 * RIM - 1;
  const whole = [0, 0, position.width, position.height];
  const content = fits ? drawTiles(position, goal) : crop(goal, whole, { width, height });
  const label = fits ? goal.chosen.write(position) : size;
  const attributes = { class: "miniature", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
  return svg("svg", attributes, svg("rect", { class: "frame", width, height, rx: 3 }), ...content);
}
