// The player's choices, kept in the browser between visits.

import { Signal } from "./signal.js";

const STORAGE_KEY = "slidebase";

/** The values of each setting; the first is the default. */
const CHOICES = /** @type {const} */ ({
  arrows: ["tile", "blank"],
  language: ["auto", "en", "ru"],
  look: ["numbers", "letters", "colours", "picture"],
  notation: ["blank", "tile", "numbers"],
  scale: ["linear", "log"],
  speed: ["normal", "slow", "fast", "timelapse"],
  tablebase: ["shown", "hidden"],
  theme: ["auto", "light", "dark"],
});

/** @typedef {keyof typeof CHOICES} SettingName */
/** @typedef {{[Name in SettingName]: (typeof CHOICES)[Name][number]}} Settings */

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {readonly string[]} choices
 * @param {unknown} value
 */
const oneOf = (choices, value) => choices.find((choice) => choice === value) ?? choices[0];

const saved = stored();

/** @type {Readonly<Settings>} */
export const settings = /** @type {Settings} */ (
  Object.fromEntries(Object.entries(CHOICES).map(([name, choices]) => [name, oneOf(choices, saved[name])]))
);

/** @type {Signal<SettingName>} */
export const settingChanged = new Signal();

/**
 * @param {SettingName} name
 * @param {unknown} value
 */
export function choose(name, value) {
  Object.assign(settings, { [name]: oneOf(CHOICES[name], value) });
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // Storage is switched off, so the choice lasts for this visit only.
  }
  settingChanged.send(name);
}

export const showsTablebase = () => settings.tablebase === "shown";
