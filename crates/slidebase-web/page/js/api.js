// The questions that the page can ask; docs/api.md describes them.

import { send } from "./host.js";
import { state, update } from "./state.js";

/**
 * The answers' types are written from Rust, into the npm package.
 * @typedef {import("./answers.js").SolveAnswer} SolveAnswer
 * @typedef {import("./answers.js").AnalyseAnswer} Analysis
 * @typedef {import("./answers.js").ChoiceReport} ChoiceReport
 * @typedef {import("./answers.js").GoalReport} GoalReport
 * @typedef {import("./answers.js").StatsReport} Stats
 *
 * A host has codes of its own, and only the static site can cancel a build.
 * @typedef {{code: string, error: string, kind?: string} & Record<string, any>} Failure with the facts of its kind
 * @typedef {{problem?: Failure | null, cancellable?: boolean}} HostFields
 * @typedef {Omit<import("./answers.js").TableReport, "problem"> & HostFields} TableReport
 * @typedef {GoalReport & TableReport & {stand_in?: TableReport | null}} TablesReport
 *
 * @typedef {object} Routes
 * @property {SolveAnswer} solve
 * @property {import("./answers.js").MovesReport} moves
 * @property {Analysis} analyse
 * @property {import("./answers.js").ApplyAnswer} apply
 * @property {import("./answers.js").SampleReport} sample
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
  if (online !== state.online) update({ online });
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

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
