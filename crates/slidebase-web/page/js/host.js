// Carries questions to `slidebase serve`. The static site has a file of this name that asks a worker instead.

/** A search may rightly take long, so a slow answer only makes the page ask whether the server still lives. */
const QUIET_MS = 1500;
const LONGEST_PULSE_MS = 3500;
/** The longest search, after the longest wait in the server's queue, with time to spare. */
const LONGEST_ANSWER_MS = 60_000;

/**
 * By POST, because a large position does not fit in an address.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 */
const post = async (route, parameters, signal) =>
  (await fetch(`api/${route}`, { method: "POST", body: new URLSearchParams(parameters), signal })).json();

/** @type {Promise<boolean> | null} One for all the questions that wait, since a browser opens few connections. */
let pulse = null;

/** Asks a question that the server answers at once, with no queue. */
function isAlive() {
  pulse ??= post("sample", { board: "2x2" }, AbortSignal.timeout(LONGEST_PULSE_MS))
    .then(Boolean, () => false)
    .finally(() => (pulse = null));
  return pulse;
}

/** @type {import("./api.js").Host} */
export async function send(route, parameters, signal) {
  const question = new AbortController();
  const giveUp = () => question.abort();
  const deadline = performance.now() + LONGEST_ANSWER_MS;
  async function check() {
    if (question.signal.aborted) return;
    if (performance.now() < deadline && (await isAlive())) setTimeout(check, QUIET_MS);
    else giveUp();
  }
  setTimeout(check, QUIET_MS);
  signal?.addEventListener("abort", giveUp);
  try {
    return await post(route, parameters, question.signal);
  } catch (cause) {
    return { code: "offline", error: String(cause) };
  } finally {
    signal?.removeEventListener("abort", giveUp);
    giveUp();
  }
}
