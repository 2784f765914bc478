// The lessons: a position, a task, and what the user's moves made of it.

import { Board } from "../board/board.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { ApiError, call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon, mount, revealBoard, shortcuts, singleClicks } from "../lib/dom.js";
import { banner, beat } from "../lib/feedback.js";
import { showError } from "../lib/notice.js";
import { count } from "../lib/words.js";
import { contents } from "./contents.js";
import { bookmarked, emblem, firstOpen, following, isDone, markDone, places, placesOf, setBookmark } from "./course.js";
import { judge, judgeOneMove } from "./judge.js";

/** @import { View } from "../lib/types.js" */
/** @import { Place } from "./course.js" */
/** @import { Attempt } from "./judge.js" */

/** The time to take in each move of the other side's answer. */
const PACE_MS = 700;

const loading = new Latest();
/** @type {Board} */
const board = new Board(take);
const heading = h("div", { class: "heading", tabindex: -1 });
const text = h("p", { class: "text" });
const verdict = h("div", { class: "outcome", role: "status" });
const actions = singleClicks(h("div", { class: "row even" }));
const card = h("section", { class: "card lesson" }, heading, text, verdict, actions);
const list = h("nav", { class: "card stack", "aria-label": "Lessons" });
const star = h("span", { class: "star" }, icon("star"));

let place = bookmarked();
/** @type {Attempt | undefined} */
let attempt;

/**
 * @param {Place} wanted
 * @param {string[]} tries the user's own moves
 */
async function open(wanted, tries = [], ask = call) {
  const judged = await judge(wanted, tries, loading.start(), ask);
  const hadFocus = document.activeElement?.closest(".side");
  place = wanted;
  board.grid.setFlipped(place.step.fen.split(" ")[1] === "b");
  board.overlays.set({ gazes: place.step.overlay === "gazes", ranges: place.step.overlay === "ranges" });
  show(judged);
  if (hadFocus) heading.focus({ preventScroll: true });
}

/** @param {View} next the result of the user's move */
async function take(next) {
  const { step } = place;
  if ("solutions" in step) show(judgeOneMove(step, next));
  else await playAnswer(next);
  if (attempt?.verdict !== "open") actions.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * Has the user's move judged, and shows the other side's answer move by move.
 * @param {View} next
 */
async function playAnswer(next) {
  const before = /** @type {Attempt} */ (attempt);
  const signal = loading.start();
  const waiting = { obstacle: "the other side is answering" };
  board.grid.mark("named", []);
  board.show(next, waiting);
  try {
    const judged = await judge(place, [...before.tries, ...next.game.moves.slice(-1)], signal);
    for (let plies = next.game.moves.length + 1; plies <= judged.line.length; plies++) {
      const view = await call("position", { fen: place.step.fen, moves: judged.line.slice(0, plies) }, { signal });
      await beat(signal, PACE_MS);
      if (plies < judged.line.length) board.show(view, waiting);
    }
    show(judged);
  } catch (error) {
    // With no verdict, the move may be made again.
    if (error instanceof ApiError) show(before);
    throw error;
  }
}

/** @param {Attempt} judged */
function show(judged) {
  attempt = judged;
  const { lesson, step, number } = place;
  const solved = judged.verdict === "solved";
  if (solved) markDone(place);
  setBookmark(solved ? (following(place) ?? firstOpen(places)) : place);
  writeAddress({ lesson: lesson.id, step: number, move: judged.tries.join() });
  showBoard(judged);

  const steps = h("span", { class: "steps" }, ...placesOf(lesson).map(stepButton));
  fill(heading, emblem(lesson), h("div", {}, h("h2", {}, lesson.title), h("p", { class: "muted" }, lesson.summary)), steps);
  fill(text, step.text);
  fill(list, ...contents(place, open));
  revealBoard();
  if (solved) {
    const left = placesOf(lesson).filter((other) => !isDone(other));
    const isAtEnd = number === lesson.steps.length;
    const label = !isAtEnd || left.length > 0 ? "Next" : onwardLabel();
    const reminder = isAtEnd && left.length > 0 && ` This lesson has ${count(left.length, "step")} still to do.`;
    fill(verdict, banner("good", left.length > 0 ? "Right" : "Lesson complete", step.done, reminder));
    fill(actions, button(label, next, { icon: "next", primary: true, key: "n" }), button("Again", retry, { icon: "restart", key: "r" }));
  } else if (judged.verdict === "wrong") {
    fill(verdict, banner("bad", judged.reason ? "That does not do it" : "Legal, but not the task", judged.reason ?? step.task));
    fill(actions, button("Try again", retry, { icon: "restart", primary: true, key: "r" }));
  } else {
    const left = "moves" in step && judged.tries.length > 0 && ` You have ${count(step.moves - judged.tries.length, "move")} left.`;
    fill(verdict, banner("info", left ? "Right so far" : "Your move", step.task, left));
    fill(actions, button("Show me", hint, { icon: "hint", key: "h" }), button("Skip", next, { icon: "next", key: "n" }));
  }
}

/** @param {Attempt} judged */
function showBoard({ view, verdict: state, tries, trapped }) {
  const { step } = place;
  const obstacle = state === "open" ? undefined : "this try is over; Again or Try again sets the step up anew";
  board.show(view, { obstacle, recall: state === "open" && tries.length > 0 });
  board.grid.mark("named", "marks" in step && tries.length === 0 ? step.marks : []);
  board.grid.mark("doomed", view.outcome ? trapped : []);
  star.remove();
  if ("star" in step && step.star && state !== "solved") board.grid.cell(step.star).append(star);
}

function onwardLabel() {
  const onward = following(place);
  if (!onward) return "On to the puzzles";
  return onward.course === place.course ? "Next lesson" : "On to strategy";
}

/** @param {Place} other */
function stepButton(other) {
  const done = isDone(other);
  const label = `Step ${other.number}${done ? ", done" : ""}`;
  const attributes = { type: "button", class: done && "done", "aria-label": label, "aria-current": other === place && "step", onclick: () => open(other) };
  return h("button", attributes, done ? icon("check") : String(other.number));
}

/** Takes back a wrong move, or else begins the step anew. */
const retry = () => open(place, attempt?.verdict === "wrong" ? attempt.tries.slice(0, -1) : []);

function next() {
  const onward = following(place);
  return onward ? open(onward) : location.assign(addressOf("puzzles"));
}

function hint() {
  if (attempt?.verdict === "open" && board.view === attempt.view) board.hint({ move: attempt.best });
}

mount(h("div", { class: "stage tasked" }, board.element, h("div", { class: "side" }, card, list)));
shortcuts({ n: next, r: retry, h: hint });

try {
  const address = readAddress();
  const named = places.find(({ lesson, number }) => lesson.id === address?.get("lesson") && number === Number(address.get("step") ?? 1));
  if (address?.has("lesson") && !named) throw new Error("this address names no step of a lesson");
  await open(named ?? place, address?.get("move")?.split(",").filter(Boolean), insist);
} catch (error) {
  showError(error);
  await open(place, [], insist);
}
