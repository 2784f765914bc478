// The switches for gazes, Ghast ranges and danger, which all pages share.

import { h, icon } from "../lib/dom.js";
import { setting } from "../lib/saved.js";

/** @import { Overlays } from "./scene.js" */

/** @type {{name: keyof Overlays, label: string, picture: "gaze" | "range" | "warning", title: string}[]} */
const SWITCHES = [
  { name: "gazes", label: "Gazes", picture: "gaze", title: "Show where the Basilisks gaze" },
  { name: "ranges", label: "Ranges", picture: "range", title: "Show the Ghasts' ranges" },
  { name: "danger", label: "Danger", picture: "warning", title: "Show the pieces that one leap of a Ghast would trap, and a selected piece's flights" },
];

export class OverlaySwitches {
  /** @type {Overlays} */
  shown;
  #saved;
  #onchange;
  #buttons;

  /**
   * @param {() => void} onchange
   * @param {{keep?: typeof setting, danger?: boolean}} options what holds the user's choices, and whether this board can show danger
   */
  constructor(onchange, { keep = setting, danger = false } = {}) {
    this.#saved = keep("overlays", { gazes: false, ranges: false });
    this.shown = { ...this.#saved.get() };
    this.#onchange = onchange;
    this.#buttons = new Map(SWITCHES.filter(({ name }) => danger || name !== "danger").map((one) => [one.name, this.#button(one)]));
    this.element = h("div", { class: "switches", role: "group", "aria-label": "Overlays" }, ...this.#buttons.values());
  }

  /** The choice is shared with boards that do not offer it. */
  get showsDanger() {
    return this.#buttons.has("danger") && Boolean(this.shown.danger);
  }

  /** @param {(typeof SWITCHES)[number]} look */
  #button({ name, label, picture, title }) {
    const attributes = { type: "button", class: `shows-${name}`, title, "aria-pressed": String(Boolean(this.shown[name])), onclick: () => this.toggle(name) };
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
    for (const [name, button] of this.#buttons) button.ariaPressed = String(Boolean(this.shown[name]));
    this.#onchange();
  }
}
