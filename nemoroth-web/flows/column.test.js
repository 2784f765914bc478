// The column of Analysis: what is in view, its tabs and menu, and the lines of its tools.

import assert from "node:assert/strict";
import { paste } from "./support/gestures.js";
import { ask, flow, go, hasMoves, holds, openTab, press, seed, sees, seesNo, type } from "./support/harness.js";
import { inView, SCREENS } from "./support/view.js";

const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const hasFocus = async (locator) => assert.ok(await locator.evaluate((element) => element === document.activeElement), `${locator} lacks the focus`);
const atPly = (page, ply) => page.waitForFunction((wanted) => new URLSearchParams(location.hash).get("ply") === String(wanted), ply);

async function openQuietly(page, moves) {
  await seed(page, { "nemoroth.engine": { version: 1, value: { on: false, lines: 3 } } });
  await go(page, `/analysis#v=1&moves=${moves}`);
}

let reviewed;

/** A reviewed game of 15 moves with four mistakes in a row near its start. It ends with ichor, which has a tip. */
async function reviewedGame() {
  const moves = [];
  while (moves.length < 29) {
    const { legal } = await ask("position", { moves });
    const isStep = ({ kind, from, to }) => kind === "H" && from[0] === to[0] && /[3-6]/.test(to[1]);
    const wanted = moves.length === 28 ? legal.find(({ kind }) => kind === "W") : legal.find(isStep) ?? legal.find(({ kind }) => kind === "H");
    moves.push(wanted.move);
  }
  const comments = (ply) => [`[%review White 50%${ply >= 2 && ply <= 5 ? `, mistake, better is ${moves[ply - 1]}` : ""}]`];
  const nodes = [{ comments: comments(0) }, ...moves.map((move, parent) => ({ parent, move, comments: comments(parent + 1) }))];
  return (await ask("write", { nodes })).pgn;
}

/** How many rows of moves are whole and in view. */
const rowsInView = (page) => page.locator(".moves").evaluate((list) => {
  const { top, bottom } = list.getBoundingClientRect();
  const boxes = [...list.querySelectorAll(".turn")].map((row) => row.getBoundingClientRect());
  return boxes.filter((box) => box.top >= Math.max(top, 0) - 1 && box.bottom <= Math.min(bottom, innerHeight) + 1).length;
});

const LEAST_ROWS = { "1280×800": 8, "1366×650": 12, "390×664": 4, "740×360": 5 };

for (const [size, options] of SCREENS) {
  flow(`at ${size}, with the engine, a tip and a review, ${LEAST_ROWS[size]} rows of moves are in view`, async (page) => {
    await go(page, "/analysis");
    await page.locator(".controls").waitFor();
    await paste(page, await (reviewed ??= reviewedGame()));
    await page.locator(".moves .move[aria-current]", { hasText: /^W/ }).waitFor();
    await page.waitForFunction(() => document.querySelector(".moves").scrollTop > 0);
    await inView(page, ".grid", ".caption", ".controls", ".moves [aria-current]", ...(await page.getByRole("tab").all()));
    const rows = await rowsInView(page);
    assert.ok(rows >= LEAST_ROWS[size], `only ${rows} rows`);

    // On a phone, each of these is one tap away.
    for (const [name, ...parts] of [["Engine", ".score", ".lines li:last-child"], ["Tip", ".tips p", ".tips button"], ["Review", ".graph b", ".graph", ".tally"]]) {
      if (options.hasTouch) await openTab(page, name);
      await page.locator(parts[0]).first().waitFor();
      await inView(page, ".grid", ".controls", ...parts);
    }
    const isOnTop = (badge) => {
      const { left, right, top, bottom } = badge.getBoundingClientRect();
      return [left + 2, right - 2].every((x) => document.elementFromPoint(x, (top + bottom) / 2) === badge);
    };
    const badges = await page.locator(".graph b").all();
    assert.deepEqual(await Promise.all(badges.map((badge) => badge.evaluate(isOnTop))), [true, true, true, true]);

    await press(page, "Menu");
    await inView(page, ".menu", page.getByRole("button", { name: "Share" }), page.getByRole("link", { name: "Play from here" }));
  }, options);
}

flow("the tabs and the menu work by keyboard, and a click on them leaves the arrow keys to the moves", async (page) => {
  await openQuietly(page, "e1d3,d8b6");
  await openTab(page, "Book");
  await page.keyboard.press("ArrowLeft");
  await atPly(page, 1);
  await page.keyboard.press("b");
  await page.getByRole("tabpanel").waitFor({ state: "detached" });

  await tab(page, "Review").focus();
  await page.keyboard.press("ArrowLeft");
  await hasFocus(tab(page, "Why?"));
  await page.keyboard.press("Home");
  await page.keyboard.press("Enter");
  await page.getByRole("tabpanel", { name: "Review" }).getByRole("button", { name: "Review the game" }).press("Enter");
  await page.locator(".graph").waitFor();
  await hasFocus(page.getByRole("tabpanel"));
  await atPly(page, 1);

  const menu = page.getByRole("button", { name: "Menu" });
  await menu.press("Enter");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("FEN or PGN").press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await hasFocus(menu);
  await seesNo(page, "Edit position");
});

flow("a proved line of the book is followed to its mate, and is claimed only while the board is on it", async (page) => {
  await openQuietly(page, "d1b3");
  const { proved, algebraic } = await ask("book", { moves: ["d1b3"] });
  const [{ pv, score }] = proved;
  const line = page.getByRole("group", { name: "Proved line" });
  await openTab(page, "Book");
  await page.getByRole("list", { name: "Proved to lose" }).locator(".move").nth(2).click();
  await line.getByText(`White wins within ${-score.mate}`).waitFor();
  await page.reload();
  await line.locator(".move").nth(4).click();
  await line.locator(".move:nth-child(5)[aria-current]").waitFor();
  await press(line, "Play it out");
  await hasMoves(page, "Gb3", ...algebraic[pv[0]]);
  await page.keyboard.press("End");
  await sees(page, "White wins by checkmate");
  await line.locator(".move:last-child[aria-current]").waitFor();

  await page.locator(".moves .move").nth(2).click();
  await atPly(page, 3);
  const { legal } = await ask("position", { moves: ["d1b3", ...pv.slice(0, 2)] });
  await type(page, legal.find(({ move }) => move !== pv[2]).move);
  await sees(page, "The book has no moves for this position.");
  assert.equal(await line.count(), 0);
  await press(page, "Solve this position");
  await page.getByRole("region", { name: "Solver" }).waitFor();
});

flow("the line of Why? stays while it is followed, and its marks only where they are true", async (page) => {
  await openQuietly(page, "e1d3,d8b6,d3e5,b6d4");
  await openTab(page, "Why?");
  const line = page.getByRole("region", { name: "Why" }).locator(".followed .move");
  await line.first().click();
  await page.locator(".mark-doomed").waitFor({ state: "detached" });
  await line.last().click();
  await sees(page, "Black wins by checkmate");
  await press(page, "Back to the position explained");
  await page.locator(".mark-doomed").waitFor();
  await page.keyboard.press("ArrowLeft");
  await holds(page, "b6", "g");
  await sees(page, "Explain this position");
  assert.equal(await line.count(), 0);
});
