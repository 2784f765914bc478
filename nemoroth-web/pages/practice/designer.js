// A piece's moves on a grid, and the tools that change them. The server says what a click does.

import { Grid, squareName } from "../grid/grid.js";
import { choice, fill, h, svg } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { figure, nameOf } from "./artwork.js";

/** @import { Mode, Ray } from "../lib/types.js" */
/** @import { Diagram } from "./types.js" */

/** A grid can be no wider than the widest board. */
const LONGEST = 7;
const SAYS = { both: "moves and captures", move: "only moves", capture: "only captures" };

/** @type {Record<string, string>} */
const SPECIAL = { hop: "hop over one man", bent: "move of several legs" };

/**
 * A disc, a ring or a cross.
 * @param {Mode} mode
 * @param {Ray["special"]} [special] adds a frame
 */
function sign(mode, special) {
  const shape = mode === "capture" ? svg("path", { d: "m5 5 14 14M19 5 5 19" }) : svg("circle", { cx: 12, cy: 12, r: 8.5 });
  return svg("svg", { class: `sign ${mode} ${special ?? ""}`, viewBox: "0 0 24 24", "aria-hidden": "true" }, shape);
}

/** @param {Ray} ray */
const manner = ({ range, lame, special }) => (special ? SPECIAL[special] : range === 1 ? "leap" : range ? `slide of ${count(range, "step")}` : "slide") + (lame ? " that can be blocked" : "");

/**
 * One sign for the plain moves that end on a square, and one for the others: a cannon moves there by a slide, but captures by a hop.
 * @param {Ray[]} rays
 */
function signs(rays) {
  const groups = [rays.filter((ray) => ray.special), rays.filter((ray) => !ray.special)];
  return groups.map(([first, ...others]) => first && sign(others.every((ray) => ray.mode === first.mode) ? first.mode : "both", first.special));
}

/**
 * @param {Ray[]} rays those that end on the square
 * @param {(offset: [number, number] | undefined) => boolean} isHere
 */
function content(rays, isHere) {
  if (rays.length === 0) return null;
  const ending = rays.find((ray) => ray.range !== 1 && isHere(ray.squares.at(-1)));
  const range = ending && String(ending.range ?? "∞");
  const label = rays.map((ray) => `${manner(ray)}: ${SAYS[ray.mode]}`).join(", ");
  return { key: label + range, label, build: () => [...signs(rays), range && h("span", { class: "reach" }, range)] };
}

/**
 * A line under a slide, and a dotted one under a lame leap.
 * @param {Ray} ray
 */
function trail({ squares, range, lame }) {
  const [files, ranks] = squares.at(-1) ?? [0, 0];
  return (range !== 1 || lame) && svg("line", { class: lame && "lame", x2: files, y2: -ranks });
}

export class Designer {
  #brush = { tool: "leap", range: /** @type {number | undefined} */ (undefined), mode: "both", symmetry: "all" };
  /** @type {Grid | undefined} */
  #grid;
  #radius = 0;
  #trails = svg("svg", { class: "trails", "aria-hidden": "true" });
  #key = h("p", { class: "muted" });
  #onclick;
  element = h("div", { class: "designer" }, h("div"), this.#tools());

  /** @param {(click: object) => unknown} onclick */
  constructor(onclick) {
    this.#onclick = onclick;
  }

  /** @param {number} radius */
  #gridOf(radius) {
    if (this.#grid && radius === this.#radius) return this.#grid;
    const side = 2 * radius + 1;
    const grid = new Grid({ files: side, ranks: side, label: "The piece's moves; forward is up" });
    grid.handlers.activate = (name) => {
      const { x, y } = grid.place(name);
      return (x !== radius || y !== radius) && this.#onclick({ ...this.#brush, square: [x - radius, radius - y] });
    };
    this.#trails.setAttribute("viewBox", `${-side / 2} ${-side / 2} ${side} ${side}`);
    grid.element.append(this.#trails);
    this.element.firstChild?.replaceWith(grid.element);
    this.#grid = grid;
    this.#radius = radius;
    return grid;
  }

  #tools() {
    const brush = this.#brush;
    const ranges = [2, 3, 4, 5, 6, 7].map((steps) => h("option", { value: steps }, `Up to ${steps} steps`));
    const range = h("select", { disabled: true }, h("option", { value: 0 }, "To the edge"), ...ranges);
    range.onchange = () => (brush.range = Number(range.value) || undefined);
    const pick = (/** @type {string} */ tool) => ([brush.tool, range.disabled] = [tool, tool !== "slide"]);
    return h("div", { class: "stack" },
      choice("A click draws", [["leap", "Leap"], ["slide", "Slide"], ["erase", "Erase"]], brush.tool, pick),
      h("label", { class: "field" }, h("span", {}, "A slide goes"), range),
      choice("Used to move, to capture, or both", [["both", sign("both"), "Both"], ["move", sign("move"), "Move"], ["capture", sign("capture"), "Capture"]], brush.mode, (mode) => (brush.mode = mode)),
      choice("Directions", [["all", "All"], ["mirror", "Mirrored"], ["none", "One"]], brush.symmetry, (symmetry) => (brush.symmetry = symmetry)),
      this.#key);
  }

  /** @param {Diagram} piece */
  show(piece) {
    const own = { key: `piece ${piece.name} ${piece.letter}`, label: piece.name ? nameOf(piece) : "your piece", build: () => [figure(piece)] };
    const radius = Math.min(piece.radius, LONGEST);
    this.#gridOf(radius).draw((square) => {
      /** @param {[number, number] | undefined} offset */
      const isHere = (offset) => offset !== undefined && squareName(radius + offset[0], radius + offset[1]) === square;
      return isHere([0, 0]) ? own : content(piece.rays.filter((ray) => ray.squares.some(isHere)), isHere);
    });
    const has = (/** @type {string} */ special) => piece.rays.some((ray) => ray.special === special);
    const notes = [
      has("hop") && "In a dashed ring: only by a hop over one man.",
      has("bent") && "In a dotted frame: by several legs, which a man on the way blocks.",
      piece.name === "pawn" && "This is the pawn of chess, which also has the double step, captures en passant and promotes. Rules can put another game's in its place.",
      piece.radius > LONGEST && "It has a leap that is too long for the grid.",
    ];
    this.#key.textContent = notes.filter(Boolean).join(" ");
    fill(this.#trails, ...piece.rays.map(trail));
  }
}
