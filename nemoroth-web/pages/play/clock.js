// The players' clocks.

import { placeIn, rememberPlace } from "../game/library.js";
import { FREE_PLIES, stampedSeconds, stampTime, writtenTime } from "../game/stamps.js";
import { endOf } from "../game/tree.js";
import { isConnected } from "../lib/api.js";

/** @import { Draft, Session } from "../game/session.js" */
/** @import { Color } from "../lib/types.js" */

const TICK_MS = 100;

/**
 * "4:59", with tenths near the end.
 * @param {number} seconds
 */
export const clockFace = (seconds) => writtenTime(seconds).replace(/^0:0?/, "").slice(0, seconds < 10 ? undefined : -2);

export class Clock {
  /** The seconds taken by the turn that is being played. */
  #spent = 0;
  #turn = "";
  #read = performance.now();
  #session;
  #events;

  /**
   * @param {Session} session
   * @param {{isOver: () => boolean, tick: () => void, flag: (color: Color) => unknown}} events
   */
  constructor(session, events) {
    this.#session = session;
    this.#events = events;
    session.on(["edit"], () => this.#follow());
    setInterval(() => this.#tick(), TICK_MS);
    // No time passes on a hidden page, or while the device sleeps.
    document.addEventListener("visibilitychange", () => (this.#read = performance.now()));
  }

  get #end() {
    return endOf(this.#session.tree.root);
  }

  get #mover() {
    return this.#session.tree.turnOf(this.#end.ply + 1).color;
  }

  get isRunning() {
    const isHeld = document.hidden || document.querySelector("dialog[open]") || !isConnected();
    return Boolean(this.#session.entry.players?.clock) && this.#end.ply >= FREE_PLIES && !isHeld && !this.#events.isOver();
  }

  #follow() {
    const { id, players } = this.#session.entry;
    const { ply } = this.#end;
    const turn = [id, ply, players?.flagged].join();
    if (turn === this.#turn) return;
    const kept = !this.#turn.startsWith(id) && placeIn(id).clock;
    this.#turn = turn;
    this.#spent = kept && kept.ply === ply ? kept.spent : 0;
    if (players?.clock) this.#keep();
  }

  #keep() {
    rememberPlace(this.#session.entry.id, { clock: { ply: this.#end.ply, spent: this.#spent } });
  }

  #tick() {
    const before = this.#spent;
    const now = performance.now();
    if (this.isRunning) this.#spent += Math.min(1, (now - this.#read) / 1000);
    this.#read = now;
    if (Math.floor(before) !== Math.floor(this.#spent)) this.#keep();
    if (this.#session.entry.players?.clock) this.#events.tick();
    if (this.isRunning && this.left(this.#mover) === 0) this.#events.flag(this.#mover);
  }

  /**
   * A side's seconds, if the game has a clock.
   * @param {Color} color
   */
  left(color) {
    const { tree, entry: { players } } = this.#session;
    if (!players?.clock) return undefined;
    if (players.flagged === color) return 0;
    const atStart = stampedSeconds(tree, color) ?? players.clock.base;
    return Math.max(0, atStart - (color === this.#mover ? this.#spent : 0));
  }

  /**
   * Writes the mover's time on a move that an edit has added.
   * @param {Draft} draft
   */
  stamp({ tree, players }) {
    const end = endOf(tree.root);
    const left = this.left(this.#mover);
    if (left === undefined || end.ply !== this.#end.ply + 1) return;
    const increment = end.ply > FREE_PLIES ? (players?.clock?.increment ?? 0) : 0;
    stampTime(end, left + increment);
  }
}
