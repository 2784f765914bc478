// One server and one browser for a file of flows, and a fresh profile for each flow.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { dragMouse, middle } from "./gestures.js";
import { BROWSER, startBrowser, startPages } from "./launch.js";

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: BROWSER === "chromium" });
export const PHONE = phone(375, 740);

const scratch = mkdtempSync(join(tmpdir(), "flows-"));
export let server;
let browser;

before(async () => ([server, browser] = await Promise.all([startPages(), startBrowser()])));
after(async () => {
  await browser?.close();
  server?.stop();
  rmSync(scratch, { recursive: true });
});

/**
 * Firefox's driver reports these as uncaught: the rejection of cancelled work, which the page has dealt
 * with, and a file from the service worker that was still arriving when its page was left.
 */
const BROKEN_OFF = /^The operation was aborted|^Failed to load ‘’\. A ServiceWorker intercepted/;

/** Another person's browser. Its faults are added to a list. */
async function profile(options, faults) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  context.on("weberror", (fault) => BROKEN_OFF.test(fault.error().message) || faults.push(fault.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => request.url().includes(server.origin) || request.url().startsWith("data:") || faults.push(request.url()));
  return context;
}

/**
 * A test that gets a page, and a way to get one in another profile. It fails on any uncaught error
 * but those that `expected` matches, and on any request to another site.
 */
export function flow(name, steps, { expected, skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const contexts = [];
    const faults = [];
    const newPage = async () => {
      contexts.push(await profile(options, faults));
      return contexts.at(-1).newPage();
    };
    try {
      await steps(await newPage(), newPage);
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
      assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
    }
  });
}

export const url = (path) => server.url(path);

/** Loads an address. If only its `#` differs, the page loads again by itself, and this waits for that. */
export async function go(page, path) {
  const address = path.startsWith("/") ? url(path) : path;
  if (address.includes("#") && address.split("#")[0] === page.url().split("#")[0] && address !== page.url()) {
    await Promise.all([page.waitForEvent("load"), page.evaluate((href) => void location.assign(href), address)]);
  } else await page.goto(address);
}

/** Stores values as an earlier visit would have. */
export async function seed(page, storage) {
  await go(page, "/static/icon.svg");
  await page.evaluate((all) => Object.entries(all).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))), storage);
}

export const ask = (name, request = {}) => server.ask(name, request);

/** Writes a file, and returns its path. */
export function file(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export const cell = (page, square) => page.locator(`.cell[data-square="${square}"]`);

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits for a text, or a pattern, to show. */
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

export const seesNo = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor({ state: "detached" });

/** Waits until the elements have just these texts. */
export async function lists(page, selector, ...texts) {
  const check = ([selector, wanted]) => [...document.querySelectorAll(selector)].map((one) => one.textContent).join() === wanted;
  await page.waitForFunction(check, [selector, texts.join()]).catch(async () => assert.deepEqual(await page.locator(selector).allTextContents(), texts));
}

export const hasMoves = (page, ...moves) => lists(page, ".moves .move", ...moves);

/** Waits until a square holds just these pieces, as in a FEN and in its order. */
export function holds(page, square, ...pieces) {
  const check = ([square, wanted]) => {
    const cell = document.querySelector(`.cell[data-square="${square}"]`);
    return cell && [...cell.querySelectorAll(".figure")].map((figure) => figure.dataset.piece).join() === wanted;
  };
  return page.waitForFunction(check, [square, pieces.join()]);
}

export const movable = (page, square) => cell(page, square).and(page.locator(".mark-movable"));

/** Clicks a piece, as soon as it may move, and then a square. */
export async function move(page, from, to) {
  await movable(page, from).click();
  await cell(page, to).click();
}

export async function drag(page, from, to, button) {
  await dragMouse(page, await middle(cell(page, from)), await middle(cell(page, to)), button);
}

export async function type(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

/** Makes the calls with these names, or all, fail as if the server were gone. It returns the way back. */
export async function cutOff(page, ...names) {
  const isCut = ({ pathname }) => pathname.startsWith("/api/") && (names.length === 0 || names.includes(pathname.split("/").at(-1)));
  await page.route(isCut, (route) => route.abort());
  return () => page.unroute(isCut);
}
