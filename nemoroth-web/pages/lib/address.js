// The address of a page, and what its entry in the browser's history holds beside it.

const VERSION = 1;
const HISTORY_VERSION = 2;

/** @typedef {Record<string, string | number | boolean | null | undefined>} Fields */

/**
 * The part of an address from `#`, without the empty fields.
 * @param {Fields} fields
 */
export function fragment(fields) {
  const given = Object.entries({ v: VERSION, ...fields }).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#${String(query).replace(/%2F|%2C|%3A/g, decodeURIComponent)}`;
}

/**
 * The address of one of the site's pages. The menu knows where they are.
 * @param {string} page
 * @param {Fields} [fields]
 */
export function addressOf(page, fields) {
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector(`.top nav a[data-page="${page}"]`));
  return link.href + (fields ? fragment(fields) : "");
}

/**
 * Opens a link to one of the pages here, whichever host it names. Returns whether the text is one.
 * @param {string} text
 */
export function followLink(text) {
  const [, name, fields] = text.trim().match(/^https?:\/\/[^\s#]*\/([a-z]*)(?:\.html)?(#(?:\S*&)?(?:v|fen|moves)=\S*)$/) ?? [];
  const page = name && name !== "index" ? name : "play";
  const isOurs = Boolean(fields && document.querySelector(`.top nav a[data-page="${page}"]`));
  if (isOurs) location.assign(addressOf(page) + fields);
  return isOurs;
}

/** The fields of this page's address, or `null` if it has none. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (Number(fields.get("v") ?? VERSION) > VERSION) throw new Error("this address is from a newer release of Nemoroth");
  return fields.size > 0 ? fields : null;
}

/** The fragment that this page opened with or last wrote. */
let ownFragment = location.hash;

/**
 * @param {Fields} fields
 * @param {unknown} [value] more than an address can hold, for `keptWithAddress`
 */
export function writeAddress(fields, value) {
  // The user has gone to another address, which is about to load. Writing over it would drop their link.
  if (location.hash !== ownFragment) return;
  try {
    history.replaceState({ version: HISTORY_VERSION, value }, "", fragment(fields));
    ownFragment = location.hash;
  } catch {
    // Safari refuses when a key is held down for long. The next change catches up.
  }
}

/** Leaves the present address for Back to return to. */
export const keepAddressForBack = () => history.pushState(null, "");

/** What was written with this address, after a reload or a step back in the browser's history. */
export const keptWithAddress = (version = HISTORY_VERSION) => (history.state?.version === version ? history.state.value : undefined);

// An address that the user changes is another page.
addEventListener("hashchange", () => location.reload());
