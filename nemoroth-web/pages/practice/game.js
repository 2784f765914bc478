// A game against a table: the user's moves, its perfect replies, hints and take-backs. Its host arranges its parts.

import { arrowOf } from "../grid/arrows.js";
import { ApiError, call, Latest } from "../lib/api.js";
import { button, fill, h, hasFocus, icon } from "../lib/dom.js";
import { beat } from "../lib/feedback.js";
import { attackers, defenders, key } from "./artwork.js";
import { EndgameBoard } from "./board.js";
import { distances, scoresheet, standing } from "./commentary.js";
import { shortestDefence } from "./report.js";
import { toldRules } from "./rules.js";

/** @import { setting } from "../lib/saved.js" */
/** @import { Draw, Material, Stats, Terms, View } from "./types.js" */

/**
 * What differs between the Practice page and an article.
 * @typedef {object} Host
 * @property {Draw} draw
 * @property {typeof setting} keep holds the user's choices
 * @property {typeof call} insist makes a call that the game cannot go on without
 * @property {() => unknown} change hears that another position is shown
 */

/** A move that takes longer than this is waiting for a table. */
const PATIENCE_MS = 1000;

export class Game {
  /** @type {View | undefined} */
  view;
  status = h("div", { class: "outcome", role: "status" });
  #work = new Latest();
  #sheet = h("ol", { class: "sheet", "aria-label": "Moves" });
  #distances = h("dl", { class: "distances", tabindex: -1, "aria-label": "Distance to mate after each move" });
  #hint = button("Hint", () => this.hint(), { icon: "hint", key: "h" });
  #undo = button("Take back", () => this.undo(), { icon: "undo", key: "u" });
  #toggle = h("button", { type: "button", title: "Each move's distance to mate (d)", onclick: () => this.toggleDistances() }, icon("graph"), "Distances");
  helps = h("div", { class: "row even" }, this.#hint, this.#undo, this.#toggle);
  record = h("section", { class: "card record" }, this.#sheet, this.#distances);
  flipButton = button("Flip the board", () => this.flip(), { icon: "flip", bare: true, key: "f" });
  #showsDistances;
  #request;
  #side;
  #stats;
  #host;

  /**
   * @param {Material & Terms} request
   * @param {Stats} stats
   * @param {Host} host
   */
  constructor({ side, ...request }, stats, host) {
    this.#request = request;
    this.#side = side;
    this.#stats = stats;
    this.#host = host;
    this.#showsDistances = host.keep("distances", false);
    this.board = new EndgameBoard(stats, request, host.draw, (move) => this.#play(move));
    this.board.grid.setFlipped(side === "black");
    const emblems = [...stats.legend.map((piece) => host.draw(piece)), ...stats.defenders.map((piece) => host.draw(piece, "black"))];
    const lines = [`against ${defenders(stats)}, on ${stats.board.replace("x", "×")}`, toldRules(request), key(stats)].filter(Boolean);
    this.heading = h("div", { class: "heading" },
      ...emblems.map((one) => h("span", { class: "emblem" }, one)),
      h("div", {}, h("h2", {}, attackers(stats)), ...lines.map((line) => h("p", { class: "muted" }, line))));
  }

  /**
   * Shows a game, by default from a new position. The table answers if it is to move.
   * @param {{fen?: string, moves?: string[]}} game
   * @returns {Promise<void>}
   */
  async open(game = {}, ask = call) {
    const signal = this.#work.start();
    const progress = () => this.board.caption.say(["Working on the table…"]);
    const patience = setTimeout(progress, PATIENCE_MS);
    const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    // A game that has its first position takes no terms for finding one.
    const start = game.fen ? { mate_in: undefined, longest: undefined } : { seed };
    try {
      /** @type {(terms?: Partial<Terms>) => Promise<View>} */
      const load = (terms) => ask("endgame-practice", { ...this.#request, ...start, ...game, ...terms }, { signal, progress });
      let view = await load();
      // A new position must leave the defender a move.
      if (!game.fen && this.#side === "black" && view.mate_in === 1) view = await load({ longest: false, mate_in: shortestDefence(this.#stats) });
      this.view = view;
      this.board.show(view, view.turn === this.#side);
      this.#describe(view);
      this.#host.change();
    } finally {
      clearTimeout(patience);
      // Even a call that failed has cancelled the reply that was due. One that is refused is not repeated.
      const played = this.view?.game;
      const reply = this.view?.turn !== this.#side && this.view?.best;
      if (played && reply && game.moves?.length !== played.moves.length + 1) beat(signal, 350).then(() => this.open({ ...played, moves: [...played.moves, reply] }, this.#host.insist));
    }
  }

  restart() {
    return this.open({ fen: this.view?.game.fen });
  }

  close() {
    this.#work.cancel();
  }

  /**
   * @param {string} move
   * @returns {Promise<void>}
   */
  async #play(move) {
    if (!this.view) return;
    if (this.view.endings.length > 0) return this.board.caption.refuse("the game is over; take a move back, or go on to another position");
    if (this.view.turn !== this.#side) return this.board.caption.refuse("it is the table's move");
    try {
      await this.open({ ...this.view.game, moves: [...this.view.game.moves, move] });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.board.caption.refuse(error.message);
    }
  }

  hint() {
    const best = this.view?.turn === this.#side && this.view.moves[0];
    if (!best) return;
    this.board.grid.arrows("hint", [arrowOf(best.move)]);
    this.board.caption.say(["Try ", h("b", {}, best.algebraic), "."]);
  }

  /** How many plies are left once the user's last move is taken back. */
  #undone() {
    return (this.view?.played.length ?? 0) - (this.view?.turn === this.#side ? 2 : 1);
  }

  undo() {
    return this.view && this.#undone() >= 0 && this.open({ ...this.view.game, moves: this.view.game.moves.slice(0, this.#undone()) });
  }

  flip() {
    this.board.flip();
  }

  toggleDistances() {
    this.#showsDistances.set(!this.#showsDistances.get());
    if (this.view) this.#describe(this.view);
  }

  /** @param {View} view */
  #describe(view) {
    const shown = this.#showsDistances.get();
    fill(this.status, standing(view, this.#side));
    fill(this.#sheet, ...scoresheet(view));
    this.#hint.disabled = view.endings.length > 0;
    this.#undo.ariaDisabled = String(this.#undone() < 0);
    this.#toggle.ariaPressed = String(shown);
    this.board.showDistances(shown);
    this.#distances.hidden = !shown || view.endings.length > 0;
    // The keyboard stays in the list when the button that it pressed goes.
    if (hasFocus(this.#distances)) this.#distances.focus({ preventScroll: true });
    fill(this.#distances, ...(shown && view.turn === this.#side ? distances(view, (move) => this.#play(move)) : []));
    this.#sheet.scrollTop = this.#sheet.scrollHeight;
  }
}

/**
 * The keys of a game, which act on the one that is being played.
 * @param {() => Game | undefined} game
 */
export const gameKeys = (game) => ({
  h: () => game()?.hint(),
  u: () => game()?.undo(),
  d: () => game()?.toggleDistances(),
  f: () => game()?.flip(),
  n: () => game()?.open(),
});
