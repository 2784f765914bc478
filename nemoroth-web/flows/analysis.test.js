import assert from "node:assert/strict";
import { paste, saved } from "./support/gestures.js";
import { ask, cell, drag, file, flow, follow, go, hasMoves, holds, lists, move, openTab, press, sees, type, url } from "./support/harness.js";

const FOOLS_MATE = "/analysis#v=1&moves=e1d3,d8b6,d3e5,b6d4";

async function openQuietly(page, path = "/analysis") {
  await go(page, path);
  await page.getByRole("switch", { name: "Engine" }).uncheck();
}

flow("live lines have arrows and a bar, and a click plays one", async (page) => {
  await go(page, FOOLS_MATE);
  await sees(page, "Black wins in 3");
  assert.equal(await page.getByRole("meter").getAttribute("aria-valuenow"), "0");
  assert.equal(await page.locator(".arrow.best").count(), 1);
  await page.locator('.engine[aria-busy="false"]').waitFor();
  await page.locator(".lines li").first().locator(".move").last().click();
  await sees(page, "Black wins by checkmate");
});

flow("a changed page drops its search, and a closed page frees the server", async (page) => {
  await go(page, "/analysis");
  await page.locator(".lines .move").first().waitFor();
  // Four searches run at once, so a fifth would wait for these.
  for (const [from, to] of [["h2", "h3"], ["h7", "h6"], ["a2", "a3"], ["a7", "a6"]]) {
    await move(page, from, to);
    await holds(page, from);
    await page.locator(".lines .move").first().waitFor();
  }

  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await page.evaluate(async (address) => {
    const { call } = await import(address);
    await Promise.all([1, 2, 3, 4].map(() => new Promise((progress) => call("analyse", { seconds: 120 }, { progress }))));
  }, url("/static/lib/api.js"));
  await page.close();
  assert.equal((await ask("analyse", { depth: 1 })).depth, 1);
});

flow("variations are made, walked by key, promoted and deleted, and a reload loses nothing", async (page) => {
  await openQuietly(page, "/analysis#v=1&moves=e1d3,d8b6");
  await page.locator("body").press("ArrowLeft");
  await holds(page, "d8", "g");
  await move(page, "d8", "f6");
  await holds(page, "f6", "pg");
  await lists(page, ".variation .move", "1…Gf6");
  await page.keyboard.press("c");
  await page.getByRole("textbox", { name: "Comment" }).fill("The other wing.");
  await page.getByLabel("!?").check();
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("f");

  await page.reload();
  await holds(page, "f6", "pg");
  await sees(page, "The other wing.");
  assert.equal(await page.locator(".cell").first().getAttribute("data-square"), "h1");
  await page.keyboard.press("p");
  await hasMoves(page, "Bd3", "Gf6!?", "1…Gb6");
  await page.keyboard.press("ArrowDown");
  await holds(page, "b6", "g");
  await page.keyboard.press("Delete");
  await hasMoves(page, "Bd3", "Gf6!?");
  await page.keyboard.press("Home");
  await holds(page, "e1", "B");
});

flow("solving proves the win, and a review marks the blunder and draws its graph", async (page) => {
  await openQuietly(page, FOOLS_MATE);
  await openTab(page, "Solve");
  await sees(page, "Black wins in 3 moves, and no sooner.");
  await page.getByRole("region", { name: "Solver" }).locator(".move").nth(1).click();
  await page.getByRole("region", { name: "Solver" }).locator(".move").last().click();
  await sees(page, "Black wins by checkmate");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await hasMoves(page, "Bd3", "Gb6", "Be5", "Gd4+");
  await openTab(page, "Review");
  await press(page, "Review the game");
  await sees(page, "Provably lost from 2. Be5");
  await sees(page, /Blunder\. Better is/);
  await page.reload();
  await press(page, "White: 1 × blunder");
  await holds(page, "b6", "g");
  await page.locator(".graph").click({ position: { x: 2, y: 30 } });
  await holds(page, "e1", "B");

  await press(page, "Share");
  const pgn = await page.getByRole("textbox", { name: "PGN" }).inputValue();
  await page.keyboard.press("Escape");
  await page.keyboard.press("End");
  await holds(page, "d4", "pg");
  await type(page, (await ask("position", { moves: ["e1d3", "d8b6", "d3e5", "b6d4"] })).legal[0].move);
  await page.locator(".graph").waitFor({ state: "hidden" });
  await paste(page, pgn);
  await sees(page, "Provably lost from 2. Be5");
});

flow("a badge of the graph leads to its move from its edge", async (page) => {
  const moves = [];
  while (moves.length < 120) {
    const { legal } = await ask("position", { moves });
    moves.push(legal.find(({ kind, from, to }) => kind === "H" && from[1] === to[1])?.move ?? legal.findLast(({ kind }) => kind === "H").move);
  }
  const comments = (ply) => [`[%review White 50%${ply === 60 ? `, blunder, better is ${moves[59]}` : ""}]`];
  const nodes = [{ comments: comments(0) }, ...moves.map((move, parent) => ({ parent, move, comments: comments(parent + 1) }))];
  await openQuietly(page);
  await paste(page, (await ask("write", { nodes })).pgn);
  await page.locator(".graph b").click({ position: { x: 3, y: 7 } });
  await page.waitForFunction(() => location.hash.includes("ply=60"));
});

