// What the drill says: a banner, and the moves that it speaks of with their comments.

import { h } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { capital, opposite } from "../lib/words.js";

/** @import { Drilled, DrillStep } from "../lib/types.js" */

/** @param {DrillStep[]} steps */
const either = (steps) => steps.map(({ name }) => name).join(" or ");

/** @param {Drilled | undefined} state */
export function verdictOf(state) {
  if (!state) return banner("info", "Drill a repertoire", "Open or paste any PGN with variations, or choose an entry of Games. It plays the other side, and says when you leave it.");
  const { line, over, reply, hint, steps, side } = state;
  if (!line) return banner("good", "You know every line", "Start again to go through them in another order.");
  if (over) return line.slipped ? banner("warn", "End of the line", "It will come back.") : banner("good", "End of the line", "You played it with no slip.");
  if (hint.length > 0) return banner("warn", "Hint", `Your repertoire has ${either(hint)}`);
  if (reply?.verdict === "left") return banner("bad", reply.text, `Play ${either(reply.expected)}`);
  if (reply?.verdict === "another") return banner("info", "Find another move", reply.text);
  const last = steps.at(-1);
  const question = last ? `${capital(opposite(side))} plays ${last.name} — what is your answer?` : "What does your repertoire play here?";
  return reply ? banner("good", reply.text, question) : banner("info", "Your move", question);
}

/**
 * The moves that were just given away, tried or played.
 * @param {Drilled} state
 */
function topical({ reply, hint, steps }) {
  if (hint.length > 0) return hint;
  if (reply && reply.verdict !== "right") return [reply.tried, ...reply.expected];
  const isUnanswered = reply?.tried.name === steps.at(-1)?.name;
  return steps.slice(isUnanswered ? -1 : -2);
}

/** @param {Drilled | undefined} state */
export function commentsOf(state) {
  if (!state) return [];
  const commented = topical(state).filter(({ comments }) => comments.length > 0);
  const isIntroduced = state.introduction !== "" && state.steps.length < 2 && !state.reply;
  return [isIntroduced && h("p", {}, state.introduction), ...commented.map(({ name, comments }) => h("p", {}, h("b", {}, name), ` ${comments.join("\n")}`))];
}
