// A hasty click, a key too many or a copied address changes and hides nothing.

import assert from "node:assert/strict";
import { doubleClick, middle, paste } from "./support/gestures.js";
import { flow, go, hasMoves, press, sees } from "./support/harness.js";
import { inView, SCREENS } from "./support/view.js";

const SCREAMS = "moves=d1b3,h7h6,b1b1,g8g8";
const named = (page, name) => page.getByRole("button", { name, exact: true });
const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

/** Presses a button by keyboard until it has nothing left to do, and checks that the keyboard is still on it. */
async function useUp(button) {
  await button.and(button.page().locator('[aria-disabled="false"]')).press("Enter");
  await hasFocus(button.and(button.page().locator('[aria-disabled="true"]')));
}

flow("a variation becomes the main line only after a question that says so", async (page) => {
  await go(page, "/analysis");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await paste(page, "1. Bd3 Gb6 (1... Hhh6 2. Be5) *");
  await hasMoves(page, "Bd3", "Gb6", "1…Hhh6", "2.Be5");
  await page.keyboard.press("Delete");
  await sees(page, "The variation 1…Hhh6 will become the main line.");
  await press(page.getByRole("dialog"), "Delete");
  await hasMoves(page, "Bd3", "Hhh6", "Be5");
  await useUp(named(page, "Undo"));
  await hasMoves(page, "Bd3", "Gb6", "1…Hhh6", "2.Be5");
});

flow("a double click leaves open the dialog that it opened, and a single one outside closes it", async (page) => {
  await go(page, "/#v=1&side=both&moves=h2h3,h7h6");
  const point = await middle(named(page, "Resign"));
  await doubleClick(page, point);
  await sees(page, "Resign as White");
  await page.mouse.click(5, 5);
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

flow("the address bar has the running turn's time once the user goes to it", async (page, stranger) => {
  await go(page, "/#v=1&side=both&moves=e1d3,d8b6&clock=600%2B0&left=600,600&spent=200");
  await page.locator(".clock.running").waitFor();
  // No driver can reach the address bar.
  const address = await page.evaluate(() => dispatchEvent(new Event("blur")) && location.href);
  const other = await stranger();
  await go(other, address);
  await other.locator(".clock.running").waitFor();
  assert.match(await other.locator(".clock.running").textContent(), /^[4-6]:\d\d$/);
  await page.bringToFront();
  await page.getByLabel("Type a move").fill("Hhh3");
  await page.keyboard.press("Enter");
  await page.waitForURL(/h2h3/);
  assert.doesNotMatch(page.url(), /spent/);
});

flow("a link's news leaves the caption whole on every screen", async (page) => {
  await go(page, "/#v=1&side=both&moves=h2h3");
  await hasMoves(page, "Hhh3");
  for (const [fields, news] of [["side=white&level=1", "This is a new entry."], ["game=aaaaaaaaaa&friend=black", "A friend invites you"]]) {
    await go(page, `/#v=1&${fields}&${SCREAMS}`);
    await sees(page, news);
    for (const [, { viewport }] of SCREENS) {
      await page.setViewportSize(viewport);
      await inView(page, ".grid", ".caption p", named(page, "Replay Ag8+"));
    }
  }
});

flow("the keyboard keeps its place after Got it, Hint, Resign, Undo and Try again", async (page) => {
  await go(page, `/#v=1&side=both&${SCREAMS}`);
  await named(page, "Got it").focus();
  for (const tip of ["(the red !)", "is pieces that a scream", "(the green pool)"]) {
    await sees(page, tip);
    await hasFocus(named(page, "Got it"));
    await page.keyboard.press("Enter");
  }
  await hasFocus(page.locator(".caption"));

  await go(page, "/#v=1&side=both&moves=h2h3");
  await named(page, "Hint").press("Enter");
  await sees(page, /Try \S+/);
  await hasFocus(named(page, "Hint"));
  await named(page, "Resign").press("Enter");
  await named(page.getByRole("dialog"), "Resign").press("Enter");
  await sees(page, "wins by resignation");
  await hasFocus(named(page, "Resign"));
  await named(page, "Undo").press("Enter");
  await page.waitForURL((address) => !address.hash.includes("resigned"));
  await useUp(named(page, "Undo"));

  await go(page, "/puzzles#v=1&number=1");
  await named(page, "Solution").press("Enter");
  await sees(page, "To solve it yourself");
  await named(page, "Try again").press("Enter");
  await hasFocus(page.locator(".heading"));
});

flow("the editor's first screen has the board and the whole palette", async (page) => {
  await go(page, "/editor");
  await sees(page, "White to move.");
  for (const [, { viewport }] of SCREENS) {
    await page.setViewportSize(viewport);
    await inView(page, ".grid", named(page, "White Basilisk"), named(page, "Erase"));
  }
});

flow("a link is opened though the page writes its own address before it reloads", async (page) => {
  await go(page, "/#v=1&side=both&moves=h2h3");
  await hasMoves(page, "Hhh3");
  await named(page, "Flip").evaluate((flip) => {
    location.assign("#v=1&side=both&moves=d1b3");
    flip.click();
  });
  await page.locator(".moves .move", { hasText: "Gb3" }).waitFor();
});
