// The choice of a course, and its lessons, each with its progress.

import { h, icon } from "../lib/dom.js";
import { courses, emblem, firstOpen, isDone, placesOf } from "./course.js";

/** @import { Place } from "./course.js" */

/**
 * @param {Place} current
 * @param {(place: Place) => unknown} open
 */
export function contents(current, open) {
  const entries = current.course.lessons.map((lesson) => {
    const steps = placesOf(lesson);
    const done = steps.filter(isDone).length;
    const state = done === steps.length ? h("small", { class: "good" }, icon("check"), "Done") : h("small", {}, `${done} of ${steps.length}`);
    const attributes = { type: "button", title: lesson.summary, "aria-current": lesson === current.lesson && "true", onclick: () => open(firstOpen(steps)) };
    return h("button", attributes, emblem(lesson), h("span", {}, lesson.title.replace(/^The /, ""), state));
  });
  const switches = courses.map((course) => {
    const isCurrent = course === current.course;
    const attributes = { type: "button", "aria-pressed": String(isCurrent), onclick: () => isCurrent || open(firstOpen(placesOf(course))) };
    return h("button", attributes, course.title);
  });
  const places = placesOf(current.course);
  const done = places.filter(isDone).length;
  return [
    h("div", { class: "tally" }, h("div", { class: "courses", role: "group", "aria-label": "Course" }, ...switches), h("progress", { max: places.length, value: done, "aria-label": "Steps done" }), `${done} of ${places.length}`),
    h("div", { class: "lessons" }, ...entries),
  ];
}
