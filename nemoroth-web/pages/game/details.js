// What an entry is called, and the dialog that changes that.

import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { endOf, pathTo } from "./tree.js";

/** @import { Tree } from "./tree.js" */

const LABELS = { Event: "Name", White: "White", Black: "Black", Date: "Date" };
const RESULTS = ["*", "1-0", "0-1"];

/**
 * "Anna – Ben", if either is known.
 * @param {(name: string) => string | undefined} tag
 */
export const pairing = (tag) => (tag("White") ?? tag("Black")) && `${tag("White") ?? "White"} – ${tag("Black") ?? "Black"}`;

/**
 * @param {Tree} tree
 * @param {string} name
 * @param {string} value
 */
function setDetail(tree, name, value) {
  if (name === "Result") tree.declareResult(value);
  else if (value) tree.tags.set(name, value);
  else tree.tags.delete(name);
}

/**
 * @param {Tree} tree
 * @param {boolean} isPlayed whether the result follows from the game
 * @param {(change: (tree: Tree) => void) => unknown} save
 */
export function askForDetails(tree, isPlayed, save) {
  /** @type {[string, string, HTMLInputElement | HTMLSelectElement][]} */
  const fields = Object.entries(LABELS).map(([name, label]) => [name, label, h("input", { value: tree.tag(name), autofocus: name === "Event" })]);
  const result = tree.tags.get("Result") ?? "*";
  const options = [...new Set([...RESULTS, result])].map((value) => h("option", { value, selected: value === result }, value === "*" ? "Unfinished" : value));
  if (!isPlayed) fields.push(["Result", "Result", h("select", {}, ...options)]);
  const before = fields.map(([, , box]) => box.value);
  const submit = async () => {
    const changed = fields.filter(([, , box], index) => box.value !== before[index]);
    await save((latest) => changed.forEach(([name, , box]) => setDetail(latest, name, box.value.trim())));
    dialog.close();
  };
  const labelled = fields.map(([, label, box]) => h("label", { class: "field" }, h("span", {}, label), box));
  const dialog = openDialog("Name and players", ...labelled, button("Save", submit, { primary: true }));
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    // Or the key would go on to press the button that opened the dialog.
    event.preventDefault();
    submit();
  });
}

/** An analysis with no names is known by this many plies. */
const OPENING_PLIES = 4;

/**
 * What a game is called in a list.
 * @param {Tree} tree
 */
export function titleOf(tree) {
  const opening = pathTo(endOf(tree.root)).slice(0, OPENING_PLIES).map(({ ply, algebraic }, index) => `${tree.prefix(ply, index === 0)} ${algebraic}`).join(" ").trim();
  return tree.tag("Event") ?? pairing((name) => tree.tag(name)) ?? (opening || "A position");
}
