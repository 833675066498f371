// Tiles that show the same part of a picture, such as plain sky, count as the same.

import { cover, picture, presentLook } from "./looks.js";

/** Each tile is compared with every other, so only small boards are. */
const MOST_CELLS = 400;
const SAMPLE_PIXELS = 24;
/** In any pixel, out of 255: the noise of a JPEG, and less than the eye sees from tile to tile. */
const GREATEST_DIFFERENCE = 6;
/** The share of a cell that is left out on each side, since scaling smears its neighbour into it. */
const MARGIN = 0.02;

/**
 * The pixels of each tile, by number.
 * @param {HTMLCanvasElement} image
 * @param {import("./position.js").Position} goal
 */
function sampleTiles(image, goal) {
  const context = new OffscreenCanvas(SAMPLE_PIXELS, SAMPLE_PIXELS).getContext("2d", { willReadFrequently: true });
  if (!context) return [];
  context.imageSmoothingQuality = "high";
  const { left, top, width } = cover(image, goal);
  const cellPixels = image.width / width;
  const side = cellPixels * (1 - 2 * MARGIN);
  return goal.cellsOfTiles().map((home) => {
    const [column, row] = goal.place(home);
    const x = (column - left + MARGIN) * cellPixels;
    const y = (row - top + MARGIN) * cellPixels;
    context.clearRect(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
    context.drawImage(image, x, y, side, side, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
    return context.getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS).data;
  });
}

/** @type {(first: Uint8ClampedArray, second: Uint8ClampedArray) => boolean} */
const lookAlike = (first, second) => first.every((value, at) => Math.abs(value - second[at]) <= GREATEST_DIFFERENCE);

/**
 * The goal as the player sees it in the present look.
 * @param {import("./goal.js").Goal} goal
 */
export function asSeen({ chosen }) {
  const isCompared = !chosen.report.labels && chosen.position.tiles.length <= MOST_CELLS;
  if (!picture || presentLook() !== "picture" || !isCompared) return chosen;
  const samples = sampleTiles(picture.canvas, chosen.position);
  const twins = samples.map((own, tile) => tile && samples.findIndex((other, at) => at > 0 && lookAlike(own, other)));
  return twins.every((twin, tile) => twin === tile) ? chosen : chosen.merging(twins);
}
