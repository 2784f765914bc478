// Asks which piece of a crowd is to move.

import { STEPS } from "../grid/input.js";
import { h, hasFocus } from "../lib/dom.js";
import { capital, described } from "../lib/words.js";
import { figure } from "./scene.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Occupant } from "../lib/types.js" */

/**
 * Opens beside the crowd's square; removing the element closes it.
 * @param {Grid} grid
 * @param {string} square
 * @param {Occupant[]} candidates
 * @param {(occupant: Occupant) => void} choose
 */
export function openChooser(grid, square, candidates, choose) {
  const byKeyboard = hasFocus(grid.cell(square));
  const options = candidates.map((occupant) => {
    const onclick = () => {
      choose(occupant);
      if (byKeyboard) grid.cell(square).focus();
    };
    const attributes = { type: "button", "aria-label": capital(described(occupant)), onclick };
    return h("button", attributes, figure(occupant.piece), occupant.name);
  });
  const { x, y } = grid.place(square);
  const style = {
    [x < 4 ? "left" : "right"]: `${12.5 * (x < 4 ? x : 7 - x)}%`,
    [y < 4 ? "top" : "bottom"]: `${12.5 * (y < 4 ? y + 1 : 8 - y) + 1}%`,
  };
  const chooser = h("div", { class: "chooser", role: "group", "aria-label": `The crowd on ${square}`, style }, ...options);
  chooser.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.key === "Escape") grid.cell(square).focus();
    if (!step) return;
    // Or the page would step through the game.
    event.preventDefault();
    options.at((options.findIndex((option) => option === event.target) + step[0] + step[1]) % options.length)?.focus();
  });
  grid.element.append(chooser);
  options[0]?.focus({ preventScroll: true });
  return chooser;
}
