// What a tile shows: a number, letters, a colour, or its part of the player's picture.

import { namedColour, tileColour } from "./colours.js";
import { phrases } from "./i18n.js";
import { state } from "./state.js";

/** @typedef {import("./model/game.js").Game} Game */

/** The size of a name against its cell, by its number of characters. */
const TYPE_SIZES = [0.42, 0.4, 0.36, 0.29];
/** Past this side, no label would be legible. */
const LONGEST_LABELLED_SIDE = 25;

/**
 * The picture that a game shows, if it is loaded.
 * @param {Game} game
 */
export const pictureOf = (game) =>
  game.look === "picture" && state.picture?.id === game.picture ? state.picture : null;

/** @param {Game} game */
export const lookOf = (game) => (game.look === "picture" && !pictureOf(game) ? "numbers" : game.look);

/** @param {Game} game */
export const isTooLargeForLabels = ({ position }) => Math.max(position.width, position.height) > LONGEST_LABELLED_SIDE;

/**
 * All that the drawing of a tile depends on, for a view to watch.
 * @param {import("./state.js").State} present
 */
export const appearance = ({ game, picture, settings }) => [
  game.goal.text,
  game.target.text,
  lookOf(game),
  picture,
  settings.language,
];

/**
 * Its label; or its number; or A to Z, then AA, AB and so on.
 * @param {Game} game
 * @param {number} tile
 */
export function tileName({ goal, look }, tile) {
  if (!goal.isNumbered) return goal.labels[tile];
  if (look !== "letters") return String(tile);
  const { alphabet } = phrases;
  let name = "";
  for (let rest = tile; rest > 0; rest = Math.floor((rest - 1) / alphabet.length)) {
    name = alphabet[(rest - 1) % alphabet.length] + name;
  }
  return name;
}

/**
 * A tile in words: by its name if it shows one, and else by its place.
 * @param {Game} game
 * @param {number} tile
 */
export function tileInWords(game, tile, position = game.position) {
  if (!pictureOf(game) && !isTooLargeForLabels(game)) return phrases.tileNamed(tileName(game, tile));
  const [column, row] = position.place(position.tiles.indexOf(tile));
  return phrases.tilePlaced(row + 1, column + 1);
}

/**
 * The size of type, as a share of a cell, at which every tile's name fits.
 * @param {Game} game
 */
export function typeSize(game) {
  const longest = Math.max(...game.goal.labels.map((_, tile) => tileName(game, tile).length));
  return TYPE_SIZES[longest - 1] ?? 1.25 / longest;
}

/**
 * The colours of a tile, unless they are the usual ones.
 * @param {Game} game
 * @param {number} tile
 */
export function paintOf(game, tile) {
  if (tile === 0 || pictureOf(game)) return null;
  const isColoured = game.look === "colours" || isTooLargeForLabels(game);
  return isColoured ? tileColour(game.goal, tile) : namedColour(game.goal.labels[tile]);
}
