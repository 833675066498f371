// The solution that a game follows. It belongs to the point of the game at which it was found, so Undo and Redo bring
// it back, and nothing but the player replaces it while the tiles are on its path.

import { play, playWithHelp, takeBack } from "./game.js";
import { lengthOf, pushesOf, reversed, withoutReturns } from "./moves.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * @typedef {object} Solution
 * @property {number} at how many moves of the game came before it
 * @property {string} moves
 * @property {[done: number, least: number][]} bounds after `done` of its moves, no solution is shorter than `least`
 *
 * @typedef {object} Course where a game stands on a solution
 * @property {Solution} solution
 * @property {number} done how many of its moves are made
 * @property {string} rest
 * @property {number} length of the rest, in the game's metric
 * @property {number} lowerBound
 * @property {boolean} proven whether the rest is a shortest solution
 */

/** Each slip adds one, and Undo seldom goes back over more slips than this. */
const MOST_SOLUTIONS = 32;

/**
 * @param {Game} game
 * @param {Solution} solution
 * @returns {Course | null} null if the tiles are not on its path
 */
function courseOn(game, solution) {
  const { moves, at, bounds } = solution;
  if (game.moves.length < at) return null;
  const since = game.moves.slice(at);
  const made = moves.startsWith(since) ? since : withoutReturns(since);
  const done = made.length;
  // Part of a slide is a slide of its own, which may lead anywhere.
  const isMidSlide = game.metric === "slides" && done > 0 && moves[done] === moves[done - 1];
  if (!moves.startsWith(made) || (isMidSlide && !game.reached)) return null;
  const rest = game.reached ? "" : moves.slice(done);
  const length = lengthOf(rest, game.metric);
  const stepsTo = (/** @type {number} */ point) =>
    lengthOf(moves.slice(Math.min(point, done), Math.max(point, done)), game.metric);
  const lowerBound = Math.min(Math.max(1, ...bounds.map(([point, least]) => least - stepsTo(point))), length);
  return { solution, done, rest, length, lowerBound, proven: lowerBound === length };
}

/** @type {WeakMap<Game, Course | null>} Every view asks, and a solution may have a million moves. */
const courses = new WeakMap();

/**
 * Where the game stands on the latest solution whose path the tiles are on.
 * @param {Game} game
 */
export function courseOf(game) {
  if (!courses.has(game)) {
    let course = null;
    for (const solution of game.solutions.toReversed()) course ??= courseOn(game, solution);
    courses.set(game, course);
  }
  return courses.get(game) ?? null;
}

/**
 * The solution on offer, for as long as it is shorter than the one that is followed.
 * @param {Game} game
 */
export function shorterCourse(game) {
  const offered = game.shorter && courseOn(game, game.shorter);
  return offered && offered.length < (courseOf(game)?.length ?? 0) ? offered : null;
}

/**
 * The distance to the target, if it is proven.
 * @param {Game} game
 */
export function distanceOf(game) {
  if (game.reached) return 0;
  return [courseOf(game), shorterCourse(game)].find((course) => course?.proven)?.length ?? null;
}

/**
 * @param {Game} game
 * @param {Solution} solution from the present position
 * @returns {Game}
 */
function following(game, solution) {
  const earlier = game.solutions.filter(({ at }) => at < solution.at).slice(1 - MOST_SOLUTIONS);
  return { ...game, solutions: [...earlier, solution], shorter: null };
}

/**
 * Takes in what a search from the present position found.
 * @param {Game} game
 * @param {string} moves
 * @param {number} lowerBound
 * @returns {Game}
 */
export function withFound(game, moves, lowerBound) {
  const least = game.target.isExact ? lowerBound : 1;
  const length = lengthOf(moves, game.metric);
  /** @type {Solution} */
  const found = { at: game.moves.length, moves, bounds: [[0, least]] };
  const course = courseOf(game);
  if (!course) {
    // After a slip, the way back to the old solution is kept unless the new one is shorter.
    const left = game.solutions.findLast(({ at }) => at <= found.at);
    const back = left && withoutReturns(reversed(game.moves.slice(left.at)) + left.moves);
    return following(game, back && lengthOf(back, game.metric) <= length ? { ...found, moves: back } : found);
  }
  const { solution, done } = course;
  /** @type {Solution} */
  const bounded = least > course.lowerBound ? { ...solution, bounds: [...solution.bounds, [done, least]] } : solution;
  const best = shorterCourse(game) ?? course;
  const isBetter = length < best.length || (length === best.length && best !== course && least > best.lowerBound);
  const solutions = game.solutions.map((one) => (one === solution ? bounded : one));
  return { ...game, solutions, shorter: isBetter ? found : game.shorter };
}

/**
 * Takes the solution that is on offer.
 * @param {Game} game
 */
export function withShorter(game) {
  const offered = shorterCourse(game);
  if (!offered) return game;
  const taken = following(game, { at: game.moves.length, moves: offered.rest, bounds: [[0, offered.lowerBound]] });
  return { ...taken, revision: game.revision + 1 };
}

/**
 * Plays the next pushes of the solution.
 * @param {Game} game
 * @param {number} count
 * @param {number} now
 */
export const step = (game, count, now) =>
  playWithHelp(game, pushesOf(courseOf(game)?.rest ?? "", game.metric, count), now);

/**
 * Goes forward or back along the solution, by whole slides.
 * @param {Game} game
 * @param {number} done how many of its moves are then made
 * @param {number} now
 */
export function goAlong(game, done, now) {
  const course = courseOf(game);
  if (!course) return game;
  const { moves } = course.solution;
  if (done >= course.done) return playWithHelp(game, pushesOf(moves.slice(course.done, done), "slides"), now);
  const unwanted = moves.slice(done, course.done);
  // With a slip and its repair among those moves, Undo would leave the solution.
  if (!game.moves.endsWith(unwanted)) return play(game, pushesOf(reversed(unwanted), "slides"), now);
  return takeBack(game, unwanted.length, now);
}

/** @type {(game: Game, now: number) => Game} */
export function nextSlide(game, now) {
  const course = courseOf(game);
  const [slide] = pushesOf(course?.rest ?? "", "slides", 1);
  return course && slide ? goAlong(game, course.done + slide.length, now) : game;
}

/** @type {(game: Game, now: number) => Game} */
export function previousSlide(game, now) {
  const course = courseOf(game);
  if (!course?.done) return game;
  const { moves } = course.solution;
  let start = course.done - 1;
  while (moves[start - 1] === moves[start]) start -= 1;
  return goAlong(game, start, now);
}
