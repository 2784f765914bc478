// Each move's remaining time is kept with it, as PGN's [%clk].

import { endOf, pathTo } from "./tree.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/** Each side's first move is free, so that a game can wait for its players. */
export const FREE_PLIES = 2;
const STAMP = /\[%clk (\d+):(\d+):([\d.]+)\]/;

/** @param {TreeNode} node */
function secondsAfter({ comments }) {
  const parts = comments.join().match(STAMP)?.slice(1);
  return parts?.reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

/**
 * "0:04:59.5"
 * @param {number} seconds
 */
export const writtenTime = (seconds) => `${Math.floor(seconds / 3600)}:${new Date(Math.round(1000 * seconds)).toISOString().slice(14, 21)}`;

/**
 * @param {TreeNode} node a new move
 * @param {number} seconds
 */
export function stampTime(node, seconds) {
  node.comments = [`[%clk ${writtenTime(seconds)}]`];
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
  const stamped = movesBy(tree, color).findLast((node) => secondsAfter(node) !== undefined);
  return stamped && secondsAfter(stamped);
}
