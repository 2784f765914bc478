//! The keys and types of the JSON of every command and every call of the web API.

use std::collections::{BTreeMap, BTreeSet};

use insta::assert_snapshot;
use nemoroth_search::Stop;
use nemoroth_web::Api;
use serde_json::{Value, json};

use crate::support::{FOOLS_MATE, run};

/// The types seen at each path.
#[derive(Default)]
struct Shapes(BTreeMap<String, BTreeSet<&'static str>>);

impl Shapes {
    fn add(&mut self, path: &str, value: &Value) {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.add(&format!("{path}[]"), item));
                "array"
            }
            Value::Object(fields) => {
                // Keys such as squares and moves are data.
                let is_data = |key: &str| key.ends_with(|last: char| last.is_ascii_digit());
                for (key, field) in fields {
                    self.add(&format!("{path}.{}", if is_data(key) { "*" } else { key }), field);
                }
                "object"
            }
        };
        self.0.entry(path.to_owned()).or_default().insert(kind);
    }

    fn text(self) -> String {
        let row = |(path, kinds)| format!("{path}: {}\n", Vec::from_iter(kinds).join(" | "));
        self.0.into_iter().map(row).collect()
    }
}

/// White blunders, and is mated.
const LOST_GAME: &str = include_str!("samples/record.pgn");
const TRAPPED: &str = "7h/8/8/3(Hw)4/8/3A4/8/G7 b b1:4 1";
const OVER: &str = "7ph/8/8/8/8/8/8/H7 b - 1";
const ROOK: &str = "k3/4/1K2/3R w";
const DRAWN: &str = "k3/4/1K2/3N w";

#[test]
fn commands() {
    let reviewed = format!("{LOST_GAME}\n[Event \"Bad\"]\n\n1. Gd8 *");
    let folder = tempfile::tempdir().unwrap();
    let tablebase = folder.path().to_str().unwrap();
    let cases: &[(&str, &[&str])] = &[
        ("analyse", &["--depth", "1"]),
        ("analyse", &[FOOLS_MATE, "--depth", "12"]),
        ("analyse", &["--fen", OVER]),
        ("bench", &["--depth", "1"]),
        ("book list", &["--moves", "Gb3"]),
        ("endgame compare", &["KRKN", "--board", "4x4"]),
        ("endgame compare", &["KRKN", "--memory", "1"]),
        ("endgame make", &["--men", "3", "--tablebase", tablebase]),
        ("endgame longest", &["champion", "--board", "4x4"]),
        ("endgame longest", &["N", "--board", "4x4"]),
        ("endgame material", &[ROOK]),
        ("endgame material", &["8/8/8/4k3/8/3K4/8/1XX5 w", "--piece", "X=gnu", "--memory", "1"]),
        ("endgame probe", &[ROOK]),
        ("endgame probe", &[DRAWN]),
        ("endgame stats", &["R", "--board", "4x4"]),
        ("endgame stats", &["N", "--board", "4x4"]),
        ("endgame stats", &["KBBK", "--board", "4x4"]),
        ("endgame stats", &["KRKR", "--board", "4x4"]),
        ("endgame stats", &["B", "--board", "5x5"]),
        ("endgame survey", &["--alone", "--board", "4x4"]),
        ("endgame zugzwangs", &["P", "--board", "4x5"]),
        ("match", &["--opening-plies", "0", "--fen", "8/8/8/8/8/8/h7/L7 w"]),
        (
            "match",
            &["--games", "1", "--limit", "depth=1", "--max-plies", "7", "--resign", "--draw"],
        ),
        ("match", &["--games", "4", "--limit", "depth=1", "--max-plies", "7", "--sprt", "0,5"]),
        ("moves", &[]),
        ("perft", &["1"]),
        ("puzzle", &["1"]),
        ("puzzle", &["--kind", "defence"]),
        ("review", &["-", "--nodes", "5000"]),
        ("review", &["-", "--nodes", "5000", "--variations"]),
        ("rules", &[]),
        ("show", &[FOOLS_MATE]),
        ("show", &["--fen", TRAPPED]),
        ("show", &["--fen", OVER]),
        ("solve", &["--within", "1"]),
        ("solve", &[FOOLS_MATE, "--ply", "3", "--first-moves", "--nodes", "10000000"]),
        ("solve --check", &["nemoroth-cli/tests/compatibility/samples/proof.pgn"]),
        ("why", &[FOOLS_MATE]),
        ("why", &[FOOLS_MATE, "--ply", "3", "--nodes", "200000"]),
        ("why", &["--moves", "Gb3", "--nodes", "1000000"]),
        ("why", &["--moves", "Gb3", "--move", "Gb6", "--nodes", "500000"]),
        ("why", &["--moves", "Bd3", "Gb6", "--move", "Be5", "--nodes", "100000"]),
    ];
    let mut shapes = Shapes::default();
    for (name, args) in cases {
        let line = [&Vec::from_iter(name.split(' ')), *args, &["--json"]].concat();
        let output = run(&line, &reviewed);
        let object = serde_json::from_slice(&output.stdout);
        shapes.add(&format!("`{name}`"), &object.unwrap_or_else(|_| panic!("{output:?}")));
    }
    assert_snapshot!(shapes.text());
}

