// The user's games and analyses. Each is stored under its own id, so that none takes another's place.

import { reportSaved, reportUnreadable, reportUnsaved, sharedStore, tabStore } from "../lib/saved.js";
import { answer, transact } from "./database.js";
import { checked, covers, isBlank, isSame, newId } from "./entry.js";

/** @import { Entry } from "./entry.js" */

/**
 * Where the user was in an entry. It is kept apart, in local storage, since looking at a game must not count as changing it.
 * `hinted` says that they had a hint, and `offer` at which ply the engine offered to resign.
 * @typedef {{at?: string[], flipped?: boolean, clock?: {ply: number, spent: number}, hinted?: true, offer?: number | "declined"}} Place
 */

const VERSION = 3;
const PLACE_VERSION = 2;
/** Version 2 kept each entry in local storage, under this and its id. */
export const FORMER_PREFIX = "game.";

const CHANNEL = "nemoroth.games";
/** A channel does not hear its own messages. */
const otherTabs = new BroadcastChannel(CHANNEL);
const allTabs = new BroadcastChannel(CHANNEL);

/** @param {any} row */
const entryIn = (row) => (row?.version === VERSION ? checked(row.value) : undefined);

/**
 * `origin` and `blank` are there for the store's indices.
 * @param {IDBObjectStore} games
 * @param {Entry} entry
 */
function put(games, entry) {
  const row = { version: VERSION, value: entry, origin: entry.origin, blank: isBlank(entry) ? entry.page : undefined };
  games.put(row, entry.id);
  return entry;
}

/**
 * @template T
 * @param {(games: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T | undefined>} `undefined` if it fails, and the user is told
 */
const read = (work) => transact("readonly", work).catch((error) => void reportUnreadable(error));

/** Asks the browser not to clear the games when it runs short of room. Firefox asks the user, so once in a tab is enough. */
function askToPersist() {
  if (tabStore.read("asked-to-persist")) return;
  tabStore.write("asked-to-persist", true);
  // A page that is served to another machine has no `navigator.storage`.
  navigator.storage?.persist().catch(() => {});
}

/**
 * Tells the user if it fails, and returns the entry as it now is.
 * @param {Entry} entry
 * @param {BroadcastChannel} audience
 * @param {(games: IDBObjectStore) => Promise<Entry>} work
 * @returns {Promise<Entry>}
 */
async function write(entry, audience, work) {
  try {
    const stored = await transact("readwrite", work);
    reportSaved(entry.id);
    audience.postMessage(stored.id);
    if (!isBlank(stored)) askToPersist();
    return stored;
  } catch (error) {
    reportUnsaved(entry.id, error);
    return { ...entry, unsaved: true };
  }
}

/** The ids of the entries of version 2. Each stays in use where it is until the database has taken it. */
export const formerIds = () => sharedStore.names(FORMER_PREFIX).map((name) => name.slice(FORMER_PREFIX.length));

/** @param {string} id */
export const formerEntry = (id) => checked(sharedStore.read(FORMER_PREFIX + id, 2));

/**
 * @param {string | null | undefined} id
 * @returns {Promise<Entry | undefined>}
 */
export const find = async (id) => (id ? (entryIn(await read((games) => answer(games.get(id)))) ?? formerEntry(id)) : undefined);

/**
 * @param {IDBObjectStore} games
 * @param {string} id
 */
async function splitFrom(games, id) {
  return (await answer(games.index("origin").getAll(id))).flatMap((row) => entryIn(row) ?? []);
}

/**
 * The entry with an id, and then those that have split from it.
 * @param {string | null} id
 */
export async function versionsOf(id) {
  if (!id) return [];
  const [entry, others = []] = await Promise.all([find(id), read((games) => splitFrom(games, id))]);
  return entry ? [entry, ...others] : others;
}

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
const splitOff = (entry) => ({ ...entry, id: newId(), origin: entry.origin ?? entry.id });

