// An author's own pictures for pieces, as in `champion=champion.svg black-king=king.png`.

import { call } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { figure, KING, menOf } from "../practice/artwork.js";
import { blaming } from "./attributes.js";

/** @import { Draw, Named, Stats } from "../practice/types.js" */

/** @typedef {{name: string, piece: Named, color?: string, address: string}} Picture with no colour, it is for both sides */

/**
 * @param {Named} one
 * @param {Named} other
 */
const isSame = (one, other) => (one.name || other.name ? one.name === other.name : one.betza === other.betza);

/**
 * @param {string} item
 * @param {string} base
 * @returns {Promise<Picture>}
 */
async function readPicture(item, base) {
  const [, color, name, address] = item.match(/^(?:(white|black)-)?([^=]+)=(.+)$/i) ?? [];
  if (!name || !address || !URL.canParse(address, base)) throw new Error(`“pictures” must be pairs such as white-rook=rook.png, with spaces between them, not “${item}”`);
  const piece = name.toLowerCase() === KING.name ? KING : await blaming("pictures", call("endgame-piece", { piece: name }));
  return { name, piece, color: color?.toLowerCase(), address: new URL(address, base).href };
}

/**
 * @param {string} text
 * @param {string} base
 */
export const readPictures = (text, base) => Promise.all(text.split(/\s+/).filter(Boolean).map((item) => readPicture(item, base)));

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
