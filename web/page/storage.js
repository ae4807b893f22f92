// Sets in the browser's own storage. Every function fails if the browser refuses it.

/** @import {KeptSet, NamedBytes} from "./types.js" */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("bastide studio", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("sets", { keyPath: "id" });
    request.result.createObjectStore("files");
  };
  return result(request);
}

/**
 * Does all of `work` or none, and returns once that is on disk.
 * @type {<T>(mode: IDBTransactionMode, work: (sets: IDBObjectStore, files: IDBObjectStore) => Promise<T>) => Promise<T>}
 */
async function transact(mode, work) {
  const transaction = (await (database ??= open())).transaction(["sets", "files"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(transaction.objectStore("sets"), transaction.objectStore("files")).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([done, ended]))[0];
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @type {() => Promise<KeptSet[]>} */
export const list = () => transact("readonly", (sets) => result(sets.getAll()));

/** @type {(id: string) => Promise<{set?: KeptSet, files: NamedBytes[]}>} */
export const load = (id) =>
  transact("readonly", async (sets, files) => ({ set: await result(sets.get(id)), files: await result(files.getAll(filesOf(id))) }));

/**
 * Writes only over the `stamp` that this tab knows, and says whether it did. A set that is not there
 * is written `whole`.
 * @type {(set: KeptSet, stamp: number, changed: NamedBytes[], whole: NamedBytes[]) => Promise<boolean>}
 */
export const save = (set, stamp, changed, whole) =>
  transact("readwrite", async (sets, files) => {
    const kept = await result(sets.get(set.id));
    if (kept && kept.stamp !== stamp) return false;
    for (const file of kept ? changed : whole) files.put(file, [set.id, file[0]]);
    sets.put(set);
    return true;
  });

/** @type {(id: string) => Promise<void>} */
export const remove = (id) =>
  transact("readwrite", async (sets, files) => {
    sets.delete(id);
    files.delete(filesOf(id));
  });
