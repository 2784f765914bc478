// Checkmate practice: moves between the setup and a game, and keeps both in the address.

import { fragment, readAddress, writeAddress } from "../lib/address.js";
import { ApiError, insist } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h, mount, revealBoard, shortcuts } from "../lib/dom.js";
import { showError } from "../lib/notice.js";
import { pageState, setting } from "../lib/saved.js";
import { snippets } from "../lib/snippets.js";
import { copyButton, textField } from "../lib/text-field.js";
import { figure } from "./artwork.js";
import { Game, gameKeys } from "./game.js";
import { readRules } from "./rules.js";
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

/** What is chosen, by its names in an address. */
function chosen() {
  const { pieces, ...boardAndRules } = setup.material;
  const { side, mate_in, fifty_move_rule } = setup.terms;
  return { pieces: pieces.join(), ...boardAndRules, side, mate_in, no_fifty_move: !fifty_move_rule };
}

function save() {
  const { fen, moves } = game?.view?.game ?? {};
  const fields = { ...chosen(), no_fifty_move: !setup.terms.fifty_move_rule && 1, fen, moves: moves?.join() };
  writeAddress(fields);
  saved.set(fragment(fields).slice(1));
}

function share() {
  const address = h("input", { readonly: true, value: location.href });
  const forArticles = snippets("practice", { ...chosen(), fen: game?.view?.game.fen });
  forArticles.open = true;
  openDialog("Share", textField("Address", address, copyButton("address", address)), forArticles);
}

/** @param {Game} shown */
function stage(shown) {
  shown.heading.append(button("Share", share, { icon: "copy", bare: true }));
  return h("div", { class: "stage game tasked" }, shown.board.element, h("div", { class: "side" },
    h("section", { class: "card stack" }, shown.heading, shown.status, shown.helps),
    shown.record,
    h("div", { class: "row even" },
      button("Another", () => shown.open(), { icon: "plus", key: "n" }),
      button("Restart", () => shown.restart(), { icon: "restart" }),
      button("Pieces", choose, { icon: "edit" }),
      shown.flipButton)));
}

/**
 * @param {Stats} stats
 * @param {{fen?: string, moves?: string[]}} [played]
 */
async function play(stats, played) {
  const change = () => {
    revealBoard();
    save();
  };
  game = new Game({ ...setup.material, ...setup.terms }, stats, { draw: figure, keep: setting, insist, change });
  try {
    await game.open(played, insist);
    mount(stage(game));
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
  const pieces = fields.has("pieces") ? list("pieces") : [""];
  await setup.load(fields.size === 0 ? USUAL : { pieces, board: fields.get("board") ?? USUAL.board, ...readRules((name) => fields.get(name)) });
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

shortcuts(gameKeys(() => game));

try {
  await restore(readAddress() ?? new URLSearchParams(saved.get()));
} catch (error) {
  showError(error);
  await setup.load(USUAL).then(choose);
}
