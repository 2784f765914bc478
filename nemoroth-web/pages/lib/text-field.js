// A text to copy or save.

import { button, h } from "./dom.js";
import { download } from "./files.js";

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function copyButton(label, box) {
  const copy = button(`Copy ${label}`, async () => {
    box.select();
    // A page that is served to another machine has no `navigator.clipboard`.
    if (!document.execCommand("copy")) return;
    const done = h("span", { class: "copied", role: "status" }, "Copied");
    copy.append(done);
    setTimeout(() => done.remove(), 1200);
  }, { icon: "copy", bare: true });
  return copy;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function saveButton(label, box) {
  return button(`Save ${label}`, () => download(`nemoroth.${label.toLowerCase()}`, box.value), { icon: "save", bare: true });
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {HTMLElement[]} buttons
 */
export function textField(label, box, ...buttons) {
  box.ariaLabel = label;
  box.spellcheck = false;
  return h("div", { class: "text-field" }, h("span", {}, label), ...buttons, box);
}
