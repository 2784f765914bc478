// Drilling a repertoire.

import assert from "node:assert/strict";
import { paste } from "./support/gestures.js";
import { flow, follow, go, hasMoves, move, press, sees, seed } from "./support/harness.js";

const LINES = '[Event "Mine"]\n\n1. Bd3 Gb6 {Eyes <b>d4</b>.} 2. Gf3! {Calm.} (2. Be5?? {Trapped.} Gd4) *';

async function open(page, text) {
  await page.getByLabel("FEN or PGN").fill(text);
  await press(page.getByRole("dialog"), "Open");
}

flow("a pasted repertoire says when it is left, outlasts a stray paste and a reload, and brings the line back", async (page) => {
  await go(page, "/drill");
  await press(page, "Open a PGN");
  await open(page, "1. Bd4 *");
  await sees(page, /Line 1, column 4/);
  await open(page, LINES);
  await move(page, "e1", "d3");
  await sees(page, "Eyes <b>d4</b>.");
  await move(page, "d3", "e5");
  await sees(page, "2. Be5?? is marked as a mistake in your repertoire.");
  await sees(page, "Trapped.");
  await page.locator('.arrow.green[data-arrow="d1f3"]').waitFor();
  await paste(page, "Gb3");
  await sees(page, "This replaces the PGN that you opened last.");
  await page.reload();
  await move(page, "d1", "f3");
  await sees(page, "0 of 1 line known, 1 to come back");
  await press(page, "Next line");
  await move(page, "e1", "d3");
  await sees(page, "1. Bd3 is right.");
  await move(page, "d1", "f3");
  await press(page, "Next line");
  await sees(page, "You know every line");
});

flow("a stored game is drilled from either side, and stays as it is", async (page) => {
  // What version 1 stores of a line that is known.
  await seed(page, { "nemoroth.drill-progress": { version: 1, value: { seed: 5, known: ["white d1f3 3a05b38a"], missed: {} } } });
  await go(page, "/analysis");
  await press(page, "Menu");
  await press(page, "Open");
  await open(page, LINES);
  await hasMoves(page, "Bd3", "Gb6", "Gf3!", "2.Be5??", "2…Gd4+");
  const stored = () => page.evaluate(async (path) => JSON.stringify(await (await import(new URL(path, document.querySelector("script[src$='shell.js']").src))).list()), "game/library.js");
  const before = await stored();
  await press(page, "Menu");
  await follow(page, "Drill these lines");
  await sees(page, "You know every line");
  await page.getByRole("radio", { name: "Black" }).check();
  await move(page, "d8", "b6");
  await sees(page, "White plays 2. Be5??");
  await press(page, "Hint");
  await sees(page, "Your repertoire has 2... Gd4+");
  await move(page, "b6", "d4");
  await sees(page, "It will come back.");
  assert.equal(await stored(), before);
});
