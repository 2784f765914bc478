// The list of puzzles: the filter, which are solved, and the one that comes next.

import { call, Latest } from "../lib/api.js";
import { fill, h, icon, revealBoard } from "../lib/dom.js";
import { setting } from "../lib/saved.js";
import { attempts, marks, puzzles } from "./progress.js";
import { themeName, wordsOf } from "./words.js";

/** @import { NextPuzzle, Puzzle } from "../lib/types.js" */

/** @typedef {{kind?: string, mate_in: number, theme: string}} Filter */

const filter = setting("puzzle-filter", /** @type {Filter} */ ({ mate_in: 0, theme: "" }));

const lengths = [...new Set(puzzles.map((puzzle) => puzzle.mate_in ?? 0))].filter(Boolean).sort();
const TASKS = [
  { label: "Any", kind: "", mate_in: 0 },
  { label: "Win the game", kind: "win", mate_in: 0 },
  ...lengths.map((moves) => ({ label: `Win in ${moves}`, kind: "", mate_in: moves })),
  { label: "Defend", kind: "defence", mate_in: 0 },
  { label: "Win an officer", kind: "officer", mate_in: 0 },
];

const MARKS = /** @type {const} */ ({
  solved: { words: "solved", sign: "check" },
  helped: { words: "solved with help", sign: "hint" },
  failed: { words: "to come back", sign: "restart" },
});

export class Collection {
  #tally = h("div", { class: "tally" });
  #standing = h("p", { class: "standing" });
  #entries = new Map(puzzles.map((puzzle) => [puzzle, h("button", { type: "button", onclick: () => this.#pick(puzzle) })]));
  #numbers = h("div", { class: "numbers", role: "group", "aria-label": "Puzzles" }, ...this.#entries.values());
  element = h("section", { class: "card stack" }, this.#filters(), h("div", {}, this.#tally, this.#standing), this.#numbers);
  /** @type {Puzzle | undefined} */
  #current;
  /** @type {number[]} */
  #failed = [];
  #choosing = new Latest();
  #refreshing = new Latest();
  #open;

  /** @param {(puzzle: Puzzle) => Promise<void>} open */
  constructor(open) {
    this.#open = open;
  }

  #filters() {
    const { kind = "", mate_in, theme } = filter.get();
    const tasks = h("select", {}, ...TASKS.map((task) => h("option", { selected: task.kind === kind && task.mate_in === mate_in }, task.label)));
    tasks.onchange = () => this.#narrow({ kind: TASKS[tasks.selectedIndex]?.kind, mate_in: TASKS[tasks.selectedIndex]?.mate_in });
    const names = [...new Set(puzzles.flatMap((puzzle) => puzzle.themes))].sort();
    const themes = h("select", {}, ...["", ...names].map((value) => h("option", { value, selected: value === theme }, themeName(value || "any"))));
    themes.onchange = () => this.#narrow({ theme: themes.value });
    return h("div", { class: "filters" },
      h("label", { class: "field" }, h("span", {}, "Task"), tasks),
      h("label", { class: "field" }, h("span", {}, "Theme"), themes));
  }

  /** @param {Partial<Filter>} change */
  async #narrow(change) {
    filter.set({ ...filter.get(), ...change });
    this.#draw();
    this.#choosing.cancel();
    const fitting = this.#fitting();
    if (fitting.length > 0 && !fitting.some((puzzle) => puzzle === this.#current)) await this.#open(await this.next());
  }

  #fitting() {
    const { kind, mate_in, theme } = filter.get();
    return puzzles
      .filter((puzzle) => !kind || puzzle.kind === kind)
      .filter((puzzle) => !mate_in || puzzle.mate_in === mate_in)
      .filter((puzzle) => !theme || puzzle.themes.includes(theme));
  }

  /** The puzzle that suits the user, of those that fit or, if none does, of all. */
  async next(ask = call) {
    const wanted = this.#fitting().length > 0 ? Object.entries(filter.get()).filter(([, value]) => value) : [];
    /** @type {NextPuzzle} */
    const { puzzle } = await ask("puzzle-next", { attempts: attempts(), ...Object.fromEntries(wanted) }, { signal: this.#choosing.start() });
    return /** @type {Puzzle} */ (puzzles.find(({ number }) => number === puzzle?.number));
  }

  /**
   * Shows the list with this puzzle as the present one, and then the user's level.
   * @param {Puzzle} current
   */
  async show(current) {
    this.#current = current;
    this.#draw();
    /** @type {NextPuzzle} */
    const { level, failed } = await call("puzzle-next", { attempts: attempts(), number: current.number }, { signal: this.#refreshing.start() });
    this.#standing.textContent = `You are at level ${level}${failed.length > 0 ? `, with ${failed.length} to come back` : ""}.`;
    this.#failed = failed;
    this.#draw();
  }

  #draw() {
    const fitting = new Set(this.#fitting());
    const done = marks();
    const solved = [...fitting].filter((puzzle) => done.has(puzzle.number)).length;
    const progress = h("progress", { max: fitting.size, value: solved, "aria-label": "Puzzles solved" });
    fill(this.#tally, ...(fitting.size > 0 ? [progress, `${solved} of ${fitting.size} solved`] : ["No puzzle has that task and theme."]));
    for (const [puzzle, entry] of this.#entries) {
      entry.toggleAttribute("hidden", !fitting.has(puzzle));
      label(entry, puzzle, done.get(puzzle.number) ?? (this.#failed.includes(puzzle.number) ? "failed" : undefined));
    }
    this.#numbers.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const shown = this.#current && this.#entries.get(this.#current);
    if (!shown) return;
    shown.setAttribute("aria-current", "true");
    this.#numbers.scrollTop = shown.offsetTop - (this.#numbers.clientHeight - shown.offsetHeight) / 2;
    if (this.#numbers.contains(document.activeElement)) shown.focus({ preventScroll: true });
  }

  /** @param {Puzzle} puzzle */
  async #pick(puzzle) {
    this.#choosing.cancel();
    await this.#open(puzzle);
    revealBoard();
  }
}

/**
 * Changes an entry only if its mark has changed, since to lay out all of them anew is slow.
 * @param {HTMLElement} entry
 * @param {Puzzle} puzzle
 * @param {keyof typeof MARKS | undefined} mark
 */
function label(entry, puzzle, mark) {
  if (entry.title && entry.className === (mark ?? "")) return;
  entry.className = mark ?? "";
  entry.title = `Puzzle ${puzzle.number}, ${wordsOf(puzzle).name}${mark ? `, ${MARKS[mark].words}` : ""}`;
  entry.setAttribute("aria-label", entry.title);
  fill(entry, String(puzzle.number), mark && icon(MARKS[mark].sign));
}
