// Undo and redo for anything whose state is one value, with their buttons and keys.

import { button, isTyping } from "./dom.js";

/** @import { Queue } from "./queue.js" */

const MAX_STEPS = 200;

/** @template State */
export class Undo {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  #future = [];
  undoButton = button("Undo", () => this.undo(), { icon: "undo", bare: true, key: "Ctrl+Z" });
  redoButton = button("Redo", () => this.redo(), { icon: "redo", bare: true, key: "Ctrl+Y" });
  #owner;

  /** @param {{queue: Queue, present: () => State, restore: (state: State) => unknown}} owner whose edits run in `queue` */
  constructor(owner) {
    this.#owner = owner;
    this.#draw();
    document.addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      if ((key !== "z" && key !== "y") || isTyping(event) || !this.undoButton.isConnected) return;
      event.preventDefault();
      return key === "y" || event.shiftKey ? this.redo() : this.undo();
    });
  }

  /** @param {State[]} states what there was before an edit, the latest last */
  remember(...states) {
    this.past = [...this.past, ...states].slice(-MAX_STEPS);
    this.#future = [];
    this.#draw();
  }

  forget() {
    this.past = [];
    this.remember();
  }

  undo() {
    return this.#owner.queue.run(() => this.#step(this.past, this.#future));
  }

  redo() {
    return this.#owner.queue.run(() => this.#step(this.#future, this.past));
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  async #step(from, to) {
    const wanted = from.pop();
    const present = this.#owner.present();
    if (wanted === undefined) return;
    to.push(present);
    try {
      await this.#owner.restore(wanted);
    } catch (error) {
      to.pop();
      from.push(wanted);
      throw error;
    }
    this.#draw();
  }

  #draw() {
    // Not `disabled`, which would drop the keyboard's focus.
    this.undoButton.ariaDisabled = String(this.past.length === 0);
    this.redoButton.ariaDisabled = String(this.#future.length === 0);
  }
}
