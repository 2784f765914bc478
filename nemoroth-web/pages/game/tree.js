// A game's moves with their variations and notes. It holds what the server has judged, and judges nothing.
//
// Siblings may share a move, as in `2... Gd4 (2... Gd4 3. Bf4)`. Each of these twins keeps a number of its own
// through every edit. So a list of moves names a position, and only a place names a node.

/** @import { Color, Game, GameRecord, Notes, Readings } from "../lib/types.js" */

/** @typedef {Notes & {twin: number, parent: TreeNode | null, children: TreeNode[], ply: number}} TreeNode */
/** @typedef {{move: string, twin?: number}} Step with no `twin`, any node of that move */

/**
 * The lowest number that no child with this move has.
 * @param {TreeNode | null} parent
 * @param {string} move
 */
function freeTwin(parent, move) {
  const taken = new Set(parent?.children.filter((child) => child.move === move).map((child) => child.twin));
  let twin = 0;
  while (taken.has(twin)) twin++;
  return twin;
}

/**
 * @param {TreeNode | null} parent
 * @param {Partial<Notes> & Step & {algebraic: string}} entry
 * @returns {TreeNode}
 */
function attach(parent, entry) {
  const twin = entry.twin ?? freeTwin(parent, entry.move);
  const node = { comments_before: [], comments: [], nags: [], ...entry, twin, parent, children: [], ply: parent ? parent.ply + 1 : 0 };
  parent?.children.push(node);
  return node;
}

const READINGS = /** @type {const} */ (["text", "text_before", "commands", "clock", "eval", "eval_depth", "arrows", "review"]);

/**
 * What the engine has read in a node's comments.
 * @param {TreeNode} node
 * @returns {Readings}
 */
export function readingsOf(node) {
  if (node.comments.length + node.comments_before.length === 0) return {};
  return Object.fromEntries(READINGS.filter((name) => name in node).map((name) => [name, node[name]]));
}

/**
 * Replaces comments, and drops what was read in them. A session has them read again before it shows them.
 * @param {TreeNode} node
 * @param {{comments?: string[], comments_before?: string[]}} lists
 */
export function setComments(node, lists) {
  for (const name of READINGS) delete node[name];
  Object.assign(node, lists);
}

/**
 * The nodes that lead to this one, itself included and the start left out.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/** @param {TreeNode} node */
export const movesTo = (node) => pathTo(node).map((step) => step.move);

/**
 * What `Tree.find` needs to find this very node, in any copy of its tree.
 * @param {TreeNode} node
 */
export const placeOf = (node) => pathTo(node).map(({ move, twin }) => `${move}#${twin}`);

/**
 * @param {string} text an item of a place, or a bare move
 * @returns {Step}
 */
function stepOf(text) {
  const [move = "", twin] = text.split("#");
  return { move, twin: twin ? Number(twin) : undefined };
}

/**
 * The node that the most of these steps lead to. Of twins that lead equally far, the first counts.
 * @param {TreeNode} start
 * @param {Step[]} steps
 */
function follow(start, steps) {
  let reached = [start];
  for (const { move, twin } of steps) {
    const fits = (/** @type {TreeNode} */ child) => child.move === move && (twin === undefined || child.twin === twin);
    const next = reached.flatMap((node) => node.children.filter(fits));
    if (next.length === 0) break;
    reached = next;
  }
  return reached[0] ?? start;
}

/**
 * The node after moves from the start, as far as the tree has them. It keeps to the line of `near` while that has the moves.
 * @param {TreeNode} near
 * @param {string[]} moves
 */
export function findNear(near, moves) {
  const parting = pathTo(near).find((node, index) => node.move !== moves[index]);
  const shared = parting?.parent ?? near;
  return follow(shared, moves.slice(shared.ply).map(stepOf));
}

/**
 * The last node of the line through this one.
 * @param {TreeNode} node
 */
export function endOf(node) {
  while (node.children[0]) node = node.children[0];
  return node;
}

/** @param {TreeNode} node */
export const isOnMainLine = (node) => pathTo(node).every((step) => step.parent?.children[0] === step);

/**
 * Follows moves from a node, adding those that are new, and returns the last one's node.
 * @param {TreeNode} start
 * @param {(Step & {algebraic: string})[]} line
 */
export function extend(start, line) {
  let node = follow(start, line);
  for (const { move, twin, algebraic } of line.slice(node.ply - start.ply)) node = attach(node, { move, twin, algebraic });
  return node;
}

/**
 * Makes the line to a node the main line.
 * @param {TreeNode} node
 */
export function promote(node) {
  for (const step of pathTo(node)) {
    remove(step);
    step.parent?.children.unshift(step);
  }
}

