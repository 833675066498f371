// What a tile shows: a number, letters, a colour, or its part of the player's picture.

import { phrases } from "./i18n.js";
import { choose, settings } from "./settings.js";

const LONGEST_PICTURE_SIDE = 2048;

/** @type {{canvas: HTMLCanvasElement, url: string} | null} It lives in this tab's memory alone. */
export let picture = null;

export const presentLook = () => (settings.look === "picture" && !picture ? "numbers" : settings.look);

/** @param {File} file */
export async function usePicture(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(LONGEST_PICTURE_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const url = URL.createObjectURL(await encodePng(canvas));
  if (picture) URL.revokeObjectURL(picture.url);
  picture = { canvas, url };
  choose("look", "picture");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export const encodePng = (canvas) =>
  new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no PNG")))));

/**
 * Where the picture lies, in cells, when it is centred and covers the board.
 * @param {{width: number, height: number}} image
 * @param {{width: number, height: number}} board
 */
export function cover(image, board) {
  const scale = Math.max(board.width / image.width, board.height / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  return { left: (board.width - width) / 2, top: (board.height - height) / 2, width, height };
}

/**
 * Its number; or A to Z, then AA, AB and so on.
 * @param {number} tile
 */
export function tileName(tile) {
  if (presentLook() !== "letters") return String(tile);
  const { alphabet } = phrases;
  let name = "";
  for (let rest = tile; rest > 0; rest = Math.floor((rest - 1) / alphabet.length)) {
    name = alphabet[(rest - 1) % alphabet.length] + name;
  }
  return name;
}

/**
 * A hue for each row of the goal, paler toward the right.
 * @param {import("./position.js").Position} goal
 * @param {number} home
 */
export function tileColour(goal, home) {
  const [column, row] = goal.place(home);
  const across = column / Math.max(goal.width - 1, 1);
  const hue = 25 + (320 * (row + across * 0.3)) / goal.height;
  return `oklch(${0.71 + 0.2 * across} ${0.15 - 0.08 * across} ${hue})`;
}
