// All the puzzles, and the user's attempts at them as the browser stores them.

import { insist } from "../lib/api.js";
import { setting } from "../lib/saved.js";
import { earlierAttempts, isNews, marksOf } from "./history.js";

/** @import { Puzzle, PuzzleAttempt } from "../lib/types.js" */

/** @type {{puzzles: Puzzle[]}} */
export const { puzzles } = await insist("puzzles", { kind: "any" });
const numbers = new Map(puzzles.map(({ fen, number }) => [fen, number]));

const log = setting("puzzle-attempts", /** @type {PuzzleAttempt[]} */ ([]));
// Earlier releases stored these two, which are read and never changed.
const results = setting("puzzles", /** @type {Record<string, "solved" | "helped">} */ ({}));
const helps = setting("puzzle-help", /** @type {string[]} */ ([]));

/** Oldest first. */
export const attempts = () => [...earlierAttempts(results.get(), helps.get(), numbers), ...log.get()];

export const marks = () => marksOf(attempts());

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleAttempt["result"]} result
 */
export function note({ number }, result) {
  if (isNews({ number, result }, attempts().at(-1))) log.set([...log.get(), { number, result }]);
}
