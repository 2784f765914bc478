// Reading games or a FEN: typed into a dialog, pasted or dropped on the page, or chosen as a file.

import { followLink } from "../lib/address.js";
import { call, Latest } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, isTyping } from "../lib/dom.js";
import { textOf } from "../lib/files.js";
import { clearNotice, messageOf, showNotice } from "../lib/notice.js";
import { count, sentence } from "../lib/words.js";
import { pairing } from "./details.js";
import { analysisOf, importAll } from "./transfer.js";

/** @import { Listed, Read } from "../lib/types.js" */
/** @import { Content } from "./entry.js" */

const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "windows-1252": "Western (Latin-1, Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  "iso-8859-2": "Central European (Latin-2)",
  "windows-1251": "Cyrillic (Windows-1251)",
  macintosh: "Western (Mac Roman)",
  shift_jis: "Japanese (Shift JIS)",
  gbk: "Chinese (GBK)",
  "utf-16le": "Unicode (UTF-16)",
};

/** For a file that is not UTF-8. */
const LIKELIEST_ENCODING = "windows-1252";
/** What a wrong encoding leaves in a text. */
const LOST_LETTER = /[\0\ufffd]/;

/**
 * Whether every byte has a meaning in the encoding. A U+FFFD in such a file is its own.
 * @param {File} file
 * @param {string} encoding
 */
async function isValid(file, encoding) {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(await file.arrayBuffer());
    return true;
  } catch {
    return false;
  }
}

export class Opener {
  #box = h("textarea", { rows: 8, "aria-label": "FEN or PGN", placeholder: "A FEN, a PGN, or just the moves:\n1. Bd3 Gb6 2. Be5 Gd4", spellcheck: "false", autofocus: true });
  #problem = h("p", { class: "bad", role: "alert" });
  #encoding = h("select", {}, ...Object.entries(ENCODINGS).map(([value, name]) => h("option", { value }, name)));
  #encodingField = h("label", { class: "field" }, h("span", {}, "The file's encoding"), this.#encoding);
  #games = h("div", { class: "stack" });
  #reading = new Latest();
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** @type {File | undefined} */
  #file;
  /** Whether the box was filled from a file in an encoding that does not fit it. */
  #isMisread = false;
  #events;

  /**
   * @param {object} events with neither `open` nor `take`, all games are imported
   * @param {(content: Content) => unknown} [events.open]
   * @param {(text: string) => Promise<unknown>} [events.take] gets the text unread
   * @param {() => string | undefined} [events.warning] says what opening would replace, and then only the button opens
   * @param {() => unknown} [events.imported]
   */
  constructor(events) {
    this.#events = events;
    this.#box.addEventListener("input", () => fill(this.#games));
    this.#encoding.addEventListener("change", () => this.#file && this.#decode(this.#file));
    this.#listenToPage();
  }