/**
 * Stores an entry, and returns it as it now is. If its id holds another state than the one that it builds on,
 * as when another tab has changed it meanwhile, both are kept: this one gets a new id.
 * @param {Entry} entry
 * @param {number} changed
 */
export function store(entry, changed = Date.now()) {
  return write(entry, otherTabs, async (games) => {
    const row = await answer(games.get(entry.id));
    const held = entryIn(row);
    if (held && isSame(held, entry)) return held;
    const isFree = row === undefined || held?.revision === entry.revision;
    return put(games, { ...(isFree ? entry : splitOff(entry)), revision: newId(), changed, unsaved: undefined });
  });
}

/**
 * Stores an entry of an earlier version. A tab of that release may have gone on with it since it was last taken,
 * and so may this one, so it replaces only what it covers.
 * @param {Entry} entry
 */
export function adopt(entry) {
  return write(entry, allTabs, async (games) => {
    const row = await answer(games.get(entry.id));
    const versions = [entryIn(row) ?? [], await splitFrom(games, entry.id)].flat();
    const later = versions.find((held) => covers(held, entry));
    if (later) return later;
    const earlier = versions.find((held) => covers(entry, held));
    if (earlier) return put(games, { ...entry, id: earlier.id, origin: earlier.origin });
    return put(games, row === undefined ? entry : splitOff(entry));
  });
}

/**
 * Deletes an entry, and returns it as it last was.
 * @param {Entry} entry
 */
export async function discard(entry) {
  const { id, revision } = entry;
  const isFormer = formerEntry(id)?.revision === revision;
  const latest = isFormer ? entry : ((await find(id)) ?? entry);
  if (isFormer) sharedStore.remove(FORMER_PREFIX + id);
  else await transact("readwrite", (games) => answer(games.delete(id)));
  sharedStore.remove(`place.${id}`);
  otherTabs.postMessage(id);
  return latest;
}

/** The entries that hold something, the last changed first, and how many more are damaged or from a later release. Those are left as they are. */
export async function list() {
  const rows = (await read((games) => answer(games.getAll()))) ?? [];
  const all = [...rows.map(entryIn), ...formerIds().map(formerEntry)];
  const entries = all.flatMap((entry) => (entry && !isBlank(entry) ? [entry] : [])).sort((a, b) => b.changed - a.changed);
  return { entries, unreadable: all.filter((entry) => !entry).length };
}

/**
 * Whether any other entry holds something.
 * @param {Entry} entry
 */
export async function hasOthers(entry) {
  const [ids = [], blanks = []] = (await read((games) => Promise.all([answer(games.getAllKeys()), answer(games.index("blank").getAllKeys())]))) ?? [];
  return [...ids, ...formerIds()].some((id) => id !== entry.id && !blanks.includes(id));
}

/**
 * Clears away the empty boards that a page has left behind. Nothing is lost if that fails.
 * @param {Entry} current
 */
export function discardBlanks(current) {
  return transact("readwrite", async (games) => {
    for (const row of await answer(games.index("blank").getAll(current.page))) {
      const id = entryIn(row)?.id;
      if (!id || id === current.id) continue;
      games.delete(id);
      sharedStore.remove(`place.${id}`);
    }
  }).catch(() => {});
}

/** @param {(id: string) => unknown} listener hears when another tab has stored or deleted an entry */
export const onChangeElsewhere = (listener) => otherTabs.addEventListener("message", ({ data }) => listener(data));

/**
 * @param {string} id
 * @returns {Place}
 */
export const placeIn = (id) => sharedStore.read(`place.${id}`, PLACE_VERSION) ?? {};

/**
 * @param {string} id
 * @param {Place} changes
 */
export const rememberPlace = (id, changes) => void sharedStore.write(`place.${id}`, { ...placeIn(id), ...changes }, PLACE_VERSION);

/**
 * Whether Black is at the bottom.
 * @param {Entry} entry
 */
export const isFlipped = ({ id, players }) => placeIn(id).flipped ?? players?.side === "black";
