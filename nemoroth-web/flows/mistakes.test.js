// A review's turning points on Analysis, and Learn from your mistakes.

import assert from "node:assert/strict";
import { paste } from "./support/gestures.js";
import { ask, flow, follow, go, move, press, seed, sees } from "./support/harness.js";
import { inView } from "./support/view.js";

const QUIET = { "nemoroth.engine": { version: 1, value: { on: false, lines: 3 } } };

flow("a saved review leads with its turning point, which is posed again and leaves the game alone", async (page) => {
  const { fen } = await ask("position", { moves: ["Bd3", "Gb6"] });
  const { record, plies } = await ask("review", { fen, moves: ["Be5", "Gd4"], nodes: 20000 });
  await seed(page, QUIET);
  await go(page, "/analysis");
  await page.locator(".controls").waitFor();
  await paste(page, (await ask("write", record)).pgn);
  const panel = page.getByRole("tabpanel", { name: "Review" });
  await panel.getByText(/Human on d2/).waitFor();
  await panel.getByRole("group", { name: "Line" }).getByRole("button", { name: "Gd4+" }).waitFor();
  await press(panel, "2. Be5??");
  await page.locator('.arrow.red[data-arrow="b6d4"]').waitFor();
  await inView(page, ".reason", ".controls");
  const moves = await page.locator(".moves").textContent();

  await panel.getByRole("button", { name: "Learn from your mistakes" }).evaluate((button) => [button.click(), button.click()]);
  const dialog = page.getByRole("dialog", { name: "Learn from your mistakes" });
  const tryMove = async (text) => {
    await dialog.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
  };
  await sees(dialog, "2. Be5?? was played");
  await page.keyboard.press("Delete");
  await dialog.locator('.cell[data-square="d3"]').click();
  await dialog.locator('.cell[data-square="e5"]').click();
  await sees(dialog, "Be5 is the move of the game");
  await press(dialog, "Try again");
  await tryMove("Ab1");
  await sees(dialog, "Ab1 is not good enough");
  await dialog.getByRole("group", { name: "Line" }).waitFor();
  assert.equal(await dialog.getByRole("group", { name: "Better" }).count(), 0);
  await press(dialog, "Try again");
  await tryMove(plies[1].better[0]);
  await sees(dialog, /is right$/);
  await press(dialog, "Next");
  await sees(dialog, "You found a better move in 1 of 1.");
  await press(dialog, "Start again");
  await press(dialog, "Solution");
  await dialog.getByRole("group", { name: "Better" }).waitFor();
  await press(dialog, "Close");
  await dialog.waitFor({ state: "detached" });
  assert.equal(await page.locator(".moves").textContent(), moves);
});

flow("a finished game on Play leads to its mistakes", async (page) => {
  const { fen } = await ask("position", { moves: ["Bd3", "Gb6", "Be5", "Gd4", "Bf4", "g8g8", "Bg3", "Lxb7", "Ha3"] });
  await seed(page, QUIET);
  await go(page, `/#${new URLSearchParams({ v: 1, fen, side: "both" })}`);
  await move(page, "b7", "a6");
  await follow(page, "Learn from your mistakes");
  await sees(page, "The review has found no turning point to pose.");
});
