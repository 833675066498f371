// Builds one table at a time, in a worker of its own, whose end gives back the memory. The tab that builds keeps a
// notice in the browser's storage, from which other tabs see the progress. Removing the notice cancels the build.

import { keep, recall } from "../storage.js";
import { Helper } from "./helper.js";
import { keepTable, noteProblem } from "./shelf.js";

const NOTICE_KEY = "slidebase building";
const NOTICE_INTERVAL_MS = 500;
/** An older notice was left by a tab that crashed. A hidden tab may run its timers only once a minute. */
const LONGEST_SILENCE_MS = 70_000;

/** @type {{name: string, progress: number, worker: Helper} | null} */
let own = null;

/** @returns {{name: string, progress: number} | null} The build under way, in any tab. */
export function buildUnderWay() {
  const notice = recall(NOTICE_KEY);
  return own ?? (notice && Date.now() - notice.time < LONGEST_SILENCE_MS ? notice : null);
}

/**
 * @param {string} name
 * @param {Record<string, string>} parameters
 */
export async function build(name, parameters) {
  const job = (own = { name, progress: 0, worker: new Helper() });
  const post = () => own === job && keep(NOTICE_KEY, { name, progress: job.progress, time: Date.now() });
  const ticker = setInterval(post, NOTICE_INTERVAL_MS);
  post();
  noteProblem(name, null);
  job.worker.onProgress = (share) => (job.progress = Math.max(job.progress, share));
  const outcome = await job.worker.run({ route: "build", parameters });
  if (outcome instanceof Blob) await keepTable(name, outcome);
  else if (outcome.code !== "cancelled") noteProblem(name, outcome);
  clearInterval(ticker);
  if (own === job) endBuild();
}

export function endBuild() {
  own?.worker.end();
  own = null;
  keep(NOTICE_KEY, null);
}

addEventListener("storage", ({ key, newValue }) => own && key === NOTICE_KEY && newValue === null && endBuild());
addEventListener("pagehide", () => own && endBuild());
