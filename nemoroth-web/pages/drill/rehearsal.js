// A drill on the board. The handler judges and answers; this keeps what it must be told again.

import { Board } from "../board/board.js";
import { arrowOf } from "../grid/arrows.js";
import { ApiError, call, Latest } from "../lib/api.js";
import { beat } from "../lib/feedback.js";
import { setting } from "../lib/saved.js";

/** @import { Color, Drilled, DrillLine, DrillProgress, View } from "../lib/types.js" */
/** @import { Source } from "./source.js" */

/** One for all repertoires and all tabs. */
const progress = setting("drill-progress", /** @type {DrillProgress} */ ({ seed: Math.floor(Math.random() * 2 ** 31) }));

export class Rehearsal {
  /** @type {Board} */
  board = new Board((next) => this.#take(next));
  /** @type {Source | undefined} */
  source;
  /** The handler's last answer. @type {Drilled | undefined} */
  state;
  #work = new Latest();
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  get isAsking() {
    return Boolean(this.state?.line && !this.state.over);
  }

  /**
   * Begins the next line, or goes on with one. If that is refused, all stays as it was.
   * @param {Source} source
   * @param {{side?: Color, line?: DrillLine, restart?: boolean}} terms
   */
  async open(source, terms, ask = call) {
    const signal = this.#work.start();
    /** @type {Drilled} */
    const state = await ask("drill", { text: source.text, progress: progress.get(), ...terms }, { signal });
    const view = await ask("position", { fen: state.line?.fen, moves: state.line?.moves }, { signal });
    this.source = source;
    this.board.grid.setFlipped(state.side === "black");
    this.#keep(state);
    // With every line known, the last one stays on the board.
    this.#show(state.line || !this.board.view ? view : this.board.view);
  }

  /** Shows the empty stage. */
  async rest(ask = call) {
    this.#show(await ask("position", {}));
  }

  async hint() {
    if (!this.isAsking || !this.board.view || this.#isAnswering()) return;
    this.#keep(await this.#tell({ hint: true }, this.#work.start()));
    this.#show(this.board.view);
  }

  /** Whether the other side's move is still to appear. */
  #isAnswering() {
    return this.board.view?.game.moves.length !== this.state?.line?.moves.length;
  }

  /**
   * @param {{move?: string, hint?: boolean}} deed
   * @param {AbortSignal} signal
   * @returns {Promise<Drilled>}
   */
  #tell(deed, signal) {
    const { side, line } = this.state ?? {};
    return call("drill", { text: this.source?.text, side, line, progress: progress.get(), ...deed }, { signal });
  }

  /** @param {View} next */
  async #take(next) {
    const signal = this.#work.start();
    const before = /** @type {View} */ (this.board.view);
    this.board.show(next, { obstacle: "it is your repertoire's move" });
    try {
      const state = await this.#tell({ move: next.last?.move }, signal);
      /** @type {View} */
      const after = await call("position", { fen: state.line?.fen, moves: state.line?.moves }, { signal });
      this.#keep(state);
      if (after.fen !== next.fen) await beat(signal);
      this.#show(after.fen === next.fen ? next : after);
    } catch (error) {
      // With no verdict, the move may be made again.
      if (error instanceof ApiError) this.#show(before);
      throw error;
    }
  }

  /** @param {Drilled} state */
  #keep(state) {
    this.state = state;
    progress.set(state.progress);
  }

  /** @param {View} view */
  #show(view) {
    const { line, side, reply, hint = [] } = this.state ?? {};
    const idle = line ? "this line is over" : "no line is being drilled";
    this.board.show(view, { obstacle: this.isAsking ? undefined : idle, recall: view.turn === side });
    const wanted = [...hint, ...(reply?.expected ?? [])].map(({ move }) => arrowOf(move, { kind: "green" }));
    const strayed = reply?.verdict === "left" ? [arrowOf(reply.tried.move, { kind: "red" })] : [];
    this.board.grid.arrows("hint", [...strayed, ...wanted]);
    this.#onchange();
  }
}
