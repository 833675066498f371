// Moves as text. A letter names where the blank goes, as in the API; the tile goes the opposite way.
// A *slide* is a run of one letter, "LLL". A *push* is what the metric counts as one: a move, or a whole slide.

/** @typedef {"tiles" | "slides"} Metric */

export const MOVES = ["U", "L", "R", "D"];

/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @type {Record<string, [columns: number, rows: number]>} */
export const OFFSETS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** @type {Record<string, string>} The way that each arrow key points. */
export const ARROW_KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/**
 * The way that the tiles of a push go.
 * @param {string} push
 */
export const wayOf = (push) => OPPOSITE[push[0]];

/** @param {string} moves */
export const reversed = (moves) =>
  Array.from(moves, (move) => OPPOSITE[move])
    .reverse()
    .join("");

/**
 * Leaves out every move that the next one takes back: "ULRD" is no move at all.
 * @param {string} moves
 */
export function withoutReturns(moves) {
  /** @type {string[]} */
  const kept = [];
  for (const move of moves) {
    if (kept.at(-1) === OPPOSITE[move]) kept.pop();
    else kept.push(move);
  }
  return kept.join("");
}

/**
 * Cuts moves into pushes: "LLU" is L, L, U in tiles, and LL, U in slides.
 * @param {string} moves
 * @param {Metric} metric
 * @param {number} most how many to give, from the first
 */
export function pushesOf(moves, metric, most = Infinity) {
  const pushes = [];
  for (let start = 0, end = 1; start < moves.length && pushes.length < most; start = end, end += 1) {
    while (metric === "slides" && moves[end] === moves[start]) end += 1;
    pushes.push(moves.slice(start, end));
  }
  return pushes;
}

/**
 * @param {string} moves
 * @param {Metric} metric
 */
export function lengthOf(moves, metric) {
  if (metric === "tiles") return moves.length;
  let slides = 0;
  for (let at = 0; at < moves.length; at += 1) if (moves[at] !== moves[at + 1]) slides += 1;
  return slides;
}

/**
 * The way that the tiles go, with a count for a slide of several: "RRD" is "L2U".
 * @param {string} moves
 */
export const inTileNotation = (moves) =>
  moves.replace(/(.)\1*/g, (slide) => wayOf(slide) + (slide.length > 1 ? slide.length : ""));
