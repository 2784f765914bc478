// What the tools' panels are made of.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {Child[]} actions
 */
export const heading = (title, ...actions) => h("header", {}, h("h3", {}, title), ...actions);

/**
 * What a tool shows while it has no answer.
 * @param {string} words
 * @param {HTMLElement} action
 */
export const invitation = (words, action) => h("div", { class: "invitation" }, h("p", { class: "muted" }, words), action);
