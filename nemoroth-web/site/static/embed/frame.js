// The bare view, for a frame. The fields of its address are an element's attributes.

import { readAddress } from "../lib/address.js";
import { messageOf } from "../lib/notice.js";
import { Attributes } from "./attributes.js";
import { embed } from "./embed.js";

/** These stand for an element's tag, its text and its surroundings. */
const OWN = ["v", "show", "pgn", "theme", "base"];

/** @param {string} name */
const isVariable = (name) => name.startsWith("--nemoroth-");

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const root = main.attachShadow({ mode: "open" });
try {
  const address = readAddress() ?? new URLSearchParams();
  const given = new Attributes([...address]);
  document.documentElement.dataset.theme = given.matching("theme", /^(light|dark)$/, "light or dark") ?? "";
  for (const [name, value] of address) if (isVariable(name)) main.style.setProperty(name, value);
  const fields = [...address].filter(([name]) => !OWN.includes(name) && !isVariable(name));
  const wish = { kind: given.text("show")?.toLowerCase() ?? "", fields, text: address.get("pgn") ?? "", base: address.get("base") ?? location.href };
  await embed(root, wish, new AbortController().signal);
} catch (error) {
  root.replaceChildren(messageOf(error));
}
