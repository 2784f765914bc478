// The engine reads a comment's commands, and the pages show what it has read.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { paste } from "./support/gestures.js";
import { flow, go, lists, press, seed, sees, seesNo } from "./support/harness.js";

flow("a comment's text is edited apart from its commands, and its arrows are drawn", async (page) => {
  await go(page, "/analysis");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await paste(page, "1. Bd3 {Bold. [%clk 4:59] [%cal Rd8b6] [%todo look] [%review 2 white=0.3 judgement=mistake better=Gb3]}");
  await lists(page, ".moves .comment", "Bold. [%todo look] Mistake. Better is Gb3.");
  await page.locator('.arrow.red[data-arrow="d8b6"]').waitFor();
  await page.keyboard.press("c");
  const box = page.getByRole("textbox", { name: "Comment", exact: true });
  assert.equal(await box.inputValue(), "Bold. [%todo look]");
  await box.fill("Rash. [%csl Yd4]");
  await press(page, "Save");
  await page.locator('.arrow.yellow[data-arrow="d4d4"]').waitFor();
  await page.reload();
  await lists(page, ".moves .comment", "Rash. Mistake. Better is Gb3.");
  await press(page, "Share");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /\[%clk 4:59\] \[%cal Rd8b6\]/);
});

flow("a review that a release stored as comments alone is shown in words", async (page) => {
  await seed(page, JSON.parse(readFileSync(new URL("samples/v2.json", import.meta.url))).storage);
  await go(page, "/analysis");
  await sees(page, /Greedy\. Blunder\. Better is \w+\. Provably lost from here\./);
  await seesNo(page, "[%");
});
