// The dialog for a move's comments and glyphs.

import { EVALUATIONS, MARKS, textAfter, withText } from "../game/notes.js";
import { extend, pathTo, placeOf, setComments } from "../game/tree.js";
import { openDialog } from "../lib/dialog.js";
import { button, choice, h } from "../lib/dom.js";

/** @import { Session } from "../game/session.js" */

/** What was typed and not saved, by its place, so that Escape loses nothing. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {Session} session */
export function annotate(session) {
  const { node, entry } = session;
  /**
   * @param {"comments" | "comments_before"} list
   * @param {string} text
   */
  const box = (list, text) => {
    const key = [entry.id, list, ...placeOf(node)].join();
    const element = h("textarea", { rows: list === "comments" ? 4 : 2, autofocus: list === "comments" }, unsaved.get(key) ?? text);
    element.addEventListener("input", () => unsaved.set(key, element.value));
    return { key, element };
  };
  const after = box("comments", textAfter(node));
  const before = box("comments_before", node.comments_before.join("\n"));

  /** The glyphs that the user has set, each with its family. @type {Map<object, number>} */
  const chosen = new Map();
  /**
   * @param {string} legend
   * @param {Record<number, [string, string]>} family
   * @param {number[]} order
   */
  const glyphs = (legend, family, order) => {
    /** @type {[number, HTMLElement][]} */
    const options = order.map((nag) => [nag, h("abbr", { title: family[nag]?.[1] }, family[nag]?.[0])]);
    return choice(legend, [[0, "None"], ...options], node.nags.find((nag) => nag in family) ?? 0, (nag) => chosen.set(family, nag));
  };

  async function save() {
    // A review may have ended since the dialog opened, so the move is found again.
    await session.edit(({ tree }) => {
      const present = extend(tree.root, pathTo(node));
      if (unsaved.has(after.key)) setComments(present, { comments: withText(present, after.element.value) });
      if (unsaved.has(before.key)) setComments(present, { comments_before: [before.element.value.trim()].filter(Boolean) });
      for (const [family, nag] of chosen) present.nags = [nag, ...present.nags.filter((other) => !(other in family))].filter(Boolean);
    });
    for (const { key } of [after, before]) unsaved.delete(key);
    dialog.close();
  }

  const field = (/** @type {string} */ label, /** @type {HTMLElement} */ input) => h("label", { class: "field" }, h("span", {}, label), input);
  const dialog = openDialog(
    `Comment on ${node.algebraic || "the first position"}`,
    node.parent && field("Before the move", before.element),
    field("Comment", after.element),
    node.parent && glyphs("Mark", MARKS, [3, 1, 5, 6, 2, 4]),
    node.parent && glyphs("Evaluation", EVALUATIONS, [18, 16, 14, 10, 13, 15, 17, 19]),
    button("Save", save, { primary: true }),
  );
}
