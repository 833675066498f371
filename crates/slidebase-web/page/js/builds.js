// The build that the player ordered. The order is stored, so every tab shows the build whatever its board, and a build
// that ends with no table is explained.

import { ask, insist, pause } from "./api.js";
import { state, update, watch } from "./state.js";
import { keep, recall } from "./storage.js";
import { POLL_MS, refreshTables, tableParameters, tablesIn } from "./tables.js";

/**
 * @typedef {object} Order
 * @property {import("./api.js").Parameters} parameters of the route `table`
 * @property {string} name the table's
 * @property {string} size the board's, such as 3×4
 *
 * @typedef {{order: Order, report?: import("./api.js").TableReport}} Build
 */

const ORDER_KEY = "slidebase build";

/** @param {Order | null} order */
function follow(order) {
  update({ build: order && { order } });
  refreshTables();
}

/** @param {Order | null} order */
function share(order) {
  // Other tabs hear only of a value that differs, and the same table may be ordered twice.
  keep(ORDER_KEY, order && { ...order, time: Date.now() });
  follow(order);
}

/**
 * An order for one of the present target's tables.
 * @param {string} name
 * @returns {Order}
 */
export function orderFor(name) {
  const { width, height } = state.game.position;
  return { parameters: tableParameters(state.game), name, size: `${width}×${height}` };
}

/** @param {Order} order */
export async function startBuild(order) {
  await ask("build", { ...order.parameters, table: order.name });
  share(order);
}

/** @param {Order} order */
export async function cancelBuild(order) {
  forgetBuild();
  await ask("cancel", { ...order.parameters, table: order.name });
  refreshTables();
}

export const forgetBuild = () => share(null);

/**
 * @param {import("./state.js").State} present
 * @param {AbortSignal} signal
 */
async function poll({ build }, signal) {
  if (!build) return;
  const { order } = build;
  for (;;) {
    const tables = await insist("table", order.parameters, signal).catch(() => null);
    signal.throwIfAborted();
    const report = tablesIn(tables).find(({ name }) => name === order.name);
    if (!report || (report.state === "ready" && !report.problem)) return forgetBuild();
    update({ build: { order, report } });
    if (report.state !== "building") return refreshTables();
    await pause(POLL_MS, signal);
  }
}

export function connectBuilds() {
  watch(({ build }) => [build?.order], poll);
  addEventListener("storage", ({ key }) => key === ORDER_KEY && follow(recall(ORDER_KEY)));
  follow(recall(ORDER_KEY));
}
