// What a tile shows: a number, letters, a colour, or its part of the player's picture.

import { phrases } from "./i18n.js";
import { choose, settings } from "./settings.js";

const LONGEST_PICTURE_SIDE = 2048;
/** The size of a name against its cell, by its number of characters. */
const TYPE_SIZES = [0.42, 0.4, 0.36, 0.29];

/** Light enough for dark type. */
const COLOURS = new Map(
  Object.entries({
    red: "#f2796b",
    orange: "#f7a957",
    yellow: "#f7dd63",
    green: "#7dcf86",
    blue: "#79b1f2",
    purple: "#c39bec",
    pink: "#f7b1cf",
    brown: "#c49a76",
    grey: "#b9bfbf",
    gray: "#b9bfbf",
    white: "#ffffff",
  }),
);
const RUSSIAN_COLOURS = new Map(
  Object.entries({
    красный: "red",
    оранжевый: "orange",
    жёлтый: "yellow",
    желтый: "yellow",
    зелёный: "green",
    зеленый: "green",
    синий: "blue",
    фиолетовый: "purple",
    розовый: "pink",
    коричневый: "brown",
    серый: "grey",
    белый: "white",
  }),
);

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
 * Its label; or its number; or A to Z, then AA, AB and so on.
 * @param {import("./goal.js").Goal} goal
 * @param {number} tile
 */
export function tileName({ chosen }, tile) {
  if (!chosen.isNumbered) return chosen.labels[tile];
  if (presentLook() !== "letters") return String(tile);
  const { alphabet } = phrases;
  let name = "";
  for (let rest = tile; rest > 0; rest = Math.floor((rest - 1) / alphabet.length)) {
    name = alphabet[(rest - 1) % alphabet.length] + name;
  }
  return name;
}

/**
 * The size of type, as a share of a cell, at which every tile's name fits.
 * @param {import("./goal.js").Goal} goal
 */
export function typeSize(goal) {
  const longest = Math.max(...goal.labels.map((_, tile) => tileName(goal, tile).length));
  return TYPE_SIZES[longest - 1] ?? 1.25 / longest;
}

/**
 * The colour that a tile's label names, if it names one.
 * @param {import("./goal.js").Goal} goal
 * @param {number} tile
 */
export function namedColour({ chosen }, tile) {
  const label = chosen.labels[tile].toLowerCase();
  return COLOURS.get(label) ?? COLOURS.get(RUSSIAN_COLOURS.get(label) ?? "");
}

/**
 * A hue for each row of the goal, paler toward the right. Equal tiles get one colour, a hue of their own.
 * @param {import("./goal.js").Goal} goal
 * @param {number} tile
 * @param {number} home its cell in the goal
 */
export function tileColour({ chosen }, tile, home) {
  if (chosen.ignores(tile)) return "oklch(0.9 0 0)";
  if (chosen.hasEqualTiles) {
    // Steps of the golden angle keep any number of hues apart.
    return namedColour(chosen, tile) ?? `oklch(0.78 0.13 ${chosen.labels.indexOf(chosen.labels[tile]) * 137.5})`;
  }
  const goal = chosen.position;
  const [column, row] = goal.place(home);
  const across = column / Math.max(goal.width - 1, 1);
  const hue = 25 + (320 * (row + across * 0.3)) / goal.height;
  return `oklch(${0.71 + 0.2 * across} ${0.15 - 0.08 * across} ${hue})`;
}
