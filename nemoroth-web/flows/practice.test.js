import assert from "node:assert/strict";
import { cell, drag, flow, go, holds, lists, move, PHONE, press, sees, seesNo } from "./support/harness.js";

const at = (fields) => `/practice#${new URLSearchParams({ v: 1, ...fields })}`;
const choose = (page, label) => page.getByRole("radio", { name: label, exact: true }).check();
const isWritten = (page, betza) => page.locator(".slot code", { hasText: new RegExp(`^${betza}$`) }).waitFor();

/** Asks for a hint, and plays it on the board. */
async function followHint(page) {
  await page.locator(".mark-movable").first().waitFor();
  await press(page, "Hint");
  const [from, to] = (await page.locator("[data-arrow]").getAttribute("data-arrow")).match(/[a-z]\d+/g);
  await move(page, from, to);
  await page.locator("[data-arrow]").waitFor({ state: "detached" });
}

flow("a piece is designed on the grid, and mates", async (page) => {
  await go(page, "/practice");
  await sees(page, "in at most 17 moves");
  await press(page, "Design");
  await sees(page, "Give the piece a move");
  await cell(page, "e6").click();
  await sees(page, "No, mate cannot be forced");
  await choose(page, "Slide");
  await page.getByLabel("A slide goes").selectOption("3");
  await cell(page, "d5").click();
  await choose(page, "Leap");
  await choose(page, "Capture");
  await choose(page, "Mirrored");
  await cell(page, "e5").click();
  await isWritten(page, "R3fcFN");
  await page.getByLabel("Files").selectOption("10");
  await sees(page, "King and R3fcFN on 10×8 win");
  await page.getByLabel("Start from").selectOption("3");
  await press(page, "Practise");
  await sees(page, "You mate in 3");
  await followHint(page);
  await page.reload();
  await sees(page, "You mate in 2");
  await followHint(page);
  await followHint(page);
  await sees(page, "You mated in 3 moves. Perfect play.");
  await page.goBack();
  await isWritten(page, "R3fcFN");
});

flow("two pieces are named and typed, and the bare king is defended", async (page) => {
  await go(page, at({ pieces: "Q", board: "6x6" }));
  await page.getByLabel("Name").selectOption("gold");
  await press(page, "Add a piece");
  await page.getByLabel("Betza notation").fill("zB");
  await sees(page, /crooked moves .* are not supported/);
  await sees(page, "The notation is not understood.");
  await seesNo(page, "mate can be forced");
  await page.getByLabel("Betza notation").fill("WW");
  await sees(page, "King, gold and rook on 6×6 win");
  await page.getByLabel("Start from").selectOption("2");
  await choose(page, "Defend");
  await press(page, "Practise");
  await followHint(page);
  await sees(page, "You held out for 1 move. Perfect play.");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}, PHONE);

flow("moves show their distances, are refused, draw with a reason and are taken back", async (page) => {
  await go(page, at({ pieces: "R", fen: "k7/8/2K5/8/8/8/8/1R6 w" }));
  await holds(page, "b1", "R");
  await drag(page, "a8", "a7");
  await page.locator(".caption.refusal").waitFor();
  await drag(page, "b1", "c2");
  await sees(page, "The R on b1 cannot move to c2.");
  await press(page, "Distances");
  await cell(page, "b1").click();
  assert.equal(await cell(page, "b8").getAttribute("aria-label"), "b8, draw, legal move");
  await cell(page, "b7").click();
  await sees(page, "Draw by stalemate");
  await press(page, "Take back");
  await press(page, "Rb8+");
  await sees(page, "Draw by insufficient material");
  await sees(page, /Rb8\+: .*win.* Kc7 was best\./);
  await page.keyboard.press("u");
  await holds(page, "b1", "R");
  await press(page, "Kc7");
  await sees(page, "Kc7: no move was better.");
});

flow("a table shows progress and is cancelled, and one past the limit is refused", async (page) => {
  await go(page, at({ pieces: "B,N", board: "14x14" }));
  // Only two tables are made at once, so these would be refused if the earlier ones went on.
  for (const files of ["12", "11"]) {
    await sees(page, "Seeking mates in");
    await press(page, "Cancel");
    await sees(page, "The table was not finished.");
    await page.getByLabel("Files").selectOption(files);
  }
  await sees(page, "Seeking mates in");
  await go(page, at({ pieces: "B,N", board: "16x16" }));
  await sees(page, "the memory limit is 512 MiB");
  await go(page, at({ pieces: "R", fen: "8/8 w" }));
  await sees(page, "A board is from 4x4 to 16x16");
  await sees(page, "in at most 16 moves");
});

flow("bishops are counted by their colours, and notation that may be misread is pointed out", async (page) => {
  await go(page, at({ pieces: "B,B", board: "6x6" }));
  await sees(page, "Yes, on unlike colours");
  await sees(page, "and 0% on like colours");
  await page.getByLabel("Betza notation").fill("fK");
  await sees(page, "here fK means fWfF");
});

flow("an ending's name gives its pieces, in the address and typed", async (page) => {
  await go(page, at({ pieces: "KNNK", board: "6x6" }));
  await sees(page, "Not in general");
  await page.getByLabel("Betza notation").fill("KRK");
  await sees(page, "King and rook on 6×6");
  await page.getByLabel("Betza notation").fill("KQvKR");
  await sees(page, "King and queen against king and rook on 6×6 win");
});

