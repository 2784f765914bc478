// What a link to a game does to the entry that holds it. The rule:
//
// - The entry takes all that is news in the link: moves, a result, a correction.
// - Links may arrive in any order. Of two from one sender, the later has more takebacks, or else more moves.
// - A link takes away nothing that the entry's owner did. The one exception makes two friends' entries agree: a move
//   that has been answered stands, even against its own correction.
// - If the two cannot be one game, the link is another entry.
// - Whatever is changed or not taken is said.

import { capital, count, opposite } from "../lib/words.js";
import { COLORS, sign, usualName } from "./players.js";
import { endOf, extend, pathTo, readingsOf, setComments, Tree } from "./tree.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Content } from "./entry.js" */
/** @import { Players } from "./players.js" */
/** @import { TreeNode } from "./tree.js" */

/**
 * A game as an address or an exported file gives it. `sender` is given in a game between friends, and `undos` counts the
 * sender's takebacks. `namesPlayers` is false for an address that was cut short.
 * @typedef {Content & {sender?: Color, undos: number, namesPlayers: boolean}} Link
 */

/**
 * `kept`: the game stays as it is. `updated`: it has taken the link's news. `apart`: the link is to be another entry.
 * `content` is to be stored in any case. `leavesMoves` says that the link has moves which `content` lacks.
 * @typedef {{kind: "kept" | "updated" | "apart", content: Content, news?: string, leavesMoves?: boolean}} Verdict
 */

/**
 * Where two main lines part: `last` is the entry's last shared node, and `ours` and `theirs` are what follows in it and in the link.
 * @typedef {{tree: Tree, last: TreeNode, ours: TreeNode[], theirs: TreeNode[]}} Fork
 */

const EARLIER = "This link is from earlier in the game, so nothing has changed.";
/** The moves that a correction has replaced stay in a comment that starts so. */
export const TAKEN_BACK = "Taken back:";
const NAME_TAGS = ["Event", "White", "Black"];

/**
 * @param {Content} content
 * @param {URLSearchParams} fields
 * @returns {Link}
 */
export function linkOf(content, fields) {
  const sender = COLORS.find((color) => color === fields.get("friend"));
  return { ...content, sender, undos: Number(fields.get("undos")), namesPlayers: fields.has("side") || fields.has("friend") };
}

/** @param {Content} content */
export const mainLine = ({ record }) => pathTo(endOf(new Tree(record).root));

/**
 * A link as an entry of its own. It remembers what it was sent, which tells the sender's moves from its owner's.
 * @param {Link} link
 * @returns {Content}
 */
export function copyOf(link) {
  const { page, record, players, review } = link;
  if (!players || players.friend) return { page, record, players, review };
  return { page, record, review, players: { ...players, received: receiptFor(link) } };
}

/** @param {Link} link */
const receiptFor = (link) => ({ moves: mainLine(link).map((node) => node.move).join(), resigned: link.players?.resigned ?? null, undos: link.undos });

/**
 * @param {Link} link
 * @param {string} cause
 * @returns {Verdict}
 */
const apart = (link, cause) => ({ kind: "apart", content: copyOf(link), news: `${cause}, so it is a new entry. Yours is in Games.` });

/**
 * @param {Content} entry
 * @param {Link} link
 * @returns {Fork}
 */
function forkOf(entry, link) {
  const tree = new Tree(entry.record);
  const own = pathTo(endOf(tree.root));
  const given = mainLine(link);
  const parting = own.findIndex((node, index) => node.move !== given[index]?.move);
  const shared = parting < 0 ? own.length : parting;
  return { tree, last: own[shared - 1] ?? tree.root, ours: own.slice(shared), theirs: given.slice(shared) };
}

/**
 * "2. Gf3 Gd4"
 * @param {Tree} tree
 * @param {TreeNode[]} line
 */
const written = (tree, line) => line.map(({ ply, algebraic }, index) => `${tree.prefix(ply, index === 0)} ${algebraic}`.trim()).join(" ");

/**
 * Puts the link's moves, with their times, in the place of the entry's.
 * @param {Fork} fork
 */
function takeMoves({ last, theirs }) {
  last.children = [];
  let node = last;
  for (const given of theirs) node = Object.assign(extend(node, [given]), { comments: given.comments }, readingsOf(given));
}

/**
 * Takes the tags that the entry leaves open, and says which others differ.
 * @param {Tree} tree
 * @param {Link} link
 * @param {string[]} names
 * @param {Players} [players] whose usual names count as open
 */
function takeTags(tree, link, names, players) {
  const given = new Tree(link.record);
  const usual = [players, link.players].flatMap((some) => (some ? COLORS.map((color) => usualName(some, color)) : []));
  return names.flatMap((name) => {
    const own = tree.tag(name);
    const value = given.tag(name);
    if (!value || value === own || usual.includes(value)) return [];
    if (own && !usual.includes(own)) return [`It gives ${name} as “${value}”, but your “${own}” stays.`];
    tree.tags.set(name, value);
    return [`${name} is now “${value}”.`];
  });
}

