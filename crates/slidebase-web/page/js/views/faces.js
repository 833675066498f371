// A tile and a slide as they are named in text: as the board shows them, with the way that the tiles go.

import { html, svg } from "../dom.js";
import { phrases } from "../i18n.js";
import { isTooLargeForLabels, paintOf, pictureOf, tileInWords, tileName } from "../looks.js";
import { wayOf } from "../model/moves.js";
import { cover } from "../picture/pixels.js";

/** @typedef {import("../model/game.js").Game} Game */
/** @typedef {import("../model/position.js").Position} Position */

/** @type {Record<string, string>} */
const ARROWS = { U: "↑", D: "↓", L: "←", R: "→" };

/**
 * The part of a game's picture that lies over some cells of the goal.
 * @param {Game} game
 * @param {number[]} cells column, row, width and height
 * @param {Record<string, string | number>} attributes
 */
export function crop(game, cells, attributes) {
  const picture = pictureOf(game);
  if (!picture) return svg("svg");
  const { left, top, width, height } = cover(picture.canvas, game.position);
  const image = svg("image", { href: picture.url, x: left, y: top, width, height });
  return svg("svg", { ...attributes, viewBox: cells.join(" ") }, image);
}

/**
 * @param {Game} game
 * @param {number} tile
 * @param {Position} position where it stands, which is all there is to say of a tile that shows no name
 */
export function face(game, tile, position) {
  const named = { role: "img", "aria-label": tileInWords(game, tile, position) };
  const { goal } = game;
  if (pictureOf(game)) return crop(game, [...goal.position.place(goal.homes[tile]), 1, 1], { class: "face", ...named });
  const paint = paintOf(game, tile);
  const isBare = isTooLargeForLabels(game);
  const element = html(
    "span",
    { class: paint ? "face" : "name", ...(isBare && named) },
    isBare ? "" : tileName(game, tile),
  );
  if (paint) Object.assign(element.style, { backgroundColor: paint.fill, color: paint.ink ?? "" });
  return element;
}

/**
 * A large arrow that points where the tiles of a push go.
 * @param {string} push
 */
export const arrow = (push) =>
  svg("svg", { class: "arrow", "data-way": wayOf(push), "aria-hidden": "true" }, svg("use", { href: "#icon-arrow" }));

/**
 * The tile to push, and its way.
 * @param {Game} game
 * @param {Position} position
 * @param {string} push
 */
export const pushLabel = (game, position, push) => [
  face(game, position.tileFor(push) ?? 0, position),
  html("span", { role: "img", "aria-label": phrases.way(wayOf(push), push.length) }, ARROWS[wayOf(push)]),
];

/**
 * The same for pushes that follow one another.
 * @param {Game} game
 * @param {Position} start
 * @param {string[]} pushes
 */
export function pushLabels(game, start, pushes) {
  const position = start.clone();
  return pushes.map((push) => {
    const label = html("span", { class: "push" }, ...pushLabel(game, position, push));
    for (const move of push) position.slide(move);
    return label;
  });
}
