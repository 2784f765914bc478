// Explains what a newcomer meets on the board, one thing at a time, until they say that they have got it.

import { button, fill, h } from "../lib/dom.js";
import { setting } from "../lib/saved.js";

/** @import { View } from "../lib/types.js" */

/** @type {[name: string, applies: (view: View) => boolean, words: string][]} */
const TIPS = [
  ["Stalemate", ({ outcome }) => outcome?.ending === "stalemate", "is no draw here. Whoever has no legal turn loses."],
  ["Compulsion", ({ pieces }) => pieces.some((one) => one.compelled),
    "(the red !) is this game's check. A piece on ichor, in a crowd or near the enemy Ghast is compelled. Its side must save one such piece each turn, or lose."],
  ["A crowd", ({ pieces }) => new Set(pieces.map((one) => one.square)).size < pieces.length,
    "is pieces that a scream has pushed onto one square. The live ones must leave it. Click it to choose one."],
  ["Ichor", ({ ichor }) => Object.keys(ichor).length > 0,
    "(the green pool) is a Wounded Fiend's trail. It closes a square for as many turns as its number says. Only a Zombie may enter, and dissolves."],
];

export class Tips {
  element = h("div", { class: "tips", role: "status" });
  /** @type {View | undefined} */
  #view;
  #caption;
  #understood;

  /** @param {HTMLElement} caption takes the focus when the last tip goes */
  constructor(caption, keep = setting) {
    this.#understood = keep("tips", /** @type {string[]} */ ([]));
    this.#caption = caption;
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    const [name = "", , words] = TIPS.find(([name, applies]) => applies(view) && !this.#understood.get().includes(name)) ?? [];
    // A screen reader would read it out again.
    if (this.element.dataset.name === name) return;
    this.element.dataset.name = name;
    const dismiss = () => {
      this.#understood.set([...this.#understood.get(), name]);
      this.show(this.#view ?? view);
      (this.element.querySelector("button") ?? this.#caption).focus({ preventScroll: true });
    };
    fill(this.element, ...(words ? [h("p", {}, h("b", {}, `${name} `), words), button("Got it", dismiss)] : []));
  }
}
