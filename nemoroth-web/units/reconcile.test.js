// What a link does to an entry. Games are written as the fields of addresses, with moves that only need to differ.

import assert from "node:assert/strict";
import { test } from "node:test";
import { covers } from "../pages/game/entry.js";
import { playerFields, playersOf, sign } from "../pages/game/players.js";
import { copyOf, linkOf, mainLine, reconcile, reconcileAll } from "../pages/game/reconcile.js";
import { Tree } from "../pages/game/tree.js";

function link(text, page = "play") {
  const fields = new URLSearchParams(`moves=${text.replaceAll(" ", "&")}`);
  const moves = fields.get("moves").split(",").filter(Boolean);
  const nodes = [{ move: "", algebraic: "" }, ...moves.map((move, parent) => ({ parent, move, algebraic: move }))];
  const tags = ["White", "Result"].filter((name) => fields.has(name)).map((name) => [name, fields.get(name)]);
  const tree = new Tree({ fen: fields.get("fen") ?? "start", turn: "white", move_number: 1, tags, nodes });
  const players = page === "play" ? playersOf(fields) : undefined;
  if (players) sign(tree, players);
  return linkOf({ page, record: tree.flat(), players }, fields);
}

function standing(content) {
  const { resigned, flagged } = content.players ?? {};
  return [mainLine(content).map((node) => node.move).join(), resigned && `resigned=${resigned}`, flagged && `flagged=${flagged}`].filter(Boolean).join(" ");
}

/** Each row has a name, the entry, the link, the verdict, the game that is then shown, and what is said. */
function table(title, entryOf, linkFor, rows) {
  for (const [name, held, sent, kind, shown, news] of rows) {
    test(`${title}: ${name}`, () => {
      const entry = entryOf(held);
      const before = structuredClone(entry);
      const verdict = reconcile(entry, linkFor(sent));
      assert.deepEqual([verdict.kind, standing(verdict.content)], [kind, shown]);
      assert.match(verdict.news ?? "", news ?? /^$/);
      assert.deepEqual(entry, before);
      if (kind !== "apart") assert.equal(reconcile(verdict.content, linkFor(sent)).kind, "kept", "the same link again");
    });
  }
}

table("White hears from a friend", (text) => link(`${text} friend=white side=white`), (text) => link(`${text} friend=black`), [
  ["a reply", "a", "a,b", "updated", "a,b"],
  ["the same link", "a,b", "a,b", "kept", "a,b"],
  ["a link that is answered", "a,b,c", "a,b", "kept", "a,b,c", /earlier/],
  ["a much earlier link", "a,b,c,d", "a,b", "kept", "a,b,c,d", /earlier/],
  ["a resignation", "a", "a resigned=black", "updated", "a resigned=black", /has resigned/],
  ["a resignation that crosses a reply", "a,b,c", "a,b resigned=black", "updated", "a,b,c resigned=black", /has resigned/],
  ["a reply that crosses a resignation", "a resigned=white", "a,b", "updated", "a,b resigned=white", /before hearing/],
  ["resignations that cross", "a resigned=white", "a resigned=black", "kept", "a resigned=white", /resigned too/],
  ["the link from before a resignation", "a,b resigned=black", "a,b", "kept", "a,b resigned=black", /earlier/],
  ["a resignation taken back", "a,b resigned=black", "a,b undos=1", "updated", "a,b", /taken back their resignation/],
  ["that resignation again", "a,b heard=1", "a,b resigned=black", "kept", "a,b", /earlier/],
  ["no friend resigns for the user", "a", "a,b resigned=white", "updated", "a,b"],
  ["a correction", "a,b", "a,x undos=1", "updated", "a,x", /changed 1… b to 1… x/],
  ["a correction from a release that counts none", "a,b", "a,x", "updated", "a,x", /changed/],
  ["the link from before a correction", "a,x heard=1", "a,b", "kept", "a,x", /earlier/],
  ["a takeback", "a,b", "a undos=1", "updated", "a", /taken back 1… b/],
  ["a correction of an answered move", "a,b,c", "a,x undos=1", "kept", "a,b,c", /answered, so it stands/],
  ["an answer to a move since corrected", "x undos=1", "a,b", "updated", "a,b", /answered 1\. a, so that move stands in place of 1\. x/],
  ["an answer to a move since taken back", " undos=1", "a,b", "updated", "a,b", /answered 1\. a/],
  ["a move since taken back, with no answer", " undos=1", "a", "kept", "", /still has 1\. a/],
  ["an answer taken back for one to the correction", "a,b undos=1", "x,y undos=1", "updated", "x,y", /answered 1\. x/],
  ["a resignation before the correction arrived", "x undos=1", "a resigned=black", "updated", "x resigned=black", /your game stands.*has resigned/],
  ["two lines that both went on", "a,b,c", "x,y", "apart", "x,y", /new entry/],
  ["other rules", "a", "a,b fen=other", "apart", "a,b", /other rules/],
]);

