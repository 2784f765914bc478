// A reader's place in an author's game, and the moves that the reader tries. Nothing is stored.

import { Board } from "../board/board.js";
import { extend, findNear, movesTo, pathTo, remove } from "../game/tree.js";
import { ApiError, call } from "../lib/api.js";
import { Queue } from "../lib/queue.js";
import { passingSetting } from "../lib/saved.js";

/** @import { Change } from "../game/session.js" */
/** @import { Tree, TreeNode } from "../game/tree.js" */
/** @import { View } from "../lib/types.js" */

export class Reader {
  /** @type {Board} */
  board = new Board((next) => this.#accept(next), { keep: passingSetting, danger: true });
  /** The first move of each line that the reader has added. @type {Set<TreeNode>} */
  #tries = new Set();
  #queue = new Queue();
  /** @type {[Change[], () => unknown][]} */
  #listeners = [];

  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    this.node = tree.root;
  }

  get hasTried() {
    return this.#tries.size > 0;
  }

  /**
   * @param {Change[]} changes
   * @param {() => unknown} listener
   */
  on(changes, listener) {
    this.#listeners.push([changes, listener]);
  }

  /**
   * @param {TreeNode} node
   * @param {View} view its position
   * @param {Change[]} changes
   */
  show(node, view, changes = ["edit", "step"]) {
    this.node = node;
    this.board.show(view);
    for (const [wanted, listener] of this.#listeners) if (changes.some((change) => wanted.includes(change))) listener();
  }

  /** @param {TreeNode | ((node: TreeNode) => TreeNode | null | undefined) | undefined} wanted a node, or a way to it from the present one */
  goTo(wanted) {
    return this.#run(async () => {
      const node = typeof wanted === "function" ? wanted(this.node) : wanted;
      if (node && node !== this.node) this.show(node, await call("position", this.tree.game(node)), ["step"]);
    });
  }

  flip() {
    this.board.grid.setFlipped(!this.board.grid.flipped);
  }

  /** Removes the reader's moves, and goes back to where they left the author's. */
  forgetTries() {
    return this.#run(async () => {
      const node = this.#tryOf(this.node)?.parent ?? this.node;
      const view = await call("position", this.tree.game(node));
      this.#tries.forEach(remove);
      this.#tries.clear();
      this.show(node, view);
    });
  }

  /** @param {TreeNode} node */
  #tryOf(node) {
    return pathTo(node).find((step) => this.#tries.has(step));
  }

  /** @param {View} view the position after the reader's move */
  #accept(view) {
    return this.#run(() => {
      const { moves } = view.game;
      // A step that was waiting its turn may have left the line.
      const parent = findNear(this.node, moves.slice(0, -1));
      if (!view.last || movesTo(parent).length !== moves.length - 1) return;
      const known = [...parent.children];
      const node = extend(parent, [view.last]);
      if (!known.includes(node) && !this.#tryOf(parent)) {
        node.text_before = "Your try:";
        this.#tries.add(node);
      }
      this.show(node, view);
    });
  }

  /** @param {() => void | Promise<void>} work */
  async #run(work) {
    try {
      await this.#queue.run(work);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.board.caption.refuse(error.message);
    }
  }
}
