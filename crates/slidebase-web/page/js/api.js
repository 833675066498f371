// The questions that the page can ask; docs/api.md describes them.

import { send } from "./host.js";
import { Signal } from "./signal.js";

/**
 * @typedef {object} SolveReport
 * @property {string | null} moves
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number | null} lower_bound
 * @property {string | null} method
 * @property {{kind: string, tile?: number}} [obstacle]
 * @property {string[]} [solvable_under]
 *
 * @typedef {{move: string, length: number | null, optimal: boolean}} MoveReport
 * @typedef {{number: number, move: string, lost: number, better: string}} Mistake
 * @typedef {{states: number, diameter: number, mean: number, histogram: number[], hardest: string[]}} Stats
 * @typedef {{solved: string, names: string[], numbered: boolean, blank_is_free: boolean}} Labels
 * @typedef {{goal: string, goal_name: string, labels?: Labels}} GoalReport
 *
 * @typedef {{code: string, error: string, kind?: string} & Record<string, any>} Failure with the facts of its kind
 *
 * @typedef {object} Analysis what is not proven is null
 * @property {number} length
 * @property {number | null} shortest
 * @property {number | null} lost
 * @property {number} [best_known]
 * @property {Mistake[]} mistakes
 * @property {number} [mistakes_left_out]
 *
 * @typedef {object} TableReport
 * @property {string | null} name
 * @property {string | null} kind
 * @property {"ready" | "missing" | "building" | "none"} state
 * @property {number | null} bytes
 * @property {number | null} memory
 * @property {number | null} progress
 * @property {Failure} [problem]
 * @property {boolean} [cancellable]
 *
 * @typedef {GoalReport & TableReport & {stand_in?: TableReport}} TablesReport
 *
 * @typedef {object} Routes
 * @property {SolveReport} solve
 * @property {{moves: MoveReport[]}} moves
 * @property {Analysis} analyse
 * @property {GoalReport & {position: string, moves: string}} apply
 * @property {{position: string}} sample
 * @property {Stats} stats
 * @property {TablesReport} table
 * @property {TablesReport} build
 * @property {TablesReport} cancel for a build that is `cancellable`
 *
 * @typedef {Record<string, string | number | boolean | undefined>} Parameters
 *
 * @callback Host gives a route's answer, or a `Failure`
 * @param {keyof Routes} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */

/** The wait before a server that is away or busy is asked again. */
export const RETRY_MS = 1000;

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.failure = failure;
  }
}

/** Whether the last question got through. */
export const connection = { online: true, changed: new Signal() };

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Parameters} parameters
 * @param {AbortSignal} [signal] once aborted, the answer is never delivered, and the search for it stops
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, parameters, signal) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const answer = await send(route, Object.fromEntries(given.map(([name, value]) => [name, String(value)])), signal);
  signal?.throwIfAborted();
  const online = answer.code !== "offline";
  if (online !== connection.online) {
    connection.online = online;
    connection.changed.send();
  }
  if ("error" in answer) throw new ApiError(answer);
  return answer;
}

/**
 * Asks again for as long as the server is away or busy. It is for what the page asks by itself.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Parameters} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route]>}
 */
export async function insist(route, parameters, signal) {
  for (;;) {
    try {
      return await ask(route, parameters, signal);
    } catch (error) {
      if (!(error instanceof ApiError && ["offline", "busy"].includes(error.failure.code))) throw error;
    }
    await pause(RETRY_MS, signal);
  }
}

/** @param {unknown} error */
export const wasCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** A run of questions in which each new one cancels the one before. */
export class LatestOnly {
  #controller = new AbortController();

  get signal() {
    return this.#controller.signal;
  }

  /** Cancels what is under way, and returns the signal for what comes next. */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.signal;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
