// Shows what one leap of a Ghast would do. The rules have worked it out: it comes with the position.

import { arrowOf } from "../grid/arrows.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Danger, Occupant, View } from "../lib/types.js" */

/**
 * The leap that leaves a piece the fewest flights, if any leap frightens it.
 * @param {View} view
 * @param {Occupant} piece
 */
function worstLeap(view, piece) {
  const dangers = piece.color && !piece.statue ? view.dangers[piece.color] : [];
  const escapes = (/** @type {Danger} */ danger) => (danger.trapped.includes(piece.square) ? -1 : (danger.flights[piece.square]?.length ?? 0));
  return dangers.filter((danger) => piece.square in danger.flights).sort((a, b) => escapes(a) - escapes(b))[0];
}

/**
 * Marks every piece that a leap would trap or, if one is selected, that piece's flights.
 * @param {Grid} grid
 * @param {View} [view] without one, the marks are taken away
 * @param {Occupant} [selected]
 */
export function markDanger(grid, view, selected) {
  const traps = Object.values(view?.dangers ?? {}).flat().filter((danger) => danger.trapped.length > 0);
  const worst = view && selected && worstLeap(view, selected);
  grid.mark("endangered", traps.flatMap((danger) => danger.trapped));
  grid.mark("flight", (selected && worst?.flights[selected.square]) ?? []);
  grid.arrows("danger", (worst ? [worst] : traps).map((danger) => arrowOf(danger.leap, { kind: "threat", weight: 0.7 })));
}

/**
 * A piece's danger in words.
 * @param {View} view
 * @param {Occupant} piece
 */
export function dangerWords(view, piece) {
  const worst = worstLeap(view, piece);
  if (!worst) return piece.color && !piece.statue ? "No leap of the enemy Ghast would frighten it." : "";
  const flights = worst.flights[piece.square] ?? [];
  const escape = flights.length > 0 ? `it can flee to ${flights.join(", ")}` : "it has no flight, but another move saves it";
  return `If the Ghast leaps to ${arrowOf(worst.leap).to}, ${worst.trapped.includes(piece.square) ? "it is trapped" : escape}.`;
}
