// Arranges what stands beside or under the board, so that the moves get the room.

import { fill, h } from "../lib/dom.js";

/** @import { Menu } from "./menu.js" */
/** @import { Tabs, Tool } from "./tabs.js" */

/**
 * @typedef {object} Parts
 * @property {Tool} engine
 * @property {HTMLElement} header of the move list
 * @property {HTMLElement} moves
 * @property {HTMLElement} tips
 * @property {HTMLElement} bar
 * @property {Menu} menu
 * @property {Tabs} tabs
 * @property {Tool[]} tools
 */

/** A low, wide window has room beside the board for two columns. */
const WIDE = matchMedia("(width >= 1200px) and (height >= 500px) and (aspect-ratio >= 19/10)");
/** There is room for only one thing at a time, so the moves and the engine get tabs too. */
const SMALL = matchMedia("(width < 820px), (height < 680px)");

/** @param {Parts} parts */
export function column({ engine, header, moves, tips, bar, menu, tabs, tools }) {
  const element = h("div", { class: "side" });
  const sheet = h("section", { class: "card sheet", "aria-label": "Game" }, moves);
  const movesTool = { name: "Moves", element: sheet };
  const tipTool = { name: "Tip", element: tips, badge: h("i", { class: "unread" }) };

  const isShared = () => SMALL.matches && !WIDE.matches;
  const shareTabs = () => tabs.setTools([movesTool, engine, ...tools, ...(tips.hasChildNodes() ? [tipTool] : [])], movesTool);

  function arrange() {
    if (isShared()) {
      element.dataset.layout = "shared";
      menu.list.prepend(header);
      fill(element, tabs.element, bar);
      shareTabs();
      return;
    }
    tabs.setTools(tools);
    sheet.prepend(header);
    element.dataset.layout = WIDE.matches ? "wide" : "tall";
    if (WIDE.matches) fill(element, h("div", {}, sheet, bar), h("div", {}, engine.element, tabs.element, tips));
    else fill(element, engine.element, tips, sheet, tabs.element, bar);
  }

  for (const query of [WIDE, SMALL]) query.addEventListener("change", arrange);
  new MutationObserver(() => isShared() && shareTabs()).observe(tips, { childList: true });
  arrange();
  return element;
}
