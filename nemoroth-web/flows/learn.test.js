import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { doubleClick } from "./support/gestures.js";
import { ask, cell, flow, go, holds, move, PHONE, press, seed, sees, seesNo } from "./support/harness.js";

const play = (page, turn) => move(page, turn.slice(0, 2), turn.slice(2, 4));

flow("a lesson is refused, missed, hinted and finished, and is remembered", async (page) => {
  await go(page, "/learn");
  await move(page, "d3", "d2");
  await sees(page, /illegal: a Human steps/);
  await move(page, "d3", "d4");
  await sees(page, "Legal, but not the task");
  await press(page, "Try again");
  await holds(page, "d3", "H");
  await press(page, "Show me");
  await page.locator('[data-arrow="d3e4"]').waitFor();
  await move(page, "d3", "e4");
  await press(page, "Next");
  await move(page, "d4", "e4");
  await press(page, "Next");
  await move(page, "e7", "f8");
  await sees(page, "Lesson complete");
  await page.reload();
  await holds(page, "f8", "Z");
  await go(page, "/learn");
  await sees(page, "Leap to the star.");
  await page.getByRole("button", { name: "Human Done" }).waitFor();
}, PHONE);

flow("the last lesson is played by keyboard, and leads to the course on strategy", async (page) => {
  await seed(page, { "nemoroth.lessons": { version: 1, value: ["winning/1"] } });
  await go(page, "/learn#v=1&lesson=winning&step=2");
  await holds(page, "b1", "W");
  await cell(page, "a1").focus();
  for (const key of ["ArrowRight", "Enter", ...Array(5).fill("ArrowUp"), "Enter"]) await page.keyboard.press(key);
  await sees(page, "Lesson complete");
  await page.keyboard.press("Enter");
  await sees(page, "Win in three moves.");
});

flow("a puzzle refutes a wrong move, survives a reload and is solved", async (page) => {
  const { fen, pv } = (await ask("puzzles")).puzzles[69];
  const wrong = (await ask("position", { fen })).legal.find((turn) => turn.move !== pv[0] && turn.kind === "H");
  await go(page, "/puzzles#v=1&number=70");
  await play(page, wrong.move);
  await sees(page, `${wrong.algebraic} is not it`);
  await press(page, "Try again");
  await press(page, "Hint");
  await sees(page, `Look at ${pv[0].slice(0, 2)}.`);
  await play(page, pv[0]);
  await sees(page, "Now win in 1 move.");
  await page.reload();
  await sees(page, "without a legal turn in 1 move.");
  await play(page, pv[2]);
  await sees(page, "Solved, with help");
  await sees(page, "1 of 1000 solved");
  await page.locator(".mark-doomed").first().waitFor();
  await sees(page, "no move saves it");
  await press(page, "Next puzzle");
  await sees(page, "Your move");
  await seesNo(page, "Puzzle 70 of 1000");
});

flow("a lesson is not complete while a step is open", async (page) => {
  await go(page, "/learn#v=1&lesson=human&step=3");
  await move(page, "e7", "f8");
  await sees(page, "This lesson has 2 steps still to do.");
  await seesNo(page, "Lesson complete");
  await press(page, "Next");
  await holds(page, "d3", "H");
});

flow("Learn goes on from the step that was left, though earlier ones are open", async (page) => {
  await go(page, "/learn#v=1&lesson=human&step=2");
  await holds(page, "d4", "H");
  await go(page, "/learn");
  await move(page, "d4", "e4");
  await sees(page, "Right");
  await go(page, "/learn");
  await sees(page, "Make a Zombie.");
});

flow("a solution that is watched, or comes in an address, is not counted", async (page) => {
  await go(page, "/puzzles#v=1&number=1&moves=g6h7");
  await sees(page, "To solve it yourself, try again.");
  await press(page, "Try again");
  await press(page, "Solution");
  await sees(page, "To solve it yourself, try again.");
  await sees(page, /^0 of 1000 solved/);
  await press(page, "Try again");
  await move(page, "g6", "h7");
  await sees(page, "Solved, with help");
  await sees(page, /^1 of 1000 solved/);
});

flow("help is remembered, and a double click on Next takes none", async (page) => {
  await go(page, "/puzzles#v=1&number=1");
  await press(page, "Hint");
  await sees(page, "Look at g6.");
  await press(page, "Skip");
  await seesNo(page, "Puzzle 1 of 1000");
  await press(page, "Puzzle 1, win in 1, to come back");
  await sees(page, "Puzzle 1 of 1000");
  await move(page, "g6", "h7");
  await sees(page, "Solved, with help");
  const next = await page.getByRole("button", { name: "Next puzzle" }).boundingBox();
  await doubleClick(page, { x: Math.round(next.x + 20), y: Math.round(next.y + 10) });
  await sees(page, "Your move");
  const attempts = await page.evaluate(() => JSON.parse(localStorage.getItem("nemoroth.puzzle-attempts")).value);
  assert.deepEqual(attempts, [{ number: 1, result: "failed" }, { number: 1, result: "solved" }]);
  await press(page, "Puzzle 2, win in 1");
  await sees(page, "Puzzle 2 of 1000");
  await play(page, (await ask("puzzles")).puzzles[1].pv[0]);
  await press(page, "Scream");
  await page.getByRole("button", { name: "Puzzle 2, win in 1, solved", exact: true }).waitFor();
});

flow("puzzles are filtered, solved at once, and shown", async (page) => {
  await go(page, "/puzzles#v=1&number=1");
  await move(page, "g6", "h7");
  await page.getByRole("button", { name: "Puzzle 1, win in 1, solved", exact: true }).waitFor();
  await page.getByLabel("Task").selectOption("Win in 2");
  await sees(page, /wins in 2/);
  await press(page, "Solution");
  await sees(page, "To solve it yourself, try again.");
  await sees(page, /^0 of \d+ solved/);
  await page.reload();
  await sees(page, "without a legal turn in 2 moves.");
  await go(page, "/puzzles#v=1&number=1001");
  await sees(page, "The puzzles are numbered 1 to 1000.");
}, PHONE);

flow("what version 1 saved of lessons, puzzles and practice opens", async (page) => {
  const { addresses, storage } = JSON.parse(readFileSync(new URL("samples/v1-training.json", import.meta.url)));
  await seed(page, storage);
  await go(page, "/learn");
  await sees(page, "Make a Zombie.");
  await go(page, "/puzzles");
  await sees(page, "Puzzle 2 of 1000");
  await page.getByRole("button", { name: "Puzzle 1, win in 1, solved with help" }).waitFor();
  assert.equal(await page.getByLabel("Theme").inputValue(), "zombie");
  await go(page, "/practice");
  await holds(page, "d3", "Q");
  await page.getByRole("button", { name: "Qd4#" }).waitFor();

  await go(page, addresses.learn);
  await holds(page, "c7", "ph");
  await go(page, addresses.puzzles);
  await sees(page, "Solved, with help");
  await go(page, addresses.practice);
  await holds(page, "a2", "R");
  await sees(page, "King, rook and fmWcF");
});
