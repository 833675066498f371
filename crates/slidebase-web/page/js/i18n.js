// The page's language: its phrases, and how it writes numbers.

import { en } from "./locales/en.js";
import { ru } from "./locales/ru.js";

const LOCALES = { en, ru };

/** The phrases of the present language. */
export let phrases = en;

function browserLanguage() {
  const codes = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  return codes.find((code) => code === "en" || code === "ru") ?? "en";
}

/** @param {string | undefined} key */
function phrase(key) {
  const found = phrases[/** @type {keyof typeof en} */ (key)];
  if (typeof found !== "string") throw new Error(`there is no phrase called ${key}`);
  return found;
}

/**
 * Picks the language, and puts its phrases into the fixed parts of the page.
 * @param {import("./settings.js").Settings["language"]} setting
 */
export function useLanguage(setting) {
  const language = setting === "auto" ? browserLanguage() : setting;
  phrases = LOCALES[language];
  document.documentElement.lang = language;
  document.title = phrases.title;
  /** @type {NodeListOf<HTMLElement>} */
  const elements = document.querySelectorAll("[data-text], [data-label], [data-placeholder]");
  for (const element of elements) {
    const { text, label, placeholder } = element.dataset;
    if (text && element instanceof HTMLOptGroupElement) element.label = phrase(text);
    else if (text) element.textContent = phrase(text);
    if (label) element.setAttribute("aria-label", phrase(label));
    if (label && element instanceof HTMLButtonElement) element.title = phrase(label);
    if (placeholder) element.setAttribute("placeholder", phrase(placeholder));
  }
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export const formatNumber = (value, options) => value.toLocaleString(document.documentElement.lang, options);

/** @param {number} seconds */
export const formatTime = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} bytes */
export function formatBytes(bytes) {
  const units = ["kilobyte", "megabyte", "gigabyte", "terabyte"];
  const power = Math.min(Math.max(Math.floor(Math.log10(bytes) / 3), 1), units.length);
  return formatNumber(bytes / 1000 ** power, { style: "unit", unit: units[power - 1], maximumSignificantDigits: 3 });
}