/**
 * @param {Content} entry
 * @param {Tree} tree the entry's, as it is to be
 * @param {Players | undefined} players
 * @param {(string | false | undefined)[]} sentences
 * @returns {Verdict}
 */
function conclude(entry, tree, players, sentences) {
  const before = new Tree(entry.record);
  if (entry.players) sign(before, entry.players);
  if (players) sign(tree, players);
  const isChanged = JSON.stringify(tree.flat()) !== JSON.stringify(before.flat());
  const content = { page: entry.page, record: isChanged ? tree.flat() : entry.record, players, review: entry.review };
  return { kind: isChanged ? "updated" : "kept", content, news: sentences.filter(Boolean).join(" ") || undefined };
}

/**
 * @param {Content} entry
 * @param {Fork} fork
 * @returns {Verdict}
 */
const outdated = (entry, { theirs }) => ({ kind: "kept", content: entry, news: EARLIER, leavesMoves: theirs.length > 0 });

/**
 * An analysis has room for every line.
 * @param {Content} entry
 * @param {Link} link
 */
function joinAnalysis(entry, link) {
  const tree = new Tree(entry.record);
  const line = mainLine(link).map(({ move, algebraic }) => ({ move, algebraic }));
  const added = line.length - tree.find(line.map((step) => step.move)).ply;
  const first = pathTo(extend(tree.root, line)).at(-added);
  const addition = added > 0 && first && `The line from ${written(tree, [first])} is added to your analysis.`;
  return conclude(entry, tree, undefined, [addition, ...takeTags(tree, link, [...NAME_TAGS, "Result"])]);
}

/**
 * Whose moves stand where two friends' lines part, and what to say of it.
 * @param {Fork} fork
 * @param {boolean} isFriendsTurn at the parting
 * @param {boolean} hasTakenBack whether the friend has, since their last link
 * @returns {{stands: "ours" | "theirs" | "both", words?: string}}
 */
function settleMoves({ tree, ours, theirs }, isFriendsTurn, hasTakenBack) {
  const own = written(tree, ours.slice(0, 1));
  const given = written(tree, theirs.slice(0, 1));
  const isTheirsAnswered = theirs.length > 1;
  // The friend may take back an answer that the user has not answered in turn.
  const isAnswerWithdrawn = hasTakenBack && !isFriendsTurn && ours.length === 2;
  const isOursAnswered = ours.length > 1 && !isAnswerWithdrawn;
  if (isOursAnswered) {
    if (isTheirsAnswered) return { stands: "both" };
    const wish = given ? `has ${given} in place of ${own}` : `takes back ${own}`;
    return { stands: "ours", words: `This link ${wish}, but that move has been answered, so it stands. Send your friend this game's address.` };
  }
  if (isFriendsTurn) {
    if (!own) return { stands: given ? "theirs" : "ours" };
    return { stands: "theirs", words: given ? `Your friend has changed ${own} to ${given}.` : `Your friend has taken back ${own}.` };
  }
  if (isTheirsAnswered) return { stands: "theirs", words: `Your friend has answered ${given}, so that move stands${own && ` in place of ${own}`}.` };
  if (!given) return { stands: "ours" };
  return { stands: "ours", words: `This link still has ${given} as your move, but your game stands. Send your friend this game's address.` };
}

/**
 * Each friend has the say over their own resignation.
 * @param {Players} players
 * @param {Color | undefined} resigning the friend, if the link says so
 * @param {boolean} isLater whether the link is known to be later than all that the entry has heard
 * @returns {{resigned: Color | null, words?: string}}
 */
function settleResignation({ side, resigned }, resigning, isLater) {
  if (resigned === side) {
    if (resigning) return { resigned, words: "Your friend has resigned too." };
    return { resigned, words: isLater ? "Your friend sent this before hearing that you resigned. Send them this game's address." : undefined };
  }
  if (resigning) return { resigned: resigning, words: resigned ? undefined : "Your friend has resigned." };
  if (!resigned) return { resigned };
  return isLater ? { resigned: null, words: "Your friend has taken back their resignation." } : { resigned, words: EARLIER };
}

/**
 * @param {Content} entry
 * @param {Players} players
 * @param {Link} link from the friend
 * @returns {Verdict}
 */
