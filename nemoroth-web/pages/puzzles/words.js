// What each kind of puzzle asks, and says of a move.

import { capital, count, opposite } from "../lib/words.js";

/** @import { Puzzle } from "../lib/types.js" */

/** @param {string} theme */
export const themeName = (theme) => capital(theme.replace("-", " "));

/**
 * @typedef {object} Words
 * @property {string} name in the list of puzzles
 * @property {string} title
 * @property {string} task
 * @property {string} onward the task after a right move
 * @property {string} failure what follows the refutation
 * @property {string} success
 */

/**
 * @param {Puzzle} puzzle
 * @param {number} played the user's right moves so far
 * @returns {Words}
 */
export function wordsOf({ kind, within, turn }, played = 0) {
  const side = capital(turn);
  const opponent = capital(opposite(turn));
  const left = count(within - played, "move");
  switch (kind) {
    case "defence":
      return {
        name: "defence",
        title: `${side} defends`,
        task: "Find the only move that holds. All the others lose.",
        onward: "",
        failure: "the game is lost",
        success: `Every other move loses within ${count(within, "move")}.`,
      };
    case "officer":
      return {
        name: `win an officer in ${within}`,
        title: `${side} wins an officer in ${within}`,
        task: `Take or petrify an officer (no Human or Zombie) in ${left}.`,
        onward: `Now win an officer in ${left}.`,
        failure: "no officer is won in time",
        success: "You have won an officer, and no reply wins one back.",
      };
    default:
      return {
        name: `win in ${within}`,
        title: `${side} wins in ${within}`,
        task: `Leave ${opponent} without a legal turn in ${left}.`,
        onward: `Now win in ${left}.`,
        failure: "there is no win in time",
        success: "",
      };
  }
}
