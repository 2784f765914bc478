// The bar under a page's moves: stepping, typing a move, and the list of keys.

import { openDialog } from "../lib/dialog.js";
import { button, h, shortcuts } from "../lib/dom.js";
import { actionsOf, boardKeys, stepping } from "./stepping.js";

/** @import { Session } from "./session.js" */
/** @import { Key } from "./stepping.js" */

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

/** @param {Session["board"]} board */
export function moveBox(board) {
  const attributes = { placeholder: "Type a move", "aria-label": "Type a move", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", attributes);
  input.addEventListener("keydown", async (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "Enter" || !input.value.trim()) return;
    if (await board.attempt(input.value)) input.value = "";
    else input.select();
  });
  return input;
}

/** @param {Key[]} keys */
function showKeys(keys) {
  const rows = keys.flatMap(([key, description]) => [h("dt", {}, h("kbd", {}, KEY_NAMES[key] ?? key)), h("dd", {}, description)]);
  const onBoard = "Tab reaches the board. There the arrow keys walk, Enter picks a piece or its square, and Escape lets go.";
  openDialog("Keys", h("dl", { class: "keys" }, ...rows), h("p", { class: "muted" }, `${onBoard} The right mouse button draws arrows.`));
}

/**
 * The bar of buttons. It also binds their keys, and the page's own.
 * @param {Session} session
 * @param {Key[]} ownKeys
 */
export function controls(session, ownKeys) {
  const steps = stepping(session);
  const box = moveBox(session.board);
  /** @type {Key[]} */
  const keys = [...steps.keys, ...ownKeys, ["m", "Type a move", () => box.focus()], ...boardKeys(session), ["?", "This list", () => showKeys(keys)]];
  shortcuts(actionsOf(keys));
  const help = button("Keys", () => showKeys(keys), { icon: "help", bare: true, key: "?" });
  return h("div", { class: "controls" }, ...steps.buttons, box, help);
}
