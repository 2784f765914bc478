// Sends a server of its own mixed, bad and abandoned requests for SECONDS, and watches its memory. Linux only.
// Usage: node flows/soak.js SECONDS

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./support/launch.js";

const CLIENTS = 8;
/** The searches that docs/api.md allows at once, the tables asked for below, and room for the program. */
const MAX_MIB = 1400;

const seconds = Number(process.argv[2] ?? 60);
const server = await startServer();
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const post = (name, body, signal) => fetch(`${server.origin}/api/v1/${name}`, { method: "POST", body: JSON.stringify(body), signal });
const resident = () => Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]) / 1024;
const ticks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, field) => sum + Number(field), 0);
const treeOf = ({ moves }) => ({ nodes: [{}, ...moves.map((move, parent) => ({ parent, move }))] });

/** Each makes a call's name and body from a game. */
const REQUESTS = [
  (game) => ["position", game],
  (game) => ["move", { ...game, move: "a1h8" }],
  (game) => ["write", treeOf(game)],
  (game) => ["read", { text: game.moves.join(" ") }],
  () => ["read", { text: "1. Bd3 Gb6 *\n\n".repeat(20_000), game: 2 }],
  () => ["setup", { fen: "no FEN" }],
  (game) => ["analyse", { ...game, seconds: 0.05, lines: 3 }],
  (game) => ["analyse", { ...game, seconds: 120 }],
  (game) => ["analyse", { ...game, seconds: 2, level: pick([1, 5, 10]) }],
  (game) => ["solve", { ...game, seconds: 120 }],
  (game) => ["review", treeOf(game)],
  () => ["puzzle-move", { number: 1, move: pick(["g6h7", "g6g7", "a1a8"]) }],
  () => ["endgame-stats", { pieces: [pick(["B", "WA", "gold"]), "N"], board: pick(["6", "8", "10", "12", "16"]) }],
  () => ["endgame-practice", { pieces: [pick(["Q", "R", "BN"])], board: String(pick([5, 8, 12, 16])), seed: Date.now() }],
];

const tally = {};
const end = Date.now() + 1000 * seconds;

async function client() {
  for (let view; Date.now() < end; ) {
    const goesOn = view && !view.outcome && view.game.moves.length < 200;
    view = await (await (goesOn ? post("move", { ...view.game, move: pick(view.legal).move }) : post("position", {}))).json();
    const outcome = await post(...pick(REQUESTS)(view.game), AbortSignal.timeout(pick([1, 20, 200, 1500])))
      .then(async (response) => (await response.text()) && response.status)
      .catch((error) => (["TimeoutError", "AbortError"].includes(error.name) ? "abandoned" : Promise.reject(error)));
    tally[outcome] = (tally[outcome] ?? 0) + 1;
  }
}

const samples = [];
const sampler = setInterval(() => samples.push(resident()), 100);
await Promise.all(Array.from({ length: CLIENTS }, client));
clearInterval(sampler);
await sleep(2000);
const before = ticks();
await sleep(1000);
const busy = ticks() - before;
const atRest = resident();
server.stop();

const highest = (part) => part.reduce((a, b) => Math.max(a, b), 0);
const peaks = [0, 1, 2, 3].map((quarter) => highest(samples.slice((quarter * samples.length) / 4, ((quarter + 1) * samples.length) / 4)));
console.log(`answers in ${seconds} s:`, tally);
console.log(`resident MiB: peak in each quarter ${peaks.map(Math.round).join(", ")}; at rest ${Math.round(atRest)}`);
assert.equal(tally[500], undefined, "the server failed on a request");
assert.ok(busy <= 1, "abandoned work is still running");
assert.ok(highest(peaks) < MAX_MIB, `the server took more than ${MAX_MIB} MiB`);
