// An author's own pictures for pieces, as in `champion=champion.svg black-king=king.png`.

import { call } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { figure, KING, menOf } from "../practice/artwork.js";
import { blaming } from "./attributes.js";
import { listPictures } from "./picture-list.js";

/** @import { Draw, Named, Stats } from "../practice/types.js" */
/** @import { Listed } from "./picture-list.js" */

/** @typedef {Listed & {piece: Named}} Picture */

/**
 * @param {Named} one
 * @param {Named} other
 */
const isSame = (one, other) => (one.name || other.name ? one.name === other.name : one.betza === other.betza);

/**
 * @param {Listed} listed
 * @returns {Promise<Picture>}
 */
async function withPiece(listed) {
  const piece = listed.name.toLowerCase() === KING.name ? KING : await blaming("pictures", call("endgame-piece", { piece: listed.name }));
  return { ...listed, piece };
}

/**
 * @param {string} text
 * @param {string} base
 */
export const readPictures = (text, base) => Promise.all(listPictures(text, base).map(withPiece));

/**
 * Draws with the pictures that load, and with the usual ones where none does.
 * @param {Picture[]} pictures
 * @param {Stats} stats
 * @param {(warning: string) => unknown} warn
 * @returns {Draw}
 */
export function drawWith(pictures, stats, warn) {
  /** @type {Set<Picture>} */
  const failed = new Set();
  for (const picture of pictures) {
    const onerror = () => {
      failed.add(picture);
      warn(`The picture ${picture.address} could not be loaded.`);
    };
    if ([KING, ...menOf(stats)].some((man) => isSame(man, picture.piece))) h("img", { onerror, src: picture.address });
    else warn(`“pictures” has ${picture.name}, which is no piece of this ending. Name it as in “pieces”.`);
  }
  return (piece, color = "white") => {
    const usual = figure(piece, color, "");
    const fitting = pictures.filter((picture) => !failed.has(picture) && isSame(picture.piece, piece));
    const own = fitting.find((picture) => picture.color === color) ?? fitting.find((picture) => !picture.color);
    if (!own) return usual;
    const shapes = [...usual.children];
    usual.replaceChildren(svg("image", { href: own.address, width: 45, height: 45, onerror: () => usual.replaceChildren(...shapes) }));
    return usual;
  };
}