table("White opens another link", (text) => link(`${text} friend=white side=white`), link, [
  ["a reply that was cut short", "a heard=2", "a,b", "updated", "a,b"],
  ["their own earlier one", "a,b", "a friend=white", "kept", "a,b", /earlier/],
  ["their own, from before a correction", "x undos=1", "a friend=white", "kept", "x", /earlier/],
  ["one with the engine", "a", "a,b side=white", "apart", "a,b", /other players/],
]);

const engineGame = (text) => link(`${text} side=white level=3`);

table("an onlooker", (text) => copyOf(engineGame(text)), engineGame, [
  ["more moves", "a,b", "a,b,c,d", "updated", "a,b,c,d", /gone on by 2 turns/],
  ["a resignation", "a,b", "a,b resigned=white", "updated", "a,b resigned=white", /White has resigned/],
  ["a loss on time", "a,b", "a,b,c,d flagged=white", "updated", "a,b,c,d flagged=white", /lost on time/],
  ["a correction", "a,b,c,d", "a,b,x,y undos=1", "updated", "a,b,x,y", /changed from 2\. c on/],
  ["a resignation taken back", "a,b resigned=white", "a,b undos=1", "updated", "a,b", /no longer over/],
  ["an earlier link", "a,b,c,d", "a,b", "kept", "a,b,c,d", /earlier/],
  ["the link from before a resignation", "a,b resigned=white", "a,b", "kept", "a,b resigned=white", /earlier/],
  ["the link from before a correction", "a,b,x,y undos=1", "a,b,c,d", "kept", "a,b,x,y", /earlier/],
  ["another clock", "a,b", "a,b clock=60", "apart", "a,b", /another clock/],
]);

table("the player", engineGame, engineGame, [
  ["a backup", "a,b,c,d", "a,b", "kept", "a,b,c,d", /earlier/],
  ["a backup of a resignation since undone", "a,b,c,d undos=1", "a,b resigned=white", "kept", "a,b,c,d", /earlier/],
  ["played on elsewhere", "a,b", "a,b,c,d", "updated", "a,b,c,d", /gone on/],
  ["played on in both places", "a,b,c,d", "a,b,x,y", "apart", "a,b,x,y", /new entry/],
  ["a takeback of moves played here", "a,b,c,d", "a,b undos=1", "apart", "a,b", /new entry/],
  ["played on past a resignation made here", "a,b resigned=white", "a,b,c,d undos=1", "apart", "a,b,c,d", /does not end as yours/],
]);

const analysis = (text) => link(text, "analysis");

table("an analysis", analysis, analysis, [
  ["a part of it", "a,b", "a", "kept", "a,b"],
  ["more moves", "a", "a,b,c", "updated", "a,b,c", /from 1… b is added/],
  ["another line", "a,b", "a,x", "updated", "a,b", /from 1… x is added/],
  ["a result", "a", "a Result=1-0", "updated", "a", /Result is now “1-0”/],
  ["another name", "a White=Anna", "a White=Ben", "kept", "a", /“Ben”, but your “Anna” stays/],
]);

test("the engine's move in an onlooker's copy gives way, and the onlooker's own does not", () => {
  const { players } = copyOf(engineGame("a"));
  const later = engineGame("a,b,c,d");
  assert.equal(reconcile({ ...engineGame("a,x"), players }, later).kind, "updated");
  const own = { ...engineGame("a,x,y,z"), players };
  const { kind, content } = reconcileAll([own], later);
  assert.equal(kind, "apart");
  assert.equal(reconcileAll([own, content], engineGame("a,b,c,d,e,f")).held, content);
});

test("a move that a correction replaces stays in a comment", () => {
  const { content } = reconcile(link("a,b friend=white side=white"), link("a,x undos=1 friend=black"));
  assert.deepEqual(mainLine(content)[0].comments, ["Taken back: 1… b"]);
});

test("friends who correct, resign and answer at the same time agree once their links have crossed", () => {
  const sent = (entry) => {
    const fields = Object.entries(playerFields(entry.players)).filter(([, value]) => value).map((field) => field.join("="));
    return link([mainLine(entry).map((node) => node.move).join(), ...fields].join(" "));
  };
  for (const whites of ["a", "a resigned=white", "x undos=1", " undos=1", "x undos=1 resigned=white"]) {
    for (const blacks of ["a", "a,b", "a,y undos=1"]) {
      const white = link(`${whites} friend=white side=white`);
      const black = link(`${blacks} friend=black side=black`);
      const here = reconcile(white, sent(black));
      const there = reconcile(black, sent(white));
      const second = reconcile(here.content, sent(there.content));
      assert.ok([here, there, second].every(({ kind }) => kind !== "apart"));
      assert.equal(standing(second.content), standing(there.content), `${whites} / ${blacks}`);
    }
  }
});

test("a game covers its earlier states, and no other", () => {
  const noted = analysis("a,b");
  noted.record.nodes[1].comments = ["Good."];
  assert.ok(covers(analysis("a,b White=Anna"), analysis("a")));
  assert.ok(covers(noted, analysis("a,b")));
  for (const other of [noted, analysis("a,x"), analysis("a,b,c"), analysis("a White=Ben"), link("a")]) assert.ok(!covers(analysis("a,b White=Anna"), other));
});
