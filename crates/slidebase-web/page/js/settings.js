// The player's choices, kept in the browser between visits. A game has its own metric and look; here they are those
// for the first game of a visit.

import { keep, recall } from "./storage.js";

const STORAGE_KEY = "slidebase";

/** The values of each setting; the first is the default. */
const CHOICES = /** @type {const} */ ({
  arrows: ["tile", "blank"],
  language: ["auto", "en", "ru"],
  look: ["numbers", "letters", "colours", "picture"],
  metric: ["tiles", "slides"],
  notation: ["tile", "blank", "numbers"],
  pace: ["2", "1", "3", "5", "8"],
  scale: ["linear", "log"],
  speed: ["normal", "slow", "fast", "timelapse"],
  tablebase: ["shown", "hidden"],
  theme: ["auto", "light", "dark"],
});

/** @typedef {keyof typeof CHOICES} SettingName */
/** @typedef {Readonly<{[Name in SettingName]: (typeof CHOICES)[Name][number]}>} Settings */

/** @param {Record<string, unknown>} values */
function validated(values) {
  const valid = Object.entries(CHOICES).map(([name, choices]) => [
    name,
    choices.find((choice) => choice === values[name]) ?? choices[0],
  ]);
  return /** @type {Settings} */ (Object.fromEntries(valid));
}

export const storedSettings = () => validated(recall(STORAGE_KEY) ?? {});

/**
 * Stores a choice, and gives the settings with it.
 * @param {Settings} settings
 * @param {SettingName} name
 * @param {unknown} value
 */
export function storeChoice(settings, name, value) {
  const chosen = validated({ ...settings, [name]: value });
  // Only this one is written, since another tab may have changed the others.
  keep(STORAGE_KEY, { ...recall(STORAGE_KEY), [name]: chosen[name] });
  return chosen;
}

/** @param {{settings: Settings}} state */
export const showsTablebase = ({ settings }) => settings.tablebase === "shown";
