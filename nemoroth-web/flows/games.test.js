// No game takes another's place.

import assert from "node:assert/strict";
import { dragMouse, dropFile, middle, paste, saved } from "./support/gestures.js";
import { cell, file, flow, follow, go, hasMoves, holds, lists, move, press, sees, seesNo, type } from "./support/harness.js";

const dialog = (page) => page.getByRole("dialog");
const ANNOTATED = '[White "Anna"]\n[Black "Ben"]\n[Result "0-1"]\n\n1. Bd3 {Gf3 is safer.} Gb6 0-1\n';

async function analyse(page, pgn) {
  await go(page, "/analysis");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await paste(page, pgn);
}

flow("Back, a link and an abandoned new game all leave the game whole", async (page) => {
  await go(page, "/#v=1&side=both");
  await move(page, "e1", "d3");
  await hasMoves(page, "Bd3");
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Learn" }).click();
  await sees(page, "Your move");
  await follow(page, "Play");
  for (const [from, to] of [["d8", "b6"], ["h2", "h3"], ["h7", "h6"]]) await move(page, from, to);
  const whole = ["Bd3", "Gb6", "Hhh3", "Hhh6"];
  await hasMoves(page, ...whole);
  await page.evaluate(() => history.go(-2));
  await page.waitForFunction(() => performance.getEntriesByType("navigation")[0].type !== "navigate");
  await hasMoves(page, ...whole);

  await follow(page, "Editor");
  await follow(page, "Play from here");
  await dialog(page).locator("img[src]").waitFor();
  await page.keyboard.press("Escape");
  await hasMoves(page, ...whole);

  await go(page, "/#v=1&moves=d1b3&side=both");
  await sees(page, "Your earlier one is in Games.");
  await follow(page, "Games");
  await page.getByRole("link", { name: "2 moves" }).click();
  await hasMoves(page, ...whole);
});

flow("a paste or a dragged word leaves an analysis, whose edits are undone and redone", async (page) => {
  await analyse(page, ANNOTATED);
  await hasMoves(page, "Bd3", "Gb6");
  await page.locator(".comment").evaluate((comment) => getSelection().setBaseAndExtent(comment.firstChild, 0, comment.firstChild, 3));
  const word = await page.locator(".comment").boundingBox();
  await dragMouse(page, { x: word.x + 10, y: word.y + word.height / 2 }, await middle(cell(page, "e4")));
  await hasMoves(page, "Bd3", "Gb6");

  await page.keyboard.press("Delete");
  await hasMoves(page, "Bd3");
  await page.keyboard.press("Control+z");
  await hasMoves(page, "Bd3", "Gb6");
  await press(page, "Redo");
  await hasMoves(page, "Bd3");
  await page.keyboard.press("Delete");
  await sees(page, "Delete Bd3 and all that follows it?");
  await press(dialog(page), "Cancel");
  await dialog(page).waitFor({ state: "detached" });

  await paste(page, "1. Gf3 1-0");
  await hasMoves(page, "Gf3");
  await page.goBack();
  await sees(page, "Gf3 is safer.");
  await follow(page, "Games");
  await lists(page, ".entry b", "1. Gf3", "Anna – Ben");
});

flow("games are renamed, exported, deleted and imported whole", async (page, stranger) => {
  await analyse(page, ANNOTATED);
  await sees(page, "Anna – Ben");
  await go(page, "/#v=1&moves=e1d3,d8b6&side=white&level=4");
  await sees(page, "Your move");
  await follow(page, "Games");
  await page.locator(".entry img[src]").nth(1).waitFor();
  await press(page.getByRole("group", { name: "Anna – Ben" }), "Rename");
  await dialog(page).getByLabel("Name", { exact: true }).fill("<i>Final</i>");
  await page.keyboard.press("Enter");
  await lists(page, ".entry b", "<i>Final</i>", "Player – Nemoroth level 4");
  const pgn = file("all.pgn", await saved(page, () => press(page, "Export all")));

  await press(page.getByRole("group", { name: "Final" }), "Delete");
  await press(dialog(page), "Delete");
  await lists(page, ".entry b", "Player – Nemoroth level 4");
  await dropFile(page, pgn);
  await sees(page, "Added 1 game to Games. You already had 1.");

  const other = await stranger();
  await go(other, "/games");
  await sees(other, "No games yet");
  await dropFile(other, pgn);
  await other.getByRole("link", { name: "Nemoroth level 4" }).click();
  await sees(other, "Your move");
  await hasMoves(other, "Bd3", "Gb6");
});

