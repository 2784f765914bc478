// What a hand does beyond a click. The browser gets real input wherever its driver can send it.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { BROWSER } from "./launch.js";

/** @returns {Promise<{x: number, y: number}>} */
export async function middle(locator) {
  // Firefox's driver would scroll even what is in view.
  await locator.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  const { x, y, width, height } = await locator.boundingBox();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

export async function dragMouse(page, from, to, button = "left") {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up({ button });
}

const [DOWN, UP] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
const to = (point) => ({ type: "pointerMove", ...point });

/** Playwright has no touch or double click for Firefox, but its session speaks WebDriver BiDi. */
function perform(page, pointerType, actions) {
  const session = page._connection.toImpl(page).delegate._session;
  return session.send("input.performActions", { context: session.sessionId, actions: [{ type: "pointer", id: pointerType, parameters: { pointerType }, actions }] });
}

/** The second click comes late enough for the page to have changed under it. */
export function doubleClick(page, point) {
  const delay = 120;
  if (BROWSER === "firefox") return perform(page, "mouse", [to(point), DOWN, UP, { type: "pause", duration: delay }, DOWN, UP]);
  return page.mouse.click(point.x, point.y, { clickCount: 2, delay });
}

/** Puts a finger on the first point, and lifts it from the last. */
export async function touch(page, first, ...path) {
  if (BROWSER === "firefox") return void (await perform(page, "touch", [to(first), DOWN, ...path.map(to), UP]));
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  for (const point of path) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

/** Firefox's driver cannot drag from outside the window, so there the page gets the event alone. */
export async function dropFile(page, path) {
  if (BROWSER === "firefox") {
    await page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [basename(path), [...(await readFile(path))]]);
    return;
  }
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

/** Copies a text and pastes it on the page, by keyboard. */
export async function paste(page, text) {
  await page.evaluate((value) => document.body.appendChild(Object.assign(document.createElement("textarea"), { id: "source", value })).select(), text);
  await page.keyboard.press("Control+c");
  await page.evaluate(() => document.getElementById("source").remove());
  await page.keyboard.press("Control+v");
}

/** The bytes of the file that an action saves. Firefox's driver reports no downloads. */
export async function saved(page, action) {
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    const { click } = HTMLElement.prototype;
    const blobs = new Map();
    // The site also makes such addresses to stop its workers, so only a link's counts.
    URL.createObjectURL = (blob) => {
      const address = createObjectURL(blob);
      blobs.set(address, blob);
      return address;
    };
    window.savedFile = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        if (blobs.has(this.href)) resolve(blobs.get(this.href));
        click.call(this);
      };
    });
  });
  await action();
  return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await (await window.savedFile).arrayBuffer())]));
}
