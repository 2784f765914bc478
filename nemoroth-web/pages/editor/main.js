// The position editor.

import { Caption, compulsions } from "../board/caption.js";
import { OverlaySwitches } from "../board/overlays.js";
import { content } from "../board/scene.js";
import { pictureButton } from "../game/picture.js";
import { Grid } from "../grid/grid.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { ApiError, insist } from "../lib/api.js";
import { button, choice, h, icon, isTyping, mount, shortcuts } from "../lib/dom.js";
import { showError } from "../lib/notice.js";
import { RulePicker } from "../lib/rules.js";
import { pageState } from "../lib/saved.js";
import { copyButton, saveButton, textField } from "../lib/text-field.js";
import { sentence, standing } from "../lib/words.js";
import { Draft } from "./draft.js";
import { Palette } from "./palette.js";

/** So many steps of undo outlast the page. */
const STEPS_KEPT = 50;

/** @type {ReturnType<typeof pageState<{fen: string, flipped: boolean, earlier?: string[]}>>} */
const saved = pageState("editor");
const last = saved.get();
const grid = new Grid();

const start = await insist("setup", {});

async function restore() {
  grid.setFlipped(Boolean(last?.flipped));
  try {
    const address = readAddress();
    if (address) grid.setFlipped(address.has("flip"));
    if (address) return await insist("setup", { fen: address.get("fen") });
  } catch (error) {
    showError(error);
  }
  return insist("setup", { fen: last?.fen }).catch(() => start);
}

const draft = new Draft(await restore(), draw);
// The position that a link displaces is one Undo away.
draft.history.remember(...(last?.earlier ?? []), ...(last && last.fen !== draft.checked.fen ? [last.fen] : []));
/** @type {Palette} */
const palette = new Palette(useTool);
const caption = new Caption();
const overlays = new OverlaySwitches(draw);

/** @type {{square: string, piece: string} | undefined} */
let held;

/** @param {{square: string, piece: string}} [piece] */
function hold(piece) {
  held = piece;
  grid.mark("selected", [held?.square]);
}

/** @param {string | null} to */
function putDown(to) {
  const moving = held;
  hold();
  return moving && to !== moving.square && draft.move(moving.square, moving.piece, to, palette.joins);
}

/** @param {string} square */
function useTool(square) {
  if (palette.tool === "hand") return held ? putDown(square) : hold(draft.checked.pieces.findLast((one) => one.square === square));
  hold();
  if (palette.tool === "erase") return draft.erase(square);
  return palette.tool === "ichor" ? draft.lay(square, palette.ichorCount) : draft.place(square, palette.piece(), palette.joins);
}

/** @type {Grid["handlers"]} */
const handlers = {
  activate: useTool,
  grab(square, figure) {
    hold({ square, piece: figure.dataset.piece ?? "" });
    return true;
  },
  drop: (from, to) => (to === from && palette.tool !== "hand" ? useTool(from) : putDown(to)),
  cancel() {
    hold();
    palette.choose("hand");
  },
};
grid.handlers = handlers;

/**
 * Returns whether the text could be read.
 * @param {string} fen
 */
async function readFen(fen) {
  try {
    await draft.change({ fen });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    caption.refuse(error.message);
    return false;
  }
}

function flip() {
  grid.setFlipped(!grid.flipped);
  draw();
}

const fen = h("input");
fen.addEventListener("change", () => readFen(fen.value));
fen.addEventListener("input", () => aimLinks(fen.value));
const picker = new RulePicker((rules) => draft.change({ rules }).finally(draw));
const turn = choice("Side to move", [["white", "White"], ["black", "Black"]], draft.checked.turn, (side) => draft.change({ turn: side }).finally(draw));

/**
 * A link to another page. It waits for the edits that are on their way, and for a FEN that was only typed.
 * @param {string} label
 * @param {"analyse" | "play"} picture
 */
function link(label, picture) {
  const anchor = h("a", { class: "button primary", role: "link" }, icon(picture), label);
  anchor.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isRead = fen.value === draft.checked.fen ? await draft.change({}).then(() => true) : await readFen(fen.value);
    if (isRead && anchor.href) location.assign(anchor.href);
  });
  return anchor;
}

const links = { analysis: link("Analyse", "analyse"), play: link("Play from here", "play") };

/** @param {string | undefined} position none while it has faults */
function aimLinks(position) {
  for (const [page, anchor] of Object.entries(links)) {
    anchor.ariaDisabled = position ? null : "true";
    if (position) anchor.href = addressOf(page, { fen: position, flip: grid.flipped && 1, new: page === "play" && 1 });
    else anchor.removeAttribute("href");
  }
}

const picture = pictureButton(() => ({ fen: draft.checked.fen }), grid);

function draw() {
  const { checked, history } = draft;
  const { position, faults } = checked;
  grid.draw((square) => content(position ?? checked, square, overlays.shown));
  grid.mark("movable", checked.pieces.map((one) => one.square));
  if (position) caption.say([h("b", {}, `${standing(position)}. `), compulsions(position)]);
  else caption.refuse(faults.map(sentence).join(" "));
  fen.value = checked.fen;
  picker.show(checked.rules);
  turn.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === checked.turn));
  aimLinks(position?.fen);
  picture.disabled = !position;
  writeAddress({ fen: checked.fen, flip: grid.flipped && 1 });
  saved.set({ fen: checked.fen, flipped: grid.flipped, earlier: history.past.slice(-STEPS_KEPT) });
}

shortcuts({ f: flip, u: () => draft.history.undo(), g: () => overlays.toggle("gazes"), r: () => overlays.toggle("ranges") });
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // Moves and tags are no attempt at a FEN.
  if (isTyping(event) || !/^[^[]*\//.test(text)) return undefined;
  event.preventDefault();
  return readFen(text);
});

const reset = button("Start", () => draft.change({ fen: start.fen, rules: draft.checked.rules }), { icon: "restart" });
const clear = button("Clear", () => draft.change({ pieces: [], ichor: {} }), { icon: "trash" });
const side = h(
  "div",
  { class: "side" },
  palette.element,
  h("div", { class: "actions" }, reset, clear, draft.history.undoButton, draft.history.redoButton, button("Flip", flip, { icon: "flip", key: "f" })),
  h(
    "section",
    { class: "card stack", "aria-label": "Position" },
    turn,
    picker.element,
    textField("FEN", fen, copyButton("FEN", fen), saveButton("FEN", fen)),
  ),
  h("div", { class: "actions" }, links.analysis, links.play),
  h("div", { class: "actions" }, picture),
);
const board = h("div", { class: "board" }, grid.element, h("div", { class: "under" }, caption.element, overlays.element));
mount(h("div", { class: "stage tasked" }, board, side));
draw();
