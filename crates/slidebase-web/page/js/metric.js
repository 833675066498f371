// What counts as one move: a tile, or a slide of a whole line. Either is a *push*, written as its moves: "L", "LLL".

import { MOVES } from "./position.js";
import { settings } from "./settings.js";

export const countsSlides = () => settings.metric === "slides";

/**
 * Cuts moves into pushes: "LLU" is L, L, U in tiles, and LL, U in slides.
 * @param {string} moves
 * @param {number} most how many to give, from the first
 */
export function pushesOf(moves, most = Infinity) {
  const pushes = [];
  for (let start = 0, end = 1; start < moves.length && pushes.length < most; start = end, end += 1) {
    while (countsSlides() && moves[end] === moves[start]) end += 1;
    pushes.push(moves.slice(start, end));
  }
  return pushes;
}

/** @param {import("./position.js").Position} position */
export const legalPushes = (position) =>
  MOVES.flatMap((move) => {
    const cells = position.ray(move).slice(0, countsSlides() ? undefined : 1);
    return cells.map((_, farther) => move.repeat(farther + 1));
  });
