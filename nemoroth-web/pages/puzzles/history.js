// What the user's attempts at puzzles come to. It needs no browser.

/** @import { PuzzleAttempt } from "../lib/types.js" */

/**
 * The attempts that stand for what was stored by FEN, before attempts were kept.
 * @param {Record<string, "solved" | "helped">} results the latest first
 * @param {string[]} helps the puzzles for which help was seen
 * @param {Map<string, number>} numbers by FEN
 * @returns {PuzzleAttempt[]}
 */
export function earlierAttempts(results, helps, numbers) {
  /** @type {Record<string, PuzzleAttempt["result"][]>} */
  const steps = { solved: ["solved"], helped: ["failed", "solved"] };
  const fens = new Set([...Object.keys(results).reverse(), ...helps]);
  return [...fens].flatMap((fen) => {
    const number = numbers.get(fen);
    return number ? (steps[results[fen] ?? ""] ?? ["failed"]).map((result) => ({ number, result })) : [];
  });
}

/**
 * How each solved puzzle was last solved, by its number. A success straight after a failure had help.
 * @param {PuzzleAttempt[]} attempts
 */
export function marksOf(attempts) {
  /** @type {Map<number, "solved" | "helped">} */
  const marks = new Map();
  attempts.forEach(({ number, result }, index) => {
    const before = attempts[index - 1];
    if (result === "solved") marks.set(number, before?.number === number && before.result === "failed" ? "helped" : "solved");
  });
  return marks;
}

/**
 * Whether an attempt adds to the last one. To leave a puzzle that has a result is not to skip it.
 * @param {PuzzleAttempt} attempt
 * @param {PuzzleAttempt | undefined} last
 */
export const isNews = ({ number, result }, last) => last?.number !== number || (result !== last.result && result !== "skipped");
