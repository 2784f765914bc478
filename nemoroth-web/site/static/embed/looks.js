// The pages' styles and pictures, for a shadow root. Each file is fetched once, for all the boards of an article.

import { h } from "../lib/dom.js";

/** @type {Map<string, Promise<string>>} */
const texts = new Map();
/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/** @param {string} path */
async function download(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`the site lacks its file ${path}`);
  return response.text();
}

/** @param {string} path */
function textOf(path) {
  const text = texts.get(path) ?? download(path);
  texts.set(path, text);
  text.catch(() => texts.delete(path));
  return text;
}

/** @param {string} path */
export async function styleSheet(path) {
  const text = await textOf(path);
  let sheet = sheets.get(path);
  if (sheet) return sheet;
  sheet = new CSSStyleSheet();
  // A rem is the article's even in a shadow root, and many articles make it 10px.
  sheet.replaceSync(text.replace(/([\d.]+)rem\b/g, (_, rems) => `${16 * rems}px`));
  sheets.set(path, sheet);
  return sheet;
}

/**
 * A copy of a file of symbols. `<use>` reaches neither another origin nor out of a shadow root.
 * @param {string} path
 */
export async function artwork(path) {
  const { documentElement } = new DOMParser().parseFromString(await textOf(path), "image/svg+xml");
  return h("div", { class: "artwork", "aria-hidden": "true" }, documentElement);
}
