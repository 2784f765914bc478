// Explaining the position on the board: what is threatened, and why it is lost.

import { markWhy } from "../board/why.js";
import { call } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { heading } from "./parts.js";
import { QuestionPanel } from "./question.js";

/** @import { Session } from "../game/session.js" */
/** @import { Why } from "../lib/types.js" */
/** @import { FollowedLine } from "./line.js" */
/** @import { GiveWay } from "./question.js" */

export class WhyPanel extends QuestionPanel {
  /** @type {Why | undefined} */
  #why;
  #isShown = false;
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
      purpose: "Shows what is threatened, and which piece is doomed.",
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
    this.#why = undefined;
    fill(this.element, heading("Thinking…", this.stopButton()), words);
    /** @type {Why} */
    const why = await call("why", this.session.view.game, { signal });
    const [verdict = "", ...reasons] = why.sentences;
    this.#why = why;
    line.show(why.pv, why.algebraic);
    fill(this.element, heading(verdict, this.#back, line.playButton), words, line.element);
    words.textContent = reasons.join(" ");
    this.follow();
  }
}
