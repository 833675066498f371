// A game as JSON, to be stored. Every version of the page must open what the earlier ones wrote, so fields are only
// ever added; unit-tests/fixtures has games of each version.

import { newGame, redo, secondsOf } from "./game.js";
import { Position } from "./position.js";
import { courseOf } from "./solution.js";
import { goalAndStage, readStage } from "./stage.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * @typedef {object} FirstFields those that version 0.1 wrote
 * @property {import("../api.js").GoalReport} goal
 * @property {string} start
 * @property {string[]} slides
 * @property {string[]} undone
 * @property {boolean} helped
 * @property {number} seconds
 * @property {boolean} clockRuns
 *
 * @typedef {"revision" | "stage" | "metric" | "look" | "picture" | "twins" | "reviewed" | "solutions" | "shorter"
 *   | "following"} LaterField
 * @typedef {FirstFields & Partial<Pick<Game, LaterField>>} SavedGame
 */

/** Browsers store about five million characters, and the moves that were played matter more than solutions. */
const MOST_SOLUTION_MOVES = 20_000;

/**
 * @param {Game} game
 * @param {number} now
 * @returns {SavedGame}
 */
export function saved(game, now) {
  const { revision, stage, metric, look, picture, twins, slides, undone, helped, reviewed, following } = game;
  const fit = (/** @type {import("./solution.js").Solution[]} */ solutions) =>
    solutions.reduce((sum, { moves }) => sum + moves.length, 0) <= MOST_SOLUTION_MOVES;
  const followed = game.solutions.filter((solution) => solution === courseOf(game)?.solution);
  return {
    goal: game.goal.report,
    start: String(game.start),
    seconds: secondsOf(game, now),
    clockRuns: game.clock.since !== null,
    solutions: [game.solutions, followed].find(fit) ?? [],
    shorter: game.shorter && fit([game.shorter]) ? game.shorter : null,
    ...{ revision, stage, metric, look, picture, twins, slides, undone, helped, reviewed, following },
  };
}

/**
 * @param {string} id
 * @param {SavedGame} record
 * @param {Pick<Game, "metric" | "look" | "picture">} preferred for a record that does not say
 * @param {number} now
 * @returns {Game}
 * @throws if the record is damaged
 */
export function restored(id, record, preferred, now) {
  const { metric = preferred.metric, look = preferred.look, picture = preferred.picture, twins = null } = record;
  const { goal, stage } = goalAndStage(record.goal);
  const written = Position.parse(record.start);
  if (!written.sameShape(goal.position)) throw new Error("the start and the goal are on different boards");
  // Version 0.1 numbered equal tiles with no thought of parity.
  const start = goal.isNumbered || twins ? written : written.withParityOf(goal.position, goal.labels);
  const puzzle = { start, goal, stage: readStage(record.stage) ?? stage, metric, look, picture, twins };
  const undone = record.undone.concat(record.slides.toReversed());
  const game = redo({ ...newGame(id, puzzle), undone }, record.slides.length, now);
  const { helped, revision = 0, reviewed = game.reviewed, solutions = [], shorter = null, following = false } = record;
  const clock = { seconds: record.seconds, since: record.clockRuns && !game.solved ? now : null };
  return { ...game, helped, revision, reviewed, solutions, shorter, following, clock };
}
