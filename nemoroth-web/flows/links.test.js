// One game stays one entry, whatever links and backups of it arrive. units/reconcile.test.js has the whole rule.

import assert from "node:assert/strict";
import { dropFile, saved } from "./support/gestures.js";
import { file, flow, go, hasMoves, lists, move, press, sees } from "./support/harness.js";

const dialog = (page) => page.getByRole("dialog");
const offered = (page) => page.getByRole("textbox", { name: "Send this address" }).inputValue();

flow("a friend's correction and a resignation that crosses a reply reach both sides", async (anna, stranger) => {
  const ben = await stranger();
  await go(anna, "/#v=1&game=aaaaaaaaaa&friend=black");
  await move(anna, "e1", "d3");
  await hasMoves(anna, "Bd3");
  await go(ben, await offered(anna));
  await hasMoves(ben, "Bd3");
  await press(anna, "Undo");
  await hasMoves(anna);
  await move(anna, "d1", "b3");
  await hasMoves(anna, "Gb3");
  await go(ben, await offered(anna));
  await sees(ben, "Your friend has changed 1. Bd3 to 1. Gb3.");
  await move(ben, "d8", "b6");
  await hasMoves(ben, "Gb3", "Gb6");
  await press(anna, "Resign");
  await dialog(anna).getByRole("button", { name: /^Resign/ }).click();
  await anna.waitForURL(/resigned=white/);
  const [reply, resignation] = await Promise.all([ben, anna].map(offered));
  await go(anna, reply);
  await go(ben, resignation);
  for (const page of [anna, ben]) {
    await sees(page, "Black wins by resignation");
    await hasMoves(page, "Gb3", "Gb6");
    await go(page, "/games");
    await lists(page, ".entry strong", "0–1");
  }
});

flow("an address carries the clocks, and one that only names a game says that it is not here", async (page, stranger) => {
  await go(page, "/#v=1&side=both&moves=e1d3,d8b6,h2h3&clock=600%2B0&left=83.5,500&spent=200");
  await page.locator(".clock.running").waitFor();
  await press(page, "Share");
  const other = await stranger();
  await go(other, await dialog(page).getByRole("textbox", { name: "Address", exact: true }).inputValue());
  await other.locator(".clock.running").waitFor();
  assert.match((await other.locator(".clock").allTextContents()).join(), /^(5:00|[0-4]:\d\d),1:23$/);
  await go(other, "/#v=1&game=zzzzzzzzzz");
  await sees(other, "this browser does not have it");
  await hasMoves(other, "Bd3", "Gb6", "Hhh3");
  await go(other, "/#v=1&side=both&moves=e1d3,d8b6,a2a3&clock=600%2B0");
  await sees(other, "both clocks start full");
});

flow("a puzzle's address takes no help along", async (page) => {
  await go(page, "/puzzles#v=1&number=1&helped=1");
  await page.waitForURL(/number=1$/);
  assert.equal(await page.evaluate(() => localStorage.getItem("nemoroth.puzzle-attempts")), null);
  await press(page, "Hint");
  await page.locator(".mark-hint").waitFor();
  assert.doesNotMatch(page.url(), /helped/);
});

flow("a backup keeps the order and the sides, and doubles no game that has gone on", async (page, stranger) => {
  const backUp = async (name) => {
    await go(page, "/games");
    await page.locator(".entry").first().waitFor();
    return file(name, await saved(page, () => press(page, "Export all")));
  };
  await go(page, "/#v=1&game=aaaaaaaaaa&moves=e1d3&friend=white");
  await hasMoves(page, "Bd3");
  await go(page, "/#v=1&moves=d1b3&side=both&clock=300%2B3&fen=walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW+w+-+1+strict-flight");
  await hasMoves(page, "Gb3");
  const earlier = await backUp("earlier.pgn");
  await sees(page, "Strict flight · 5 min + 3 s");
  await page.getByRole("link", { name: "With a friend" }).click();
  await move(page, "d8", "b6");
  await hasMoves(page, "Bd3", "Gb6");
  const later = await backUp("later.pgn");
  await dropFile(page, earlier);
  await sees(page, "Added 0 games to Games. You already had 2.");

  const other = await stranger();
  await go(other, "/games");
  await sees(other, "No games yet");
  await dropFile(other, earlier);
  await lists(other, ".entry strong", "Black to move", "Your move");
  await dropFile(other, later);
  await sees(other, "Brought 1 up to date.");
  await lists(other, ".entry strong", "Your friend's move", "Black to move");
  await other.getByRole("link", { name: "With a friend" }).click();
  await hasMoves(other, "Bd3", "Gb6");
  assert.equal(await other.locator(".cell").first().getAttribute("data-square"), "h1");
});
