// Which entry a page opens with. An address never replaces an entry: it opens one, continues a
// friend's game, or makes a new one.

import { keptWithAddress, readAddress } from "../lib/address.js";
import { insist } from "../lib/api.js";
import { showError } from "../lib/notice.js";
import { create, entries, find, placeIn, store } from "./library.js";
import { contentOf, linkedContent, TAG_FIELDS } from "./links.js";
import { lastShown, migrateHistory, migrateSlots } from "./migration.js";
import { playerFields, sign, USUAL_PLAYERS } from "./players.js";
import { endOf, extend, pathTo, placeOf, Tree } from "./tree.js";

/** @import { View } from "../lib/types.js" */
/** @import { Content, Entry, Page } from "./library.js" */

/** @typedef {{entry: Entry, at?: string[], flipped?: boolean, news?: string}} Choice `at` is the main line's end by default */
/** @typedef {Choice & {view: View, address?: URLSearchParams}} Arrival `address` is given if the page did not write it */

/** @param {Content} content */
const mainLine = ({ record }) => pathTo(endOf(new Tree(record).root));

/**
 * The node at which an entry has the whole line of a link.
 * @param {Content} entry
 * @param {Content} linked
 */
function endWithin(entry, linked) {
  const line = mainLine(linked).map((node) => node.move);
  const node = new Tree(entry.record).find(line);
  return entry.record.fen === linked.record.fen && node.ply === line.length ? node : undefined;
}

/**
 * Whether a link says nothing that an entry does not.
 * @param {Entry} entry
 * @param {Content} linked
 */
function isTwin(entry, linked) {
  if (entry.page !== linked.page || entry.players?.friend || endWithin(entry, linked)?.children.length !== 0) return false;
  if (entry.players && linked.players) return JSON.stringify(playerFields(entry.players)) === JSON.stringify(playerFields(linked.players));
  const [own, given] = [new Tree(entry.record), new Tree(linked.record)];
  return Object.values(TAG_FIELDS).every((name) => !given.tag(name) || given.tag(name) === own.tag(name));
}

/**
 * A game with a friend, with the moves or the resignation that the friend's link adds.
 * @param {Entry} entry
 * @param {Content} linked
 */
function continued(entry, linked) {
  const { players } = entry;
  // A link that was cut short names no sender, but the entry knows who plays.
  if (!players?.friend || !linked.players || !endWithin(linked, entry)) return undefined;
  const tree = new Tree(entry.record);
  const isLonger = extend(tree.root, mainLine(linked)).ply > mainLine(entry).length;
  // A resignation is no reason to drop a move that was made meanwhile, nor the reverse.
  if (isLonger && players.resigned === players.side) return undefined;
  const next = { ...players, resigned: linked.players.resigned ?? (isLonger ? null : players.resigned) };
  sign(tree, next);
  return store({ ...entry, record: tree.flat(), players: next });
}

/**
 * An entry where the user left it.
 * @param {Entry} entry
 * @returns {Choice}
 */
const resumed = (entry) => ({ entry, ...placeIn(entry.id) });

/**
 * @param {Page} page
 * @param {URLSearchParams} address
 * @returns {Promise<Choice>}
 */
async function choose(page, address) {
  /** @type {{revision: string, at?: string[], unsaved?: Entry} | undefined} */
  const own = keptWithAddress();
  const [id, moves] = [address.get("game"), address.get("moves")?.split(",").filter(Boolean) ?? []];
  const held = own?.unsaved ? store(own.unsaved) : find(id);
  const flipped = address.has("flip");
  if (held?.page === page && own) {
    // Back may lead to an address that the game has since outgrown.
    const isCurrent = own.unsaved || own.revision === held.revision;
    return isCurrent ? { entry: held, at: own.at ?? moves.slice(0, Number(address.get("ply") ?? moves.length)), flipped } : resumed(held);
  }
  if (held?.page === page && !address.has("moves") && !address.has("fen") && !address.has("friend")) return resumed(held);

  const linked = await linkedContent(page, address);
  const at = mainLine(linked).map((node) => node.move).slice(0, Number(address.get("ply") ?? moves.length));
  const isKnown = held && endWithin(held, linked);
  const replied = held && continued(held, linked);
  if (replied) return { entry: replied, flipped: replied.players?.side === "black" };
  if (isKnown && held.page === page) return page === "play" ? { ...resumed(held), at: undefined } : { entry: held, at, flipped };

  const look = linked.players?.friend ? { flipped: linked.players.side === "black" } : { at, flipped };
  const twin = entries().find((entry) => isTwin(entry, linked));
  if (twin && !own) return { entry: twin, ...look };
  // The analysis of a played game is a copy, so that it cannot alter the game.
  const entry = create(isKnown && page === "analysis" && isKnown.children.length === 0 ? { ...linked, record: held.record } : linked, id);
  // A game that was deleted comes back only if it is changed.
  if (own) return { entry, ...look };
  const differs = held?.page === page && "This link's moves differ from those that you have, so it is a new entry. Yours is in Games.";
  const hasOther = entries().some((other) => other.id === lastShown(page).get());
  const invited = linked.players?.friend && "A friend invites you to play. After each move, send them the address that this page offers.";
  return { entry: store(entry), ...look, news: differs || invited || (hasOther ? "This is a new entry. Your earlier one is in Games." : undefined) };
}

/**
 * @param {Choice} choice
 * @returns {Promise<Arrival>}
 */
async function withView(choice) {
  const tree = new Tree(choice.entry.record);
  const node = choice.at ? tree.find(choice.at) : endOf(tree.root);
  return { ...choice, at: placeOf(node), view: await insist("position", tree.game(node)) };
}

/**
 * The entry of the address, or else the last one, or else a new one.
 * @param {Page} page
 * @returns {Promise<Arrival>}
 */
export async function arrive(page) {
  const unmigrated = migrateSlots()[page];
  /** @type {URLSearchParams | undefined} */
  let address;
  try {
    const [earlier, fields] = [migrateHistory(page), readAddress()];
    if (earlier) return await withView(resumed(earlier));
    address = fields && !keptWithAddress() ? fields : undefined;
    // A new game is only offered, and the last one stays until the user starts it.
    if (fields && !(page === "play" && fields.has("new"))) return { ...(await withView(await choose(page, fields))), address };
  } catch (error) {
    address = undefined;
    showError(error);
  }
  const last = unmigrated ?? find(lastShown(page).get());
  const arrival = last && (await withView(resumed(last)).catch(showError));
  const blank = async () => store(create(await contentOf(page, page === "play" ? { players: USUAL_PLAYERS } : {})));
  return { ...(arrival || (await withView({ entry: await blank() }))), address };
}
