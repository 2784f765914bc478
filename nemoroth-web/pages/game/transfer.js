// Entries to and from PGN.

import { fragment } from "../lib/address.js";
import { ApiError, call } from "../lib/api.js";
import { isPassing } from "../lib/notice.js";
import { count, sentence } from "../lib/words.js";
import { covers, create } from "./entry.js";
import { isFlipped, list as listEntries, rememberPlace, store, versionsOf } from "./library.js";
import { playerFields, playersOf } from "./players.js";
import { copyOf, linkOf, reconcileAll, TAKEN_BACK } from "./reconcile.js";
import { clockCommand } from "./stamps.js";
import { Tree } from "./tree.js";

/** @import { GameRecord, Read } from "../lib/types.js" */
/** @import { Content, Entry } from "./entry.js" */
/** @import { Link, Verdict } from "./reconcile.js" */

/** This tag holds a played game's id and players, as an address would, so that it can be played on after an import. */
const PLAY_TAG = "NemorothPlay";
/** This one holds any entry's id, the side at the bottom, and the time of its last change, which orders the list. */
const ENTRY_TAG = "NemorothEntry";
const MOST_REMARKS = 5;

/**
 * @param {GameRecord} record
 * @returns {Promise<string>}
 */
const pgnOf = async (record) => (await call("write", record)).pgn;

/**
 * What to say of a game that is refused. Other errors end the whole task.
 * @param {unknown} error
 */
function refusal(error) {
  if (!(error instanceof ApiError) || isPassing(error)) throw error;
  return error.message;
}

/**
 * @param {Entry[]} chosen
 * @returns {Promise<{pgn: string, faults: string[]}>}
 */
export async function exported(chosen) {
  /** @type {[string[], string[]]} */
  const [texts, faults] = [[], []];
  for (const [index, entry] of chosen.entries()) {
    const { id, record, players, changed } = entry;
    const tags = [...record.tags, [ENTRY_TAG, fragment({ game: id, flip: isFlipped(entry) && 1, changed }).slice(1)]];
    if (players) tags.push([PLAY_TAG, fragment({ game: id, ...playerFields(players), side: players.side, heard: players.heard }).slice(1)]);
    try {
      texts.push(await pgnOf(/** @type {GameRecord} */ ({ ...record, tags })));
    } catch (error) {
      faults.push(`Game ${index + 1} is left out: ${sentence(refusal(error))}`);
    }
  }
  return { pgn: texts.join("\n"), faults };
}

/**
 * A game that was read, as an analysis.
 * @param {Read} read
 * @returns {Content}
 */
export function analysisOf({ record, review }) {
  const tree = new Tree(/** @type {GameRecord} */ (record));
  tree.tags.delete(PLAY_TAG);
  tree.tags.delete(ENTRY_TAG);
  return { page: "analysis", record: tree.flat(), review: review ?? undefined };
}

/**
 * A game that was read, with what its export says of its entry.
 * @param {Read} read
 */
function backupOf(read) {
  const tags = new Map(read.record?.tags);
  const played = tags.get(PLAY_TAG);
  const fields = new URLSearchParams([tags.get(ENTRY_TAG), played].filter(Boolean).join("&"));
  const link = linkOf({ ...analysisOf(read), ...(played && { page: "play", players: playersOf(fields) }) }, fields);
  const flipped = tags.has(ENTRY_TAG) ? fields.has("flip") : undefined;
  return { link, id: fields.get("game"), flipped, changed: Number(fields.get("changed")) };
}

/**
 * A played game follows the rule for links, as long as it is as bare as one. Otherwise one must have all of the other.
 * @param {Entry[]} versions
 * @param {Link} link
 * @returns {Verdict & {held?: Entry}}
 */
function judge(versions, link) {
  if (link.players && isBare(link)) return reconcileAll(versions, link);
  const later = versions.find((held) => covers(held, link));
  if (later) return { kind: "kept", content: later, held: later };
  const earlier = versions.find((held) => covers(link, held));
  return { kind: earlier ? "updated" : "apart", content: copyOf(link), held: earlier };
}

