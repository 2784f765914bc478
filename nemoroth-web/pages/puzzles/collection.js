// All the puzzles: which are solved, the filter, and the one that comes next.

import { insist } from "../lib/api.js";
import { choice, fill, h, icon, revealBoard } from "../lib/dom.js";
import { setting } from "../lib/saved.js";
import { capital } from "../lib/words.js";

/** @import { Puzzle } from "../lib/types.js" */

/** @type {{puzzles: Puzzle[]}} */
export const { puzzles } = await insist("puzzles", {});

/** @param {string} theme */
export const themeName = (theme) => capital(theme.replace("-", " "));

/** By FEN, which outlasts a renumbering. */
const results = setting("puzzles", /** @type {Record<string, "solved" | "helped">} */ ({}));
const filter = setting("puzzle-filter", { mate_in: 0, theme: "" });
const helps = setting("puzzle-help", /** @type {string[]} */ ([]));

/**
 * Whether a hint, the solution or a refutation has ever been seen.
 * @param {Puzzle} puzzle
 */
export const wasHelped = ({ fen }) => helps.get().includes(fen) || results.get()[fen] === "helped";

/** @param {Puzzle} puzzle */
export const noteHelp = ({ fen }) => helps.set([...new Set([...helps.get(), fen])]);

/** @param {Puzzle} puzzle */
export const wasSolved = ({ fen }) => fen in results.get();

export class Collection {
  #tally = h("div", { class: "tally" });
  #numbers = h("div", { class: "numbers", role: "group", "aria-label": "Puzzles" });
  element = h("section", { class: "card stack" }, this.#filters(), this.#tally, this.#numbers);
  /** @type {Puzzle | undefined} */
  #current;
  #open;

  /** @param {(puzzle: Puzzle) => Promise<void>} open */
  constructor(open) {
    this.#open = open;
  }

  #filters() {
    const lengths = [...new Set(puzzles.map((puzzle) => puzzle.mate_in))];
    const themes = [...new Set(puzzles.flatMap((puzzle) => puzzle.themes))].sort();
    const { mate_in, theme } = filter.get();
    const options = ["", ...themes].map((value) => h("option", { value, selected: value === theme }, themeName(value || "any")));
    const select = h("select", {}, ...options);
    select.onchange = () => this.#narrow({ theme: select.value });
    return h("div", { class: "filters" },
      choice("Win in", [0, ...lengths].map((moves) => [moves, String(moves || "Any")]), mate_in, (moves) => this.#narrow({ mate_in: moves })),
      h("label", { class: "field" }, h("span", {}, "Theme"), select));
  }

  /** @param {{mate_in?: number, theme?: string}} change */
  #narrow(change) {
    filter.set({ ...filter.get(), ...change });
    this.show(this.#current);
    const fitting = this.#fitting();
    if (fitting.length > 0 && !fitting.some((puzzle) => puzzle === this.#current)) this.#open(this.next(0));
  }

  #fitting() {
    const { mate_in, theme } = filter.get();
    return puzzles.filter((puzzle) => (!mate_in || puzzle.mate_in === mate_in) && (!theme || puzzle.themes.includes(theme)));
  }

  /** The first unsolved puzzle that fits, counting on from a number and round again. */
  next(after = this.#current?.number ?? 0) {
    const fitting = this.#fitting();
    const done = results.get();
    const order = [...fitting.filter((puzzle) => puzzle.number > after), ...fitting, ...puzzles.slice(after), ...puzzles];
    const unsolved = order.find((puzzle) => fitting.includes(puzzle) && !done[puzzle.fen] && puzzle !== this.#current);
    return /** @type {Puzzle} */ (unsolved ?? order[0]);
  }

  /** @param {Puzzle} puzzle */
  record(puzzle) {
    results.set({ [puzzle.fen]: wasHelped(puzzle) ? "helped" : "solved", ...results.get() });
    this.show(this.#current);
  }

  /** @param {Puzzle | undefined} current */
  show(current) {
    this.#current = current;
    const fitting = this.#fitting();
    const done = results.get();
    const solved = fitting.filter((puzzle) => done[puzzle.fen]).length;
    const progress = h("progress", { max: fitting.length, value: solved, "aria-label": "Puzzles solved" });
    fill(this.#tally, ...(fitting.length > 0 ? [progress, `${solved} of ${fitting.length} solved`] : ["No puzzle has that length and theme."]));
    const hadFocus = this.#numbers.contains(document.activeElement);
    fill(this.#numbers, ...fitting.map((puzzle) => this.#entry(puzzle, done[puzzle.fen])));
    const shown = this.#numbers.querySelector("[aria-current]");
    if (!(shown instanceof HTMLElement)) return;
    this.#numbers.scrollTop = shown.offsetTop - (this.#numbers.clientHeight - shown.offsetHeight) / 2;
    if (hadFocus) shown.focus({ preventScroll: true });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {"solved" | "helped" | undefined} result
   */
  #entry(puzzle, result) {
    const title = `Puzzle ${puzzle.number}, win in ${puzzle.mate_in}${result ? { solved: ", solved", helped: ", solved with help" }[result] : ""}`;
    const attributes = { type: "button", class: result, title, "aria-label": title, "aria-current": puzzle === this.#current && "true" };
    return h("button", { ...attributes, onclick: () => this.#open(puzzle).then(revealBoard) }, String(puzzle.number), result && icon(result === "solved" ? "check" : "hint"));
  }
}
