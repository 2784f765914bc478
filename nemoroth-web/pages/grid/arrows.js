// Arrows over a grid, in units of one square.

import { svg } from "../lib/dom.js";

/**
 * From a square to itself, it is a ring. The weight is 1 by default.
 * @typedef {{from: string, to: string, kind?: "best" | "other" | "push" | "own" | "threat" | "green" | "red" | "yellow" | "blue", weight?: number}} Arrow
 */

/**
 * @param {Arrow & {layer?: string}} arrow
 * @param {{x: number, y: number}} start
 * @param {{x: number, y: number}} end
 */
export function drawArrow({ from, to, kind = "best", weight = 1, layer }, start, end) {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const transform = `translate(${start.x + 0.5} ${start.y + 0.5}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  const shared = { class: `arrow ${kind}`, "data-arrow": from + to, "data-layer": layer, transform };
  if (from === to) return svg("circle", { ...shared, r: 0.44, "stroke-width": 0.09 * weight });
  const tail = 0.22;
  const tip = Math.hypot(dx, dy) - 0.1;
  const shaft = 0.08 * weight;
  const barb = 0.1 + 0.14 * weight;
  const neck = tip - 0.14 - 0.22 * weight;
  return svg("path", { ...shared, d: `M${tail} ${-shaft}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${shaft}H${tail}a${shaft} ${shaft} 0 0 1 0 ${-2 * shaft}z` });
}

/**
 * The arrow of a move in coordinate form, on a board of any size.
 * @param {string} move
 * @param {Omit<Arrow, "from" | "to">} look
 * @returns {Arrow}
 */
export function arrowOf(move, look = {}) {
  const [from = "", to = ""] = move.match(/[a-z]\d+/g) ?? [];
  return { from, to, ...look };
}
