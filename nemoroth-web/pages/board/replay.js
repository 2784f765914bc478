// Plays the last turns again, slowly. Where less motion is wanted, that is a still before each turn and one after it.

import { call } from "../lib/api.js";
import { beat } from "../lib/feedback.js";
import { showEffects } from "./effects.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Played, View } from "../lib/types.js" */

/** Time to take in a position, and the arrows of what is about to happen. */
const STILL_MS = 900;
const BEAT_MS = 600;

/**
 * A position of the past, marked with the turn that leads to it or from it.
 * @typedef {{view: View, turn: Played | null}} Frame
 */

/**
 * @param {Grid} grid
 * @param {View} present
 * @param {number} plies how far to go back
 * @param {(frame: Frame) => void} draw
 * @param {AbortSignal} signal
 */
export async function replay(grid, present, plies, draw, signal) {
  const { fen, moves } = present.game;
  const earlier = Array.from({ length: plies }, (_, index) => call("position", { fen, moves: moves.slice(0, index - plies) }, { signal }));
  const views = [...(await Promise.all(earlier)), present];
  for (const [index, after] of views.entries()) {
    const before = views[index - 1];
    if (!before || !after.last) continue;
    signal.throwIfAborted();
    draw({ view: before, turn: after.last });
    await beat(signal, STILL_MS);
    draw({ view: after, turn: after.last });
    await beat(signal, showEffects(grid, after.last, { beatMs: BEAT_MS }));
  }
}
