// Where an attempt at a step stands, in either course.

import { call } from "../lib/api.js";

/** @import { Step, TaskStanding, View } from "../lib/types.js" */
/** @import { Place } from "./course.js" */

/** @typedef {TaskStanding & {view: View, tries: string[]}} Attempt its view is at the end of its line */

/**
 * A step on the rules takes one move, and comes with its solutions.
 * @param {Step} step
 * @param {View} view
 * @returns {Attempt}
 */
export function judgeOneMove({ solutions }, view) {
  const tries = view.game.moves;
  const isSolved = solutions.some((move) => move === tries[0]);
  const verdict = isSolved ? "solved" : tries.length > 0 ? "wrong" : "open";
  return { verdict, view, tries, line: tries, reason: null, trapped: [], best: solutions[0] ?? null };
}

/**
 * @param {Place} place
 * @param {string[]} tries the user's own moves
 * @param {AbortSignal} signal
 * @returns {Promise<Attempt>}
 */
export async function judge({ lesson, step, number }, tries, signal, ask = call) {
  if ("solutions" in step) return judgeOneMove(step, await ask("position", { fen: step.fen, moves: tries.slice(0, 1) }, { signal }));
  const standing = await ask("strategy-task", { lesson: lesson.id, step: number, moves: tries }, { signal });
  return { ...standing, tries, view: await ask("position", { fen: step.fen, moves: standing.line }, { signal }) };
}
