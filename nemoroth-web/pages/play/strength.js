// Choosing the engine's strength, by its level or its rating, with a suggestion from the user's results.

import { list, placeIn } from "../game/library.js";
import { eloOf, LEVELS, strengthAt, strengthField } from "../game/players.js";
import { endOf, Tree } from "../game/tree.js";
import { call } from "../lib/api.js";
import { button, choice, fill, h } from "../lib/dom.js";
import { count } from "../lib/words.js";

/** @import { Strength } from "../game/players.js" */
/** @import { PastGame } from "../lib/types.js" */

const ELO_STEP = 50;
/** More than the suggestion rests on, since some will not count. */
const GAMES_SENT = 30;

/**
 * The user's games against the engine, the latest first. One that came by a link may be someone else's.
 * @returns {Promise<PastGame[]>}
 */
async function pastGames() {
  const { entries } = await list();
  const games = entries.flatMap(({ id, record, players }) => {
    if (!players || players.side === "both" || players.friend || players.received) return [];
    const helped = Boolean(players.undos || placeIn(id).hinted);
    return [{ record, terms: { side: players.side, ...strengthField(players), forfeited: players.resigned ?? players.flagged, helped } }];
  });
  return games.slice(0, GAMES_SENT).map(({ record, terms }) => {
    const tree = new Tree(record);
    return { ...tree.game(endOf(tree.root)), ...terms };
  });
}

/**
 * @param {Strength} chosen
 * @param {(strength: Strength) => unknown} onchange
 */
export function strengthPicker(chosen, onchange) {
  const levels = choice("Level, from gentle to full strength", LEVELS.map((level) => [level, String(level)]), chosen.level, (level) => pick(eloOf({ level })));
  const ratings = LEVELS.map((level) => eloOf({ level }));
  const range = { min: Math.min(...ratings), max: Math.max(...ratings), step: ELO_STEP };
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", ...range, "aria-label": "Elo", oninput: () => pick(Number(slider.value)) });
  const rating = h("output", { title: "On the engine's own scale, which is not a rating of people" });
  const advice = h("div", { class: "row suggestion" });

  /** @param {number} elo */
  function pick(elo) {
    slider.value = String(elo);
    rating.value = `${elo} Elo`;
    for (const radio of levels.querySelectorAll("input")) radio.checked = eloOf({ level: Number(radio.value) }) === elo;
    onchange(strengthAt(elo));
  }

  async function suggest() {
    const { elo, games } = await call("suggest-level", { games: await pastGames() });
    if (elo === null) return;
    const { level, elo: between } = strengthAt(elo);
    const place = between ? `between levels ${level} and ${level + 1}` : `level ${level}`;
    const words = `From your last ${games === 1 ? "game" : count(games, "game")}, try ${elo} Elo: ${place}.`;
    fill(advice, h("span", { class: "muted" }, words), button("Use it", () => pick(elo)));
  }

  pick(eloOf(chosen));
  // A game can begin without a suggestion.
  suggest().catch(() => {});
  return h("div", { class: "strength" }, levels, h("div", { class: "row" }, slider, rating), advice);
}
