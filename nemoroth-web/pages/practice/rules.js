// The rules in which an ending may differ from chess. Each has one name: in a request, in an address, and with dashes as an attribute.

import { h } from "../lib/dom.js";

/** @import { EndgameRules } from "../lib/types.js" */

/**
 * @typedef {object} Rule
 * @property {keyof EndgameRules} name
 * @property {string} label
 * @property {string} usual its value in chess
 * @property {(value: string | number) => string} told how another value is put in a sentence
 * @property {string[]} [options] all its values, if they are few
 * @property {boolean} [isNumber]
 * @property {boolean} [isFlag]
 */

/** @type {Rule[]} */
export const RULES = [
  { name: "white_king", label: "White's king moves as", usual: "K", told: (piece) => `White's king moves as ${piece}` },
  { name: "black_king", label: "Black's king moves as", usual: "K", told: (piece) => `Black's king moves as ${piece}` },
  { name: "stalemate", label: "Stalemate is a", usual: "draw", options: ["draw", "win"], told: () => "stalemate wins" },
  { name: "promotions", label: "Promote to", usual: "Q,R,B,N", told: (pieces) => `promotion is to ${pieces}` },
  { name: "pawn", label: "Pawns are those of", usual: "chess", options: ["chess", "shatranj", "makruk", "berolina"], told: (game) => `pawns are those of ${game}` },
  { name: "promoting", label: "Pieces that also promote", usual: "", told: (pieces) => `${pieces} can promote` },
  { name: "promotion_zone", label: "Ranks that promote", usual: "1", isNumber: true, told: (ranks) => `promotion is in the last ${ranks} ranks` },
  { name: "optional_promotion", label: "Promotion is a choice", usual: "false", options: ["false", "true"], isFlag: true, told: () => "promotion is a choice" },
];

/**
 * @param {Rule} rule
 * @param {string} text
 */
function valueOf({ name, options, isNumber, isFlag }, text) {
  const refusal = (/** @type {string} */ wanted) => new Error(`“${name.replaceAll("_", "-")}” must be ${wanted}, not “${text}”`);
  if (options && !options.includes(text.toLowerCase())) throw refusal(options.join(" or "));
  if (isNumber && !/^\d+$/.test(text)) throw refusal("a whole number");
  if (isNumber) return Number(text);
  if (isFlag) return text.toLowerCase() === "true";
  return options ? text.toLowerCase() : text;
}

/**
 * The rules that are not those of chess, as a request has them.
 * @param {(name: string, isFlag?: boolean) => string | null | undefined} textOf
 * @returns {EndgameRules}
 */
export function readRules(textOf) {
  const given = RULES.map((rule) => ({ rule, value: valueOf(rule, textOf(rule.name, rule.isFlag)?.trim() || rule.usual) }));
  return Object.fromEntries(given.filter(({ rule, value }) => String(value) !== rule.usual).map(({ rule, value }) => [rule.name, value]));
}

/**
 * "Black's king moves as N; stalemate wins", or nothing for chess.
 * @param {EndgameRules} rules
 */
export const toldRules = (rules) => RULES.flatMap(({ name, told }) => (rules[name] === undefined ? [] : told(String(rules[name])))).join("; ");

/** @param {Rule} rule */
function control({ usual, options, isNumber, isFlag }) {
  if (isFlag) return h("select", {}, h("option", { value: "false" }, "no"), h("option", { value: "true" }, "yes"));
  if (options) return h("select", {}, ...options.map((option) => h("option", {}, option)));
  // A field of the type number would read as empty while it holds anything else.
  return h("input", { inputmode: isNumber && "numeric", placeholder: usual, autocapitalize: "off", autocomplete: "off", spellcheck: "false" });
}

export class RuleFields {
  #fields = RULES.map((rule) => ({ rule, box: control(rule) }));
  /** Shows and hides the fields. */
  toggle = h("button", { type: "button", "aria-expanded": "false", onclick: () => this.#setOpen(this.element.hidden) });

  /** @param {(isTyped: boolean) => unknown} onchange */
  constructor(onchange) {
    const oninput = (/** @type {Event} */ { target }) => {
      this.#summarise();
      return onchange(target instanceof HTMLInputElement);
    };
    const labels = this.#fields.map(({ rule, box }) => h("label", { class: "field" }, h("span", {}, rule.label), box));
    this.element = h("div", { class: "pair rule-fields", hidden: true, oninput }, ...labels);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
  }

  get rules() {
    return readRules((name) => this.#fields.find(({ rule }) => rule.name === name)?.box.value);
  }

  /** Why the fields cannot be read, if so. */
  get fault() {
    const field = this.#fields.find(({ rule, box }) => rule.isNumber && !/^\d*$/.test(box.value.trim()));
    return field && `“${field.rule.label}” must be a whole number.`;
  }

  /** @param {EndgameRules} rules */
  show(rules) {
    for (const { rule, box } of this.#fields) box.value = String(rules[rule.name] ?? (rule.options ? rule.usual : ""));
    this.#summarise();
  }

  #summarise() {
    this.toggle.textContent = `Rules: ${this.fault || toldRules(this.rules) ? "changed" : "chess"}`;
  }
}
