// A game against a table: the user's moves, its perfect replies, hints and take-backs.

import { arrowOf } from "../grid/arrows.js";
import { ApiError, call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon, revealBoard } from "../lib/dom.js";
import { beat } from "../lib/feedback.js";
import { setting } from "../lib/saved.js";
import { attackers, defenders, figure, key } from "./artwork.js";
import { EndgameBoard } from "./board.js";
import { distances, scoresheet, standing } from "./commentary.js";
import { shortestDefence } from "./report.js";

/** @import { Material, Stats, Terms, View } from "./types.js" */

const showsDistances = setting("distances", false);

export class Game {
  /** @type {View | undefined} */
  view;
  #work = new Latest();
  #status = h("div", { class: "outcome", role: "status" });
  #sheet = h("ol", { class: "sheet", "aria-label": "Moves" });
  #distances = h("dl", { class: "distances", tabindex: -1, "aria-label": "Distance to mate after each move" });
  #hint = button("Hint", () => this.hint(), { icon: "hint", key: "h" });
  #undo = button("Take back", () => this.undo(), { icon: "undo", key: "u" });
  #toggle = h("button", { type: "button", title: "Each move's distance to mate (d)", onclick: () => this.toggleDistances() }, icon("graph"), "Distances");
  #request;
  #side;
  #stats;
  #board;
  #events;

  /**
   * @param {Material & Terms} request
   * @param {Stats} stats
   * @param {{change: () => unknown, leave: () => unknown}} events
   */
  constructor({ side, ...request }, stats, events) {
    this.#request = request;
    this.#side = side;
    this.#stats = stats;
    this.#events = events;
    this.#board = new EndgameBoard(stats, (move) => this.#play(move));
    this.#board.grid.setFlipped(side === "black");
    const emblems = [...stats.legend.map((piece) => figure(piece)), ...stats.defenders.map((piece) => figure(piece, "black"))].map((one) => h("span", { class: "emblem" }, one));
    const title = h("div", {}, h("h2", {}, attackers(stats)), h("p", { class: "muted" }, `against ${defenders(stats)}, on ${stats.board.replace("x", "×")}`), h("p", { class: "muted" }, key(stats)));
    this.element = h("div", { class: "stage game tasked" }, this.#board.element, h("div", { class: "side" },
      h("section", { class: "card stack" }, h("div", { class: "heading" }, ...emblems, title), this.#status, h("div", { class: "row even" }, this.#hint, this.#undo, this.#toggle)),
      h("section", { class: "card record" }, this.#sheet, this.#distances),
      h("div", { class: "row even" },
        button("Another", () => this.open(), { icon: "plus", key: "n" }),
        button("Restart", () => this.open({ fen: this.view?.game.fen }), { icon: "restart" }),
        button("Pieces", events.leave, { icon: "edit" }),
        button("Flip the board", () => this.flip(), { icon: "flip", bare: true, key: "f" }))));
  }

  /**
   * Shows a game, by default from a new position. The table answers if it is to move.
   * @param {{fen?: string, moves?: string[]}} game
   * @returns {Promise<void>}
   */
  async open(game = {}, ask = call) {
    const signal = this.#work.start();
    const progress = () => this.#board.caption.say(["Working on the table…"]);
    const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    try {
      /** @type {(terms?: Partial<Terms>) => Promise<View>} */
      const load = (terms) => ask("endgame-practice", { ...this.#request, seed, ...game, ...terms }, { signal, progress });
      let view = await load();
      // A new position must leave the defender a move.
      if (!game.fen && this.#side === "black" && view.mate_in === 1) view = await load({ mate_in: shortestDefence(this.#stats) });
      this.view = view;
      this.#board.show(view, view.turn === this.#side);
      this.#describe(view);
      revealBoard();
      this.#events.change();
    } finally {
      // Even a call that failed has cancelled the reply that was due. One that is refused is not repeated.
      const played = this.view?.game;
      const reply = this.view?.turn !== this.#side && this.view?.best;
      if (played && reply && game.moves?.length !== played.moves.length + 1) beat(signal, 350).then(() => this.open({ ...played, moves: [...played.moves, reply] }, insist));
    }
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
    if (this.view.endings.length > 0) return this.#board.caption.refuse("the game is over; Take back or Another goes on");
    if (this.view.turn !== this.#side) return this.#board.caption.refuse("it is the table's move");
    try {
      await this.open({ ...this.view.game, moves: [...this.view.game.moves, move] });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#board.caption.refuse(error.message);
    }
  }

  hint() {
    const best = this.view?.turn === this.#side && this.view.moves[0];
    if (!best) return;
    this.#board.grid.arrows("hint", [arrowOf(best.move)]);
    this.#board.caption.say(["Try ", h("b", {}, best.algebraic), "."]);
  }

  /** How many plies are left once the user's last move is taken back. */
  #undone() {
    return (this.view?.played.length ?? 0) - (this.view?.turn === this.#side ? 2 : 1);
  }

  undo() {
    return this.view && this.#undone() >= 0 && this.open({ ...this.view.game, moves: this.view.game.moves.slice(0, this.#undone()) });
  }

  flip() {
    this.#board.flip();
  }

  toggleDistances() {
    showsDistances.set(!showsDistances.get());
    if (this.view) this.#describe(this.view);
  }

  /** @param {View} view */
  #describe(view) {
    const shown = showsDistances.get();
    fill(this.#status, standing(view, this.#side));
    fill(this.#sheet, ...scoresheet(view));
    this.#hint.disabled = view.endings.length > 0;
    this.#undo.ariaDisabled = String(this.#undone() < 0);
    this.#toggle.ariaPressed = String(shown);
    this.#board.showDistances(shown);
    this.#distances.hidden = !shown || view.endings.length > 0;
    // The keyboard stays in the list when the button that it pressed goes.
    if (this.#distances.contains(document.activeElement)) this.#distances.focus({ preventScroll: true });
    fill(this.#distances, ...(shown && view.turn === this.#side ? distances(view, (move) => this.#play(move)) : []));
    this.#sheet.scrollTop = this.#sheet.scrollHeight;
  }
}
