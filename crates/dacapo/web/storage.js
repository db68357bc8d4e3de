// A game's files. They are all read from its IndexedDB database at the start, and each change is written behind it.

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {string[]} */
const failures = [];
/** @type {IDBDatabase | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Waits until no other tab has the game open, since each would write over the other's files.
 * @param {string} name @param {() => void} waiting */
async function lock(name, waiting) {
  const notice = setTimeout(waiting, 500);
  await new Promise((held) => {
    const hold = () => new Promise(() => held(undefined));
    // Without locks, as on plain HTTP, the game goes ahead.
    (navigator.locks?.request(name, hold) ?? Promise.resolve()).then(held, held);
  });
  clearTimeout(notice);
}

/** @param {string} game @param {() => void} waiting */
export async function openStorage(game, waiting) {
  const name = `dacapo/${game}`;
  await lock(name, waiting);
  try {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const opened = await result(request);
    const store = opened.transaction("files").objectStore("files");
    const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    names.forEach((name, index) => files.set(String(name), contents[index]));
    database = opened;
  } catch (error) {
    console.warn(error);
  }
}

export const canStore = () => database !== undefined;
export const nextFailure = () => failures.shift();
/** @param {string} name */
export const get = (name) => files.get(name);

/** Writes a file, or with no contents deletes it. @param {string} name @param {Uint8Array | undefined} bytes */
export function put(name, bytes) {
  if (bytes) files.set(name, bytes);
  else files.delete(name);
  /** @param {unknown} cause */
  const fail = (cause) => failures.push(`can't write ${name}: ${cause}`);
  try {
    const transaction = /** @type {IDBDatabase} */ (database).transaction("files", "readwrite");
    transaction.onabort = () => fail(transaction.error);
    if (bytes) transaction.objectStore("files").put(bytes, name);
    else transaction.objectStore("files").delete(name);
    // Committing now lets the write finish even if the page is closing.
    transaction.commit();
  } catch (cause) {
    fail(cause);
  }
}
