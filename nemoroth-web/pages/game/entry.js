// What an entry of Games is, and how two compare.

import { Tree } from "./tree.js";

/** @import { GameRecord, Review } from "../lib/types.js" */
/** @import { Players } from "./players.js" */
/** @import { TreeNode } from "./tree.js" */

/** @typedef {"play" | "analysis"} Page */
/** @typedef {{page: Page, record: GameRecord, players?: Players, review?: Review}} Content */

/**
 * `revision` names the stored state that this one builds on. `origin` is the id of the game that it has split from.
 * `unsaved` marks changes that the storage refused.
 * @typedef {Content & {id: string, origin?: string, revision: string, changed: number, unsaved?: true}} Entry
 */

export const newId = () => [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => (byte % 36).toString(36)).join("");

/**
 * An entry that is not stored yet. It gets the wanted id if that is one.
 * @param {Content} content
 * @param {string | null} [wanted]
 * @returns {Entry}
 */
export function create({ page, record, players, review }, wanted) {
  const id = wanted && /^[a-z0-9]{10}$/.test(wanted) ? wanted : newId();
  return { id, revision: "", changed: Date.now(), page, record, players, review };
}

/**
 * A stored value, unless it is damaged.
 * @param {any} value
 * @returns {Entry | undefined}
 */
export function checked(value) {
  const { fen, nodes, tags } = value?.record ?? {};
  const hasHead = typeof value?.id === "string" && ["play", "analysis"].includes(value.page) && typeof fen === "string";
  const hasNodes = Array.isArray(nodes) && nodes.length > 0 && nodes.every((node) => typeof node?.algebraic === "string");
  const hasTags = Array.isArray(tags) && tags.every((tag) => Array.isArray(tag) && typeof tag[1] === "string");
  return hasHead && hasNodes && hasTags ? value : undefined;
}

/**
 * Whether the user has put nothing into it.
 * @param {Content} content
 */
export function isBlank({ record: { nodes, tags }, players }) {
  const isOwn = (/** @type {[string, string]} */ [name, value]) => ["FEN", "Event"].includes(name) || (!players && ["White", "Black"].includes(name) && value !== "?");
  return nodes.length === 1 && !nodes[0]?.comments?.length && !players?.friend && !tags.some(isOwn);
}

/**
 * @param {Content} one
 * @param {Content} other
 */
export function isSame(one, other) {
  const text = (/** @type {Content} */ { page, record, players, review }) => JSON.stringify([page, record, players, review]);
  return text(one) === text(other);
}

/** PGN may join comments and break their lines. @param {TreeNode} node */
const commentsOf = (node) => [...node.comments_before, ...node.comments].map((text) => text.trim().replace(/\s+/g, " "));

/**
 * Whether a node has the move, the notes and the lines of another, and goes on with the same one.
 * @param {TreeNode | undefined} node
 * @param {TreeNode} other
 * @returns {boolean}
 */
export function coversNode(node, other) {
  if (node?.move !== other.move) return false;
  const text = commentsOf(node).join(" ");
  const hasNotes = commentsOf(other).every((comment) => text.includes(comment)) && other.nags.every((nag) => node.nags.includes(nag));
  const [next, ...variations] = other.children;
  const hasVariations = variations.every((variation) => node.children.slice(1).some((child) => coversNode(child, variation)));
  return hasNotes && hasVariations && (!next || coversNode(node.children[0], next));
}

/**
 * Whether one has all that the other has, so that nothing is lost without the other.
 * @param {Content} one
 * @param {Content} other
 */
export function covers(one, other) {
  if (one.page !== other.page || one.record.fen !== other.record.fen || (other.review && !one.review)) return false;
  const tree = new Tree(one.record);
  const otherTree = new Tree(other.record);
  const hasTags = other.record.tags.every(([name]) => [undefined, tree.tag(name)].includes(otherTree.tag(name)));
  return hasTags && coversNode(tree.root, otherTree.root);
}
