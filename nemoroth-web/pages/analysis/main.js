// The analysis board.

import { arrive } from "../game/arrival.js";
import { controls } from "../game/controls.js";
import { contentOf } from "../game/links.js";
import { MoveList } from "../game/move-list.js";
import { Opener } from "../game/open.js";
import { Session } from "../game/session.js";
import { share } from "../game/share.js";
import { followCommentArrows, variationKeys } from "../game/stepping.js";
import { addressOf } from "../lib/address.js";
import { call } from "../lib/api.js";
import { button, h, icon, mount } from "../lib/dom.js";
import { column } from "./column.js";
import { annotate } from "./comment.js";
import { deleteMove, makeMainLine, sheetHeader } from "./editing.js";
import { EnginePanel } from "./engine.js";
import { ExplorerPanel } from "./explorer.js";
import { Menu } from "./menu.js";
import { ReviewPanel } from "./review.js";
import { SolverPanel } from "./solver.js";
import { Tabs } from "./tabs.js";
import { WhyPanel } from "./why.js";

const arrival = await arrive("analysis");
const session = new Session(arrival);
const { board } = session;
const engine = new EnginePanel(session);
const tabs = new Tabs();
const giveWay = (/** @type {Promise<unknown>} */ work) => engine.restDuring(work);
/** @type {ReviewPanel} */
const review = new ReviewPanel(session, giveWay, () => tabs.selected ?? tabs.select(review));
const solver = new SolverPanel(session, giveWay);
const why = new WhyPanel(session, giveWay);
const explorer = new ExplorerPanel(session, () => tabs.select(solver));
/** Each gets a tab, in this order. */
const tools = [review, explorer, solver, why];
const opener = new Opener({ open: (content) => session.open(content) });
const moves = new MoveList(session, "Move for either side, or paste a FEN or a game anywhere on this page.");

const editLink = h("a", { class: "button" }, icon("edit"), "Edit position");
const playLink = h("a", { class: "button" }, icon("play"), "Play from here");
const drillLink = h("a", { class: "button" }, icon("target"), "Drill these lines");

const startAfresh = async () => session.open(await contentOf("analysis", {}, call));
const menu = new Menu([button("New", startAfresh, { icon: "plus" }), button("Open", () => opener.show(), { icon: "open" }), editLink, playLink, drillLink]);

/** @param {SolverPanel | WhyPanel} tool */
const ask = (tool) => (tabs.selected === tool ? tool.ask() : tabs.select(tool));

const bar = controls(session, [
  ...variationKeys(session),
  [" ", "Play the best move", () => engine.best && board.attempt(engine.best)],
  ["e", "Engine on or off", () => engine.toggle()],
  ["s", "Solve", () => ask(solver)],
  ["w", "Why? Threats, doomed pieces and reasons", () => ask(why)],
  ["b", "Opening book", () => tabs.toggle(explorer)],
  ["c", "Comment", () => annotate(session)],
  ["p", "Make this the main line", () => makeMainLine(session)],
  ["Delete", "Delete from here", () => deleteMove(session)],
]);
bar.append(menu.button, menu.list);

session.on(["step", "flip"], () => {
  const position = { fen: session.view.fen, flip: board.grid.flipped && 1 };
  editLink.href = addressOf("editor", position);
  playLink.href = addressOf("play", { ...position, new: 1 });
  drillLink.href = addressOf("drill", { game: session.entry.id, side: board.grid.flipped && "black" });
  engine.gauge.element.classList.toggle("flipped", board.grid.flipped);
});

followCommentArrows(session);

const header = sheetHeader(session);
header.append(button("Share", () => share(session), { icon: "copy", bare: true }));
const side = column({ engine, header, moves: moves.element, tips: board.tips.element, bar, menu, tabs, tools });
if (explorer.wasOpen) tabs.select(explorer);
mount(h("div", { class: "stage game" }, h("div", { class: "gauged" }, engine.gauge.element, board.element), side));
session.start(arrival.news);
if (arrival.address?.has("review")) {
  tabs.select(review);
  const hasMoves = session.tree.root.children.length > 0;
  if (hasMoves && arrival.address.has("learn")) review.learn(arrival.address.get("learn"));
  else if (hasMoves && !review.current) review.start();
}
