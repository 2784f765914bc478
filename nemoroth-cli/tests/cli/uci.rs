//! `nemoroth uci`, driven as scripts and GUIs drive it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::support;

/// White's Leaf Pile wins at once by engulfing Black's only piece.
const WIN_IN_ONE: &str = "position fen 8/8/8/8/8/8/h7/L7 w";

fn start() -> Child {
    let mut command = Command::new(support::binary());
    command.arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn script(input: impl AsRef<[u8]>) -> String {
    let mut child = start();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Sends each step's commands, and collects the output up to the line that the step waits for.
fn dialogue<const N: usize>(steps: [(&str, &str); N]) -> [String; N] {
    let mut child = start();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let replies = steps.map(|(commands, awaited)| {
        writeln!(input, "{commands}").unwrap();
        let mut reply = String::new();
        while !reply.lines().last().is_some_and(|line| line.starts_with(awaited)) {
            assert_ne!(output.read_line(&mut reply).unwrap(), 0, "no {awaited} in {reply}");
        }
        reply
    });
    writeln!(input, "quit").unwrap();
    assert!(child.wait().unwrap().success());
    replies
}

/// The word after each `key`.
fn values<'a>(output: &'a str, key: &str) -> Vec<&'a str> {
    let words: Vec<_> = output.split_whitespace().collect();
    words.windows(2).filter(|pair| pair[0] == key).map(|pair| pair[1]).collect()
}

#[test]
fn the_handshake_lists_the_options() {
    let output = script("\u{feff}uci\r\n\r\n\tisready \r\n");
    let names = "Nemoroth Threads Hash Clear MultiPV Level Move Ponder OwnBook BookFile EvalFile UCI_LimitStrength UCI_Elo UCI_ShowWDL UCI_Variant";
    assert_eq!(values(&output, "name").join(" "), names);
    assert!(output.ends_with("uciok\nreadyok\n"));
}

#[test]
fn commands_wait_for_a_limited_search() {
    let output = script(format!("go depth 5\n{WIN_IN_ONE}\ngo mate 1\n"));
    let (first, second) = output.split_once("bestmove").unwrap();
    assert_eq!(values(first, "depth").last(), Some(&"5"));
    assert!(second.contains("score mate 1 ") && second.ends_with("bestmove a1a2\n"), "{output}");
}

#[test]
fn every_go_gets_one_move() {
    for commands in [
        "go nodes 500",
        "go movetime 0",
        "go depth 0",
        "go mate 1",
        "go mate 2",
        "go wtime 0 btime 0",
        "go wtime -50 btime -1 winc -3 movestogo 0",
        "go wtime 100 btime 100 winc 5 binc 5 movestogo 1",
        "go wtime 99999999999999999999 winc 99999999999999999999 depth 2",
        "go",
        "go infinite",
        "go ponder wtime 100000 btime 100000",
        "go depth 99999999999\nstop",
        "go movetime 100000000\nquit",
        "stop\nponderhit\ngo depth 1",
    ] {
        let output = script(commands);
        let moves = values(&output, "bestmove");
        assert!(moves.len() == 1 && moves[0] != "0000", "{commands}: {output}");
    }
}

#[test]
fn stop_belongs_to_the_go_before_it() {
    let output = script("go depth 5\ngo depth 99\nstop\ngo infinite\ngo depth 1\nquit\n");
    assert_eq!(values(&output, "bestmove").len(), 4);
    assert!(output.split("bestmove").next().unwrap().contains("info depth 5 "));
}

