// A tool that answers a question about a position with a line. The answer stays while the board is on that line.

import { Latest } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { FollowedLine } from "./line.js";
import { invitation } from "./parts.js";

/** @import { Session } from "../game/session.js" */

/** @typedef {(work: Promise<unknown>) => Promise<unknown>} GiveWay leaves the processor to the work */
/** @typedef {(line: FollowedLine, signal: AbortSignal) => Promise<void>} Answer works, and fills the panel and the line */

/**
 * @typedef {object} Question
 * @property {string} name on its tab
 * @property {string} key
 * @property {string} label of its panel
 * @property {string} purpose what the panel says while it has no answer
 * @property {string} action the button under that
 * @property {Answer} answer
 */

export class QuestionPanel {
  /** @type {FollowedLine | undefined} */
  line;
  #work = new Latest();
  #giveWay;
  #question;

  /**
   * @param {Session} session
   * @param {GiveWay} giveWay
   * @param {Question} question
   */
  constructor(session, giveWay, question) {
    this.name = question.name;
    this.key = question.key;
    this.element = h("section", { class: "tool", "aria-label": question.label });
    this.#question = question;
    this.session = session;
    this.#giveWay = giveWay;
    session.on(["step"], () => this.follow());
  }

  /** @param {boolean} isShown */
  onshow(isShown) {
    if (isShown && !this.line) this.ask();
  }

  /**
   * Asks about the position on the board.
   * @param {Answer} answer
   */
  async ask(answer = this.#question.answer) {
    const signal = this.#work.start();
    this.line = new FollowedLine(this.session, this.session.node);
    this.element.ariaBusy = "true";
    try {
      await this.#giveWay(answer(this.line, signal));
    } catch (error) {
      if (!signal.aborted) this.#forget();
      throw error;
    }
    this.element.ariaBusy = "false";
  }

  stopButton() {
    return button("Stop", () => this.#forget());
  }

  follow() {
    if (this.line?.place === -1) this.#forget();
    this.line?.markPlace();
  }

  #forget() {
    this.#work.cancel();
    this.line = undefined;
    this.element.ariaBusy = "false";
    fill(this.element, invitation(this.#question.purpose, button(this.#question.action, () => this.ask(), { primary: true })));
  }
}
