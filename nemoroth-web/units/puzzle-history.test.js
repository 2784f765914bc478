import assert from "node:assert/strict";
import { test } from "node:test";
import { earlierAttempts, isNews, marksOf } from "../pages/puzzles/history.js";

const attempts = (text) => text.split(", ").map((one) => ({ number: parseInt(one), result: one.split(" ")[1] }));

test("results that were stored by FEN keep their marks and their order", () => {
  const numbers = new Map([["a", 1], ["b", 2], ["c", 3], ["d", 4]]);
  const earlier = earlierAttempts({ c: "solved", b: "helped", gone: "solved", a: "solved" }, ["d", "b", "a"], numbers);
  assert.deepEqual(earlier, attempts("1 solved, 2 failed, 2 solved, 3 solved, 4 failed"));
  assert.deepEqual([...marksOf(earlier)], [[1, "solved"], [2, "helped"], [3, "solved"]]);
});

test("a puzzle that comes back and is solved needed no help", () => {
  assert.deepEqual([...marksOf(attempts("1 failed, 1 solved, 2 failed, 1 solved"))], [[1, "solved"]]);
});

test("a second failure, and leaving a puzzle that has a result, are not noted", () => {
  const [failed, skipped, solved, other] = attempts("1 failed, 1 skipped, 1 solved, 2 skipped");
  assert.deepEqual([failed, skipped, solved, other].map((attempt) => isNews(attempt, failed)), [false, false, true, true]);
  assert.ok(isNews(skipped, undefined));
});
