// Each move's remaining time is kept with it, as PGN's [%clk].

import { endOf, pathTo, setComments } from "./tree.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/** Each side's first move is free, so that a game can wait for its players. */
export const FREE_PLIES = 2;

/**
 * "0:04:59.5"
 * @param {number} seconds
 */
export const writtenTime = (seconds) => `${Math.floor(seconds / 3600)}:${new Date(Math.round(1000 * seconds)).toISOString().slice(14, 21)}`;

/** @param {number} seconds */
export const clockCommand = (seconds) => `[%clk ${writtenTime(seconds)}]`;

/**
 * Writes the time with its readings, so that a move need not wait for the engine to read it.
 * @param {TreeNode} node a new move
 * @param {number} seconds
 */
export function stampTime(node, seconds) {
  const clock = Math.floor(Math.round(1000 * seconds) / 100) / 10;
  const commands = [clockCommand(clock)];
  setComments(node, { comments: commands });
  Object.assign(node, { text: "", text_before: "", commands, clock });
}

/**
 * A side's moves in the main line.
 * @param {Tree} tree
 * @param {Color} color
 */
export const movesBy = (tree, color) => pathTo(endOf(tree.root)).filter((node) => tree.turnOf(node.ply).color === color);

/**
 * A side's seconds after the last of its moves that gives them.
 * @param {Tree} tree
 * @param {Color} color
 */
export function stampedSeconds(tree, color) {
  return movesBy(tree, color).findLast((node) => node.clock !== undefined)?.clock;
}
