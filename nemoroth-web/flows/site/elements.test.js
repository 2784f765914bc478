// The boards in an article, whose host is not the site's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { after, beforeEach } from "node:test";
import { middle, touch } from "../support/gestures.js";
import { cell, file, flow, go, move, phone, press, sees, seesNo, server } from "../support/harness.js";
import { startHost } from "../support/host.js";

const blog = await startHost(dirname(file("piece.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>')));
const expected = new RegExp(`^(blob:)?${blog.origin}/`);
const ROOK = 'pieces="rook" board="5x5" fen="k4/5/1K3/5/2R2 w"';

after(() => blog.stop());
beforeEach(() => Object.assign(server, { allowsOrigins: true, refuses: () => false }));

const publish = (html) => blog.home + basename(file("article.html", html));
const article = (body) => publish(`<!doctype html><meta charset="utf-8"><script src="${server.home}elements.js"></script>${body}`);
const figureOn = (scope, square, piece) => cell(scope, square).locator(`.figure[data-piece="${piece}"]`).waitFor();

flow("the example article is played by touch and keyboard at 280 px, with one engine and nothing stored", async (page) => {
  const fetched = [];
  server.refuses = (name) => void fetched.push(name);
  const example = readFileSync(new URL("../../../examples/article.html", import.meta.url), "utf8");
  await go(page, publish(example.replace("http://localhost:8000/", server.home).replace("<h1>", '<h1 style="margin-bottom: 2000px">')));
  await page.locator(".placeholder").last().waitFor();
  assert.deepEqual(fetched, ["elements.js"]);

  const practice = page.locator("nemoroth-practice");
  await practice.scrollIntoViewIfNeeded();
  await sees(practice, "You mate in 10");
  await press(practice, "Hint");
  for (const square of (await practice.locator("[data-arrow]").getAttribute("data-arrow")).match(/[a-z]\d+/g)) await touch(page, await middle(cell(practice, square)));
  await sees(practice, "You mate in 9");
  await page.keyboard.press("d");
  await sees(practice, /^Mate in \d+$/);

  const game = page.locator("nemoroth-game");
  await game.scrollIntoViewIfNeeded();
  await press(game, "Gazes");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await sees(game, "The black Human on d7 is petrified.");
  await game.locator('[data-arrow="b6d4"]').waitFor({ state: "attached" });
  for (const square of ["h7", "h6"]) await cell(game, square).press("Enter");
  await sees(game, "Your try:");
  await press(game, "Take back my moves");
  await seesNo(game, "Your try:");
  await page.keyboard.press("End");
  await sees(game, "Black wins");

  assert.equal(await page.locator(".warnings p").count(), 0);
  assert.equal(fetched.filter((name) => name.endsWith(".wasm")).length, 1);
  const left = await page.evaluate(async () => ({
    width: document.documentElement.scrollWidth,
    stored: localStorage.length + sessionStorage.length + document.cookie.length + (await indexedDB.databases()).length,
    hash: location.hash,
  }));
  assert.ok(left.width <= 280);
  assert.deepEqual([left.stored, left.hash], [0, ""]);
}, { expected, ...phone(280, 700) });

flow("elements follow scripts, keep text as text, and name what is wrong", async (page) => {
  await go(page, article(`
    <style>html { font-size: 4px; letter-spacing: 9px; } button { display: none; } nemoroth-practice { --nemoroth-dark-square: rgb(1, 2, 3); }</style>
    <nemoroth-practice ${ROOK} pictures="R=piece.svg black-king=lost.png" stalmate="win" class="wide" data-x="1"></nemoroth-practice>
    <nemoroth-game hidden>1. Bd3<br>Gb6 {&lt;img src=x> stays}</nemoroth-game>`));
  const practice = page.locator("nemoroth-practice");
  const change = (name, value) => practice.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
  await sees(page, "Not understood, and ignored: “stalmate”.");
  await sees(page, "lost.png could not be loaded");
  assert.equal(await cell(practice, "c1").locator("image").getAttribute("href"), `${blog.home}piece.svg`);
  await cell(practice, "a5").locator("use").waitFor();
  const looks = await cell(practice, "a1").evaluate((one) => [getComputedStyle(one).backgroundColor, getComputedStyle(one).letterSpacing]);
  assert.deepEqual(looks, ["rgb(1, 2, 3)", "normal"]);

  await move(practice, "c1", "c2");
  await figureOn(practice, "b5", "k");
  await practice.evaluate((element) => document.body.append(element));
  await change("class", "narrow");
  await press(practice, "Take back");
  await figureOn(practice, "c1", "R");

  for (const [name, value, words] of [
    ["fen", "8/8 w", /^“fen”: /],
    ["black-king", "zB", /^“black-king”: .*crooked/],
    ["board", "99x99", /^“board”: /],
    ["mate-in", "soon", "“mate-in” must be a number of moves from 1, or longest, not “soon”."],
  ]) {
    await change(name, value);
    await sees(page, words);
  }

  await practice.evaluate((element) => element.remove());
  await page.locator("nemoroth-game").evaluate((element) => (element.hidden = false));
  await sees(page, "<img src=x> stays");
  await page.locator("nemoroth-game").evaluate((element) => element.append(" 2. Be5"));
  await press(page, "Be5");
  await figureOn(page, "e5", "B");
}, { expected });

flow("what HTML reads otherwise than it was meant is reported, and hides nothing of the article", async (page) => {
  await go(page, article(`
    <div><nemoroth-practice ${ROOK} /><p>After the trainer</p></div>
    <div><nemoroth-game fen="1M1hM3/2phhph2A/6z1/3pg4/4pL3/l7/4a2z/1b5G b - 81" /><p>After the position</p></div>
    <div><nemoroth-game>1. Bd3 {a<b} Gb6</nemoroth-game><p>After the game</p></div>
    <nemoroth-game>1. Bd3 {x<i and j>y}</nemoroth-game>
    <nemoroth-game id="list">1. Bd3<ul><li>Gb6</li><li>2. Be5 {<a href="#">z</a>}</li></ul></nemoroth-game>
    <nemoroth-game id="raw"><script type="text/plain">1. Bd3 {a<b &amp; c>d}</script></nemoroth-game>`));
  for (const words of ["After the trainer", "After the position", "After the game", "“<b}” as a tag", "“<i” as a tag"]) await sees(page, words);
  await sees(page, "End the element with </nemoroth-practice>");
  await sees(page, "End the element with </nemoroth-game>");
  await figureOn(page.locator("nemoroth-practice"), "c1", "R");
  await press(page.locator("#list"), "Be5");
  assert.equal(await page.locator("#list ul").isVisible(), false);
  await sees(page.locator("#raw .embed"), "a<b &amp; c>d");
}, { expected, viewport: { width: 600, height: 3200 } });

flow("a host that shares no modules gets a frame", async (page) => {
  server.allowsOrigins = false;
  await go(page, article(`<nemoroth-practice ${ROOK} pictures="rook=piece.svg"></nemoroth-practice>`));
  const frame = page.frameLocator("iframe");
  assert.equal(await cell(frame, "c1").locator("image").getAttribute("href"), `${blog.home}piece.svg`);
  await move(frame, "c1", "c5");
  await sees(frame, "You mated in 1 move");
}, { expected: new RegExp(`${expected.source}|CORS header`) });

flow("Share's snippets show the same board, and its frame needs no scrolling", async (page) => {
  const snippets = async () => (await page.locator(".snippets textarea").allTextContents()).join("");
  await go(page, "/analysis#v=1&moves=e1d3,d8b6&ply=1&flip=1&white=A%3Cb%3E%26amp;");
  await press(page, "Gazes");
  await press(page, "Share");
  await sees(page, "Put it in an article");
  const ofGame = await snippets();
  assert.match(ofGame, /<nemoroth-game ply="1" flip gazes>/);
  await go(page, "/practice#v=1&pieces=N&board=5x5&stalemate=win&fen=k4/2K2/5/5/1N3+w");
  await press(page, "Share");
  const ofPractice = await snippets();

  for (const [html, words, square, piece] of [[ofGame, "A<b>&amp; – Black", "d3", "B"], [ofPractice, "stalemate wins", "b1", "N"]]) {
    await go(page, publish(`<!doctype html><meta charset="utf-8">${html}`));
    const frame = page.frameLocator("iframe");
    for (const scope of [page, frame]) await Promise.all([sees(scope, words), figureOn(scope, square, piece)]);
    assert.deepEqual(await frame.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]), [560, 520]);
  }
}, { expected });
