import assert from "node:assert/strict";
import { middle, touch } from "./support/gestures.js";
import { cell, flow, go, holds, movable, phone, sees } from "./support/harness.js";
import { inView } from "./support/view.js";

const tap = async (page, ...squares) => {
  for (const square of squares) await touch(page, await middle(cell(page, square)));
};

/** Checks that these are in view with the board and with no scrolling, and that nothing clips its own text. */
async function onFirstScreen(page, ...selectors) {
  await inView(page, ".grid", ...selectors);
  const faults = await page.evaluate(() => {
    const isClipped = (one) => getComputedStyle(one).overflow !== "visible" && (one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1);
    const clipped = [...document.querySelectorAll(".top nav, .caption, .caption :not(.unseen), .banner, .summary *, .title")].filter(isClipped);
    return { scrolled: scrollY, clipped: clipped.map((one) => one.textContent) };
  });
  assert.deepEqual(faults, { scrolled: 0, clipped: [] }, page.url());
}

for (const [width, height] of [[390, 664], [375, 560], [740, 360]]) {
  flow(`at ${width}×${height} the board, its caption, its buttons and the result are in view`, async (page) => {
    await go(page, "/#v=1&side=both&moves=d1b3,h7h6");
    await movable(page, "b1").waitFor();
    await tap(page, "b1", "b1");
    await sees(page, "Preview");
    await onFirstScreen(page, ".caption", ".caption .primary");
    await touch(page, await middle(page.getByRole("button", { name: "Scream", exact: true })));
    await holds(page, "b3", "G", "H");

    await go(page, "/#v=1&side=both&moves=e1d3,d8b6");
    await holds(page, "d3", "B");
    await tap(page, "b1", "b1");
    await sees(page, /compelled on d3. 5 pushed/);
    await onFirstScreen(page, ".caption .primary");

    await go(page, "/#v=1&side=white&moves=e1d3,d8b6,d3e5,b6d4");
    await sees(page, "Save one piece.");
    await onFirstScreen(page, ".caption");
    await go(page, "/#v=1&side=white&moves=e1d3,d8b6&resigned=white");
    await sees(page, "Black wins by resignation.");
    await onFirstScreen(page, ".caption .ending");
    await go(page, "/analysis#v=1&moves=e1d3,d8b6,d3e5,b6d4");
    await sees(page, "Save one piece.");
    await onFirstScreen(page, ".caption");

    await go(page, "/#v=1&new=1");
    await sees(page, "Rules: standard");
    await onFirstScreen(page, "dialog .primary");

    await go(page, "/learn");
    await movable(page, "d3").waitFor();
    await tap(page, "d3", "d2");
    await sees(page, "is illegal");
    await onFirstScreen(page, ".under", ".banner");
    await touch(page, await middle(cell(page, "d3")), await middle(cell(page, "d4")), await middle(cell(page, "e4")));
    await sees(page, "Right");
    await onFirstScreen(page, ".under", ".banner");

    await go(page, "/puzzles#v=1&number=1");
    await movable(page, "g6").waitFor();
    await tap(page, "g6", "h7");
    await sees(page, "Themes");
    await onFirstScreen(page, ".under", ".banner");
    await go(page, "/practice#v=1&pieces=R&fen=k7/8/2K5/8/8/8/8/1R6+w&moves=b1b8,a8b8");
    await sees(page, "Draw by insufficient material");
    await onFirstScreen(page, ".banner");
    await go(page, "/editor");
    await sees(page, "White to move");
    await onFirstScreen(page, ".caption");
  }, phone(width, height));
}
