// The Nemoroth board: it shows a position and lets the user make a turn, which the server judges.

import { arrowOf } from "../grid/arrows.js";
import { Grid } from "../grid/grid.js";
import { ApiError, call, Latest } from "../lib/api.js";
import { button, h, hasFocus } from "../lib/dom.js";
import { setting } from "../lib/saved.js";
import { described, sentence } from "../lib/words.js";
import { Caption } from "./caption.js";
import { openChooser } from "./chooser.js";
import { dangerWords, markDanger } from "./danger.js";
import { showEffects } from "./effects.js";
import { OverlaySwitches } from "./overlays.js";
import { replay } from "./replay.js";
import { carried, content } from "./scene.js";
import { demandsInBrief, inFull, traces } from "./story.js";
import { Tips } from "./tips.js";

/** @import { Arrow } from "../grid/arrows.js" */
/** @import { Occupant, Turn, View } from "../lib/types.js" */
/** @import { Frame } from "./replay.js" */

/**
 * What the page knows beside the position.
 * @typedef {object} Setting
 * @property {string} [obstacle] why the user may not move now
 * @property {string} [verdict] how the game ended, if the board does not show it
 * @property {boolean} [recall] whether to tell the turn before the last as well
 * @property {string} [news]
 */

/**
 * A position of some line, with what is drawn on it.
 * @typedef {{view: View, arrows: Arrow[], onend: () => void}} Illustration
 */

/** With these reasons, a click on another of one's own pieces was surely meant to select it. */
const NO_ATTEMPT = ["out_of_reach", "occupied"];

/**
 * @param {Occupant} piece
 * @param {string} to
 */
const moveText = (piece, to) => `${piece.kind}${piece.square}-${to}`;

export class Board {
  grid = new Grid();
  caption = new Caption(this.grid);
  /** @type {View | undefined} */
  view;
  /** @type {Setting} */
  #setting = {};
  /** @type {Occupant | undefined} any piece may be selected, to read about it */
  #selected;
  /** @type {View | undefined} what the selected Go Away's scream would bring about */
  #preview;
  /** @type {Element | undefined} */
  #chooser;
  /** @type {View | undefined} the result of a move whose piece is already on its way */
  #arrived;
  /** @type {Frame | undefined} what a replay shows in place of the position */
  #frame;
  /** @type {Illustration | undefined} */
  #illustration;
  #asking = new Latest();
  #replaying = new Latest();
  #onMove;

