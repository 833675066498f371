// Moves as text, in the player's notation.

import { game } from "./game.js";
import { OPPOSITE } from "./position.js";

/**
 * Writes a line from the present position. The API is not asked, since the line shortens with each move.
 * @param {string} moves
 * @param {import("./settings.js").Settings["notation"]} notation
 */
export function writeMoves(moves, notation) {
  if (notation === "blank") return moves;
  if (notation === "tile")
    return moves.replace(/(.)\1*/g, (run) => OPPOSITE[run[0]] + (run.length > 1 ? run.length : ""));
  const { chosen } = game.goal;
  const name = (/** @type {number} */ tile) => (chosen.isNumbered ? tile : chosen.labels[tile]);
  const position = game.position.clone();
  return Array.from(moves, (move) => name(position.slide(move))).join(" ");
}
