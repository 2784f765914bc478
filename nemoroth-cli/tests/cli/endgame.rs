//! The `endgame` commands, run as a user runs them.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{self, json, refusal, run, text};

const MATE_IN_ONE: &str = "k7/8/1K6/8/8/8/8/7R w";
const TWO_KNIGHTS: &str = "8/8/8/4k3/8/3K4/8/1N4N1 w";

fn practice(args: &[&str], input: &str) -> String {
    text(&[&["endgame", "practice"], args].concat(), input)
}

#[test]
fn stats_draws_a_histogram_and_a_longest_mate() {
    assert_snapshot!(text(&["endgame", "stats", "archbishop", "--board", "6x5"], ""));
}

#[test]
fn stats_as_json() {
    let rook = json(&["endgame", "stats", "rook"], "");
    assert_eq!((&rook["longest_mate"], &rook["white_won"]), (&json!(16), &json!(175168)));
    let knight = json(&["endgame", "stats", "N"], "");
    assert_eq!((&knight["longest_mate"], &knight["longest_loss"]), (&json!(null), &json!(null)));
}

#[test]
fn one_argument_may_hold_two_pieces_or_a_name_of_two_words() {
    let pieces = |text| json(&["endgame", "stats", text, "--board", "4x4"], "")["pieces"].clone();
    for typed in ["B N", "B,N", "bishop, knight", "B+N"] {
        assert_eq!(pieces(typed), json!(["B", "N"]), "{typed}");
    }
    assert_eq!(pieces("Short Rook knight"), json!(["R4", "N"]));
    assert_eq!(pieces("dragon horse"), json!(["BW"]));
    assert!(text(&["endgame", "pieces"], "").contains("dragon-horse      BW\n"));
}

#[test]
fn probe_lists_the_moves_by_value() {
    assert_snapshot!(text(&["endgame", "probe", "5/2k2/5/5/A1K2 b", "--piece", "A=BN"], ""));
}

#[test]
fn probe_as_json() {
    let probe = |fen| {
        let found = json(&["endgame", "probe", fen], "");
        json!([found["result"], found["plies"], found["best"]])
    };
    assert_eq!(probe(MATE_IN_ONE), json!(["win", 1, "h1h8"]));
    assert_eq!(probe("k6R/8/1K6/8/8/8/8/8 b"), json!(["loss", 0, null]));
    assert_eq!(probe("k7/1R6/8/8/8/8/8/7K b"), json!(["draw", null, "a8b7"]));
}

#[test]
fn material_follows_the_rule_and_the_legend() {
    assert_snapshot!(text(&["endgame", "material", TWO_KNIGHTS], ""));
    assert_eq!(
        json(&["endgame", "material", TWO_KNIGHTS, "--rule", "fide"], ""),
        json!({"verdict": "unforceable", "draw": false, "white_can_mate": true, "black_can_mate": false, "memory_needed_mb": null, "assumed": false, "checkmate": false})
    );
    let fairies =
        ["endgame", "material", "2k2/5/5/5/AC1K1 w", "--piece", "A=BN", "--piece", "C=camel"];
    assert_eq!(json(&fairies, "")["verdict"], "sufficient");
}

#[test]
fn bad_input_gets_its_cause() {
    let refused = |args: &[&str]| refusal(1, &[&["endgame"], args].concat(), "");
    assert_snapshot!(
        [
            refused(&["stats", "zB"]),
            refused(&["stats", "marshal"]),
            refused(&["stats", "B", "N", "R", "vs", "R"]),
            refused(&["stats", "R", "--board", "17x8"]),
            refused(&["probe", "k7/8/8/8/8/8/8/A6K w"]),
            refused(&["practice", "N"]),
            refused(&["practice", "k3/4/1K2/3A w", "--piece", "A=BN"]),
            refused(&["practice", "A", "--piece", "A=BN"]),
            refused(&["practice", "R", "--mate-in", "17"]),
        ]
        .concat()
    );
}

#[test]
fn a_refusal_for_memory_names_a_limit_that_will_do() {
    let stats = ["endgame", "stats", "B", "N", "--threads", "1", "--memory"];
    let message = refusal(1, &[&stats[..], &["1"]].concat(), "");
    let enough = message.split_once("--memory ").unwrap().1.trim();
    assert_eq!(json(&[&stats[..], &[enough]].concat(), "")["longest_mate"], 33);
}

#[test]
fn practice_remarks_hints_and_takes_back() {
    let input = "undo\nKb3\nRd2\nundo\nhint\nRd4\nhint\n";
    assert_snapshot!(practice(&["--fen", "k3/4/1K2/3R w"], input));
}

#[test]
fn practice_starts_where_asked() {
    assert!(practice(&["R", "--mate-in", "5"], "").contains("White mates in 5."));
    assert!(practice(&["R", "--longest"], "").contains("White mates in 16."));
    assert_eq!(practice(&["R", "--seed", "7"], ""), practice(&["R", "--seed", "7"], ""));
    assert!(practice(&["--fen", MATE_IN_ONE, "--side", "black"], "").contains("White wins by"));
}

