// Copying and saving a game as an address, a FEN, PGN or a picture.

import { keptWithAddress, readAddress, writeAddress } from "../lib/address.js";
import { call } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { placeIn } from "./library.js";
import { pictureButton } from "./picture.js";

/** @import { Session } from "./session.js" */

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function copyButton(label, box) {
  const copy = button(`Copy ${label}`, async () => {
    box.select();
    // A page that is served to another machine has no `navigator.clipboard`.
    if (!document.execCommand("copy")) return;
    const done = h("span", { class: "copied", role: "status" }, "Copied");
    copy.append(done);
    setTimeout(() => done.remove(), 1200);
  }, { icon: "copy", bare: true });
  return copy;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function saveButton(label, box) {
  return button(`Save ${label}`, () => download(`nemoroth.${label.toLowerCase()}`, box.value), { icon: "save", bare: true });
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {HTMLElement[]} buttons
 */
export function textField(label, box, ...buttons) {
  box.ariaLabel = label;
  box.spellcheck = false;
  return h("div", { class: "text-field" }, h("span", {}, label), ...buttons, box);
}

/**
 * Writes in the address what the running turn has taken off the clock.
 * It is done only when the address may be copied, or each second would fill the browser's history.
 * @param {Session} session
 */
export function putTimeInAddress({ entry }) {
  const spent = Math.floor(placeIn(entry.id).clock?.spent ?? 0);
  const fields = Object.fromEntries(readAddress() ?? []);
  if (entry.players?.clock) writeAddress({ ...fields, spent: spent > 0 && spent }, keptWithAddress());
}

/** @param {Session} session */
export async function share(session) {
  const { entry, view, board } = session;
  const written = await call("write", entry.record);
  putTimeInAddress(session);
  const address = h("input", { readonly: true, value: location.href });
  const fen = h("input", { readonly: true, value: view.fen });
  const pgn = h("textarea", { readonly: true, rows: 9 }, written.pgn);
  openDialog(
    "Share",
    textField("Address", address, copyButton("address", address)),
    textField("FEN", fen, copyButton("FEN", fen), saveButton("FEN", fen)),
    textField("PGN", pgn, copyButton("PGN", pgn), saveButton("PGN", pgn)),
    pictureButton(() => view.game, board.grid),
  );
}
