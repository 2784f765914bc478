// Stepping through a game, on a page or in an article.

import { button } from "../lib/dom.js";
import { endOf } from "./tree.js";

/** @import { Session } from "./session.js" */

/** @typedef {Pick<Session, "board" | "tree" | "node" | "on" | "goTo" | "flip">} Viewer what it takes to show a game */
/** @typedef {[key: string, description: string, action: () => unknown]} Key */

/**
 * The buttons that flip the board and step along a line, and the keys that step.
 * @param {Viewer} viewer
 */
export function stepping(viewer) {
  const first = () => viewer.goTo(viewer.tree.root);
  const previous = () => viewer.goTo((node) => node.parent);
  const next = () => viewer.goTo((node) => node.children[0]);
  const last = () => viewer.goTo(endOf);
  /** @type {Key[]} */
  const keys = [
    ["ArrowLeft", "Previous move", previous],
    ["ArrowRight", "Next move", next],
    ["Home", "First position", first],
    ["End", "Last move", last],
  ];
  const back = [button("First position", first, { icon: "first", bare: true }), button("Previous move", previous, { icon: "previous", bare: true })];
  const forth = [button("Next move", next, { icon: "next", bare: true }), button("Last move", last, { icon: "last", bare: true })];
  viewer.on(["step"], () => {
    // Not `disabled`, which would drop the keyboard's focus at either end.
    back.forEach((one) => (one.ariaDisabled = String(!viewer.node.parent)));
    forth.forEach((one) => (one.ariaDisabled = String(viewer.node.children.length === 0)));
  });
  const flip = button("Flip", () => viewer.flip(), { icon: "flip", bare: true, key: "f" });
  return { buttons: [flip, ...back, ...forth], keys };
}

/**
 * Goes to the next or the previous alternative at the nearest fork behind.
 * @param {Viewer} viewer
 * @param {1 | -1} direction
 */
const switchVariation = (viewer, direction) =>
  viewer.goTo((node) => {
    while (node.parent?.children.length === 1) node = node.parent;
    const siblings = node.parent?.children ?? [];
    return siblings.at((siblings.indexOf(node) + direction) % siblings.length);
  });

/**
 * @param {Viewer} viewer
 * @returns {Key[]}
 */
export const variationKeys = (viewer) => [
  ["ArrowUp", "Previous variation", () => switchVariation(viewer, -1)],
  ["ArrowDown", "Next variation", () => switchVariation(viewer, 1)],
];

/**
 * @param {Viewer} viewer
 * @returns {Key[]}
 */
export const boardKeys = (viewer) => [
  ["f", "Flip the board", () => viewer.flip()],
  ["g", "Gazes", () => viewer.board.overlays.toggle("gazes")],
  ["r", "Ghast ranges", () => viewer.board.overlays.toggle("ranges")],
  ["d", "Danger", () => viewer.board.overlays.toggle("danger")],
];

/** @param {Key[]} keys */
export const actionsOf = (keys) => Object.fromEntries(keys.map(([key, , action]) => [key, action]));

/**
 * Draws the arrows that the present move's comments have.
 * @param {Viewer} viewer
 */
export function followCommentArrows(viewer) {
  viewer.on(["step"], () => {
    const arrows = viewer.node.arrows ?? [];
    viewer.board.grid.arrows("comment", arrows.map(({ tail, head, color }) => ({ from: tail, to: head, kind: color })));
  });
}