#[test]
fn infinite_and_ponder_hold_back_the_move() {
    for (go, release) in [("go infinite depth 1", "stop"), ("go ponder depth 1", "ponderhit")] {
        let replies = dialogue([(go, "info depth"), ("isready", "readyok"), (release, "bestmove")]);
        assert!(!replies[1].contains("bestmove"));
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let [pondering, _] =
        dialogue([("go ponder wtime 1 btime 1", "info depth 4"), ("ponderhit", "bestmove")]);
    assert!(!pondering.contains("bestmove"));
}

#[test]
fn searchmoves_and_multipv_choose_the_lines() {
    let output = script("setoption name multipv value 3\ngo searchmoves a2a3 a1a8 h2h3 depth 1\n");
    let mut firsts = values(&output, "pv");
    firsts.sort_unstable();
    firsts.dedup();
    assert_eq!(firsts, ["a2a3", "h2h3"]);
    assert!(output.starts_with("info string searchmoves a1a8: "));
}

#[test]
fn wdl_is_shown_on_request_and_has_no_draws() {
    assert!(!script("go depth 1").contains("wdl"));
    let show = "setoption name UCI_ShowWDL value True";
    let output = script(format!("{show}\ngo depth 1\n{WIN_IN_ONE}\ngo mate 1"));
    let wins: u32 = values(&output, "wdl")[0].parse().unwrap();
    assert!(output.contains(&format!(" wdl {wins} 0 {} nodes ", 1000 - wins)), "{output}");
    assert!(output.contains("score mate 1 wdl 1000 0 0 "), "{output}");
}

#[test]
fn several_threads_stop_and_find_a_mate() {
    let output =
        script(format!("setoption name Threads value 3\ngo\nstop\n{WIN_IN_ONE}\ngo depth 3"));
    assert!(!output.contains("info string") && output.ends_with("bestmove a1a2\n"), "{output}");
}

#[test]
fn perft_follows_the_variant() {
    let strict = "setoption name UCI_Variant value nemoroth-strict-flight";
    let standard = "setoption name UCI_Variant value nemoroth";
    let output = script(format!("go perft 1\n{strict}\ngo perft 1\n{standard}\ngo perft 0\nquit"));
    assert_eq!(values(&output, "searched:"), ["35", "32", "1"]);
    assert!(output.contains("e1d3: 1\n"));
    assert!(script("go perft 20\nstop\n").ends_with("info string perft stopped\n"));
}

#[test]
fn a_variant_adds_its_options_to_those_of_the_fen() {
    let fen = "position fen 7g/5H2/8/8/8/8/8/8 w - 1 strict-flight\ngo perft 1";
    let variant = "setoption name UCI_Variant value nemoroth-clockwise,bold-promotion";
    assert_eq!(
        values(&script(format!("{fen}\n{variant}\ngo perft 1\nquit")), "searched:"),
        ["2", "4"]
    );
}

#[test]
fn a_refused_position_is_not_searched() {
    for bad in ["startpos moves a2a3 a2a3", "fen 8/8 w", "fen", "", "startpos a2a3"] {
        let output = script(format!("position {bad}\ngo depth 1\n{WIN_IN_ONE}\ngo mate 1\n"));
        assert!(output.starts_with("info string position refused: "), "{output}");
        assert_eq!(values(&output, "bestmove"), ["0000", "a1a2"]);
    }
}

#[test]
fn a_position_does_not_depend_on_those_before_it() {
    let games = ["a2a3 a7a6 h2h3", "a2a3 a7a6", "a2a3 h7h6 a1a8", "a2a3 h7h6 b2b3", "b2b3", ""];
    let commands = games.map(|moves| format!("position startpos moves {moves}\nd\n"));
    assert_eq!(script(commands.concat()), commands.map(script).concat());
}

#[test]
fn a_finished_game_has_no_move() {
    let output = script(format!("{WIN_IN_ONE} moves a1a2\ngo depth 3\n"));
    assert!(output.ends_with("info depth 0 score mate 0\nbestmove 0000\n"), "{output}");
}

#[test]
fn bad_input_gets_an_info_string() {
    for bad in [
        b"\xff\xfe".as_slice(),
        b"setoption",
        b"setoption name Hash value 0",
        b"setoption name Threads value 257",
        b"setoption name UCI_ShowWDL value yes",
        b"setoption name Level value eleven",
        b"setoption name Contempt value 3",
        b"setoption name UCI_Variant value chess",
        b"go depth",
        b"go dpeth 3",
        b"go btime 1000",
        b"go perft 1000",
        b"go searchmoves depth 1",
    ] {
        let output = script([bad, b"\nisready\n"].concat());
        assert!(output.starts_with("info string ") && output.ends_with("readyok\n"), "{output}");
        assert_eq!(output.contains("bestmove 0000"), bad.starts_with(b"go"));
    }
}

#[test]
fn input_past_a_limit_is_named_and_the_session_goes_on() {
    let long = format!("position startpos{}moves e1d3", " ".repeat(1 << 20));
    let output = script(format!("{long}\ngo depth 1\n{WIN_IN_ONE}\ngo depth 101 nodes 500\n"));
    assert!(output.starts_with("info string the line is over the limit of 1 MiB\n"), "{output}");
    assert!(output.contains("limited to 100 plies") && !output.contains("unknown"), "{output}");
    assert_eq!(values(&output, "bestmove"), ["0000", "a1a2"]);
}

#[test]
fn unknown_words_before_a_command_are_reported_and_skipped() {
    assert_eq!(script("joho  hoho isready\n"), "info string unknown command `joho`\nreadyok\n");
    assert_eq!(values(&script("joho go perft 1\n"), "searched:"), ["35"]);
    assert_eq!(script("# go perft 1\n"), "info string unknown command `#`\n");
}

#[test]
fn below_full_strength_the_last_line_is_line_one_and_is_played() {
    for lines in [1, 3] {
        let options = format!("setoption name Level value 3\nsetoption name MultiPV value {lines}");
        let output = script(format!("{options}\n{}", "go depth 2\n".repeat(20)));
        let output: Vec<_> = output.lines().collect();
        let ends: Vec<_> = output.windows(2).filter(|it| it[1].starts_with("bestmove")).collect();
        assert_eq!(ends.len(), 20);
        for end in ends {
            assert_eq!(values(end[0], "multipv"), ["1"]);
            assert_eq!(values(end[0], "pv"), values(end[1], "bestmove"));
        }
    }
}

#[test]
fn a_rating_counts_only_while_strength_is_limited() {
    let deepest = |options: &[&str]| {
        let set: String = options.iter().map(|it| format!("setoption name {it}\n")).collect();
        let output = script(format!("{set}go depth 4\n"));
        values(&output, "depth").into_iter().max().map(str::to_owned).unwrap()
    };
    let rating = "UCI_Elo value 350";
    let limited = "UCI_LimitStrength value true";
    assert_eq!(deepest(&[rating]), "4");
    assert_eq!(deepest(&[rating, limited, "Level value 10"]), "1");
    assert_eq!(deepest(&[limited, rating, "UCI_Elo value 3001"]), "1");
    assert_eq!(deepest(&[limited, rating, "UCI_LimitStrength value false"]), "4");
}

#[test]
fn a_perft_that_cannot_finish_ends_with_its_script() {
    for end in ["", "quit\n"] {
        assert_eq!(script(format!("go perft 12\n{end}")), "info string perft stopped\n");
        assert_eq!(values(&script(format!("go perft 5\n{end}")), "searched:"), ["42017795"]);
    }
    let shuttle = "position fen 8/5M1h/5MMM/8/8/MMM5/H1M5/8 w";
    assert_eq!(values(&script(format!("{shuttle}\ngo perft 12\nquit\n")), "searched:").len(), 1);
}

#[test]
fn quit_waits_for_a_perft_that_has_begun_and_stop_does_not() {
    let mut child = start();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    writeln!(input, "go perft 5").unwrap();
    output.read_line(&mut String::new()).unwrap();
    writeln!(input, "quit").unwrap();
    assert_eq!(values(&std::io::read_to_string(output).unwrap(), "searched:"), ["42017795"]);
    assert!(child.wait().unwrap().success());

    for end in ["stop\nquit\n", "quit\nstop\n"] {
        assert_eq!(script(format!("go perft 9\n{end}")), "info string perft stopped\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_gui_that_has_gone_leaves_no_process() {
    let mut child = start();
    // This would write nothing more for an hour.
    child.stdin.take().unwrap().write_all(b"isready\ngo perft 9\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn no_line_looks_like_a_draw() {
    // These lines are one move long, and there are enough of them for some to be level.
    let mut commands = "setoption name MultiPV value 99\n".to_owned();
    for file in 'a'..='h' {
        for reply in 'a'..='h' {
            commands += &format!("position startpos moves {file}2{file}3 {reply}7{reply}6\n");
            commands += "go nodes 1\n";
        }
    }
    let output = script(commands);
    let scores = values(&output, "cp");
    assert!(scores.contains(&"-1") && scores.contains(&"1") && !scores.contains(&"0"));
}

#[test]
fn without_arguments_a_piped_command_starts_the_engine() {
    assert_eq!(support::text(&[], "uci\nisready\n"), script("uci\nisready\n"));
    let output = support::text(&[], format!("{WIN_IN_ONE} moves a1a2\ngo depth 3\n"));
    assert!(output.ends_with("info depth 0 score mate 0\nbestmove 0000\n"), "{output}");
    assert!(support::refusal(2, &[], "").contains("Usage: nemoroth <COMMAND>"));
    assert_eq!(support::run(&[], "1. Bd3 Gb6\n").status.code(), Some(2));
}
