// <nemoroth-practice>: the Practice page's game, without its setup.

import { ApiError, call } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { messageOf } from "../lib/notice.js";
import { passingSetting } from "../lib/saved.js";
import { attackers, defenders, key } from "../practice/artwork.js";
import { Game, gameKeys } from "../practice/game.js";
import { verdict } from "../practice/report.js";
import { readRules } from "../practice/rules.js";
import { TableMaker } from "../practice/table.js";
import { blaming } from "./attributes.js";
import { drawWith, readPictures } from "./pictures.js";

/** @import { Material, Stats, Terms } from "../practice/types.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { Box } from "./box.js" */
/** @import { Wish } from "./embed.js" */

/**
 * @param {Attributes} attributes
 * @returns {Terms}
 */
function termsOf(attributes) {
  const length = attributes.matching("mate_in", /^([1-9]\d{0,3}|longest)$/, "a number of moves from 1, or longest");
  const side = attributes.matching("side", /^(white|black)$/, "white or black") === "black" ? "black" : "white";
  return { side, mate_in: Number(length) || undefined, longest: length === "longest", fifty_move_rule: !attributes.flag("no_fifty_move") };
}

/**
 * Adds one field at a time, so that a refusal names the attribute that caused it.
 * @param {Material} material
 */
async function check(material) {
  const fields = Object.entries(material);
  for (const [index, [name]] of fields.entries()) await blaming(name, call("endgame-list", Object.fromEntries(fields.slice(0, index + 1))));
}

/**
 * @param {Box} box
 * @param {Game} game
 * @param {Stats} stats
 */
function showBoard(box, game, stats) {
  /** @param {Promise<void>} work */
  const reporting = (work) => work.catch((error) => (error instanceof ApiError ? game.board.caption.refuse(error.message) : Promise.reject(error)));
  const another = () => reporting(game.open());
  const restart = button("Restart", () => reporting(game.restart()), { icon: "restart", bare: true });
  const starts = h("div", { class: "row even" }, button("New position", another, { icon: "plus", key: "n" }), restart, game.flipButton);
  box.showBoard({
    label: `Checkmate practice: ${attackers(stats)} against ${defenders(stats)}`,
    board: game.board.element,
    side: [game.heading, game.status, game.helps, starts, game.record],
    keys: { ...gameKeys(() => game), n: another },
  });
}

/**
 * @param {Box} box
 * @param {Attributes} attributes
 * @param {Wish} wish
 */
export async function showPractice(box, attributes, { base }) {
  const pieces = attributes.text("pieces");
  const rules = readRules((name, isFlag) => (isFlag ? String(attributes.flag(name)) : attributes.text(name)));
  const material = { pieces: [pieces ?? ""], board: attributes.text("board") ?? "8x8", ...rules };
  const terms = termsOf(attributes);
  const fen = attributes.text("fen");
  const pictureList = attributes.text("pictures") ?? "";
  box.warn(attributes.unknown());
  if (!pieces) throw new Error('“pieces” is missing; write, for example, pieces="champion" or pieces="Q vs R"');
  await check(material);
  const pictures = await readPictures(pictureList, base);

  /** @param {Stats} stats */
  async function play(stats) {
    if (!fen && !stats.longest_mate) return box.showInstead(verdict(stats, material).banner);
    const draw = drawWith(pictures, stats, (warning) => box.warn([warning]));
    /** @type {typeof call} */
    const insist = (...request) => call(...request).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      return new Promise((retry) => game.board.caption.say([messageOf(error)], [button("Try again", retry)])).then(() => insist(...request));
    });
    const game = new Game({ ...material, ...terms }, stats, { draw, keep: passingSetting, insist, change() {} });
    box.signal.addEventListener("abort", () => game.close());
    await blaming(fen ? "fen" : "mate_in", game.open({ fen }), fen && key(stats) && `; here ${key(stats)}`);
    showBoard(box, game, stats);
  }

  if (box.signal.aborted) return;
  const maker = new TableMaker();
  box.signal.addEventListener("abort", () => maker.cancel());
  box.showInstead(maker.element);
  await maker.make(material, (stats) => box.attempt(() => play(stats)));
}
