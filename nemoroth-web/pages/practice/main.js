// Checkmate practice: moves between the setup and a game, and keeps both in the address.

import { fragment, readAddress, writeAddress } from "../lib/address.js";
import { ApiError, insist } from "../lib/api.js";
import { button, h, mount, shortcuts } from "../lib/dom.js";
import { showError } from "../lib/notice.js";
import { pageState } from "../lib/saved.js";
import { Game } from "./game.js";
import { Setup } from "./setup.js";
import { TableMaker } from "./table.js";

/** @import { Stats } from "./types.js" */

const USUAL = { pieces: ["archbishop"], board: "8x8" };

/** @type {{get: () => string | undefined, set: (address: string) => void}} */
const saved = pageState("practice");
/** @type {Setup} */
const setup = new Setup({
  change: save,
  start: (stats) => {
    // So that Back leads to the setup.
    history.pushState(null, "");
    return play(stats);
  },
});
/** @type {Game | undefined} */
let game;

function save() {
  const { pieces, board } = setup.material;
  const { side, mate_in, fifty_move_rule } = setup.terms;
  const { fen, moves } = game?.view?.game ?? {};
  const fields = { pieces: pieces.join(), board, side, mate_in, no_fifty_move: !fifty_move_rule && 1, fen, moves: moves?.join() };
  writeAddress(fields);
  saved.set(fragment(fields).slice(1));
}

/**
 * @param {Stats} stats
 * @param {{fen?: string, moves?: string[]}} [played]
 */
async function play(stats, played) {
  game = new Game({ ...setup.material, ...setup.terms }, stats, { change: save, leave: choose });
  try {
    await game.open(played, insist);
    mount(game.element);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showError(error);
    await choose();
  }
}

function choose() {
  game?.close();
  game = undefined;
  mount(setup.element);
  scrollTo(0, 0);
  return setup.refresh();
}

/** @param {URLSearchParams} fields */
async function restore(fields) {
  // The comma of a leap such as (1,4) parts nothing.
  const list = (/** @type {string} */ name) => fields.get(name)?.split(/,(?![^(]*\))/) ?? [];
  await setup.load(fields.size === 0 ? USUAL : { pieces: fields.has("pieces") ? list("pieces") : [""], board: fields.get("board") ?? USUAL.board });
  const side = fields.get("side") === "black" ? "black" : "white";
  setup.terms = { side, mate_in: Number(fields.get("mate_in")) || undefined, fifty_move_rule: !fields.has("no_fifty_move") };
  const fen = fields.get("fen");
  if (fen) resume(fen, list("moves"));
  else choose();
}

/**
 * @param {string} fen
 * @param {string[]} moves
 */
function resume(fen, moves) {
  const maker = new TableMaker();
  const leave = () => {
    maker.cancel();
    return choose();
  };
  mount(h("section", { class: "card stack resuming" }, maker.element, button("Choose other pieces", leave, { icon: "edit" })));
  return maker.make(setup.material, (stats) => play(stats, { fen, moves }));
}

shortcuts({ h: () => game?.hint(), u: () => game?.undo(), d: () => game?.toggleDistances(), f: () => game?.flip(), n: () => game?.open() });

try {
  await restore(readAddress() ?? new URLSearchParams(saved.get()));
} catch (error) {
  showError(error);
  await setup.load(USUAL).then(choose);
}
