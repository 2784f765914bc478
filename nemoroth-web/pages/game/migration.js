// Earlier versions' games. Version 1 kept one for each page: in the browser, in each tab, and in each step of the history.
// Version 2 kept the entries in local storage. Each game leaves its old place only once the database has it.

import { keptWithAddress } from "../lib/address.js";
import { Queue } from "../lib/queue.js";
import { onStored, pageState, sharedStore, tabStore } from "../lib/saved.js";
import { create, isSame } from "./entry.js";
import { adopt, FORMER_PREFIX, formerEntry, formerIds, list, rememberPlace } from "./library.js";
import { Tree } from "./tree.js";

/** @import { GameRecord, Review } from "../lib/types.js" */
/** @import { Entry, Page } from "./entry.js" */
/** @import { Players } from "./players.js" */

/** @typedef {{game: {record: GameRecord, at: string[], flipped: boolean}, extra?: {players?: Players, review?: Review | null}}} Slot */

/**
 * The id of the entry that a page showed last.
 * @param {Page} page
 * @returns {{get: () => string | undefined, set: (id: string) => void}}
 */
export const lastShown = (page) => pageState(`last-${page}`);

/**
 * An id that follows from the game, so that two tabs that convert it at once make one entry.
 * @param {object} content
 */
function idFor(content) {
  let hash = 0n;
  for (const letter of JSON.stringify(content)) hash = (hash * 257n + BigInt(letter.charCodeAt(0))) % 36n ** 10n;
  return hash.toString(36).padStart(10, "0");
}

/**
 * @param {Page} page
 * @param {Slot | undefined} slot
 */
async function convert(page, slot) {
  if (!slot?.game?.record?.nodes?.length) return undefined;
  const { game: { record, at, flipped }, extra } = slot;
  const players = page === "play" ? (extra?.players ?? { side: "both", level: 2, resigned: null }) : undefined;
  const content = { page, record: new Tree(record).flat(), players, review: extra?.review ?? undefined };
  const entry = (await list()).entries.find((held) => isSame(held, content)) ?? (await adopt({ ...create(content, idFor(content)), revision: "first" }));
  rememberPlace(entry.id, { at, flipped });
  return entry;
}

async function migrateEntries() {
  for (const id of formerIds()) {
    const entry = formerEntry(id);
    if (!entry) continue;
    const { unsaved } = await adopt(entry);
    // A tab of the earlier release may have written it again meanwhile.
    if (!unsaved && formerEntry(id)?.revision === entry.revision) sharedStore.remove(FORMER_PREFIX + id);
  }
}

/**
 * Moves the games of earlier versions into the database, and goes on taking what an open tab of an earlier release stores.
 * @returns {Promise<Partial<Record<Page, Entry>>>} the games of version 1 for which there was no room
 */
export async function migrate() {
  const queue = new Queue();
  onStored(FORMER_PREFIX, () => queue.run(migrateEntries));
  await queue.run(migrateEntries);
  /** @type {Partial<Record<Page, Entry>>} */
  const unsaved = {};
  for (const page of /** @type {Page[]} */ (["play", "analysis"])) {
    for (const storage of [sharedStore, tabStore]) {
      const entry = await convert(page, storage.read(page));
      if (entry?.unsaved) unsaved[page] = entry;
      if (!entry || entry.unsaved) continue;
      storage.remove(page);
      lastShown(page).set(entry.id);
    }
  }
  return unsaved;
}

/**
 * The game that version 1 kept with this step of the history.
 * @param {Page} page
 */
export const migrateHistory = (page) => convert(page, keptWithAddress(1));
