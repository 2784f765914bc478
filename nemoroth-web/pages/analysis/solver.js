// Proving who wins the position on the board.

import { call } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { capital, count, opposite } from "../lib/words.js";
import { heading } from "./parts.js";
import { QuestionPanel } from "./question.js";

/** @import { Session } from "../game/session.js" */
/** @import { Color, Solution } from "../lib/types.js" */
/** @import { FollowedLine } from "./line.js" */
/** @import { GiveWay } from "./question.js" */

const SECONDS = 10;
const LONGER_SECONDS = 120;

/**
 * @param {Solution} solution
 * @param {Color} mover
 */
function claim({ result, mate_in, shortest, no_win_within }, mover) {
  if (mate_in === null) return no_win_within > 0 ? `Neither side can force a win within ${count(no_win_within, "move")}.` : "";
  const winner = capital(result === "win" ? mover : opposite(mover));
  if (mate_in === 0) return `${winner} has won.`;
  return shortest ? `${winner} wins in ${count(mate_in, "move")}, and no sooner.` : `${winner} wins in at most ${count(mate_in, "move")}.`;
}

export class SolverPanel extends QuestionPanel {
  /**
   * @param {Session} session
   * @param {GiveWay} giveWay
   */
  constructor(session, giveWay) {
    super(session, giveWay, {
      name: "Solve",
      key: "s",
      label: "Solver",
      purpose: "Proves a win or a loss, with a line to the end.",
      action: "Solve this position",
      answer: (line, signal) => this.#solve(line, signal, SECONDS),
    });
  }

  /**
   * @param {FollowedLine} line
   * @param {AbortSignal} signal
   * @param {number} seconds
   */
  async #solve(line, signal, seconds) {
    const { game, turn } = this.session.view;
    const words = h("p", { role: "status" });
    fill(this.element, heading("Solving…", this.stopButton()), words);
    /** @param {Solution} soFar */
    const progress = (soFar) => (words.textContent = claim(soFar, turn));
    /** @type {Solution} */
    const solution = await call("solve", { ...game, seconds }, { signal, progress });
    progress(solution);
    line.show(solution.pv, solution.algebraic);
    const persist = () => line.goToStart().then(() => this.ask((again, stop) => this.#solve(again, stop, LONGER_SECONDS)));
    const longer = !solution.shortest && seconds < LONGER_SECONDS && button("Try for two minutes", persist);
    fill(this.element, heading(solution.mate_in === null ? "Not solved" : "Proved", longer, line.playButton), words, line.element);
  }
}
