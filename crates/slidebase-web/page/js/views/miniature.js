import { svg } from "../dom.js";
import { tileName } from "../looks.js";
import { HOLE } from "../position.js";

export const MOST_MINIATURE_CELLS = 100;

/**
 * A small picture of a position.
 * @param {import("../position.js").Position} position
 * @param {import("../position.js").Position} goal
 */
export function miniature(position, goal) {
  const [width, height] = [position.width * 10 + 3, position.height * 10 + 3];
  const cells = position.tiles.flatMap((tile, cell) => {
    if (tile === HOLE) return [];
    const [x, y] = position.place(cell).map((steps) => steps * 10 + 2);
    const kind = tile === 0 ? "blank" : goal.tiles[cell] === tile ? "home" : "";
    const square = svg("rect", { class: `cell ${kind}`, x, y, width: 9, height: 9, rx: 1.5 });
    return tile === 0 ? [square] : [square, svg("text", { x: x + 4.5, y: y + 6.3 }, tileName(tile))];
  });
  const attributes = {
    class: "miniature",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": String(position),
  };
  return svg("svg", attributes, svg("rect", { class: "frame", width, height, rx: 3 }), ...cells);
}
