// The player's choices, kept in the browser between visits.

import { Signal } from "./signal.js";
import { keep, recall } from "./storage.js";

const STORAGE_KEY = "slidebase";

/** The values of each setting; the first is the default. */
const CHOICES = /** @type {const} */ ({
  arrows: ["tile", "blank"],
  language: ["auto", "en", "ru"],
  look: ["numbers", "letters", "colours", "picture"],
  metric: ["tiles", "slides"],
  notation: ["blank", "tile", "numbers"],
  scale: ["linear", "log"],
  speed: ["normal", "slow", "fast", "timelapse"],
  tablebase: ["shown", "hidden"],
  theme: ["auto", "light", "dark"],
});

/** @typedef {keyof typeof CHOICES} SettingName */
/** @typedef {{[Name in SettingName]: (typeof CHOICES)[Name][number]}} Settings */

/**
 * @param {readonly string[]} choices
 * @param {unknown} value
 */
const oneOf = (choices, value) => choices.find((choice) => choice === value) ?? choices[0];

const saved = recall(STORAGE_KEY) ?? {};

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
  // Only this one is written, since another tab may have changed the others.
  keep(STORAGE_KEY, { ...recall(STORAGE_KEY), [name]: settings[name] });
  settingChanged.send(name);
}

export const showsTablebase = () => settings.tablebase === "shown";
