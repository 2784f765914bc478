// The lessons: a position, a task, and what the user's move made of it.

import { Board } from "../board/board.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon, mount, revealBoard, shortcuts, singleClicks } from "../lib/dom.js";
import { banner } from "../lib/feedback.js";
import { showError } from "../lib/notice.js";
import { count } from "../lib/words.js";
import { contents } from "./contents.js";
import { bookmarked, emblem, firstOpen, following, isDone, markDone, places, placesOf, setBookmark } from "./course.js";

/** @import { View } from "../lib/types.js" */
/** @import { Place } from "./course.js" */

const loading = new Latest();
/** @type {Board} */
const board = new Board((next) => {
  show(next);
  actions.querySelector("button")?.focus({ preventScroll: true });
});
const heading = h("div", { class: "heading", tabindex: -1 });
const text = h("p", { class: "text" });
const verdict = h("div", { class: "outcome", role: "status" });
const actions = singleClicks(h("div", { class: "row even" }));
const card = h("section", { class: "card lesson" }, heading, text, verdict, actions);
const list = h("nav", { class: "card stack", "aria-label": "Lessons" });
const star = h("span", { class: "star" }, icon("star"));

let place = bookmarked();

/**
 * @param {Place} wanted
 * @param {string[]} moves none, or the user's try
 */
async function open(wanted, moves = [], ask = call) {
  const view = await ask("position", { fen: wanted.step.fen, moves }, { signal: loading.start() });
  const hadFocus = document.activeElement?.closest(".side");
  place = wanted;
  board.overlays.set({ gazes: place.step.overlay === "gazes", ranges: place.step.overlay === "ranges" });
  show(view);
  if (hadFocus) heading.focus({ preventScroll: true });
}

/** @param {View} view */
function show(view) {
  const { lesson, step, number } = place;
  const tried = view.last?.move;
  const solved = step.solutions.some((move) => move === tried);
  if (solved) markDone(place);
  setBookmark(solved ? (following(place) ?? firstOpen(places)) : place);
  writeAddress({ lesson: lesson.id, step: number, move: tried });

  board.show(view, { obstacle: tried && "a step takes one move; Again or Try again sets it up anew" });
  star.remove();
  if (step.star && !solved) board.grid.cell(step.star).append(star);

  const steps = h("span", { class: "steps" }, ...placesOf(lesson).map(stepButton));
  fill(heading, emblem(lesson), h("div", {}, h("h2", {}, lesson.title), h("p", { class: "muted" }, lesson.summary)), steps);
  fill(text, step.text);
  fill(list, ...contents(lesson, open));
  revealBoard();
  if (solved) {
    const left = placesOf(lesson).filter((other) => !isDone(other));
    const isAtEnd = number === lesson.steps.length;
    const label = !isAtEnd || left.length > 0 ? "Next" : place === places.at(-1) ? "On to the puzzles" : "Next lesson";
    const reminder = isAtEnd && left.length > 0 && ` This lesson has ${count(left.length, "step")} still to do.`;
    fill(verdict, banner("good", left.length > 0 ? "Right" : "Lesson complete", step.done, reminder));
    fill(actions, button(label, next, { icon: "next", primary: true, key: "n" }), button("Again", retry, { icon: "restart", key: "r" }));
  } else if (tried) {
    fill(verdict, banner("bad", "Legal, but not the task", step.task));
    fill(actions, button("Try again", retry, { icon: "restart", primary: true, key: "r" }));
  } else {
    fill(verdict, banner("info", "Your move", step.task));
    fill(actions, button("Show me", hint, { icon: "hint", key: "h" }), button("Skip", next, { icon: "next", key: "n" }));
  }
}

/** @param {Place} other */
function stepButton(other) {
  const done = isDone(other);
  const label = `Step ${other.number}${done ? ", done" : ""}`;
  const attributes = { type: "button", class: done && "done", "aria-label": label, "aria-current": other === place && "step", onclick: () => open(other) };
  return h("button", attributes, done ? icon("check") : String(other.number));
}

const retry = () => open(place);

function next() {
  const onward = following(place);
  return onward ? open(onward) : location.assign(addressOf("puzzles"));
}

function hint() {
  if (!board.view?.last) board.hint({ move: place.step.solutions[0] });
}

mount(h("div", { class: "stage tasked" }, board.element, h("div", { class: "side" }, card, list)));
shortcuts({ n: next, r: retry, h: hint });

try {
  const address = readAddress();
  const named = places.find(({ lesson, number }) => lesson.id === address?.get("lesson") && number === Number(address.get("step") ?? 1));
  if (address?.has("lesson") && !named) throw new Error("this address names no step of a lesson");
  await open(named ?? place, address?.getAll("move").slice(0, 1), insist);
} catch (error) {
  showError(error);
  await open(place, [], insist);
}
