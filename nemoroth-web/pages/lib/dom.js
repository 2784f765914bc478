// Building elements. A string child is always text, never markup.

import { ICONS } from "./icons.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown) | Record<string, string | number>} Value */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (typeof value !== "object") element.setAttribute(name, value === true ? "" : String(value));
    else for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
  }
  fill(element, ...children);
  return element;
}

/**
 * An HTML element. `onclick` and the like take functions, and `style` takes an object.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * Fills the page's main area.
 * @param {Child[]} children
 */
export function mount(...children) {
  fill(/** @type {HTMLElement} */ (document.querySelector("main")), ...children);
  document.body.classList.toggle("staged", document.querySelector("main > .stage") !== null);
}

/** Scrolls back to the stage's first screen, which has the board, its caption and the top of its panel. */
export function revealBoard() {
  scrollTo(0, 0);
  document.querySelector(".side")?.scrollTo(0, 0);
}

/**
 * Whether the focus is on an element or inside it. The document does not see into a shadow root.
 * @param {Element} element
 */
export const hasFocus = (element) => element.contains(/** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement ?? null);

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * A button; a bare one shows only its icon.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: keyof typeof ICONS, bare?: boolean, primary?: boolean, key?: string}} look
 */
export function button(label, onclick, { icon: picture, bare, primary, key } = {}) {
  const title = key ? `${label} (${key})` : bare && label;
  const attributes = { type: "button", class: bare ? "bare" : primary && "primary", "aria-label": bare && label, title, onclick };
  return h("button", attributes, picture && icon(picture), !bare && h("span", {}, label));
}

let groups = 0;

/**
 * Radio buttons that look like one segmented button.
 * @template {string | number} T
 * @param {string} legend
 * @param {[T, ...Child[]][]} options each value with its label
 * @param {T} chosen
 * @param {(value: T) => unknown} onchange
 */
export function choice(legend, options, chosen, onchange) {
  const name = `choice-${groups++}`;
  const labels = options.map(([value, ...label]) => {
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onchange(value) });
    return h("label", {}, radio, h("span", {}, ...label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/**
 * Whether an event belongs to a text box or to a dialog, and not to the page.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const root = /** @type {Document | ShadowRoot} */ (target instanceof Node ? target.getRootNode() : document);
  return Boolean(root.querySelector("dialog[open]") ?? (target instanceof Element && target.closest("input:not([type=checkbox], [type=radio]), textarea")));
}

/**
 * Drops the second click of a double click, for buttons that change under the pointer.
 * @template {HTMLElement} E
 * @param {E} element
 */
export function singleClicks(element) {
  element.addEventListener("click", (event) => {
    if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button, a"))) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
  return element;
}

/**
 * Binds keys, named as in `KeyboardEvent.key`, except while the user types or a dialog is open.
 * @param {Record<string, () => unknown>} actions
 * @param {GlobalEventHandlers} scope where the focus must be
 */
export function shortcuts(actions, scope = document) {
  scope.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {Element} */ (event.target);
    const isTaken = isTyping(event) || target.closest("input[type=radio], select");
    const presses = [" ", "Enter"].includes(event.key) && target.closest("button, a, input, summary");
    const action = actions[event.key];
    if (!action || isTaken || presses) return;
    event.preventDefault();
    action();
  });
}
