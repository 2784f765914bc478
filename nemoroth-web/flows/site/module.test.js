// The site's module, as a program in Node uses it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { SITE, siteModule, startServer } from "../support/launch.js";

const { Nemoroth, NemorothError } = await siteModule();
const nemoroth = new Nemoroth();
const server = await startServer();
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

// A project that has installed a copy of the package.
const project = mkdtempSync(join(tmpdir(), "module-"));
// A blocking call would miss the server closing an idle connection, and the next request would fail.
const inProject = async (program, ...args) => (await promisify(execFile)(program, args, { cwd: project })).stdout;
writeFileSync(join(project, "package.json"), '{"type": "module"}');
await inProject("npm", "install", "--install-links", "--offline", "--no-audit", "--no-fund", SITE);

after(() => {
  server.stop();
  rmSync(project, { recursive: true });
});

const FOOL = ["Bd3", "Gb6", "Be5"];
const record = { nodes: [{}, ...[...FOOL, "Gd4"].map((move, parent) => ({ parent, move }))] };
const [puzzle] = (await nemoroth.call("puzzles")).puzzles;
const REQUESTS = [
  ["position", { moves: [...FOOL, "Gd4"] }],
  ["move", { moves: ["Gb3", "Hhh6"], move: "Gd5" }],
  ["diagram", { flip: true }],
  ["setup", { turn: "black" }],
  ["read", { text: '[White "Zoë"]\n\n1. Bd3 {好} Gb6 (1... Bd6) *' }],
  ["read", { text: "1. Bd3 1-0\n\n1. Gb3 0-1" }],
  ["rules", {}],
  ["write", record],
  ["analyse", { depth: 9, seconds: 100 }],
  ["analyse", { moves: ["Hhh3"], depth: 8, lines: 3, seconds: 100 }],
  ["resignation", { moves: FOOL }],
  ["resignation", { fen: "1M4Mh/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/HM4MM b", moves: "h8h7 a1a2 h7h6 a2a3 h6h5 a3a4 h5h4 a4a5 h4h3 a5a6 h3h2".split(" ") }],
  ["suggest-level", { games: [{ moves: [...FOOL, "Gd4"], side: "white", elo: 750 }] }],
  ["solve", { moves: FOOL, seconds: 100 }],
  ["why", { moves: [...FOOL, "Gd4"], seconds: 100 }],
  ["reason", { moves: FOOL.slice(0, 2), move: "Be5", nodes: 20000 }],
  ["book", { moves: ["Gb3"] }],
  ["review", record],
  ["review-try", { ...(await nemoroth.call("review", { moves: ["Bd3", "Gb6", "Be5"], nodes: 5000 })).record, ply: 3, move: "Ab1" }],
  ["drill", { text: "1. Bd3 {Bold.} Gb6 (1... Bd6 2. Gb3) 2. Gf3 *", move: "Bd3", progress: { seed: 7 } }],
  ["lessons", {}],
  ["strategy-task", { lesson: "burden", step: 1, moves: ["Hh5"] }],
  ["strategy-task", { lesson: "flights", step: 1, moves: ["Gh5"] }],
  ["puzzle-move", { number: 1, move: puzzle.pv[0] }],
  ["puzzle-hint", { number: 1 }],
  ["puzzle-next", { attempts: [{ number: 1, result: "failed" }], kind: "defence" }],
  ["puzzles", {}],
  ["endgame-pieces", {}],
  ["endgame-piece", { piece: "N", click: { square: [0, 1], tool: "slide" } }],
  ["endgame-list", { pieces: ["KBNK"] }],
  ["endgame-stats", { pieces: ["B", "B"], board: "6x6" }],
  ["endgame-probe", { fen: "k3/4/4/2P1/3K w - - 99 80" }],
  ["endgame-material", { fen: "8/8/8/4k3/8/3K4/8/1N4N1 w", rule: "fide" }],
  ["endgame-zugzwangs", { pieces: ["P"], board: "4x5" }],
  ["endgame-longest", { pieces: ["champion"], board: "4x4" }],
  ["endgame-diagram", { fen: "k7/8/2K5/8/8/8/8/1R6 w" }],
  ["endgame-survey", {}],
  ["endgame-practice", { pieces: ["R"], seed: 7 }],
  ["endgame-practice", { pieces: ["R"], fen: "k7/8/2K5/8/8/8/8/1R6 w", moves: ["Rb2"] }],
];

/** Times differ, and the last digits of a logarithm may. */
const comparable = (answer) => JSON.stringify(answer, (key, value) => (key === "seconds" ? 0 : key.endsWith("chance") ? (value?.toFixed(6) ?? null) : value));

test("a misspelt field or option is refused by name", async () => {
  await assert.rejects(nemoroth.call("analyse", { deep: 3 }), { code: "bad_request", message: /`deep`/ });
  await assert.rejects(nemoroth.call("analyse", { depth: NaN }), { code: "bad_request", message: /`depth`/ });
  await assert.rejects(nemoroth.call("analyse", {}, { depth: 3 }), { name: "TypeError", message: /`depth`/ });
  assert.throws(() => new Nemoroth({ threads: 2 }), { name: "TypeError", message: /`threads`/ });
});