  /**
   * @param {(next: View) => unknown} onMove gets the result of the user's legal turn, to `show` it or not
   * @param {{keep?: typeof setting, danger?: boolean}} options what holds the user's choices, and whether danger may be shown: it would give a task away
   */
  constructor(onMove, { keep = setting, danger = false } = {}) {
    this.tips = new Tips(this.caption.element, keep);
    this.overlays = new OverlaySwitches(() => this.#draw(), { keep, danger });
    this.element = h("div", { class: "board" }, this.grid.element, h("div", { class: "under" }, this.caption.element, this.overlays.element));
    this.#onMove = onMove;
    this.grid.handlers = {
      activate: (square) => this.#activate(square),
      grab: (square, figure) => {
        if (this.#frame) return false;
        // A click that slips on a piece to be taken is still a click.
        if (this.#preview || (this.#turnTo(square) && this.#movers(square).length === 0)) return false;
        this.#select(this.#occupants(square).find((one) => one.piece === figure.dataset.piece));
        return Boolean(this.#selected);
      },
      drop: (from, to) => to !== from && (to ? this.#moveTo(to, true) : this.#select()),
      cancel: () => this.#select(),
    };
  }

  /**
   * Shows a position, with its effects if it follows the one shown by one turn.
   * @param {View} view
   * @param {Setting} setting
   */
  show(view, setting = {}) {
    const before = this.view?.game;
    const follows = before?.fen === view.game.fen && before.moves.join() === view.game.moves.slice(0, -1).join();
    this.view = view;
    this.#setting = setting;
    this.grid.mark("movable", view.pieces.filter((one) => this.#mayMove(one)).map((one) => one.square));
    this.hint();
    this.tips.show(view);
    if (follows && view.last) showEffects(this.grid, view.last, { hasArrived: view === this.#arrived });
  }

  /**
   * Lets go of any piece or preview, and points at a square or a move.
   * @param {{words?: string, square?: string, move?: string | null}} hint
   */
  hint({ words, square, move } = {}) {
    this.#select();
    this.grid.mark("hint", [square]);
    this.grid.arrows("hint", move ? [arrowOf(move, { kind: "green" })] : []);
    if (words) this.caption.say([h("b", {}, "Hint "), words]);
  }

  /** Whether it shows its own position, with no piece selected. */
  get isIdle() {
    return !this.#selected && !this.#frame;
  }

  /**
   * Pictures a position without going there, until the board is touched or shown another.
   * @param {Illustration} [illustration] without one, the board's own position is back
   */
  illustrate(illustration) {
    // What the caption says of the board's own position may stay.
    if (!this.isIdle || !illustration) this.#select();
    else this.#stopReplay();
    if (!illustration) return;
    const { view } = illustration;
    this.#illustration = illustration;
    if (view.fen !== this.view?.fen) {
      this.#frame = { view, turn: view.last };
      this.caption.say([h("b", {}, "Only a line. "), view.last && `${view.last.algebraic}: ${inFull(view.last)} `, demandsInBrief(view)], [button("Back", () => this.#select())]);
    }
    this.#draw();
  }

  /**
   * Makes the user's turn, or says why it cannot be made.
   * @param {string} move in any written form
   */
  async attempt(move, arrived = false) {
    const next = await this.#ask(move);
    if (arrived) this.#arrived = next;
    if (next) await this.#commit(next);
    return Boolean(next);
  }

  /** @param {View} next */
  async #commit(next) {
    this.#selected = undefined;
    this.#preview = undefined;
    this.#stopReplay();
    this.#narrate();
    try {
      await this.#onMove(next);
    } finally {
      this.#draw();
    }
  }

  /**
   * @param {string} move
   * @param {(error: ApiError) => unknown} refused
   * @returns {Promise<View | undefined>}
   */
  async #ask(move, refused = (error) => this.#refuse(error.message)) {
    try {
      if (this.#setting.obstacle) throw new ApiError({ code: "illegal_move", message: this.#setting.obstacle });
      return await call("move", { ...this.view?.game, move }, { signal: this.#asking.start() });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refused(error);
      return undefined;
    }
  }

  #narrate() {
    if (this.view) this.caption.narrate(this.view, this.#setting, (plies) => this.#replay(plies));
  }

  /** @param {number} plies */
  async #replay(plies) {
    if (!this.view) return;
    const signal = this.#replaying.start();
    const draw = (/** @type {Frame | undefined} */ frame) => {
      this.#frame = frame;
      this.#draw();
    };
    try {
      await replay(this.grid, this.view, plies, draw, signal);
    } finally {
      if (!signal.aborted) draw(undefined);
    }
  }

  #stopReplay() {
    this.#replaying.cancel();
    this.#frame = undefined;
    this.#illustration?.onend();
    this.#illustration = undefined;
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.#select();
    this.caption.refuse(reason);
  }

  /** @param {Occupant | undefined} piece */
  #mayMove(piece) {
    return !this.#setting.obstacle && !this.view?.outcome && piece?.color === this.view?.turn && !piece?.statue;
  }

  /**
   * Twins count once.
   * @param {string} square
   */
  #occupants(square) {
    return [...new Map(this.view?.pieces.filter((one) => one.square === square).map((one) => [one.piece, one])).values()];
  }

  /** @param {string} square */
  #movers(square) {
    return this.#occupants(square).filter((one) => this.#mayMove(one));
  }

  #turns(piece = this.#selected) {
    return (this.#mayMove(piece) && this.view?.legal.filter((turn) => turn.from === piece?.square && turn.kind === piece.kind)) || [];
  }

  /** @param {string} square */
  #turnTo(square) {
    return this.#turns().find((turn) => turn.to === square && turn.from !== square);
  }

  /** @param {string} square */
  #activate(square) {
    const selected = this.#selected;
    const isArmed = this.#mayMove(selected);
    // Only its button makes a scream, and a click on a replay is not aimed at the present position.
    if (this.#preview || this.#frame) return this.#select();
    if (square === selected?.square) return isArmed && selected.kind === "A" ? this.#previewScream() : this.#select();
    const isToSelect = (isArmed ? this.#movers(square) : this.#occupants(square)).length > 0;
    if (selected && !isToSelect) return this.#moveTo(square, false);
    const turn = this.#turnTo(square);
    this.#pick(square);
    if (!selected || !isArmed) return undefined;
    if (turn) return this.#offerMeal(selected, turn);
    return this.#ask(moveText(selected, square), (error) => NO_ATTEMPT.includes(error.reason ?? "") || this.caption.refuse(error.message));
  }

  /**
   * Selects a square's piece, asks which one, or says what else is there.
   * @param {string} square
   */
  #pick(square) {
    const movers = this.#movers(square);
    const candidates = movers.length > 0 ? movers : this.#occupants(square);
    if (candidates.length === 1) return this.#select(candidates[0]);
    this.#select();
    if (candidates.length > 1) this.#chooser = openChooser(this.grid, square, candidates, (one) => this.#select(one));
    const label = this.view && content(this.view, square, { gazes: true, ranges: true }).label;
    return label && this.caption.say([h("b", {}, `${square} `), sentence(label)]);
  }

  /**
   * A click on one's own piece selects it, so taking it needs a button.
   * @param {Occupant} eater
   * @param {Turn} turn
   */
  #offerMeal(eater, turn) {
    const verb = eater.kind === "Z" ? "Destroy" : "Eat";
    this.caption.add(` Or your ${eater.name} on ${eater.square} can ${verb.toLowerCase()} it.`, button(`${verb} it`, () => this.attempt(turn.move)));
  }

  /**
   * @param {string} square
   * @param {boolean} dragged
   */
  #moveTo(square, dragged) {
    const mover = this.#selected;
    const view = this.view;
    if (!mover || !view) return undefined;
    // The move's text would name a live piece of the same kind in this crowd.
    const hasDouble = !this.#mayMove(mover) && this.#movers(mover.square).some((one) => one.kind === mover.kind);
    if (hasDouble) return this.#refuse(`the ${described(mover)} on ${mover.square} is not yours to move`);
    const setsOut = !dragged && Boolean(this.#turnTo(square));
    if (setsOut) {
      // The move is listed as legal, so its piece need not wait to hear what it does.
      const ahead = carried(view, mover, square);
      this.grid.draw((one) => content(ahead, one, this.overlays.shown));
      this.grid.mark("target", []);
      this.grid.slide(this.grid.cell(square).querySelector(".figure"), mover.square, square);
    }
    return this.attempt(moveText(mover, square), dragged || setsOut);
  }

  async #previewScream() {
    const preview = this.#selected && (await this.#ask(moveText(this.#selected, this.#selected.square)));
    if (!preview) return;
    this.#preview = preview;
    this.#draw();
    const confirm = button("Scream", () => this.#commit(preview), { icon: "scream", primary: true });
    const isOnBoard = hasFocus(this.grid.element);
    this.caption.preview(preview, [confirm, button("Cancel", () => this.#select())]);
    // From the board, a third Enter must not scream.
    if (!isOnBoard) confirm.focus({ preventScroll: true });
  }

  /** @param {Occupant} [piece] */
  #select(piece) {
    this.#asking.cancel();
    this.#stopReplay();
    this.#chooser?.remove();
    this.#selected = piece;
    this.#preview = undefined;
    this.#draw();
    if (!this.view) return;
    if (!piece) return this.#narrate();
    const isArmed = this.#mayMove(piece);
    const scream = isArmed && piece.kind === "A" ? [button("Scream…", () => this.#previewScream(), { icon: "scream" })] : [];
    this.caption.introduce(this.view, piece, isArmed && this.#turns().length === 0, scream, this.overlays.showsDanger ? dangerWords(this.view, piece) : "");
  }

  #draw() {
    const grid = this.grid;
    const preview = this.#preview;
    const selected = this.#selected;
    const shown = this.#frame?.view ?? preview ?? this.view;
    if (!shown) return;
    const marked = this.#frame?.turn ?? shown.last;
    grid.draw((square) => content(shown, square, this.overlays.shown));
    grid.element.classList.toggle("previewing", Boolean(preview));
    grid.element.classList.toggle("replaying", Boolean(this.#frame));
    grid.mark("from", preview ? [] : [marked?.from]);
    grid.mark("to", preview ? [] : [marked?.to]);
    grid.mark("selected", [selected?.square]);
    grid.mark("target", preview ? [] : this.#turns().filter((turn) => turn.to !== turn.from).map((turn) => turn.to));
    grid.element.querySelectorAll(".picked").forEach((figure) => figure.classList.remove("picked"));
    if (selected) grid.cell(selected.square).querySelectorAll(`[data-piece="${selected.piece}"]`).forEach((one) => one.classList.add("picked"));
    // A scream's traces give way to a selected piece's moves.
    const { pushes, lost } = traces(selected && !preview ? null : marked);
    grid.arrows("push", pushes.map((push) => ({ ...push, kind: "push", weight: 0.7 })));
    grid.mark("lost", lost);
    grid.arrows("reason", this.#illustration?.arrows ?? []);
    markDanger(grid, this.overlays.showsDanger ? shown : undefined, preview ? undefined : selected);
  }
}
