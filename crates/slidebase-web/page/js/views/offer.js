// The offer to build a missing table, and the build's progress.

import { byId, onClick } from "../dom.js";
import { describeFailure } from "../errors.js";
import { formatBytes, formatNumber, phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { table } from "../table.js";

/** @typedef {import("../api.js").TableReport} TableReport */

/** A build that takes less memory than this need not say so. */
const NOTABLE_MEMORY = 100e6;

/** The one table that is being built, or else is most worth building. */
function subject() {
  const [best, standIn] = table.all;
  const building = table.all.find(({ state }) => state === "building");
  if (building || !showsTablebase() || best?.state !== "missing") return building;
  // A full table that has a stand-in takes gigabytes, so it is offered second.
  return standIn?.state === "missing" && best.kind === "full" ? standIn : best;
}

/** @param {TableReport} report */
function pitch({ kind, memory }) {
  const purpose = kind === "full" ? phrases.offerFull : table.anyReady ? phrases.offerLarger : phrases.offerPatterns;
  return memory && memory > NOTABLE_MEMORY ? `${purpose} ${phrases.takesMemory(formatBytes(memory))}` : purpose;
}

function draw() {
  const report = subject();
  byId("offer").hidden = !report;
  if (!report) return;

  const building = report.state === "building";
  const progress = byId("build-progress", HTMLProgressElement);
  progress.hidden = !building;
  progress.value = report.progress ?? 0;
  const percent = formatNumber(progress.value, { style: "percent" });
  const missing = table.anyReady ? phrases.betterTable : phrases.tableMissing;
  byId("offer-title").textContent = building ? phrases.building(percent) : missing;
  byId("offer-text").textContent = building ? phrases.playMeanwhile : pitch(report);
  byId("build-error").textContent = report.problem ? describeFailure(report.problem) : "";
  byId("build").hidden = building;
  byId("build").textContent = phrases.build(formatBytes(report.bytes ?? 0));
  byId("cancel-build").hidden = !report.cancellable;
}

export function connectOffer() {
  onClick("build", () => attempt(table.order("build", subject()?.name ?? null), byId("build-error")));
  onClick("cancel-build", () => attempt(table.order("cancel", subject()?.name ?? null)));
  for (const signal of [table.changed, settingChanged]) signal.listen(draw);
}
