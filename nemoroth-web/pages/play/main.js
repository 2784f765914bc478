// The page for playing: against the engine, between two people, or with a friend by link.

import { ReasonView } from "../board/reason.js";
import { arrive } from "../game/arrival.js";
import { controls } from "../game/controls.js";
import { hasOthers, rememberPlace } from "../game/library.js";
import { contentOf, entryFields, lineFields } from "../game/links.js";
import { MoveList } from "../game/move-list.js";
import { Session } from "../game/session.js";
import { putTimeInAddress, share } from "../game/share.js";
import { addressOf } from "../lib/address.js";
import { call, insist, Latest } from "../lib/api.js";
import { confirm } from "../lib/dialog.js";
import { button, fill, h, icon, mount } from "../lib/dom.js";
import { sharedStore } from "../lib/saved.js";
import { capital, opposite } from "../lib/words.js";
import { Match } from "./match.js";
import { askForNewGame } from "./new-game.js";
import { Offer } from "./offer.js";
import { Panel } from "./panel.js";

/** @import { Players } from "../game/players.js" */

const GOAL = "There is no king. You win by leaving the other side with no legal turn, most often by trapping one piece near your Ghast.";

const arrival = await arrive("play");
const hasOtherGames = await hasOthers(arrival.entry);
const session = new Session(arrival);
const { board } = session;
const panel = new Panel();
/** @type {Match} */
const match = new Match(session, { change: draw, tick: () => panel.drawClocks(match) });
const offer = new Offer(session, match);
const hinting = new Latest();
const hintReason = new ReasonView(board);
hintReason.element.classList.add("card");

const undoButton = button("Undo", () => match.undo(), { icon: "undo", key: "u" });
const hintButton = button("Hint", hint, { icon: "hint", key: "h" });
const resignButton = button("Resign", askToResign, { icon: "flag" });
const newButton = button("New game", () => askForNewGame(undefined, start), { icon: "plus", key: "n" });
const analysisLink = h("a", { class: "button" });
const learnLink = h("a", { class: "button learn" }, icon("target"), "Learn from your mistakes");

function askToResign() {
  const { resigner, result } = match;
  if (result) return;
  confirm(`Resign as ${capital(resigner)}, so that ${capital(opposite(resigner))} wins?`, "Resign", () => match.resign(resigner));
}

async function hint() {
  const { view } = session;
  if (hintButton.ariaDisabled === "true") return;
  rememberPlace(session.entry.id, { hinted: true });
  board.hint({ words: "Looking…" });
  const signal = hinting.start();
  hintReason.clear();
  const reason = await call("reason", { ...view.game, seconds: 0.4 }, { signal }).catch((error) => {
    if (!signal.aborted) board.hint();
    throw error;
  });
  const turn = view.legal.find((one) => one.move === reason.best);
  board.hint({ move: reason.best, words: `Try ${turn?.algebraic}${turn?.from === turn?.to ? ", a scream" : ""}.` });
  await hintReason.show(view.game, reason);
  hintReason.picture(0);
}

/**
 * @param {string} fen
 * @param {Players} players
 */
async function start(fen, players) {
  await session.open(await contentOf("play", { fen, players }, call), players.side === "black");
}

function draw() {
  const { entry, tree, node } = session;
  const isOver = Boolean(match.result);
  const { flipped } = board.grid;
  panel.draw(match, flipped, addressOf("play", entryFields(entry, tree, match.end)));
  offer.draw();
  // Not `disabled`, which would drop the keyboard's focus.
  undoButton.ariaDisabled = String(!match.canUndo);
  hintButton.ariaDisabled = String(isOver || Boolean(match.obstacle));
  resignButton.ariaDisabled = String(isOver);
  newButton.classList.toggle("primary", isOver);
  analysisLink.href = addressOf("analysis", { ...lineFields(entry, tree, node), flip: flipped && 1, review: isOver && 1 });
  learnLink.hidden = !isOver;
  learnLink.href = addressOf("analysis", { ...lineFields(entry, tree, node), flip: flipped && 1, review: 1, learn: match.players.side });
  fill(analysisLink, icon(isOver ? "graph" : "analyse"), isOver ? "Review" : "Analyse");
}

session.on(["step", "flip"], draw);
session.on(["step"], () => {
  hinting.cancel();
  hintReason.clear();
});

const isFirstVisit = !hasOtherGames && !sharedStore.read("lessons");
const welcome = isFirstVisit && h("aside", { class: "tips" },
  h("p", {}, h("b", {}, "New to Nemoroth? "), GOAL),
  h("a", { class: "button primary", href: addressOf("learn") }, "Learn"));
session.on(["edit"], () => welcome && match.end.ply > 2 && welcome.remove());

const moves = new MoveList(session, `${isFirstVisit ? "" : GOAL} Click a piece to see what it does. Click or drag to move.`);
const bar = controls(session, [
  ["u", "Undo", () => match.undo()],
  ["h", "Hint", hint],
  ["n", "New game", () => newButton.click()],
]);
const side = h(
  "div",
  { class: "side" },
  hintReason.element,
  welcome,
  board.tips.element,
  panel.invitation,
  offer.element,
  h("section", { class: "card sheet", "aria-label": "Game" }, panel.above, moves.element, panel.verdict, learnLink, panel.below),
  bar,
  h("div", { class: "actions" }, undoButton, hintButton, resignButton, newButton, analysisLink, button("Share", () => share(session), { icon: "copy" })),
);
mount(h("div", { class: "stage game" }, board.element, side));
session.start(arrival.news);
// The window loses the focus when its user goes to the address bar.
addEventListener("blur", () => putTimeInAddress(session));

const { address } = arrival;
if (address?.has("new")) {
  const game = { fen: address.get("fen"), moves: address.get("moves")?.split(",").filter(Boolean) };
  askForNewGame({ view: await insist("position", game), flipped: address.has("flip") }, start);
}
