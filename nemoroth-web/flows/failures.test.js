// After a failed call, all that the page shows still agrees, and the user can go on.

import assert from "node:assert/strict";
import { cutOff, flow, go, hasMoves, holds, movable, move, press, sees, seesNo } from "./support/harness.js";
import { SITE } from "./support/launch.js";

const LOST = /server does not answer/;
const failure = (name, steps) => flow(name, steps, { expected: LOST, skip: SITE && "the site has no server to lose" });

failure("an undo that fails changes nothing, and its notice goes with the fault", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6&side=both");
  await hasMoves(page, "Bd3", "Gb6");
  const reconnect = await cutOff(page);
  await press(page, "Undo");
  await sees(page, LOST);
  await hasMoves(page, "Bd3", "Gb6");
  assert.match(page.url(), /moves=e1d3,d8b6&/);
  await move(page, "h2", "h3");
  await page.locator(".caption.refusal").waitFor();
  await holds(page, "h2", "H");
  await reconnect();
  await move(page, "h2", "h3");
  await hasMoves(page, "Bd3", "Gb6", "Hhh3");
  await seesNo(page, LOST);
});

failure("a reload and the engine's reply wait for the server", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6&side=white&level=1");
  await hasMoves(page, "Bd3", "Gb6");
  let reconnect = await cutOff(page);
  await page.reload();
  await press(page, "Try again");
  await sees(page, LOST);
  await reconnect();
  await hasMoves(page, "Bd3", "Gb6");
  reconnect = await cutOff(page, "analyse");
  await move(page, "h2", "h3");
  await sees(page, LOST);
  await reconnect();
  await page.locator(".moves .move").nth(3).waitFor();
});

failure("a lost reply in Practice is asked for again", async (page) => {
  await go(page, "/practice#v=1&pieces=R&fen=k7/8/2K5/8/8/8/8/1R6+w");
  await holds(page, "b1", "R");
  let calls = 0;
  await page.route("**/endgame-practice", (route) => (++calls === 2 ? route.abort() : route.continue()));
  await move(page, "c6", "c7");
  await sees(page, LOST);
  await holds(page, "a7", "k");
});

failure("a hint or a verdict that never came is no help", async (page) => {
  await go(page, "/puzzles#v=1&number=1");
  await movable(page, "g6").waitFor();
  const reconnect = await cutOff(page, "puzzle-hint", "puzzle-move");
  await press(page, "Hint");
  await press(page, "Dismiss");
  // The notice may be gone at once, since the page's other calls are answered.
  const verdictLost = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/puzzle-move"));
  await move(page, "g6", "h7");
  await verdictLost;
  await reconnect();
  await move(page, "g6", "h7");
  await page.getByRole("button", { name: "Puzzle 1, win in 1, solved", exact: true }).waitFor();
});
