// A line that the engine, the solver or the book suggests. Each of its moves is a button that plays up to it.

import { extend, movesTo, pathTo } from "../game/tree.js";
import { button, fill, h } from "../lib/dom.js";

/** @import { Session } from "../game/session.js" */
/** @import { TreeNode } from "../game/tree.js" */

/**
 * @param {Session} session
 * @param {string[]} moves
 * @param {string[]} names
 */
export function lineButtons(session, moves, names, from = session.node) {
  const { tree } = session;
  const line = names.map((algebraic, index) => ({ move: moves[index] ?? "", algebraic }));
  return line.map(({ algebraic }, index) => {
    const play = () => session.edit((draft) => {
      if (draft.tree.start.fen === tree.start.fen) draft.node = extend(draft.tree.root, [...pathTo(from), ...line.slice(0, index + 1)]);
    });
    const prefix = tree.prefix(from.ply + index + 1, index === 0);
    const attributes = { type: "button", class: "move", tabindex: index > 0 && -1, onclick: play };
    return h("button", attributes, prefix && h("small", {}, prefix), algebraic);
  });
}

/** A whole line that stays on show while the board is on it, with the board's place marked. */
export class FollowedLine {
  element = h("div", { class: "followed" });
  playButton = button("Play it out", () => this.#playOut());
  /** @type {{move: string, algebraic: string}[]} */
  #line = [];
  #session;
  #from;
  #game;

  /**
   * @param {Session} session
   * @param {TreeNode} from the position before the line
   */
  constructor(session, from) {
    this.#session = session;
    this.#from = from;
    this.#game = session.tree.game(from);
    this.playButton.title = "Add the whole line to the moves, to step through it";
  }

  /** How many of the line's moves lead to the board's position, or -1 if that is not on the line. */
  get place() {
    const { tree, node } = this.#session;
    const whole = [...this.#game.moves, ...this.#line.map(({ move }) => move)];
    const isOn = tree.start.fen === this.#game.fen && node.ply >= this.#from.ply && movesTo(node).every((move, index) => move === whole[index]);
    return isOn ? node.ply - this.#from.ply : -1;
  }

  /**
   * @param {string[]} moves
   * @param {string[]} names
   */
  show(moves, names) {
    this.#line = names.map((algebraic, index) => ({ move: moves[index] ?? "", algebraic }));
    fill(this.element, ...lineButtons(this.#session, moves, names, this.#from));
    this.playButton.hidden = moves.length === 0;
    this.markPlace();
  }

  markPlace() {
    const { place } = this;
    [...this.element.children].forEach((move, index) => (move.ariaCurrent = index + 1 === place ? "step" : null));
    requestAnimationFrame(() => this.#scroll());
  }

  /** Not scrollIntoView, which on a phone would scroll the board away. */
  #scroll() {
    const panel = this.element.closest("[role=tabpanel]");
    const move = this.element.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!panel || !move) return;
    const { top, bottom } = panel.getBoundingClientRect();
    // The row after it shows too, since the next move may be there.
    panel.scrollTop += Math.max(0, move.bottom + move.height - bottom) + Math.min(0, move.top - top);
  }

  goToStart() {
    return this.#session.goTo((node) => this.#startBehind(node));
  }

  /** @param {TreeNode} node on the line */
  #startBehind(node) {
    while (node.parent && node.ply > this.#from.ply) node = node.parent;
    return node;
  }

  /** Adds the line and makes its next move, from where the keys follow it. */
  #playOut() {
    return this.#session.edit((draft) => {
      const { place } = this;
      if (place < 0) return;
      const rest = this.#line.slice(place);
      extend(draft.node, rest);
      draft.node = extend(draft.node, rest.slice(0, 1));
    });
  }
}
