// A small picture of a position, in the look that its game has.

import { svg } from "../dom.js";
import { paintOf, pictureOf, tileName, typeSize } from "../looks.js";
import { HOLE } from "../model/position.js";
import { crop } from "./faces.js";

/** @typedef {import("../model/position.js").Position} Position */
/** @typedef {import("../model/game.js").Game} Game */

const MOST_CELLS_DRAWN = 100;
/** A cell is 10 units across, of which its tile takes 9. */
const [CELL, TILE, RIM] = [10, 9, 2];

/**
 * @param {Game} game
 * @param {Position} position
 */
function drawTiles(game, position) {
  const { goal, target } = game;
  const fontSize = CELL * typeSize(game) * 1.1;
  return position.tiles.flatMap(
    /** @returns {SVGElement[]} */ (tile, cell) => {
      if (tile === HOLE) return [];
      const [x, y] = position.place(cell).map((steps) => steps * CELL + RIM);
      const box = { x, y, width: TILE, height: TILE };
      const kind = tile === 0 ? "blank" : target.isHome(tile, cell) ? "home" : "";
      const square = svg("rect", { class: `cell ${kind}`, ...box, rx: 1.5 });
      if (tile === 0) return [square];
      const type = { x: x + TILE / 2, y: y + TILE / 2 + fontSize * 0.36, "font-size": fontSize };
      if (target.labels[tile] === "?") return [square, svg("text", type, "?")];
      if (pictureOf(game)) return [crop(game, [...position.place(goal.homes[tile]), 1, 1], box)];
      const name = svg("text", type, tileName(game, tile));
      const paint = paintOf(game, tile);
      [square.style.fill, name.style.fill] = [paint?.fill ?? "", paint?.ink ?? ""];
      return [square, name];
    },
  );
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function miniature(game, position) {
  const size = `${position.width}×${position.height}`;
  const fits = position.tiles.length <= MOST_CELLS_DRAWN;
  const width = position.width * CELL + 2 * RIM - 1;
  const height = position.height * CELL + 2 * RIM - 1;
  const whole = [0, 0, position.width, position.height];
  const content = fits ? drawTiles(game, position) : [crop(game, whole, { width, height })];
  const label = fits ? game.goal.write(position) : size;
  const attributes = { class: "miniature", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label };
  return svg("svg", attributes, svg("rect", { class: "frame", width, height, rx: 3 }), ...content);
}
