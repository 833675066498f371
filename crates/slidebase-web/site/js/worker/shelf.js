// The tables that were built here. They are kept for the next visit if the browser allows, and else for this one.

const STORE = "tables";

/** @type {Map<string, Blob>} Those that the browser would not keep. */
const unkept = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("slidebase");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  return resultOf(request);
}

const database = openDatabase();

/** @param {(store: IDBObjectStore) => void} change */
async function write(change) {
  const transaction = (await database).transaction(STORE, "readwrite");
  change(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** By name. A blob is only a handle: its bytes stay on disk until they are read. */
export async function keptTables() {
  /** @type {{name: string, table: Blob}[]} */
  const kept = await database
    .then((opened) => resultOf(opened.transaction(STORE).objectStore(STORE).getAll()))
    .catch(() => []);
  const tables = new Map(unkept);
  for (const { name, table } of kept) tables.set(name, table);
  return tables;
}

/**
 * @param {string} name
 * @param {Blob} table
 */
export const keepTable = (name, table) =>
  write((store) => store.put({ name, table })).catch(() => unkept.set(name, table));

/** @param {string} name */
export async function removeTable(name) {
  if (!unkept.delete(name)) await write((store) => store.delete(name));
}
