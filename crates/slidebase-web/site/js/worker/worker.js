// A worker: it runs the WebAssembly module on one job at a time.

import { Engine } from "./engine.js";

/** @typedef {import("./helper.js").Job & {module: WebAssembly.Module, ticket: string}} Order */

/** Looking at the ticket takes up to a millisecond. */
const TICKET_INTERVAL_MS = 30;
const PROGRESS_INTERVAL_MS = 100;
/** Past this, the tables of boards that were left long ago are let go. */
const MOST_MEMORY = 1e9;

/** @type {Engine | null} */
let engine = null;
/** @type {Set<string>} The kept tables that `engine` has read. */
const held = new Set();

/** @param {string} address */
function leadsAnywhere(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** A host's own Content-Security-Policy may forbid looking at tickets. Searches then run to their time limit. */
const canReadTickets = leadsAnywhere(URL.createObjectURL(new Blob()));

/**
 * @template {unknown[]} Arguments
 * @param {number} milliseconds
 * @param {(...values: Arguments) => void} action
 */
function atMostEvery(milliseconds, action) {
  let next = performance.now() + milliseconds;
  return (/** @type {Arguments} */ ...values) => {
    if (performance.now() < next) return;
    action(...values);
    next = performance.now() + milliseconds;
  };
}

/** @param {string} ticket */
function watch(ticket) {
  let isRevoked = false;
  const look = atMostEvery(TICKET_INTERVAL_MS, () => (isRevoked ||= canReadTickets && !leadsAnywhere(ticket)));
  return () => {
    look();
    return isRevoked;
  };
}

/**
 * A browser may lose a blob's file and keep its record. Reading it then fails, with one error or another.
 * @param {unknown} cause
 */
function lostTable(cause) {
  if (cause instanceof WebAssembly.RuntimeError) throw cause;
  return { kind: "lost_table", error: String(cause) };
}

/** @param {Order} order */
async function carryOut({ route, parameters, tables = new Map(), module, ticket }) {
  if (!engine || engine.memory > MOST_MEMORY || [...held].some((name) => !tables.has(name))) {
    held.clear();
    engine = await Engine.start(module);
  }
  if (route === "build") {
    engine.onProgress = atMostEvery(PROGRESS_INTERVAL_MS, (progress) => postMessage({ progress }));
    const built = engine.build(parameters);
    return built instanceof Uint8Array ? new Blob([built]) : built;
  }
  /** @type {string[]} */
  const names = tables.size > held.size ? (engine.ask("table_names", parameters).names ?? []) : [];
  for (const name of names) {
    const table = tables.get(name);
    if (!table || held.has(name)) continue;
    const outcome = await engine.readTable(table).catch(lostTable);
    if ("error" in outcome) return { ...outcome, code: "internal", spoiled: name };
    held.add(name);
  }
  engine.isStopped = watch(ticket);
  return engine.ask(route, parameters);
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ answer: await carryOut(data) });
  } catch (cause) {
    // The module traps when the browser refuses it memory, and cannot go on after that.
    engine = null;
    postMessage({ answer: { code: "internal", kind: "crashed", error: String(cause) } });
  }
});