/** @param {TreeNode} node */
export function remove(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
}

/** @type {(tag: [string, string], index: number, tags: [string, string][]) => boolean} */
const isFirstOfName = ([name], index, tags) => tags.findIndex(([other]) => other === name) === index;

export class Tree {
  /** The tags as they were given, where a name may repeat. */
  #givenTags;
  #escapes;
  /** A result that is the record's own, whatever the board shows. */
  #declaredResult;

  /** @param {GameRecord} flat */
  constructor({ fen, turn, move_number, escapes, tags, declared_result, nodes }) {
    this.start = { fen, turn, move_number };
    this.#givenTags = tags;
    this.#escapes = escapes;
    this.#declaredResult = declared_result;
    /** The first value of each name. */
    this.tags = new Map(tags.filter(isFirstOfName));
    /** @type {TreeNode[]} */
    const built = [];
    for (const entry of nodes) built.push(attach(built[entry.parent] ?? null, entry));
    this.root = built[0] ?? attach(null, { move: "", algebraic: "" });
  }

  /**
   * A tag's value, unless that only says it is unknown.
   * @param {string} name
   */
  tag(name) {
    return this.tags.get(name)?.replace(/^[?*.]*$/, "") || undefined;
  }

  /** The result that the main line ends in, as PGN writes it. */
  resultOnBoard() {
    const end = endOf(this.root);
    if (!end.algebraic.endsWith("#")) return "*";
    return this.turnOf(end.ply).color === "white" ? "1-0" : "0-1";
  }

  /**
   * Sets a result that does not come from the board, so that deleting a mate leaves it.
   * @param {string} result
   */
  declareResult(result) {
    this.tags.set("Result", result);
    this.#declaredResult = result;
  }

  /**
   * After an edit, makes a result that came from the board follow the board.
   * @param {string} before `resultOnBoard()` before the edit
   */
  settleResult(before) {
    const now = this.resultOnBoard();
    if (now === before) return;
    const result = this.tags.get("Result") ?? "*";
    const isFromBoard = result === "*" || (result === before && !this.#declaredResult);
    if (isFromBoard) {
      this.tags.set("Result", now);
      this.#declaredResult = undefined;
    } else if (result === now) {
      // A resignation must outlast a mate that agrees with it.
      this.#declaredResult = result;
    }
  }

  /** Every node, each after its parent. */
  nodes() {
    const nodes = [this.root];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  /** @returns {GameRecord} */
  flat() {
    const indices = new Map(this.nodes().map((node, index) => [node, index]));
    const nodes = [...indices.keys()].map((node) => {
      const { parent, move, twin, algebraic, comments_before, comments, nags } = node;
      // Most moves have no notes, and storage is scarce.
      const notes = Object.entries({ comments_before, comments, nags }).filter(([, list]) => list.length > 0);
      return { parent: (parent && indices.get(parent)) ?? 0, move, ...(twin > 0 && { twin }), algebraic, ...Object.fromEntries(notes), ...readingsOf(node) };
    });
    const rare = { ...(this.#escapes && { escapes: this.#escapes }), ...(this.#declaredResult && { declared_result: this.#declaredResult }) };
    return { ...this.start, tags: this.#flatTags(), nodes, ...rare };
  }

  /** @returns {[string, string][]} */
  #flatTags() {
    const unwritten = new Map(this.tags);
    /** @type {[string, string][]} */
    const tags = [];
    for (const [name, given] of this.#givenTags) {
      if (this.tags.has(name)) tags.push([name, unwritten.get(name) ?? given]);
      unwritten.delete(name);
    }
    return [...tags, ...unwritten];
  }

  /**
   * The node at a place or after a list of moves, as far as the tree has the way there.
   * @param {string[]} place
   */
  find(place) {
    return follow(this.root, place.map(stepOf));
  }

  /**
   * @param {TreeNode} node
   * @returns {Required<Game>}
   */
  game(node) {
    return { fen: this.start.fen, moves: movesTo(node) };
  }

  /**
   * Who plays a ply, counted from 1, and under which move number.
   * @param {number} ply
   * @returns {{color: Color, number: number}}
   */
  turnOf(ply) {
    const halves = ply - (this.start.turn === "white" ? 1 : 0);
    return { color: halves % 2 ? "black" : "white", number: this.start.move_number + Math.floor(halves / 2) };
  }

  /**
   * What is written before a ply's move: "3.", or for Black "3…" if the move opens a line.
   * @param {number} ply
   * @param {boolean} opens
   */
  prefix(ply, opens) {
    const { color, number } = this.turnOf(ply);
    return color === "white" ? `${number}.` : opens ? `${number}…` : "";
  }
}
