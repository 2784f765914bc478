// Copying and saving a game as an address, a FEN, PGN, a picture or a part of an article.

import { keptWithAddress, readAddress, writeAddress } from "../lib/address.js";
import { call } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { snippets } from "../lib/snippets.js";
import { copyButton, saveButton, textField } from "../lib/text-field.js";
import { placeIn } from "./library.js";
import { pictureButton } from "./picture.js";
import { isOnMainLine, pathTo } from "./tree.js";

/** @import { Session } from "./session.js" */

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
  const { entry, node, view, board } = session;
  const written = await call("write", entry.record);
  putTimeInAddress(session);
  const address = h("input", { readonly: true, value: location.href });
  const fen = h("input", { readonly: true, value: view.fen });
  const pgn = h("textarea", { readonly: true, rows: 9 }, written.pgn);
  const ply = pathTo(node).filter(isOnMainLine).length;
  openDialog(
    "Share",
    textField("Address", address, copyButton("address", address)),
    textField("FEN", fen, copyButton("FEN", fen), saveButton("FEN", fen)),
    textField("PGN", pgn, copyButton("PGN", pgn), saveButton("PGN", pgn)),
    pictureButton(() => view.game, board.grid),
    snippets("game", { ply: ply > 0 && ply, flip: board.grid.flipped, ...board.overlays.shown }, written.pgn),
  );
}
