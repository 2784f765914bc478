import { cell, flow, go, holds, move, PHONE, press, seed, sees } from "./support/harness.js";

flow("a strategy task punishes a wrong move, answers right ones, survives a reload and keeps the first course", async (page) => {
  await seed(page, { "nemoroth.lessons": { version: 1, value: ["human/1", "human/2"] } });
  await go(page, "/learn#v=1&lesson=flights&step=3");
  await move(page, "a2", "a3");
  await sees(page, /the Human on f2 must flee the Ghast on d4, and no move saves it/);
  await cell(page, "f2").and(page.locator(".mark-doomed")).waitFor();
  await press(page, "Try again");
  await holds(page, "a2", "H");
  // The hint is another move.
  await move(page, "g2", "h3");
  await sees(page, "You have 1 move left.");
  await page.reload();
  await holds(page, "d4", "g");
  await press(page, "Show me");
  await page.locator('[data-arrow="f2g2"]').waitFor();
  await move(page, "f2", "g2");
  await sees(page, "One flight was enough");
  await page.getByRole("button", { name: "Flight squares 1 of 3" }).waitFor();
  await press(page, "Rules");
  await sees(page, "Make a Zombie.");
}, PHONE);

flow("the last task leads to the puzzles", async (page) => {
  await seed(page, { "nemoroth.lessons": { version: 1, value: ["endings/1", "endings/2"] } });
  await go(page, "/learn#v=1&lesson=endings&step=3&move=f3g4,g3f3");
  await move(page, "f3", "g3");
  await press(page, "On to the puzzles");
  await page.waitForURL(/puzzles/);
});
