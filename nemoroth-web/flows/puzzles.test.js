// Defences, wins of an officer, and the puzzles that come back.

import { readFileSync } from "node:fs";
import { ask, flow, go, move, press, seed, sees } from "./support/harness.js";

const play = (page, turn) => move(page, turn.slice(0, 2), turn.slice(2, 4));
/** Two clicks make it: it is no scream, and leaves no crowded square. */
const isPlain = (turn) => turn.length === 4 && turn.slice(0, 2) !== turn.slice(2);

for (const [kind, refuted, solved] of [["defence", "the game is lost", "Every other move loses"], ["officer", "no officer is won", "You have won an officer"]]) {
  flow(`a puzzle of the kind ${kind} is refuted and solved, and stays solved`, async (page) => {
    const { puzzles } = await ask("puzzles", { kind });
    const { number, fen, pv } = puzzles.find((puzzle) => puzzle.within === 2 && puzzle.pv.every(isPlain));
    const wrong = (await ask("position", { fen })).legal.find((turn) => turn.move !== pv[0] && isPlain(turn.move));
    await go(page, `/puzzles#v=1&number=${number}`);
    await play(page, wrong.move);
    await sees(page, refuted);
    await sees(page, "with 1 to come back");
    await press(page, "Try again");
    await sees(page, "Your move");
    await play(page, pv[0]);
    if (pv[2]) await sees(page, "Now win an officer in 1 move.").then(() => play(page, pv[2]));
    await sees(page, solved);
    await page.reload();
    await sees(page, "Solved, with help");
  });
}

flow("stored attempts of version 1 open, and bring a failed puzzle back", async (page) => {
  await seed(page, JSON.parse(readFileSync(new URL("samples/v1-puzzle-attempts.json", import.meta.url))));
  await go(page, "/puzzles");
  await sees(page, "Puzzle 600 of 1000");
  await sees(page, "with 2 to come back");
  await page.getByLabel("Task").selectOption("Any");
  await sees(page, /^3 of 1000 solved/);
  await page.getByRole("button", { name: "Puzzle 3, win in 1, solved with help" }).waitFor();
});
