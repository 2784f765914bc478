// Reads the text of the attribute `pictures`.

/** @typedef {{name: string, color?: string, address: string}} Listed with no colour, it is for both sides */

/** A name may hold spaces and an address commas, so only a space ends an address. */
const PAIR = /^(?:(white|black)[-_\s]+)?([^=]+?)\s*=\s*(\S+?)(?:\s*[,;])?(?:\s+|$)/i;

/**
 * @param {string} text
 * @param {string} base
 */
export function listPictures(text, base) {
  /** @type {Listed[]} */
  const pictures = [];
  let rest = text.trim();
  while (rest) {
    const [pair = "", color, name, address] = rest.match(PAIR) ?? [];
    if (!name || !address || !URL.canParse(address, base)) {
      throw new Error(`“pictures” must be pairs such as white-rook=rook.png, with %20 for a space in an address, not “${rest}”`);
    }
    pictures.push({ name, color: color?.toLowerCase(), address: new URL(address, base).href });
    rest = rest.slice(pair.length);
  }
  return pictures;
}
