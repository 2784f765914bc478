// The switches for gazes and Ghast ranges, which all pages share.

import { h, icon } from "../lib/dom.js";
import { setting } from "../lib/saved.js";

/** @import { Overlays } from "./scene.js" */

export class OverlaySwitches {
  /** @type {Overlays} */
  shown;
  #saved;
  #onchange;
  #buttons;

  /** @param {() => void} onchange */
  constructor(onchange, keep = setting) {
    this.#saved = keep("overlays", { gazes: false, ranges: false });
    this.shown = { ...this.#saved.get() };
    this.#onchange = onchange;
    this.#buttons = { gazes: this.#button("gazes", "Gazes", "gaze"), ranges: this.#button("ranges", "Ranges", "range") };
    this.element = h("div", { class: "switches", role: "group", "aria-label": "Overlays" }, this.#buttons.gazes, this.#buttons.ranges);
  }

  /**
   * @param {keyof Overlays} name
   * @param {string} label
   * @param {"gaze" | "range"} picture
   */
  #button(name, label, picture) {
    const title = name === "gazes" ? "Show where the Basilisks gaze" : "Show the Ghasts' ranges";
    const attributes = { type: "button", title, "aria-pressed": String(this.shown[name]), onclick: () => this.toggle(name) };
    return h("button", attributes, icon(picture), h("span", {}, label));
  }

  /** @param {keyof Overlays} name */
  toggle(name) {
    this.set({ [name]: !this.shown[name] });
    this.#saved.set(this.shown);
  }

  /**
   * Changes what is shown, on this page only.
   * @param {Partial<Overlays>} overlays
   */
  set(overlays) {
    Object.assign(this.shown, overlays);
    this.#buttons.gazes.ariaPressed = String(this.shown.gazes);
    this.#buttons.ranges.ariaPressed = String(this.shown.ranges);
    this.#onchange();
  }
}