  /**
   * Shows the dialog. With a text or a file, it stays only if there is something to put right, to choose or to agree to.
   * @param {string | File} [given]
   */
  async show(given) {
    clearNotice("error");
    if (!this.#dialog?.open) this.#build();
    if (given === undefined) return;
    this.#encodingField.hidden = true;
    this.#isMisread = false;
    if (typeof given === "string") this.#box.value = given;
    else if (!(await this.#load(given))) return;
    if (!this.#events.warning?.()) await this.#read();
  }

  /**
   * Puts a file's text into the box, and returns whether it needs no look from the user.
   * @param {File} file
   */
  async #load(file) {
    this.#file = file;
    this.#encoding.value = "utf-8";
    if (await this.#decode(file)) return true;
    if (!this.#isMisread) return false;
    this.#encoding.value = LIKELIEST_ENCODING;
    const advice = "Check letters such as é, and choose another encoding if they are wrong.";
    if (await this.#decode(file)) this.#problem.textContent = `${file.name} is not UTF-8 text, so it is shown as Western. ${advice}`;
    return false;
  }

  /** @returns {[title: string, verb: string]} */
  #wording() {
    if (this.#events.take) return ["Open a PGN", "Open"];
    return this.#events.open ? ["Open a game or a position", "Open"] : ["Import games", "Import"];
  }

  #build() {
    const chooser = h("input", { type: "file", hidden: true });
    chooser.addEventListener("change", () => this.show(chooser.files?.[0]).finally(() => (chooser.value = "")));
    const [title, verb] = this.#wording();
    const warning = this.#events.warning?.();
    const actions = h("div", { class: "row end" }, button("Choose a file…", () => chooser.click(), { icon: "open" }), button(verb, () => this.#read(), { primary: true }));
    this.#problem.textContent = "";
    // The box keeps its text from the last time, so a misread file still needs its encoding.
    this.#encodingField.hidden = !this.#isMisread;
    fill(this.#games);
    this.#dialog = openDialog(title, h("div", { class: "text-field" }, this.#box), this.#problem, this.#encodingField, this.#games, warning && h("p", {}, warning), actions, chooser);
    this.#dialog.addEventListener("close", () => this.#dialog?.open || this.#reading.cancel());
  }

  /**
   * Puts a file's text into the box, and returns whether all of its letters could be read.
   * @param {File} file
   */
  async #decode(file) {
    fill(this.#games);
    try {
      if (/^(image|audio|video)\/|pdf$|zip$/.test(file.type)) throw new Error(`the file ${file.name} is not a text of games`);
      const text = await textOf(file, this.#encoding.value);
      const isWhole = !LOST_LETTER.test(text) || (!text.includes("\0") && (await isValid(file, this.#encoding.value)));
      this.#isMisread = !isWhole;
      this.#box.value = text;
      this.#encodingField.hidden &&= isWhole;
      const advice = "If it is a text of games, choose its encoding; otherwise letters such as é would be lost.";
      this.#problem.textContent = isWhole ? "" : `${file.name} is not ${this.#encoding.value.toUpperCase()} text. ${advice}`;
      return isWhole;
    } catch (error) {
      this.#problem.textContent = messageOf(error);
      return false;
    }
  }

  /** @param {number} [game] */
  #read(game) {
    if (followLink(this.#box.value)) return undefined;
    return this.#reporting(async (signal) => {
      if (this.#isMisread && LOST_LETTER.test(this.#box.value)) throw new Error("some letters could not be read. Choose the file's encoding, or type them in place of each \ufffd");
      if (this.#events.take) return this.#events.take(this.#box.value).then(() => this.#finish(""));
      /** @type {Read} */
      const read = await call("read", { text: this.#box.value, game }, { signal });
      if (!this.#events.open) return this.#import(read);
      if (!read.record) return this.#offer(read);
      await this.#events.open(analysisOf(read));
      this.#finish(read.warnings.map(sentence).join("\n"));
    });
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async #reporting(work) {
    const signal = this.#reading.start();
    this.#problem.textContent = "";
    await work(signal).catch((error) => signal.aborted || (this.#problem.textContent = messageOf(error)));
  }

  /** @param {Read} read */
  async #import(read) {
    const form = /** @type {HTMLElement} */ (this.#dialog?.firstChild);
    fill(this.#games, h("progress", { "aria-label": "Importing" }));
    form.inert = true;
    try {
      this.#finish(await importAll(read));
    } finally {
      form.inert = false;
      fill(this.#games);
      this.#events.imported?.();
    }
  }

  /** @param {string} news */
  #finish(news) {
    this.#box.value = "";
    this.#isMisread = false;
    this.#dialog?.close();
    if (news) showNotice("news", news);
  }

  /** @param {Read} read */
  #offer(read) {
    const { games, list } = read;
    /** @type {(game: Listed, index: number) => HTMLElement} */
    const row = ({ tags, plies, error }, index) => {
      const tag = (/** @type {string} */ name) => tags.find(([held]) => held === name)?.[1].replace(/^[?*.]*$/, "") || undefined;
      const facts = error ? [sentence(error)] : [tag("Event"), tag("Date"), count(Math.ceil(plies / 2), "move"), tag("Result")];
      const attributes = { type: "button", disabled: Boolean(error), onclick: () => this.#read(index + 1) };
      return h("button", attributes, h("b", {}, `${index + 1}. ${pairing(tag) ?? "Unnamed players"}`), h("small", {}, facts.filter(Boolean).join(" · ")));
    };
    const shown = list.length < games ? `, of which these are the first ${list.length.toLocaleString("en")}` : "";
    const all = button("Add all to Games", () => this.#reporting(() => this.#import(read)), { icon: "plus" });
    fill(this.#games, h("div", { class: "row apart" }, `The text holds ${count(games, "game")}${shown}.`, all), h("div", { class: "listed" }, ...list.map(row)));
    this.#games.querySelector(".listed")?.querySelector("button")?.focus();
  }

  #listenToPage() {
    let isDraggingOwnText = false;
    /**
     * @param {Event} event
     * @param {DataTransfer | null} data
     */
    const take = (event, data) => {
      const files = [...(data?.files ?? [])];
      const text = data?.getData("text/plain");
      const isForPage = files.length > 0 ? this.#dialog?.open || !document.querySelector("dialog[open]") : text && !isTyping(event);
      if (!isForPage) return;
      event.preventDefault();
      if (files.length > 1) showNotice("error", "Drop one file at a time.");
      else this.show(files[0] ?? text);
    };
    document.addEventListener("paste", (event) => take(event, event.clipboardData));
    document.addEventListener("dragstart", () => (isDraggingOwnText = true));
    document.addEventListener("dragend", () => (isDraggingOwnText = false));
    document.addEventListener("dragover", (event) => isDraggingOwnText || event.preventDefault());
    document.addEventListener("drop", (event) => isDraggingOwnText || take(event, event.dataTransfer));
  }
}
