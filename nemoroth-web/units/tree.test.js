import assert from "node:assert/strict";
import test from "node:test";
import { mergeReview } from "../pages/analysis/merge.js";
import { endOf, extend, findNear, movesTo, placeOf, promote, remove, Tree } from "../pages/game/tree.js";

/** `1. a b {game} (1... b {twin} 2. c)`, as the releases stored it: with no numbers for the twins. */
function twins() {
  const moves = [[0, ""], [0, "a"], [1, "b", "game"], [1, "b", "twin"], [3, "c"]];
  const nodes = moves.map(([parent, move, ...comments]) => ({ parent, move, algebraic: move, comments }));
  const tree = new Tree({ fen: "", turn: "white", move_number: 1, tags: [], nodes });
  const [game, twin] = tree.root.children[0].children;
  return { tree, game, twin };
}

const copy = (tree) => new Tree(JSON.parse(JSON.stringify(tree.flat())));

test("a place names the same twin after a promotion, and none after its deletion", () => {
  const { tree, game, twin } = twins();
  const places = [game, twin].map(placeOf);
  const found = () => places.map((place) => copy(tree).find(place).comments);
  assert.deepEqual(found(), [["game"], ["twin"]]);
  promote(twin);
  assert.deepEqual(found(), [["game"], ["twin"]]);
  remove(game);
  assert.deepEqual(found(), [[], ["twin"]]);
});

test("a list of moves opens the first line that has them all", () => {
  const { tree, game, twin } = twins();
  assert.equal(tree.find(["a", "b"]), game);
  assert.equal(tree.find(["a", "b", "c"]), endOf(twin));
  assert.equal(tree.find(["a", "b", "d"]), game);
});

test("a move is added to the twin that it is played from", () => {
  const { game, twin } = twins();
  for (const node of [game, twin]) assert.equal(extend(findNear(node, ["a", "b"]), [{ move: "d", algebraic: "d" }]).parent, node);
  assert.equal(findNear(endOf(twin), ["a", "b"]), twin);
});

test("a review's notes reach their own twin, though the user has reordered them", () => {
  const { tree, game, twin } = twins();
  const reviewed = twins();
  reviewed.game.comments.push("[%review one]");
  reviewed.twin.comments.push("[%review other]");
  promote(twin);
  mergeReview(tree.root, twins().tree.root, reviewed.tree.root);
  assert.deepEqual([game.comments, twin.comments], [["game", "[%review one]"], ["twin", "[%review other]"]]);
  assert.deepEqual([movesTo(endOf(game)), movesTo(endOf(twin))], [["a", "b"], ["a", "b", "c"]]);
});
