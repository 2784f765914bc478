import assert from "node:assert/strict";
import { saved } from "./support/gestures.js";
import { ask, flow, go, move, press, sees, seesNo, type } from "./support/harness.js";

/** Each side has one Human in a corridor, and Black's runs out of steps first. */
const RUNNING_OUT = "fen=1M4Mh/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/HM4MM+b+-+1&moves=h8h7,a1a2,h7h6,a2a3,h6h5,a3a4,h5h4,a4a5,h4h3";

flow("the engine offers once to resign, and the player may accept later", async (page) => {
  await go(page, `/#v=1&${RUNNING_OUT}&side=white&elo=1050`);
  await move(page, "a5", "a6");
  await sees(page, "The engine offers to resign.");
  await press(page, "Play on");
  await page.reload();
  await sees(page, "Accept the resignation");
  await seesNo(page, "The engine offers to resign.");
  await press(page, "Accept the resignation");
  await sees(page, "White wins by resignation");
  await seesNo(page, "Accept the resignation");
  await press(page, "Share");
  const pgn = String(await saved(page, () => press(page, "Save PGN")));
  for (const tag of ['Black "Nemoroth 1050 Elo"', 'Result "1-0"', 'TerminationDetails "White wins by resignation"']) assert.ok(pgn.includes(tag), pgn);
});

flow("a lost game suggests a gentler opponent, and the next game has it", async (page) => {
  await go(page, "/");
  await press(page, "New game");
  await page.getByRole("slider", { name: "Elo" }).fill("950");
  await press(page, "Start");
  await sees(page, "Nemoroth 950 Elo");
  await move(page, "h2", "h3");
  await page.locator(".moves .move").nth(1).waitFor();
  const { best } = await ask("analyse", { moves: await page.locator(".moves .move").allTextContents(), depth: 4 });
  await type(page, best);
  await page.locator(".moves .move").nth(3).waitFor();
  await press(page, "Resign");
  await press(page.getByRole("dialog"), "Resign");
  await sees(page, "Black wins by resignation");
  await press(page, "New game");
  await sees(page, "From your last game, try 750 Elo: between levels 2 and 3.");
  await press(page, "Use it");
  await press(page, "Start");
  await sees(page, "Nemoroth 750 Elo");
  assert.match(page.url(), /elo=750/);
});
