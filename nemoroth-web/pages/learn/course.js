// The two courses, and which of their steps are done.

import { figure } from "../board/scene.js";
import { insist } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { pageState, setting } from "../lib/saved.js";

/** @import { Lesson, Step, StrategyStep } from "../lib/types.js" */

/** @typedef {{title: string, lessons: Lesson[]}} Course */
/** @typedef {{course: Course, lesson: Lesson, step: Step | StrategyStep, number: number}} Place */

const { lessons, strategy } = await insist("lessons", {});

/** @type {Course[]} */
export const courses = [
  { title: "Rules", lessons },
  { title: "Strategy", lessons: strategy },
];

/** @type {Place[]} every step, in order */
export const places = courses.flatMap((course) =>
  course.lessons.flatMap((lesson) => lesson.steps.map((step, index) => ({ course, lesson, step, number: index + 1 }))),
);

const finished = setting("lessons", /** @type {string[]} */ ([]));

/** @param {Place} place */
const key = ({ lesson, number }) => `${lesson.id}/${number}`;

/** @param {Place} place */
export const isDone = (place) => finished.get().includes(key(place));

/** @param {Place} place */
export const markDone = (place) => finished.set([...new Set([...finished.get(), key(place)])]);

/** @param {Lesson | Course} part */
export const placesOf = (part) => places.filter((place) => place.lesson === part || place.course === part);

/**
 * The first step that is not done, or else the first.
 * @param {Place[]} among
 */
export const firstOpen = (among) => /** @type {Place} */ (among.find((place) => !isDone(place)) ?? among[0]);

/**
 * The step that Next leads to. A lesson's last step, once done, leads back to one that was skipped.
 * @param {Place} place
 */
export function following(place) {
  const steps = placesOf(place.lesson);
  const skipped = place === steps.at(-1) && isDone(place) && steps.find((other) => !isDone(other));
  return skipped || places[places.indexOf(place) + 1];
}

/** @type {{get: () => string | undefined, set: (key: string) => void}} */
const bookmark = pageState("lesson");

/** @param {Place} place where the next visit starts */
export const setBookmark = (place) => bookmark.set(key(place));

export const bookmarked = () => places.find((place) => key(place) === bookmark.get()) ?? firstOpen(places);

/** @param {Lesson} lesson */
export const emblem = ({ id, emblem: piece }) =>
  h("span", { class: "emblem" }, piece ? figure(piece, id === "compulsion" || id === "flights") : icon("flag"));
