// What the browser keeps between visits. It may be switched off or full, and then nothing outlasts this visit.

/** @typedef {"localStorage" | "sessionStorage"} Area what all tabs share, or this tab's own */

/**
 * @param {string} key
 * @param {Area} area
 * @returns {any} null if there is nothing
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to remove it
 * @param {Area} area
 * @returns {boolean} whether the browser took it
 */
export function keep(key, value, area = "localStorage") {
  try {
    if (value === null) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * A store of records in IndexedDB, for what is too large for the rest. Each record has a `name`.
 * @param {string} databaseName
 * @param {string} storeName
 */
export function largeStore(databaseName, storeName) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;
  /** @type {() => Promise<IDBDatabase>} */
  const open = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(databaseName);
      request.onupgradeneeded = () => request.result.createObjectStore(storeName, { keyPath: "name" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
   * @returns {Promise<T>} once the browser has written any change
   */
  return async (mode, ask) => {
    const transaction = (await (database ??= open())).transaction(storeName, mode);
    const request = ask(transaction.objectStore(storeName));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  };
}
