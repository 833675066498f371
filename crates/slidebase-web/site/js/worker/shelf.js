// The tables that were built here. They are kept for the next visit if the browser allows, and else for this one.

import { keep, largeStore, recall } from "../storage.js";

/** @typedef {import("../api.js").Failure} Failure */

const PROBLEM_PREFIX = "slidebase table problem ";

const inStore = largeStore("slidebase", "tables");
/** @type {Map<string, Blob>} Those that the browser would not keep. */
const unkept = new Map();
/** @type {Map<string, Failure>} Those that only this tab knows of. */
const unkeptProblems = new Map();
/** @type {Set<string>} Those that cannot be used, and that the browser would not remove. */
const spoiled = new Set();

/**
 * Why a table is not there after all. Every tab and every later visit is told.
 * @param {string} name
 * @returns {Failure | undefined}
 */
export const problemOf = (name) => unkeptProblems.get(name) ?? recall(PROBLEM_PREFIX + name) ?? undefined;

/**
 * @param {string} name
 * @param {Failure | null} problem
 */
export function noteProblem(name, problem) {
  unkeptProblems.delete(name);
  // A worker also fails to load because its tab is being left, which is no news for the next visit.
  const isKept = problem?.code !== "no_solver" && keep(PROBLEM_PREFIX + name, problem);
  if (problem && !isKept) unkeptProblems.set(name, problem);
}

/** By name. A blob is only a handle: its bytes stay on disk until they are read. */
export async function keptTables() {
  /** @type {{name: string, table: Blob}[]} */
  const kept = await inStore("readonly", (store) => store.getAll()).catch(() => []);
  const tables = new Map(kept.filter(({ name }) => !spoiled.has(name)).map(({ name, table }) => [name, table]));
  return new Map([...tables, ...unkept]);
}

/**
 * @param {string} name
 * @param {Blob} table
 */
export async function keepTable(name, table) {
  try {
    await inStore("readwrite", (store) => store.put({ name, table }));
    unkept.delete(name);
    spoiled.delete(name);
  } catch (cause) {
    unkept.set(name, table);
    noteProblem(name, { code: "internal", kind: "not_kept", error: String(cause) });
  }
}

/**
 * @param {string} name
 * @param {Failure} problem
 */
export async function removeTable(name, problem) {
  noteProblem(name, problem);
  unkept.delete(name);
  await inStore("readwrite", (store) => store.delete(name)).catch(() => spoiled.add(name));
}
