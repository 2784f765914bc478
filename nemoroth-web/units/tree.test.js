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

/** A generator of whole numbers below a bound, the same for each seed. */
function numbers(seed) {
  let state = seed;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** A record as the API gives it, with many twins. Each node's last comment is its name. */
function generated(below) {
  const some = (items) => items.filter(() => below(2));
  const nodes = [{ parent: 0, move: "", algebraic: "", comments: ["0"] }];
  for (let index = 1; index < 30; index++) {
    const origin = { parent: below(index), move: "ab"[below(2)] };
    const twin = nodes.filter(({ parent, move }) => parent === origin.parent && move === origin.move).length;
    const notes = { comments_before: some(["One.\n\nTwo."]), comments: [...some(["[%word x]", "a\n- b"]), String(index)], nags: some([19, 2, 255]) };
    nodes.push({ ...origin, ...(twin && { twin }), algebraic: origin.move + ["", "#"][below(2)], ...notes });
  }
  const tags = some([["Result", "White resigns"], ["Result", "0-1"], ["Note", "one"], ["note", ""], ["Variant", "?"], ["Note", "two"]]);
  const rare = Object.fromEntries(some([["escapes", ["% a line"]], ["declared_result", "*"]]));
  return { fen: "", turn: "white", move_number: 1, tags, nodes, ...rare };
}

/** A record with its nodes nested, so that their order in the list does not count. */
function nested({ nodes, ...rest }) {
  const all = nodes.map((node) => ({ comments_before: [], nags: [], ...node, parent: null, children: [] }));
  nodes.forEach(({ parent }, index) => index && all[parent].children.push(all[index]));
  return { ...rest, root: all[0] };
}

test("any record comes back whole from a tree, and its places outlast any edits", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const below = numbers(seed);
    const record = generated(below);
    let tree = copy(new Tree(record));
    assert.deepEqual(nested(tree.flat()), nested(record), `seed ${seed}`);
    const places = new Map(tree.nodes().map((node) => [node.comments.at(-1), placeOf(node)]));
    for (const edit of [promote, remove, promote, remove]) {
      edit(tree.nodes()[below(tree.nodes().length)]);
      tree = copy(tree);
      for (const node of tree.nodes()) assert.equal(tree.find(places.get(node.comments.at(-1))), node, `seed ${seed}`);
    }
  }
});

test("a result follows the board only if it came from there", () => {
  const playMate = (tree) => extend(tree.root.children[0], [{ move: "b", algebraic: "b#" }]);
  const deleteMate = (tree) => remove(endOf(tree.root));
  function resultAfter(result, algebraic, ...edits) {
    const nodes = ["", "a", ...algebraic].map((name, index) => ({ parent: index - 1, move: name.slice(0, 1), algebraic: name }));
    let tree = new Tree({ fen: "", turn: "white", move_number: 1, tags: [["Result", result]], nodes });
    for (const edit of edits) {
      const before = tree.resultOnBoard();
      edit(tree);
      tree.settleResult(before);
      tree = copy(tree);
    }
    return tree.tags.get("Result");
  }
  assert.equal(resultAfter("*", [], playMate), "0-1");
  assert.equal(resultAfter("*", [], playMate, deleteMate), "*");
  assert.equal(resultAfter("0-1", ["b#"], deleteMate), "*");
  assert.equal(resultAfter("1-0", ["b#"], deleteMate), "1-0");
  assert.equal(resultAfter("0-1", [], playMate, deleteMate), "0-1");
  assert.equal(resultAfter("*", ["b#"], (tree) => tree.declareResult("0-1"), deleteMate), "0-1");
});
