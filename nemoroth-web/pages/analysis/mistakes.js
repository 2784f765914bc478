// Learn from your mistakes: poses a review's turning points again.
//
// It has a board of its own, in a dialog that covers the page, so neither a try nor a key can reach the game.

import { Board } from "../board/board.js";
import { ReasonView } from "../board/reason.js";
import { moveBox } from "../game/controls.js";
import { arrowOf } from "../grid/arrows.js";
import { call, Latest } from "../lib/api.js";
import { button, choice, fill, h, singleClicks } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { capital } from "../lib/words.js";

/** @import { Color, GameRecord, View } from "../lib/types.js" */
/** @import { Point } from "./points.js" */

/** @typedef {"posed" | "judging" | "wrong" | "right" | "shown" | "done"} Stage */

/** Why no move can be made. @type {Record<Stage, string | undefined>} */
const OBSTACLES = {
  posed: undefined,
  judging: "your move is being judged",
  wrong: "that move failed; Try again takes it back",
  right: "this position is solved",
  shown: "the solution is on show",
  done: "there is no position left",
};

export class Mistakes {
  /** @type {Board} */
  #board = new Board((next) => this.#judge(next));
  #reason = new ReasonView(this.#board);
  #work = new Latest();
  #dialog = h("dialog", { class: "mistakes", "aria-label": "Learn from your mistakes" });
  #title = h("h3", { tabindex: -1 });
  #verdict = h("div", { role: "status" });
  #box = moveBox(this.#board);
  #buttons = {
    retry: button("Try again", () => this.#pose(), { icon: "undo", primary: true }),
    next: button("Next", () => this.#pose(this.#index + 1), { icon: "next", primary: true }),
    solution: button("Solution", () => this.#showSolution(), { icon: "flag" }),
    skip: button("Skip", () => this.#pose(this.#index + 1), { icon: "next" }),
    again: button("Start again", () => this.#start(this.#color), { icon: "restart" }),
    leave: button("Back to the game", () => this.#dialog.close(), { primary: true }),
  };
  #record;
  #all;
  #color;
  #index = 0;
  /** @type {Set<Point>} */
  #solved = new Set();

  /**
   * @param {GameRecord} record its notes hold the review
   * @param {Point[]} points at least one
   * @param {Color} color whose mistakes come first
   */
  constructor(record, points, color) {
    this.#record = record;
    this.#all = points;
    this.#color = color;
  }

  /** Shows the dialog, and settles when it is closed. */
  async run() {
    const close = button("Close", () => this.#dialog.close(), { icon: "close", bare: true });
    /** @type {[Color, string][]} */
    const sides = [["white", "White"], ["black", "Black"]];
    const actions = singleClicks(h("div", { class: "row even" }, ...Object.values(this.#buttons)));
    const card = h("section", { class: "card stack" }, this.#verdict, actions, this.#reason.element, this.#box);
    const heading = h("div", { class: "row apart" }, this.#title, choice("Whose mistakes", sides, this.#color, (color) => this.#start(color)));
    const stage = h("div", { class: "stage tasked" }, this.#board.element, h("div", { class: "side" }, card, heading));
    fill(this.#dialog, h("div", { class: "stack" }, h("header", {}, h("h2", {}, "Learn from your mistakes"), close), h("div", { class: "room" }, stage)));
    const closed = new Promise((resolve) => this.#dialog.addEventListener("close", resolve));
    await this.#start(this.#color);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#title.focus({ preventScroll: true });
    await closed;
    this.#work.cancel();
    this.#reason.clear();
    this.#dialog.remove();
  }

  get #points() {
    return this.#all.filter((point) => point.color === this.#color);
  }

  /** @param {Color} color */
  #start(color) {
    this.#color = color;
    this.#solved.clear();
    return this.#pose(0);
  }

  async #pose(index = this.#index) {
    const point = this.#points[index];
    /** @type {View} */
    const view = await call("position", (point ?? this.#points.at(-1) ?? this.#all[0])?.game ?? {}, { signal: this.#work.start() });
    this.#index = index;
    this.#board.grid.setFlipped(this.#color === "black");
    if (!point) return this.#show("done", view, this.#summary());
    this.#show("posed", view, banner("info", `${point.name} was played`, `Find a better move for ${capital(point.color)}.`));
    return this.#board.grid.arrows("played", [{ ...arrowOf(point.node.move), kind: "yellow" }]);
  }

  #summary() {
    const { length } = this.#points;
    if (length === 0) return banner("good", "Nothing to pose", `The review has no turning point of ${capital(this.#color)}'s.`);
    return banner("good", "That was the last", `You found a better move in ${this.#solved.size} of ${length}.`);
  }

  /** @param {View} next */
  async #judge(next) {
    const point = this.#points[this.#index];
    if (!point || !next.last) return;
    const { move, algebraic } = next.last;
    const signal = this.#work.start();
    this.#show("judging", next, banner("info", algebraic, "Looking for the answer…"));
    const { verdict, reason } = await call("review-try", { ...this.#record, ply: point.ply, move }, { signal }).catch((error) => {
      if (!signal.aborted) this.#show("wrong", next, banner("warn", `${algebraic} was not judged`, "Make the move again."));
      throw error;
    });
    if (verdict === "right") {
      this.#solved.add(point);
      const words = move === point.better ? "It is the review's move." : "It is about as good as the review's move.";
      this.#show("right", next, banner("good", `${algebraic} is right`, words));
      if (point.reason) await this.#reason.show(point.game, point.reason);
    } else if (reason) {
      this.#show("wrong", next, banner("bad", `${algebraic} is not good enough`, "Step along the line to see why."));
      await this.#reason.show(point.game, reason, { better: false });
    } else {
      this.#show("wrong", next, banner("bad", `${algebraic} is the move of the game`, "Look for another."));
    }
  }

  async #showSolution() {
    const point = this.#points[this.#index];
    if (!point) return;
    /** @type {View} */
    const view = await call("position", point.game, { signal: this.#work.start() });
    const name = view.legal.find(({ move }) => move === point.better)?.algebraic;
    this.#show("shown", view, banner("info", `The solution is ${name}`, `In the game, ${point.name} was played.`));
    this.#board.hint({ move: point.better });
    if (point.reason) await this.#reason.show(point.game, point.reason);
  }

  /**
   * @param {Stage} stage
   * @param {View} view
   * @param {HTMLElement} verdict
   */
  #show(stage, view, verdict) {
    const { retry, next, solution, skip, again, leave } = this.#buttons;
    const focused = document.activeElement;
    const isOpen = ["posed", "judging", "wrong"].includes(stage);
    this.#reason.clear();
    this.#board.grid.arrows("played", []);
    this.#board.show(view, { obstacle: OBSTACLES[stage] });
    fill(this.#title, stage === "done" ? "Finished" : `Position ${this.#index + 1} of ${this.#points.length}`);
    fill(this.#verdict, verdict);
    retry.hidden = stage !== "wrong";
    next.hidden = stage !== "right" && stage !== "shown";
    solution.hidden = !isOpen;
    skip.hidden = !isOpen;
    again.hidden = stage !== "done" || this.#points.length === 0;
    leave.hidden = stage !== "done";
    this.#box.hidden = stage !== "posed" && stage !== "judging";
    const main = [retry, next, leave].find((one) => !one.hidden);
    if (main || (focused instanceof HTMLElement && focused.hidden)) (main ?? this.#title).focus({ preventScroll: true });
  }
}
