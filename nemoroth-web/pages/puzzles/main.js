// The puzzles page: what is asked, how the attempt stands, and what to do next.

import { figure } from "../board/scene.js";
import { markWhy } from "../board/why.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon, mount, revealBoard, shortcuts, singleClicks } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { showError } from "../lib/notice.js";
import { pageState } from "../lib/saved.js";
import { standing } from "../lib/words.js";
import { Attempt } from "./attempt.js";
import { Collection } from "./collection.js";
import { marks, note, puzzles } from "./progress.js";
import { themeName, wordsOf } from "./words.js";

/** @import { Puzzle, Why } from "../lib/types.js" */

/** @type {{get: () => Record<string, string> | undefined, set: (value: Record<string, string>) => void}} */
const saved = pageState("puzzle");
/** @type {Collection} */
const collection = new Collection((puzzle) => attempt.open(puzzle));
const attempt = new Attempt(/** @type {Puzzle} */ (puzzles[0]), update);

async function next() {
  note(attempt.puzzle, "skipped");
  await attempt.open(await collection.next());
  revealBoard();
}

const retry = () => (isWatching() && !attempt.isShown ? attempt.open(attempt.puzzle) : attempt.retry());
const heading = h("div", { class: "heading", tabindex: -1 });
const verdict = h("div", { class: "outcome", role: "status" });
const reasons = h("p", { class: "muted", hidden: true });
const explaining = new Latest();
const analyse = h("a", { class: "button" }, icon("analyse"), "Analyse");
const buttons = {
  retry: button("Try again", retry, { icon: "undo", primary: true, key: "r" }),
  next: button("Next puzzle", next, { icon: "next", primary: true, key: "n" }),
  hint: button("Hint", () => attempt.hint(), { icon: "hint", key: "h" }),
  solution: button("Solution", () => attempt.giveUp(), { icon: "flag" }),
  skip: button("Skip", next, { icon: "next", key: "n" }),
};

/** Whether the board shows a solution that the user has not found: by Solution, or from someone's address. */
const isWatching = () => attempt.isShown || (attempt.stage === "solved" && !marks().has(attempt.puzzle.number));

function status() {
  const { puzzle, stage, moves, tried, board: { view } } = attempt;
  const words = wordsOf(puzzle, Math.floor(moves.length / 2));
  const ending = view?.outcome ? `${standing(view)}.` : words.success;
  const themes = puzzle.themes.length > 0 ? `Themes: ${puzzle.themes.map(themeName).join(", ")}.` : "";
  if (isWatching()) return banner("info", "The solution", stage === "solved" ? `${ending} To solve it yourself, try again.` : `It goes on with ${tried}.`);
  switch (stage) {
    case "solved":
      // The caption says who has won a game.
      return banner("good", marks().get(puzzle.number) === "helped" ? "Solved, with help" : "Solved", view?.outcome ? themes || ending : `${ending} ${themes}`);
    case "wrong":
      return banner("bad", `${tried} is not it`, `After ${view?.last?.algebraic} ${words.failure}.`);
    case "right":
      return banner("good", `${tried} is right`, `The defence is ${view?.last?.algebraic}. ${words.onward}`);
    case "judging":
      return banner("info", tried, "And the answer is…");
    default:
      return banner("info", "Your move", words.task);
  }
}

/** Once the game is won, or a defence has failed, names the trapped piece and what bars its moves. */
async function explain() {
  const { puzzle, stage, board: { grid, view } } = attempt;
  const signal = explaining.start();
  markWhy(grid);
  reasons.hidden = true;
  const isDecided = puzzle.kind === "defence" ? stage === "wrong" : stage === "solved" && view?.outcome;
  if (!isDecided || !view) return;
  /** @type {Why} */
  const why = await call("why", view.game, { signal });
  markWhy(grid, why);
  // The caption has said who won.
  reasons.textContent = why.sentences.slice(1).join(" ");
  reasons.hidden = !reasons.textContent;
}

/** What the status is about, so that a screen reader hears it once. */
let shown = { place: "", stage: "" };

function update() {
  const { puzzle, stage, moves } = attempt;
  const fields = { number: String(puzzle.number), moves: attempt.ownMoves.join() };
  writeAddress(fields);
  saved.set(fields);
  const emblem = h("span", { class: "emblem" }, figure(puzzle.turn === "white" ? "G" : "g"));
  const title = h("h2", {}, wordsOf(puzzle).title);
  fill(heading, emblem, h("div", {}, title, h("p", { class: "muted" }, `Puzzle ${puzzle.number} of ${puzzles.length}, level ${puzzle.level}`)));
  const place = attempt.board.view?.fen ?? "";
  const wasJudging = shown.stage === "judging";
  if (place === shown.place && stage === shown.stage) return;
  shown = { place, stage };

  const solved = stage === "solved";
  const wrong = stage === "wrong";
  if (solved && wasJudging && !attempt.isShown) note(puzzle, "solved");
  if (stage === "posed" || solved || wrong) collection.show(puzzle);
  fill(verdict, status());
  if (stage !== "posed") revealBoard();
  explain();
  const watching = isWatching();
  const focused = Object.values(buttons).find((one) => one === document.activeElement);
  buttons.next.hidden = !solved || watching;
  analyse.hidden = !solved;
  buttons.solution.hidden = solved;
  buttons.skip.hidden = !buttons.next.hidden;
  buttons.hint.hidden = solved || wrong || watching;
  buttons.retry.hidden = !wrong && !watching;
  analyse.href = addressOf("analysis", { fen: puzzle.fen, moves: moves.join(), ply: 0, flip: puzzle.turn === "black" && 1 });
  if (focused?.hidden) heading.focus({ preventScroll: true });
  if (wasJudging && (solved || wrong)) (buttons.next.hidden ? buttons.retry : buttons.next).focus({ preventScroll: true });
}

const card = h("section", { class: "card stack task" }, heading, verdict, singleClicks(h("div", { class: "row even" }, ...Object.values(buttons), analyse)), reasons);
mount(h("div", { class: "stage tasked" }, attempt.board.element, h("div", { class: "side" }, card, attempt.board.tips.element, collection.element)));
shortcuts({ n: next, h: () => attempt.hint(), r: retry });

try {
  const fields = readAddress() ?? new URLSearchParams(saved.get());
  const puzzle = fields.has("number") ? puzzles[Number(fields.get("number")) - 1] : await collection.next(insist);
  if (!puzzle) throw new Error(`the puzzles are numbered 1 to ${puzzles.length}`);
  // Only what this browser has saved speaks of its user. An address may be another person's.
  if (saved.get()?.helped && saved.get()?.number === String(puzzle.number)) note(puzzle, "failed");
  await attempt.open(puzzle, fields.get("moves")?.split(",").filter(Boolean), insist);
} catch (error) {
  showError(error);
  await attempt.open(await collection.next(insist).catch(() => attempt.puzzle), [], insist);
}
