// Which entry a page opens with. `reconcile.js` decides what a link does to an entry that has its game.

import { addressOf, keptWithAddress, readAddress } from "../lib/address.js";
import { insist } from "../lib/api.js";
import { showError, showNotice } from "../lib/notice.js";
import { create, isBlank } from "./entry.js";
import { find, isFlipped, list, placeIn, rememberPlace, store, versionsOf } from "./library.js";
import { contentOf, readLink, TAG_FIELDS } from "./links.js";
import { lastShown, migrate, migrateHistory } from "./migration.js";
import { COLORS, numbersIn, playerFields, USUAL_PLAYERS } from "./players.js";
import { withReadings } from "./readings.js";
import { mainLine, reconcileAll } from "./reconcile.js";
import { FREE_PLIES, stampedSeconds } from "./stamps.js";
import { endOf, placeOf, Tree } from "./tree.js";

/** @import { View } from "../lib/types.js" */
/** @import { Content, Entry, Page } from "./entry.js" */
/** @import { Link } from "./reconcile.js" */

/** @typedef {{entry: Entry, at?: string[], ply?: number, flipped?: boolean, news?: string}} Choice `at` is the main line's end by default, and `ply` a place on the way there */
/** @typedef {Choice & {view: View, address?: URLSearchParams}} Arrival `address` is given if the page did not write it */

/**
 * Whether a link's moves are a whole line of an entry.
 * @param {Content} entry
 * @param {Content} link
 */
function hasLine(entry, link) {
  const line = mainLine(link).map((node) => node.move);
  const node = new Tree(entry.record).find(line);
  return entry.record.fen === link.record.fen && node.ply === line.length && node.children.length === 0;
}

/**
 * Whether a link that names no entry says nothing that this one does not.
 * @param {Entry} entry
 * @param {Content} link
 */
function isTwin(entry, link) {
  if (entry.page !== link.page || entry.players?.friend || !hasLine(entry, link)) return false;
  if (entry.players && link.players) return JSON.stringify(playerFields(entry.players)) === JSON.stringify(playerFields(link.players));
  const own = new Tree(entry.record);
  const given = new Tree(link.record);
  return Object.values(TAG_FIELDS).every((name) => !given.tag(name) || given.tag(name) === own.tag(name));
}

/**
 * An entry where the user left it.
 * @param {Entry} entry
 * @returns {Choice}
 */
const resumed = (entry) => ({ entry, at: placeIn(entry.id).at, flipped: isFlipped(entry) });

/**
 * The place and the side that an address asks for.
 * @param {URLSearchParams} address
 */
function lookOf(address) {
  const moves = address.get("moves")?.split(",").filter(Boolean) ?? [];
  return { at: moves, ply: Number(address.get("ply") ?? moves.length), flipped: address.has("flip") };
}

/**
 * Puts the seconds that a link's running turn has taken on the entry's clock, and says if the link lacks the times.
 * @param {Entry} entry
 * @param {Link} link
 * @param {number | undefined} spent
 */
function takeTime(entry, link, spent) {
  const ply = mainLine(entry).length;
  if (!entry.players?.clock || ply !== mainLine(link).length) return undefined;
  const { clock } = placeIn(entry.id);
  if (spent && !(clock?.ply === ply && clock.spent > spent)) rememberPlace(entry.id, { clock: { ply, spent } });
  const tree = new Tree(entry.record);
  const isOver = tree.tag("Result") !== undefined;
  const lacksTimes = ply > FREE_PLIES && COLORS.every((color) => stampedSeconds(tree, color) === undefined);
  return lacksTimes && !isOver ? "This link does not say how much time was left, so both clocks start full." : undefined;
}

/**
 * Says what became of a link. Moves that the entry did not take can still be opened.
 * @param {{news?: string, leavesMoves?: boolean}} verdict
 * @param {URLSearchParams} address
 */
function tell({ news, leavesMoves }, address) {
  const line = { fen: address.get("fen"), moves: address.get("moves") };
  if (news) showNotice("news", news, leavesMoves ? { "Analyse the link's moves": () => location.assign(addressOf("analysis", line)) } : {});
}

/**
 * The entry for an address that this page did not write, or whose entry is gone.
 * @param {Page} page
 * @param {URLSearchParams} address
 * @param {boolean} isOwn
 * @returns {Promise<Choice>}
 */
