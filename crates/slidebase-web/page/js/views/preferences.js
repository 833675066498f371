// Ties the controls that hold a setting to that setting.

import { choose } from "../actions.js";
import { byId, onClick } from "../dom.js";
import { formatNumber } from "../i18n.js";
import { watch } from "../state.js";

/** @type {import("../settings.js").SettingName[]} Each has a list with the same id. */
const LISTS = ["arrows", "language", "notation", "pace", "speed", "theme"];

/** @type {[id: string, name: import("../settings.js").SettingName, on: string, off: string][]} */
const TOGGLES = [
  ["show-tablebase", "tablebase", "shown", "hidden"],
  ["log-scale", "scale", "log", "linear"],
];

/** @param {import("../state.js").State} present */
function draw({ settings }) {
  for (const option of byId("pace", HTMLSelectElement).options) {
    option.text = formatNumber(Number(option.value), { style: "unit", unit: "second", unitDisplay: "narrow" });
  }
  for (const name of LISTS) byId(name, HTMLSelectElement).value = settings[name];
  for (const [id, name, on] of TOGGLES) byId(id, HTMLInputElement).checked = settings[name] === on;
  document.documentElement.dataset.theme = settings.theme;
}

export function connectPreferences() {
  for (const name of LISTS) {
    const list = byId(name, HTMLSelectElement);
    list.addEventListener("change", () => choose(name, list.value));
  }
  for (const [id, name, on, off] of TOGGLES) {
    const box = byId(id, HTMLInputElement);
    box.addEventListener("change", () => choose(name, box.checked ? on : off));
  }
  onClick("open-settings", () => byId("settings-dialog", HTMLDialogElement).showModal());
  watch(({ settings }) => [settings], draw);
}
