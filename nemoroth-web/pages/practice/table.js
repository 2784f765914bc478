// Has a table made, showing its progress and a way to cancel.

import { ApiError, call, Latest } from "../lib/api.js";
import { button, fill, h, hasFocus } from "../lib/dom.js";
import { banner, beat } from "../lib/feedback.js";
import { isPassing } from "../lib/notice.js";
import { sentence } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Material, Stats } from "./types.js" */

/** Most tables are ready sooner, and a bar would only flicker. */
const PATIENCE = 280;
/** A held arrow key changes the board faster than this, and should start only the last table. */
const SETTLING = 80;
/** A half-typed rule is not refused until the typing pauses. */
const TYPING = 450;

export class TableMaker {
  /** Holds the progress, why there is no table, or the answer. */
  element = h("div", { class: "answer" });
  /** Holds the rest of an answer, which need not stay in view. */
  details = h("div", { class: "stack details" });
  #work = new Latest();

  /**
   * @param {Child[]} answer
   * @param {Child[]} details
   */
  show(answer, details = []) {
    fill(this.element, ...answer);
    fill(this.details, ...details);
  }

  cancel() {
    this.#work.cancel();
    this.element.ariaBusy = null;
  }

  /**
   * @param {Material} material
   * @param {(stats: Stats) => unknown} use
   */
  async make(material, use, isTyped = false) {
    const signal = this.#work.start();
    const again = (/** @type {HTMLElement} */ reason, mayWork = true) => {
      const retry = button("Make the table", () => this.make(material, use), { icon: "restart" });
      const hadFocus = hasFocus(this.element);
      this.cancel();
      this.show([h("div", { role: "alert" }, reason), mayWork && retry]);
      if (hadFocus) retry.focus();
    };
    const bar = h("progress", { "aria-label": "Share of the positions won so far" });
    const words = h("p", { class: "muted" }, "Setting up…");
    const cancel = button("Cancel", () => again(banner("warn", "Cancelled", "The table was not finished.")), { icon: "close" });
    const waiting = h("div", { class: "stack making" }, h("strong", {}, "Making the table"), bar, words, cancel);
    /** @param {{mate_in: number, won: number}} soFar */
    const progress = ({ mate_in, won }) => {
      if (mate_in === 0) return;
      bar.value = won;
      fill(words, `Seeking mates in ${mate_in}; ${(100 * won).toFixed(1)}% won so far`);
    };
    this.element.ariaBusy = "true";
    if (isTyped) await beat(signal, TYPING);
    beat(signal, PATIENCE).then(() => this.show([waiting]));
    await beat(signal, SETTLING);
    /** @type {Stats | undefined} */
    const stats = await call("endgame-stats", material, { signal, progress }).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      again(banner("bad", "No table", sentence(error.message)), isPassing(error));
    });
    if (!stats) return;
    this.cancel();
    await use(stats);
  }
}
