// The drill page: a repertoire plays the other side, and says when the user leaves it.

import { figure } from "../board/scene.js";
import { titleOf } from "../game/details.js";
import { list } from "../game/library.js";
import { migrate } from "../game/migration.js";
import { Opener } from "../game/open.js";
import { Tree } from "../game/tree.js";
import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { insist } from "../lib/api.js";
import { confirm } from "../lib/dialog.js";
import { button, choice, fill, h, icon, mount, revealBoard, shortcuts, singleClicks } from "../lib/dom.js";
import { clearNotice, showError, showNotice } from "../lib/notice.js";
import { pageState } from "../lib/saved.js";
import { capital, count, sentence } from "../lib/words.js";
import { Rehearsal } from "./rehearsal.js";
import { givenText, sourceOf, textSource } from "./source.js";
import { commentsOf, verdictOf } from "./verdict.js";

/** @import { Color, DrillLine } from "../lib/types.js" */
/** @import { Source } from "./source.js" */

/** @typedef {{game?: string, side?: Color, line?: DrillLine}} Place */

const MOST_WARNINGS = 5;

/** @type {{get: () => Place | undefined, set: (place: Place) => void}} */
const saved = pageState("drill");
const rehearsal = new Rehearsal(update);
const opener = new Opener({ take: openText, warning: () => givenText.get() && "This replaces the PGN that you opened last." });

const heading = h("div", { class: "heading", tabindex: -1 });
const verdict = h("div", { class: "outcome", role: "status" });
const comments = h("div", { class: "comments", "aria-live": "polite" });
const movesSoFar = h("p", { class: "muted" });
const analyse = h("a", { class: "button" }, icon("analyse"), "Analyse");
const buttons = {
  open: button("Open a PGN", () => opener.show(), { icon: "open", primary: true }),
  next: button("Next line", nextLine, { icon: "next", primary: true, key: "n" }),
  again: button("Start again", () => begin({ restart: true }), { icon: "restart", primary: true }),
  hint: button("Hint", () => rehearsal.hint(), { icon: "hint", key: "h" }),
};
const tally = h("div", { class: "tally" });
const sides = h("div");
const textOption = h("option", { value: "" });
const games = h("select");
games.onchange = () => openGame(games.value).finally(drawChoices);
const gamesField = h("label", { class: "field" }, h("span", {}, "Repertoire"), games);
const forget = button("Forget progress", () => confirm("Make every line of this side new again?", "Forget progress", () => begin({ restart: true })), { icon: "restart" });
const openOther = button("Open a PGN", () => opener.show(), { icon: "open" });

/**
 * Begins a line of the present repertoire.
 * @param {{side?: Color, restart?: boolean}} terms
 */
async function begin(terms) {
  clearNotice("error");
  if (rehearsal.source) await rehearsal.open(rehearsal.source, { side: rehearsal.state?.side, ...terms });
  revealBoard();
}

async function nextLine() {
  if (rehearsal.state?.over) await begin({});
}

/**
 * @param {Source} source
 * @param {{side?: Color, line?: DrillLine}} terms
 */
async function open(source, terms = {}) {
  await rehearsal.open(source, terms, insist);
  clearNotice("error");
  clearNotice("news");
  const warnings = rehearsal.state?.warnings.map(sentence) ?? [];
  const more = warnings.splice(MOST_WARNINGS).length;
  if (warnings.length > 0) showNotice("news", [...warnings, ...(more > 0 ? [`And ${count(more, "more remark")}.`] : [])].join("\n"));
}

/** @param {string} text */
async function openText(text) {
  await open(textSource(text));
  givenText.set(text);
  drawChoices();
}

/** @param {string} game */
async function openGame(game) {
  const source = await sourceOf(game);
  if (source) await open(source);
}

