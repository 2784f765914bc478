// Which picture a chess or fairy piece gets, and what it is called.

import { svg } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Named, Stats } from "./types.js" */

export const ARTWORK = new URL("chess.svg", import.meta.url).href;
/** The pieces that have a picture of their own. */
export const DRAWN = ["queen", "rook", "bishop", "knight", "archbishop", "chancellor", "amazon", "nightrider", "commoner", "champion", "wizard", "camel", "zebra"];
const SHOGI = ["gold", "silver", "lance", "dragon-horse", "dragon-king"];

/** @type {Named} */
export const KING = { name: "king", betza: "K" };

/**
 * @param {Named & {letter?: string}} piece
 * @param {Color} color
 * @param {string} file holds the pictures; it is empty if they are beside the figure
 */
export function figure({ name, letter = name?.charAt(0).toUpperCase() ?? "X" }, color = "white", file = ARTWORK) {
  const hasOwn = [...DRAWN, KING.name, "pawn"].includes(name);
  const picture = hasOwn ? name : SHOGI.includes(name ?? "") ? "general" : "fairy";
  const attributes = { class: `figure man ${color}`, viewBox: "0 0 45 45", "data-piece": color === "white" ? letter : letter.toLowerCase(), "aria-hidden": "true" };
  const initial = !hasOwn && svg("text", { x: 22.5, y: picture === "fairy" ? 24.3 : 27.5 }, letter);
  return svg("svg", attributes, svg("use", { href: `${file}#chess-${picture}` }), initial);
}

/** @param {Named} piece */
export const nameOf = ({ name, betza }) => name?.replace("-", " ") ?? betza;

/** @param {Named} piece */
export const titleOf = (piece) => (piece.name ? capital(nameOf(piece)) : piece.betza);

/**
 * "king, bishop and knight"
 * @param {Named[]} pieces
 */
function army(pieces) {
  const [first = "", ...others] = pieces.map(nameOf);
  const areAlike = others.length > 0 && others.every((name) => name === first) && [...DRAWN, "pawn"].includes(first);
  const names = ["king", ...(areAlike ? [`${others.length > 1 ? "three" : "two"} ${first}s`] : pieces.map(nameOf))];
  return pieces.length > 0 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : "a bare king";
}

/** @param {Stats} stats */
export const attackers = ({ legend }) => capital(army(legend));

/** @param {Stats} stats */
export const defenders = (stats) => army(stats.defenders);

/** @param {Stats} stats */
export const menOf = (stats) => [...stats.legend, ...stats.defenders, ...stats.promotions];

/**
 * "X = barc", for the letters that chess does not have.
 * @param {Stats} stats
 */
export function key(stats) {
  const fairies = menOf(stats).filter(({ letter }) => !"QRBNP".includes(letter));
  return [...new Set(fairies.map((piece) => `${piece.letter} = ${nameOf(piece)}`))].join(", ");
}
