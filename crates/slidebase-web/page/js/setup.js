// The ways to begin a game. The server reads and checks everything that a player types.

import { ask, LatestOnly } from "./api.js";
import { autoplay } from "./autoplay.js";
import { game, goalParameter } from "./game.js";
import { Position } from "./position.js";

export const LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";

/** Draws before settling for a solved position, as a board of two cells may make us. */
const SHUFFLE_TRIES = 8;

const questions = new LatestOnly();
game.began.listen(() => questions.renew());

/** @param {{goal: string, goal_name: string}} report */
const goalOf = (report) => ({ position: Position.parse(report.goal), name: report.goal_name });

/**
 * @param {import("./game.js").Goal} goal
 * @param {number | undefined} distance
 * @param {AbortSignal} signal
 */
async function deal(goal, distance, signal) {
  const board = String(goal.position);
  for (let tries = 1; ; tries += 1) {
    const position = Position.parse((await ask("sample", { board, distance }, signal)).position);
    if (!position.equals(goal.position) || distance === 0 || tries === SHUFFLE_TRIES) {
      game.begin(position, goal);
      return;
    }
  }
}

/** @param {number} [distance] */
export const shuffle = (distance) => deal(game.goal, distance, questions.renew());

/**
 * @param {string} board `twelve`, `WxH`, or a position of the right shape
 * @param {string} [goal]
 */
export async function openBoard(board, goal) {
  const signal = questions.renew();
  await deal(goalOf(await ask("table", { board, goal }, signal)), undefined, signal);
}

/** Twelve if its table is there, since it then answers at once; otherwise the 15 puzzle. */
export async function openFirstBoard() {
  const twelve = await ask("table", { board: "twelve" }, questions.renew());
  await openBoard(twelve.state === "ready" ? "twelve" : "4x4");
}

/**
 * @param {string} position in any form
 * @param {string} [goal]
 */
export async function openPosition(position, goal) {
  const report = await ask("apply", { position, goal }, questions.renew());
  game.begin(Position.parse(report.position), goalOf(report));
}

/**
 * Opens a pasted position, keeping the goal if the board stays the same.
 * @param {string} text
 */
export async function openPasted(text) {
  const report = await ask("apply", { position: text }, questions.renew());
  const position = Position.parse(report.position);
  const keepsGoal = report.goal_name === "usual" && position.sameShape(game.position);
  game.begin(position, keepsGoal ? game.goal : goalOf(report));
}

/** @param {string} name */
export const changeGoal = (name) => openPosition(String(game.position), name === "usual" ? undefined : name);

/**
 * Plays pasted moves from the present position.
 * @param {string} moves
 * @param {string} notation
 */
export async function replay(moves, notation) {
  autoplay.stop();
  const { version } = game;
  const parameters = { position: String(game.position), goal: goalParameter(), moves, notation };
  const report = await ask("apply", parameters, questions.renew());
  if (game.version === version) autoplay.play(report.moves);
}
