import assert from "node:assert/strict";
import { cell, drag, flow, follow, go, holds, press, sees } from "./support/harness.js";

flow("a position is built, its faults are named, and it goes on to a game", async (page) => {
  await go(page, "/editor");
  await press(page, "Clear");
  await press(page, "White Human");
  await cell(page, "c8").click();
  await sees(page, "The live Human on c8 is on its far rank");
  assert.equal(await page.getByRole("link", { name: "Analyse" }).getAttribute("href"), null);
  await drag(page, "c8", "c4");
  await page.getByLabel("Statues").check();
  await page.getByLabel("making a crowd").check();
  await page.getByRole("button", { name: "Black Wounded Fiend" }).dragTo(cell(page, "c4"));
  await press(page, "Ichor");
  await page.getByLabel("Ichor count").selectOption("3");
  await cell(page, "a1").click();
  await cell(page, "a2").click();
  await cell(page, "a2").getByText("3").waitFor();
  await press(page, "Undo");
  await cell(page, "a2").getByText("3").waitFor({ state: "detached" });

  await page.reload();
  await holds(page, "c4", "H", "pw");
  assert.equal(await page.getByRole("textbox", { name: "FEN" }).inputValue(), "8/8/8/8/2(Hpw)5/8/8/8 w a1:3 1");
  await page.getByRole("link", { name: "Play from here" }).click();
  await press(page, "Start");
  await sees(page, "Your move");
  await sees(page, "The Human on c4 must leave its crowded square.");
});

flow("a typed FEN goes to Analysis at one click, and a link's position can be undone", async (page) => {
  await go(page, "/editor");
  await page.getByRole("textbox", { name: "FEN" }).fill("nonsense");
  await follow(page, "Analyse");
  await page.locator(".caption.refusal").waitFor();
  await page.getByRole("textbox", { name: "FEN" }).fill("7h/8/8/8/4Z3/8/8/8 w");
  await follow(page, "Analyse");
  await press(page, "Menu");
  await sees(page, "Edit position");
  await holds(page, "e4", "Z");

  await go(page, "/editor#v=1&fen=7h/8/8/8/4G3/8/8/8+w");
  await holds(page, "e4", "G");
  await page.reload();
  await press(page, "Undo");
  await holds(page, "e4", "Z");
  await page.keyboard.press("Control+y");
  await holds(page, "e4", "G");
});

flow("rule options are chosen, explain a refusal, and go on to a game", async (page) => {
  await go(page, "/editor#v=1&fen=2g5/8/2H5/8/8/8/8/8+w");
  await page.getByText("Rules: standard").click();
  await press(page, "Azgoroth's rules");
  await sees(page, "Rules: Azgoroth's");
  await page.getByLabel("Strict flight").uncheck();
  await sees(page, "Rules: clockwise, any relief, stone promotes");
  await page.waitForURL(/1\+clockwise,any-relief,stone-promotes/);
  await page.getByRole("link", { name: "Play from here" }).click();
  await press(page, "Start");
  await sees(page, "Your move");
  await sees(page, "White, clockwise, any relief, stone promotes");

  await go(page, "/analysis#v=1&fen=7g/5H2/8/8/8/8/8/8+w+-+1+push-saves");
  await sees(page, "push saves");
  await drag(page, "f7", "g8");
  await sees(page, "with the rule option bold-promotion");
});
