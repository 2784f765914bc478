// The head of the move list: whose game it is, and what can be done to the present move.

import { askForDetails, pairing } from "../game/details.js";
import { isOnMainLine, promote, remove } from "../game/tree.js";
import { confirm } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { rulesName, STANDARD } from "../lib/rules.js";
import { annotate } from "./comment.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export const makeMainLine = (session) => session.edit(({ node }) => promote(node));

/** @param {Session} session */
export function deleteMove(session) {
  const { node, tree } = session;
  const { parent, children, comments, comments_before, algebraic } = node;
  const cut = () =>
    session.edit((draft) => {
      remove(draft.node);
      draft.node = draft.node.parent ?? draft.node;
    });
  // Undo ends with the page, so more than one bare move is worth a question.
  const isMuch = parent && children.length + comments.length + comments_before.length > 0;
  // A variation cannot stand without a move to vary, so the first one takes the deleted move's place.
  const heir = isOnMainLine(node) && parent?.children[1];
  if (!isMuch && !heir) return cut();
  const consequence = heir ? `The variation ${tree.prefix(heir.ply, true)}${heir.algebraic} will become the main line.` : undefined;
  return confirm(`Delete ${algebraic}${isMuch ? " and all that follows it" : ""}?`, "Delete", cut, consequence);
}

/** @param {Session} session */
export function sheetHeader(session) {
  const rename = () => askForDetails(session.tree, false, (change) => session.edit(({ tree }) => change(tree)));
  const title = h("button", { type: "button", class: "title", title: "Name and players", onclick: rename });
  const up = button("Make this the main line", () => makeMainLine(session), { icon: "promote", bare: true, key: "p" });
  const note = button("Comment", () => annotate(session), { icon: "comment", bare: true, key: "c" });
  const cut = button("Delete from here", () => deleteMove(session), { icon: "trash", bare: true, key: "Delete" });
  session.on(["step"], () => {
    const tag = (/** @type {string} */ name) => session.tree.tag(name);
    const name = [pairing(tag), tag("Result"), tag("Event")].filter(Boolean).join(" · ") || "Unnamed";
    title.textContent = session.view.rules === STANDARD ? name : `${name} · ${rulesName(session.view.rules)}`;
    up.ariaDisabled = String(isOnMainLine(session.node));
    cut.ariaDisabled = String(!session.node.parent);
  });
  return h("header", { class: "sheet-header" }, title, session.history.undoButton, session.history.redoButton, up, note, cut);
}
