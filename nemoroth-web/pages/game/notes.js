// A move's glyphs and comments, as people read them.

import { sentence } from "../lib/words.js";

/** @import { Notes, ReviewNote } from "../lib/types.js" */

/** What a move was worth, by its number in PGN. @type {Record<number, [string, string]>} */
export const MARKS = {
  1: ["!", "good"],
  2: ["?", "mistake"],
  3: ["!!", "brilliant"],
  4: ["??", "blunder"],
  5: ["!?", "interesting"],
  6: ["?!", "inaccuracy"],
};

/** How the position stands. @type {Record<number, [string, string]>} */
export const EVALUATIONS = {
  18: ["+−", "White is winning"],
  16: ["±", "White is better"],
  14: ["+=", "White is slightly better"],
  10: ["=", "level"],
  13: ["∞", "unclear"],
  15: ["=+", "Black is slightly better"],
  17: ["∓", "Black is better"],
  19: ["−+", "Black is winning"],
};

/**
 * What is written after the move for a glyph, and its meaning.
 * @param {number} nag
 * @returns {[string, string]}
 */
export function glyphOf(nag) {
  const [sign, meaning] = EVALUATIONS[nag] ?? [`$${nag}`, `glyph ${nag}`];
  return MARKS[nag] ?? [` ${sign}`, meaning];
}

/**
 * The words after a move. Comments that the engine has not read are given as they are written.
 * @param {Notes} node
 */
export const textAfter = ({ text, comments }) => text ?? comments.join("\n");

/** @param {Notes} node */
export const textBefore = ({ text_before, comments_before }) => text_before ?? comments_before.join("\n");

/**
 * The comments that give a node another text, and keep its commands.
 * @param {Notes} node
 * @param {string} text
 */
export const withText = ({ commands = [] }, text) => [text.trim(), ...commands].filter(Boolean);

/**
 * A review's note without the standing, which the graph shows.
 * @param {ReviewNote} note
 */
function remarksOf({ judgement, better, turning, reason = [], lost, why }) {
  const remarks = [turning && "turning point", judgement, better && `better is ${better}`, lost && "provably lost from here"];
  // A reason's verdict repeats the remarks, and the Review tab has its details.
  return [...remarks.flatMap((remark) => (remark ? sentence(remark) : [])), ...(reason.length > 1 ? reason.slice(1, 2) : why)];
}

/**
 * All that is said after a move, by people and by a review.
 * @param {Notes} node
 */
export const wordsAfter = (node) => [textAfter(node), ...(node.review ? remarksOf(node.review) : [])].filter(Boolean).join(" ");
