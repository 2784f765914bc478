// The static site on its host: offline, updated, and on a device that cannot do everything.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { flow, follow, go, hasMoves, holds, move, sees, server } from "../support/harness.js";
import { BROWSER, buildOf, SITE } from "../support/launch.js";

const OLD = buildOf(SITE);
const NEW = "static-0000abcd";

// The same site under another build's name.
const updated = mkdtempSync(join(tmpdir(), "site-"));
cpSync(SITE, updated, { recursive: true });
renameSync(join(updated, OLD), join(updated, NEW));
for (const { name } of readdirSync(updated, { withFileTypes: true }).filter((entry) => entry.isFile())) {
  writeFileSync(join(updated, name), readFileSync(join(updated, name), "utf8").replaceAll(OLD, NEW));
}

after(() => rmSync(updated, { recursive: true }));
afterEach(() => Object.assign(server, { folder: SITE, refuses: () => false, dropsExtensions: false }));

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const shownBuild = (page) => page.evaluate(() => document.querySelector("script[src]").src.match(/static-\w+/)[0]);
const keptBuilds = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.match(/static-\w+/)[0]));

/** Looks for an update as a visit does, and says whether one was installed. */
const update = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    const isOver = () => !installing || ["activated", "redundant"].includes(installing.state);
    while (!isOver()) await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
    return installing?.state === "activated";
  });

test("the whole site is under 3 MB compressed", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const bytes = files.filter((path) => !path.includes("static-") || path.includes(OLD)).reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  assert.ok(bytes > 0 && bytes < 3e6, `${bytes} bytes`);
});

for (const dropsExtensions of [false, true]) {
  flow(`after one visit every page works offline${dropsExtensions ? ", from a host that drops .html" : ""}`, async (page) => {
    server.dropsExtensions = dropsExtensions;
    await go(page, `${server.home}#v=1&side=white&level=1`);
    await isKept(page);
    server.refuses = () => true;
    await page.reload();
    await move(page, "e1", "d3");
    await page.locator(".moves .move").nth(1).waitFor();
    for (const name of ["Games", "Analysis", "Editor", "Learn", "Puzzles", "Drill", "Practice"]) {
      await follow(page, name);
      await page.locator("main button").first().waitFor();
    }
    await go(page, `${server.home}practice#v=1&pieces=R`);
    await sees(page, /16 moves/);
  });
}

flow("a cache that another site on the host clears, wholly or in part, is filled by the next visit", async (page) => {
  const countFiles = () => page.evaluate(async () => {
    const [name] = await caches.keys();
    return name ? (await (await caches.open(name)).keys()).length : 0;
  });
  await go(page, "/games");
  await isKept(page);
  const whole = await countFiles();
  for (const isWholly of [true, false]) {
    await page.evaluate(async (wholly) => {
      const [name] = await caches.keys();
      return wholly ? caches.delete(name) : (await caches.open(name)).delete("learn.html");
    }, isWholly);
    await page.reload();
    const deadline = Date.now() + 60_000;
    while ((await countFiles()) < whole) assert.ok(Date.now() < deadline, "the cache is not filled again");
  }
  server.refuses = () => true;
  await follow(page, "Learn");
  await holds(page, "d3", "H");
});

flow("an update keeps the games, and a page that was open keeps its own build", async (page) => {
  await go(page, "/#v=1&moves=e1d3,d8b6&side=white&level=1");
  await hasMoves(page, "Bd3", "Gb6");
  await isKept(page);
  server.folder = updated;
  await update(page);
  const other = await page.context().newPage();
  await go(other, "/games");
  await sees(other, "1 move");
  assert.deepEqual([await shownBuild(page), await shownBuild(other)], [OLD, NEW]);

  // The engine's first move needs a new worker, whose files the host no longer has.
  await page.bringToFront();
  await move(page, "h2", "h3");
  await page.locator(".moves .move").nth(3).waitFor();
  await other.close();
  await page.reload();
  await page.locator(".moves .move").nth(3).waitFor();
  assert.equal(await shownBuild(page), NEW);
  while ((await keptBuilds(page)).length > 1) await page.reload();
  assert.deepEqual(await keptBuilds(page), [NEW]);
});

flow("an update that is incomplete, or has an old page, is not taken", async (page) => {
  await go(page, "/learn");
  await isKept(page);
  Object.assign(server, { folder: updated, refuses: (name) => name.endsWith(".wasm") });
  assert.equal(await update(page), false);
  server.refuses = () => false;
  const fresh = readFileSync(join(updated, "games.html"));
  cpSync(join(SITE, "games.html"), join(updated, "games.html"));
  assert.equal(await update(page), false);
  assert.deepEqual(await keptBuilds(page), [OLD]);
  writeFileSync(join(updated, "games.html"), fresh);
  assert.equal(await update(page), true);
});

flow("an engine that fails to load is reported, and loaded when it can be", async (page) => {
  for (const part of ["nemoroth.wasm", "/worker.js"]) {
    server.refuses = (name) => name.endsWith(part) || name === "service-worker.js";
    await go(page, part === "/worker.js" ? "/editor" : "/analysis");
    await sees(page, "The engine could not be loaded");
    server.refuses = (name) => name === "service-worker.js";
    await holds(page, "e1", "B");
  }
});

flow("a small device refuses a large table, and makes a small one", async (page) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.5 }));
  await go(page, "/practice#v=1&pieces=B,N&board=14x14");
  await sees(page, /the memory limit is 32 MiB/);
  await go(page, "/practice#v=1&pieces=R");
  await sees(page, /16 moves/);
});

flow("a stopped search leaves its worker alive, without shared memory", async (page) => {
  await go(page, "/games");
  const seen = await page.evaluate(async (address) => {
    const nemoroth = new (await import(address)).Nemoroth();
    const first = await nemoroth.call("analyse", { depth: 9, seconds: 100 });
    const stopping = new AbortController();
    await nemoroth.call("analyse", { seconds: 120 }, { signal: stopping.signal, progress: () => stopping.abort() }).catch(() => {});
    const again = await nemoroth.call("analyse", { depth: 9, seconds: 100 });
    return { isolated: crossOriginIsolated, hashIsWarm: again.nodes !== first.nodes };
  }, `${server.home}nemoroth.js`);
  assert.deepEqual(seen, { isolated: false, hashIsWarm: true });
});

flow("an old browser gets a message, and so does a page opened as a file", async (page) => {
  await page.addInitScript(() => {
    if (location.search === "?styles") CSS.supports = () => false;
    if (location.search === "?engine") delete globalThis.WebAssembly;
  });
  await go(page, "/?styles");
  await sees(page, "This browser is too old");
  await go(page, "/?engine");
  await sees(page, "Nemoroth needs WebAssembly");
  await go(page, pathToFileURL(join(SITE, "index.html")).href);
  await sees(page, "cannot run Nemoroth from a file");
}, { expected: /./ });

flow("the site can be installed", async (page) => {
  await go(page, "/");
  await isKept(page);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
}, { skip: BROWSER !== "chromium" && "only Chromium can be asked" });
