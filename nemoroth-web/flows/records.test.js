// A record comes back from the page as it went in.

import assert from "node:assert/strict";
import { dropFile, paste } from "./support/gestures.js";
import { file, flow, go, hasMoves, lists, openTab, press, sees, seesNo, type } from "./support/harness.js";

const RESIGNED = "1. Bd3 Gb6 2. Be5 Gd4+ {Resigned.} (2... Gd4+ 3. Bf4 Ag8+ 4. Bg3 Lxb7+ 5. Ha3 La6#) 0-1";
const dialog = (page) => page.getByRole("dialog");
const inVariation = (page) => page.locator(".moves .variation .move");
const standsOn = (page, move) => lists(page, ".moves .move[aria-current]", move);

async function analyse(page, pgn) {
  await go(page, "/analysis");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await paste(page, pgn);
}

/** The PGN that Share offers, on one line. */
async function shared(page) {
  await press(page, "Share");
  const pgn = await page.getByRole("textbox", { name: "PGN" }).inputValue();
  await press(dialog(page), "Close");
  return pgn.replace(/\s+/g, " ").trim();
}

flow("a twin of the last move is stood on through a reload, Back and a review, and stays a variation", async (page) => {
  await analyse(page, `% kept\n[Note "one"]\n[Note "two"]\n\n${RESIGNED}`);
  await inVariation(page).first().click();
  await standsOn(page, "2…Gd4+");
  await page.reload();
  await standsOn(page, "2…Gd4+");
  await paste(page, "1. Gb3");
  await hasMoves(page, "Gb3");
  await page.goBack();
  await standsOn(page, "2…Gd4+");
  const pgn = await shared(page);
  assert.match(pgn, /^% kept .*\[Note "one"\] \[Note "two"\]/);
  assert.ok(pgn.endsWith(RESIGNED), pgn);

  await openTab(page, "Review");
  await press(page, "Review the game");
  await page.getByRole("button", { name: "Variations too" }).waitFor();
  await standsOn(page, "2…Gd4+");
  assert.match(await shared(page), /\{Resigned\.\} \{\[%review [^}]*\} \{\[%eval #-3\]\} \(2\.\.\. Gd4\+ 3\. Bf4 .* La6#\) 0-1$/);
});

flow("edits, Undo and another tab keep to their own twin", async (page) => {
  await analyse(page, "1. Bd3 Gb6 (1... Gb6 $2 2. Be5) 2. Gf3");
  await inVariation(page).first().click();
  await standsOn(page, "1…Gb6?");
  const other = await page.context().newPage();
  await go(other, page.url());
  await standsOn(other, "1…Gb6?");

  await page.bringToFront();
  await page.keyboard.press("p");
  for (const tab of [page, other]) await standsOn(tab, "Gb6?");
  await page.keyboard.press("Control+z");
  for (const tab of [page, other]) await standsOn(tab, "1…Gb6?");
  await page.keyboard.press("Delete");
  await press(dialog(page), "Delete");
  for (const tab of [page, other]) await hasMoves(tab, "Bd3", "Gb6", "Gf3");
  await page.keyboard.press("Control+z");
  await standsOn(page, "1…Gb6?");
  await type(page, "Gf3");
  await hasMoves(page, "Bd3", "Gb6", "1…Gb6?", "2.Be5", "2.Gf3", "Gf3");
});

flow("a mate's result and a reader's warning go with what they were about, and no letter is lost", async (page) => {
  await analyse(page, "1. Bd3 Gb6 (1... Gb5) 2. Be5 Gd4+ 3. Bf4 Ag8+ 4. Bg3 Lxb7+ 5. Ha3 La6# 0-1");
  await sees(page, /a variation is kept as a comment/i);
  await page.keyboard.press("Delete");
  await standsOn(page, "Ha3");
  assert.match(await shared(page), /\[Result "\*"\].* 5\. Ha3 \*$/);

  await dropFile(page, file("latin.pgn", Buffer.from("1. Gb3 {Zoë [%todo look]} *", "latin1")));
  await sees(page, "shown as Western");
  await page.getByLabel("The file's encoding").selectOption("utf-8");
  await sees(page, "choose its encoding");
  await press(dialog(page), "Open");
  await sees(page, "Some letters could not be read");
  await dropFile(page, file("latin.pgn", Buffer.from("1. Gb3 {Zoë [%todo look]} *", "latin1")));
  await sees(page, "shown as Western");
  await press(dialog(page), "Open");
  await lists(page, ".moves .comment", "Zoë [%todo look]");
  await seesNo(page, /a variation is kept as a comment/i);
});
