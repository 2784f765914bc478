// The puzzles page: what is asked, how the attempt stands, and what to do next.

import { figure } from "../board/scene.js";
import { markWhy } from "../board/why.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon, mount, revealBoard, shortcuts, singleClicks } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { showError } from "../lib/notice.js";
import { pageState } from "../lib/saved.js";
import { capital, count, standing } from "../lib/words.js";
import { Attempt } from "./attempt.js";
import { Collection, noteHelp, puzzles, themeName, wasHelped, wasSolved } from "./collection.js";

/** @import { Why } from "../lib/types.js" */

/** @type {{get: () => Record<string, string> | undefined, set: (value: Record<string, string>) => void}} */
const saved = pageState("puzzle");
/** @type {Collection} */
const collection = new Collection((puzzle) => attempt.open(puzzle));
const attempt = new Attempt(collection.next(), update);

const next = () => attempt.open(collection.next()).then(revealBoard);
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
const isWatching = () => attempt.isShown || (attempt.stage === "solved" && !wasSolved(attempt.puzzle));

function status() {
  const { puzzle, stage, moves, tried, board: { view } } = attempt;
  const left = count(puzzle.mate_in - Math.floor(moves.length / 2), "move");
  const themes = puzzle.themes.map(themeName).join(", ");
  if (isWatching()) return banner("info", "The solution", stage === "solved" && view ? `${standing(view)}. To solve it yourself, try again.` : `It goes on with ${tried}.`);
  switch (stage) {
    case "solved":
      return banner("good", wasHelped(puzzle) ? "Solved, with help" : "Solved", themes ? `Themes: ${themes}.` : `${view && standing(view)}.`);
    case "wrong":
      return banner("bad", `${tried} is not it`, `After ${view?.last?.algebraic} there is no win in time.`);
    case "right":
      return banner("good", `${tried} is right`, `The defence is ${view?.last?.algebraic}. Now win in ${left}.`);
    case "judging":
      return banner("info", tried, "And the answer is…");
    default:
      return banner("info", "Your move", `Leave ${puzzle.turn === "white" ? "Black" : "White"} without a legal turn in ${left}.`);
  }
}

/** Once the puzzle is solved, names the trapped piece and what bars its moves. */
async function explain() {
  const { stage, board: { grid, view } } = attempt;
  const signal = explaining.start();
  markWhy(grid);
  reasons.hidden = true;
  if (stage !== "solved" || !view) return;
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
  const title = h("h2", {}, `${capital(puzzle.turn)} wins in ${puzzle.mate_in}`);
  fill(heading, emblem, h("div", {}, title, h("p", { class: "muted" }, `Puzzle ${puzzle.number} of ${puzzles.length}`)));
  const place = attempt.board.view?.fen ?? "";
  const wasJudging = shown.stage === "judging";
  if (place === shown.place && stage === shown.stage) return;
  shown = { place, stage };

  const solved = stage === "solved";
  const wrong = stage === "wrong";
  if (solved && wasJudging && !attempt.isShown) collection.record(puzzle);
  else if (stage === "posed" || solved) collection.show(puzzle);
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
  const puzzle = fields.has("number") ? puzzles[Number(fields.get("number")) - 1] : attempt.puzzle;
  if (!puzzle) throw new Error(`the puzzles are numbered 1 to ${puzzles.length}`);
  // Only what this browser has saved speaks of its user. An address may be another person's.
  if (saved.get()?.helped && saved.get()?.number === String(puzzle.number)) noteHelp(puzzle);
  await attempt.open(puzzle, fields.get("moves")?.split(",").filter(Boolean), insist);
} catch (error) {
  showError(error);
  await attempt.open(attempt.puzzle, [], insist);
}
