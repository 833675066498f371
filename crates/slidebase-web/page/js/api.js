// The server's routes; docs/web.md describes them.

/**
 * @typedef {object} SolveReport
 * @property {boolean} solvable
 * @property {string | null} moves
 * @property {boolean} optimal
 * @property {number | null} lower_bound
 * @property {{kind: string, tile?: number}} [obstacle]
 * @property {string[]} [solvable_under]
 *
 * @typedef {{move: string, length: number | null, optimal: boolean}} MoveReport
 * @typedef {{number: number, lost: number, better: string}} Mistake
 * @typedef {{length: number, shortest: number, lost: number, mistakes: Mistake[]}} Analysis
 * @typedef {{states: number, diameter: number, mean: number, histogram: number[], hardest: string[]}} Stats
 * @typedef {{position: string, moves: string, goal: string, goal_name: string}} Applied
 *
 * @typedef {object} TableReport
 * @property {string} goal
 * @property {string} goal_name
 * @property {"full" | "patterns" | null} kind
 * @property {"ready" | "missing" | "building" | "none"} state
 * @property {number | null} bytes
 * @property {number | null} progress
 * @property {string | null} failure
 *
 * @typedef {object} Routes
 * @property {SolveReport} solve
 * @property {{moves: MoveReport[]}} moves
 * @property {Analysis} analyse
 * @property {Applied} apply
 * @property {{position: string}} sample
 * @property {Stats} stats
 * @property {TableReport} table
 * @property {TableReport} build
 */

export class ApiError extends Error {
  /**
   * @param {string} code the server's, or `offline`
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Asks by POST, because a large position does not fit in an address.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Record<string, string | number | undefined>} parameters
 * @param {AbortSignal} [signal] once aborted, the answer is never delivered, and the server stops searching
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, parameters, signal) {
  const body = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) body.set(name, String(value));
  }
  const { ok, answer } = await fetch(`/api/${route}`, { method: "POST", body, signal })
    .then(async (response) => ({ ok: response.ok, answer: await response.json() }))
    .catch((cause) => ({ ok: false, answer: { code: "offline", error: String(cause) } }));
  signal?.throwIfAborted();
  if (!ok) throw new ApiError(answer.code, answer.error);
  return answer;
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
