// Where the repertoire comes from: a text that the user gave, or an entry of Games, which is only read.

import { titleOf } from "../game/details.js";
import { find } from "../game/library.js";
import { Tree } from "../game/tree.js";
import { insist } from "../lib/api.js";
import { pageState } from "../lib/saved.js";

/** @import { Entry } from "../game/entry.js" */

/** @typedef {{title: string, text: string, game?: string}} Source `game` is the id of its entry */

/** @type {{get: () => string | undefined, set: (text: string) => void}} */
export const givenText = pageState("drill-text");

/**
 * @param {string} text
 * @returns {Source}
 */
export const textSource = (text) => ({ title: "Your PGN", text });

/**
 * @param {Entry} entry
 * @returns {Promise<Source>}
 */
const entrySource = async (entry) => ({ title: titleOf(new Tree(entry.record)), text: (await insist("write", entry.record)).pgn, game: entry.id });

/**
 * The entry with an id or, with none, the text that was given last.
 * @param {string | undefined} game
 * @returns {Promise<Source | undefined>}
 */
export async function sourceOf(game) {
  if (!game) {
    const text = givenText.get();
    return text ? textSource(text) : undefined;
  }
  const entry = await find(game);
  if (!entry) throw new Error("this browser does not have that game. Open its PGN here to drill it");
  return entrySource(entry);
}
