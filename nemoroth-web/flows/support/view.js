// What a user can see without scrolling.

import assert from "node:assert/strict";
import { phone } from "./harness.js";

/** The screens that every page with a board must fit, as a name and the options of a flow. */
export const SCREENS = [
  ["1280×800", { viewport: { width: 1280, height: 800 } }],
  ["1366×650", { viewport: { width: 1366, height: 650 } }],
  ["390×664", phone(390, 664)],
  ["740×360", phone(740, 360)],
];

/** Runs in the page. Says why an element cannot be seen whole, if it cannot. */
function faultOf(element) {
  const box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return "is not shown";
  const isWithin = ({ top, left, bottom, right }) => box.top >= top - 1 && box.left >= left - 1 && box.bottom <= bottom + 1 && box.right <= right + 1;
  if (!isWithin({ top: 0, left: 0, bottom: innerHeight, right: innerWidth })) return `is outside the window, from ${Math.round(box.top)} to ${Math.round(box.bottom)}`;
  const clips = (one) => getComputedStyle(one).overflow !== "visible" && getComputedStyle(one).display !== "contents";
  if (clips(element) && element.matches("p") && element.scrollHeight > element.clientHeight + 1) return `cuts off its text: ${element.textContent}`;
  // Nothing outside a dialog or a popover clips it.
  for (let inner = element; !inner.matches("body, dialog, [popover]"); inner = inner.parentElement) {
    const outer = inner.parentElement;
    if (clips(outer) && !isWithin(outer.getBoundingClientRect())) return `is cut off by .${outer.className}`;
  }
  return document.body.scrollWidth > innerWidth ? "is on a page that is too wide" : undefined;
}

/** Runs in the page. A piece that is pushed off the board reaches past the page's edge until it has faded. */
const isStill = () => document.getAnimations().every((one) => one.playState !== "running" || one.effect.getComputedTiming().endTime === Infinity);

/**
 * Asserts that these are whole and in view, as the page is scrolled now. Each is a locator or a selector, and its first match counts.
 * The driver scrolls to whatever it clicks, so check a button before pressing it.
 */
export async function inView(page, ...targets) {
  await page.waitForFunction(isStill);
  const faults = await Promise.all(targets.map(async (target) => {
    const fault = await (typeof target === "string" ? page.locator(target) : target).first().evaluate(faultOf);
    return fault ? [`${target} ${fault}`] : [];
  }));
  assert.deepEqual(faults.flat(), []);
}
