// The HTML that puts a board into an article: an element, or a frame for sites that allow no script.

import { fragment } from "./address.js";
import { h } from "./dom.js";
import { copyButton, textField } from "./text-field.js";
import { SITE } from "./transport.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes by their names in an address */

/** A server answers only its own pages, so an article needs a static site. */
const SOME_SITE = "https://example.org/nemoroth/";
const TITLES = { practice: "Checkmate practice", game: "A game of Nemoroth" };

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {string} text
 */
function elementText(tag, attributes, text) {
  const written = Object.entries(attributes).filter(([, value]) => value || value === 0).map(([field, value]) => {
    const name = field.replaceAll("_", "-");
    return value === true ? ` ${name}` : ` ${name}="${escaped(String(value)).replaceAll('"', "&quot;")}"`;
  });
  // In Markdown, a blank line would end the HTML.
  const content = text && `\n${escaped(text.trim()).replace(/\n(?=\n)/g, "&#10;")}\n`;
  return `<${tag}${written.join("")}>${content}</${tag}>`;
}

/**
 * @param {keyof typeof TITLES} kind
 * @param {Attributes} attributes
 */
export function snippets(kind, attributes, pgn = "") {
  const site = SITE ?? SOME_SITE;
  const fields = Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, value === true ? 1 : value]));
  const address = `${site}embed.html${fragment({ show: kind, ...fields, pgn })}`;
  const element = h("textarea", { readonly: true, rows: 4 }, `<script src="${site}elements.js" defer></script>\n${elementText(`nemoroth-${kind}`, attributes, pgn)}`);
  const frame = h("textarea", { readonly: true, rows: 3 }, `<iframe src="${address}" title="${TITLES[kind]}" width="560" height="520" loading="lazy" style="max-width: 100%; border: 0"></iframe>`);
  return h("details", { class: "snippets" },
    h("summary", {}, "Put it in an article"),
    h("div", { class: "stack" },
      !SITE && h("p", { class: "muted" }, `An article needs Nemoroth's static site. Put its address in place of ${SOME_SITE}.`),
      textField("Element", element, copyButton("element", element)),
      textField("Frame, where scripts are not allowed", frame, copyButton("frame", frame))));
}
