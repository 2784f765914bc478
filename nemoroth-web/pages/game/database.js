// The IndexedDB store that holds the entries, each under its id.

const NAME = "nemoroth";
const STORE = "games";

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The next transaction connects again. */
function disconnect() {
  connection?.then((database) => database.close(), () => {});
  connection = undefined;
}

async function connect() {
  // With no version asked for, a database that a later release has upgraded opens too.
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore(STORE);
    store.createIndex("origin", "origin");
    store.createIndex("blank", "blank");
  };
  const database = await answer(request);
  // An open connection would hold up another tab's upgrade.
  database.onversionchange = disconnect;
  database.onclose = disconnect;
  return database;
}

/**
 * Runs a transaction, and resolves once it is committed. No other tab writes in the meantime.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work may await only the store's requests, or the transaction ends
 */
export async function transact(mode, work) {
  try {
    const transaction = (await (connection ??= connect())).transaction(STORE, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
    return result;
  } catch (error) {
    disconnect();
    throw error;
  }
}
