// The line under the board: what the player must do, what just happened, what a piece can do, or why a move is illegal.

import { fill, h, icon, singleClicks } from "../lib/dom.js";
import { capital, described, sentence, standing } from "../lib/words.js";
import { demands, demandsInBrief, inBrief, inFull, isScream, leftCompelled } from "./story.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Occupant, Played, View } from "../lib/types.js" */
/** @import { Setting } from "./board.js" */

/** The letters that fit under a phone's board. A longer story is told in brief. */
const ROOM = 110;

/**
 * Words in brief for the eye. A screen reader and a tooltip have them in full.
 * @param {string} brief
 * @param {string} full
 */
function abridged(brief, full) {
  if (brief === full) return `${full} `;
  return h("span", {}, h("span", { "aria-hidden": "true", title: full }, `${brief} `), h("span", { class: "unseen" }, `${full} `));
}

/**
 * A turn's name. That of a scream is the button that replays it.
 * @param {Played} turn
 * @param {() => unknown} replay
 */
function nameOf(turn, replay) {
  if (!isScream(turn)) return h("b", {}, turn.algebraic);
  const label = `Replay ${turn.algebraic}`;
  return h("button", { type: "button", class: "replay", "aria-label": label, title: label, onclick: replay }, icon("play"), turn.algebraic);
}

/**
 * What the compelled pieces must do or, if there are many, only what compels them.
 * @param {View} view
 */
export const compulsions = (view) => (demands(view).length > 2 ? demandsInBrief(view) : demands(view).join(" "));

export class Caption {
  #text = h("p", { role: "status" });
  #actions = h("div", { class: "row" });
  element = singleClicks(h("div", { class: "caption", tabindex: -1 }, this.#text, this.#actions));
  #grid;
  #wasPointedAt = false;

  /** @param {{focus: () => void}} [grid] where the keyboard goes when the button that it is on goes away */
  constructor(grid) {
    this.#grid = grid;
    // A click by the keyboard has no count.
    this.element.addEventListener("click", (event) => (this.#wasPointedAt = event.detail > 0), { capture: true });
  }

  /**
   * @param {Child[]} words
   * @param {HTMLElement[]} actions
   */
  say(words, actions = []) {
    const focused = this.element.querySelector(":focus");
    // The board takes the arrow keys, with which a mouse's user steps through the game.
    if (this.#grid && focused && !this.#wasPointedAt) this.#grid.focus();
    else if (focused) this.element.focus({ preventScroll: true });
    this.element.classList.remove("refusal");
    fill(this.#text, ...words);
    fill(this.#actions, ...actions);
    this.#text.scrollTop = 0;
  }

  /** @param {string} reason */
  refuse(reason) {
    this.say([icon("warning"), sentence(reason)]);
    this.element.classList.add("refusal");
  }

  /**
   * @param {string} words
   * @param {HTMLElement} action
   */
  add(words, action) {
    this.#text.append(words);
    this.#actions.append(action);
  }

  /**
   * Says how the game ended or what the player must do, and then what led to it.
   * @param {View} view
   * @param {Setting} setting
   * @param {(plies: number) => unknown} replay
   */
  narrate(view, { verdict, recall, news }, replay) {
    const { last, before_last, compelled, outcome } = view;
    const ending = verdict ?? (outcome && standing(view));
    const order = outcome ? "No piece can be saved." : compelled.length > 1 ? "Save one piece." : "Compelled.";
    const demand = verdict ? "" : demandsInBrief(view);
    // The caption has no room for both news and the turn before the last.
    const turns = [recall && !news ? before_last : null, last].filter((turn) => turn !== null);
    const fits = [ending, demand && order, demand, news, ...turns.map(inFull)].join("").length <= ROOM;
    const story = turns.map((turn, index) => {
      const name = nameOf(turn, () => replay(turns.length - index));
      return h("span", {}, name, " ", abridged(fits ? inFull(turn) : inBrief(turn), inFull(turn)));
    });
    this.say([
      ending && h("strong", { class: "ending" }, `${ending}. `),
      demand && h("strong", { class: "demand" }, `${order} `),
      demand && abridged(demand, demands(view).join(" ")),
      news && h("em", {}, `${news} `),
      h("span", { class: "story" }, ...story),
    ]);
  }

  /**
   * @param {View} after the position that a scream would bring about
   * @param {HTMLElement[]} actions
   */
  preview(after, actions) {
    const warning = leftCompelled(after);
    const full = after.last ? inFull(after.last) : "";
    // The buttons take half of the room.
    const brief = after.last && (warning + full).length > ROOM / 2 ? inBrief(after.last) : full;
    this.say([h("b", {}, "Preview "), warning && h("strong", { class: "demand" }, `${warning} `), abridged(brief, full)], actions);
  }

  /**
   * @param {View} view
   * @param {Occupant} piece
   * @param {boolean} isStuck
   * @param {HTMLElement[]} actions
   * @param {string} danger
   */
  introduce(view, piece, isStuck, actions, danger = "") {
    const own = view.compelled.find((one) => one.square === piece.square && one.piece === piece.piece);
    const demand = [own && sentence(own.text), isStuck && "It has no legal move.", isStuck && !own && demandsInBrief(view)].filter(Boolean).join(" ");
    const name = `${capital(described({ ...piece, compelled: false }))} on ${piece.square}. `;
    this.say([h("b", {}, name), demand && h("strong", { class: "demand" }, `${demand} `), danger && h("em", {}, `${danger} `), view.guide[piece.piece]], actions);
  }
}
