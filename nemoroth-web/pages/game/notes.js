// A move's glyphs and comments, as people read them.

import { sentence } from "../lib/words.js";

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

/** The review notes, times and scores that programs put into a comment. Any other `[%word ...]` is shown as text. */
const COMMAND = /\[%(?:review [^\]]*|(?:clk|emt) +\d[\d:.]* *|eval +#?[-+]?\d[\d.,]* *)\]/g;
const WHY = "[%review why: ";

/**
 * Whether these are the comments on the last move of a line that a review has added.
 * @param {string[]} comments
 */
export const endsBetterLine = (comments) => /\[%review [^\]]* after th(is ply|ese \d+ plies)\]/.test(comments.join(" "));

/**
 * As one comment, since a review knows its own score by its place after the note.
 * @param {string[]} comments
 */
export const commandsIn = (comments) => [(comments.join(" ").match(COMMAND) ?? []).join(" ")];

/** @param {string[]} comments */
export const textIn = (comments) => comments.join(" ").replace(COMMAND, "").trim();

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
 * Of a review's note, what follows the standing: the graph shows that.
 * @param {string} command
 */
function readable(command) {
  if (command.startsWith(WHY)) return command.slice(WHY.length, -1);
  const remarks = command.startsWith("[%review ") ? command.slice(0, -1).split(", ").slice(1) : [];
  return remarks.map((remark) => sentence(remark.replace(/ \$\d+$/, ""))).join(" ");
}

/** @param {string[]} comments */
export const wordsOf = (comments) => comments.join(" ").replace(COMMAND, readable).trim();