fn requests() -> Vec<(&'static str, Value)> {
    let trap = ["Bd3", "Gb6", "Be5", "Gd4"];
    let start = "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w";
    let node = json!({
        "parent": 0, "move": "Ha2", "comments_before": ["A"], "comments": ["B"], "nags": [1]
    });
    let record =
        json!({ "fen": "7ph/8/8/8/8/8/8/H7 w", "tags": [["A", "b"]], "nodes": [{}, node] });
    let click = json!({
        "square": [0, 1], "tool": "slide", "range": 2, "mode": "move", "symmetry": "mirror"
    });
    let pieces = json!([{ "square": "a1", "piece": "H" }, { "square": "c3", "piece": "M" }]);
    let repertoire = "1. Bd3 {Bold.} (1. Ab1? {Rash.}) (1. Gd8) Gb6 2. Gf3 *";
    let line = json!({ "fen": start, "moves": ["Bd3", "Gb6"], "slipped": false });
    let even = ["[%review 3 white=0.5]"];
    let blunder = ["[%review 3 white=0.1 judgement=blunder better=Gf3]"];
    let marked = json!([
        { "comments": even },
        { "parent": 0, "move": "Bd3", "comments": even },
        { "parent": 1, "move": "Gb6", "comments": even },
        { "parent": 2, "move": "Ab1", "comments": blunder },
    ]);
    vec![
        ("position", json!({ "fen": start, "moves": trap })),
        ("position", json!({ "fen": TRAPPED })),
        ("position", json!({ "fen": OVER })),
        ("move", json!({ "fen": start, "moves": ["Bd3"], "move": "Gb6" })),
        ("move", json!({ "move": "Ab1" })),
        ("diagram", json!({ "fen": start, "moves": ["Bd3"], "flip": true })),
        ("setup", json!({ "fen": start, "pieces": pieces, "ichor": { "b1": 4 }, "turn": "white" })),
        (
            "setup",
            json!({ "pieces": [{ "square": "a8", "piece": "H" }], "rules": "strict-flight" }),
        ),
        ("rules", json!({})),
        ("read", json!({ "text": LOST_GAME, "game": 1 })),
        ("read", json!({ "text": LOST_GAME.repeat(2) })),
        ("read", json!({ "text": format!("{LOST_GAME}\n[Event \"Bad\"]\n\n1. Gd8 *") })),
        ("read", json!({ "text": include_str!("samples/reviewed.pgn") })),
        ("read", json!({ "text": include_str!("samples/reviewed-3.pgn") })),
        ("write", record.clone()),
        ("analyse", json!({ "fen": start, "seconds": 120, "depth": 1, "lines": 2, "level": 10 })),
        ("analyse", json!({ "moves": trap, "seconds": 120, "depth": 12 })),
        ("resignation", json!({ "moves": trap })),
        ("suggest-level", json!({ "games": [] })),
        (
            "suggest-level",
            json!({ "games": [{ "moves": ["Bd3", "Gb6", "Be5", "Gd4"], "side": "white", "elo": 750 }] }),
        ),
        ("solve", json!({ "fen": start, "moves": trap, "seconds": 120 })),
        ("solve", json!({ "seconds": 0 })),
        ("why", json!({ "fen": start, "moves": trap, "seconds": 120 })),
        ("reason", json!({ "fen": start, "moves": ["Bd3", "Gb6"], "move": "Be5", "nodes": 20000 })),
        ("book", json!({ "fen": start, "moves": ["Gb3"] })),
        ("review", record),
        ("review", json!({ "fen": OVER, "variations": true })),
        ("review-try", json!({ "nodes": marked, "ply": 3, "move": "Gf3" })),
        ("review-try", json!({ "nodes": marked, "ply": 3, "move": "Be5" })),
        ("drill", json!({ "text": repertoire, "side": "white", "restart": true, "hint": true })),
        ("drill", json!({ "text": repertoire, "progress": { "seed": 1 }, "move": "Bd3" })),
        ("drill", json!({ "text": repertoire, "move": "Ab1" })),
        ("drill", json!({ "text": repertoire, "line": line, "move": "Gf3" })),
        ("lessons", json!({})),
        ("strategy-task", json!({ "lesson": "burden", "step": 1, "moves": [] })),
        ("strategy-task", json!({ "lesson": "burden", "step": 1, "moves": ["h4h5"] })),
        ("puzzles", json!({})),
        (
            "puzzle-next",
            json!({ "attempts": [{ "number": 1, "result": "failed" }], "kind": "defence" }),
        ),
        ("puzzle-move", json!({ "number": 1, "moves": [], "move": first_solution() })),
        ("puzzle-hint", json!({ "number": 1, "moves": [] })),
        ("endgame-pieces", json!({})),
        ("endgame-piece", json!({ "piece": "N", "click": click })),
        ("endgame-piece", json!({ "piece": "fK" })),
        ("endgame-piece", json!({ "piece": "cannon" })),
        ("endgame-list", json!({ "pieces": ["KBNK"] })),
        ("endgame-stats", json!({ "pieces": ["R"], "board": "4x4" })),
        ("endgame-stats", json!({ "pieces": ["B", "B"], "board": "4x4" })),
        ("endgame-stats", json!({ "pieces": ["R", "vs", "P"], "board": "4x4" })),
        ("endgame-stats", json!({ "pieces": ["B"], "board": "5x5" })),
        ("endgame-zugzwangs", json!({ "pieces": ["P"], "board": "4x5" })),
        ("endgame-longest", json!({ "pieces": ["champion"], "board": "4x4" })),
        ("endgame-diagram", json!({ "fen": ROOK })),
        ("endgame-survey", json!({})),
        ("endgame-probe", json!({ "fen": ROOK, "dtz": true, "stalemate": "win" })),
        ("endgame-material", json!({ "fen": ROOK })),
        (
            "endgame-practice",
            json!({ "pieces": ["R"], "board": "4x4", "mate_in": 2, "seed": 1, "fifty_move_rule": true }),
        ),
        (
            "endgame-practice",
            json!({ "pieces": ["R"], "board": "4x4", "fen": ROOK, "moves": ["Rc1", "Kb4", "Rc4"] }),
        ),
    ]
}

