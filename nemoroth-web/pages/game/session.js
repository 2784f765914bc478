// The state of a page that shows a game: the entry, the place in it, and the board.
//
// Every change runs in turn, on a copy, and takes effect only once the board's position has arrived.
// So the board, the move list, the address and the storage agree even after a failed call.

import { Board } from "../board/board.js";
import { keepAddressForBack, writeAddress } from "../lib/address.js";
import { call } from "../lib/api.js";
import { revealBoard } from "../lib/dom.js";
import { clearNotice, showNotice } from "../lib/notice.js";
import { Queue } from "../lib/queue.js";
import { Undo } from "../lib/undo.js";
import { create, isBlank, isSame } from "./entry.js";
import { discardBlanks, find, onChangeElsewhere, rememberPlace, store } from "./library.js";
import { entryFields } from "./links.js";
import { lastShown } from "./migration.js";
import { withReadings } from "./readings.js";
import { endOf, extend, findNear, placeOf, Tree } from "./tree.js";

/** @import { Setting } from "../board/board.js" */
/** @import { Review, View } from "../lib/types.js" */
/** @import { Arrival } from "./arrival.js" */
/** @import { Content, Entry } from "./entry.js" */
/** @import { Players } from "./players.js" */
/** @import { TreeNode } from "./tree.js" */

/** @typedef {{tree: Tree, node: TreeNode, players?: Players, review?: Review}} Draft what an edit may change */

/**
 * `edit`: the entry changed, and its tree has new nodes. `step`: that, or the place changed. `flip`: the board turned.
 * @typedef {"edit" | "step" | "flip"} Change
 */

/** Waits until the next frame is drawn. A hidden page draws none. */
function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

export class Session {
  /** @type {Board} */
  board = new Board((next) => this.accept(next), { danger: true });
  /** What the board should know beside the position. @type {(view: View) => Setting} */
  settingOf = () => ({});
  /** Completes every edit, before it takes effect. @type {(draft: Draft) => void} */
  complete = () => {};
  /** Whether another tab made the last edit. */
  isFollowing = false;
  #queue = new Queue();
  /** @type {Undo<{entry: Entry, at: string[]}>} */
  history = new Undo({
    queue: this.#queue,
    present: () => ({ entry: this.entry, at: placeOf(this.node) }),
    restore: ({ entry: { record, players, review }, at }) => this.#change({ ...this.entry, record, players, review }, at),
  });
  /** @type {[Change[], () => unknown][]} */
  #listeners = [];

  /** @param {Arrival} arrival */
  constructor({ entry, at = [], flipped = false, view }) {
    this.entry = entry;
    this.tree = new Tree(entry.record);
    this.node = this.tree.find(at);
    this.view = view;
    this.board.grid.setFlipped(flipped);
    onChangeElsewhere(async (id) => {
      if (id !== this.entry.id) return;
      await this.#queue.run(() => this.#catchUp());
      const isDeleted = this.entry.revision && !isBlank(this.entry) && !(await find(id));
      if (isDeleted) showNotice("news", "This game was deleted in another tab. A change here brings it back.");
    });
  }

  /**
   * Shows the entry, once the page is listening.
   * @param {string} [news]
   */
  start(news) {
    discardBlanks(this.entry);
    this.board.show(this.view, { ...this.settingOf(this.view), news });
    this.#announce("edit", "step");
  }

  /**
   * @param {Change[]} changes
   * @param {() => unknown} listener
   */
  on(changes, listener) {
    this.#listeners.push([changes, listener]);
  }

  /** @param {Change[]} changes */
  #announce(...changes) {
    const { entry, node, board: { grid: { flipped } } } = this;
    writeAddress({ ...entryFields(entry, this.tree, node), flip: flipped && 1 }, { revision: entry.revision, at: placeOf(node), unsaved: entry.unsaved && entry });
    rememberPlace(entry.id, { at: placeOf(node), flipped });
    if (!this.isFollowing && entry.revision) lastShown(entry.page).set(entry.id);
    for (const [wanted, listener] of this.#listeners) if (changes.some((change) => wanted.includes(change))) listener();
  }

