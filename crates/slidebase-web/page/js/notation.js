import { OPPOSITE } from "./position.js";

/**
 * Writes a line in the player's notation. It is done here since the line shortens with each move.
 * @param {import("./position.js").Position} from
 * @param {string} moves
 * @param {import("./settings.js").Settings["notation"]} notation
 */
export function writeMoves(from, moves, notation) {
  if (notation === "blank") return moves;
  if (notation === "tile")
    return moves.replace(/(.)\1*/g, (run) => OPPOSITE[run[0]] + (run.length > 1 ? run.length : ""));
  const position = from.clone();
  return Array.from(moves, (move) => position.slide(move)).join(" ");
}
