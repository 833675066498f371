// All that the page knows, in one value that is replaced and never changed. Views and questions to the solver watch
// the parts that they need. They run only once a change is whole, so their order does not matter.

import { newGame } from "./model/game.js";
import { Goal } from "./model/goal.js";
import { storedSettings } from "./settings.js";

/** @typedef {import("./model/game.js").Game} Game */

/**
 * @typedef {object} State
 * @property {Game} game its id is empty until the first game is open
 * @property {import("./settings.js").Settings} settings
 * @property {import("./pictures.js").Picture | null} picture the game's, once it is loaded
 * @property {import("./autoplay.js").Task | null} task what the page is playing by itself
 * @property {{picked: number | null, ownGame: string | null} | null} editing while tiles are being swapped
 * @property {{game: string, doubtful: number[], url: string} | null} scan what a screenshot was read as
 * @property {import("./advisor.js").Advice | null} advice
 * @property {{position: Game["position"], seconds?: number} | null} search one that the player asked for
 * @property {import("./tables.js").Tables | null} tables
 * @property {number} tableNews rises when the tables may have changed
 * @property {import("./builds.js").Build | null} build
 * @property {import("./advisor.js").Review | null} review
 * @property {Game[]} unfinished the stored games that can be resumed, the latest first
 * @property {Game | null} lastGame the last one with moves in it that gave way to another
 * @property {{text: string, error: unknown} | null} brokenLink why the address cannot be opened
 * @property {boolean} online whether the last question got through
 */

const goal = new Goal({ goal: "0/", goal_name: "usual" });
const settings = storedSettings();
const { metric, look } = settings;

/** @type {Readonly<State>} */
export let state = {
  game: newGame("", { start: goal.position, goal, stage: null, metric, look, picture: null, twins: null }),
  settings,
  picture: null,
  task: null,
  editing: null,
  scan: null,
  advice: null,
  search: null,
  tables: null,
  tableNews: 0,
  build: null,
  review: null,
  unfinished: [],
  lastGame: null,
  brokenLink: null,
  online: true,
};

/** @type {Set<() => void>} */
const watchers = new Set();
let isDue = false;

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
}

/**
 * Runs `react` at the next update, and again whenever one of the values that `select` lists is another. Its signal is
 * aborted then, which is how a late answer is dropped.
 * @param {(state: State) => unknown[]} select
 * @param {(state: State, signal: AbortSignal) => unknown} react
 */
export function watch(select, react) {
  /** @type {unknown[] | null} */
  let seen = null;
  let run = new AbortController();
  watchers.add(async () => {
    const values = select(state);
    if (seen && values.every((value, at) => value === seen?.[at])) return;
    seen = values;
    run.abort();
    const { signal } = (run = new AbortController());
    try {
      await react(state, signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  });
}

/**
 * For a view that is cheap to draw.
 * @param {(state: State) => void} draw
 */
export const watchAll = (draw) => watch((present) => [present], draw);

/**
 * Waits for the state to meet a condition.
 * @param {(state: State) => unknown} isMet
 * @param {AbortSignal} signal
 */
export async function until(isMet, signal) {
  while (!signal.aborted && !isMet(state)) {
    await new Promise((resolve) => {
      const watcher = () => resolve(watchers.delete(watcher));
      watchers.add(watcher);
    });
  }
  signal.throwIfAborted();
}
