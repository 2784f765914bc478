// The list of the user's games and analyses.

import { askForDetails, pairing, titleOf } from "../game/details.js";
import { discard, find, isFlipped, list as listEntries, onChangeElsewhere, store } from "../game/library.js";
import { migrate } from "../game/migration.js";
import { Opener } from "../game/open.js";
import { thumbnail } from "../game/picture.js";
import { exported } from "../game/transfer.js";
import { endOf, Tree } from "../game/tree.js";
import { addressOf } from "../lib/address.js";
import { confirm } from "../lib/dialog.js";
import { button, fill, h, mount } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { showNotice } from "../lib/notice.js";
import { Queue } from "../lib/queue.js";
import { rulesName } from "../lib/rules.js";
import { capital, count } from "../lib/words.js";

/** @import { Entry } from "../game/entry.js" */
/** @import { Players } from "../game/players.js" */

/** A FEN has its rule options here, if it has any. */
const RULES_FIELD = 4;

const list = h("ul", { class: "entries" });
const summary = h("p", { class: "muted" });
const exportButton = button("Export all", async () => save((await listEntries()).entries, "nemoroth-games.pgn"), { icon: "save" });
const opener = new Opener({ imported: draw });
const drawings = new Queue();
let isDrawingDue = false;

/**
 * @param {Entry[]} chosen
 * @param {string} name
 */
async function save(chosen, name) {
  const { pgn, faults } = await exported(chosen);
  if (pgn) download(name, pgn);
  if (faults.length > 0) showNotice("error", faults.join("\n"));
}

/** @param {Entry} entry */
function rename(entry) {
  askForDetails(new Tree(entry.record), Boolean(entry.players), async (change) => {
    const latest = (await find(entry.id)) ?? entry;
    const tree = new Tree(latest.record);
    change(tree);
    await store({ ...latest, record: tree.flat() });
    await draw();
  });
}

/**
 * @param {Entry} entry
 * @param {string} title
 */
function remove(entry, title) {
  confirm(`Delete “${title}”?`, "Delete", async () => {
    const latest = await discard(entry);
    await draw();
    showNotice("news", `Deleted “${title}”.`, { Undo: () => store(latest, latest.changed).then(draw) });
  });
}

/** @param {Entry} entry */
function kindOf({ players, review }) {
  if (!players) return review ? "Reviewed" : "Analysis";
  return players.friend ? "With a friend" : players.side === "both" ? "Two people" : "Against the engine";
}

/**
 * @param {Tree} tree
 * @param {Players} players
 */
function whoseTurn(tree, { side, friend }) {
  const { color } = tree.turnOf(endOf(tree.root).ply + 1);
  if (side === "both") return `${capital(color)} to move`;
  if (side === color) return "Your move";
  return friend ? "Your friend's move" : "The engine's move";
}

/**
 * "Strict flight · 5 min + 3 s"
 * @param {Entry} entry
 */
function termsOf({ record, players }) {
  const rules = record.fen.split(" ")[RULES_FIELD];
  const name = rules ? capital(rulesName(rules)) : "Standard rules";
  if (!players?.clock) return name;
  const { base, increment } = players.clock;
  return `${name} · ${base % 60 === 0 ? `${base / 60} min` : `${base} s`}${increment > 0 ? ` + ${increment} s` : ""}`;
}

/** @param {Entry} entry */
function card(entry) {
  const tree = new Tree(entry.record);
  const end = endOf(tree.root);
  const players = pairing((name) => tree.tag(name));
  const title = titleOf(tree);
  const result = (tree.tag("Result") ?? tree.resultOnBoard()).replace("-", "–").replace("*", entry.players ? whoseTurn(tree, entry.players) : "");
  const date = tree.tag("Date") ?? new Date(entry.changed).toLocaleDateString("sv").replaceAll("-", ".");
  const words = h("div", {},
    h("b", {}, title),
    title !== players && players && h("span", {}, players),
    result && h("strong", {}, result),
    h("small", {}, [kindOf(entry), count(Math.ceil(end.ply / 2), "move"), date].join(" · ")),
    h("small", {}, termsOf(entry)));
  return h("li", { class: "card entry" },
    h("a", { href: addressOf(entry.page, { game: entry.id }) }, thumbnail(tree.game(end), isFlipped(entry)), words),
    h("div", { class: "tools", role: "group", "aria-label": title },
      button("Rename", () => rename(entry), { icon: "edit", bare: true }),
      button("Save PGN", () => save([entry], "nemoroth.pgn"), { icon: "save", bare: true }),
      button("Delete", () => remove(entry, title), { icon: "trash", bare: true })));
}

/** An import in another tab changes many entries, and one more drawing catches up with them all. */
function drawSoon() {
  if (isDrawingDue) return;
  isDrawingDue = true;
  drawings.run(() => {
    isDrawingDue = false;
    return draw();
  });
}

async function draw() {
  const { entries: all, unreadable } = await listEntries();
  fill(list, ...all.map(card));
  fill(summary,
    all.length > 0 ? `${count(all.length, "game")}, kept in this browser only. Export them to have a copy.` : "No games yet. What you play, analyse or import is kept here.",
    unreadable > 0 && ` Not shown, being damaged or from a later release: ${unreadable}.`);
  exportButton.disabled = all.length === 0;
}

await migrate();
onChangeElsewhere(drawSoon);
const head = h("header", { class: "row" }, h("div", {}, h("h2", {}, "Your games"), summary), button("Import", () => opener.show(), { icon: "open" }), exportButton);
mount(h("div", { class: "library stack" }, head, list));
await draw();
