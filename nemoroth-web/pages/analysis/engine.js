// The engine's best lines for the position on the board, live, with their arrows.

import { arrowOf } from "../grid/arrows.js";
import { ApiError, call, Latest } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { setting } from "../lib/saved.js";
import { count, sentence, standing } from "../lib/words.js";
import { Gauge, percent } from "./gauge.js";
import { lineButtons } from "./line.js";

/** @import { Session } from "../game/session.js" */
/** @import { Analysis, Score, View } from "../lib/types.js" */

const USUAL_SECONDS = 20;
const LONGEST_SECONDS = 120;
/** Shallower results pass too quickly to read. */
const FIRST_DEPTH = 5;
const BRIEF = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * A score from White's side: "+0.12", "#3" or "#−3".
 * @param {Score} score
 * @param {number} sign -1 if it is Black's
 */
function scoreText({ cp = 0, mate }, sign) {
  const text = mate === undefined ? `${cp * sign > 0 ? "+" : ""}${((cp * sign) / 100).toFixed(2)}` : `#${mate * sign}`;
  return text.replace("-", "−");
}

export class EnginePanel {
  name = "Engine";
  /** The score again, for when the engine is behind a tab. */
  badge = h("small", { "aria-hidden": "true" });
  gauge = new Gauge();
  /** @type {string | null | undefined} */
  best;
  #saved = setting("engine", { on: true, lines: 3 });
  #switch = h("input", { type: "checkbox", role: "switch", "aria-label": "Engine", title: "Engine (e)", checked: this.#saved.get().on });
  #count = h("select", { "aria-label": "Lines" }, ...[1, 2, 3, 4, 5].map((n) => h("option", { value: n, selected: n === this.#saved.get().lines }, count(n, "line"))));
  #score = h("strong", { class: "score" });
  #summary = h("div", { class: "summary" });
  #deeper = button("Search deeper", () => this.#analyse(LONGEST_SECONDS), { icon: "plus", bare: true });
  #lines = h("ol", { class: "lines", "aria-label": "Best lines" });
  element = h("section", { class: "card engine", "aria-label": "Engine" }, h("header", {}, this.#switch, this.#score, this.#summary, this.#deeper, this.#count), this.#lines);
  #search = new Latest();
  #depth = 0;
  #rests = 0;
  /** @type {View | undefined} the position that the lines are for */
  #view;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.element.addEventListener("change", () => {
      this.#saved.set({ on: this.#switch.checked, lines: Number(this.#count.value) });
      this.#restart();
    });
    session.on(["step"], () => session.view === this.#view || this.#restart());
    document.addEventListener("visibilitychange", () => this.#pauseOrResume());
  }

  /**
   * Leaves the processor to other work until that ends.
   * @param {Promise<unknown>} work
   */
  restDuring(work) {
    this.#rests++;
    this.#pauseOrResume();
    return work.finally(() => {
      this.#rests--;
      this.#pauseOrResume();
    });
  }

  get #isPaused() {
    return document.hidden || this.#rests > 0;
  }

  #pauseOrResume() {
    if (this.#isPaused) this.#search.cancel();
    else if (this.element.ariaBusy === "true") this.#analyse(USUAL_SECONDS);
  }

  toggle() {
    this.#switch.click();
  }

  #restart() {
    const { view, board: { grid } } = this.#session;
    const isOn = this.#switch.checked;
    this.#search.cancel();
    this.#view = view;
    this.best = undefined;
    this.#depth = 0;
    this.#deeper.hidden = true;
    this.element.ariaBusy = "false";
    grid.arrows("engine", []);
    this.gauge.element.classList.toggle("off", !isOn && !view.outcome);
    // The rows are there from the start, so that the page does not jump.
    fill(this.#lines, ...Array.from({ length: isOn ? Number(this.#count.value) : 0 }, () => h("li")));
    if (view.outcome) {
      this.gauge.set(view.outcome.winner === "white" ? 100 : 0);
      this.#say(view.outcome.winner === "white" ? "1–0" : "0–1", standing(view), "");
    } else if (isOn) {
      this.#say("…", standing(view), this.#isPaused ? "Paused" : "Searching");
      return this.#analyse(USUAL_SECONDS);
    } else this.#say("", "The engine is off", standing(view));
  }

  /** @param {number} seconds */
  async #analyse(seconds) {
    const view = this.#view;
    this.#deeper.hidden = true;
    this.element.ariaBusy = "true";
    if (!view || this.#isPaused) return;
    const request = { ...view.game, seconds, lines: Number(this.#count.value) };
    /** @param {Analysis} soFar */
    const progress = (soFar) => soFar.depth >= Math.max(FIRST_DEPTH, this.#depth) && this.#draw(view, soFar);
    try {
      /** @type {Analysis} */
      const analysis = await call("analyse", request, { signal: this.#search.start(), progress });
      if (analysis.depth >= this.#depth) this.#draw(view, analysis);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#say("", sentence(error.message), "");
    }
    this.#deeper.hidden = false;
    this.element.ariaBusy = "false";
  }

  /**
   * @param {string} score
   * @param {string} headline
   * @param {string} detail
   */
  #say(score, headline, detail) {
    this.#score.textContent = score;
    this.badge.textContent = score;
    fill(this.#summary, h("span", {}, headline), h("small", {}, detail));
  }

  /**
   * @param {View} view
   * @param {Analysis} analysis
   */
  #draw(view, { lines, algebraic, depth, nodes }) {
    const [first] = lines;
    if (!first || view !== this.#session.view) return;
    this.best = first.pv[0];
    this.#depth = depth;
    const sign = view.turn === "white" ? 1 : -1;
    const { mate } = first.score;
    const white = percent(sign > 0 ? first.winning_chance : 1 - first.winning_chance, mate !== undefined);
    const leader = white >= 50 ? "White" : "Black";
    const headline = mate === undefined ? `${leader} ${Math.max(white, 100 - white)}% to win` : `${leader} wins in ${Math.abs(mate)}`;
    this.gauge.set(white);
    this.#say(scoreText(first.score, sign), headline, `Depth ${depth} · ${BRIEF.format(nodes)} nodes`);
    lines.forEach(({ score, pv }, index) => {
      const row = this.#lines.children[index];
      const hadFocus = row?.contains(document.activeElement);
      // A row that is being pressed stays, or the click would be lost.
      if (row?.matches(":active")) return;
      const buttons = lineButtons(this.#session, pv, algebraic[index] ?? []);
      if (row) fill(row, h("b", {}, scoreText(score, sign)), h("div", {}, ...buttons));
      if (hadFocus) buttons[0]?.focus();
    });
    // An arrow thins as its move falls behind the best, and is left out when far behind.
    const arrows = lines.map(({ pv, winning_chance }, index) =>
      arrowOf(pv[0] ?? "", { kind: index ? "other" : "best", weight: index ? 0.7 - 3 * (first.winning_chance - winning_chance) : 1 }));
    this.#session.board.grid.arrows("engine", arrows.filter(({ weight = 1 }) => weight > 0.25).reverse());
  }
}
