import assert from "node:assert/strict";
import { test } from "node:test";
import { demandsInBrief, inBeats, inBrief, inFull, traces } from "../pages/board/story.js";

const effect = (kind, square, to = null) => ({ kind, square, to, piece: "H", text: `the Human on ${square} is ${kind}` });
const scream = (...effects) => ({ from: "b1", to: "b1", effects: [effect("screamed", "b1"), ...effects] });
const turn = scream(effect("pushed_off", "a1"), effect("pushed", "c1", "d1"), effect("engulfed", "d1"), effect("pushed", "c2", "d3"), effect("petrified", "d3"), effect("ichor_laid", "a1"));

test("a turn is told in full and in brief", () => {
  assert.equal(inBrief(turn), "3 pushed, 1 off the board, 1 engulfed, 1 petrified.");
  assert.deepEqual(inFull(turn).match(/[a-h]\d/g), ["a1", "c1", "d1", "c2", "d3"]);
  assert.equal(inBrief(scream()), "");
});

test("only a scream leaves traces", () => {
  assert.deepEqual(traces(turn), { pushes: [{ from: "c1", to: "d1" }, { from: "c2", to: "d3" }], lost: ["a1", "d1"] });
  assert.deepEqual(traces({ from: "c1", to: "d2", effects: [effect("moved", "c1", "d2"), effect("engulfed", "d2")] }), { pushes: [], lost: [] });
});

test("pushes go at once, unless a gaze struck between them", () => {
  const beats = ({ effects }) => inBeats(effects).map(({ beat }) => beat);
  assert.deepEqual(beats(turn), [0, 0, 0, 1, 0, 1, 1]);
  assert.deepEqual(beats(scream(effect("pushed", "b2", "b3"), effect("petrified", "c4"), effect("pushed", "c2", "d3"), effect("pushed", "c1", "d1"))), [0, 0, 1, 2, 2]);
});

test("one demand is given whole, and several by their causes", () => {
  const fleeing = { square: "c2", ghast: "d4", text: "the Human on c2 must flee the Ghast on d4" };
  const crowded = (name) => ({ square: "b3", crowded: true, ghast: "d4", text: `the ${name} on b3 must leave` });
  assert.equal(demandsInBrief({ compelled: [] }), "");
  assert.equal(demandsInBrief({ compelled: [fleeing] }), "The Human on c2 must flee the Ghast on d4.");
  assert.equal(demandsInBrief({ compelled: [fleeing, crowded("Human"), crowded("Basilisk")] }), "Near the Ghast: c2 and b3. In a crowd: b3.");
});
