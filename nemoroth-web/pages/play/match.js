// Who plays whom: it asks the engine for its moves, and knows when the game is over.

import { sign, strengthField, USUAL_PLAYERS, usualName } from "../game/players.js";
import { endOf, extend, movesTo, remove } from "../game/tree.js";
import { call, insist, Latest } from "../lib/api.js";
import { beat } from "../lib/feedback.js";
import { capital, opposite } from "../lib/words.js";
import { Clock } from "./clock.js";

/** @import { Setting } from "../board/board.js" */
/** @import { Draft, Session } from "../game/session.js" */
/** @import { Analysis, Color, View } from "../lib/types.js" */

const THINKING_SECONDS = 2;
/** Long enough to see one's own move's effects before the answer. */
const PAUSE_MS = 600;
/** The tab in which the user moved answers, unless it has been closed. */
const OTHER_TAB_MS = 4000;

export class Match {
  /** @type {View | undefined} the game's latest position, whichever one the board shows */
  latest;
  /** The entry in which the engine, as of its last move, offers to resign. @type {string | undefined} */
  #offeredIn;
  #session;
  #onchange;
  #engine = new Latest();

  /**
   * @param {Session} session
   * @param {{change: () => void, tick: () => void}} events
   */
  constructor(session, { change, tick }) {
    this.#session = session;
    this.#onchange = change;
    /** @type {Clock} */
    this.clock = new Clock(session, { isOver: () => !this.latest || Boolean(this.result), tick, flag: (color) => this.#lose({ flagged: color }) });
    session.settingOf = (view) => this.#settingOf(view);
    session.complete = (draft) => {
      this.clock.stamp(draft);
      if (draft.players) sign(draft.tree, draft.players);
    };
    session.on(["edit"], () => this.#proceed());
  }

  get players() {
    return this.#session.entry.players ?? USUAL_PLAYERS;
  }

  get end() {
    return endOf(this.#session.tree.root);
  }

  get turn() {
    return this.#session.tree.turnOf(this.end.ply + 1).color;
  }

  get isAtEnd() {
    return this.#session.node === this.end;
  }

  /** @param {Color} color */
  isUser(color) {
    return this.players.side !== opposite(color);
  }

  /** @param {Color} color */
  name(color) {
    const name = this.#session.tree.tag(capital(color)) ?? usualName(this.players, color);
    return name !== "Player" ? name : this.players.side === "both" ? capital(color) : "You";
  }

  /** How the game ended away from the board. */
  get #forfeit() {
    const { resigned, flagged } = this.players;
    const loser = resigned ?? flagged;
    return loser && { winner: opposite(loser), words: `${capital(opposite(loser))} wins ${resigned ? "by resignation" : "on time"}` };
  }

  /** The winner and the way, once there is one. */
  get result() {
    const outcome = this.latest?.outcome;
    return this.#forfeit ?? (outcome && { winner: outcome.winner, words: `${capital(outcome.winner)} wins by ${outcome.ending}` });
  }

  /** Why the user may not move on the board as it is shown. */
  get obstacle() {
    if (!this.isAtEnd) return "this is an earlier position; go to the last move to play on, or Undo to take moves back";
    if (this.#forfeit) return `the game is over: ${this.#forfeit.words}`;
    if (this.isUser(this.turn) || this.#session.view.outcome) return undefined;
    return this.players.friend ? "it is your friend's move; send them the address, and open the one that they send back" : "it is the engine's move";
  }

  /**
   * @param {View} view
   * @returns {Setting}
   */
  #settingOf(view) {
    const verdict = this.isAtEnd ? this.#forfeit?.words : undefined;
    return { obstacle: this.obstacle, verdict, recall: this.isAtEnd && view.turn === this.players.side };
  }

  /** Looks at the latest position, and lets the engine move if that is its turn. */
  async #proceed() {
    const session = this.#session;
    const signal = this.#engine.start();
    const game = session.tree.game(this.end);
    this.latest = undefined;
    this.latest = this.isAtEnd ? session.view : await insist("position", game, { signal });
    this.#onchange();
    if (this.result || this.players.friend || this.players.side === "both") return;
    if (this.isUser(this.turn)) return this.#askForOffer(game, signal);
    if (session.isFollowing) await beat(signal, OTHER_TAB_MS);
    const next = await this.#reply(game, signal);
    await session.edit((draft) => {
      const end = endOf(draft.tree.root);
      if (signal.aborted || !next.last || movesTo(end).join() !== game.moves.join()) return;
      const node = extend(end, [next.last]);
      // A user who is looking at an earlier position is left there.
      if (draft.node === end) draft.node = node;
    }, next);
  }

  get isOffering() {
    return !this.result && this.#offeredIn === this.#session.entry.id;
  }

  /**
   * @param {View["game"]} game
   * @param {AbortSignal} signal
   */
  async #askForOffer(game, signal) {
    // The game goes on just as well without an answer.
    const answer = await call("resignation", game, { signal }).catch(() => undefined);
    if (signal.aborted) return;
    this.#offeredIn = answer?.offered ? this.#session.entry.id : undefined;
    this.#onchange();
  }

  /**
   * @param {View["game"]} game
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async #reply(game, signal) {
    const [left = Infinity, increment = 0] = [this.clock.left(this.turn), this.players.clock?.increment];
    const seconds = Math.min(THINKING_SECONDS, left / 30 + Math.min(left, increment) / 2);
    /** @type {[Analysis, void]} */
    const [{ best }] = await Promise.all([insist("analyse", { ...game, ...strengthField(this.players), seconds }, { signal }), beat(signal, Math.min(PAUSE_MS, 1000 * seconds))]);
    return insist("move", { ...game, move: best }, { signal });
  }

  /**
   * The user's last move, if it can be taken back. A friend's answer makes it final.
   * @param {Draft["tree"]} tree
   */
  #lastOwnMove(tree) {
    const end = endOf(tree.root);
    return [end, !this.players.friend && end.parent].find((node) => node && node.parent && this.isUser(tree.turnOf(node.ply).color));
  }

  get canUndo() {
    const { friend, resigned, side } = this.players;
    return this.#forfeit ? !friend || resigned === side : Boolean(this.#lastOwnMove(this.#session.tree));
  }

  /** Takes back a resignation or a loss on time, or else the user's last move and the answer to it. */
  undo() {
    return this.#session.edit((draft) => {
      if (!this.canUndo) return;
      const move = !this.#forfeit && this.#lastOwnMove(draft.tree);
      if (move) remove(move);
      draft.players = { ...this.players, resigned: null, flagged: undefined, undos: (this.players.undos ?? 0) + 1 };
      draft.node = endOf(draft.tree.root);
    });
  }

  /** Who would resign now: the user, or of two people the one to move. */
  get resigner() {
    const { side } = this.players;
    return side === "both" ? this.turn : side;
  }

  /** @param {Color} color */
  resign(color) {
    return this.#lose({ resigned: color });
  }

  /** @param {{resigned?: Color, flagged?: Color}} loss */
  #lose(loss) {
    const { ply } = this.end;
    return this.#session.edit((draft) => {
      // A move that was made in time may have been ahead in the queue.
      if (this.result || (loss.flagged && this.end.ply !== ply)) return;
      draft.players = { ...this.players, ...loss };
      draft.node = endOf(draft.tree.root);
    }, this.latest);
  }
}
