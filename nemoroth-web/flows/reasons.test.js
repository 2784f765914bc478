import assert from "node:assert/strict";
import { cell, flow, go, hasMoves, holds, openTab, press, sees } from "./support/harness.js";

const squares = (page, mark) => page.locator(`.mark-${mark}`).evaluateAll((cells) => cells.map((one) => one.dataset.square).sort());

flow("a hint gives its reason, and its line is shown without being played", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6,d3e5&side=both");
  await press(page, "Hint");
  await sees(page, "Human on d2 must flee the Ghast on d4 and has no flight");
  await press(page, "Step along the line");
  await holds(page, "d4", "pg");
  await page.locator('.arrow.red[data-arrow="d2d2"]').waitFor();
  await hasMoves(page, "Bd3", "Gb6", "Be5");
  await cell(page, "a4").click();
  await holds(page, "b6", "g");
  assert.equal(await page.locator('[data-layer="reason"], .reason [aria-current]').count(), 0);
});

flow("Why? says how the last move is punished", async (page) => {
  await go(page, "/analysis#v=1&moves=e1d3,d8b6,d3e5");
  await openTab(page, "Why?");
  const last = page.getByRole("region", { name: "The last move" });
  await sees(last, "2. Be5 is a blunder");
  await last.getByRole("group", { name: "Line" }).getByRole("button", { name: "The position before the move" }).click();
  await holds(page, "d3", "B");
  await page.locator('.arrow.yellow[data-arrow="d3e5"]').waitFor();
  await press(page, "Back");
  await holds(page, "e5", "B");
});

flow("Danger shows what one leap would trap, and a selected piece's flights", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6&side=both");
  await press(page, "Danger");
  assert.deepEqual(await squares(page, "endangered"), ["d2"]);
  assert.equal(await page.locator('[data-layer="danger"]').getAttribute("data-arrow"), "b6d4");
  await cell(page, "b2").click();
  await sees(page, "If the Ghast leaps to d4, it can flee to a3.");
  assert.deepEqual(await squares(page, "flight"), ["a3"]);
  await page.keyboard.press("d");
  assert.deepEqual(await squares(page, "endangered"), []);
});
