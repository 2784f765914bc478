// How a square of Nemoroth looks. The pictures are those of the SVG diagrams, which the page holds.

import { h, icon, svg } from "../lib/dom.js";
import { described } from "../lib/words.js";

/** @import { Color, Occupant, Scene } from "../lib/types.js" */
/** @import { Content } from "../grid/grid.js" */

/** @typedef {{gazes: boolean, ranges: boolean, danger?: boolean}} Overlays */

/** @type {Color[]} */
const COLORS = ["white", "black"];

/**
 * A piece's picture, for a board or for running text.
 * @param {string} piece as in a FEN: `H`, `ph`, `dL`, `M`
 * @param {boolean} compelled
 */
export function figure(piece, compelled = false) {
  const badge = compelled && svg("use", { class: "compelled", href: "#nemoroth-compelled" });
  const attributes = { class: "figure", viewBox: "0 0 45 45", "data-piece": piece, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#nemoroth-piece-${piece}` }), badge);
}

export const ichorPicture = () =>
  svg("svg", { class: "ichor", viewBox: "0 0 45 45", "aria-hidden": "true" }, svg("use", { href: "#nemoroth-ichor" }));

/**
 * Every occupant of a square; those of a crowd share it.
 * @param {Occupant[]} occupants
 */
function figures(occupants) {
  const columns = Math.ceil(Math.sqrt(occupants.length));
  const rows = Math.max(2, Math.ceil(occupants.length / columns));
  const size = occupants.length === 2 ? 68 : 224 / (columns + rows);
  const across = (100 - size) / Math.max(1, columns - 1);
  const down = (100 - size) / (rows - 1);
  return occupants.map((occupant, index) => {
    const picture = figure(occupant.piece, occupant.compelled);
    if (occupants.length === 1) return picture;
    const row = occupants.length === 2 ? index : Math.floor(index / columns);
    const column = occupants.length === 3 && index === 2 ? 0.7 : index % columns;
    Object.assign(picture.style, { width: `${size}%`, height: `${size}%`, left: `${column * across}%`, top: `${row * down}%` });
    return picture;
  });
}

/**
 * The sides of a square on which a range ends.
 * @param {string} square
 * @param {string[]} range
 */
function edges(square, range) {
  /** @type {[string, number, number][]} */
  const sides = [["north", 0, 1], ["south", 0, -1], ["west", -1, 0], ["east", 1, 0]];
  const beyond = (/** @type {number} */ files, /** @type {number} */ ranks) =>
    String.fromCharCode(square.charCodeAt(0) + files, square.charCodeAt(1) + ranks);
  return sides.filter(([, files, ranks]) => !range.includes(beyond(files, ranks))).map(([side]) => side).join(" ");
}

/**
 * @param {Scene} scene
 * @param {string} square
 * @param {Overlays} overlays
 * @returns {Content}
 */
export function content(scene, square, overlays) {
  const occupants = scene.pieces.filter((occupant) => occupant.square === square);
  const ichor = scene.ichor[square];
  const gazes = COLORS.filter((color) => overlays.gazes && scene.gazes?.[color].includes(square));
  const ranges = COLORS.filter((color) => overlays.ranges && scene.ranges?.[color].includes(square));
  const outlines = ranges.map((color) => `range ${color} ${edges(square, scene.ranges?.[color] ?? [])}`);
  const crowded = occupants.length > 1;
  const label = [
    ...occupants.map((occupant, index) => (crowded && index === 0 ? "a crowd: " : "") + described(occupant)),
    ichor && `ichor ${ichor}`,
    ...gazes.map((color) => `in the ${color} Basilisk's gaze`),
    ...ranges.map((color) => `in the ${color} Ghast's range`),
  ].filter(Boolean).join(", ");
  const place = occupants.length === 0 ? "alone" : occupants.length > 3 ? "amid" : "beside";
  const build = () => [
    crowded && h("span", { class: "crowd" }),
    ...outlines.map((name) => h("span", { class: name })),
    gazes.length > 0 && h("span", { class: "gaze" }, icon("gaze")),
    Boolean(ichor) && ichorPicture(),
    ...figures(occupants),
    Boolean(ichor) && h("span", { class: `ichor-count ${place}` }, String(ichor)),
  ];
  return { key: label + outlines.join(), label, build };
}

/**
 * A scene with one piece put down on another square, and nothing else changed.
 * @param {Scene} scene
 * @param {Occupant} piece
 * @param {string} square
 * @returns {Scene}
 */
export function carried(scene, piece, square) {
  const others = scene.pieces.filter((one) => one !== piece && one.square !== square);
  return { ...scene, pieces: [...others, { ...piece, square, compelled: false }] };
}
