// What a release has saved, every later one must open. A sample is never edited: a new format adds another.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dropFile } from "./support/gestures.js";
import { file, flow, go, hasMoves, holds, lists, press, seed, sees } from "./support/harness.js";

const { addresses, storage } = JSON.parse(readFileSync(new URL("samples/v1.json", import.meta.url)));

flow("addresses of version 1 open", async (page) => {
  await go(page, addresses.play);
  await holds(page, "d8", "g");
  await holds(page, "d3", "B");
  for (const text of ["Nemoroth level 7", "strict flight", "White wins by resignation", "Gb6"]) await sees(page, text);
  await go(page, addresses.editor);
  await holds(page, "c6", "H", "pb", "M");
  await go(page, addresses.analysis);
  await holds(page, "b6", "g");
  await holds(page, "d3", "B");
});

flow("what version 1 stored opens", async (page) => {
  await seed(page, storage);
  await go(page, "/");
  await holds(page, "b6", "g");
  await sees(page, "Nemoroth level 4");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  assert.equal(await page.locator(".gaze").count(), 6);
  await press(page, "New game");
  assert.ok(await page.getByLabel("9", { exact: true }).isChecked());
  await go(page, "/editor");
  await holds(page, "e4", "dL");
  await go(page, "/analysis");
  await holds(page, "f3", "B");
  for (const text of ["Bd3?!", "Or this.", "The engine is off"]) await sees(page, text);
  await press(page, "White: 1 × inaccuracy");
  await holds(page, "d3", "B");
  await go(page, "/games");
  await lists(page, ".entry b", "1. Bd3", "Player – Nemoroth level 4");
});

flow("a bad address says what is wrong, and leaves the saved game", async (page) => {
  await go(page, "/#v=1&moves=e1d3");
  await holds(page, "d3", "B");
  for (const [address, cause] of [["#v=1&moves=e1e4", "e1e4 is illegal"], ["#v=99", "newer release"], ["#fen=8/8", "8 ranks"]]) {
    await go(page, `/${address}`);
    await sees(page, cause);
    await holds(page, "d3", "B");
  }
});

flow("version 2 opens: a game with a clock, a friend's game, an analysis, and their addresses and export", async (page, stranger) => {
  const sample = JSON.parse(readFileSync(new URL("samples/v2.json", import.meta.url)));
  await seed(page, sample.storage);
  await go(page, "/games");
  await lists(page, ".entry b", ...sample.titles);
  await go(page, "/");
  await hasMoves(page, "Bd3", "Gb6", "Hhh3");
  assert.match(await page.locator(".clock").last().textContent(), /^5:0\d$/);
  await go(page, "/analysis");
  for (const text of ["Anna – Ben · 0-1 · Club", "Greedy.", "provably lost from 2. Be5"]) await sees(page, text);
  await go(page, sample.addresses.reply);
  await hasMoves(page, "Gb3", "Gb6");
  await go(page, "/practice");
  await press(page, "RFA");
  await go(page, "/games");
  await page.locator(".entry").nth(2).waitFor();
  assert.equal(await page.locator(".entry").count(), 3);

  const other = await stranger();
  await go(other, sample.addresses.flagged);
  await sees(other, "Black wins on time");
  await go(other, "/games");
  await other.locator(".entry").waitFor();
  await dropFile(other, file("export.pgn", sample.exported));
  await sees(other, "Added 3 games");
  await sees(other, "With a friend");
});