function joinFriend(entry, players, link) {
  const fork = forkOf(entry, link);
  const { tree, last, ours, theirs } = fork;
  const friend = opposite(/** @type {Color} */ (players.side));
  const heard = players.heard ?? 0;
  const undos = link.sender ? link.undos : heard;
  const lacksSendersMove = theirs.length === 0 && ours.some(({ ply }) => tree.turnOf(ply).color === friend);
  if (undos < heard || (undos === heard && lacksSendersMove)) return outdated(entry, fork);

  const moves = settleMoves(fork, tree.turnOf(last.ply + 1).color === friend, undos > heard);
  if (moves.stands === "both") return apart(link, "This link's moves differ from those that you have, and both have been answered");
  const takesMoves = moves.stands === "theirs";
  if (takesMoves) takeMoves(fork);
  if (takesMoves && ours.length > 0) setComments(last, { comments: [...last.comments, `${TAKEN_BACK} ${written(tree, ours)}`] });
  const resigning = link.players?.resigned === friend ? friend : undefined;
  const { resigned, words } = settleResignation(players, resigning, takesMoves || undos > heard);
  const verdict = conclude(entry, tree, { ...players, resigned, heard: undos || undefined }, [moves.words, words]);
  const isAnswered = !takesMoves && ours.length > 0;
  return { ...verdict, news: verdict.news ?? (isAnswered ? EARLIER : undefined), leavesMoves: !takesMoves && theirs.length > 0 };
}

/** @param {Players | undefined} players */
function endingOf(players) {
  if (players?.resigned) return `${capital(players.resigned)} has resigned.`;
  return players?.flagged && `${capital(players.flagged)} has lost on time.`;
}

/**
 * Another copy of the same player's game: sent to an onlooker or to another device, or kept as a backup.
 * @param {Content} entry
 * @param {Players} players
 * @param {Link} link
 * @returns {Verdict}
 */
function joinCopy(entry, players, link) {
  const fork = forkOf(entry, link);
  const { tree, ours, theirs } = fork;
  const isUsers = (/** @type {TreeNode} */ node) => players.friend || players.side !== opposite(tree.turnOf(node.ply).color);
  const { received } = players;
  const sent = received?.moves.split(",") ?? [];
  const line = pathTo(endOf(tree.root));
  const firstUnsent = line.findIndex((node, index) => node.move !== sent[index]);
  const hasOwnMove = firstUnsent >= 0 && line.slice(firstUnsent).some(isUsers);
  const isUntouched = received && !hasOwnMove && [null, received.resigned].includes(players.resigned);
  const known = isUntouched ? received.undos : (players.undos ?? 0);
  const undos = link.namesPlayers ? link.undos : known;
  const ending = endingOf(link.players);

  const isAlike = ours.length === 0 && theirs.length === 0 && ending === endingOf(players);
  if (isAlike) return conclude(entry, tree, players, takeTags(tree, link, NAME_TAGS, players));
  if (undos < known || (undos === known && theirs.length === 0 && !ending)) return outdated(entry, fork);
  if (!isUntouched && ours.some(isUsers)) return apart(link, "This link's game goes another way than the one that you have played");
  if (!isUntouched && endingOf(players)) return apart(link, "This link's game does not end as yours did");

  takeMoves(fork);
  const next = {
    ...players,
    resigned: link.players?.resigned ?? null,
    flagged: link.players?.flagged,
    undos: Math.max(undos, players.undos ?? 0) || undefined,
    received: players.friend ? undefined : receiptFor(link),
  };
  return conclude(entry, tree, next, [
    ours.length > 0 && `The game has changed from ${written(tree, ours.slice(0, 1))} on.`,
    ours.length === 0 && theirs.length > 0 && `The game has gone on by ${count(theirs.length, "turn")}.`,
    ending ?? (endingOf(players) && "The game is no longer over."),
    ...takeTags(tree, link, NAME_TAGS, players),
  ]);
}

/** @param {Players} players */
const termsOf = ({ friend, side, level, elo, clock }) => JSON.stringify(friend ? [] : [side, side !== "both" && [level, elo], clock]);

/**
 * @param {Content} entry
 * @param {Link} link to the same game, for the same page
 * @returns {Verdict}
 */
export function reconcile(entry, link) {
  const { players } = entry;
  if (entry.record.fen !== link.record.fen) return apart(link, "This link's game has another first position or other rules than yours");
  if (!players || !link.players) return joinAnalysis(entry, link);
  if (link.namesPlayers && termsOf(players) !== termsOf(link.players)) return apart(link, "This link's game has other players or another clock than yours");
  return players.friend && link.sender !== players.side ? joinFriend(entry, players, link) : joinCopy(entry, players, link);
}

/**
 * The one of a game's entries that a link fits best, if any, and its verdict.
 * @template {Content} Held
 * @param {Held[]} versions
 * @param {Link} link
 * @returns {Verdict & {held?: Held}}
 */
export function reconcileAll(versions, link) {
  const verdicts = versions.filter((held) => held.page === link.page).map((held) => ({ ...reconcile(held, link), held }));
  const fitting = verdicts.filter(({ kind }) => kind !== "apart");
  const best = fitting.find(({ kind, leavesMoves }) => kind === "kept" && !leavesMoves) ?? fitting.find(({ kind }) => kind === "updated") ?? fitting[0];
  return best ?? { kind: "apart", content: copyOf(link), news: verdicts[0]?.news };
}
