// Carries questions to Web Workers. In the static site it takes the place of the file that asks a server.

import { build, buildUnderWay, endBuild } from "./worker/builder.js";
import { Helper } from "./worker/helper.js";
import { keptTables, problemOf, removeTable } from "./worker/shelf.js";

/** @typedef {import("./api.js").TableReport} TableReport */

/** Reads text and shuffles, so that neither waits for a search. */
const clerk = new Helper();
/** Holds the tables, and searches. */
const solver = new Helper();

let tables = keptTables();

// This module runs ahead of the page, so a small table that the address needs is built while the rest loads.
tables.then((kept) => {
  const link = [...new URLSearchParams(location.hash.slice(1))];
  const parameters = Object.fromEntries(
    link.filter(([name]) => ["position", "board", "goal", "metric"].includes(name)),
  );
  solver.run({ route: "prepare", parameters, tables: kept });
});

/** @type {import("./api.js").Host} */
export async function send(route, parameters, signal) {
  if (route === "table" || route === "build" || route === "cancel") return manageTables(route, parameters, signal);
  const needsTables = route !== "apply" && (route !== "sample" || "distance" in parameters);
  if (!needsTables) return clerk.run({ route, parameters }, signal);
  const answer = await solver.run({ route, parameters, tables: await tables }, signal);
  if (!answer.spoiled) return answer;
  await removeTable(answer.spoiled, answer);
  tables = keptTables();
  return send(route, parameters, signal);
}

/** @type {import("./api.js").Host} */
async function manageTables(route, parameters, signal) {
  const { table: wanted, ...subject } = parameters;
  const report = await clerk.run({ route: "table", parameters: subject }, signal);
  if ("error" in report) return report;
  const name = wanted ?? report.name;
  const building = buildUnderWay();
  if (route === "build") {
    if (building && building.name !== name) return { code: "busy", error: "another table is being built" };
    if (!building) build(name, parameters);
  }
  if (route === "cancel" && building?.name === name) endBuild();
  // Read before the shelf is, so that a build that ends in between is not seen as missing.
  const underWay = buildUnderWay();
  tables = keptTables();
  const kept = await tables;
  /** @type {(table: TableReport) => TableReport} */
  const withState = (table) => {
    if (!table.name) return table;
    if (underWay?.name === table.name)
      return { ...table, state: "building", progress: underWay.progress, cancellable: true };
    return { ...table, state: kept.has(table.name) ? "ready" : table.state, problem: problemOf(table.name) };
  };
  return { ...withState(report), stand_in: report.stand_in && withState(report.stand_in) };
}
