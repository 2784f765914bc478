// What the pages that pose tasks share: a verdict's banner, bringing it into view, and time to see a move.

import { h, icon } from "./dom.js";

/** @import { Child } from "./dom.js" */

const ICON = /** @type {const} */ ({ good: "check", bad: "close", warn: "warning", info: "target" });

/**
 * A headline with a sign of its mood, and words beneath it.
 * @param {keyof typeof ICON} mood
 * @param {string} headline
 * @param {Child[]} words
 */
export const banner = (mood, headline, ...words) =>
  h("div", { class: `banner mood-${mood}` }, icon(ICON[mood]), h("strong", {}, headline), h("p", {}, ...words));

/**
 * Waits while the user takes in a move. It rejects as a cancelled call does.
 * @param {AbortSignal} signal
 */
export async function beat(signal, milliseconds = 450) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
