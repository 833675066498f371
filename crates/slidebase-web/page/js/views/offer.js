// The offer to build a missing table, and the build's progress.

import { byId, onClick } from "../dom.js";
import { formatBytes, formatNumber, phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { table } from "../table.js";

function draw() {
  const { report } = table;
  const building = report?.state === "building";
  const wanted = building || (report?.state === "missing" && (showsTablebase() || table.needed));
  byId("offer").hidden = !wanted;
  if (!wanted) return;

  const size = formatBytes(report.bytes ?? 0);
  const progress = byId("build-progress", HTMLProgressElement);
  progress.hidden = !building;
  progress.value = report.progress ?? 0;
  const percent = formatNumber(progress.value, { style: "percent" });
  byId("offer-title").textContent = building ? phrases.building(percent) : phrases.tableMissing;
  const purpose = report.kind === "full" ? phrases.offerFull : phrases.offerPatterns;
  byId("offer-text").textContent = building ? phrases.playMeanwhile : purpose;
  byId("build-error").textContent = report.failure ? phrases.errorCause(report.failure) : "";
  byId("build").hidden = building;
  byId("build").textContent = phrases.build(size);
}

export function connectOffer() {
  onClick("build", () => attempt(table.build(), byId("build-error")));
  for (const signal of [table.changed, settingChanged]) signal.listen(draw);
}
