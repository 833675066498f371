// A stage is a part of a goal that is solved first, such as its top row. It applies to any goal.

import { Goal } from "./goal.js";

/** @typedef {import("./position.js").Position} Position */

export const NAMED_STAGES = /** @type {const} */ (["top-row", "left-column", "fringe", "rows", "columns"]);

/** @typedef {(typeof NAMED_STAGES)[number] | number} Stage a number is that many rows of `rowsInOrder` */

/**
 * @param {unknown} value from a link, a list or a saved game
 * @returns {Stage | null}
 */
export function readStage(value) {
  if (/^[1-9]\d?$/.test(String(value))) return Number(value);
  return NAMED_STAGES.find((name) => name === value) ?? null;
}

/**
 * The API gives a stage of the usual goal as a goal of its own. This takes the two apart.
 * @param {import("../api.js").GoalReport} report
 */
export function goalAndStage(report) {
  const stage = NAMED_STAGES.find((name) => name === report.goal_name);
  if (!stage || !report.labels) return { goal: new Goal(report), stage: null };
  return { goal: new Goal({ goal: report.labels.solved, goal_name: "usual" }), stage };
}

/**
 * The rows that can be finished one at a time: from the top, then from the bottom. The blank's row and one beside it
 * go last and together, so they are left out. Of five rows with the blank in row 2, these are rows 0, 4 and 3.
 * @param {Position} goal
 */
export function rowsInOrder(goal) {
  const upper = Math.max(goal.place(goal.blank)[1] - 1, 0);
  const rows = Array.from({ length: goal.height }, (_, row) => row);
  return [...rows.slice(0, upper), ...rows.slice(upper + 2).reverse()];
}

/**
 * Says of a cell whether the stage asks anything of it.
 * @param {Stage | null} stage
 * @param {Position} goal
 * @returns {(column: number, row: number) => boolean}
 */
export function cellsOfStage(stage, goal) {
  if (typeof stage === "number") {
    const rows = new Set(rowsInOrder(goal).slice(0, stage));
    return (_, row) => rows.has(row);
  }
  if (stage === "top-row") return (_, row) => row === 0;
  if (stage === "left-column") return (column) => column === 0;
  if (stage === "fringe") return (column, row) => column === 0 || row === 0;
  return () => true;
}
