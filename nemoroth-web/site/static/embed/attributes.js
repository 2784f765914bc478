// What an author has asked for, read by kind. A wrong value is refused by its attribute's name.

import { ApiError } from "../lib/api.js";
import { isPassing } from "../lib/notice.js";

/** An address has underscores where an element has dashes. @param {string} name */
const spelt = (name) => name.replaceAll("_", "-");

export class Attributes {
  #values;
  /** @type {Set<string>} */
  #known = new Set();

  /** @param {[string, string][]} fields */
  constructor(fields) {
    this.#values = new Map(fields.map(([name, value]) => [spelt(name), value.trim()]));
  }

  /** @param {string} name */
  text(name) {
    this.#known.add(spelt(name));
    return this.#values.get(spelt(name)) || undefined;
  }

  /**
   * @param {string} name
   * @param {RegExp} pattern
   * @param {string} wanted the pattern in words
   */
  matching(name, pattern, wanted) {
    const text = this.text(name);
    if (text && !pattern.test(text.toLowerCase())) throw new Error(`“${spelt(name)}” must be ${wanted}, not “${text}”`);
    return text?.toLowerCase();
  }

  /** @param {string} name */
  flag(name) {
    // XHTML gives a flag its own name as its value.
    const text = this.matching(name, new RegExp(`^(true|false|1|0|${spelt(name)})$`), "true, false or without a value");
    return this.#values.has(spelt(name)) && text !== "false" && text !== "0";
  }

  /** Names the attributes that nothing has asked for, if there are any. */
  unknown() {
    const names = [...this.#values.keys()].filter((name) => !this.#known.has(name));
    return names.length > 0 ? [`Not understood, and ignored: “${names.join("”, “")}”. The attributes are ${[...this.#known].join(", ")}.`] : [];
  }
}

/**
 * Puts an attribute's name before the engine's refusal of its value.
 * @template T
 * @param {string} name
 * @param {Promise<T>} work
 */
export async function blaming(name, work, advice = "") {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof ApiError) || isPassing(error)) throw error;
    throw new Error(`“${spelt(name)}”: ${error.message}${advice}`, { cause: error });
  }
}
