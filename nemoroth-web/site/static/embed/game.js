// <nemoroth-game>: a game to step through, in which the reader may try moves.

import { pairing } from "../game/details.js";
import { MoveList } from "../game/move-list.js";
import { actionsOf, boardKeys, followCommentArrows, stepping, variationKeys } from "../game/stepping.js";
import { endOf, pathTo, Tree } from "../game/tree.js";
import { call } from "../lib/api.js";
import { button, h, hasFocus } from "../lib/dom.js";
import { sentence, standing } from "../lib/words.js";
import { blaming } from "./attributes.js";
import { Reader } from "./reader.js";

/** @import { Read, View } from "../lib/types.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { Box } from "./box.js" */
/** @import { Wish } from "./embed.js" */

/**
 * @param {string} text
 * @param {string | undefined} fen
 * @param {string | undefined} rules
 */
async function readGame(text, fen, rules) {
  if (rules) await blaming("rules", call("position", { rules }));
  /** @type {View | undefined} */
  const start = fen ? await blaming("fen", call("position", { fen, rules })) : undefined;
  if (start && /\[\s*FEN\s/i.test(text)) throw new Error("the game has a FEN tag, so leave “fen” out");
  if (!start && !text.trim()) throw new Error("there is no game; put PGN inside the element, or give it a “fen”");
  /** @type {Read} */
  const { record, games, warnings } = await call("read", { text: start ? `[FEN "${start.fen}"]\n${text.trim() || "*"}` : text, rules });
  if (!record) throw new Error(`the text holds ${games} games; give each an element of its own`);
  return { tree: new Tree(record), warnings: warnings.map(sentence) };
}

/**
 * @param {Tree} tree
 * @param {string} ply a number, or "end"
 */
function nodeAt(tree, ply) {
  const line = [tree.root, ...pathTo(endOf(tree.root))];
  const node = line.at(ply === "end" ? -1 : Number(ply));
  if (!node) throw new Error(`“ply” must be at most ${line.length - 1}, the length of this game, not ${ply}`);
  return node;
}

/**
 * @param {Tree} tree
 * @param {View} view
 */
function heading(tree, { rules }) {
  const tag = (/** @type {string} */ name) => tree.tag(name);
  const names = pairing(tag);
  const details = [tag("Event"), tag("Result"), rules !== "standard" && `rules: ${rules.replaceAll(",", ", ")}`].filter(Boolean).join(" · ");
  return Boolean(names || details) && h("div", { class: "heading" }, h("div", {}, names && h("h2", {}, names), h("p", { class: "muted" }, details)));
}

/** @param {Reader} reader */
function forgetButton(reader) {
  const forget = button("Take back my moves", () => reader.forgetTries(), { icon: "undo" });
  reader.on(["edit"], () => {
    if (!reader.hasTried && hasFocus(forget)) /** @type {HTMLElement | null} */ (forget.closest(".embed"))?.focus({ preventScroll: true });
    forget.hidden = !reader.hasTried;
  });
  return forget;
}

/**
 * @param {Box} box
 * @param {Attributes} attributes
 * @param {Wish} wish
 */
export async function showGame(box, attributes, { text }) {
  const fen = attributes.text("fen");
  const rules = attributes.text("rules");
  const ply = attributes.matching("ply", /^(\d+|end)$/, "a number of half-moves, or end") ?? "0";
  const isFlipped = attributes.flag("flip");
  const overlays = { gazes: attributes.flag("gazes"), ranges: attributes.flag("ranges"), danger: attributes.flag("danger") };
  box.warn(attributes.unknown());
  const { tree, warnings } = await readGame(text, fen, rules);
  box.warn(warnings);
  const node = nodeAt(tree, ply);
  /** @type {View} */
  const view = await call("position", tree.game(node));

  const reader = new Reader(tree);
  const steps = stepping(reader);
  const moves = new MoveList(reader, `${standing(view)}. You may move for either side.`);
  const forget = forgetButton(reader);
  followCommentArrows(reader);
  reader.board.grid.setFlipped(isFlipped);
  reader.board.overlays.set(overlays);
  reader.show(node, view);
  box.showBoard({
    label: "A game of Nemoroth",
    board: reader.board.element,
    side: [heading(tree, view), h("div", { class: "controls" }, ...steps.buttons), h("section", { class: "sheet" }, moves.element), forget],
    keys: actionsOf([...steps.keys, ...variationKeys(reader), ...boardKeys(reader)]),
  });
}
