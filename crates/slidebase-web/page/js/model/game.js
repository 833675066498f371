// A game is plain data that never changes. Each function here gives the game after one thing that a player does.

import { pushesOf, reversed } from "./moves.js";
import { Position } from "./position.js";
import { rowsInOrder } from "./stage.js";
import { Target } from "./target.js";

/** @typedef {import("./goal.js").Goal} Goal */
/** @typedef {import("./stage.js").Stage} Stage */
/** @typedef {"numbers" | "letters" | "colours" | "picture"} Look */

/**
 * What is to be solved, and how it is counted and shown.
 * @typedef {object} Puzzle
 * @property {Position} start
 * @property {Goal} goal
 * @property {Stage | null} stage the part of the goal that is aimed at for now
 * @property {import("./moves.js").Metric} metric
 * @property {Look} look
 * @property {string | null} picture the id of the picture that the look `picture` shows
 * @property {number[] | null} twins in that look, once it is known: for each tile, the first that looks the same
 *
 * @typedef {object} Progress
 * @property {string} id
 * @property {number} revision rises with each thing that the player does
 * @property {string[]} slides each is one step for Undo
 * @property {string[]} undone the next to redo is last
 * @property {boolean} helped whether the solver chose any of the moves
 * @property {{seconds: number, since: number | null}} clock `since` is in milliseconds, and null while it stands
 * @property {string | null} reviewed the moves of the last win, or of a replay
 * @property {import("./solution.js").Solution[]} solutions
 * @property {import("./solution.js").Solution | null} shorter one that is on offer
 * @property {import("../api.js").SolveAnswer | null} unsolvable
 * @property {boolean} following whether the solution is shown one instruction at a time
 *
 * @typedef {object} Derived
 * @property {Target} target from `goal`, `stage` and `twins`
 * @property {string} moves `slides`, joined
 * @property {Position} position after those
 * @property {boolean} reached whether that is the target
 * @property {boolean} solved whether it is the whole goal
 *
 * @typedef {Readonly<Puzzle & Progress & Derived>} Game
 */

const NOTHING_FOUND = { solutions: [], shorter: null, unsolvable: null };

/**
 * @param {string} id
 * @param {Puzzle} puzzle
 * @returns {Game}
 */
export function newGame(id, { start, goal, stage, metric, look, picture, twins }) {
  const target = new Target(goal, stage, twins);
  const puzzle = { start, goal, stage, metric, look, picture, twins, target };
  const progress = { slides: [], undone: [], helped: false, reviewed: null, following: false, ...NOTHING_FOUND };
  const clock = { seconds: 0, since: null };
  return { id, revision: 0, ...puzzle, ...progress, clock, moves: "", position: start, ...judge(target, start) };
}

/** @type {(target: Target, position: Position) => {reached: boolean, solved: boolean}} */
function judge(target, position) {
  const reached = target.isReachedBy(position);
  return { reached, solved: reached && (target.whole === target || target.whole.isReachedBy(position)) };
}

/**
 * Every change goes through here, so that what is derived keeps up.
 * @param {Game} game
 * @param {Partial<Game>} changes
 * @param {number} now in milliseconds
 * @returns {Game}
 */
function changed(game, changes, now) {
  const next = { ...game, ...changes };
  const { reached, solved } = judge(next.target, next.position);
  const clock = solved ? { seconds: secondsOf(next, now), since: null } : next.clock;
  const reviewed = reached && next.moves ? next.moves : next.reviewed;
  return { ...next, reached, solved, clock, reviewed, revision: game.revision + 1 };
}

/** @type {(game: Game, now: number) => number} */
export const secondsOf = ({ clock }, now) => clock.seconds + (clock.since === null ? 0 : (now - clock.since) / 1000);

/**
 * Whether there is anything to lose but the position.
 * @param {Game} game
 */
export const isPlayed = (game) => game.slides.length + game.undone.length > 0;

/** @param {Game} game */
const movesToRedo = (game) => game.undone.toReversed().join("");

/**
 * Its moves, with those that Redo would make.
 * @param {Game} game
 */
export const allMoves = (game) => game.moves + movesToRedo(game);

/**
 * Whether it was played to the goal, though the player may be looking back over it.
 * @param {Game} game
 */
export const isFinished = (game) =>
  isPlayed(game) && game.target.whole.isReachedBy(game.position.after(movesToRedo(game)));

/**
 * The solutions that still hold when other moves take the place of those that were undone.
 * @param {Game} game
 * @param {string} moves the new ones, from the start
 */
function solutionsAlong(game, moves) {
  const before = allMoves(game);
  const holds = (/** @type {{at: number}} */ { at }) => at <= moves.length && moves.startsWith(before.slice(0, at));
  const shorter = game.shorter && holds(game.shorter) ? game.shorter : null;
  return { solutions: game.solutions.filter(holds), shorter };
}

/**
 * Makes legal slides. The clock runs from a new move to a win, so looking back over a won game adds nothing.
 * @param {Game} game
 * @param {string[]} slides
 * @param {number} now
 */
export function play(game, slides, now) {
  const made = slides.join("");
  if (!made) return game;
  const moves = game.moves + made;
  const clock = { ...game.clock, since: game.clock.since ?? now };
  const record = { slides: game.slides.concat(slides), undone: [], moves, position: game.position.after(made) };
  return changed(game, { ...record, ...(game.undone.length > 0 && solutionsAlong(game, moves)), clock }, now);
}

