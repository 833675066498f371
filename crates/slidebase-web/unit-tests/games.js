// Games for the tests of the model, with their goals as the API reports them.

import { newGame, play } from "../page/js/model/game.js";
import { Goal } from "../page/js/model/goal.js";
import { Position } from "../page/js/model/position.js";

/** The tiles in reading order, with the blank last. */
export function usualGoal(width, height) {
  const tiles = Array.from({ length: width * height }, (_, cell) => (cell + 1) % (width * height));
  return new Goal({ goal: String(new Position(width, tiles)), goal_name: "usual" });
}

/** @param text rows of words, with the blank last */
export function goalOfWords(text) {
  const rows = text.split("/").map((row) => row.split(" "));
  const solved = usualGoal(rows[0].length, rows.length).text;
  const labels = { solved, names: ["0", ...rows.flat().slice(0, -1)], numbered: false, blank_is_free: false };
  return new Goal({ goal: text, goal_name: text, labels });
}

/** @param text the start, in numbers */
export function gameFrom(text, puzzle = {}) {
  const start = Position.parse(text);
  const plain = { stage: null, metric: "tiles", look: "numbers", picture: null, twins: null };
  return newGame("game", { start, goal: usualGoal(start.width, start.height), ...plain, ...puzzle });
}

/** Plays each letter as a slide of its own. */
export const after = (game, moves, now = 0) => play(game, [...moves], now);