/**
 * Whether a game is one line, with no notes but those that Play writes.
 * @param {Content} content
 */
function isBare({ record: { nodes } }) {
  return nodes.every(({ parent, text, text_before, commands = [], clock, nags = [] }, index) => {
    const hasOwnWords = Boolean(text_before) || Boolean(text && !text.startsWith(TAKEN_BACK));
    const hasOwnCommands = commands.some((command) => clock === undefined || command !== clockCommand(clock));
    const hasOwnNotes = nags.length > 0 || hasOwnWords || hasOwnCommands;
    return !hasOwnNotes && (index === 0 || parent === index - 1);
  });
}

/**
 * @param {ReturnType<typeof backupOf>} backup
 * @param {number} usualTime stands in for a time that the file does not give
 * @returns {Promise<Verdict & {unsaved?: true}>}
 */
async function restore({ link, id, flipped, changed }, usualTime) {
  const versions = await versionsOf(id);
  const verdict = judge(versions, link);
  const { kind, content, held } = verdict;
  if (kind === "kept") return verdict;
  const time = changed > 0 && changed < usualTime ? changed : usualTime;
  const stored = await (held ? store({ ...held, ...content }, Math.max(time, held.changed)) : store(create(content, id), time));
  if (held) rememberPlace(stored.id, { at: undefined });
  else if (!stored.unsaved && flipped !== undefined) rememberPlace(stored.id, { flipped });
  const isSecond = !held && versions.length > 0;
  return { ...verdict, unsaved: stored.unsaved, news: isSecond ? "It differs from the one that you have, so both are kept." : verdict.news };
}

/**
 * Adds each game that the list does not have yet, updates those that have gone on, and says in words what became of them.
 * @param {Read} read
 */
export async function importAll(read) {
  const keyOf = async (/** @type {Content} */ { page, record }) => page + (await pgnOf(record).catch(refusal));
  const held = new Set();
  for (const entry of (await listEntries()).entries) held.add(await keyOf(entry));
  const list = read.record ? [{ text: "", error: null, warnings: read.warnings }] : read.list;
  const remarks = list.length < read.games ? [`Only the first ${count(list.length, "game")} were read.`] : [];
  const tally = { apart: 0, updated: 0, kept: 0 };
  const now = Date.now();
  for (const [index, { text, error, warnings }] of list.entries()) {
    /** @type {Read | string} */
    const game = error ?? (read.record ? read : await call("read", { text }).catch(refusal));
    if (typeof game === "string") {
      remarks.push(`Game ${index + 1} is left out: ${sentence(game)}`);
      continue;
    }
    const backup = backupOf(game);
    if (held.has(await keyOf(backup.link))) {
      tally.kept++;
      continue;
    }
    // The list shows the last changed first, and the file's first game is to come first.
    const { kind, news, leavesMoves, unsaved } = await restore(backup, now - index);
    if (unsaved) {
      remarks.unshift(`Game ${index + 1} and those after it could not be stored.`);
      break;
    }
    tally[kind]++;
    const said = kind === "kept" ? [leavesMoves && "It has moves that you have since taken back. Open it on Analysis to see them."] : [news, ...warnings];
    remarks.push(...said.flatMap((words) => (words ? `Game ${index + 1}: ${sentence(words)}` : [])));
  }
  const more = remarks.splice(MOST_REMARKS).length;
  const headline = [
    `Added ${count(tally.apart, "game")} to Games.`,
    tally.updated > 0 && `Brought ${tally.updated} up to date.`,
    tally.kept > 0 && `You already had ${tally.kept}.`,
  ].filter(Boolean).join(" ");
  return [headline, ...remarks, more > 0 && `And ${count(more, "more remark")}.`].filter(Boolean).join("\n");
}