#[test]
fn practice_names_every_reason_for_a_draw() {
    let late = "k7/2K5/8/8/8/8/8/1B6 w - - 99 80";
    assert!(practice(&["--fen", late], "").contains("Draw by insufficient material."));
    let late = "k7/2K5/8/8/8/8/8/1Q6 w - - 99 80";
    assert!(
        practice(&["--fen", late], "Qb6\n").contains("by stalemate and by the fifty-move rule.")
    );
    assert!(practice(&["--fen", late, "--no-fifty-move"], "Qb6\n").contains("Draw by stalemate."));
    let shuffle = practice(&["--fen", "k7/8/2K5/8/8/8/8/1R6 w"], &"Rb2\nRb1\n".repeat(6));
    assert!(shuffle.contains("Draw by threefold repetition."), "{shuffle}");
    assert!(practice(&["--fen", TWO_KNIGHTS, "--rule", "fide"], "").contains("No mate can be"));
}

#[test]
fn material_says_when_its_table_would_pass_the_memory_limit() {
    let args = ["endgame", "material", "8/8/8/4k3/8/3K4/8/1XX5 w", "-p", "X=gnu", "--memory", "1"];
    let needed = &json(&args, "")["memory_needed_mb"];
    let note = String::from_utf8(support::run(&args, "").stderr).unwrap();
    assert!(
        note.contains(&format!("only assumed: its table needs --memory {needed}MiB")),
        "{note}"
    );
}

#[test]
fn an_endings_name_is_answered_or_refused() {
    let found = json(&["endgame", "stats", "kbnk"], "");
    assert_eq!((&found["pieces"], &found["longest_mate"]), (&json!(["B", "N"]), &json!(33)));
    assert!(refusal(1, &["endgame", "stats", "KQQvKRR"], "").contains("at most five men"));
}

#[test]
fn a_fairy_piece_is_pictured_and_disputed_notation_is_noted() {
    let args = ["endgame", "material", "k3/4/4/KXY1 w", "-p", "X=fmR2cFnN,Y=bK,Z=camel"];
    let output = support::run(&args, "");
    assert_snapshot!(String::from_utf8([output.stderr, output.stdout].concat()).unwrap());
}

#[test]
fn material_that_was_not_computed_is_only_not_ruled_out() {
    for fen in ["k7/1Q6/8/8/8/8/8/7K b", "8/8/8/4k3/8/3K4/8/X1X1X3 w"] {
        let args = ["endgame", "material", fen, "--piece", "X=B", "--no-search"];
        let said = text(&args, "");
        assert!(said.contains("A mate by White is not ruled out") && !said.contains("could mate"));
        assert_eq!(json(&args, "")["assumed"], true);
    }
}

#[test]
fn two_bishops_are_counted_by_their_colours() {
    let args = ["endgame", "stats", "B", "B", "--board", "5x5"];
    assert!(text(&args, "").contains("on like colours:\nWhite to move  0 of "));
    let found = json(&args, "");
    assert_eq!(found["unlike_colors"]["white_won"], found["white_won"]);
}

#[test]
fn a_defender_is_counted_for_both_sides_and_in_quiet_positions() {
    let stats = json(&["endgame", "stats", "Q", "vs", "R", "--board", "5x7"], "");
    assert_eq!(
        json!([stats["white_won"], stats["white_lost"], stats["black_won"]]),
        json!([566850, 1528, 269798])
    );
    assert_eq!(stats, json(&["endgame", "stats", "kqkr", "--board", "5x7"], ""));
    assert_snapshot!(text(&["endgame", "stats", "rook", "vs", "cannon", "--board", "4x4"], ""));
}

#[test]
fn the_rules_may_differ_from_chess() {
    let longest = |flags: &str| {
        json(&format!("endgame stats {flags}").split(' ').collect::<Vec<_>>(), "")["longest_mate"]
            .clone()
    };
    assert_eq!(longest("N --stalemate win"), 14);
    assert_eq!(longest("R --black-king knight"), 14);
    assert_eq!(longest("P --board 5x5 --promote N,B"), json!(null));
    let beside =
        json(&["endgame", "probe", "4/1k2/1K2/3R w", "--white-king", "N", "--black-king", "N"], "");
    assert_eq!(beside["result"], "win");
    let stalemated =
        practice(&["--fen", "k3/2K1/4/1N2 w", "--stalemate", "win"], "Na3\nNc3\nKb3\n");
    assert!(stalemated.contains("stalemate wins"), "{stalemated}");
}

