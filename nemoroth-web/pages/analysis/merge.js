// Brings a review's notes into a tree that the user may have changed while the review ran.

import { textAfter } from "../game/notes.js";
import { extend, remove, setComments } from "../game/tree.js";

/** @import { TreeNode } from "../game/tree.js" */

/**
 * @param {TreeNode | undefined} parent
 * @param {TreeNode} child of another tree
 */
const counterpart = (parent, child) => parent?.children.find((one) => one.move === child.move && one.twin === child.twin);

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  const text = (/** @type {unknown} */ part) => JSON.stringify(part, ["move", "comments_before", "comments", "nags", "children"]);
  return text(one) === text(other);
}

/**
 * The user's text, the review's commands, and those that the user has typed meanwhile.
 * @param {TreeNode} own
 * @param {TreeNode | undefined} sent
 * @param {TreeNode} reviewed
 */
function editedComments(own, sent, reviewed) {
  const typed = own.commands?.filter((command) => !sent?.commands?.includes(command)) ?? [];
  return [textAfter(own), ...(reviewed.commands ?? []), ...typed].filter(Boolean);
}

/**
 * Does to `own` what the review did to `sent`. Where both changed a thing, the user's change stands.
 * @param {TreeNode} own
 * @param {TreeNode | undefined} sent
 * @param {TreeNode} reviewed
 */
export function mergeReview(own, sent, reviewed) {
  const isEdited = !isSame(own.comments, sent?.comments ?? []);
  setComments(own, { comments: isEdited ? editedComments(own, sent, reviewed) : reviewed.comments });
  if (isSame(own.nags, sent?.nags ?? [])) own.nags = reviewed.nags;
  for (const child of reviewed.children) {
    const isDeleted = counterpart(sent, child) && !counterpart(own, child);
    if (!isDeleted) mergeReview(extend(own, [child]), counterpart(sent, child), child);
  }
  // These are the lines of an earlier review.
  for (const child of sent?.children.filter((one) => !counterpart(reviewed, one)) ?? []) {
    const stale = counterpart(own, child);
    if (stale && isSame(stale, child)) remove(stale);
  }
}
