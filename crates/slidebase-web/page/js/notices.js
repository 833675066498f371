import { ApiError, wasCancelled } from "./api.js";
import { byId } from "./dom.js";
import { phrases } from "./i18n.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/**
 * Tells a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  const announcer = byId("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

/** @param {unknown} error */
export function describeError(error) {
  if (!(error instanceof ApiError)) return String(error);
  /** @type {Record<string, string>} */
  const known = {
    offline: phrases.errorOffline,
    busy: phrases.errorBusy,
    missing_table: phrases.errorMissingTable,
    out_of_time: phrases.errorOutOfTime,
  };
  return known[error.code] ?? phrases.errorCause(error.message);
}

/**
 * Waits for a task that the player asked for, and shows why it failed: in `slot`, or else as a toast.
 * @param {Promise<unknown>} task
 * @param {HTMLElement} [slot]
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function attempt(task, slot) {
  slot?.replaceChildren();
  try {
    await task;
    return true;
  } catch (error) {
    if (wasCancelled(error)) return false;
    if (slot) slot.textContent = describeError(error);
    else toast(describeError(error));
    return false;
  }
}

/** @param {string} text */
export async function copy(text) {
  await navigator.clipboard.writeText(text);
  toast(phrases.copied);
}
