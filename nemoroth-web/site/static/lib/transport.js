// How a call reaches the handlers on the static site, where they run in workers.

import { Nemoroth, NemorothError } from "../engine/nemoroth.js";

/** @import { Send } from "./types.js" */

/** @type {string | undefined} */
export const SITE = new URL("../..", import.meta.url).href;

const nemoroth = new Nemoroth();

// The engine loads while the page's other modules do. If it cannot, the page's own call says so.
nemoroth.call("position").catch(() => {});

/** @type {Send} */
export async function send(name, request, options) {
  try {
    return { result: await nemoroth.call(name, request, options) };
  } catch (error) {
    if (error instanceof NemorothError) return { error };
    throw error;
  }
}
