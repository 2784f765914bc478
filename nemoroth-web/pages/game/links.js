// An entry as the fields of an address, and back.

import { insist } from "../lib/api.js";
import { COLORS, numbersIn, playerFields, playersOf, sign } from "./players.js";
import { linkOf } from "./reconcile.js";
import { movesBy, stampedSeconds, stampTime } from "./stamps.js";
import { endOf, isOnMainLine, movesTo, Tree } from "./tree.js";

/** @import { Fields } from "../lib/address.js" */
/** @import { Content, Entry, Page } from "./entry.js" */
/** @import { Players } from "./players.js" */
/** @import { TreeNode } from "./tree.js" */

/** The fields of an analysis's address that stand for tags. */
export const TAG_FIELDS = { white: "White", black: "Black", result: "Result" };

/** Today, as PGN writes a date. */
const today = () => new Date().toLocaleDateString("sv").replaceAll("-", ".");

/**
 * @param {Page} page
 * @param {{fen?: string | null, moves?: string[], tags?: string[][], players?: Players}} game
 * @param {typeof insist} ask
 * @returns {Promise<Content>}
 */
export async function contentOf(page, { fen, moves = [], tags = [], players }, ask = insist) {
  const nodes = [{}, ...moves.map((move, parent) => ({ parent, move }))];
  const tree = new Tree((await ask("write", { fen, nodes, tags })).record);
  if (moves.length === 0) tree.tags.set("Date", today());
  if (players) sign(tree, players);
  return { page, record: tree.flat(), players };
}

/**
 * @param {Page} page
 * @param {URLSearchParams} address
 */
export async function readLink(page, address) {
  const tags = Object.entries(TAG_FIELDS).flatMap(([field, name]) => address.getAll(field).map((value) => [name, value]));
  const game = { fen: address.get("fen"), moves: address.get("moves")?.split(",").filter(Boolean) };
  const content = await contentOf(page, page === "play" ? { ...game, players: playersOf(address) } : { ...game, tags });
  return linkOf(content.players?.clock ? withTimes(content, address) : content, address);
}

/**
 * Writes an address's times on each side's last move.
 * @param {Content} content
 * @param {URLSearchParams} address
 */
function withTimes(content, address) {
  const tree = new Tree(content.record);
  const left = numbersIn(address, "left", /^\d{1,7}(\.\d)?,\d{1,7}(\.\d)?$/);
  for (const [index, color] of COLORS.entries()) {
    const last = movesBy(tree, color).at(-1);
    if (last && left?.[index] !== undefined) stampTime(last, left[index]);
  }
  return { ...content, record: tree.flat() };
}

/**
 * White's and Black's seconds after their last moves.
 * @param {Tree} tree
 * @param {Players} players
 */
function timesField(tree, { clock }) {
  const left = COLORS.map((color) => stampedSeconds(tree, color));
  if (!clock || left.every((seconds) => seconds === undefined)) return undefined;
  return left.map((seconds) => Number((seconds ?? clock.base).toFixed(1))).join();
}

/**
 * The fields for the line through a node, as the Analysis page reads them.
 * @param {Entry} entry
 * @param {Tree} tree
 * @param {TreeNode} node
 * @returns {Fields}
 */
export function lineFields({ id }, tree, node) {
  const end = endOf(node);
  const tags = Object.fromEntries(Object.entries(TAG_FIELDS).map(([field, name]) => [field, tree.tag(name)]));
  const line = { game: id, fen: tree.tags.get("FEN"), moves: movesTo(end).join(), ply: end !== node && node.ply };
  return { ...line, ...tags, ...(!isOnMainLine(end) && { result: null }) };
}

/**
 * The fields of an entry's own address.
 * @param {Entry} entry
 * @param {Tree} tree
 * @param {TreeNode} node
 * @returns {Fields}
 */
export function entryFields(entry, tree, node) {
  const { white, black, result, ...line } = lineFields(entry, tree, node);
  return { ...line, ...(entry.players ? { ...playerFields(entry.players), left: timesField(tree, entry.players) } : { white, black, result }) };
}
