// What every page has: the current link, the theme, and a place for unexpected errors.

import { cancelOnEscape } from "./grid/input.js";
import { tieWorkToPage } from "./lib/api.js";
import { button } from "./lib/dom.js";
import { showError } from "./lib/notice.js";
import { setting } from "./lib/saved.js";
import { watchForStrays } from "./lib/strays.js";

const root = document.documentElement;
document.querySelector(`nav a[data-page="${root.dataset.page}"]`)?.setAttribute("aria-current", "page");

const theme = setting("theme", "system");
root.dataset.theme = theme.get();

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const shown = root.dataset.theme === "system" ? system : root.dataset.theme;
  const next = shown === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "system" : next;
  theme.set(root.dataset.theme);
}

document.querySelector(".top")?.append(button("Switch light and dark", switchTheme, { icon: "theme", bare: true }));

/**
 * Cancelled work is no error.
 * @param {Event} event
 * @param {unknown} error
 */
function report(event, error) {
  if (error instanceof DOMException && error.name === "AbortError") event.preventDefault();
  else showError(error);
}

tieWorkToPage();
cancelOnEscape(document);
watchForStrays();
addEventListener("unhandledrejection", (event) => report(event, event.reason));
addEventListener("error", (event) => report(event, event.error ?? event.message));
