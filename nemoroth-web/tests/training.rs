//! The handlers of puzzles and checkmate practice, called with no server.

use nemoroth_search::Stop;
use nemoroth_web::{Api, ApiError};
use serde_json::{Value, json};

fn call(api: &Api, name: &str, request: Value) -> Result<Value, ApiError> {
    let answer = api.call(name, request.to_string().as_bytes(), &Stop::default(), drop)?;
    Ok(serde_json::from_str(&answer).unwrap())
}

fn ask(name: &str, request: Value) -> Value {
    call(&Api::default(), name, request).unwrap()
}

#[test]
fn a_puzzle_is_solved_by_its_hints_and_by_no_other_first_move() {
    let puzzle = &ask("puzzles", json!({}))["puzzles"][69];
    assert_eq!((&puzzle["number"], &puzzle["mate_in"]), (&json!(70), &json!(2)));
    let pv = puzzle["pv"].as_array().unwrap();
    for turn in ask("position", json!({ "fen": puzzle["fen"] }))["legal"].as_array().unwrap() {
        let answer = ask("puzzle-move", json!({ "number": 70, "move": turn["move"] }));
        assert_eq!(answer["verdict"], if turn["move"] == pv[0] { "right" } else { "wrong" });
        assert!(answer["reply"].is_string());
    }
    let hint = ask("puzzle-hint", json!({ "number": 70, "moves": pv[..2] }));
    let last = ask("puzzle-move", json!({ "number": 70, "moves": pv[..2], "move": hint["best"] }));
    assert_eq!(last, json!({ "verdict": "solved", "reply": null }));
}

#[test]
fn only_wins_are_listed_unless_a_kind_or_a_number_is_named() {
    let listed = |request| ask("puzzles", request)["puzzles"].as_array().unwrap().clone();
    assert!(listed(json!({})).iter().all(|puzzle| puzzle["mate_in"].is_u64()));
    assert_eq!(listed(json!({ "kind": "any" })).len(), 1000);
    assert_eq!(listed(json!({ "number": 1000 }))[0]["kind"], "officer");
}

#[test]
fn the_next_puzzle_fits_the_filter_or_is_one_that_was_failed() {
    let mut attempts = vec![json!({ "number": 600, "result": "failed" })];
    attempts.extend((1..=5).map(|number| json!({ "number": number, "result": "skipped" })));
    let next = |kind| ask("puzzle-next", json!({ "attempts": attempts, "kind": kind }));
    assert_eq!(
        (&next("any")["puzzle"]["number"], &next("any")["failed"]),
        (&json!(600), &json!([600]))
    );
    assert_eq!(next("officer")["puzzle"]["kind"], "officer");
    assert!(ask("puzzle-next", json!({ "kind": "defence", "mate_in": 1 }))["puzzle"].is_null());
}

