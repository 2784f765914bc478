// Asks what a man becomes, on its file and under the pointer.

import { STEPS } from "../grid/input.js";
import { h, hasFocus } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { nameOf } from "./artwork.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Named } from "./types.js" */

/**
 * Opens away from the nearer edge, with the first choice on the square itself if all then fit. Removing the element closes it.
 * @param {Grid} grid
 * @param {string} square
 * @param {{piece: Named, picture: SVGElement, choose: () => unknown}[]} choices
 */
export function openPromotion(grid, square, choices) {
  const byKeyboard = hasFocus(grid.cell(square));
  const options = choices.map(({ piece, picture, choose }) => {
    const name = capital(nameOf(piece));
    const onclick = () => {
      if (byKeyboard) grid.cell(square).focus();
      return choose();
    };
    return h("button", { type: "button", "aria-label": name, title: name, onclick }, picture);
  });
  const { x, y } = grid.place(square);
  const isAtTop = y < grid.ranks / 2;
  const style = { "--column": x, "--rows-from-edge": isAtTop ? y : grid.ranks - 1 - y, "--choices": options.length };
  const attributes = { class: `promotion ${isAtTop ? "downward" : "upward"}`, role: "group", "aria-label": "Promote to", style };
  const element = h("div", attributes, ...options);
  element.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.key === "Escape") grid.cell(square).focus();
    if (!step) return;
    event.preventDefault();
    const onward = step[0] + (isAtTop ? step[1] : -step[1]);
    options.at((options.findIndex((option) => option === event.target) + onward) % options.length)?.focus();
  });
  grid.element.append(element);
  options[0]?.focus({ preventScroll: true });
  return element;
}
