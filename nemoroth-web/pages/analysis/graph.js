// The graph of a review: White's chance after each ply, with the mistakes marked.

import { fill, h, svg } from "../lib/dom.js";
import { BADGE, placeBadges } from "./badges.js";

/** @import { Review } from "../lib/types.js" */

/** @type {Record<string, string>} */
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Review} review
 * @param {(ply: number) => string} describe
 * @param {(ply: number) => unknown} pick
 */
export function drawGraph({ plies, turning_points }, describe, pick) {
  const last = Math.max(1, plies.length - 1);
  const points = plies.map(({ white_chance }, ply) => `${ply},${(1 - white_chance).toFixed(3)}`).join(" ");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", role: "img", "aria-label": "White's chance of winning, move by move" },
    svg("polygon", { points: `0,1 ${points} ${last},1` }),
    svg("path", { d: `M0 .5H${last}` }),
    svg("polyline", { points }),
  );
  const mistakes = plies.flatMap(({ judgement, white_chance }, ply) => (judgement ? [{ ply, judgement, white_chance }] : []));
  // Every mistake has a notch, and a turning point a badge too. A review that a release stored names none.
  const badged = mistakes.filter(({ ply }) => turning_points?.some((point) => point.ply === ply) ?? true);
  const notches = mistakes.map(({ ply, judgement }) => h("u", { class: judgement, style: { left: `${(100 * ply) / last}%` } }));
  const cursor = h("i");
  const badges = h("div");
  const element = h("div", { class: "graph" }, picture, cursor, ...notches, badges);
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = element;
    const wishes = badged.map(({ ply, judgement, white_chance }) =>
      ({ ply, judgement, x: (width * ply) / last, y: height * (1 - white_chance), rank: Object.keys(MARKS).indexOf(judgement) }));
    fill(badges, ...placeBadges(wishes, width, height).map(({ ply, judgement, x, y }) => {
      const style = { left: `${x}px`, top: `${y}px`, width: `${BADGE.width}px`, height: `${BADGE.height}px` };
      return h("b", { class: judgement, style, "data-ply": ply }, MARKS[judgement]);
    }));
  }).observe(element);
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, width } = element.getBoundingClientRect();
    const nearest = Math.min(plies.length - 1, Math.max(0, Math.round(((event.clientX - left) / width) * last)));
    // A badge is wider than its ply.
    const ply = Number(document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-ply") ?? nearest);
    element.title = describe(ply);
    if (event.buttons === 1) pick(ply);
  };
  element.addEventListener("pointerdown", point);
  element.addEventListener("pointermove", point);
  /** @param {number} ply -1 for none */
  const showPly = (ply) => {
    cursor.hidden = ply < 0;
    cursor.style.left = `${(100 * ply) / last}%`;
  };
  return { element, showPly };
}
