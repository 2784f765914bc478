// What a turn did and what it demands, in full and in brief, and the order in which the board shows it.

import { sentence } from "../lib/words.js";

/** @import { Effect, Played, View } from "../lib/types.js" */

/** The board shows these well enough. */
const OBVIOUS = ["moved", "screamed", "ichor_laid", "ichor_dried"];
const PUSHES = ["pushed", "pushed_off"];
const MOTIONS = ["moved", "screamed", ...PUSHES];
/** These wait for the pushes, so a push that follows one belongs to a later step of a clockwise scream. */
const TRANSFORMATIONS = ["petrified", "dissolved"];
const LOSSES = ["pushed_off", "engulfed", "dissolved"];

/** How a tally names what became of pieces. */
const FATES = { pushed_off: "off the board", engulfed: "engulfed", destroyed: "destroyed", dissolved: "dissolved", petrified: "petrified", promoted: "promoted" };

/** @param {string[]} squares */
const listed = (squares) => new Intl.ListFormat("en-GB").format(new Set(squares));

/** @param {Played} turn */
export const isScream = ({ from, to }) => from === to;

/**
 * All that a turn did beyond the obvious.
 * @param {Played} turn
 */
export const inFull = ({ effects }) => effects.filter(({ kind }) => !OBVIOUS.includes(kind)).map(({ text }) => sentence(text)).join(" ");

/**
 * "5 pushed, 2 off the board, 1 petrified."
 * @param {Played} turn
 */
export function inBrief({ effects }) {
  const pushes = effects.filter(({ kind }) => PUSHES.includes(kind)).length;
  const fates = Object.entries(FATES).map(([fate, words]) => ({ words, number: effects.filter(({ kind }) => kind === fate).length }));
  const tally = [{ words: "pushed", number: pushes }, ...fates].filter(({ number }) => number > 0);
  return tally.length > 0 ? sentence(tally.map(({ number, words }) => `${number} ${words}`).join(", ")) : "";
}

/**
 * What each compelled piece must do.
 * @param {View} view
 */
export const demands = ({ compelled }) => [...new Set(compelled.map(({ text }) => sentence(text)))];

/**
 * What the one compelled piece must do or, if there are more, their squares by cause.
 * @param {View} view
 */
export function demandsInBrief(view) {
  if (demands(view).length < 2) return demands(view).join("");
  const causes = [
    { name: "Near the Ghast", pieces: view.compelled.filter((one) => one.ghast) },
    { name: "On ichor", pieces: view.compelled.filter((one) => one.on_ichor) },
    { name: "In a crowd", pieces: view.compelled.filter((one) => one.crowded) },
  ];
  return causes.filter(({ pieces }) => pieces.length > 0).map(({ name, pieces }) => `${name}: ${listed(pieces.map((one) => one.square))}.`).join(" ");
}

/**
 * Which of its own pieces a turn would leave compelled.
 * @param {View} after
 */
export function leftCompelled({ pieces, turn }) {
  const squares = pieces.filter((piece) => piece.compelled && piece.color !== turn).map((piece) => piece.square);
  return squares.length > 0 ? `It leaves you compelled on ${listed(squares)}.` : "";
}

/**
 * The marks that show a scream without movement: an arrow for each push, and the squares on which pieces were lost.
 * @param {Played | null | undefined} turn
 */
export function traces(turn) {
  const effects = turn && isScream(turn) ? turn.effects : [];
  return {
    pushes: effects.flatMap(({ square, to }) => (to ? [{ from: square, to }] : [])),
    lost: effects.filter(({ kind }) => LOSSES.includes(kind)).map(({ square }) => square),
  };
}

/**
 * Each effect with the beat on which it starts: pieces move, and what comes of that follows a beat later.
 * @param {Effect[]} effects
 */
export function inBeats(effects) {
  let motionBeat = 0;
  let isStepOver = false;
  return effects.map((effect) => {
    const isMotion = MOTIONS.includes(effect.kind);
    if (isMotion && isStepOver) motionBeat += 2;
    isStepOver = !isMotion && (isStepOver || TRANSFORMATIONS.includes(effect.kind));
    return { ...effect, beat: isMotion ? motionBeat : motionBeat + 1 };
  });
}
