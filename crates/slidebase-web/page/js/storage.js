// What the browser keeps between visits. It may be switched off or full, and then nothing outlasts this visit.

/**
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is off or full, and the page works without it.
  }
}

/**
 * Removes all but the last `most` of the keys that begin with `prefix`, in alphabetical order.
 * @param {string} prefix
 * @param {number} most
 */
export function prune(prefix, most) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    for (const key of keys.sort().slice(0, -most)) localStorage.removeItem(key);
  } catch {
    // Storage is off, so it holds nothing.
  }
}
