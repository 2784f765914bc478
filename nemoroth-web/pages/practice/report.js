// What a table says: whether mate can be forced, and how long it takes.

import { fill, h } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { count } from "../lib/words.js";
import { attackers, defenders } from "./artwork.js";
import { toldRules } from "./rules.js";

/** @import { Counts, EndgameRules } from "../lib/types.js" */
/** @import { Stats } from "./types.js" */

/**
 * Rounded so that 0% and 100% mean none and all.
 * @param {number} won
 * @param {number} legal
 */
function share(won, legal) {
  const percent = (100 * won) / (legal || 1);
  if (won > 0 && percent < 0.1) return "under 0.1%";
  return won < legal && percent > 99.9 ? "over 99.9%" : `${Number(percent.toFixed(1))}%`;
}

/** @type {Record<string, "good" | "bad" | "warn">} */
const MOODS = { never: "bad", seldom: "warn", sometimes: "warn" };

/**
 * The answer as a banner, and what else there is to say, if anything.
 * @param {Stats} stats
 * @param {EndgameRules} rules
 */
export function verdict(stats, rules) {
  const { longest_mate: longest, like_colors: like, unlike_colors: unlike } = stats;
  const isDefended = stats.defenders.length > 0;
  const who = `${attackers(stats)} ${isDefended ? `against ${defenders(stats)} ` : ""}on ${stats.board.replace("x", "×")}`;
  /** @type {(counts: Counts, quiet: boolean) => string} */
  const won = (counts, quiet) => (quiet ? share(counts.quiet_won - counts.quiet_cursed, counts.quiet_legal) : share(counts.white_won - counts.white_cursed, counts.white_legal));
  /** @type {(what: string, quiet: boolean) => string} */
  const shares = (what, quiet) => (like && unlike ? `${won(unlike, quiet)} ${what} on unlike colours, and ${won(like, quiet)} on like colours` : `${won(stats, quiet)} ${what}`);
  const told = toldRules(rules);
  const hasMates = stats.checkmates > 0 || (rules.stalemate === "win" && stats.stalemates > 0);
  const reason = hasMates ? "have mating positions, but no move leads to one" : "have no mating position at all";
  const length = longest !== null && `in at most ${count(longest, "move")}`;
  const isCursed = stats.white_cursed > 0;
  const answer = length ? `${who} win ${shares("of their positions with the move", false)}, ${isCursed ? "under the fifty-move rule" : length}.` : `${who} ${reason}.`;
  const remarks = [
    isCursed && `Without the rule they win ${share(stats.white_won, stats.white_legal)}, ${length}.`,
    stats.outlook !== stats.outlook_without_limit && `The answer is then: ${stats.outlook_without_limit_text}.`,
    isDefended && longest !== null && `The answer goes by the quiet positions, in which no man attacks another. They win ${shares("of those", true)}.`,
    stats.black_won > 0 && `Black, with the move, wins ${share(stats.black_won - stats.black_cursed, stats.black_legal)}.`,
  ];
  return { banner: banner(MOODS[stats.outlook] ?? "good", stats.outlook_text, answer, told && ` Here ${told}.`), remarks: remarks.filter(Boolean).join(" ") };
}

/**
 * The shortest mate in which the defender gets a move, if there is one.
 * @param {Stats} stats
 */
export function shortestDefence({ wins }) {
  const moves = wins.findIndex((positions, length) => length > 1 && positions > 0);
  return moves < 0 ? undefined : moves;
}

/**
 * One bar for each length of mate. `mark` singles one out, or none.
 * @param {Stats} stats
 * @param {(moves: number) => unknown} pick
 */
export function histogram({ wins }, pick) {
  const most = Math.max(...wins);
  const longest = wins.length - 1;
  const spacing = [1, 2, 5, 10, 20, 50, 100].find((moves) => longest / moves <= 12) ?? 200;
  const reading = h("span", { class: "muted" });
  let marked = 0;
  const read = (moves = marked || wins.indexOf(most)) => fill(reading, `Mate in ${moves}: ${count(wins[moves] ?? 0, "position")}`);
  const bars = wins.slice(1).map((positions, index) => {
    const moves = index + 1;
    const attributes = { "data-tick": moves % spacing === 0 && moves, onpointerenter: () => read(moves), onclick: () => positions > 0 && pick(moves) };
    return h("div", attributes, positions > 0 && h("i", { style: { height: `${(100 * positions) / most}%` } }));
  });
  const label = `Positions by length of mate, from 1 to ${longest} moves; the commonest is ${wins.indexOf(most)}`;
  const chart = h("div", { class: `bars ${longest > 70 ? "dense" : ""}`, role: "img", "aria-label": label, onpointerleave: () => read() }, ...bars);
  return {
    element: h("figure", { class: "histogram" }, h("figcaption", {}, h("h3", {}, "Moves to mate"), reading), chart),
    /** @param {number} moves */
    mark(moves) {
      marked = moves;
      bars.forEach((bar, index) => bar.classList.toggle("marked", index + 1 === moves));
      read();
    },
  };
}
