import assert from "node:assert/strict";
import test from "node:test";
import { mergeReview } from "../pages/analysis/merge.js";
import { withText, wordsAfter } from "../pages/game/notes.js";
import { stampTime } from "../pages/game/stamps.js";
import { setComments, Tree } from "../pages/game/tree.js";

const treeOf = (notes) => new Tree({ fen: "", turn: "white", move_number: 1, tags: [], nodes: [{ parent: 0, move: "", algebraic: "", ...notes }] });
const stored = (tree) => new Tree(JSON.parse(JSON.stringify(tree.flat()))).root;

test("a node's words are its text and the review's remarks, or its comments until they are read", () => {
  const review = { judgement: "blunder", better: "Gf3", lost: true, why: ["It is barred."] };
  const tree = treeOf({ comments: ["Hm. [%x]"], text: "Hm.", commands: ["[%x]"], review });
  assert.equal(wordsAfter(stored(tree)), "Hm. Blunder. Better is Gf3. Provably lost from here. It is barred.");
  setComments(tree.root, { comments: withText(tree.root, " New ") });
  assert.equal(wordsAfter(stored(tree)), "New\n[%x]");
});

test("a stamped clock is the time that its comment holds", () => {
  const tree = treeOf({});
  for (const [seconds, clock, time] of [[299.96, 299.9, "0:04:59.9"], [3599.9999, 3600, "1:00:00.0"], [0.3, 0.3, "0:00:00.3"]]) {
    stampTime(tree.root, seconds);
    assert.deepEqual([stored(tree).clock, stored(tree).comments], [clock, [`[%clk ${time}]`]]);
  }
});

test("text and arrows that are typed during a review outlast it", () => {
  const read = (text, ...commands) => treeOf({ comments: [text, ...commands], text, commands }).root;
  const own = read("New", "[%csl Rd4]", "[%review old]");
  mergeReview(own, read("Old", "[%review old]"), read("Old", "[%review new]"));
  assert.deepEqual(own.comments, ["New", "[%review new]", "[%csl Rd4]"]);
});
