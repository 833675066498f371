// Tiles that show the same part of a picture, such as plain sky, count as the same.

import { coveredCorners, perspective, rectangle, straightened } from "./pixels.js";

/** Each tile is compared with every other, so only small boards are. */
const MOST_CELLS = 400;
const SAMPLE_PIXELS = 24;
/** In any pixel, out of 255: the noise of a JPEG, and less than the eye sees from tile to tile. */
const GREATEST_DIFFERENCE = 6;
/** The share of a cell that is left out on each side, since scaling smears its neighbour into it. */
const MARGIN = 0.03;

/** @type {(first: Float32Array, second: Float32Array) => boolean} */
const lookAlike = (first, second) => first.every((value, at) => Math.abs(value - second[at]) <= GREATEST_DIFFERENCE);

/**
 * For each tile, the first that looks the same.
 * @param {import("./pixels.js").Pixels} image
 * @param {import("../model/position.js").Position} goal
 * @param {import("./pixels.js").Corners} corners of the board in the image
 */
export function lookAlikes(image, goal, corners = coveredCorners(image, goal)) {
  const homes = goal.cellsOfTiles();
  if (goal.tiles.length > MOST_CELLS) return [...homes.keys()];
  const place = perspective(corners);
  const faces = homes.map((home) => {
    const [column, row] = goal.place(home);
    const cell = rectangle(column + MARGIN, row + MARGIN, column + 1 - MARGIN, row + 1 - MARGIN);
    const inImage = cell.map(([x, y]) => place(x / goal.width, y / goal.height));
    return straightened(image, inImage, SAMPLE_PIXELS, SAMPLE_PIXELS).data;
  });
  const twins = [0];
  for (let tile = 1; tile < homes.length; tile += 1) {
    // Only with the first of each kind, or a gradient would be chained into one.
    twins.push(twins.find((twin) => twin > 0 && lookAlike(faces[twin], faces[tile])) ?? tile);
  }
  return twins;
}
