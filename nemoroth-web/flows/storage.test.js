// No game is lost on its way into the database, nor when that is full or blocked, nor between tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { flow, go, hasMoves, holds, lists, movable, move, press, seed, sees, seesNo } from "./support/harness.js";

const sample = (name) => JSON.parse(readFileSync(new URL(`samples/${name}.json`, import.meta.url)));
const FRIEND = "nemoroth.game.5bb0jo2gjs";
const formerKeys = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("nemoroth.game.")).sort());

/** Makes the database refuse every write until the returned function is called. */
async function fillUp(page) {
  await page.context().addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...row) {
      if (!localStorage.getItem("has-room")) throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, row);
    };
  });
  return () => page.evaluate(() => localStorage.setItem("has-room", "yes"));
}

flow("version 3 opens, and a later or damaged entry is left alone", async (page) => {
  const { database, storage, titles, addresses } = sample("v3");
  await seed(page, storage);
  await page.evaluate(({ name, store, indices, rows }) => new Promise((resolve) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      const games = request.result.createObjectStore(store);
      for (const index of indices) games.createIndex(index, index);
      for (const [id, row] of Object.entries(rows)) games.put(row, id);
    };
    request.onsuccess = () => resolve(request.result.close());
  }), { ...database, rows: { ...database.rows, laterlater: { version: 99 }, damageddam: { version: 3, value: { record: {} } } } });
  await go(page, "/#v=1&game=laterlater&moves=h2h3&side=both");
  await hasMoves(page, "Hhh3");
  await go(page, addresses.beforeCorrection);
  await sees(page, "from earlier in the game");
  await hasMoves(page, "Gb3");
  await go(page, "/games");
  await lists(page, ".entry b", "Player – Player", ...titles);
  await sees(page, "from a later release: 2.");
});

flow("two tabs migrate at once, and an old tab's later moves are taken too", async (page) => {
  const { storage, titles } = sample("v2");
  const left = { "nemoroth.game.damageddam": { version: 2, value: { record: { nodes: [1], tags: null } } }, "nemoroth.game.laterlater": { version: 99 } };
  await seed(page, { ...storage, ...left, "nemoroth.play": sample("v1").storage["nemoroth.play"] });
  const tabs = [await page.context().newPage(), await page.context().newPage()];
  await Promise.all(tabs.map((tab) => go(tab, "/games")));
  for (const tab of tabs) await lists(tab, ".entry b", "Player – Nemoroth level 4", ...titles);
  await sees(tabs[0], "from a later release: 2.");
  assert.deepEqual(await formerKeys(page), Object.keys(left));

  const playInOldTab = async (...moves) => {
    const { value } = structuredClone(storage[FRIEND]);
    value.record.nodes.push(...moves.map(([move, algebraic], index) => ({ parent: index + 1, move, algebraic })));
    await page.evaluate(([key, value]) => localStorage.setItem(key, JSON.stringify({ version: 2, value })), [FRIEND, { ...value, revision: moves.join() }]);
    await page.waitForFunction((key) => !localStorage.getItem(key), FRIEND, { polling: 50 });
  };
  await go(tabs[1], "/#v=1&game=5bb0jo2gjs");
  await hasMoves(tabs[1], "Gb3");
  await playInOldTab(["d8b6", "Gb6"]);
  await hasMoves(tabs[1], "Gb3", "Gb6");
  await playInOldTab(["h7h6", "Hhh6"]);
  await playInOldTab(["h7h6", "Hhh6"], ["h2h3", "Hhh3"]);
  await go(tabs[0], "/games");
  await lists(tabs[0], ".entry b", "Player – Nemoroth level 4", ...titles, titles.at(-1));
  await hasMoves(tabs[1], "Gb3", "Gb6");
});

flow("games that a full database cannot take stay in use, and move later", async (page) => {
  const { storage, titles } = sample("v2");
  const makeRoom = await fillUp(page);
  await seed(page, storage);
  await go(page, "/games");
  await lists(page, ".entry b", ...titles);
  await go(page, "/");
  await hasMoves(page, "Bd3", "Gb6", "Hhh3");
  await makeRoom();
  await go(page, "/games");
  await lists(page, ".entry b", ...titles);
  assert.deepEqual(await formerKeys(page), []);
});

flow("full storage is reported, also from a dialog, and the game goes on and is saved later", async (page) => {
  const makeRoom = await fillUp(page);
  await go(page, "/analysis#v=1&moves=e1d3");
  await sees(page, "Not saved. This browser's storage is full.");
  await press(page.locator(".notice"), "Dismiss");
  await hasMoves(page, "Bd3");
  await page.keyboard.press("c");
  await page.getByRole("dialog").getByRole("textbox", { name: "Comment" }).fill("Mine.");
  await press(page.getByRole("dialog"), "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await sees(page, "Not saved. This browser's storage is full.");
  await sees(page, "Mine.");
  await page.reload();
  await sees(page, "Mine.");
  await makeRoom();
  await move(page, "d8", "b6");
  await seesNo(page, "Not saved");
  await page.waitForURL(/d8b6/);
  await go(page, "/analysis");
  await sees(page, "Mine.");
  await sees(page, "Gb6");
});

flow("blocked storage is reported", async (page) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await go(page, "/#v=1&side=both");
  await move(page, "e1", "d3");
  await hasMoves(page, "Bd3");
  await sees(page, "This browser blocks storage");
});

flow("a move that was shown outlasts its page, and the browser is asked to keep it", async (page) => {
  await page.addInitScript(() => {
    // Firefox also runs this on its blank first page, which has no `navigator.storage`.
    if (navigator.storage) navigator.storage.persist = async () => localStorage.setItem("asked", "yes");
  });
  await go(page, "/#v=1&side=both");
  await movable(page, "e1").waitFor();
  assert.equal(await page.evaluate(() => localStorage.getItem("asked")), null);
  const tab = await page.context().newPage();
  await page.bringToFront();
  await move(page, "e1", "d3");
  // The piece sets out before the move is accepted, but its gaze shows only after that.
  await holds(page, "c2", "pH");
  await page.close();
  await go(tab, "/games");
  await lists(tab, ".entry strong", "Black to move");
  assert.equal(await tab.evaluate(() => localStorage.getItem("asked")), "yes");
});

flow("two changes to one state of an entry are both kept", async (page) => {
  await go(page, "/#v=1&game=aaaaaaaaaa&moves=e1d3&side=both");
  await hasMoves(page, "Bd3");
  await page.evaluate(async () => {
    const { find, store } = await import(new URL("../game/library.js", document.querySelector('script[src$="play/main.js"]').src));
    const entry = await find("aaaaaaaaaa");
    await Promise.all(["One", "Two"].map((name) => store({ ...entry, record: { ...entry.record, tags: [["Event", name]] } })));
  });
  await go(page, "/games");
  await page.locator(".entry").first().waitFor();
  assert.deepEqual((await page.locator(".entry b").allTextContents()).sort(), ["One", "Two"]);
});
