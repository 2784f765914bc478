// Messages that have no place of their own on the page. They stand above it, and cover nothing.

import { button, h } from "./dom.js";
import { sentence } from "./words.js";

/** @typedef {"error" | "connection" | "storage" | "news"} Topic a topic has one notice at a time */

/** @param {unknown} error */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : String(error));

/**
 * Whether the same call may succeed later.
 * @param {unknown} error
 */
export const isPassing = (error) => error instanceof Error && "code" in error && ["unreachable", "busy", "too_slow"].includes(String(error.code));

/** @param {Topic} topic */
export function clearNotice(topic) {
  document.querySelector(`.notice[data-topic="${topic}"]`)?.remove();
}

/**
 * A modal dialog would hide the page's notices, so it shows them until it closes.
 * @param {HTMLElement} notice
 */
function place(notice) {
  const inDialog = document.querySelector("dialog[open] > .stack");
  (inDialog ?? document.querySelector(".notices"))?.append(notice);
  if (!inDialog) return;
  notice.scrollIntoView({ block: "nearest" });
  // An error is about what was tried in the dialog, and ends with it.
  if (notice.dataset.topic === "error") return;
  inDialog.parentElement?.addEventListener("close", () => inDialog.contains(notice) && place(notice), { once: true });
}

/**
 * @param {Topic} topic
 * @param {string} words
 * @param {Record<string, () => unknown>} actions by their labels
 */
export function showNotice(topic, words, actions = {}) {
  clearNotice(topic);
  const notice = h("div", { class: "notice", "data-topic": topic, role: topic === "news" ? "status" : "alert" }, h("span", {}, words));
  const closing = (/** @type {() => unknown} */ action) => () => {
    notice.remove();
    return action();
  };
  notice.append(...Object.entries(actions).map(([label, action]) => button(label, closing(action))));
  notice.append(button("Dismiss", () => notice.remove(), { icon: "close", bare: true }));
  place(notice);
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function showError(error, retry) {
  showNotice(isPassing(error) ? "connection" : "error", messageOf(error), retry && { "Try again": retry });
}
