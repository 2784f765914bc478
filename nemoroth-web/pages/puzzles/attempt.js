// An attempt at a puzzle: the user's moves, their verdicts and the defence.

import { Board } from "../board/board.js";
import { arrowOf } from "../grid/arrows.js";
import { ApiError, call, Latest } from "../lib/api.js";
import { beat } from "../lib/feedback.js";
import { note } from "./progress.js";

/** @import { Puzzle, View } from "../lib/types.js" */

/** @typedef {"posed" | "judging" | "right" | "wrong" | "solved"} Stage */

/** Why no move can be made. @type {Partial<Record<Stage, string>>} */
const OBSTACLES = { judging: "it is the defence's move", solved: "the puzzle is over", wrong: "that move failed; Try again takes it back" };

export class Attempt {
  /** @type {Board} */
  board = new Board((next) => this.#take(next));
  /** @type {Stage} */
  stage = "judging";
  /** @type {string[]} the right moves so far, and their replies */
  moves = [];
  /** @type {string[]} those of them that were played before Solution took over */
  ownMoves = [];
  /** The user's last move, in algebraic form. */
  tried = "";
  #hints = 0;
  /** Whether the moves on the board are the solution's, and not the user's. */
  isShown = false;
  #work = new Latest();
  #onchange;

  /**
   * @param {Puzzle} puzzle
   * @param {() => void} onchange
   */
  constructor(puzzle, onchange) {
    this.puzzle = puzzle;
    this.#onchange = onchange;
  }

  get isOpen() {
    return this.stage === "posed" || this.stage === "right";
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} moves
   */
  async open(puzzle, moves = [], ask = call) {
    const signal = this.#work.start();
    /** @type {View} */
    const view = await ask("position", { fen: puzzle.fen, moves }, { signal });
    const hasEnded = view.turn !== puzzle.turn;
    const last = { number: puzzle.number, moves: moves.slice(0, -1), move: moves.at(-1) };
    const isOnWay = hasEnded ? (await ask("puzzle-move", last, { signal })).verdict === "solved" : !view.outcome && moves.length < puzzle.pv.length;
    if (!isOnWay) throw new Error("these moves are not on the way to the puzzle's solution");
    this.puzzle = puzzle;
    this.moves = view.game.moves;
    this.ownMoves = view.game.moves;
    this.isShown = false;
    this.board.grid.setFlipped(puzzle.turn === "black");
    this.#show(view, hasEnded ? "solved" : "posed");
  }

  /** Takes back a wrong move, or the solution that was shown. */
  retry() {
    return this.open(this.puzzle, this.ownMoves);
  }

  /** Marks the piece to move, and the next time draws the move. */
  async hint() {
    if (!this.isOpen || this.isShown) return;
    const move = await this.#best();
    const { from, to } = arrowOf(move);
    const whole = { square: from, move, words: from === to ? `Scream on ${to}.` : `From ${from} to ${to}.` };
    this.board.hint(this.#hints++ === 0 ? { square: from, words: `Look at ${from}.` } : whole);
    this.#onchange();
  }

  /**
   * Plays the rest of the solution.
   * @returns {Promise<void>}
   */
  async giveUp() {
    if (this.stage === "wrong") await this.retry();
    if (!this.isOpen) return;
    const move = await this.#best();
    const next = await call("move", { ...this.board.view?.game, move }, { signal: this.#work.start() });
    this.isShown = true;
    await this.#take(next);
  }

  /** @returns {Promise<string>} */
  async #best() {
    const { best } = await call("puzzle-hint", { number: this.puzzle.number, moves: this.moves }, { signal: this.#work.start() });
    note(this.puzzle, "failed");
    return best;
  }

  /** @param {View} next */
  async #take(next) {
    const signal = this.#work.start();
    const before = /** @type {View} */ (this.board.view);
    this.tried = next.last?.algebraic ?? "";
    this.#show(next, "judging");
    try {
      const request = { number: this.puzzle.number, moves: this.moves, move: next.last?.move };
      /** @type {{verdict: Stage, reply: string | null}} */
      const { verdict, reply } = await call("puzzle-move", request, { signal });
      /** @type {View} */
      const after = reply ? await call("move", { ...next.game, move: reply }, { signal }) : next;
      if (verdict === "wrong") note(this.puzzle, "failed");
      else this.moves = after.game.moves;
      if (!this.isShown) this.ownMoves = this.moves;
      if (reply) {
        this.#onchange();
        await beat(signal);
      }
      this.#show(after, verdict);
      if (this.isShown && this.isOpen) await beat(signal, 900).then(() => this.giveUp());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // With no verdict, the move may be made again.
      this.isShown &&= this.moves !== this.ownMoves;
      this.#show(this.stage === "judging" ? before : (this.board.view ?? before), "posed");
      throw error;
    }
  }

  /**
   * @param {View} view
   * @param {Stage} stage
   */
  #show(view, stage) {
    this.stage = stage;
    this.#hints = 0;
    const obstacle = this.isShown && this.isOpen ? "the solution is being shown; Try again takes it back" : OBSTACLES[stage];
    this.board.show(view, { obstacle, recall: view.turn === this.puzzle.turn });
    this.#onchange();
  }
}