test("every call answers as the native engine does, node for node, and as its types say", async () => {
  const lines = ['import { Nemoroth, type Calls } from "nemoroth";', "const nemoroth = new Nemoroth();"];
  for (const [name, request] of REQUESTS) {
    const reports = [];
    const answer = await nemoroth.call(name, request, { progress: (soFar) => reports.push(soFar) });
    assert.equal(comparable(answer), comparable(await server.ask(name, request)), name);
    const fits = (value, part) => `(${JSON.stringify(value)}) satisfies Calls["${name}"]["${part}"];`;
    lines.push(`nemoroth.call("${name}", ${JSON.stringify(request)});`, fits(answer, "answer"), ...reports.slice(-1).map((soFar) => fits(soFar, "progress")));
  }
  const names = await nemoroth.call("none").catch(({ message }) => message.split("there are ")[1].split(", "));
  assert.deepEqual(new Set(REQUESTS.map(([name]) => name)), new Set(names));
  writeFileSync(join(project, "typed.ts"), lines.join("\n"));
  const tsc = inProject(local("../../node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
  assert.equal(await tsc.catch(({ stdout, message }) => stdout || message), "");
});

test("the manual's example runs, and ends by itself", async () => {
  writeFileSync(join(project, "example.js"), readFileSync(local("../../../docs/site.md"), "utf8").match(/```js\n(.*?)```/s)[1]);
  assert.match(await inProject(process.execPath, "example.js"), /^\d+ legal moves\nGd4\S* \{ mate: 4 \}\n$/);
});

test("the package has the licences of the crates in its engine", () => {
  const installed = join(project, "node_modules/nemoroth");
  const [build] = readdirSync(installed).filter((name) => name.startsWith("static-"));
  assert.match(readFileSync(join(installed, build, "THIRD-PARTY.txt"), "utf8"), /^==== serde_json /m);
});

test("a refusal has its code and reason", async () => {
  const error = await nemoroth.call("move", { move: "e2e5" }).catch((error) => error);
  assert.ok(error instanceof NemorothError);
  assert.deepEqual({ code: error.code, message: error.message, reason: error.reason }, (await server.ask("move", { move: "e2e5" })).error);
});

test("quick calls pass long ones, and stopped work frees its worker", async () => {
  const stopping = new AbortController();
  const long = (name, request) => nemoroth.call(name, request, { signal: stopping.signal });
  const work = [long("endgame-stats", { pieces: ["B", "N"], board: "14x14" }), ...[1, 2, 3, 4, 5].map(() => long("analyse", { seconds: 120 }))];
  assert.equal((await nemoroth.call("move", { move: "Bd3" })).turn, "black");
  stopping.abort();
  assert.deepEqual((await Promise.allSettled(work)).map(({ reason }) => reason.name), work.map(() => "AbortError"));
  assert.equal((await nemoroth.call("analyse", { depth: 2 })).depth, 2);
  assert.equal((await nemoroth.call("endgame-stats", { pieces: ["Q"] })).longest_mate, 10);
});

test("a fault in a callback ends its call, and closing ends all", async () => {
  const own = new Nemoroth();
  await assert.rejects(own.call("analyse", { seconds: 120 }, { progress: () => assert.fail("mine") }), /mine/);
  await assert.rejects(own.call("analyse", { seconds: 120 }, { progress: () => own.close() }), { code: "cancelled" });
  await assert.rejects(own.call("position"), { code: "cancelled" });
});

test("the engine's games vary from one worker to the next", async () => {
  const moves = new Set();
  for (let tries = 0; tries < 30 && moves.size < 2; tries++) {
    const own = new Nemoroth();
    moves.add((await own.call("analyse", { level: 1 })).best);
    own.close();
  }
  assert.equal(moves.size, 2);
});

test("a table past the limit, or past the device's memory, is refused, and the next is made", async () => {
  const large = { pieces: ["B", "N"], board: "12x12" };
  await assert.rejects(new Nemoroth({ tableMemoryMb: 8 }).call("endgame-stats", large), { code: "over_limit", message: /limit is 8 MiB/ });
  const script = `import { Nemoroth } from "nemoroth";
    const nemoroth = new Nemoroth();
    await nemoroth.call("endgame-stats", ${JSON.stringify(large)}).catch(({ code, message }) => console.log(code, message));
    console.log((await nemoroth.call("endgame-stats", { pieces: ["R"] })).longest_mate);`;
  writeFileSync(join(project, "small.js"), script);
  for (const pages of [160, 400]) assert.match(await inProject(process.execPath, `--wasm-max-mem-pages=${pages}`, "small.js"), /^over_limit .*too little memory.*\n16\n$/);
});
