// Asks what a pawn becomes, on its file and under the pointer.

import { STEPS } from "../grid/input.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { figure, nameOf } from "./artwork.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Color } from "../lib/types.js" */
/** @import { Named } from "./types.js" */

/**
 * Opens on the last rank, with the first choice on the square itself. Removing the element closes it.
 * @param {Grid} grid
 * @param {string} square
 * @param {Color} color
 * @param {{piece: Named, choose: () => unknown}[]} choices
 */
export function openPromotion(grid, square, color, choices) {
  const byKeyboard = document.activeElement === grid.cell(square);
  const options = choices.map(({ piece, choose }) => {
    const name = capital(nameOf(piece));
    const onclick = () => {
      if (byKeyboard) grid.cell(square).focus();
      return choose();
    };
    return h("button", { type: "button", "aria-label": name, title: name, onclick }, figure(piece, color));
  });
  const { x, y } = grid.place(square);
  const attributes = { class: `promotion ${y === 0 ? "downward" : "upward"}`, role: "group", "aria-label": "Promote to", style: { "--column": x } };
  const element = h("div", attributes, ...options);
  element.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.key === "Escape") grid.cell(square).focus();
    if (!step) return;
    event.preventDefault();
    const onward = step[0] + (y === 0 ? step[1] : -step[1]);
    options.at((options.findIndex((option) => option === event.target) + onward) % options.length)?.focus();
  });
  grid.element.append(element);
  options[0]?.focus({ preventScroll: true });
  return element;
}
