// A board of any size, for any game: squares, marks, arrows and input. It knows no rule.

import { fill, h, svg } from "../lib/dom.js";
import { drawArrow } from "./arrows.js";
import { listenToKeys, listenToPointer } from "./input.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Arrow } from "./arrows.js" */

/**
 * What a square shows. It is built again only when its key changes. Pieces have the class `figure`.
 * @typedef {{key: string, label: string, build: () => Child[]}} Content
 */

/**
 * @typedef {object} Handlers
 * @property {(square: string) => unknown} [activate] a click, a tap, Enter or Space
 * @property {(square: string, figure: SVGElement | HTMLElement) => boolean} [grab] whether this figure may be dragged
 * @property {(from: string, to: string | null) => unknown} [drop] the figure stays where it fell until a returned promise settles
 * @property {() => unknown} [cancel] Escape
 */

/** What a screen reader says of these marks. */
const SPOKEN = { selected: "selected", target: "legal move", doomed: "doomed", endangered: "one leap would trap it", flight: "flight square" };

export class Grid {
  /** @type {Handlers} */
  handlers = {};
  flipped = false;
  element = h("div", { class: "grid" });
  /** @type {Map<string, {cell: HTMLElement, content: HTMLElement, key: string, label: string}>} */
  #squares = new Map();
  /** @type {Map<string, Arrow[]>} */
  #arrows = new Map();
  #rows;
  #overlay;

  /** @param {{files?: number, ranks?: number, label?: string}} shape */
  constructor({ files = 8, ranks = 8, label = "Board" } = {}) {
    this.files = files;
    this.ranks = ranks;
    this.#rows = h("div", { class: "rows", role: "grid", "aria-label": label });
    this.#overlay = svg("svg", { class: "overlay", viewBox: `0 0 ${files} ${ranks}`, "aria-hidden": "true" });
    this.element.style.setProperty("--files", String(files));
    this.element.style.setProperty("--ranks", String(ranks));
    this.element.append(this.#rows, this.#overlay);
    for (let index = 0; index < files * ranks; index++) this.#addSquare(index % files, Math.floor(index / files));
    this.#arrange();
    listenToPointer(this, this.#rows);
    listenToKeys(this, this.#rows);
  }

  /**
   * @param {number} file
   * @param {number} rank
   */
  #addSquare(file, rank) {
    const square = squareName(file, rank);
    const content = h("div", { class: "content", "aria-hidden": "true" });
    const data = { "data-square": square, "data-file": square.charAt(0), "data-rank": rank + 1 };
    const shade = (file + rank) % 2 ? "light" : "dark";
    const attributes = { class: `cell ${shade}`, role: "gridcell", "aria-label": square, tabindex: file + rank ? -1 : 0, ...data };
    this.#squares.set(square, { cell: h("div", attributes, content), content, key: "", label: "" });
  }

  #arrange() {
    const row = (/** @type {number} */ y) => Array.from({ length: this.files }, (_, x) => this.cell(this.squareAt(x, y) ?? ""));
    fill(this.#rows, ...Array.from({ length: this.ranks }, (_, y) => h("div", { role: "row" }, ...row(y))));
  }

  /** @param {boolean} flipped whether the first rank is at the top */
  setFlipped(flipped) {
    if (flipped === this.flipped) return;
    this.flipped = flipped;
    const focused = this.#rows.querySelector(":focus");
    this.#arrange();
    this.#drawArrows();
    if (focused instanceof HTMLElement) focused.focus();
  }

  /** Gives the keyboard back to the square that it was on. */
  focus() {
    const cell = this.#rows.querySelector('[tabindex="0"]');
    if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
  }

  /** @param {string} square */
  cell(square) {
    const found = this.#squares.get(square);
    if (!found) throw new Error(`the board has no square ${square}`);
    return found.cell;
  }

  /**
   * A square's column and row on the screen, from the top left.
   * @param {string} square
   */
  place(square) {
    const file = square.charCodeAt(0) - 97;
    const rank = Number(square.slice(1)) - 1;
    return this.flipped ? { x: this.files - 1 - file, y: rank } : { x: file, y: this.ranks - 1 - rank };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  squareAt(x, y) {
    if (x < 0 || y < 0 || x >= this.files || y >= this.ranks) return null;
    return this.flipped ? squareName(this.files - 1 - x, y) : squareName(x, this.ranks - 1 - y);
  }

  /** @param {(square: string) => Content | null} describe */
  draw(describe) {
    for (const [square, shown] of this.#squares) {
      const { key, label, build } = describe(square) ?? { key: "", label: "", build: () => [] };
      if (key === shown.key) continue;
      Object.assign(shown, { key, label });
      fill(shown.content, ...build());
      this.#label(square);
    }
  }

  /**
   * Gives the class `mark-NAME` to just these squares. `selected`, `target`, `from`, `to` and `hint` are styled.
   * @param {string} name
   * @param {(string | null | undefined)[]} squares
   */
  mark(name, squares) {
    for (const [square, { cell }] of this.#squares) {
      const wanted = squares.includes(square);
      if (wanted === cell.classList.contains(`mark-${name}`)) continue;
      cell.classList.toggle(`mark-${name}`, wanted);
      this.#label(square);
    }
  }

  /** @param {string} square */
  #label(square) {
    const cell = this.cell(square);
    const marks = Object.entries(SPOKEN).filter(([name]) => cell.classList.contains(`mark-${name}`));
    const parts = [square, this.#squares.get(square)?.label, ...marks.map(([, words]) => words)];
    cell.ariaLabel = parts.filter(Boolean).join(", ");
  }

  /**
   * Replaces the arrows of one layer.
   * @param {string} layer
   * @param {Arrow[]} arrows
   */
  arrows(layer, arrows) {
    this.#arrows.set(layer, arrows);
    this.#drawArrows();
  }

  /** The arrows in units of one square, with their colours written out for a picture that has no style sheet. */
  copyOfArrows() {
    const copies = [...this.#overlay.children].map((arrow) => {
      const copy = /** @type {Element} */ (arrow.cloneNode());
      const style = getComputedStyle(arrow);
      for (const name of ["fill", "stroke", "opacity"]) copy.setAttribute(name, style.getPropertyValue(name));
      return copy;
    });
    return svg("g", {}, ...copies);
  }

  #drawArrows() {
    const all = [...this.#arrows].flatMap(([layer, arrows]) => arrows.map((arrow) => ({ ...arrow, layer })));
    fill(this.#overlay, ...all.map((arrow) => drawArrow(arrow, this.place(arrow.from), this.place(arrow.to))));
  }

  /**
   * Lets a figure that is already drawn on `to` glide there from `from`.
   * @param {Element | null | undefined} figure
   * @param {string} from
   * @param {string} to
   * @param {KeyframeAnimationOptions} timing
   */
  slide(figure, from, to, timing = {}) {
    const start = this.place(from);
    const end = this.place(to);
    const size = 100 / this.files;
    const translate = `${(start.x - end.x) * size}cqw ${(start.y - end.y) * size}cqw`;
    animate(figure, [{ translate, zIndex: 5 }, { translate: "0 0", zIndex: 5 }], { duration: 200, easing: "ease-out", ...timing });
  }
}

/**
 * @param {number} file
 * @param {number} rank both from 0
 */
export const squareName = (file, rank) => `${String.fromCharCode(97 + file)}${rank + 1}`;

/**
 * Animates, unless the user asks for less motion.
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, frames, timing) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
  return element?.animate(frames, { fill: "backwards", ...timing });
}
