// Who plays a game, as addresses and PGN tags say it.

import { capital, opposite } from "../lib/words.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Players
 * @property {Color | "both"} side the user's
 * @property {number} level
 * @property {number} [elo] the engine's rating, if that lies between `level` and the next
 * @property {Color | null} resigned
 * @property {Color} [flagged] who ran out of time
 * @property {true} [friend] the other side is played by link
 * @property {{base: number, increment: number}} [clock] in seconds
 * @property {number} [undos] how often the user has taken something back, which puts the game's addresses in order
 * @property {number} [heard] the same for the friend, as of their latest address
 * @property {{moves: string, resigned: Color | null, undos: number}} [received] the game as a link last gave it
 */

/** @type {Color[]} */
export const COLORS = ["white", "black"];
export const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const ELO_PER_LEVEL = 300;
const BY_RESIGNATION = " wins by resignation";

/** @typedef {Pick<Players, "level" | "elo">} Strength */

/** @param {Strength} strength */
export const eloOf = ({ level, elo }) => elo ?? level * ELO_PER_LEVEL;

/**
 * @param {number} elo
 * @returns {Strength}
 */
export const strengthAt = (elo) => ({ level: Math.floor(elo / ELO_PER_LEVEL), elo: elo % ELO_PER_LEVEL ? elo : undefined });

/**
 * The one field that names a strength in an address or a call.
 * @param {Strength} strength
 */
export const strengthField = ({ level, elo }) => (elo ? { elo } : { level });

/** @type {Players} */
export const USUAL_PLAYERS = { side: "white", level: 2, resigned: null };

/** @param {string | null | undefined} text such as `300+3` */
function clockOf(text) {
  if (!text) return undefined;
  // In an address, a bare `+` reads as a space.
  const [, base, increment = 0] = text.match(/^([1-9]\d{0,4})(?:[+ ](\d{1,3}))?$/) ?? [];
  if (!base) throw new Error("a clock is given as seconds and increment, such as 300+3");
  return { base: Number(base), increment: Number(increment) };
}

/** @param {Players} players */
export const clockText = ({ clock }) => clock && `${clock.base}+${clock.increment}`;

/**
 * @param {string} field
 * @param {string} given
 */
const damaged = (field, given) => new Error(`this address is damaged: “${field}=${given}” is not understood`);

/**
 * The numbers of a field, which has commas between them.
 * @param {URLSearchParams} address
 * @param {string} field
 * @param {RegExp} form
 */
export function numbersIn(address, field, form) {
  const given = address.get(field);
  if (given && !form.test(given)) throw damaged(field, given);
  return given ? given.split(",").map(Number) : undefined;
}

/**
 * A position with no players named is one for two people. `friend` names the side of the address's sender.
 * @param {URLSearchParams} address
 * @returns {Players}
 */
export function playersOf(address) {
  /** @type {<Value>(field: string, values: Value[]) => Value | undefined} */
  const oneOf = (field, values) => {
    const given = address.get(field);
    const value = values.find((one) => String(one) === address.get(field));
    if (given && value === undefined) throw damaged(field, given);
    return value;
  };
  const color = (/** @type {string} */ field) => oneOf(field, COLORS);
  const sender = color("friend");
  const side = oneOf("side", /** @type {Players["side"][]} */ ([...COLORS, "both"])) ?? (sender ? opposite(sender) : "both");
  const [undos, heard] = ["undos", "heard"].map((field) => numbersIn(address, field, /^\d{1,6}$/)?.[0]);
  const elo = numbersIn(address, "elo", /^\d{1,4}$/)?.[0];
  const isOnScale = (/** @type {number} */ rating) => [Math.floor, Math.ceil].every((round) => LEVELS.includes(round(rating / ELO_PER_LEVEL)));
  if (elo !== undefined && !isOnScale(elo)) throw damaged("elo", String(elo));
  const isFromFriend = sender && sender !== side;
  return {
    side,
    level: oneOf("level", LEVELS) ?? USUAL_PLAYERS.level,
    ...(elo && strengthAt(elo)),
    resigned: color("resigned") ?? null,
    flagged: color("flagged"),
    friend: sender && true,
    clock: sender ? undefined : clockOf(address.get("clock")),
    undos: isFromFriend ? undefined : undos,
    heard: isFromFriend ? undos : heard,
  };
}

/** @param {Players} players */
export function playerFields(players) {
  const { side, resigned, flagged, friend, undos } = players;
  return friend ? { undos, friend: side, resigned } : { side, ...(side !== "both" && strengthField(players)), clock: clockText(players), undos, resigned, flagged };
}

/**
 * The name that a side has until the user gives it one. `nemoroth play` resumes a game by these.
 * @param {Players} players
 * @param {Color} color
 */
export function usualName({ side, level, elo, friend }, color) {
  if (side !== opposite(color)) return "Player";
  if (friend) return "Friend";
  return elo ? `Nemoroth ${elo} Elo` : `Nemoroth level ${level}`;
}

/**
 * Writes how a game stands into its tags.
 * @param {Tree} tree
 * @param {Players} players
 */
export function sign(tree, players) {
  const { tags } = tree;
  for (const color of COLORS) if (!tree.tag(capital(color))) tags.set(capital(color), usualName(players, color));
  const loser = players.resigned ?? players.flagged;
  tags.set("Result", loser ? { white: "0-1", black: "1-0" }[loser] : tree.resultOnBoard());
  if (players.clock) tags.set("TimeControl", clockText(players) ?? "");
  if (players.flagged) tags.set("Termination", "time forfeit");
  else tags.delete("Termination");
  if (players.resigned) tags.set("TerminationDetails", capital(opposite(players.resigned)) + BY_RESIGNATION);
  else if (tags.get("TerminationDetails")?.endsWith(BY_RESIGNATION)) tags.delete("TerminationDetails");
}