fn first_solution() -> String {
    nemoroth_search::Puzzle::built_in()[0].pv()[0].to_string()
}

#[test]
fn web_calls() {
    let api = Api::default();
    let stop = Stop::default();
    let mut shapes = Shapes::default();
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for (name, request) in requests() {
        shapes.add(&format!("`{name}` request"), &request);
        // A search reports its answer so far, and which parts of that are filled in may vary.
        let report = if ["analyse", "solve"].contains(&name) { "answer" } else { "progress" };
        let progress = |so_far: String| shapes.add(&format!("`{name}` {report}"), &parse(&so_far));
        let answer = api.call(name, request.to_string().as_bytes(), &stop, progress);
        let answer = answer.unwrap_or_else(|error| panic!("{name} {request}: {error}"));
        shapes.add(&format!("`{name}` answer"), &parse(&answer));
        // Unknown keys are passed over, so only a refusal shows that a key is still read.
        for key in request.as_object().unwrap().keys() {
            let mut spoiled = request.clone();
            spoiled[key] = json!([[[]]]);
            let answer = api.call(name, spoiled.to_string().as_bytes(), &stop, drop);
            assert!(answer.is_err(), "{name} does not read {key}");
        }
    }
    let refusal = api.call("", b"{}", &stop, drop).unwrap_err();
    shapes.add("error", &json!(refusal));
    shapes.add("error", &json!(api.call("move", br#"{"move": "e1e4"}"#, &stop, drop).unwrap_err()));
    let mut names: Vec<_> = requests().iter().map(|request| request.0).collect();
    names.dedup();
    assert!(refusal.to_string().ends_with(&names.join(", ")), "a call has no request: {refusal}");
    assert_snapshot!(shapes.text());
}