#[test]
fn clicks_on_the_grid_write_the_notation() {
    for (piece, click, wanted) in [
        ("", json!({ "square": [1, 2], "tool": "leap" }), "N"),
        ("knight", json!({ "square": [-3, 3], "tool": "slide" }), "BN"),
        ("BN", json!({ "square": [2, 1], "tool": "leap" }), "B"),
        ("B", json!({ "square": [2, 2], "tool": "erase" }), ""),
        ("R", json!({ "square": [0, 1], "tool": "slide", "range": 4 }), "R4"),
        ("", json!({ "square": [1, 2], "tool": "slide" }), "N0"),
        (
            "",
            json!({ "square": [1, 1], "tool": "leap", "symmetry": "mirror", "mode": "capture" }),
            "fcF",
        ),
        (
            "fcF",
            json!({ "square": [0, 1], "tool": "leap", "symmetry": "none", "mode": "move" }),
            "fmWfcF",
        ),
        ("W", json!({ "square": [0, 1], "tool": "leap", "mode": "move" }), "W"),
        ("mW", json!({ "square": [0, 1], "tool": "leap", "mode": "capture" }), "W"),
        ("cWmR", json!({ "square": [0, 1], "tool": "leap", "mode": "capture" }), "mR"),
        ("R", json!({ "square": [0, 1], "tool": "slide", "mode": "capture" }), "R"),
        ("R", json!({ "square": [0, 1], "tool": "slide", "mode": "move" }), "R"),
        ("mR", json!({ "square": [0, 2], "tool": "slide", "mode": "capture" }), "R"),
        ("cR", json!({ "square": [0, 2], "tool": "slide", "mode": "capture" }), ""),
        ("mR", json!({ "square": [0, 1], "tool": "leap", "mode": "capture" }), "cWmR"),
        ("R", json!({ "square": [0, 1], "tool": "leap" }), "R"),
        ("mR", json!({ "square": [0, 1], "tool": "leap" }), "cWmR"),
        ("N0", json!({ "square": [1, 2], "tool": "leap", "mode": "move" }), "N0"),
        ("nN", json!({ "square": [0, -2], "tool": "leap", "symmetry": "none" }), "bDnN"),
    ] {
        let answer = ask("endgame-piece", json!({ "piece": piece, "click": click }));
        assert_eq!(answer["betza"], wanted, "{piece} and {click}");
    }
    assert_eq!(
        ask("endgame-piece", json!({ "piece": "fmR2fcW" }))["rays"],
        json!([
            { "squares": [[0, 1]], "range": 1, "mode": "capture", "lame": false, "special": null },
            { "squares": [[0, 1], [0, 2]], "range": 2, "mode": "move", "lame": false, "special": null },
        ])
    );
}

