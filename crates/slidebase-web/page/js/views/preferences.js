// Ties the controls that hold a setting to that setting.

import { byId, onClick } from "../dom.js";
import { translatePage } from "../i18n.js";
import { choose, settingChanged, settings } from "../settings.js";

/** @type {import("../settings.js").SettingName[]} Each has a list with the same id. */
const LISTS = ["arrows", "language", "metric", "notation", "speed", "theme"];

/** @type {[id: string, name: import("../settings.js").SettingName, on: string, off: string][]} */
const TOGGLES = [
  ["show-tablebase", "tablebase", "shown", "hidden"],
  ["log-scale", "scale", "log", "linear"],
];

/** The controls follow too, since a link can change a setting. */
function apply() {
  for (const name of LISTS) byId(name, HTMLSelectElement).value = settings[name];
  for (const [id, name, on] of TOGGLES) byId(id, HTMLInputElement).checked = settings[name] === on;
  document.documentElement.dataset.theme = settings.theme;
  translatePage();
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
  settingChanged.listen(apply);
  apply();
}