flow("a defender is added, and the table defends with it", async (page) => {
  await go(page, at({ pieces: "Q", board: "5x5" }));
  await press(page, "Add a defender");
  await press(page, "Rook");
  await sees(page, "The answer goes by the quiet positions");
  await page.getByLabel("Start from").selectOption("6");
  await press(page, "Practise");
  await sees(page, "against king and rook, on 5×5");
  await page.reload();
  await page.locator('[data-piece="r"]').last().waitFor();
  await followHint(page);
  await sees(page, "You mate in 5");
});

flow("a pawn asks what it becomes, and a grid shows hops and long leaps", async (page) => {
  await go(page, at({ pieces: "P", board: "5x5", fen: "5/k1P2/5/K4/5 w" }));
  await move(page, "c4", "c5");
  await press(page, "Rook");
  await holds(page, "c5", "R");
  await go(page, at({ pieces: "(1,4),cannon", board: "5x5" }));
  assert.match(await cell(page, "f9").getAttribute("aria-label"), /leap: moves and captures/);
  await page.locator(".slot").last().getByRole("button").first().click();
  await sees(page, "only by a hop over one man");
  assert.match(await cell(page, "d6").getAttribute("aria-label"), /hop over one man: only captures/);
});

flow("a drawn piece outlasts the gallery, is undone and redone, and keeps its letter", async (page) => {
  await go(page, at({ pieces: "R", board: "6x6" }));
  await cell(page, "d5").click();
  await sees(page, "That click changes nothing");
  await cell(page, "e5").click();
  await isWritten(page, "RF");
  await cell(page, "f6").click();
  await isWritten(page, "RFA");
  await press(page, "Queen");
  await isWritten(page, "Q");
  await press(page, "Undo");
  await isWritten(page, "RFA");
  await press(page, "Redo");
  await isWritten(page, "Q");
  await page.reload();
  await press(page, "RFA");
  await isWritten(page, "RFA");

  await go(page, at({ pieces: "bison,R", board: "6x6" }));
  await lists(page, ".slot text", "X");
  await press(page, "Practise");
  await sees(page, "X = bison");
});

flow("drawing through a kept design leaves it kept, and a drawing outlasts its page", async (page) => {
  const hasDesigns = (...designs) => lists(page, ".designs > span > :first-child", ...designs);
  await go(page, at({ pieces: "W", board: "5x5" }));
  await cell(page, "e6").click();
  await press(page, "Keep WN");
  await press(page, "Undo");
  await isWritten(page, "W");
  await cell(page, "e6").click();
  await cell(page, "f6").click();
  await isWritten(page, "WNA");
  await hasDesigns("WN");
  await go(page, at({ pieces: "R", board: "5x5" }));
  await hasDesigns("WN", "WNA");
});

flow("a defender always gets a move, and is not praised for none", async (page) => {
  await go(page, at({ pieces: "Q", board: "4x4", mate_in: 1 }));
  await choose(page, "Defend");
  assert.equal(await page.getByLabel("Start from").inputValue(), "2");
  await go(page, at({ pieces: "Q", board: "4x4", side: "black", fen: "k3/3Q/1K2/4 w" }));
  await sees(page, "The game ended before you had a move.");
  await seesNo(page, "Perfect play");
});

flow("other rules are chosen, told, played by and kept in the address", async (page) => {
  await go(page, at({ pieces: "N", board: "5x5" }));
  await sees(page, "No, mate cannot be forced");
  await press(page, "Rules: chess");
  await page.getByLabel("Stalemate is a").selectOption("win");
  await page.getByLabel("Black's king moves as").fill("W");
  await sees(page, "Here Black's king moves as W; stalemate wins.");
  await page.reload();
  await sees(page, "Here Black's king moves as W; stalemate wins.");

  await go(page, at({ pieces: "P", board: "5x5", stalemate: "win", promotions: "wazir,ferz", fen: "k4/4P/1K3/5/5 w" }));
  await move(page, "e4", "e5");
  assert.deepEqual(await page.locator(".promotion button").evaluateAll((all) => all.map((one) => one.ariaLabel)), ["Wazir", "Ferz"]);
  await go(page, at({ pieces: "N", board: "5x5", stalemate: "win", fen: "k4/2K2/5/5/1N3 w" }));
  await move(page, "b1", "c3");
  await sees(page, "You won in 1 move. Perfect play.");
});

flow("a mistyped zone is told, and in a zone a man promotes on its square or declines", async (page) => {
  const rules = { pieces: "silver", board: "6x6", promoting: "silver", promotions: "rook,gold" };
  await go(page, at(rules));
  await sees(page, "silver can promote");
  await press(page, "Rules: changed");
  await page.getByLabel("Ranks that promote").fill("2.5");
  await sees(page, "must be a whole number");
  await seesNo(page, "silver can promote");
  await page.getByLabel("Ranks that promote").fill("2");
  await page.getByLabel("Promotion is a choice").selectOption({ label: "yes" });
  await sees(page, "promotion is in the last 2 ranks; promotion is a choice");

  await go(page, at({ ...rules, promotion_zone: 2, optional_promotion: true, fen: "k5/6/3S2/6/6/K5 w" }));
  await move(page, "d4", "d5");
  await press(page.locator(".promotion"), "Silver");
  await holds(page, "d5", "S");
  await press(page, "Take back");
  await move(page, "d4", "d5");
  const { x, y, width, height } = await cell(page, "d5").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await holds(page, "d5", "R");
});
