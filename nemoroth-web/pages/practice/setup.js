// The first screen: the pieces, the board, the rules, what their table says, and the terms of a game.

import { button, choice, h } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { Picker, textsOf } from "./picker.js";
import { histogram, shortestDefence, verdict } from "./report.js";
import { RuleFields } from "./rules.js";
import { TableMaker } from "./table.js";

/** @import { Material, Stats, Terms } from "./types.js" */

const SIDES = Array.from({ length: 13 }, (_, index) => index + 4);

export class Setup {
  /** @type {Terms} */
  terms = { side: "white", fifty_move_rule: true };
  #picker = new Picker(() => this.refresh());
  #maker = new TableMaker();
  #files = this.#sideLength();
  #ranks = this.#sideLength();
  #rules = new RuleFields((isTyped) => this.refresh(isTyped));
  #events;
  element = h("div", { class: "setup" },
    this.#picker.element,
    h("section", { class: "card question" },
      h("h2", {}, "Can White force mate?"),
      h("div", { class: "conditions" },
        h("label", { class: "field" }, h("span", {}, "Files"), this.#files),
        h("label", { class: "field" }, h("span", {}, "Ranks"), this.#ranks),
        this.#rules.toggle),
      this.#rules.element,
      this.#maker.details,
      this.#maker.element));

  /** @param {{change: () => unknown, start: (stats: Stats) => unknown}} events */
  constructor(events) {
    this.#events = events;
  }

  /** @returns {Material} */
  get material() {
    return { pieces: textsOf(this.#picker.pieces), board: `${this.#files.value}x${this.#ranks.value}`, ...this.#rules.rules };
  }

  /** @param {Material} material */
  async load({ pieces, board, ...rules }) {
    const [files = 0, ranks = files] = board.split(/[x×]/i).map(Number);
    if (!SIDES.includes(files) || !SIDES.includes(ranks)) throw new Error("a board is from 4x4 to 16x16");
    await this.#picker.load(pieces);
    this.#files.value = String(files);
    this.#ranks.value = String(ranks);
    this.#rules.show(rules);
  }

  #sideLength() {
    return h("select", { onchange: () => this.refresh() }, ...SIDES.map((length) => h("option", {}, String(length))));
  }

  /**
   * Has the table made for what is chosen now.
   * @returns {Promise<void>}
   */
  async refresh(isTyped = false) {
    const { fault } = this.#rules;
    if (fault) {
      this.#maker.cancel();
      return this.#maker.show([h("div", { role: "alert" }, banner("bad", "No table", fault))]);
    }
    this.#events.change();
    const { isRefused } = this.#picker;
    if (!isRefused && this.#picker.pieces.some((piece) => piece.betza && piece.color !== "black")) return this.#maker.make(this.material, (stats) => this.#report(stats), isTyped);
    this.#maker.cancel();
    if (isRefused) this.#maker.show([banner("warn", "No piece", "The notation is not understood. Correct it, or pick a piece.")]);
    else this.#maker.show([banner("info", "Give the piece a move", "Click a square of the grid, or pick a piece.")]);
  }

  /** @param {Stats} stats */
  #report(stats) {
    const said = verdict(stats, this.material);
    const answer = h("div", { role: "status" }, said.banner);
    const remarks = said.remarks !== "" && h("p", { class: "muted" }, said.remarks);
    const start = button("Practise", () => this.#start(stats), { icon: "play", primary: true });
    if (stats.longest_mate) this.#maker.show([answer, start], [remarks, ...this.#offer(stats)]);
    else this.#maker.show([answer], [remarks]);
  }

  /** @param {Stats} stats */
  #start(stats) {
    if (this.#maker.element.ariaBusy) return undefined;
    this.#picker.keepDrawn();
    return this.#events.start(stats);
  }

  /** @param {Stats} stats */
  #offer(stats) {
    /** @param {Partial<Terms>} change */
    const set = (change) => {
      Object.assign(this.terms, change);
      const isDefending = this.terms.side === "black";
      if (isDefending && this.terms.mate_in === 1) this.terms.mate_in = shortestDefence(stats);
      for (const one of lengths) one.disabled = isDefending && one.value === "1";
      length.value = String(this.terms.mate_in ?? 0);
      chart.mark(this.terms.mate_in ?? 0);
      this.#events.change();
    };
    const chart = histogram(stats, (mate_in) => set({ mate_in }));
    const option = (/** @type {number} */ moves) => h("option", { value: moves }, `Mate in ${moves}${moves === stats.longest_mate ? ", the longest" : ""}`);
    const lengths = stats.wins.flatMap((positions, moves) => (positions > 0 ? [option(moves)] : []));
    const length = h("select", {}, h("option", { value: 0 }, "Any win"), ...lengths);
    length.onchange = () => set({ mate_in: Number(length.value) || undefined });
    const fifty = h("input", { type: "checkbox", checked: this.terms.fifty_move_rule });
    fifty.onchange = () => set({ fifty_move_rule: fifty.checked });
    set(stats.wins[this.terms.mate_in ?? 0] ? {} : { mate_in: undefined });
    return [
      chart.element,
      h("div", { class: "pair" },
        h("label", { class: "field" }, h("span", {}, "Start from"), length),
        choice("You", [["white", "Mate"], ["black", "Defend"]], this.terms.side, (side) => set({ side }))),
      h("label", { class: "row" }, fifty, "Draw by the fifty-move rule"),
    ];
  }
}
