// The moves in two columns, with comments and variations between the rows.

import { fill, h, hasFocus } from "../lib/dom.js";
import { glyphOf, MARKS, textBefore, wordsAfter } from "./notes.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Viewer } from "./stepping.js" */
/** @import { TreeNode } from "./tree.js" */

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();
  #session;
  #invitation;

  /**
   * @param {Viewer} session
   * @param {string} invitation what an empty list says
   */
  constructor(session, invitation) {
    this.#session = session;
    this.#invitation = invitation;
    session.on(["edit"], () => this.#draw());
    session.on(["step"], () => this.#showPlace());
    new ResizeObserver(() => this.#scroll()).observe(this.element);
  }

  #draw() {
    const { root } = this.#session.tree;
    this.#buttons.clear();
    /** @type {Child[]} */
    const parts = [comment(wordsAfter(root))];
    /** @type {HTMLElement | undefined} */
    let row;
    for (let parent = root, node; (node = parent.children[0]); parent = node) {
      const { color, number } = this.#session.tree.turnOf(node.ply);
      const before = comment(textBefore(node));
      if (!row || before || color === "white") {
        row = h("div", { class: "turn" }, h("span", { class: "number" }, String(number)), color === "black" && h("span", { class: "gap" }, "…"));
        parts.push(before, row);
      }
      row.append(this.#button(node, ""));
      const asides = [comment(wordsAfter(node)), ...this.#variations(node)].filter(Boolean);
      if (asides.length === 0) continue;
      parts.push(h("div", { class: "asides" }, ...asides));
      row = undefined;
    }
    fill(this.element, ...parts, root.children.length === 0 && h("p", { class: "invitation" }, this.#invitation));
  }

  /**
   * The alternatives to a move that continues its line.
   * @param {TreeNode} node
   * @returns {HTMLElement[]}
   */
  #variations(node) {
    const [first, ...others] = node.parent?.children ?? [];
    return first === node ? others.map((other) => this.#variation(other)) : [];
  }

  /** @param {TreeNode} first */
  #variation(first) {
    const parts = [];
    for (let node = /** @type {TreeNode | undefined} */ (first), opens = true; node; node = node.children[0]) {
      const asides = [comment(wordsAfter(node)), ...this.#variations(node)].filter(Boolean);
      parts.push(comment(textBefore(node)), this.#button(node, this.#session.tree.prefix(node.ply, opens)), ...asides);
      opens = asides.length > 0;
    }
    return h("div", { class: "variation" }, ...parts);
  }

  /**
   * @param {TreeNode} node
   * @param {string} prefix
   */
  #button(node, prefix) {
    const glyphs = node.nags.toSorted((a, b) => a - b).map(glyphOf);
    const glyph = glyphs.map(([sign]) => sign).join("");
    const title = glyphs.map(([, meaning]) => meaning).join(", ");
    const attributes = { type: "button", class: `move ${node.nags.map((nag) => MARKS[nag]?.[1]).find(Boolean) ?? ""}`, title: title || null, tabindex: -1, onclick: () => this.#session.goTo(node) };
    const button = h("button", attributes, prefix && h("small", {}, prefix), node.algebraic + glyph);
    this.#buttons.set(node, button);
    return button;
  }

  #showPlace() {
    const { element } = this;
    element.querySelector("[aria-current]")?.setAttribute("tabindex", "-1");
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons.get(this.#session.node);
    current?.setAttribute("aria-current", "step");
    current?.setAttribute("tabindex", "0");
    if (hasFocus(element)) current?.focus({ preventScroll: true });
    requestAnimationFrame(() => this.#scroll());
  }

  /** Not scrollIntoView, which on a phone would scroll the board away. */
  #scroll() {
    const top = this.#buttons.get(this.#session.node)?.offsetTop ?? 0;
    this.element.scrollTo({ top: top - this.element.clientHeight / 2 });
  }
}

/** @param {string} words */
function comment(words) {
  return words ? h("span", { class: "comment" }, words) : null;
}
