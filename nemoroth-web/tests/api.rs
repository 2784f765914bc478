//! The handlers, called with no server.

use nemoroth_search::Stop;
use nemoroth_web::Api;
use serde_json::{Value, json};

fn ask(name: &str, request: Value) -> Value {
    let answer = Api::default().call(name, request.to_string().as_bytes(), &Stop::default(), drop);
    serde_json::from_str(&answer.unwrap()).unwrap()
}

#[test]
fn a_move_comes_back_with_its_effects_and_compulsions() {
    let view = ask("move", json!({ "fen": "7h/8/8/3w4/3H4/3A4/8/8 w", "move": "Ad3-d3" }));
    assert_eq!(view["fen"], "7h/8/8/3(Hw)4/8/3A4/8/8 b - 1");
    assert_eq!(view["game"]["moves"], json!(["d3d3"]));
    assert_eq!(view["last"]["algebraic"], "Ad3+");
    assert_eq!(view["last"]["effects"][1]["text"], "the white Human on d4 is pushed to d5");
    assert_eq!(
        view["compelled"][0]["text"],
        "the Wounded Fiend on d5 must leave its crowded square"
    );
    assert!(view["legal"].as_array().unwrap().iter().all(|turn| turn["from"] == "d5"));
}

#[test]
fn a_record_survives_being_read_and_written() {
    let moves = "{First.} 1. Bd3 $1 (1. Ab1 ({Or} 1. Ag1) 1... Gf6 {why}) 1... Gb6 1-0";
    let read = ask("read", json!({ "text": format!("[White \"A \\\"B\\\"\"]\n\n{moves}") }));
    let written = ask("write", read["record"].clone());
    assert_eq!(written["record"], read["record"]);
    let pgn = written["pgn"].as_str().unwrap();
    assert!(pgn.contains(r#"[White "A \"B\""]"#) && pgn.contains("({Or} 1. Ag1)"), "{pgn}");
}

#[test]
fn a_view_tells_the_last_two_turns_and_what_each_piece_does() {
    let view = ask("position", json!({ "moves": ["Bd3", "Gb6"] }));
    assert_eq!(view["before_last"]["algebraic"], "Bd3");
    assert_eq!(view["before_last"]["effects"][1]["kind"], "petrified");
    assert!(view["guide"]["g"].as_str().unwrap().starts_with("It leaps exactly two squares"));
    assert!(view["guide"]["pH"].as_str().unwrap().starts_with("It never moves."));
}

#[test]
fn a_mate_gives_a_result_only_to_a_game_that_has_none() {
    let nodes = json!([{}, { "parent": 0, "move": "Ha2" }]);
    for (given, wanted) in [("*", "1-0"), ("0-1", "0-1"), ("1/2-1/2", "1/2-1/2")] {
        let tags = json!([["Result", given]]);
        let tree = json!({ "fen": "7ph/8/8/8/8/8/8/H7 w", "nodes": nodes, "tags": tags });
        let pgn = ask("write", tree)["pgn"].clone();
        assert!(pgn.as_str().unwrap().contains(&format!("[Result \"{wanted}\"]")), "{pgn}");
    }
}

#[test]
fn a_saved_review_is_read_back_only_for_its_whole_game() {
    let reviewed =
        ask("review", ask("read", json!({ "text": "Bd3 Gb6 Be5 Gd4" }))["record"].take());
    let pgn = ask("write", reviewed["record"].clone())["pgn"].take();
    let read = ask("read", json!({ "text": pgn }))["review"].take();
    assert_eq!((&read["lost_after"], &reviewed["lost_after"]), (&json!(3), &json!(3)));
    for ply in 0..5 {
        let saved = &read["plies"][ply];
        let made = &reviewed["plies"][ply];
        for key in ["move", "winner", "mate_in", "judgement"] {
            assert_eq!(saved[key], made[key], "{key} of ply {ply}");
        }
        let chance = |ply: &Value| ply["white_chance"].as_f64().unwrap();
        assert!((chance(saved) - chance(made)).abs() < 0.011);
    }
    let open_ended = pgn.as_str().unwrap().trim_end().trim_end_matches('*');
    let longer = format!("{open_ended} 3. {} *", first_legal("Bd3 Gb6 Be5 Gd4"));
    assert_eq!(ask("read", json!({ "text": longer }))["review"], Value::Null);
}

fn first_legal(moves: &str) -> String {
    let view = ask("position", json!({ "moves": Vec::from_iter(moves.split(' ')) }));
    view["legal"][0]["algebraic"].as_str().unwrap().to_owned()
}

#[test]
fn several_games_are_listed_with_their_names_and_faults() {
    let text = "[White \"Anna\"]\n\n1. Bd3 Gb6 1-0\n\n[White \"Ben\"]\n\n1. Gd8 *\n";
    let list = ask("read", json!({ "text": text }))["list"].take();
    assert_eq!((&list[0]["tags"][0], &list[0]["plies"]), (&json!(["White", "Anna"]), &json!(2)));
    assert!(list[1]["error"].as_str().unwrap().starts_with("line 7"), "{list}");
    assert_eq!(ask("read", json!({ "text": list[0]["text"] }))["games"], 1);
}

#[test]
fn a_fen_is_read_however_it_is_saved() {
    let fen = "7h/8/8/8/8/8/8/4B3 b - 9";
    for text in [fen.to_owned(), format!("\u{feff}\r\n  {fen}\r\n\r\n")] {
        assert_eq!(ask("read", json!({ "text": text }))["record"]["fen"], fen);
    }
}

#[test]
fn an_impossible_setup_has_a_fen_and_faults() {
    let pieces = json!([{ "square": "a8", "piece": "H" }, { "square": "a8", "piece": "dl" }]);
    let setup = ask("setup", json!({ "pieces": pieces, "ichor": { "b1": 4 }, "turn": "black" }));
    assert_eq!(setup["fen"], "(Hdl)7/8/8/8/8/8/8/8 b b1:4 1");
    assert_eq!(setup["faults"].as_array().unwrap().len(), 2);
    assert_eq!(setup["position"], Value::Null);
}

#[test]
fn a_search_reports_progress_and_heeds_its_stop() {
    let stop = Stop::default();
    let mut reports = 0;
    let answer = Api::default().call("analyse", br#"{"seconds": 120}"#, &stop, |_| {
        reports += 1;
        if reports == 3 {
            stop.request();
        }
    });
    let answer: Value = serde_json::from_str(&answer.unwrap()).unwrap();
    assert_eq!(answer["depth"], 3);
    assert_eq!(answer["best"], answer["lines"][0]["pv"][0]);
}

#[test]
fn bad_requests_get_their_cause() {
    let cases = [
        ("nothing", json!({}), "not_found", "there are position, move"),
        ("position", json!({ "moves": 3 }), "bad_request", "expected a sequence"),
        ("position", json!({ "fen": "8/8 w" }), "bad_request", "8 ranks"),
        ("position", json!({ "moves": ["Bd3", "Gd5"] }), "illegal_move", "ply 2: Gd5"),
        ("position", json!({ "moves": vec!["Bd3"; 1001] }), "over_limit", "1000 plies"),
        ("move", json!({}), "bad_request", "missing field `move`"),
        ("setup", json!({ "turn": "red" }), "bad_request", "white or black"),
        (
            "setup",
            json!({ "fen": format!("({})7/8/8/8/8/8/8/8 w", "H".repeat(999)) }),
            "over_limit",
            "pieces",
        ),
        ("read", json!({ "text": " \n" }), "bad_request", "no game"),
        ("read", json!({ "text": "1. Bd3", "game": 0 }), "bad_request", "from 1 to 1"),
        ("write", json!({ "nodes": [{}, { "parent": 1 }] }), "bad_request", "after its parent"),
        ("write", json!({ "nodes": vec![json!({}); 5002] }), "over_limit", "5000 moves"),
        ("write", json!({ "tags": vec![["A", "b"]; 101] }), "over_limit", "100 tags"),
        ("write", json!({ "tags": [["Variant", "nemoroth-strict-flight"]] }), "bad_request", "tag"),
        ("write", json!({ "tags": [["FEN", "7h/8/8/8/8/8/8/4B3 w"]] }), "bad_request", "FEN tag"),
        ("analyse", json!({ "seconds": 121 }), "over_limit", "from 0 to 120"),
        ("analyse", json!({ "lines": 9 }), "over_limit", "from 1 to 8"),
        ("analyse", json!({ "level": 11 }), "bad_request", "from 1 to 10"),
        ("analyse", json!({ "depth": 101 }), "over_limit", "depth must be from 1 to 100"),
        ("analyse", json!({ "threads": 2 }), "bad_request", "unknown field `threads`"),
        ("analyse", json!({ "time": 1, "seconds": 2 }), "bad_request", "not both"),
        ("analyse", json!({ "root_moves": ["Gd5"] }), "illegal_move", "Gd5"),
        ("analyse", json!({ "clock": { "remaining": -1 } }), "bad_request", "`clock`"),
        ("move", json!({ "mov": "Bd3" }), "bad_request", "`mov`; this call takes fen, rules"),
        ("review", json!({ "moves": ["Bd3"], "seconds": 61 }), "over_limit", "60.00s for each"),
        ("write", json!({ "nodes": [{ "comment": "x" }] }), "bad_request", "field `comment`"),
        ("write", json!({ "nodes": [{ "move": "Bd3" }] }), "bad_request", "node 0 is the start"),
        ("write", json!({ "turn": "black" }), "bad_request", "`turn` disagrees"),
        (
            "setup",
            json!({ "pieces": [{ "square": "a1", "piece": "H", "statue": true }] }),
            "bad_request",
            "`statue` of the piece on a1 disagrees",
        ),
        (
            "endgame-piece",
            json!({ "piece": "N", "click": { "square": [0, 1], "tool": "leap", "lame": true } }),
            "bad_request",
            "unknown field `lame`",
        ),
        ("solve", json!({ "seconds": -1 }), "over_limit", "from 0 to 120"),
    ];
    for (name, request, code, cause) in cases {
        let body = request.to_string();
        let error = Api::default().call(name, body.as_bytes(), &Stop::default(), drop).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn every_call_refuses_an_unknown_field_by_name() {
    let refusal = |name: &str| {
        Api::default()
            .call(name, br#"{"colour": 1}"#, &Stop::default(), drop)
            .unwrap_err()
            .to_string()
    };
    let listing = refusal("nothing");
    let (_, names) = listing.split_once("there are ").unwrap();
    for name in names.split(", ") {
        assert!(refusal(name).starts_with("unknown field `colour`"), "{name}: {}", refusal(name));
    }
}

#[test]
fn rules_replace_those_of_the_fen() {
    let first_moves = |request| ask("position", request)["legal"].as_array().unwrap().len();
    let strict = ask("position", json!({ "rules": "strict-flight" }))["fen"].take();
    assert_eq!(first_moves(json!({ "rules": "strict-flight" })), 32);
    assert_eq!(first_moves(json!({ "fen": strict, "rules": "standard" })), 35);
    let read = ask("read", json!({ "text": "1. Bd3", "rules": "strict-flight" }));
    assert_eq!(read["record"]["fen"], strict);
}

#[test]
fn searches_obey_the_limits_of_the_other_front_ends() {
    assert!(ask("analyse", json!({ "nodes": 1000 }))["nodes"].as_u64().unwrap() < 3000);
    assert_eq!(ask("analyse", json!({ "depth": 2, "root_moves": ["Hhh3"] }))["best"], "h2h3");
    let fools_mate = json!(["Bd3", "Gb6", "Be5"]);
    assert_eq!(ask("solve", json!({ "moves": fools_mate, "within": 3 }))["result"], "unknown");
    let solved = ask("solve", json!({ "moves": fools_mate, "within": 4, "first_moves": true }));
    assert_eq!(solved["first_moves"]["winning"], json!(["b6d4"]));
    let review = ask("review", json!({ "moves": fools_mate, "nodes": 1000 }));
    assert_eq!(review["plies"].as_array().unwrap().len(), 4);
}

#[test]
fn an_answers_pieces_may_be_sent_back() {
    let view = ask("position", json!({ "moves": ["Bd3", "Gb6", "Be5", "Gd4"] }));
    let setup = ask("setup", json!({ "fen": view["fen"], "pieces": view["pieces"] }));
    assert_eq!(setup["fen"], view["fen"]);
}

#[test]
fn puzzles_are_chosen_by_length_and_theme() {
    let listed = ask("puzzles", json!({ "mate_in": 2, "theme": "scream" }))["puzzles"].take();
    assert!(!listed.as_array().unwrap().is_empty());
    for puzzle in listed.as_array().unwrap() {
        assert_eq!(puzzle["mate_in"], 2);
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("scream")));
    }
}

#[test]
fn a_kept_table_serves_only_its_own_rules() {
    let api = Api::default();
    let wins = |request: Value| {
        let body = request.to_string();
        let answer = api.call("endgame-stats", body.as_bytes(), &Stop::default(), drop).unwrap();
        serde_json::from_str::<Value>(&answer).unwrap()["white_won"].as_u64().unwrap()
    };
    let in_chess = wins(json!({ "pieces": ["N", "N"], "board": "5x5" }));
    let by_stalemate = wins(json!({ "pieces": ["N", "N"], "board": [5, 5], "stalemate": "win" }));
    assert!(by_stalemate > 20 * in_chess, "{by_stalemate} against {in_chess}");
}

#[test]
fn a_node_has_what_its_comments_say_and_is_written_by_either() {
    let text = "1. Bd3 {Bold [%clk 4:59] [%eval #-3,9]} {[%cal Re1d3] [%review White 40%, mistake, better is Gb3]}";
    let mut record = ask("read", json!({ "text": text }))["record"].take();
    let node = &record["nodes"][1];
    assert_eq!((&node["text"], &node["clock"]), (&json!("Bold"), &json!(299.0)));
    assert_eq!((&node["eval"], &node["eval_depth"]), (&json!({ "mate": -3 }), &json!(9)));
    assert_eq!(node["arrows"], json!([{ "tail": "e1", "head": "d3", "color": "red" }]));
    assert_eq!(
        (&node["review"]["judgement"], &node["review"]["better"]),
        (&json!("mistake"), &json!("Gb3"))
    );
    assert_eq!(ask("write", record.clone())["record"], record);

    let written =
        |record: &Value| ask("write", record.clone())["record"]["nodes"][1]["comments"].take();
    record["nodes"][1]["comments"] = json!(["Edited"]);
    assert_eq!(written(&record), json!(["Edited"]));

    let node = record["nodes"][1].as_object_mut().unwrap();
    node.retain(|key, _| !["comments", "arrows"].contains(&key.as_str()));
    node["text"] = json!("Rash");
    node["clock"] = json!(1.5);
    let review = "[%review White 40%, mistake, better is Gb3]";
    assert_eq!(written(&record), json!(["Rash", "[%eval #-3,9]", review, "[%clk 0:00:01.5]"]));
}

#[test]
fn a_review_of_a_later_version_is_kept_and_reported() {
    let read = ask("read", json!({ "text": "1. Bd3 {[%review 4 new]}" }));
    assert!(read["warnings"][0].as_str().unwrap().contains("version 4"), "{read}");
    assert_eq!(read["record"]["nodes"][1]["comments"], json!(["[%review 4 new]"]));
}
