// A button that opens a list of the rarer actions.

import { h, icon } from "../lib/dom.js";

const MARGIN = 6;

export class Menu {
  list = h("div", { class: "menu", id: "menu", popover: "auto", role: "group", "aria-label": "Menu" });
  button = h("button", { type: "button", class: "bare", "aria-label": "Menu", title: "Menu", popovertarget: this.list.id }, icon("menu"));

  /** @param {HTMLElement[]} items buttons and links */
  constructor(items) {
    this.list.append(...items);
    this.list.addEventListener("beforetoggle", () => this.#place());
    // It closes before the action runs, so that a dialog gives the focus back to the menu's button.
    this.list.addEventListener("click", ({ target }) => target instanceof Element && target.closest("button, a") && this.list.hidePopover(), { capture: true });
    this.button.addEventListener("keydown", (event) => this.#walk(event));
    this.list.addEventListener("keydown", (event) => this.#walk(event));
    addEventListener("resize", () => this.list.hidePopover());
  }

  /** Above its button, which is at the foot of the column. */
  #place() {
    const { top, right } = this.button.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    this.list.style.inset = `auto ${clientWidth - right}px ${clientHeight - top + MARGIN}px auto`;
    this.list.style.maxHeight = `${top - 2 * MARGIN}px`;
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    if (!this.list.matches(":popover-open")) return;
    const items = [...this.list.querySelectorAll("button:enabled, a")];
    const present = items.findIndex((item) => item === event.target);
    const wanted = { ArrowUp: Math.max(present, 0) - 1, ArrowDown: present + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (items.at(wanted % items.length)).focus();
  }
}
