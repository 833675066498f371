// The offer to build a missing table, a build's progress, and why one ended with no table.

import { cancelBuild, forgetBuild, orderFor, startBuild } from "../builds.js";
import { byId, onClick } from "../dom.js";
import { describeFailure } from "../errors.js";
import { formatBytes, formatNumber, phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { showsTablebase } from "../settings.js";
import { state, watch } from "../state.js";
import { isReady, readyTables, tablesIn, tablesOf } from "../tables.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../api.js").TableReport} TableReport */

/** A build that takes less memory than this need not say so. */
const NOTABLE_MEMORY = 100e6;

/**
 * The one table to speak of: the one that was ordered, or is being built, or else is most worth building.
 * @param {State} present
 * @returns {{order: import("../builds.js").Order, report: TableReport, wasOrdered: boolean} | null}
 */
function subject(present) {
  const { build } = present;
  const all = tablesIn(tablesOf(present)?.report);
  const about = (/** @type {TableReport} */ report) => ({
    order: orderFor(report.name ?? ""),
    report,
    wasOrdered: false,
  });
  const building = all.find((table) => table.state === "building");
  if (building && build?.report?.state !== "building") return about(building);
  if (build) return build.report ? { order: build.order, report: build.report, wasOrdered: true } : null;
  const [best, fallback] = all;
  if (!showsTablebase(present) || !best || isReady(best)) return null;
  // A full table that has a fallback takes gigabytes, so it is offered second.
  return about(fallback && !isReady(fallback) && best.kind === "full" ? fallback : best);
}

/**
 * @param {TableReport} report
 * @param {boolean} anyReady
 */
function pitch({ kind, memory }, anyReady) {
  const purpose = kind === "full" ? phrases.offerFull : anyReady ? phrases.offerLarger : phrases.offerPatterns;
  return memory && memory > NOTABLE_MEMORY ? `${purpose} ${phrases.takesMemory(formatBytes(memory))}` : purpose;
}

/** @param {State} present */
function draw(present) {
  const shown = subject(present);
  byId("offer").hidden = !shown;
  if (!shown) return;
  const { order, report, wasOrdered } = shown;
  const anyReady = readyTables(present) !== "";
  const building = report.state === "building";
  const hasEnded = wasOrdered && !building;
  const progress = byId("build-progress", HTMLProgressElement);
  progress.hidden = !building;
  progress.value = report.progress ?? 0;
  const percent = formatNumber(progress.value, { style: "percent" });
  const missing = hasEnded ? phrases.tableOf(order.size) : anyReady ? phrases.betterTable : phrases.tableMissing;
  byId("offer-title").textContent = building ? phrases.building(order.size, percent) : missing;
  byId("offer-text").textContent = building ? phrases.playMeanwhile : hasEnded ? "" : pitch(report, anyReady);
  const ending = hasEnded ? phrases.buildInterrupted : "";
  byId("build-error").textContent = report.problem ? describeFailure(report.problem) : ending;
  byId("build").hidden = building;
  byId("build").textContent = phrases.build(formatBytes(report.bytes ?? 0));
  byId("cancel-build").hidden = !report.cancellable;
  byId("forget-build").hidden = !hasEnded;
}

export function connectOffer() {
  /** @param {typeof startBuild} action */
  const onOrder = (action) => () => {
    const order = subject(state)?.order;
    if (order) attempt(action(order), byId("build-error"));
  };
  onClick("build", onOrder(startBuild));
  onClick("cancel-build", onOrder(cancelBuild));
  onClick("forget-build", forgetBuild);
  watch((present) => [JSON.stringify(subject(present)), readyTables(present), present.settings], draw);
}
