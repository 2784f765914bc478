// The card that holds a board in an article, or says why there is none.

import { cancelOnEscape } from "../grid/input.js";
import { CANCELLED } from "../lib/api.js";
import { button, fill, h, shortcuts } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { isPassing, messageOf } from "../lib/notice.js";

/** @import { Child } from "../lib/dom.js" */

export class Box {
  #warnings = h("div", { class: "warnings", role: "status" });
  #content = h("div", { class: "inside" });
  #element = h("div", { class: "embed", lang: "en", role: "group", tabindex: -1 });
  /** Work that is tried again gives its warnings again. @type {Set<string>} */
  #warned = new Set();
  #root;
  #tag;
  #onready;

  /**
   * @param {ShadowRoot} root keeps its first child until there is something to show in its place
   * @param {string} tag
   * @param {Element} pictures
   * @param {AbortSignal} signal
   * @param {() => unknown} onready
   */
  constructor(root, tag, pictures, signal, onready) {
    this.#root = root;
    this.#tag = tag;
    this.#onready = onready;
    this.signal = signal;
    fill(this.#element, pictures, this.#warnings, this.#content);
    cancelOnEscape(this.#element);
    // A square takes no focus from a click, and Safari gives none to a button. The keys should work after either.
    this.#element.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && target.closest(".rows, button")) this.#element.focus({ preventScroll: true });
    });
  }

  /** @param {Child[]} children */
  #show(...children) {
    if (this.signal.aborted) return;
    fill(this.#content, ...children);
    if (this.#element.parentNode) return;
    this.#root.firstChild?.remove();
    this.#root.prepend(this.#element);
  }

  /**
   * Shows what stands in the board's place.
   * @param {Child[]} children
   */
  showInstead(...children) {
    this.#show(h("div", { class: "instead stack" }, ...children));
  }

  /**
   * @param {{label: string, board: HTMLElement, side: Child[], keys: Record<string, () => unknown>}} parts
   */
  showBoard({ label, board, side, keys }) {
    if (this.signal.aborted) return;
    this.#element.ariaLabel = label;
    shortcuts(keys, this.#element);
    // The article may have uses of its own for these keys.
    this.#element.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation());
    this.#show(h("div", { class: "layout" }, board, h("div", { class: "side" }, ...side)));
    this.#onready();
  }

  /** @param {string[]} warnings of what does not stop the board */
  warn(warnings) {
    for (const warning of warnings) this.#warned.add(warning);
    fill(this.#warnings, ...[...this.#warned].map((warning) => h("p", {}, warning)));
  }

  /**
   * Runs the work that leads to the board, and shows its failure.
   * @param {() => Promise<unknown>} work
   */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      if (error === CANCELLED) return;
      const retry = isPassing(error) && button("Try again", () => this.attempt(work), { icon: "restart" });
      this.showInstead(h("div", { role: "alert" }, banner("bad", `<${this.#tag}> cannot be shown`, messageOf(error))), retry);
    }
  }
}