#[test]
fn a_saved_table_serves_every_command_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.table");
    let file = path.to_str().unwrap();
    let made = json(
        &[
            "endgame",
            "stats",
            "BN",
            "vs",
            "P",
            "--board",
            "4x5",
            "--stalemate",
            "win",
            "--save",
            file,
        ],
        "",
    );
    assert_eq!(json(&["endgame", "stats", "--table", file], ""), made);
    assert_eq!(
        json(&["endgame", "probe", "k3/3p/1K2/4/2A1 w", "--table", file], "")["result"],
        "win"
    );
    assert!(practice(&["--table", file, "--mate-in", "2"], "").contains("White mates in 2."));
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&path, bytes).unwrap();
    assert!(refusal(1, &["endgame", "stats", "--table", file], "").contains("damaged"));
    let folder = path.parent().unwrap().to_str().unwrap();
    assert!(refusal(1, &["endgame", "stats", "--table", folder], "").contains("by --tablebase"));
}

#[test]
fn compare_gives_a_row_for_each_ending_and_board() {
    let flags = ["endgame", "compare", "rook", "N, N", "KRvKB", "--board", "4x4,5x4"];
    assert_snapshot!(text(&flags, ""));
    let csv = text(&[&flags[..], &["--csv"]].concat(), "");
    assert!(csv.lines().count() == 7 && csv.contains("\n\"N, N\",5x4,"), "{csv}");
    let partly = run(&["endgame", "compare", "B N N", "R", "--memory", "1", "--json"], "");
    let rows = &serde_json::from_slice::<serde_json::Value>(&partly.stdout).unwrap()["endings"];
    assert!(rows[0]["error"].as_str().unwrap().contains("--memory"));
    assert_eq!((partly.status.code(), &rows[1]["longest_mate"]), (Some(1), &json!(16)));
}

#[test]
fn no_csv_cell_is_a_formula() {
    let csv = text(&["endgame", "compare", "--csv", "-b", "4x4", "--", "-rook", "+N,N"], "");
    assert!(csv.contains("\n'-rook,4x4,") && csv.contains("\n\"'+N,N\",4x4,"), "{csv}");
}

#[test]
fn nobody_wins_a_drawn_game_on_time() {
    let dead = text(&["endgame", "material", "8/8/8/4k3/8/8/8/N3K3 w"], "");
    assert!(dead.ends_with("the game is drawn.\n"), "{dead}");
    let fide = text(&["endgame", "material", TWO_KNIGHTS, "--rule", "fide"], "");
    assert!(fide.contains("play goes on.\nWhite could mate, so it wins"), "{fide}");
}

#[test]
fn material_finds_a_wall_unless_told_not_to_search() {
    let wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w";
    assert!(text(&["endgame", "material", wall], "").starts_with("The position is dead"));
    assert_eq!(
        text(&["endgame", "material", "k7/1Q6/1K6/8/8/8/8/8 b"], ""),
        "Black is checkmated.\n"
    );
    assert_eq!(json(&["endgame", "material", wall, "--no-search"], "")["verdict"], "sufficient");
}

#[test]
fn probe_answers_under_the_move_limit() {
    let late = "8/8/8/4k3/8/8/8/R3K3 w - - 95 120";
    let probe = |flags: &[&str]| {
        let found = json(&[&["endgame", "probe", late], flags].concat(), "");
        json!([found["result"], found["plies"], found["category"], found["dtz"]])
    };
    assert_eq!(probe(&[]), json!(["win", 27, "cursed_win", 27]));
    assert_eq!(probe(&["--move-limit", "75"]), json!(["win", 27, "win", null]));
    assert_eq!(probe(&["--move-limit", "none", "--dtz"]), json!(["win", 27, "win", 27]));
    assert!(refusal(2, &["endgame", "probe", late, "--move-limit", "0"], "").contains("or none"));
    assert_snapshot!(text(&["endgame", "probe", "k3/4/4/2P1/3K w - - 99 80"], ""));
}

#[test]
fn stats_and_compare_answer_under_the_move_limit() {
    let flags = ["rook", "--board", "5x5", "--move-limit", "3"];
    let found = json(&[&["endgame", "stats"], &flags[..]].concat(), "");
    let wins = found["wins"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    assert_eq!(found["white_cursed"], wins.skip(4).sum::<u64>());
    assert_eq!(found["outlook_without_limit"], "nearly_always");
    let said =
        ["stats", "compare"].map(|name| text(&[&["endgame", name], &flags[..]].concat(), ""));
    assert_snapshot!(said.concat());
}

#[test]
fn practice_judges_by_the_fifty_move_rule() {
    let said = practice(&["--fen", "k7/8/1K6/8/8/8/8/7R w - - 97 80"], "Rc1\n");
    assert!(said.contains("threw the win away") && said.contains("Best play draws"), "{said}");
}

#[test]
fn castling_is_played_on_8x8_and_refused_elsewhere() {
    let output = run(&["endgame", "probe", "8/8/8/8/8/8/R7/4K2k w KQ"], "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("castling by KQ is left out"));
    let said = practice(&["--fen", "7k/8/8/8/8/8/8/R3K3 w Q"], "0-0-0\n");
    assert!(said.contains("You play O-O-O"), "{said}");
    assert!(refusal(1, &["endgame", "probe", "k4/5/5/2K1R w K"], "").contains("only on 8x8"));
}
