// What the browser stores. Each value carries a version, and every release must still read the
// earlier ones; flows/samples has one of each.

import { clearNotice, messageOf, showNotice } from "./notice.js";

const PREFIX = "nemoroth.";

/** The names whose last write failed. @type {Set<string>} */
const unsaved = new Set();

/** @param {unknown} error */
function causeOf(error) {
  const name = error instanceof DOMException ? error.name : undefined;
  if (name === "QuotaExceededError") return "This browser's storage is full. Delete some games in Games to make room.";
  return name === "SecurityError" ? "This browser blocks storage for this site." : `This browser's storage has failed. ${messageOf(error)}`;
}

/**
 * @param {string} name
 * @param {unknown} error
 */
export function reportUnsaved(name, error) {
  showNotice("storage", `Not saved. ${causeOf(error)} Share gives a game's PGN to keep as a file.`);
  unsaved.add(name);
}

/** @param {string} name */
export function reportSaved(name) {
  if (unsaved.delete(name) && unsaved.size === 0) clearNotice("storage");
}

/** @param {unknown} error */
export function reportUnreadable(error) {
  if (unsaved.size === 0) showNotice("storage", `Your games cannot be read. ${causeOf(error)}`);
}

/** One of the browser's storages. Even asking for it may throw. */
class Store {
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} start */
  names(start) {
    try {
      return Object.keys(this.#storage()).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  /**
   * @param {string} name
   * @returns {any} `undefined` if there is no value of this version
   */
  read(name, version = 1) {
    try {
      const held = JSON.parse(this.#storage().getItem(PREFIX + name) ?? "{}");
      return held.version === version ? held.value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Tells the user if it fails, and returns whether it worked.
   * @param {string} name
   * @param {unknown} value
   */
  write(name, value, version = 1) {
    try {
      this.#storage().setItem(PREFIX + name, JSON.stringify({ version, value }));
    } catch (error) {
      // Some values are written every second, and a dismissed notice should stay away.
      if (!unsaved.has(name)) reportUnsaved(name, error);
      return false;
    }
    reportSaved(name);
    return true;
  }

  /** @param {string} name */
  remove(name) {
    if (this.names(name).includes(name)) this.#storage().removeItem(PREFIX + name);
  }
}

export const sharedStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);

/**
 * Listens for what other tabs store.
 * @param {string} start of the names that matter
 * @param {() => unknown} listener
 */
export function onStored(start, listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX + start)) && listener());
}

/**
 * A value that all tabs share. If it cannot be stored, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {{get: () => T, set: (value: T) => void}}
 */
export function setting(name, usual) {
  /** @type {T | undefined} */
  let unstored;
  return {
    get: () => unstored ?? sharedStore.read(name) ?? usual,
    set: (value) => (unstored = sharedStore.write(name, value) ? undefined : value),
  };
}

/**
 * Stands in for `setting` where nothing may be stored.
 * @type {typeof setting}
 */
export function passingSetting(_name, usual) {
  let held = usual;
  return { get: () => held, set: (value) => (held = value) };
}

/**
 * A page's state. Each tab keeps its own, and a new tab starts from the one saved last.
 * @template T
 * @param {string} name
 * @returns {{get: () => T | undefined, set: (value: T) => void}}
 */
export function pageState(name) {
  return {
    get: () => tabStore.read(name) ?? sharedStore.read(name),
    set: (value) => [tabStore, sharedStore].forEach((store) => store.write(name, value)),
  };
}