/** @type {(game: Game, slides: string[], now: number) => Game} */
export const playWithHelp = (game, slides, now) =>
  slides.length > 0 ? { ...play(game, slides, now), helped: true } : game;

/**
 * Takes back moves, and cuts a slide in two if it must.
 * @param {Game} game
 * @param {number} count of single moves
 * @param {number} now
 */
export function takeBack(game, count, now) {
  if (count === 0) return game;
  const [slides, undone] = [[...game.slides], [...game.undone]];
  for (let left = count; left > 0; left -= undone[undone.length - 1].length) {
    const slide = slides.pop() ?? "";
    undone.push(slide.slice(-left));
    if (slide.length > left) slides.push(slide.slice(left));
  }
  const position = game.position.after(reversed(game.moves.slice(-count)));
  return changed(game, { slides, undone, moves: game.moves.slice(0, -count), position }, now);
}

/** @type {(game: Game, now: number) => Game} */
export const undo = (game, now) => takeBack(game, game.slides.at(-1)?.length ?? 0, now);

/**
 * @param {Game} game
 * @param {number} count of slides
 * @param {number} now
 */
export function redo(game, count, now) {
  const kept = Math.max(game.undone.length - count, 0);
  const slides = game.undone.slice(kept).reverse();
  const made = slides.join("");
  if (!made) return game;
  const record = { slides: game.slides.concat(slides), undone: game.undone.slice(0, kept), moves: game.moves + made };
  return changed(game, { ...record, position: game.position.after(made) }, now);
}

/**
 * Puts legal moves where Redo will make them.
 * @param {Game} game
 * @param {string} moves
 * @param {number} now
 */
export const withMovesAhead = (game, moves, now) =>
  changed(game, { undone: pushesOf(moves, game.metric).reverse(), ...solutionsAlong(game, game.moves) }, now);

/**
 * Goes to a point of the game that is reviewed. Redo plays the rest.
 * @param {Game} game
 * @param {number} count of pushes from the start
 * @param {number} now
 */
export function revisit(game, count, now) {
  const pushes = pushesOf(game.reviewed ?? "", game.metric);
  const [slides, undone] = [pushes.slice(0, count), pushes.slice(count).reverse()];
  const moves = slides.join("");
  const record = { slides, undone, moves, position: game.start.after(moves) };
  return { ...changed(game, { ...record, ...solutionsAlong(game, moves) }, now), reviewed: game.reviewed };
}

/**
 * The same start again, with the solution that was found there.
 * @param {Game} game
 * @param {string} id
 * @returns {Game}
 */
export const restarted = (game, id) => ({
  ...newGame(id, game),
  solutions: game.solutions.filter(({ at }) => at === 0),
});

/**
 * Changes what is aimed at, and keeps the moves.
 * @param {Game} game
 * @param {Partial<Puzzle>} changes
 * @param {number} now
 */
function retargeted(game, changes, now) {
  const { goal, stage, twins } = { ...game, ...changes };
  const target = new Target(goal, stage, twins);
  const isSame = target.text === game.target.text && String(target.labels) === String(game.target.labels);
  return changed(game, { ...changes, target, ...(!isSame && { ...NOTHING_FOUND, reviewed: null }) }, now);
}

/** @type {(game: Game, goal: Goal, now: number) => Game} The goal is on the same board. */
export const withGoal = (game, goal, now) =>
  retargeted(game, { goal, stage: null, twins: goal.text === game.goal.text ? game.twins : null }, now);

/** @type {(game: Game, stage: Stage | null, now: number) => Game} */
export const withStage = (game, stage, now) => retargeted(game, { stage }, now);

/**
 * Aims at the first row that is not finished, with those before it; or at the whole goal, when two rows are left.
 * @param {Game} game
 * @param {number} now
 */
export function withNextRow(game, now) {
  const isUnfinished = (/** @type {number} */ rows) =>
    !new Target(game.goal, rows, game.twins).isReachedBy(game.position);
  const stages = rowsInOrder(game.goal.position).map((_, before) => before + 1);
  return withStage(game, stages.find(isUnfinished) ?? null, now);
}

/** @type {(game: Game, metric: Game["metric"], now: number) => Game} */
export const withMetric = (game, metric, now) =>
  metric === game.metric ? game : changed(game, { metric, solutions: [], shorter: null }, now);

/** @type {(game: Game, look: Look, picture: string | null, now: number) => Game} */
export const withLook = (game, look, picture, now) =>
  look === game.look && picture === game.picture ? game : retargeted(game, { look, picture, twins: null }, now);

/** @type {(game: Game, twins: number[], now: number) => Game} */
export const withTwins = (game, twins, now) => retargeted(game, { twins }, now);

/** @type {(game: Game, following: boolean, now: number) => Game} */
export const withFollowing = (game, following, now) => changed(game, { following }, now);

/**
 * The start as it is given to someone who lacks the picture. If tiles that look alike ended in each other's places,
 * they exchange numbers, so that the same moves solve it.
 * @param {Game} game
 */
export function startToShare(game) {
  if (!game.twins || game.goal.hasEqualTiles || !isFinished(game)) return game.start;
  const ends = game.start.after(allMoves(game)).cellsOfTiles();
  const tiles = game.start.tiles.map((tile) => (tile > 0 ? game.goal.position.tiles[ends[tile]] : tile));
  return new Position(game.start.width, tiles);
}
