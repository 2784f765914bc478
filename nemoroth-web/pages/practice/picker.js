// Choosing up to three pieces, for either side: from the pictures, by name, in Betza notation or on the grid.

import { ApiError, call, insist, Latest } from "../lib/api.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { beat } from "../lib/feedback.js";
import { Queue } from "../lib/queue.js";
import { Undo } from "../lib/undo.js";
import { sentence } from "../lib/words.js";
import { DRAWN, figure, titleOf } from "./artwork.js";
import { Designer } from "./designer.js";
import { Designs } from "./designs.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Diagram, Named } from "./types.js" */

/** @type {{pieces: Named[]}} */
const { pieces: named } = await insist("endgame-pieces", {});

/** @type {Diagram} */
const BLANK = { name: null, betza: "", radius: 3, rays: [] };
const MOST = 3;

/**
 * The pieces as a request gives them, with "vs" before Black's.
 * @param {Diagram[]} pieces
 */
export function textsOf(pieces) {
  const side = (/** @type {boolean} */ black) => pieces.filter(({ betza, color }) => betza && (color === "black") === black).map(({ betza }) => betza);
  return side(true).length > 0 ? [...side(false), "vs", ...side(true)] : side(false);
}

/**
 * @param {string[]} texts
 * @returns {Promise<Diagram[]>}
 */
async function listed(texts, ask = call) {
  /** @type {{pieces: Diagram[], colors: Color[]}} */
  const { pieces, colors } = await ask("endgame-list", { pieces: texts.filter((text) => text.trim()) });
  const sided = pieces.map((piece, index) => ({ ...piece, color: colors[index] }));
  return colors[0] === "white" ? sided : [BLANK, ...sided].slice(0, MOST);
}

/**
 * The pieces with the letters that their table will give them.
 * @param {Diagram[]} pieces
 */
async function lettered(pieces, ask = call) {
  /** @type {{letters: string[]}} */
  const { letters } = await ask("endgame-list", { pieces: textsOf(pieces) });
  return pieces.map((piece) => ({ ...piece, letter: piece.betza ? letters.shift() : "?" }));
}

/** @param {Diagram[]} pieces */
const summary = (pieces) => JSON.stringify(pieces.map(({ betza, color }) => [betza, color === "black"]));

export class Picker {
  /** @type {Diagram[]} */
  pieces = [BLANK];
  #active = 0;
  /** Edits run in turn, as each click builds on the one before. */
  #edits = new Queue();
  /** @type {Undo<Diagram[]>} */
  #history = new Undo({ queue: this.#edits, present: () => this.pieces, restore: (pieces) => this.#show(pieces) });
  /** Whether the text in the box names no piece, so that no answer may stand beside it. */
  isRefused = false;
  /** A run of typing is one step of undo. */
  #isTyping = false;
  /** Half-typed notation is not refused until the typing pauses. */
  #typing = new Latest();
  /** The notations that clicks on the grid have made, and that have not been kept since. @type {Set<string>} */
  #drafts = new Set();
  #slots = h("div", { class: "slots" });
  #gallery = DRAWN.map((name) => this.#tile({ name, betza: "" }));
  #names = h("select");
  #text = h("input", { autocapitalize: "off", autocomplete: "off", spellcheck: "false", placeholder: "such as WAD or fRmN" });
  #refusal = h("p", { class: "bad refusal", role: "status" });
  #note = h("p", { class: "muted note", role: "status" });
  #designer = new Designer((click) => this.#edit((slot) => this.#drawn(slot, click)));
  #designs = new Designs((betza) => this.#set(betza));
  #onchange;
  element;

  /** @param {() => unknown} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
    this.#names.onchange = () => this.#set(this.#names.value);
    this.#text.oninput = () => this.#set(this.#text.value, true);
    // A phone may close a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.keepDrawn());
    addEventListener("pagehide", () => this.keepDrawn());
    const options = named.toSorted((a, b) => titleOf(a).localeCompare(titleOf(b))).map((piece) => h("option", { value: piece.name }, `${titleOf(piece)} · ${piece.betza}`));
    fill(this.#names, h("option", { value: "" }, "Your own design"), ...options);
    const clear = h("button", { type: "button", onclick: () => this.#set("") }, h("span", { class: "emblem" }, icon("edit")), "Design");
    this.element = h("section", { class: "card stack picker" },
      h("header", { class: "row" }, h("h2", {}, "Pieces beside the kings"), this.#history.undoButton, this.#history.redoButton),
      this.#slots,
      h("div", { class: "gallery", role: "group", "aria-label": "Well-known pieces" }, ...this.#gallery, clear),
      h("div", { class: "pair" },
        h("label", { class: "field" }, h("span", {}, "Name"), this.#names),
        h("label", { class: "field" }, h("span", {}, "Betza notation"), this.#text)),
      this.#refusal,
      this.#note,
      this.#designer.element,
      this.#designs.element);
  }

  /** @param {string[]} texts pieces by name or in Betza notation, with "vs" before Black's, or an ending such as KRKP */
  async load(texts) {
    this.pieces = await lettered(await listed(texts, insist), insist);
    this.#select(0);
  }

  /** Adds what has been drawn to the designs. The steps on the way to it are left to Undo. */
  keepDrawn() {
    this.#designs.keep(this.pieces.filter((piece) => this.#drafts.has(piece.betza)));
    for (const { betza } of this.pieces) this.#drafts.delete(betza);
  }

