// What a node's comments say, as the engine has read them: text, a clock, arrows and a review's note.
// The pages read no comment themselves. They keep these fields with the comments, and ask again after a change.

import { ApiError } from "../lib/api.js";
import { readingsOf, Tree } from "./tree.js";

/** @import { call } from "../lib/api.js" */
/** @import { GameRecord } from "../lib/types.js" */
/** @import { Entry } from "./entry.js" */

/**
 * Its comments have changed, or a release stored them that had only those.
 * @param {GameRecord["nodes"][number]} node
 */
const isUnread = ({ comments = [], comments_before = [], text }) => text === undefined && comments.length + comments_before.length > 0;

/**
 * The entry with every comment read. If the engine cannot do that, the entry stays as it is, and shows those comments as they are written.
 * @param {Entry} entry
 * @param {typeof call} ask
 * @returns {Promise<Entry>}
 */
export async function withReadings(entry, ask) {
  const { fen, nodes } = entry.record;
  if (!nodes.some(isUnread)) return entry;
  try {
    const read = new Tree((await ask("write", { fen, nodes })).record).nodes();
    const tree = new Tree(entry.record);
    for (const [index, node] of tree.nodes().entries()) Object.assign(node, readingsOf(read[index] ?? node));
    return { ...entry, record: tree.flat() };
  } catch (error) {
    if (error instanceof ApiError) return entry;
    throw error;
  }
}
