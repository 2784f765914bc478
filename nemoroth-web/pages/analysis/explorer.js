// The opening explorer: the built-in book's moves for the position on the board.

import { pathTo } from "../game/tree.js";
import { call, Latest } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { setting } from "../lib/saved.js";
import { capital, count, opposite } from "../lib/words.js";
import { percent } from "./gauge.js";
import { FollowedLine, lineButtons } from "./line.js";
import { heading, invitation } from "./parts.js";

/** @import { Session } from "../game/session.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Book, Color, Line } from "../lib/types.js" */

/**
 * @param {Line} line
 * @param {Color} mover
 */
function worth({ score: { mate }, winning_chance }, mover) {
  if (mate === undefined) return `${capital(mover)} ${percent(winning_chance, false)}%`;
  return `${capital(mate > 0 ? mover : opposite(mover))} wins within ${Math.abs(mate)}`;
}

export class ExplorerPanel {
  name = "Book";
  key = "b";
  element = h("section", { class: "tool explorer", "aria-label": "Opening book" });
  #saved = setting("explorer", false);
  /** Whether it was open when the page was last left. */
  wasOpen = this.#saved.get();
  #isShown = false;
  /** The book's answers, by their games. @type {Map<string, Book>} */
  #known = new Map();
  #work = new Latest();
  #session;
  #solve;

  /**
   * @param {Session} session
   * @param {() => unknown} solve hands the position to the solver
   */
  constructor(session, solve) {
    this.#session = session;
    this.#solve = solve;
    session.on(["step"], () => this.#draw());
  }

  /** @param {boolean} isShown */
  onshow(isShown) {
    this.#isShown = isShown;
    this.#saved.set(isShown);
    return this.#draw();
  }

  async #draw() {
    const { node } = this.#session;
    const signal = this.#work.start();
    // The old rows are for another position.
    fill(this.element);
    if (!this.#isShown) return;
    const book = await this.#lookUp(node, signal);
    const followed = await this.#provedLineThrough(node, signal);
    signal.throwIfAborted();
    const listed = this.#listing(book, node);
    const isKnown = followed.length + listed.length > 0;
    fill(this.element, ...followed, ...listed, !isKnown && this.#beyondTheBook());
  }

  /**
   * @param {TreeNode} node
   * @param {AbortSignal} signal
   * @returns {Promise<Book>}
   */
  async #lookUp(node, signal) {
    const game = this.#session.tree.game(node);
    const key = JSON.stringify(game);
    const book = this.#known.get(key) ?? (await call("book", game, { signal }));
    signal.throwIfAborted();
    if (hasMoves(book)) this.#known.set(key, book);
    return book;
  }

  /**
   * The book has few of the positions on a proved line. So the line is looked for where the game was still in the book.
   * @param {TreeNode} node
   * @param {AbortSignal} signal
   */
  async #provedLineThrough(node, signal) {
    const { tree } = this.#session;
    const path = pathTo(node);
    for (const [index, first] of path.entries()) {
      const from = first.parent ?? tree.root;
      const book = await this.#lookUp(from, signal);
      if (!hasMoves(book)) break;
      const proved = book.proved.find(({ pv }) => path.slice(index).every(({ move }, ply) => move === pv[ply]));
      if (!proved) continue;
      const line = new FollowedLine(this.#session, from);
      line.show(proved.pv, book.algebraic[first.move] ?? []);
      const claim = `${tree.prefix(first.ply, true)} ${first.algebraic}: ${worth(proved, tree.turnOf(first.ply).color)}`;
      return [h("div", { class: "proved", role: "group", "aria-label": "Proved line" }, heading(claim, line.playButton), line.element)];
    }
    return [];
  }

  /**
   * @param {Book} book
   * @param {TreeNode} node
   */
  #listing(book, node) {
    if (!hasMoves(book)) return [];
    const { proved, estimated, unjudged, algebraic } = book;
    const mover = this.#session.tree.turnOf(node.ply + 1).color;
    const row = (/** @type {Line} */ line) => {
      const buttons = lineButtons(this.#session, line.pv, algebraic[line.pv[0] ?? ""] ?? [], node);
      return h("li", {}, h("div", {}, ...buttons), h("span", {}, worth(line, mover)));
    };
    /** @type {(title: string, lines: Line[]) => HTMLElement[]} */
    const group = (title, lines) => (lines.length > 0 ? [h("h4", {}, `${title} · ${lines.length}`), h("ol", { class: "lines", "aria-label": title }, ...lines.map(row))] : []);
    const wins = proved.filter(({ score: { mate = 0 } }) => mate > 0);
    const losses = proved.filter((line) => !wins.includes(line));
    const rest = unjudged > 0 ? [h("p", { class: "muted" }, `The book has not judged ${count(unjudged, "other move")}.`)] : [];
    return [...group("Proved to win", wins), ...group("Estimated", estimated), ...group("Proved to lose", losses), ...rest];
  }

  #beyondTheBook() {
    return invitation("The book has no moves for this position.", button("Solve this position", this.#solve, { icon: "target" }));
  }
}

/** @param {Book} book */
const hasMoves = ({ proved, estimated }) => proved.length + estimated.length > 0;
