// A game's files. They are all read from its IndexedDB database at the start, and each change is written behind it.

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {string[]} */
const failures = [];
/** @type {IDBDatabase | undefined} */
let database;
/** What the game's keys in local storage start with. */
let prefix = "";

/** A page that is closing can lose a write to its database, so each waits in local storage until it is through. That
 * is as far as there is room, and the page is allowed.
 * @param {(storage: Storage) => void} use */
function journal(use) {
  try {
    use(localStorage);
  } catch {}
}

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
    // Otherwise the browser may clear the files when it wants the room. A new player has none, and isn't asked.
    if (files.size) navigator.storage?.persist?.().catch(() => {});
    prefix = `${name}\n`;
    journal((storage) => {
      for (const [key, text] of Object.entries(storage).filter(([key]) => key.startsWith(prefix))) {
        put(key.slice(prefix.length), text ? Uint8Array.from(text.slice(1), (letter) => String(letter).charCodeAt(0)) : undefined);
      }
    });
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
  // First, since a phone may have closed the database for good.
  journal((storage) => {
    storage.removeItem(prefix + name);
    if (!bytes) storage.setItem(prefix + name, "");
    else if (bytes.length < 1e6) storage.setItem(prefix + name, `=${Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")}`);
  });
  try {
    const transaction = /** @type {IDBDatabase} */ (database).transaction("files", "readwrite");
    transaction.onabort = () => fail(transaction.error);
    transaction.oncomplete = () => files.get(name) === bytes && journal((storage) => storage.removeItem(prefix + name));
    if (bytes) transaction.objectStore("files").put(bytes, name);
    else transaction.objectStore("files").delete(name);
    // Committing now lets the write finish even if the page is closing.
    transaction.commit();
  } catch (cause) {
    fail(cause);
  }
}
