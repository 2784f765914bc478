import assert from "node:assert/strict";
import { middle } from "./support/gestures.js";
import { cell, flow, go, hasMoves, holds, movable, move, press, sees } from "./support/harness.js";
import { inView, SCREENS } from "./support/view.js";

const TWO_SCREAMS = "/#v=1&side=white&level=1&moves=d1b3,h7h6,b1b1,g8g8";

const named = (page, name) => page.getByRole("button", { name, exact: true });

/** Clicks where each is. Firefox's driver would first scroll it to the top. */
async function click(...locators) {
  for (const locator of locators) {
    const { x, y } = await middle(locator);
    await locator.page().mouse.click(x, y);
  }
}

for (const [size, screen] of SCREENS) {
  flow(`at ${size} each step of a game leaves in view what the next one needs`, async (page) => {
    const needs = (...more) => inView(page, ".grid", ".caption", ".caption p", ".actions", ...more);
    await go(page, TWO_SCREAMS);
    await sees(page, "Save one piece.");
    await needs(named(page, "Replay Ab1"), named(page, "Replay Ag8+"), named(page, "Danger"));

    await page.locator(".moves").evaluate((list) => list.scrollIntoView());
    await named(page, "New game").dispatchEvent("click");
    await page.getByLabel("Two people").check();
    await page.getByRole("combobox", { name: "Clock" }).selectOption("60");
    await inView(page, named(page, "Start"));
    await click(named(page, "Start"));
    await page.getByRole("dialog").waitFor({ state: "detached" });
    const clocks = [page.locator(".clock").first(), page.locator(".clock").last()];
    await inView(page, ".grid", ".under", ".actions", ...clocks);

    await click(movable(page, "d1"), cell(page, "b3"));
    await click(movable(page, "h7"), cell(page, "h6"));
    await hasMoves(page, "Gb3", "Hhh6");
    await needs(...clocks);
    await click(movable(page, "b1"));
    await needs(named(page, "Scream…"), ...clocks);
    await click(named(page, "Scream…"));
    await sees(page, "Preview");
    await needs(named(page, "Scream"), named(page, "Cancel"), ...clocks);
    await click(named(page, "Scream"));
    await named(page, "Replay Ab1").waitFor();
    await needs(...clocks);

    await click(movable(page, "g8"), cell(page, "g8"));
    await click(named(page, "Scream"));
    await sees(page, "Save one piece.");
    await needs(".demand", ...clocks);
    await click(cell(page, "b3"));
    await needs(".chooser");
    await click(named(page, "White Human (compelled)"));
    await needs(".demand");
    await click(cell(page, "b5"));
    await sees(page, "is illegal");
    await needs();

    await click(named(page, "Resign"));
    await sees(page, "Resign as White, so that Black wins?");
    await click(named(page.getByRole("dialog"), "Resign"));
    await sees(page, "Black wins by resignation.");
    await needs(".ending");
  }, screen);
}

for (const reducedMotion of ["no-preference", "reduce"]) {
  flow(`a scream is replayed, and told whole to a screen reader (motion: ${reducedMotion})`, async (page) => {
    await page.addInitScript((isReduced) => {
      // Firefox's driver cannot emulate this preference.
      const { matchMedia } = window;
      window.matchMedia = (query) => (query.includes("reduced-motion") ? { matches: isReduced } : matchMedia(query));
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...terms) {
        window.hasMoved = true;
        return animate.apply(this, terms);
      };
    }, reducedMotion === "reduce");
    await go(page, TWO_SCREAMS);
    await sees(page, "5 pushed, 2 off the board, 1 petrified.");
    const spoken = await page.locator(".caption").ariaSnapshot();
    assert.match(spoken, /Save one piece[^]*Ghast on b3 must leave[^]*Human on b2 is pushed to b3[^]*Basilisk on e8 is engulfed/);
    assert.doesNotMatch(spoken, /5 pushed/);
    assert.equal(await page.locator(".arrow.push").count(), 3);

    const address = page.url();
    await page.evaluate(() => {
      const piecesOn = (square) => [...document.querySelectorAll(`[data-square="${square}"] .figure`)].map((one) => one.dataset.piece).join("");
      window.shown = new Set();
      new MutationObserver(() => window.shown.add(`${piecesOn("b3")} ${piecesOn("e8")}`)).observe(document.querySelector(".rows"), { childList: true, subtree: true });
    });
    await press(page, "Replay Ab1");
    await page.waitForFunction(() => window.shown.size === 3 && !document.querySelector(".replaying"));
    assert.deepEqual(await page.evaluate(() => [...window.shown]), ["G b", "GH b", "GH dl"]);
    assert.equal(await page.evaluate(() => Boolean(window.hasMoved)), reducedMotion !== "reduce");
    assert.equal(page.url(), address);

    await press(page, "Replay Ab1");
    await page.waitForFunction(() => document.querySelector(".replaying"));
    await press(page, "Undo");
    await hasMoves(page, "Gb3", "Hhh6");
    assert.equal(await page.locator(".replaying").count(), 0);
    await holds(page, "b2", "H");
  });
}

flow("the keyboard goes back to the board after Cancel and after Scream, and a mouse leaves the arrow keys to the game", async (page) => {
  await go(page, "/#v=1&side=both&moves=d1b3,h7h6");
  const isFocused = (locator) => locator.and(page.locator(":focus")).waitFor();
  for (const answer of ["Cancel", "Scream"]) {
    await movable(page, "b1").press("Enter");
    await named(page, "Scream…").press("Enter");
    await isFocused(named(page, "Scream"));
    await named(page, answer).press("Enter");
    await isFocused(cell(page, "b1"));
  }
  await holds(page, "b3", "G", "H");
  await isFocused(cell(page, "b1"));

  await move(page, "g8", "g8");
  await press(page, "Scream");
  await holds(page, "h8");
  await isFocused(page.locator(".caption"));
});
