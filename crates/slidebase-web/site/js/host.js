// Carries questions to Web Workers. In the static site it takes the place of the file that asks a server.

import { Helper } from "./worker/helper.js";
import { keepTable, keptTables, removeTable } from "./worker/shelf.js";

/** @typedef {import("./api.js").TableReport} TableReport */

/** Reads text and shuffles, so that neither waits for a search. */
const clerk = new Helper();
/** Holds the tables, and searches. */
const solver = new Helper();

/** @type {{name: string, progress: number, builder: Helper} | null} */
let building = null;
/** @type {Map<string, import("./api.js").Failure>} Why a table is not there after all. */
const problems = new Map();
let tables = keptTables();

// This module runs ahead of the page, so a small table that the address needs is built while the rest loads.
tables.then((kept) => {
  const parameters = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  solver.run({ route: "prepare", parameters, tables: kept });
});

/** @type {import("./api.js").Host} */
export async function send(route, parameters, signal) {
  if (route === "table" || route === "build" || route === "cancel") return manageTables(route, parameters, signal);
  const needsTables = route !== "apply" && (route !== "sample" || "distance" in parameters);
  if (!needsTables) return clerk.run({ route, parameters }, signal);
  const answer = await solver.run({ route, parameters, tables: await tables }, signal);
  if (!answer.spoiled) return answer;
  problems.set(answer.spoiled, answer);
  await removeTable(answer.spoiled);
  tables = keptTables();
  return send(route, parameters, signal);
}

/** @type {import("./api.js").Host} */
async function manageTables(route, parameters, signal) {
  const report = await clerk.run({ route: "table", parameters }, signal);
  if ("error" in report) return report;
  const name = parameters.table ?? report.name;
  if (route === "build") {
    if (building && building.name !== name) return { code: "busy", error: "another table is being built" };
    if (!building) build(name, parameters);
  }
  if (route === "cancel" && building?.name === name) building?.builder.end();
  // Read before the shelf is, so that a build that ends in between is not seen as missing.
  const underWay = building;
  tables = keptTables();
  const kept = await tables;
  /** @type {(table: TableReport) => TableReport} */
  const withState = (table) => {
    if (!table.name) return table;
    if (kept.has(table.name)) return { ...table, state: "ready" };
    if (underWay?.name !== table.name) return { ...table, problem: problems.get(table.name) };
    return { ...table, state: "building", progress: underWay.progress, cancellable: true };
  };
  return { ...withState(report), stand_in: report.stand_in && withState(report.stand_in) };
}

/**
 * Builds in a worker of its own, whose end gives back the memory.
 * @param {string} name
 * @param {Record<string, string>} parameters
 */
async function build(name, parameters) {
  const job = { name, progress: 0, builder: new Helper() };
  building = job;
  problems.delete(name);
  job.builder.onProgress = (share) => (job.progress = Math.max(job.progress, share));
  const outcome = await job.builder.run({ route: "build", parameters });
  if (outcome instanceof Blob) await keepTable(name, outcome);
  else if (outcome.code !== "cancelled") problems.set(name, outcome);
  job.builder.end();
  building = null;
}
