// Animates what a turn did, over a grid that already shows its result.

import { animate } from "../grid/grid.js";
import { h } from "../lib/dom.js";
import { figure } from "./scene.js";
import { inBeats, isScream } from "./story.js";

/** @import { Grid } from "../grid/grid.js" */
/** @import { Played } from "../lib/types.js" */

const MOVE_BEAT_MS = 200;
/** A scream moves several pieces at once, which takes longer to follow. */
const SCREAM_BEAT_MS = 350;
const SHRINK = [{ opacity: 1 }, { opacity: 0, scale: 0.2, rotate: "40deg" }];
const FADE = [{ opacity: 1 }, { opacity: 0 }];
const GROW = [{ scale: 0.2, opacity: 0 }, { scale: 1, opacity: 1 }];

/**
 * Shows an element on a square for the length of its animation.
 * @param {Element} cell
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function flash(cell, element, frames, timing) {
  const animation = animate(element, frames, timing);
  if (!animation) return;
  element.classList.replace("figure", "ghost");
  cell.append(element);
  animation.onfinish = animation.oncancel = () => element.remove();
}

/**
 * @param {Element} cell
 * @param {string} kind
 * @param {number} scale
 * @param {KeyframeAnimationOptions} timing
 */
const ripple = (cell, kind, scale, timing) =>
  flash(cell, h("span", { class: `ripple ${kind}` }), [{ scale: 0.4, opacity: 0 }, { opacity: 0.9, offset: 0.15 }, { scale, opacity: 0 }], timing);

/**
 * The figures on a square that a piece may have become.
 * @param {Element} cell
 * @param {string} piece
 */
function successors(cell, piece) {
  const letter = piece.slice(-1);
  const promoted = { H: "Z", h: "z" }[letter] ?? letter;
  return [...cell.querySelectorAll(`.figure:is([data-piece$="${letter}"], [data-piece="${promoted}"])`)];
}

/**
 * @param {Grid} grid
 * @param {Played} turn
 * @param {{hasArrived?: boolean, beatMs?: number}} manner whether the mover is already shown on its square, and the pace
 * @returns {number} how many milliseconds it takes
 */
export function showEffects(grid, turn, { hasArrived = false, beatMs = isScream(turn) ? SCREAM_BEAT_MS : MOVE_BEAT_MS }) {
  const effects = inBeats(turn.effects);
  const motion = (/** @type {number} */ beat) => ({ delay: beat * beatMs, duration: beatMs });
  const change = (/** @type {number} */ beat) => ({ delay: beat * beatMs, duration: 2 * beatMs, easing: "ease-out" });

  /**
   * Shows a piece as it was until its fate, which may meet it at the end of a push.
   * @param {string} piece
   * @param {string} square
   * @param {Keyframe[]} frames
   * @param {number} beat
   */
  function vanish(piece, square, frames, beat) {
    const ghost = figure(piece);
    flash(grid.cell(square), ghost, frames, change(beat));
    const arrival = effects.find((effect) => effect.to === square && effect.piece === piece);
    if (arrival && !hasArrived) grid.slide(ghost, arrival.square, square, motion(arrival.beat));
  }

  for (const { kind, piece, square, to, beat } of effects) {
    const cell = grid.cell(square);
    if (kind === "ichor_laid") animate(cell.querySelector(".ichor"), GROW, change(0));
    if (!piece) continue;
    switch (kind) {
      case "moved":
      case "pushed":
        if (!to || hasArrived) break;
        grid.slide(successors(grid.cell(to), piece).find((one) => one.getAnimations().length === 0), square, to, motion(beat));
        break;
      case "screamed":
        for (const start of [0, 0.3, 0.6]) ripple(cell, "scream", 3.2, change(start));
        break;
      case "pushed_off": {
        const screamer = grid.place(turn.from);
        const { x, y } = grid.place(square);
        flash(cell, figure(piece), [{}, { translate: `${(x - screamer.x) * 60}% ${(y - screamer.y) * 60}%`, opacity: 0, scale: 0.5 }], change(beat));
        break;
      }
      case "engulfed":
      case "destroyed":
      case "dissolved":
        vanish(piece, square, SHRINK, beat);
        break;
      case "petrified":
      case "promoted":
        ripple(cell, kind, 1.6, change(beat));
        vanish(piece, square, FADE, beat);
        break;
      case "mummy_left":
        animate(successors(cell, piece)[0], GROW, change(beat));
        break;
    }
  }
  return (Math.max(...effects.map(({ beat }) => beat)) + 2) * beatMs;
}
