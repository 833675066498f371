// The ways to begin a game or change its goal. The solver's host reads and checks everything that a player types.

import { act, gameWith, open } from "./actions.js";
import { ask } from "./api.js";
import { withGoal, withMovesAhead } from "./model/game.js";
import { Goal } from "./model/goal.js";
import { goalAndStage } from "./model/stage.js";
import { Target } from "./model/target.js";
import { state, update, watch } from "./state.js";

/** @typedef {Pick<import("./model/game.js").Puzzle, "start" | "goal" | "stage">} Opening */

export const LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
export const RATE_YOUR_MIND = "R A T E/Y O U R/M I N D/P A L 0";
export const RATE_YOUR_MIND_START = "R A T E/Y O U R/M I N D/P L A 0";

/** Draws before settling for a solved position, as a board of two cells may make us. */
const SHUFFLE_TRIES = 8;

let request = new AbortController();
/** @type {import("./model/position.js").Position | null} Where the tiles stood when it was made. */
let requestedAt = null;

/** Drops what the player asked for earlier, and returns the signal for the new request. */
export function newRequest() {
  update({ task: null });
  request.abort();
  request = new AbortController();
  requestedAt = state.game.position;
  return request.signal;
}

/**
 * @param {Goal} goal
 * @param {AbortSignal} signal
 */
async function shuffled(goal, signal) {
  const target = new Target(goal, null, null);
  for (let tries = 1; ; tries += 1) {
    const start = goal.read((await ask("sample", goal.boardParameters, signal)).position);
    if (!target.isReachedBy(start) || tries === SHUFFLE_TRIES) return start;
  }
}

/**
 * @param {{board: string, goal?: string}} parameters `board` is `twelve`, `WxH`, or a position of the right shape
 * @param {AbortSignal} signal
 * @returns {Promise<Opening>}
 */
export async function shuffledBoard(parameters, signal) {
  const { goal, stage } = goalAndStage(await ask("table", parameters, signal));
  return { start: await shuffled(goal, signal), goal, stage };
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
 * @param {import("./api.js").Parameters} parameters of the route `apply`
 * @param {AbortSignal} signal
 * @returns {Promise<Opening & {moves: string}>}
 */
export async function readPuzzle(parameters, signal) {
  const report = await ask("apply", parameters, signal);
  const { goal, stage } = goalAndStage(report);
  return { start: goal.read(report.position), goal, stage, moves: report.moves };
}

/** @param {Partial<Opening>} opening */
const begin = (opening) => open(gameWith(opening));

/** A new game is for the whole goal. */
export const shuffle = async () => begin({ start: await shuffled(state.game.goal, newRequest()), stage: null });

/**
 * Shuffles to a distance from the target, which is what the page counts the moves to.
 * @param {number} distance
 */
export async function deal(distance) {
  const { game } = state;
  const [target, stage] = game.target.isExact ? [game.target, game.stage] : [game.target.whole, null];
  const parameters = { ...target.boardParameters, distance, metric: game.metric };
  begin({ start: target.read((await ask("sample", parameters, newRequest())).position), stage });
}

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
 * @param {string} position
 */
export async function openPasted(position) {
  const { goal, stage } = state.game;
  const signal = newRequest();
  const readOn = (/** @type {Goal} */ board) =>
    readPuzzle({ position, board: String(board.position), default_goal: goal.name }, signal);
  let opening = await readOn(goal);
  // A goal with a name, such as the snail, has its like on every board.
  const hasName = goal.name !== goal.text && goal.name !== "usual";
  if (hasName && !opening.start.sameShape(goal.position)) opening = await readOn(opening.goal);
  const keepsStage = opening.goal.name === goal.name && typeof stage === "string";
  begin({ ...opening, stage: opening.stage ?? (keepsStage ? stage : null) });
}

/**
 * @param {{board: string, goal?: string}} parameters
 * @param {AbortSignal} signal
 */
export const goalOf = async (parameters, signal) => new Goal(await ask("table", parameters, signal));

/**
 * Keeps the game, moves and all.
 * @param {string} name
 */
export async function changeGoal(name) {
  const goal = await goalOf({ ...state.game.goal.boardParameters, goal: name }, newRequest());
  act((game, now) => withGoal(game, goal, now));
}

/**
 * Plays pasted moves from the present position.
 * @param {string} text
 */
export async function replay(text) {
  // Moves name tiles as the goal does, even where a picture makes some of them alike.
  const { goal, position } = state.game;
  const { notation } = state.settings;
  const parameters = { position: goal.write(position), goal: goal.parameter, moves: text, notation };
  const { moves } = await ask("apply", parameters, newRequest());
  act((game, now) => withMovesAhead(game, moves, now));
  update({ task: { kind: "replay" } });
}

/** A player who has gone on playing no longer wants what was asked for before. */
export const connectSetup = () =>
  watch(
    ({ game }) => [game.position],
    ({ game }) => game.position !== requestedAt && request.abort(),
  );