async function follow(page, address, isOwn) {
  const id = address.get("game");
  const link = await readLink(page, address);
  const [spent] = numbersIn(address, "spent", /^\d{1,7}$/) ?? [];
  const versions = await versionsOf(id);
  const verdict = reconcileAll(versions, link);
  const { held, content } = verdict;
  if (held) {
    const entry = await store({ ...held, ...content });
    takeTime(entry, link, spent);
    tell(verdict, address);
    return page === "play" ? { entry, flipped: isFlipped(held) } : { entry, ...lookOf(address) };
  }

  const look = link.players?.friend ? { flipped: link.players.side === "black" } : lookOf(address);
  // The analysis of a played game is a copy, so that it cannot alter the game.
  const played = page === "analysis" ? versions.find((entry) => entry.page === "play") : undefined;
  const twin = !isOwn && (!id || played) && (await list()).entries.find((entry) => isTwin(entry, link));
  if (twin) return { entry: twin, ...look };
  const fresh = played ? create(hasLine(played, link) ? { ...content, record: played.record } : content) : create(content, id);
  // A game that was deleted comes back only if it is changed.
  if (isOwn && versions.length === 0) return { entry: fresh, ...look };

  const last = await find(lastShown(page).get());
  const entry = await store(fresh);
  const invited = link.players?.friend && "A friend invites you to play. After each move, send them the address that this page offers.";
  const isSecond = last && !isBlank(last) && "This is a new entry. Your earlier one is in Games.";
  tell({ news: [verdict.news, takeTime(entry, link, spent)].filter(Boolean).join(" ") }, address);
  return { entry, ...look, news: (!verdict.news && (invited || isSecond)) || undefined };
}

/**
 * @param {Page} page
 * @param {URLSearchParams} address
 * @returns {Promise<Choice>}
 */
async function choose(page, address) {
  /** @type {{revision: string, at?: string[], unsaved?: Entry} | undefined} */
  const own = keptWithAddress();
  const held = await (own?.unsaved ? store(own.unsaved) : find(address.get("game")));
  if (held?.page === page && own) {
    const look = lookOf(address);
    if (own.unsaved || own.revision === held.revision) return { entry: held, ...look, at: own.at ?? look.at };
    // Back may lead to an address that the game has since outgrown.
    return { ...resumed(held), ...(page === "play" && { at: undefined }) };
  }
  const onlyNames = address.has("game") && !["moves", "fen", "side", "friend", ...Object.keys(TAG_FIELDS)].some((field) => address.has(field));
  if (onlyNames && held?.page === page) return resumed(held);
  if (onlyNames && !held && !own) {
    throw new Error("this address only names a game, and this browser does not have it. It may be deleted, or kept in another browser, where Share gives an address with the moves");
  }
  return follow(page, address, Boolean(own));
}

/**
 * @param {Choice} choice
 * @returns {Promise<Arrival>}
 */
async function withView(choice) {
  const tree = new Tree(choice.entry.record);
  // The whole line is found first, since only its later moves may tell which twin is meant.
  const end = choice.at ? tree.find(choice.at) : endOf(tree.root);
  const node = tree.find(placeOf(end).slice(0, choice.ply));
  const [entry, view] = await Promise.all([withReadings(choice.entry, insist), insist("position", tree.game(node))]);
  return { ...choice, entry, at: placeOf(node), view };
}

/**
 * The entry of the address, or else the last one, or else a new one.
 * @param {Page} page
 * @returns {Promise<Arrival>}
 */
export async function arrive(page) {
  const unmigrated = (await migrate())[page];
  /** @type {URLSearchParams | undefined} */
  let address;
  try {
    const earlier = await migrateHistory(page);
    const fields = readAddress();
    if (earlier) return await withView(resumed(earlier));
    address = fields && !keptWithAddress() ? fields : undefined;
    // A new game is only offered, and the last one stays until the user starts it.
    if (fields && !(page === "play" && fields.has("new"))) return { ...(await withView(await choose(page, fields))), address };
  } catch (error) {
    address = undefined;
    showError(error);
  }
  const last = unmigrated ?? (await find(lastShown(page).get()));
  const arrival = last && (await withView(resumed(last)).catch(showError));
  const blank = async () => store(create(await contentOf(page, page === "play" ? { players: USUAL_PLAYERS } : {})));
  return { ...(arrival || (await withView({ entry: await blank() }))), address };
}
