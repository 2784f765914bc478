// The dialog that starts a game.

import { thumbnail } from "../game/picture.js";
import { call } from "../lib/api.js";
import { mainButton, openDialog } from "../lib/dialog.js";
import { choice, h } from "../lib/dom.js";
import { RulePicker, STANDARD } from "../lib/rules.js";
import { setting } from "../lib/saved.js";
import { count } from "../lib/words.js";
import { strengthPicker } from "./strength.js";

/** @import { Players } from "../game/players.js" */
/** @import { Color, View } from "../lib/types.js" */

const USUAL = { opponent: "engine", side: "white", level: 2, rules: STANDARD, minutes: 0, increment: 3 };
const MINUTES = [0, 1, 2, 3, 5, 10, 15, 30, 60];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30];

/** Earlier releases kept only `strict`. @type {ReturnType<typeof setting<Partial<typeof USUAL> & {elo?: number, strict?: boolean}>>} */
const lastChoices = setting("new-game", {});

/**
 * @param {string} label
 * @param {number[]} values
 * @param {(value: number) => string} name
 * @param {number} chosen
 */
function numbers(label, values, name, chosen) {
  const select = h("select", {}, ...values.map((value) => h("option", { value, selected: value === chosen }, name(value))));
  return { select, field: h("label", { class: "field" }, h("span", {}, label), select) };
}

/**
 * @param {{view: View, flipped: boolean} | undefined} from a position other than the usual first one
 * @param {(fen: string, players: Players) => unknown} start
 */
export function askForNewGame(from, start) {
  const { strict, ...last } = lastChoices.get();
  const chosen = { ...USUAL, ...(strict && { rules: "strict-flight" }), ...last, ...(from && { rules: from.view.rules }) };
  const sides = choice("Your side", [["white", "White"], ["random", "Random"], ["black", "Black"]], chosen.side, (side) => (chosen.side = side));
  const levels = strengthPicker(chosen, (strength) => Object.assign(chosen, strength));
  const minutes = numbers("Clock", MINUTES, (value) => (value ? `${count(value, "minute")} each` : "None"), chosen.minutes);
  const increment = numbers("Increment", INCREMENTS, (value) => (value ? count(value, "second") : "None"), chosen.increment);
  const clock = h("div", { class: "row even", onchange: update }, minutes.field, increment.field);
  const byLink = h("p", { class: "muted" }, "After each move, send your friend the address. The one that comes back continues this game.");
  const opponents = choice("Opponent", [["engine", "The engine"], ["person", "Two people"], ["friend", "A friend, by link"]], chosen.opponent, (value) => {
    chosen.opponent = value;
    update();
  });
  const picker = new RulePicker((rules) => (chosen.rules = rules));
  picker.show(chosen.rules);

  function update() {
    const { opponent } = chosen;
    chosen.minutes = Number(minutes.select.value);
    chosen.increment = Number(increment.select.value);
    sides.hidden = opponent === "person";
    levels.hidden = opponent !== "engine";
    clock.hidden = opponent === "friend";
    byLink.hidden = opponent !== "friend";
    increment.select.disabled = chosen.minutes === 0;
  }

  async function begin() {
    lastChoices.set(chosen);
    const { fen } = await call("setup", { fen: from?.view.fen, rules: chosen.rules });
    const color = chosen.side === "random" ? (Math.random() < 0.5 ? "white" : "black") : /** @type {Color} */ (chosen.side);
    const timed = chosen.minutes > 0 && { clock: { base: 60 * chosen.minutes, increment: chosen.increment } };
    const terms = chosen.opponent === "friend" ? { friend: /** @type {const} */ (true) } : timed;
    await start(fen, { side: chosen.opponent === "person" ? "both" : color, level: chosen.level, elo: chosen.elo, resigned: null, ...terms });
    dialog.close();
  }

  update();
  const picture = from && thumbnail({ fen: from.view.fen }, from.flipped);
  const dialog = openDialog(from ? "Play from this position" : "New game", picture, opponents, byLink, sides, levels, clock, picker.element, mainButton("Start", begin));
}
