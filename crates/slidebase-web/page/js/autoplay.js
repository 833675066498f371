// What the page plays by itself: the solution, moves that were pasted or linked, or the timer of Follow along.

import { adviceOf, searchAgain } from "./advisor.js";
import { pause } from "./api.js";
import { describeError } from "./errors.js";
import { phrases } from "./i18n.js";
import { redo } from "./model/game.js";
import { courseOf, nextSlide, step } from "./model/solution.js";
import { toast } from "./notices.js";
import { state, until, update, watch } from "./state.js";

/** @typedef {{kind: "solve" | "replay" | "timer"} | {kind: "step", count: number}} Task */
/** @typedef {import("./model/game.js").Game} Game */

const MOVES_PER_SECOND = { slow: 2, normal: 6, fast: 20, timelapse: 60 };
const LONGEST_TIMELAPSE_SECONDS = 6;
/** A tab in the background gets no frames; on its return the play resumes and does not leap. */
const LONGEST_FRAME_SECONDS = 0.5;

/** @param {Task} task */
export function start(task) {
  if (adviceOf(state).failure) searchAgain();
  update({ task, editing: null });
}

/** Presses of Step that wait for a search add up. */
export const stepOnce = () => start({ kind: "step", count: state.task?.kind === "step" ? state.task.count + 1 : 1 });

export const stop = () => update({ task: null });

/**
 * Waits for a solution, or says why there is none.
 * @param {AbortSignal} signal
 */
async function solution(signal) {
  await until(({ game, online }) => {
    return courseOf(game) || game.reached || game.unsolvable || adviceOf(state).failure || !online;
  }, signal);
  const course = courseOf(state.game);
  if (state.game.unsolvable) toast(phrases.unsolvable);
  else if (!course && adviceOf(state).failure) toast(describeError(adviceOf(state).failure));
  return course;
}

/**
 * Plays at the chosen speed.
 * @param {number} length which a time-lapse fits into a few seconds
 * @param {(game: Game, count: number, now: number) => Game} advance
 * @param {AbortSignal} signal
 */
async function playFrames(length, advance, signal) {
  let [due, left, lastTime] = [1, length, performance.now()];
  while (left > 0) {
    const { speed } = state.settings;
    const now = performance.now();
    const least = speed === "timelapse" ? length / LONGEST_TIMELAPSE_SECONDS : 0;
    due += Math.min((now - lastTime) / 1000, LONGEST_FRAME_SECONDS) * Math.max(MOVES_PER_SECOND[speed], least);
    const count = Math.floor(due);
    [due, left, lastTime] = [due - count, left - count, now];
    const game = count > 0 ? advance(state.game, count, now) : null;
    if (game === state.game) return;
    if (game) update({ game });
    if (left > 0) await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
  }
}

/**
 * @param {import("./state.js").State} present
 * @param {AbortSignal} signal
 */
async function carryOut({ task, game }, signal) {
  if (!task) return;
  if (task.kind === "replay") {
    await playFrames(game.undone.length, redo, signal);
  } else if (task.kind === "timer") {
    while ((await solution(signal))?.rest) {
      await pause(Number(state.settings.pace) * 1000, signal);
      update({ game: nextSlide(state.game, performance.now()) });
    }
  } else {
    const length = (await solution(signal))?.length ?? 0;
    if (task.kind === "step") update({ game: step(state.game, task.count, performance.now()) });
    else await playFrames(length, step, signal);
  }
  if (state.task === task) stop();
}

export const connectAutoplay = () => watch(({ task }) => [task], carryOut);
