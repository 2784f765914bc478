// One panel that several tools share, with a tab for each.

import { button, fill, h } from "../lib/dom.js";

/**
 * @typedef {object} Tool
 * @property {string} name on its tab
 * @property {HTMLElement} element
 * @property {HTMLElement} [badge] stands after the name
 * @property {string} [key] the page's key for it
 * @property {(isShown: boolean) => unknown} [onshow] hears when it comes into view and when it leaves
 */

export class Tabs {
  /** @type {Tool | undefined} */
  selected;
  /** @type {Map<Tool, HTMLElement>} */
  #tabs = new Map();
  /** @type {Tool | undefined} */
  #home;
  #list = h("div", { role: "tablist", "aria-label": "Tools", onkeydown: (event) => this.#walk(event) });
  #panel = h("div", { role: "tabpanel", id: "tool", tabindex: 0 });
  #fold = button("Hide the tool", () => this.#foldAway(), { icon: "close", bare: true });
  element = h("div", { class: "card tools" }, h("header", {}, this.#list, this.#fold), this.#panel);
  /** @type {Element | undefined} what last had the focus in the panel */
  #focused;

  constructor() {
    this.#panel.addEventListener("focusin", () => (this.#focused = document.activeElement ?? undefined));
    new MutationObserver(() => this.#keepFocus()).observe(this.#panel, { childList: true, subtree: true });
  }

  /** A tool's buttons often give way to its answer. The panel then takes the focus, which would be lost. */
  #keepFocus() {
    if (!this.#focused || this.#focused.isConnected) return;
    this.#focused = undefined;
    if (document.activeElement === document.body) this.#panel.focus({ preventScroll: true });
  }

  /**
   * @param {Tool[]} tools
   * @param {Tool} [home] shown when no other is; without one, the panel folds down to its tabs
   */
  setTools(tools, home) {
    this.#tabs = new Map(tools.map((tool, index) => [tool, this.#tab(tool, index)]));
    this.#home = home;
    fill(this.#list, ...this.#tabs.values());
    this.select(tools.find((tool) => tool === this.selected));
  }

  /**
   * @param {Tool} tool
   * @param {number} index
   */
  #tab(tool, index) {
    const attributes = { type: "button", role: "tab", id: `tab-${index}`, "aria-controls": this.#panel.id, title: tool.key && `${tool.name} (${tool.key})` };
    const tab = h("button", attributes, tool.name, tool.badge);
    tab.addEventListener("click", () => this.select(tool));
    // A click takes no focus, so that the arrow keys go on stepping through the moves.
    tab.addEventListener("mousedown", (event) => event.preventDefault());
    return tab;
  }

  /** @param {Tool} [tool] */
  select(tool = this.#home) {
    const before = this.selected;
    const tab = tool && this.#tabs.get(tool);
    this.selected = tool;
    for (const one of this.#tabs.values()) one.ariaSelected = String(one === tab);
    this.#makeTabStop(tab ?? this.#list.firstElementChild);
    this.#panel.hidden = !tool;
    this.#fold.hidden = !tool || Boolean(this.#home);
    if (tab) this.#panel.setAttribute("aria-labelledby", tab.id);
    if (tool === before) return;
    fill(this.#panel, tool?.element);
    this.#panel.scrollTop = 0;
    before?.onshow?.(false);
    tool?.onshow?.(true);
  }

  /** @param {Tool} tool */
  toggle(tool) {
    this.select(tool === this.selected ? undefined : tool);
  }

  #foldAway() {
    const tab = this.selected && this.#tabs.get(this.selected);
    if (this.#fold.matches(":focus-visible")) tab?.focus();
    this.select();
  }

  /** @param {Element | null | undefined} tab */
  #makeTabStop(tab) {
    for (const one of this.#tabs.values()) one.tabIndex = one === tab ? 0 : -1;
  }

  /**
   * Moves only the focus, since showing a tool may start a search. Enter or Space shows it.
   * @param {KeyboardEvent} event
   */
  #walk(event) {
    const tabs = [...this.#tabs.values()];
    const present = tabs.findIndex((tab) => tab === event.target);
    const wanted = { ArrowLeft: present - 1, ArrowRight: present + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const tab = tabs.at(wanted % tabs.length);
    this.#makeTabStop(tab);
    tab?.focus();
  }
}
