import assert from "node:assert/strict";
import { middle, saved, touch } from "./support/gestures.js";
import { cell, drag, flow, go, hasMoves, holds, lists, move, PHONE, press, sees, seesNo, type } from "./support/harness.js";

const moves = (page) => page.locator(".moves .move").allTextContents();
const dialog = (page) => page.getByRole("dialog");

flow("a game against the engine is played to its end, and goes on to its review", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6,d3e5&side=white&level=6");
  while (!(await page.locator(".verdict b").isVisible())) {
    await page.getByText(/Your move|Black wins/).first().waitFor();
    for (const piece of await page.locator(".mark-movable:has(.compelled)").all()) {
      await piece.click();
      const target = page.locator(".mark-target").first();
      if (!(await target.isVisible())) continue;
      const plies = (await moves(page)).length;
      await target.click();
      await page.locator(".moves .move").nth(plies + 1).waitFor();
      break;
    }
  }
  await sees(page, "Black wins by checkmate");
  assert.match((await moves(page)).at(-1), /#$/);
  await page.getByRole("link", { name: "Review" }).click();
  await sees(page, "Reviewing…");
});

flow("as Black: the engine opens; hint, undo, resign and a reload", async (page) => {
  await go(page, "/");
  await press(page, "New game");
  await dialog(page).getByLabel("Black").check();
  await dialog(page).getByLabel("1", { exact: true }).check();
  await press(page, "Start");
  await page.locator(".moves .move").waitFor();
  await sees(page, "Your move");
  assert.equal(await page.locator(".cell").first().getAttribute("data-square"), "h1");

  await press(page, "Hint");
  const hint = await page.locator(".caption", { hasText: "Try" }).textContent();
  assert.equal(await page.locator('.arrow.green[data-layer="hint"]').count(), 1);
  await type(page, hint.match(/Try ([^.,]+)/)[1]);
  await page.locator(".moves .move").nth(2).waitFor();
  const [first] = await moves(page);
  await press(page, "Undo");
  await hasMoves(page, first);

  await press(page, "Resign");
  await dialog(page).getByRole("button", { name: "Resign" }).click();
  await sees(page, "White wins by resignation");
  await page.reload();
  await sees(page, "White wins by resignation");
  await sees(page, "Nemoroth level 1");
  await hasMoves(page, first);
  await press(page, "Share");
  assert.match(String(await saved(page, () => press(page, "Save PGN"))), /\[White "Nemoroth level 1"\][^]*\[Result "1-0"\]/);
});

flow("a newcomer is told the goal, both turns, and what first appears", async (page) => {
  await go(page, "/");
  await sees(page, "You win by leaving the other side with no legal turn");
  await page.locator("aside").getByRole("link", { name: "Learn" }).waitFor();
  await move(page, "e1", "d3");
  await page.locator(".moves .move").nth(1).waitFor();
  assert.match(await page.locator(".caption").textContent(), new RegExp(`^Bd3 .*c2.*${(await moves(page))[1].replace("+", "")}`));
  await press(page, "First position");
  await sees(page, "Earlier position");
  assert.equal(await page.getByText("Your move").count(), 0);
  await drag(page, "h2", "h3");
  await sees(page, "This is an earlier position");

  await go(page, "/#v=1&side=both&fen=7h/8/8/3w4/3H4/3A4/8/W7+w&moves=a1a2,h8h7,d3d3");
  for (const text of ["this game's check", "pushed onto one square", "Wounded Fiend's trail"]) {
    await sees(page, text);
    await press(page, "Got it");
  }
  await go(page, "/#v=1&side=both&fen=7ph/8/8/8/8/8/8/W7+w&moves=a1a2");
  await sees(page, "is no draw here");
  await seesNo(page, "Wounded Fiend's trail");
});

flow("a clock gains its increment, survives a reload and ends the game", async (page) => {
  await go(page, "/");
  await press(page, "New game");
  await dialog(page).getByLabel("Two people").check();
  await dialog(page).getByRole("combobox", { name: "Clock" }).selectOption("1");
  await dialog(page).getByLabel("Increment").selectOption("30");
  await press(page, "Start");
  await lists(page, ".clock", "1:00", "1:00");
  for (const [from, to] of [["e1", "d3"], ["d8", "b6"], ["h2", "h3"]]) await move(page, from, to);
  await hasMoves(page, "Bd3", "Gb6", "Hhh3");
  await page.reload();
  await page.locator(".clock.running").waitFor();
  assert.match(await page.locator(".clock").last().textContent(), /^1:[0-3]\d$/);

  await go(page, "/#v=1&side=both&moves=e1d3,d8b6&clock=1%2B0");
  await sees(page, "Black wins on time");
  await press(page, "Share");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /0-1[^]*TimeControl "1\+0"[^]*time forfeit/);
});

flow("two people play under strict flight on a phone, and a new tab goes on with the game", async (page) => {
  await go(page, "/");
  await press(page, "New game");
  await dialog(page).getByLabel("Two people").check();
  await dialog(page).getByText("Rules: standard").click();
  await dialog(page).getByLabel("Strict flight").check();
  await press(page, "Start");
  await sees(page, "To move");
  await dialog(page).waitFor({ state: "detached" });
  for (const square of ["c2", "b2", "e1", "d3"]) await touch(page, await middle(cell(page, square)));
  await holds(page, "d3", "B");
  await move(page, "d8", "b6");
  await holds(page, "b6", "g");
  assert.match(page.url(), /strict-flight/);

  const tab = await page.context().newPage();
  await go(tab, "/");
  await holds(tab, "b6", "g");
  await sees(tab, "strict flight");
}, PHONE);

flow("the board is played by keyboard, and tells a screen reader what it shows", async (page) => {
  await go(page, "/#v=1&side=both");
  await holds(page, "e1", "B");
  await page.getByRole("button", { name: "Switch light and dark" }).focus();
  const keys = "Tab ArrowRight ArrowRight ArrowRight ArrowRight Enter ArrowUp ArrowUp ArrowLeft Enter g r";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  const name = "c2, white Human's statue, in the white Basilisk's gaze, in the white Ghast's range";
  await page.getByRole("gridcell", { name }).waitFor();
  assert.equal(await page.locator(".gaze").count(), 6);
});

flow("no page is wider than a phone, and the theme is kept", async (page) => {
  const colour = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await go(page, "/");
  const light = await colour();
  await press(page, "Switch light and dark");
  for (const path of ["/", "/analysis", "/editor"]) {
    await go(page, path);
    await holds(page, "e1", "B");
    assert.notEqual(await colour(), light);
    assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= PHONE.viewport.width);
  }
}, PHONE);
