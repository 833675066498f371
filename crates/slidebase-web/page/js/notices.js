// What the page says in passing: toasts, errors, and words for a screen reader.

import { wasCancelled } from "./api.js";
import { byId, onClick } from "./dom.js";
import { describeError } from "./errors.js";
import { reveal } from "./focus.js";
import { phrases } from "./i18n.js";

const TOAST_MS = 5000;
const COPIED_MS = 1500;
let toastTimer = 0;

/**
 * Says something in the space below the board, which is kept free for it.
 * @param {string} text
 */
export function toast(text) {
  byId("toast").textContent = text;
  reveal(byId("toast"));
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

/** Takes down every error, as they were about another board or are in another language. */
export function clearErrors() {
  for (const slot of document.querySelectorAll("#toast, #puzzle-error, form .problem")) slot.replaceChildren();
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

/**
 * Makes a button copy text, and say so in its own place.
 * @param {string} id
 * @param {() => string} text
 */
export function onCopy(id, text) {
  const element = byId(id);
  const copy = async () => navigator.clipboard.writeText(text());
  onClick(id, async () => {
    if (!(await attempt(copy()))) return;
    element.dataset.done = phrases.copied;
    announce(phrases.copied);
    setTimeout(() => delete element.dataset.done, COPIED_MS);
  });
}
