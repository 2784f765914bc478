// Shows the reason for a move: its sentences, and its lines, which the board steps through with their arrows and marks.

import { call, Latest } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";

/** @import { Arrow } from "../grid/arrows.js" */
/** @import { Branch, Reason, View } from "../lib/types.js" */
/** @import { Board } from "./board.js" */

/** @type {Record<string, Arrow["kind"]>} */
const COLOURS = { G: "green", R: "red", Y: "yellow", B: "blue" };

/**
 * @param {string} text as in `Ge1d3` or `Rd4`
 * @returns {Arrow}
 */
const readArrow = (text) => ({ from: text.slice(1, 3), to: text.slice(-2), kind: COLOURS[text.charAt(0)] });

/**
 * The number that stands before the move which leaves this position.
 * @param {View} before
 * @param {boolean} isFirst
 */
function numberOf(before, isFirst) {
  if (before.turn === "white") return `${before.move_number}.`;
  return isFirst && `${before.move_number}…`;
}

/** It changes no game: the board only pictures a line's positions, until the user touches it or goes elsewhere. */
export class ReasonView {
  element = h("div", { class: "reason" });
  #board;
  #loading = new Latest();
  /** @type {Element | undefined} the button of the place that the board pictures */
  #current;
  /** @type {HTMLElement[]} the buttons of the move's own line, by ply */
  #places = [];

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {View["game"]} game up to the position before the move
   * @param {Reason} reason
   * @param {{better?: boolean}} parts whether to show the better move
   */
  async show(game, reason, { better = true } = {}) {
    this.clear();
    const signal = this.#loading.start();
    const [first, ...point] = reason.sentences;
    fill(this.element, h("p", { role: "status" }, h("b", {}, `${first} `), point.join(" ")));
    const isCompared = reason.judgement || reason.facts.some((fact) => fact.branch === "alternative");
    /** @type {Branch[]} */
    const branches = isCompared && better ? ["line", "alternative"] : ["line"];
    const drawn = better ? reason : { ...reason, arrows: { ...reason.arrows, line: reason.arrows.line.with(0, []) } };
    const rows = await Promise.all(branches.map((branch) => this.#row(game, drawn, branch, signal)));
    signal.throwIfAborted();
    this.element.append(...rows.map(({ element }) => element));
    this.#places = rows[0]?.places ?? [];
  }

  /**
   * Draws the arrows of a place in the move's line, unless the user is busy with the board.
   * @param {number} ply
   */
  picture(ply) {
    if (this.#board.isIdle) this.#places[ply]?.click();
  }

  /** Takes away the words, and whatever the board pictures of them. */
  clear() {
    this.#loading.cancel();
    this.leaveBoard();
    this.#places = [];
    fill(this.element);
  }

  /** Gives the board back to its own position. */
  leaveBoard() {
    if (this.#current) this.#board.illustrate();
  }

  /**
   * @param {View["game"]} game
   * @param {Reason} reason
   * @param {Branch} branch
   * @param {AbortSignal} signal
   */
  async #row(game, reason, branch, signal) {
    const moves = reason[branch];
    const viewAt = (/** @type {number} */ ply) => call("position", { fen: game.fen, moves: [...game.moves, ...moves.slice(0, ply)] }, { signal });
    /** @type {View[]} */
    const views = await Promise.all(Array.from({ length: moves.length + 1 }, (_, ply) => viewAt(ply)));
    const goTo = (/** @type {number} */ ply) => {
      const view = views[ply];
      if (!view) return this.leaveBoard();
      const arrows = (reason.arrows[branch][ply] ?? []).map(readArrow);
      this.#board.illustrate({ view, arrows, onend: () => this.#mark(undefined) });
      return this.#mark(places[ply]);
    };
    /** @type {HTMLButtonElement[]} */
    const places = views.map((view, ply) => {
      const before = views[ply - 1];
      if (!before) return button("The position before the move", () => goTo(0), { icon: "first", bare: true });
      const number = numberOf(before, ply === 1);
      return h("button", { type: "button", class: "move", onclick: () => goTo(ply) }, number && h("small", {}, number), view.last?.algebraic);
    });
    const step = () => goTo(Math.max(0, places.findIndex((place) => place === this.#current)) + 1);
    const label = branch === "line" ? "Line" : reason.best === moves[0] ? "Better" : "Next best";
    const next = button("Step along the line", step, { icon: "next", bare: true });
    const element = h("div", { class: "steps", role: "group", "aria-label": label }, h("span", { class: "muted" }, label), ...places.slice(0, 1), next, ...places.slice(1));
    return { element, places };
  }

  /** @param {Element | undefined} place */
  #mark(place) {
    if (this.#current) this.#current.ariaCurrent = null;
    this.#current = place;
    if (place) place.ariaCurrent = "step";
  }
}