function drawTask() {
  const { source, state, board } = rehearsal;
  const { line, side = "white", over = false, steps = [] } = state ?? {};
  const emblem = h("span", { class: "emblem" }, figure(side === "white" ? "G" : "g"));
  fill(heading, emblem, h("div", {}, h("h2", {}, source?.title ?? "Drill"), state && h("p", { class: "muted" }, `You play ${capital(side)}`)));
  fill(verdict, verdictOf(state));
  fill(comments, ...commentsOf(state));
  // Black's number is said only at the start of the line.
  movesSoFar.textContent = steps.map(({ name }, ply) => (ply > 0 ? name.replace(/^\d+\.\.\. /, "") : name)).join(" ");
  const focused = Object.values(buttons).find((one) => one === document.activeElement);
  const wasOver = !buttons.next.hidden;
  buttons.open.hidden = Boolean(state);
  buttons.next.hidden = !over;
  buttons.again.hidden = !state || Boolean(line);
  buttons.hint.hidden = !rehearsal.isAsking;
  analyse.hidden = !over;
  // The address names no entry, so what is tried there goes into a new one.
  analyse.href = addressOf("analysis", { fen: line?.fen, moves: line?.moves.join(), flip: board.grid.flipped && 1 });
  if (focused?.hidden) heading.focus({ preventScroll: true });
  if (over && !wasOver) buttons.next.focus({ preventScroll: true });
}

function drawChoices() {
  const { source, state } = rehearsal;
  textOption.disabled = !givenText.get();
  textOption.textContent = textOption.disabled ? "Choose…" : "The PGN that you opened last";
  games.value = source?.game ?? "";
  for (const part of [tally, sides, forget, openOther]) part.hidden = !state;
  choices.hidden = !state && gamesField.hidden;
  if (!state) return;
  const { lines, known, missed } = state.tally;
  const words = `${known} of ${count(lines, "line")} known${missed > 0 ? `, ${missed} to come back` : ""}`;
  fill(tally, h("progress", { max: lines, value: known, "aria-label": "Lines known" }), words);
  forget.disabled = known + missed === 0;
  sides.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === state.side));
}

function update() {
  const { source, state } = rehearsal;
  if (source && state) {
    writeAddress({ game: source.game, side: state.side });
    saved.set({ game: source.game, side: state.side, line: state.line ?? undefined });
  }
  drawTask();
  drawChoices();
}

/** An address decides the repertoire and the side. The saved line goes on if it belongs to those. */
async function arrive() {
  const fields = readAddress();
  const last = saved.get() ?? {};
  const game = fields ? (fields.get("game") ?? undefined) : last.game;
  const isSame = game === last.game;
  const side = /** @type {Color | undefined} */ (fields?.get("side") ?? (isSame ? last.side : undefined));
  // A game that was deleted since the last visit is no fault of this one.
  const source = await (fields ? sourceOf(game) : sourceOf(game).catch(() => undefined));
  if (!source) return;
  const line = isSame && side === last.side ? last.line : undefined;
  // The repertoire may have been edited, so that it no longer has the line.
  await open(source, { side, line }).catch(() => open(source, { side }));
}

await migrate();
const { entries } = await list();
fill(games, textOption, ...entries.map(({ id, record }) => h("option", { value: id }, titleOf(new Tree(record)))));
gamesField.hidden = entries.length === 0;
sides.append(choice("You play", [["white", "White"], ["black", "Black"]], /** @type {Color} */ ("white"), (side) => begin({ side }).finally(drawChoices)));

const task = h("section", { class: "card stack task" }, heading, verdict, singleClicks(h("div", { class: "row even" }, ...Object.values(buttons), analyse)), comments, movesSoFar);
const choices = h("section", { class: "card stack" }, tally, sides, gamesField, h("div", { class: "row even" }, openOther, forget));
await arrive().catch(showError);
if (!rehearsal.state) await rehearsal.rest(insist);
mount(h("div", { class: "stage tasked" }, rehearsal.board.element, h("div", { class: "side" }, task, rehearsal.board.tips.element, choices)));
shortcuts({ n: nextLine, h: () => rehearsal.hint() });
