// Explaining the position on the board: what is threatened, why it is lost, and the reasons for the last move and the next.

import { ReasonView } from "../board/reason.js";
import { markWhy } from "../board/why.js";
import { call } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { heading } from "./parts.js";
import { QuestionPanel } from "./question.js";

/** @import { Session } from "../game/session.js" */
/** @import { View, Why } from "../lib/types.js" */
/** @import { FollowedLine } from "./line.js" */
/** @import { GiveWay } from "./question.js" */

export class WhyPanel extends QuestionPanel {
  /** @type {Why | undefined} */
  #why;
  #isShown = false;
  /** @type {ReasonView[]} */
  #reasons = [];
  #back = button("Back to the position explained", () => this.line?.goToStart(), { icon: "first", bare: true });

  /**
   * @param {Session} session
   * @param {GiveWay} giveWay
   */
  constructor(session, giveWay) {
    super(session, giveWay, {
      name: "Why?",
      key: "w",
      label: "Why",
      purpose: "Shows what is threatened, which piece is doomed, and the reasons for the last move and the next.",
      action: "Explain this position",
      answer: (line, signal) => this.#explain(line, signal),
    });
  }

  /**
   * @override
   * @param {boolean} isShown
   */
  onshow(isShown) {
    this.#isShown = isShown;
    if (!isShown) this.#reasons.forEach((reason) => reason.leaveBoard());
    super.onshow(isShown);
    this.follow();
  }

  /**
   * The marks are true only of the position that was explained.
   * @override
   */
  follow() {
    super.follow();
    const isAtStart = this.line?.place === 0;
    markWhy(this.session.board.grid, this.#isShown && isAtStart ? this.#why : undefined);
    this.#back.hidden = isAtStart;
  }

  /**
   * @param {FollowedLine} line
   * @param {AbortSignal} signal
   */
  async #explain(line, signal) {
    const words = h("p", { role: "status" });
    const { game } = this.session.view;
    this.#why = undefined;
    this.#reasons.splice(0).forEach((reason) => reason.clear());
    fill(this.element, heading("Thinking…", this.stopButton()), words);
    /** @type {Why} */
    const why = await call("why", game, { signal });
    const [verdict = "", ...reasons] = why.sentences;
    this.#why = why;
    line.show(why.pv, why.algebraic);
    fill(this.element, heading(verdict, this.#back, line.playButton), words, line.element);
    words.textContent = reasons.join(" ");
    this.follow();
    const last = game.moves.at(-1);
    if (last) await this.#addReason("The last move", { fen: game.fen, moves: game.moves.slice(0, -1) }, last, signal);
    // A proof has said all that there is to say of the next move.
    if (why.result === "unknown") await this.#addReason("The next move", game, undefined, signal);
  }

  /**
   * @param {string} title
   * @param {View["game"]} game
   * @param {string | undefined} move without one, the best
   * @param {AbortSignal} signal
   */
  async #addReason(title, game, move, signal) {
    const reason = await call("reason", { ...game, move }, { signal });
    const view = new ReasonView(this.session.board);
    this.#reasons.push(view);
    this.element.append(h("section", { "aria-label": title }, heading(title), view.element));
    await view.show(game, reason);
  }
}