#[test]
fn a_table_reports_progress_heeds_its_stop_and_is_then_kept() {
    let api = Api::default();
    let stop = Stop::default();
    let request = br#"{"pieces": ["rook"]}"#;
    let cancelled = api.call("endgame-stats", request, &stop, |_| stop.request());
    assert_eq!(cancelled.unwrap_err().code(), "cancelled");
    let mut reports = Vec::new();
    let made = api.call("endgame-stats", request, &Stop::default(), |json| reports.push(json));
    assert!(reports[16].starts_with(r#"{"mate_in":16,"won":0.9"#), "{reports:?}");
    assert!(made.as_ref().unwrap().contains(r#""longest_mate":16"#));
    assert_eq!(api.call("endgame-stats", request, &stop, |_| panic!("made again")), made);
}

#[test]
fn a_practice_game_is_judged_and_its_draws_are_named() {
    let api = Api::default();
    let play = |fen: &str, moves: &[&str]| {
        let request = json!({ "pieces": ["R"], "fen": fen, "moves": moves });
        call(&api, "endgame-practice", request).unwrap()
    };
    let fen = "k7/8/1K6/8/8/8/8/7R w";
    assert_eq!(
        play(fen, &[])["moves"][0],
        json!({ "move": "h1h8", "algebraic": "Rh8#", "from": "h1", "to": "h8", "promotion": null, "result": "win", "plies": 1, "mate_in": 1, "category": "win", "dtz": null })
    );
    let slow = &play(fen, &["Rh7"])["played"][0];
    assert_eq!((&slow["remark"], &slow["better"]), (&json!("that lost 1 move"), &json!("Rh8#")));
    assert_eq!(play(fen, &["Rh8"])["endings"], json!(["checkmate"]));
    assert_eq!(play("k7/8/2K5/8/8/8/8/1R6 w", &["Rb7"])["endings"], json!(["stalemate"]));
    let taken = play("k7/8/2K5/8/8/8/8/1R6 w", &["Rb8", "Kxb8"]);
    assert_eq!(taken["endings"], json!(["insufficient material"]));
    assert_eq!(play("8/8/8/4k3/8/8/8/R3K3 w - - 90 50", &[])["short_of_moves"], true);
    let found = call(&api, "endgame-practice", json!({ "pieces": ["R"], "mate_in": 9 })).unwrap();
    assert_eq!(found["plies"], 17);
}

#[test]
fn bad_requests_get_their_cause() {
    let click = |square| json!({ "piece": "N", "click": { "square": square, "tool": "leap" } });
    let rook = |key: &str, value: Value| json!({ "pieces": ["R"], "board": "4x4", key: value });
    for (name, request, code, cause) in [
        ("puzzle-hint", json!({ "number": 0 }), "bad_request", "numbered 1 to 1000"),
        ("puzzles", json!({ "kind": "mate" }), "bad_request", "win, defence, officer, any"),
        (
            "puzzle-next",
            json!({ "attempts": [{ "number": 1, "result": "won" }] }),
            "bad_request",
            "solved",
        ),
        ("puzzle-hint", json!({ "number": 1, "moves": ["g6h7"] }), "bad_request", "not on the way"),
        ("puzzle-move", json!({ "number": 1, "move": "a1a8" }), "illegal_move", "illegal"),
        ("endgame-piece", json!({ "piece": "zB" }), "bad_request", "crooked"),
        ("endgame-piece", json!({ "piece": "KBNK" }), "bad_request", "name of an ending"),
        ("endgame-stats", json!({ "pieces": ["Q vs K"] }), "bad_request", "name both kings"),
        ("endgame-list", json!({ "pieces": ["KBNK", "R R"] }), "over_limit", "five men"),
        ("endgame-piece", click([0, 0]), "bad_request", "1 to 3 steps"),
        ("endgame-piece", click([-128, 0]), "bad_request", "1 to 3 steps"),
        ("endgame-stats", json!({ "pieces": [] }), "bad_request", "needs a piece"),
        ("endgame-stats", json!({ "pieces": ["KBBvKNN"] }), "over_limit", "five men"),
        ("endgame-stats", rook("board", json!("17x8")), "bad_request", "4x4 to 16x16"),
        ("endgame-stats", json!({ "pieces": ["B", "N"], "board": "16" }), "over_limit", "512 MiB"),
        ("endgame-practice", rook("mate_in", json!(99)), "bad_request", "no mate in exactly 99"),
        ("endgame-practice", rook("fen", json!("k3/4/4/Q2K w")), "bad_request", "Q"),
        (
            "endgame-practice",
            json!({ "pieces": ["R"], "board": "4x4", "fen": "k3/4/4/1R1K w", "mate_in": 2 }),
            "bad_request",
            "give `fen`, or `mate_in`",
        ),
        ("endgame-practice", rook("moves", json!(["Rh8"])), "illegal_move", "off the board"),
        ("endgame-practice", rook("moves", json!(vec!["Ka1"; 1001])), "over_limit", "1000 plies"),
    ] {
        let error = call(&Api::default(), name, request).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_endings_name_gives_its_pieces_and_disputed_notation_a_note() {
    let bishops = ask("endgame-stats", json!({ "pieces": ["KBBK"], "board": "4x4" }));
    assert_eq!(bishops["pieces"], json!(["B", "B"]));
    assert_eq!(bishops["like_colors"]["white_won"], 0);
    let listed = ask("endgame-list", json!({ "pieces": ["kbnk"] }));
    assert_eq!(listed["pieces"][1], ask("endgame-piece", json!({ "piece": "knight" })));
    for pieces in [["bison", "R"], ["fmWcF", "fR"], ["champion", "camel"]] {
        let request = json!({ "pieces": pieces, "board": "4x4" });
        let legend = &ask("endgame-stats", request.clone())["legend"];
        let letters = json!([legend[0]["letter"], legend[1]["letter"]]);
        assert_eq!(ask("endgame-list", request)["letters"], letters);
    }
    let note = |piece| ask("endgame-piece", json!({ "piece": piece }))["note"].clone();
    assert!(note("fK").as_str().unwrap().ends_with("here fK means fWfF"));
    assert_eq!(note("fWfF"), Value::Null);
    assert!(note("lion").is_string());
    for listed in ask("endgame-pieces", json!({}))["pieces"].as_array().unwrap() {
        let described = ask("endgame-piece", json!({ "piece": listed["name"] }));
        assert_eq!(listed["note"], described["note"], "{listed}");
        assert_eq!(listed["betza"], described["betza"], "{listed}");
    }
}

#[test]
fn tables_answer_under_the_move_limit() {
    let api = Api::default();
    let stats = |limit| {
        let request = json!({ "pieces": ["R"], "board": "5x5", "move_limit": limit });
        call(&api, "endgame-stats", request).unwrap()
    };
    assert_ne!(stats(json!(3))["white_cursed"], 0);
    assert_eq!(stats(json!("none"))["white_cursed"], 0);

    let game = |is_on| {
        let fen = "k3/4/1K2/3R w - - 98 80";
        let request = json!({ "pieces": ["R"], "board": "4x4", "fen": fen, "moves": ["Rd2"], "fifty_move_rule": is_on });
        let view = call(&api, "endgame-practice", request).unwrap();
        json!([view["category"], view["played"][0]["judgement"]])
    };
    assert_eq!(game(true), json!(["blessed_loss", "threw_win"]));
    assert_eq!(game(false), json!(["loss", "lost_time"]));
}

#[test]
fn a_position_is_probed_and_its_material_judged() {
    let api = Api::default();
    let late = json!({ "fen": "8/8/8/4k3/8/8/8/R3K3 w - - 95 120" });
    let found = call(&api, "endgame-probe", late).unwrap();
    assert_eq!(json!([found["plies"], found["category"]]), json!([27, "cursed_win"]));
    // A kept table must not answer for another meaning of its letter.
    for (piece, result) in [("chancellor", "win"), ("camel", "draw")] {
        let request = json!({ "fen": "k3/4/1K2/3A w", "legend": { "A": piece }, "dtz": true });
        let found = call(&api, "endgame-probe", request).unwrap();
        assert_eq!((&found["result"], found["dtz"].is_null()), (&json!(result), result == "draw"));
    }

    let wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w";
    for (request, verdict, draw) in [
        (json!({ "fen": "8/8/8/4k3/8/3K4/8/1N4N1 w", "rule": "fide" }), "unforceable", false),
        (json!({ "fen": "k3/4/1K2/3A w", "legend": { "A": "chancellor" } }), "sufficient", false),
        (json!({ "fen": wall }), "sufficient", false),
        (json!({ "fen": wall, "search": true }), "dead", true),
    ] {
        let judged = call(&api, "endgame-material", request).unwrap();
        assert_eq!(json!([judged["verdict"], judged["draw"]]), json!([verdict, draw]));
    }
}

#[test]
fn an_article_gets_its_zugzwangs_mates_and_diagrams() {
    let ending = json!({ "pieces": ["champion"], "board": "5x5", "count": 1 });
    let longest = ask("endgame-longest", ending);
    let mates = longest["mates"].as_array().unwrap();
    assert_eq!(mates.len(), 1);
    let position = json!({ "fen": mates[0]["fen"], "legend": longest["legend"] });
    assert_eq!(ask("endgame-probe", position.clone())["mate_in"], longest["mate_in"]);
    assert!(ask("endgame-diagram", position)["svg"].as_str().unwrap().contains("#chess-champion"));
    let zugzwangs = ask("endgame-zugzwangs", json!({ "pieces": ["P"], "count": 2 }));
    assert_eq!(
        (&zugzwangs["total"], zugzwangs["positions"].as_array().unwrap().len()),
        (&json!(80), 2)
    );
    let greedy = json!({ "pieces": ["R"], "count": 101 });
    assert!(
        call(&Api::default(), "endgame-longest", greedy).unwrap_err().to_string().contains("100")
    );
}

#[test]
fn tables_with_other_rules_of_promotion_are_kept_apart() {
    let api = Api::default();
    let moves = |rules: Value| {
        let mut request = json!({ "fen": "3k/4/4/P3/2K1 w", "promote": "R" });
        request.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
        let answer = call(&api, "endgame-probe", request).unwrap();
        let all = answer["moves"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap());
        let mut pawns: Vec<_> = all.filter(|it| it.starts_with('a')).collect();
        pawns.sort_unstable();
        pawns.join(" ")
    };
    assert_eq!(moves(json!({})), "a2a3 a2a4");
    assert_eq!(moves(json!({ "pawn": "berolina" })), "a2b3 a2c4");
    assert_eq!(moves(json!({ "promotion_zone": 3 })), "a2a3r");
    assert_eq!(moves(json!({ "promotion_zone": 3, "optional_promotion": true })), "a2a3 a2a3r");
}
