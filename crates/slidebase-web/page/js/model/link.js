// A game as the part of an address after the `#`, where even 100x100 fits.

import { allMoves, isFinished, startToShare } from "./game.js";

/** @typedef {import("./game.js").Game} Game */

/** Browsers take addresses of a million characters. */
export const MOST_MOVES_LINKED = 100_000;

/**
 * @param {Game} game
 * @param {import("./position.js").Position} position
 * @param {string} moves
 */
function link(game, position, moves) {
  const parameters = new URLSearchParams({ position: game.goal.write(position) });
  if (game.goal.parameter) parameters.set("goal", game.goal.parameter);
  if (game.stage !== null) parameters.set("stage", String(game.stage));
  if (game.metric === "slides") parameters.set("metric", "slides");
  if (moves) parameters.set("moves", moves);
  return String(parameters).replaceAll("%2F", "/");
}

/**
 * The start, and every move from there.
 * @param {Game} game
 */
export const replayLink = (game) => link(game, startToShare(game), allMoves(game));

/**
 * The present position; or the replay of a finished game, since a solved board says nothing.
 * @param {Game} game
 */
export const linkTo = (game) =>
  isFinished(game) && allMoves(game).length <= MOST_MOVES_LINKED ? replayLink(game) : link(game, game.position, "");