flow("a comment outlasts a review, a stray click and Escape, and a resigned game keeps its result", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6,d3e5,b6d4&side=white&level=3&resigned=white");
  await follow(page, "Review");
  await sees(page, "Reviewing…");
  await page.keyboard.press("c");
  const before = page.getByLabel("Before the move");
  const after = page.getByRole("textbox", { name: "Comment" });
  await before.fill("And now");
  await after.fill("Ouch.");
  await page.mouse.click(5, 400);
  await page.keyboard.press("Escape");
  await page.keyboard.press("c");
  await page.getByLabel("−+").check();
  await sees(page, "Provably lost from 2. Be5");
  await press(page, "Save");
  for (const text of ["Ouch.", "And now", "Gd4+ −+", "Player – Nemoroth level 3 · 0-1"]) await sees(page, text);
  await press(page, "Share");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /\$19\s+\{Ouch\.\}\s+\{\[%review/);
});

flow("promoting a mate keeps the game's result", async (page) => {
  await openQuietly(page);
  await paste(page, '[FEN "8/7h/8/8/8/5B2/8/H7 w"]\n\n1. Ha2 (1. Bg5) 0-1');
  await page.locator(".variation .move").click();
  await holds(page, "h7", "ph");
  await page.keyboard.press("p");
  await lists(page, ".turn .move", "Bg5#");
  await press(page, "Share");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /\[Result "0-1"\]/);
});

flow("the picture has the board's arrows", async (page) => {
  await openQuietly(page);
  await drag(page, "a4", "h4", "right");
  await press(page, "Share");
  const png = await saved(page, () => press(page, "Save as a picture"));
  const [red, green] = await page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(800, 800).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...context.getImageData(445, 445, 1, 1).data];
  }, [...png]);
  assert.ok(green > red + 40, `e4 is ${red}, ${green}`);
});

flow("FEN and PGN are pasted and opened, and their names and comments stay text", async (page) => {
  await openQuietly(page);
  await paste(page, " 8/8/2(HpbM)5/8/4dL3/W7/8/7z b a1:10 14\r\n");
  await holds(page, "c6", "H", "pb", "M");
  assert.equal(await cell(page, "a1").textContent(), "10");

  await press(page, "Menu");
  await press(page, "Open");
  await page.getByLabel("FEN or PGN").fill("1. Bd3 Gd5");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await sees(page, /Line 1, column 8/);

  const pgn = '[White "A"]\n\n1. Gb3 *\n\n[White "<b>Zoë</b>"]\n\n1. Bd3 {<img src=x>} (1. Bf3) Gb6 *\n';
  await page.locator("input[type=file]").setInputFiles(file("games.pgn", Buffer.from(`\ufeff${pgn}`, "utf16le")));
  await page.getByRole("button", { name: "2. <b>Zoë</b>" }).click();
  await sees(page, "<b>Zoë</b>");
  await sees(page, "<img src=x>");
  assert.equal(await page.locator("main img").count(), 0);
  await press(page, "Share");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /1\. Bd3 \{<img src=x>\} \(1\. Bf3\) 1\.\.\. Gb6/);
});

flow("Why? shows a threat and a doomed piece, until the position changes", async (page) => {
  await openQuietly(page, "/analysis#v=1&moves=d1b3");
  await openTab(page, "Why?");
  await sees(page, "White threatens Gd5+");
  assert.equal(await page.locator(".arrow.threat").getAttribute("data-arrow"), "b3d5");
  await go(page, FOOLS_MATE);
  await holds(page, "d4", "pg");
  assert.equal(await page.locator(".arrow.threat").count(), 0);
  await page.keyboard.press("w");
  await sees(page, "can never be saved");
  assert.equal(await page.locator(".mark-doomed").getAttribute("data-square"), "d2");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".mark-doomed").waitFor({ state: "detached" });
});

flow("the explorer keeps proved and estimated apart, plays a move and stays open", async (page) => {
  await openQuietly(page, "/analysis#v=1&moves=d1b3");
  await openTab(page, "Book");
  const rows = (name) => page.getByRole("list", { name }).getByRole("listitem");
  assert.match(await rows("Proved to lose").first().textContent(), /White wins within \d+$/);
  assert.match(await rows("Estimated").first().textContent(), /^1…Gb6.*Black \d+%$/);
  await rows("Estimated").first().locator(".move").first().click();
  await holds(page, "b6", "g");
  await go(page, "/analysis#v=1&moves=h2h3,h7h6,a2a3,a7a6,b2b3");
  await page.reload();
  await sees(page, "The book has no moves for this position.");
});

flow("a review looks into variations on request", async (page) => {
  await openQuietly(page);
  await paste(page, "1. Bd3 Gb6 2. Gf3 (2. Be5 Gd4) *");
  await lists(page, ".variation .move", "2.Be5", "Gd4+");
  await openTab(page, "Review");
  await press(page, "Review the game");
  await press(page, "Variations too");
  await page.locator(".variation").getByText("Provably lost from here").waitFor();
});
