// Modal dialogs.

import { button, h, singleClicks } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a dialog until it is closed, by its button, Escape or, before any typing, a click outside.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const dialog = singleClicks(h("dialog", { "aria-label": title, closedby: "any" }));
  let hasTyping = false;
  // A stray click must not throw typed text away, nor a double click close the dialog that it opened.
  const setClosing = (isSecondClick = false) => dialog.setAttribute("closedby", hasTyping || isSecondClick ? "closerequest" : "any");
  dialog.addEventListener("mousedown", ({ detail }) => setClosing(detail > 1));
  dialog.addEventListener("input", ({ target }) => {
    hasTyping ||= target instanceof Element && target.matches("textarea, input:not([type])");
    setClosing();
  });
  dialog.addEventListener("close", () => dialog.remove());
  const close = button("Close", () => dialog.close(), { icon: "close", bare: true });
  dialog.append(h("div", { class: "stack" }, h("header", {}, h("h2", {}, title), close), ...children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * The button that a dialog opens on.
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const mainButton = (label, onclick) => Object.assign(button(label, onclick, { primary: true }), { autofocus: true });

/**
 * Asks before a step that cannot be taken back.
 * @param {string} question
 * @param {string} answer
 * @param {() => unknown} proceed
 * @param {string} [consequence]
 */
export function confirm(question, answer, proceed, consequence) {
  const yes = mainButton(answer, () => {
    dialog.close();
    return proceed();
  });
  const answers = h("div", { class: "row end" }, button("Cancel", () => dialog.close()), yes);
  const dialog = openDialog(question, consequence ? h("p", { id: "consequence" }, consequence) : null, answers);
  if (consequence) dialog.setAttribute("aria-describedby", "consequence");
}
