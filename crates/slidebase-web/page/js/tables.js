// The tables behind the game's target: whether they are there, and their statistics.

import { insist, pause } from "./api.js";
import { state, update, watch } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./api.js").TablesReport} TablesReport */

/**
 * @typedef {object} Tables
 * @property {string} about
 * @property {TablesReport | null} report null if the host could not say
 * @property {import("./api.js").Stats | null} stats
 */

export const POLL_MS = 250;

/** @param {import("./model/game.js").Game} game */
export const tableParameters = (game) => ({ ...game.target.boardParameters, metric: game.metric });

/** @param {import("./model/game.js").Game} game */
const subjectOf = (game) => `${game.metric} ${game.target.text}`;

/**
 * What is known of the present target's tables; null until the host has answered.
 * @param {State} present
 */
export const tablesOf = ({ game, tables }) => (tables?.about === subjectOf(game) ? tables : null);

/**
 * The best table for a goal, then the smaller one that is its fallback.
 * @param {TablesReport | null | undefined} report
 */
export const tablesIn = (report) =>
  [report, report?.stand_in].flatMap((table) => (table && table.state !== "none" ? [table] : []));

/**
 * A table that the first question builds is as good as there.
 * @param {import("./api.js").TableReport | null | undefined} table
 */
export const isReady = (table) => table?.state === "ready" || table?.automatic === true;

/**
 * The names of those that are ready, in one string.
 * @param {State} present
 */
export const readyTables = (present) =>
  tablesIn(tablesOf(present)?.report)
    .flatMap((table) => (isReady(table) ? [table.name] : []))
    .join();

/** @param {State} present */
export function answersByLookUp(present) {
  const report = tablesOf(present)?.report;
  return report?.kind === "full" && isReady(report);
}

export const refreshTables = () => update({ tableNews: state.tableNews + 1 });

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
async function describe({ game }, signal) {
  if (!game.id) return;
  const [about, parameters] = [subjectOf(game), tableParameters(game)];
  // A failure that is not the tables' own will show when a solution is asked for.
  const askOfTables = () => insist("table", parameters, signal).catch(() => null);
  for (;;) {
    const report = await askOfTables();
    signal.throwIfAborted();
    const stats = isReady(report) ? (tablesOf(state)?.stats ?? null) : null;
    update({ tables: { about, report, stats } });
    if (answersByLookUp(state) && !stats && game.target.isExact) {
      // A hint is wanted sooner than the histogram, so its question goes first.
      await pause(0, signal);
      const counted = await insist("stats", parameters, signal).catch(() => null);
      // Counting may be what finds that the table is damaged or lost.
      const latest = counted ? report : await askOfTables();
      signal.throwIfAborted();
      update({ tables: { about, report: latest, stats: counted } });
    }
    if (!tablesIn(report).some((table) => table.state === "building")) return;
    await pause(POLL_MS, signal);
  }
}

export function connectTables() {
  // While the server is away, this is the question that is asked until it is back.
  watch(({ game, tableNews, online }) => [!game.id, game.target.text, game.metric, tableNews, online], describe);
  // The command line may have built or removed a table meanwhile.
  addEventListener("focus", refreshTables);
}