flow("a game that is pasted on a page that opens none is pointed to Analysis", async (page) => {
  for (const path of ["/", "/editor"]) {
    await go(page, path);
    await holds(page, "e1", "B");
    await paste(page, "1. Bd3 Gb6");
    await sees(page, "Nothing was opened here.");
  }
});

flow("two tabs build on each other's work", async (page) => {
  await analyse(page, "1. Bd3 Gb6");
  await hasMoves(page, "Bd3", "Gb6");
  const tab = await page.context().newPage();
  await go(tab, "/analysis");
  await move(tab, "h2", "h3");
  await hasMoves(page, "Bd3", "Gb6", "Hhh3");
  await page.bringToFront();
  await move(page, "a2", "a3");
  await hasMoves(tab, "Bd3", "Gb6", "Hhh3", "2.Haa3");
  await tab.bringToFront();
  await tab.reload();
  await hasMoves(tab, "Bd3", "Gb6", "Hhh3", "2.Haa3");
});

flow("two friends play by link, each in one entry", async (anna, stranger) => {
  const ben = await stranger();
  const send = async (from, to) => go(to, await from.getByRole("textbox", { name: "Send this address" }).inputValue());
  await go(anna, "/");
  await press(anna, "New game");
  await anna.getByLabel("A friend, by link").check();
  await press(anna, "Start");
  await dialog(anna).waitFor({ state: "detached" });
  await move(anna, "e1", "d3");
  await hasMoves(anna, "Bd3");
  await type(anna, "Gb6");
  await sees(anna, "It is your friend's move");
  await send(anna, ben);
  await sees(ben, "New to Nemoroth?");
  await sees(ben, "A friend invites you to play.");
  await move(ben, "d8", "b6");
  await hasMoves(ben, "Bd3", "Gb6");
  const stale = ben.url();
  await go(anna, `${await ben.getByRole("textbox", { name: "Send this address" }).inputValue()}.`);
  await sees(anna, "“friend=black.” is not understood");
  await hasMoves(anna, "Bd3");
  await paste(anna, `https://elsewhere.example/nemoroth/${new URL(stale).hash.split("&friend=")[0]}`);
  await hasMoves(anna, "Bd3", "Gb6");
  await move(anna, "h2", "h3");
  await hasMoves(anna, "Bd3", "Gb6", "Hhh3");
  await send(anna, ben);
  await holds(ben, "h3", "H");
  await go(anna, stale);
  await hasMoves(anna, "Bd3", "Gb6", "Hhh3");
  for (const page of [anna, ben]) await follow(page, "Games");
  await lists(anna, ".entry b", "Player – Friend");
  await lists(ben, ".entry b", "Friend – Player");
});

flow("a file's games are offered by name; its encoding is asked for, and a picture is no game", async (page) => {
  await analyse(page, "1. Bd3");
  await hasMoves(page, "Bd3");
  await dropFile(page, file("latin.pgn", Buffer.from(`${ANNOTATED}\n[White "Zoë"]\n\n1. Gb3 *\n`, "latin1")));
  await sees(page, "latin.pgn is not UTF-8 text");
  await page.getByLabel("The file's encoding").selectOption("windows-1252");
  await seesNo(page, "is not UTF-8");
  await press(dialog(page), "Open");
  await page.getByRole("button", { name: "2. Zoë – Black" }).click();
  await hasMoves(page, "Gb3");

  await press(page, "Share");
  const picture = file("board.png", await saved(page, () => press(page, "Save as a picture")));
  await page.keyboard.press("Escape");
  await dropFile(page, picture);
  await sees(page, /board.png is not (a text of games|UTF-8 text)/);
  assert.equal(await page.getByText("The text holds").count(), 0);
});
