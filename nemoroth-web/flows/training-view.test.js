// What is in view after each step on Practice, Puzzles and Learn.

import assert from "node:assert/strict";
import { ask, cell, flow, go, holds, move, press, sees } from "./support/harness.js";
import { inView, SCREENS } from "./support/view.js";

const named = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits for a text, and checks that the board, the verdict and these buttons are in view with it. */
async function showsTask(page, text, ...buttons) {
  await sees(page, text);
  await inView(page, ".grid", ".banner", ...buttons.map((name) => named(page, name)));
}

for (const [size, screen] of SCREENS) {
  flow(`at ${size} Practice keeps its answer, and then its game, in view`, async (page) => {
    await go(page, "/practice#v=1&pieces=Q&board=5x5");
    await sees(page, "King and queen on 5×5");
    await inView(page, ".gallery button", ".banner", named(page, "Practise"));
    await press(page, "Rook");
    await sees(page, "King and rook on 5×5");
    await inView(page, ".banner", named(page, "Practise"));
    await cell(page, "e5").click();
    await sees(page, "King and dragon king on 5×5");
    await inView(page, cell(page, "e5"), ".banner", named(page, "Practise"));
    await page.getByLabel("Start from").selectOption("3");
    await press(page, "Practise");
    await showsTask(page, "You mate in 3", "Hint");

    await go(page, "/practice#v=1&pieces=P&fen=8/1P6/8/k7/8/8/8/K7+w");
    await move(page, "b7", "b8");
    await inView(page, ".grid", ".promotion");
    const square = await cell(page, "b8").boundingBox();
    const queen = await named(page, "Queen").boundingBox();
    assert.ok(Math.hypot(queen.x - square.x, queen.y - square.y) < square.width / 2, "the first choice is on the square");
    await press(page, "Knight");
    await showsTask(page, "Draw by insufficient material", "Take back");
    await press(page, "Restart");
    await showsTask(page, "Find the shortest way.", "Hint");
  }, screen);

  flow(`at ${size} a puzzle and its verdict stay in view`, async (page) => {
    const { fen, pv } = (await ask("puzzles")).puzzles[69];
    const wrong = (await ask("position", { fen })).legal.find((turn) => turn.move !== pv[0] && turn.kind === "H");
    const play = (turn) => move(page, turn.slice(0, 2), turn.slice(2, 4));
    await go(page, "/puzzles#v=1&number=1");
    await showsTask(page, "Puzzle 1 of 1000", "Hint");
    await press(page, "Puzzle 70, win in 2");
    await showsTask(page, "Puzzle 70 of 1000", "Hint");
    await play(wrong.move);
    await showsTask(page, "is not it", "Try again");
    await press(page, "Try again");
    await play(pv[0]);
    await showsTask(page, "Now win in 1 move.", "Hint");
    await play(pv[2]);
    await showsTask(page, "no move saves it", "Next puzzle");
    await press(page, "Next puzzle");
    await showsTask(page, "Your move", "Hint");
  }, screen);

  flow(`at ${size} a lesson's task and its verdict stay in view`, async (page) => {
    await go(page, "/learn");
    await showsTask(page, "Your move");
    await inView(page, ".lesson .text");
    await move(page, "d3", "d4");
    await showsTask(page, "Legal, but not the task", "Try again");
    await press(page, "Try again");
    await holds(page, "d3", "H");
    await move(page, "d3", "e4");
    await showsTask(page, "Right", "Next");
    await page.locator(".lessons button").last().click();
    await showsTask(page, "Your move");
    await inView(page, ".lesson .text");
  }, screen);
}
