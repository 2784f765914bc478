// A review's turning points: a button for each, and the reason for one of them.

import { ReasonView } from "../board/reason.js";
import { fill, h } from "../lib/dom.js";
import { MARKS } from "./graph.js";

/** @import { Session } from "../game/session.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Color, Reason, Review, View } from "../lib/types.js" */

/**
 * A turning point, with all that the page needs of its game.
 * @typedef {object} Point
 * @property {number} ply
 * @property {Color} color
 * @property {string} judgement
 * @property {string} name as in `2. Be5??`
 * @property {TreeNode} node
 * @property {View["game"]} game up to the position before the move
 * @property {string} better
 * @property {Reason | null} reason
 */

/**
 * @param {Review} review
 * @param {Session["tree"]} tree
 * @param {TreeNode[]} line the root, and the moves that were reviewed
 * @returns {Point[]}
 */
export function pointsOf(review, tree, line) {
  return (review.turning_points ?? []).flatMap(({ ply, color, reason }) => {
    const node = line[ply];
    const judgement = review.plies[ply]?.judgement;
    const better = review.plies[ply]?.better?.[0];
    if (!node?.parent || !judgement || !better) return [];
    const name = `${tree.prefix(ply, true)} ${node.algebraic}${MARKS[judgement]}`;
    return { ply, color, judgement, name, node, game: tree.game(node.parent), better, reason };
  });
}

export class PointList {
  element = h("div", { class: "points" });
  /** @type {Map<Point, HTMLElement>} */
  #buttons = new Map();
  /** @type {Point | undefined} */
  #chosen;
  #reason;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#reason = new ReasonView(session.board);
    session.on(["step"], () => this.#choose(this.#onBoard()));
  }

  /** @param {Point[]} points */
  show(points) {
    const explained = points.filter((point) => point.reason);
    const kept = explained.find((point) => point.ply === this.#chosen?.ply);
    this.#buttons = new Map(explained.map((point) => [point, this.#button(point)]));
    this.#chosen = undefined;
    this.#reason.clear();
    this.element.hidden = explained.length === 0;
    fill(this.element, h("div", { role: "group", "aria-label": "Turning points" }, ...this.#buttons.values()), this.#reason.element);
    return this.#choose(this.#onBoard() ?? kept ?? explained[0]);
  }

  leaveBoard() {
    this.#reason.leaveBoard();
  }

  /** @param {Point} point */
  #button(point) {
    return h("button", { type: "button", class: point.judgement, onclick: () => this.#visit(point) }, point.name);
  }

  /**
   * Goes to the move, draws its punishment, and brings its whole reason into view.
   * @param {Point} point
   */
  async #visit(point) {
    this.#reason.leaveBoard();
    await Promise.all([this.#choose(point), this.#session.goTo(point.node)]);
    if (this.#session.node !== point.node || !this.element.isConnected) return;
    this.#reason.picture(1);
    this.element.scrollIntoView({ block: "nearest" });
  }

  #onBoard() {
    return [...this.#buttons.keys()].find((point) => point.node === this.#session.node);
  }

  /** @param {Point | undefined} point */
  async #choose(point) {
    if (!point?.reason || point === this.#chosen) return;
    this.#chosen = point;
    for (const [one, button] of this.#buttons) button.ariaPressed = String(one === point);
    await this.#reason.show(point.game, point.reason);
  }
}