  /**
   * @param {Tree} tree
   * @param {TreeNode} node
   * @param {View} [known]
   * @returns {Promise<View>}
   */
  async #viewAt(tree, node, known) {
    const game = tree.game(node);
    const fits = (/** @type {View | undefined} */ view) => view?.game.fen === game.fen && view.game.moves.join() === game.moves.join();
    return [this.view, known].find(fits) ?? call("position", game);
  }

  /** @param {TreeNode | ((node: TreeNode) => TreeNode | null | undefined) | undefined} wanted a node, or a way to it from the present one */
  goTo(wanted) {
    return this.#queue.run(async () => {
      const node = typeof wanted === "function" ? wanted(this.node) : wanted && this.tree.find(placeOf(wanted));
      if (!node || node === this.node) return;
      this.view = await this.#viewAt(this.tree, node);
      this.node = node;
      this.board.show(this.view, this.settingOf(this.view));
      this.#announce("step");
    });
  }

  /**
   * Changes the entry. `change` gets a copy of the state, and may set its `node` to go elsewhere.
   * @param {(draft: Draft) => unknown} change
   * @param {View} [known] a position that need not be asked for
   */
  edit(change, known) {
    return this.#queue.run(async () => {
      await this.#catchUp();
      const entry = this.entry;
      const at = placeOf(this.node);
      const tree = new Tree(this.entry.record);
      const draft = { tree, node: tree.find(at), players: entry.players && { ...entry.players }, review: entry.review };
      const result = tree.resultOnBoard();
      change(draft);
      draft.tree.settleResult(result);
      this.complete(draft);
      const next = { ...entry, record: draft.tree.flat(), players: draft.players, review: draft.review };
      await this.#change(next, placeOf(draft.node), { known, onshown: () => isSame(entry, next) || this.history.remember({ entry, at }) });
    });
  }

  /**
   * Goes to a position that has just been described, adding its last move to the tree.
   * @param {View} view
   */
  accept(view) {
    const { fen, moves } = view.game;
    return this.edit((draft) => {
      const parent = findNear(draft.node, moves.slice(0, -1));
      // An edit that was waiting its turn may have taken the line away.
      const isThere = fen === draft.tree.start.fen && parent.ply === moves.length - 1;
      // A game that is being played grows only at its end, and only until it is given up.
      const isClosed = draft.players && (parent.children.length > 0 || draft.players.resigned || draft.players.flagged);
      if (view.last && isThere && !isClosed) draft.node = extend(parent, [view.last]);
    }, view);
  }

  /**
   * Puts a new entry on the board. Back returns to the one before.
   * @param {Content} content
   */
  open(content, flipped = this.board.grid.flipped) {
    const onshown = () => {
      keepAddressForBack();
      // What was said of the last entry does not hold for this one.
      clearNotice("news");
      this.history.forget();
      this.board.grid.setFlipped(flipped);
      revealBoard();
    };
    return this.#queue.run(async () => {
      await this.#change(create(content), undefined, { onshown });
      discardBlanks(this.entry);
    });
  }

  /** Takes over what another tab has stored. Its edits are not this tab's to undo. */
  async #catchUp() {
    const held = await find(this.entry.id);
    if (!held || held.revision === this.entry.revision || this.entry.unsaved) return;
    const followsGame = held.players && this.node.children.length === 0;
    await this.#change(held, followsGame ? undefined : placeOf(this.node), { isStored: true, onshown: () => this.history.forget() });
  }

  /**
   * @param {Entry} changed
   * @param {string[] | undefined} at the main line's end by default
   * @param {{known?: View, isStored?: boolean, onshown?: () => unknown}} options
   */
  async #change(changed, at, { known, isStored = false, onshown } = {}) {
    const entry = await withReadings(changed, call);
    const tree = new Tree(entry.record);
    const node = at ? tree.find(at) : endOf(tree.root);
    const view = await this.#viewAt(tree, node, known);
    // The new position is shown only once it is stored, so closing the page loses no move that was seen to be made.
    const kept = isStored ? entry : await store(entry);
    if (kept.id !== entry.id) showNotice("news", "Another tab changed this game at the same moment. Both versions are in Games.");
    this.entry = kept;
    this.tree = tree;
    this.node = node;
    this.view = view;
    this.isFollowing = isStored;
    onshown?.();
    this.board.show(view, this.settingOf(view));
    // The panels take longer than the board, so a move is painted first.
    if (known) await painted();
    this.#announce("edit", "step");
  }

  flip() {
    this.board.grid.setFlipped(!this.board.grid.flipped);
    this.#announce("flip");
  }
}
