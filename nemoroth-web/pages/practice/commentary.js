// A practice game in words: how it stands, its moves, and what each legal move is worth.

import { h } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { capital, count, opposite, sentence } from "../lib/words.js";

/** @import { Color, Worth } from "../lib/types.js" */
/** @import { View } from "./types.js" */

/** @type {Record<string, string>} */
const REASONS = {
  stalemate: "The king is not in check, and has no move.",
  "insufficient material": "What is left on the board cannot force mate.",
  "threefold repetition": "The same position has come up three times.",
  "the fifty-move rule": "Each side has made fifty moves without a capture or a pawn move.",
};

/** @type {Record<string, string>} */
const MARKS = { lost_time: "?!", hastened_mate: "?!", threw_win: "??", threw_draw: "??" };

/**
 * The moves of one side; the side to move did not make the last.
 * @param {View} view
 * @param {Color} side
 */
const movesOf = ({ played, turn }, side) => played.filter((_, ply) => (played.length - ply) % 2 === (turn === side ? 0 : 1));

/** @param {View["played"][number]} move */
const remarkOn = ({ algebraic, remark, better }) => `${algebraic}: ${remark}.${better ? ` ${better} was best.` : ""}`;

/** @param {Worth} worth */
export const worded = ({ category, mate_in }) =>
  ({ win: `Mate in ${mate_in}`, loss: `Mated in ${mate_in}`, draw: "Draw", cursed_win: "Fifty-move draw", blessed_loss: "Fifty-move draw" })[category];

/**
 * @param {View} view
 * @param {Color} side the user's
 */
export function standing(view, side) {
  const own = movesOf(view, side);
  const isStalemate = view.endings.includes("a winning stalemate");
  if (isStalemate || view.endings.includes("checkmate")) {
    const mate = isStalemate ? "stalemate" : "checkmate";
    if (own.length === 0) return banner("info", capital(mate), "The game ended before you had a move.");
    const perfect = own.filter((move) => !move.better).length;
    const score = perfect === own.length ? "Perfect play." : `${perfect} of your ${count(own.length, "move")} were best.`;
    if (view.turn === side) return banner("info", `${capital(mate)}d`, `You held out for ${count(own.length, "move")}. ${score}`);
    return banner("good", capital(mate), `You ${isStalemate ? "won" : "mated"} in ${count(own.length, "move")}. ${score}`);
  }
  if (view.endings.length > 0) {
    const blunder = own.findLast((move) => move.judgement === "threw_win");
    const reasons = view.endings.map((ending) => REASONS[ending]).join(" ");
    return banner(blunder ? "bad" : "warn", `Draw by ${view.endings.join(" and by ")}`, blunder && `${remarkOn(blunder)} `, reasons);
  }

  const winner = view.result === "win" ? view.turn : opposite(view.turn);
  const mate = `${winner === side ? "you mate" : `${capital(winner)} mates`} in ${view.mate_in}`;
  const isPressed = view.short_of_moves || view.dtz !== null;
  const pressed = view.short_of_moves ? "The fifty-move rule draws" : `${winner === side ? "You win" : `${capital(winner)} wins`} despite the fifty-move rule`;
  const outlook = view.result === "draw" ? "No forced mate" : isPressed ? pressed : capital(mate);
  const last = own.at(-1);
  const attack = isPressed ? "The defence is perfect." : "The defence is perfect. Find the shortest way.";
  const opening = winner === side ? attack : "Hold out as long as you can.";
  const remark = last ? remarkOn(last) : opening;
  const mood = !last ? "info" : !last.better ? "good" : MARKS[last.judgement] === "??" ? "bad" : "warn";
  return banner(mood, outlook, remark, isPressed && ` Without the rule, ${mate}.`);
}

/** @param {View} view */
export function scoresheet({ played, turn }) {
  const cells = played.map(({ algebraic, judgement, remark }) =>
    h("span", { class: judgement, title: sentence(remark) }, algebraic + (MARKS[judgement] ?? "")));
  if ((played.length % 2 === 0) === (turn === "black")) cells.unshift(h("span", {}, "…"));
  return cells.flatMap((cell, ply) => (ply % 2 ? [] : [h("li", {}, cell, cells[ply + 1])]));
}

/**
 * The legal moves, best first, with those of one value together.
 * @param {View} view
 * @param {(move: string) => unknown} play
 */
export function distances({ moves }, play) {
  return [...new Set(moves.map(worded))].flatMap((value) => {
    const alike = moves.filter((move) => worded(move) === value);
    const buttons = alike.map(({ move, algebraic }) => h("button", { type: "button", onclick: () => play(move) }, algebraic));
    return [h("dt", {}, value), h("dd", {}, ...buttons)];
  });
}