  /** @param {Named} piece */
  #tile(piece) {
    const attributes = { type: "button", value: piece.name, onclick: () => this.#set(piece.name ?? "") };
    return h("button", attributes, h("span", { class: "emblem" }, figure(piece)), titleOf(piece));
  }

  /** @param {string} text */
  #set(text, isTyped = false) {
    return this.#edit(async (slot) => {
      this.keepDrawn();
      if (!isTyped) this.#designs.keep(this.pieces.slice(slot, slot + 1));
      // A text that is not one piece may still give all of them, as KBNK does.
      return call("endgame-piece", { piece: text }).then((piece) => this.#with(slot, piece), () => listed([text]));
    }, isTyped);
  }

  /**
   * @param {number} slot
   * @param {object} click
   */
  async #drawn(slot, click) {
    const before = this.pieces[slot] ?? BLANK;
    /** @type {Diagram} */
    const piece = await call("endgame-piece", { piece: before.betza, click });
    this.#drafts.add(piece.betza);
    const isSame = JSON.stringify(piece.rays) === JSON.stringify(before.rays);
    return this.#with(slot, isSame ? { ...before, note: "that click changes nothing; to take a move away, click it with Erase" } : piece);
  }

  /**
   * @param {number} slot
   * @param {Diagram} piece it takes the side of the one that it replaces
   */
  #with(slot, piece) {
    return this.pieces.with(slot, { ...piece, color: this.pieces[slot]?.color });
  }

  /** @param {Color} color */
  #add(color) {
    return this.#edit(() => {
      const slot = color === "black" ? this.pieces.length : this.pieces.filter((piece) => piece.color !== "black").length;
      return this.pieces.length < MOST ? this.pieces.toSpliced(slot, 0, { ...BLANK, color }) : this.pieces;
    });
  }

  /** @param {(slot: number) => Diagram[] | Promise<Diagram[]>} change */
  #edit(change, isTyped = false) {
    const slot = this.#active;
    return this.#edits.run(async () => {
      try {
        const pieces = await lettered(await change(Math.min(slot, this.pieces.length - 1)));
        const isNew = summary(pieces) !== summary(this.pieces);
        if (isNew && !(isTyped && this.#isTyping)) this.#history.remember(this.pieces);
        this.#show(pieces);
        this.#isTyping = isTyped && isNew;
      } catch (error) {
        if (isTyped && error instanceof ApiError) return void beat(this.#typing.start()).then(() => this.#refuse(sentence(error.message)));
        this.#draw();
        throw error;
      }
    });
  }

  /** @param {Diagram[]} pieces */
  #show(pieces) {
    const blank = pieces.findLastIndex((piece) => !piece.betza);
    const slot = pieces.length === this.pieces.length ? this.#active : blank < 0 ? pieces.length - 1 : blank;
    this.pieces = pieces;
    this.#isTyping = false;
    this.#select(slot);
    this.#onchange();
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.#typing.cancel();
    fill(this.#refusal, ...(reason ? [icon("warning"), reason] : []));
    const wasRefused = this.isRefused;
    this.isRefused = Boolean(reason);
    this.#text.ariaInvalid = String(this.isRefused);
    if (this.isRefused !== wasRefused) this.#onchange();
  }

  /** @param {number} slot */
  #select(slot) {
    const hadFocus = this.#slots.contains(document.activeElement);
    this.#active = slot;
    this.#draw();
    if (hadFocus) /** @type {HTMLElement} */ (this.#slots.querySelector('[aria-pressed="true"]')).focus();
  }

  #draw() {
    const piece = this.pieces[this.#active] ?? BLANK;
    const add = [button("Add a piece", () => this.#add("white"), { icon: "plus" }), button("Add a defender", () => this.#add("black"), { icon: "plus" })];
    fill(this.#slots, ...this.pieces.map((one, slot) => this.#slot(one, slot)), ...(this.pieces.length < MOST ? add : []));
    for (const tile of this.#gallery) tile.ariaPressed = String(tile.value === piece.name);
    // A piece with several names keeps the one that it was picked by.
    if (named.find((one) => one.name === this.#names.value)?.betza !== piece.betza) this.#names.value = piece.name ?? "";
    if (document.activeElement !== this.#text) this.#text.value = piece.betza;
    this.#refuse("");
    fill(this.#note, piece.note && sentence(piece.note));
    this.#designer.show(piece);
    this.#designs.offer(piece);
  }

  /**
   * @param {Diagram} piece
   * @param {number} slot
   */
  #slot(piece, slot) {
    const words = h("span", {}, (piece.color === "black" ? "vs " : "") + (piece.name ? titleOf(piece) : "Your design"), h("code", {}, piece.betza || "no moves yet"));
    const attributes = { type: "button", "aria-pressed": String(slot === this.#active), onclick: () => this.#select(slot) };
    // White keeps at least one.
    const mayGo = (/** @type {Diagram[]} */ all) => all.some((other, index) => index !== slot && other.color !== "black");
    const remove = () => this.#edit(() => {
      this.#designs.keep([piece]);
      return mayGo(this.pieces) ? this.pieces.toSpliced(slot, 1) : this.pieces;
    });
    return h("div", { class: "slot" },
      h("button", attributes, h("span", { class: "emblem" }, figure(piece, piece.color)), words),
      mayGo(this.pieces) && button(`Remove piece ${slot + 1}`, remove, { icon: "close", bare: true }));
  }
}
