// The ways to begin a game. The solver's host reads and checks everything that a player types.

import { ask, LatestOnly } from "./api.js";
import { autoplay } from "./autoplay.js";
import { game } from "./game.js";
import { Goal } from "./goal.js";
import { settings } from "./settings.js";

/** @typedef {{start: import("./position.js").Position, goal: Goal}} Puzzle */

export const LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
export const RATE_YOUR_MIND = "R A T E/Y O U R/M I N D/P A L 0";
export const RATE_YOUR_MIND_START = "R A T E/Y O U R/M I N D/P L A 0";

/** Draws before settling for a solved position, as a board of two cells may make us. */
const SHUFFLE_TRIES = 8;

const requests = new LatestOnly();
// A player who has gone on playing no longer wants what was asked for before.
game.changed.listen(() => requests.renew());

/** Drops what the player asked for earlier, and returns the signal for the new request. */
export function newRequest() {
  autoplay.stop();
  return requests.renew();
}

/**
 * @param {Goal} goal
 * @param {number | undefined} distance
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function deal(goal, distance, signal) {
  const { metric } = settings;
  for (let tries = 1; ; tries += 1) {
    const start = goal.read((await ask("sample", { ...goal.boardParameters, distance, metric }, signal)).position);
    if (!goal.isReachedBy(start) || distance === 0 || tries === SHUFFLE_TRIES) return { start, goal };
  }
}

/**
 * @param {{board: string, goal?: string}} parameters `board` is `twelve`, `WxH`, or a position of the right shape
 * @param {AbortSignal} signal
 */
export async function shuffledBoard(parameters, signal) {
  return deal(new Goal(await ask("table", parameters, signal)), undefined, signal);
}

/**
 * Twelve if its table is there, since it then answers at once; otherwise the 15 puzzle.
 * @param {AbortSignal} signal
 */
export async function firstBoard(signal) {
  const twelve = await ask("table", { board: "twelve" }, signal);
  return shuffledBoard({ board: twelve.state === "ready" ? "twelve" : "4x4" }, signal);
}

/**
 * @param {{position: string, goal?: string, default_goal?: string, board?: string}} parameters `position` is in any form
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function readPuzzle(parameters, signal) {
  const report = await ask("apply", parameters, signal);
  const goal = new Goal(report);
  return { start: goal.read(report.position), goal };
}

/** @param {Puzzle} puzzle */
const begin = ({ start, goal }) => game.begin(start, goal);

/**
 * A plain shuffle can be solved in any look; a distance is one to the goal as it is seen.
 * @param {number} [distance]
 */
export const shuffle = (distance) =>
  deal(distance === undefined ? game.goal.chosen : game.goal, distance, newRequest()).then(begin);

/**
 * @param {string} board
 * @param {string} [goal]
 */
export const openBoard = (board, goal) => shuffledBoard({ board, goal }, newRequest()).then(begin);

/**
 * @param {string} position
 * @param {string} [goal]
 */
export const openPosition = (position, goal) => readPuzzle({ position, goal }, newRequest()).then(begin);

/**
 * Opens pasted text. A flat list is for the board that is open, and the goal stays unless the text has its own.
 * @param {string} text
 */
export function openPasted(text) {
  const { board, goal } = game.goal.chosen.boardParameters;
  return readPuzzle({ position: text, board, default_goal: goal }, newRequest()).then(begin);
}

/**
 * Keeps the game, moves and all.
 * @param {string} name
 */
export async function changeGoal(name) {
  game.aimAt(await goalNamed(name));
}

/** @param {string} goal */
const goalNamed = async (goal) => new Goal(await ask("table", { ...game.goal.boardParameters, goal }, newRequest()));

/** Aims at the first row of the usual goal that is not finished, with those above it. The last two rows go together. */
export async function aimAtNextRow() {
  const { position: usual } = await goalNamed("usual");
  const homes = usual.cellsOfTiles();
  const [, row] = usual.place(usual.tiles.findIndex((tile, cell) => tile !== game.position.tiles[cell]));
  const stage = usual.write((tile) => (usual.place(homes[tile])[1] <= row ? String(tile) : "?"));
  await changeGoal(row < 0 || row >= usual.height - 2 ? "usual" : stage);
}

/**
 * Plays pasted moves from the present position.
 * @param {string} moves
 * @param {string} notation
 */
export async function replay(moves, notation) {
  // Moves name tiles as the chosen goal does, even where a picture makes some of them alike.
  const { chosen } = game.goal;
  const parameters = { position: chosen.write(game.position), goal: chosen.parameter, moves, notation };
  const report = await ask("apply", parameters, newRequest());
  autoplay.replay(report.moves);
}
