// Reviewing the main line: the turning points, the graph, each side's mistakes, and the notes that go into the tree.

import { COLORS } from "../game/players.js";
import { endOf, movesTo, pathTo, Tree } from "../game/tree.js";
import { call, Latest } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { clearNotice, showNotice } from "../lib/notice.js";
import { capital } from "../lib/words.js";
import { percent } from "./gauge.js";
import { drawGraph, MARKS } from "./graph.js";
import { mergeReview } from "./merge.js";
import { Mistakes } from "./mistakes.js";
import { heading, invitation } from "./parts.js";
import { PointList, pointsOf } from "./points.js";

/** @import { Session } from "../game/session.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Color, GameRecord, Ply, Review } from "../lib/types.js" */

/**
 * Whether the tree has a variation that is not just a review's better line.
 * @param {TreeNode} root
 */
function hasOwnVariation(root) {
  const isOwn = (/** @type {TreeNode} */ first) => !endOf(first).review?.line;
  return [root, ...pathTo(endOf(root))].some(({ children }) => children.slice(1).some(isOwn));
}

export class ReviewPanel {
  name = "Review";
  element = h("section", { class: "tool review", "aria-label": "Review" });
  #work = new Latest();
  /** @type {string | undefined} the subject of the review that is running */
  #pending;
  #session;
  /** @type {(ply: number) => void} */
  #showPly = () => {};
  #giveWay;
  #onfound;
  #hadReview = false;
  /** The dialog takes a moment to open, and a second click must not open another. */
  #isPosing = false;
  #points;

