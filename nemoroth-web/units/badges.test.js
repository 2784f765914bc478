import assert from "node:assert/strict";
import { test } from "node:test";
import { BADGE, placeBadges } from "../pages/analysis/badges.js";

const overlap = (a, b) => Math.abs(a.x - b.x) < BADGE.width && Math.abs(a.y - b.y) < BADGE.height;

test("badges stay inside the graph, and none hides another", () => {
  for (const [width, height, count] of [[366, 80, 12], [350, 48, 400], [100, 176, 60]]) {
    const wishes = Array.from({ length: count }, (_, ply) => ({ x: (width * ply) / (count - 1), y: (ply * 37) % height, rank: ply % 3 }));
    const placed = placeBadges(wishes, width, height);
    assert.ok(placed.length >= 12);
    for (const badge of placed) {
      assert.deepEqual(placed.filter((other) => overlap(badge, other)), [badge]);
      assert.ok(badge.x >= BADGE.width / 2 && badge.x <= width - BADGE.width / 2);
      assert.ok(badge.y >= BADGE.height / 2 && badge.y <= height - BADGE.height / 2);
    }
  }
});

test("where room runs out, the worst mistakes keep their badges, and the worst its place", () => {
  const wishes = [0, 1, 0, 2].map((rank, ply) => ({ x: 50 + ply, y: 0, rank }));
  assert.deepEqual(placeBadges(wishes, 100, 28), [{ x: 53, y: 7, rank: 2 }, { x: 51, y: 21, rank: 1 }]);
});
