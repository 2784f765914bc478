// The pieces that the user has made. Only Forget takes one off the list.

import { button, fill, h } from "../lib/dom.js";
import { onStored, setting } from "../lib/saved.js";

/** @import { Named } from "./types.js" */

const kept = setting("designs", /** @type {string[]} */ ([]));

/**
 * A piece with a name or no moves needs no keeping.
 * @param {Named} piece
 */
const isUnkept = ({ name, betza }) => Boolean(betza) && !name && !kept.get().includes(betza);

export class Designs {
  element = h("div", { class: "row designs", role: "group", "aria-label": "Your designs" });
  /** @type {Named | undefined} */
  #offered;
  #pick;

  /** @param {(betza: string) => unknown} pick */
  constructor(pick) {
    this.#pick = pick;
    onStored("designs", () => this.#draw());
  }

  /** @param {Named[]} pieces */
  keep(pieces) {
    const added = new Set(pieces.filter(isUnkept).map((piece) => piece.betza));
    if (added.size > 0) this.#set([...kept.get(), ...added]);
  }

  /** @param {Named} piece the one on the grid, which a button offers to keep */
  offer(piece) {
    this.#offered = piece;
    this.#draw();
  }

  /** @param {string[]} designs */
  #set(designs) {
    kept.set(designs);
    this.#draw();
  }

  #draw() {
    const chips = kept.get().map((betza) => {
      const forget = () => this.#set(kept.get().filter((other) => other !== betza));
      return h("span", {}, button(betza, () => this.#pick(betza)), button(`Forget ${betza}`, forget, { icon: "close", bare: true }));
    });
    const piece = this.#offered;
    const keep = piece && isUnkept(piece) && button(`Keep ${piece.betza}`, () => this.keep([piece]), { icon: "plus" });
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, (keep || chips.length > 0) && h("h3", {}, "Your designs"), ...chips, keep);
    if (hadFocus) this.element.querySelector("button")?.focus({ preventScroll: true });
  }
}
