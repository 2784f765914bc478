// A load that the browser breaks off on the way to another page is no lost connection.

import assert from "node:assert/strict";
import { flow, go, movable, press, server, url } from "./support/harness.js";
import { SITE } from "./support/launch.js";

/** Fails the next load that a hint needs, once `meanwhile` is done. On the site that is a part of a new worker. */
async function breakHint(page, meanwhile) {
  if (!SITE) return page.route("**/puzzle-hint", (route) => meanwhile().then(() => route.abort().catch(() => {})), { times: 1 });
  const usual = server.refuses;
  server.refuses = (name) => {
    if (!name.endsWith("/flag.js")) return usual(name);
    server.refuses = usual;
    return meanwhile().then(() => true);
  };
}

flow("a call that leaving breaks off raises no alarm, and is answered if the page stays", async (page) => {
  // A service worker would answer in the host's place.
  server.refuses = (name) => name === "service-worker.js";
  // An answer of 204 ends a navigation, and keeps the page.
  await page.route("**/nowhere", (route) => route.fulfill({ status: 204 }));
  await go(page, "/puzzles#v=1&number=1");
  await movable(page, "g6").waitFor();
  let departures = 0;
  await breakHint(page, () => page.evaluate((href) => location.assign(href), `${url("/static/")}nowhere`).then(() => departures++));
  await press(page, "Hint");
  await page.waitForFunction(() => document.querySelector(".mark-hint, .notice"));
  assert.deepEqual([departures, await page.locator(".notice").allTextContents()], [1, []]);
});