  /**
   * @param {Session} session
   * @param {(work: Promise<unknown>) => Promise<unknown>} giveWay leaves the processor to the work
   * @param {() => unknown} onfound hears that the game on the board has a review, where it had none
   */
  constructor(session, giveWay, onfound) {
    this.#session = session;
    this.#giveWay = giveWay;
    this.#onfound = onfound;
    this.#points = new PointList(session);
    session.on(["edit"], () => {
      if (this.#pending === this.#subject()) return;
      if (this.#pending) showNotice("news", "The review was stopped, because the main line changed.");
      this.#draw();
    });
    session.on(["step"], () => this.#showPly(this.#mainLine().indexOf(session.node)));
  }

  #mainLine() {
    const { root } = this.#session.tree;
    return [root, ...pathTo(endOf(root))];
  }

  #subject() {
    const { entry, tree } = this.#session;
    return [entry.id, ...movesTo(endOf(tree.root))].join();
  }

  /** The entry's review, if it is of exactly the present main line. */
  get current() {
    const { entry: { review }, tree } = this.#session;
    const line = this.#mainLine();
    const fits = review?.fen === tree.start.fen && review.plies.map(({ move }) => move).join() === line.map(({ move }) => move).join();
    return fits ? review : undefined;
  }

  /** @param {boolean} isShown */
  onshow(isShown) {
    if (!isShown) this.#points.leaveBoard();
  }

  /**
   * Poses the turning points again, after a review if the game has none that names them.
   * @param {string | null} [side] whose; by default the side at the bottom of the board, if it has any
   */
  async learn(side) {
    if (!this.current?.turning_points) await this.start();
    const { tree, board } = this.#session;
    if (!this.current || this.#isPosing) return;
    const points = pointsOf(this.current, tree, this.#mainLine());
    const near = board.grid.flipped ? "black" : "white";
    const first = points.find(({ color }) => color === near) ?? points[0];
    if (!first) return showNotice("news", "The review has found no turning point to pose.");
    this.#points.leaveBoard();
    const mistakes = new Mistakes(tree.flat(), points, COLORS.find((color) => color === side) ?? first.color);
    this.#isPosing = true;
    await this.#giveWay(mistakes.run().finally(() => (this.#isPosing = false)));
  }

  start(variations = false) {
    return this.#giveWay(this.#run(variations));
  }

  /** @param {boolean} variations */
  async #run(variations) {
    const sent = this.#session.tree;
    const signal = this.#work.start();
    clearNotice("news");
    const bar = h("progress", { "aria-label": "Positions reviewed", value: 0 });
    fill(this.element, heading("Reviewing…", button("Stop", () => this.#draw())), bar);
    this.#pending = this.#subject();
    /** @param {{done: number, total: number}} soFar */
    const progress = ({ done, total }) => (bar.value = done / total);
    try {
      /** @type {Review & {record: GameRecord}} */
      const { record, ...review } = await call("review", { ...sent.flat(), variations }, { signal, progress });
      await this.#session.edit((draft) => {
        if (signal.aborted) return;
        mergeReview(draft.tree.root, sent.root, new Tree(record).root);
        draft.review = review;
      });
    } finally {
      if (!signal.aborted) this.#draw();
    }
  }

  /** Shows the entry's review, and ends any that is running. */
  #draw() {
    const { tree, node } = this.#session;
    const line = this.#mainLine();
    const review = this.current;
    this.#work.cancel();
    this.#pending = undefined;
    if (review && !this.#hadReview) this.#onfound();
    this.#hadReview = Boolean(review);
    const points = review ? pointsOf(review, tree, line) : [];
    this.#points.show(points);
    if (!review) return this.#invite();
    const name = (/** @type {number} */ ply) => (ply ? `${tree.prefix(ply, true)} ${line[ply]?.algebraic}` : "the start");
    const chance = (/** @type {Ply | undefined} */ ply) => percent(ply?.white_chance ?? 0, Boolean(ply?.winner));
    const describe = (/** @type {number} */ ply) => `After ${name(ply)}: White ${chance(review.plies[ply])}%`;
    const graph = drawGraph(review, describe, (ply) => this.#session.goTo(line[ply]));
    this.#showPly = graph.showPly;
    graph.showPly(line.indexOf(node));
    const title = review.lost_after === null ? "White's chance of winning" : `Provably lost from ${name(review.lost_after)}`;
    const deeper = hasOwnVariation(tree.root) && button("Variations too", () => this.start(true));
    const again = deeper || button("Review again", () => this.start(), { icon: "restart", bare: true });
    const tally = h("div", { class: "tally" }, this.#tally(review, "white"), this.#tally(review, "black"));
    const learn = (/** @type {boolean} */ bare) => button("Learn from your mistakes", () => this.learn(), { icon: "target", bare, primary: true });
    if (this.#points.element.hidden) fill(this.element, heading(title, points.length > 0 && learn(true), again), graph.element, tally);
    else fill(this.element, heading("Turning points", learn(false)), graph.element, this.#points.element, heading(title, again), tally);
  }

  #invite() {
    const start = button("Review the game", () => this.start(), { icon: "graph", primary: true });
    start.disabled = this.#session.tree.root.children.length === 0;
    fill(this.element, invitation("Finds the main line's turning points, says why they were mistakes, and marks the moves.", start));
  }

  /**
   * A side's mistakes by kind. Each count is a button that goes to the next one.
   * @param {Review} review
   * @param {Color} color
   */
  #tally(review, color) {
    const session = this.#session;
    const counts = Object.entries(MARKS).map(([judgement, mark]) => {
      const made = this.#mainLine().filter(({ ply }) => review.plies[ply]?.judgement === judgement && session.tree.turnOf(ply).color === color);
      const next = () => session.goTo(made.find((node) => node.ply > session.node.ply) ?? made[0]);
      const label = `${capital(color)}: ${made.length} × ${judgement}`;
      const attributes = { type: "button", class: "move", title: label, "aria-label": label, disabled: made.length === 0, onclick: next };
      return h("button", attributes, `${made.length} `, h("b", { class: judgement }, mark));
    });
    return h("div", {}, h("span", {}, capital(color)), ...counts);
  }
}
