//! `nemoroth match`, between mock engines and in self-play.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{collections::HashSet, fs};

use nemoroth_core::{Color, Game, Record, Rules};

use crate::support::{self, json, refusal};

const START: &str = "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w - 1";

struct Match {
    folder: tempfile::TempDir,
    code: Option<i32>,
    summary: String,
    log: String,
}

impl Match {
    fn play(engines: [&str; 2], openings: &str, flags: &[&str]) -> Self {
        Self::play_with(engines, openings, &[&["--openings=openings.txt"], flags].concat())
    }

    fn play_with(engines: [&str; 2], openings: &str, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mock.sh"), include_str!("support/mock.sh")).unwrap();
        fs::write(folder.path().join("openings.txt"), openings).unwrap();
        let output = support::command(&["match"])
            .current_dir(&folder)
            .args(["--pgn=games.pgn", "--max-plies=2"])
            .args(engines.map(|arguments| format!("sh mock.sh {arguments}")))
            .args(flags)
            .output()
            .unwrap();
        let [summary, log] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { folder, code: output.status.code(), summary, log }
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    #[track_caller]
    fn says(&self, text: &str) {
        assert_eq!(self.code, Some(0), "{}", self.log);
        assert!(self.summary.contains(text), "{}{}", self.log, self.summary);
    }
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let played = Match::play(["one a1a2", "two a1a2"], "8/8/8/8/8/8/h7/L7 w", &[]);
    played.says("Games: 2 (1 won, 1 lost, 0 unfinished)");
    let pgn = played.file("games.pgn");
    let records: Vec<_> = Record::read_all(&pgn).map(Result::unwrap).collect();
    let whites: Vec<_> = records.iter().map(|record| record.tag("White").unwrap()).collect();
    assert_eq!(whites, ["one", "two"]);
    assert!(records.iter().all(|record| record.winner() == Some(Color::White)));
}

#[test]
fn games_that_are_cut_off_score_a_half() {
    let played = Match::play(["one", "two"], START, &["--games=7", "--jobs=3"]);
    played.says("Games: 7 (0 won, 0 lost, 7 unfinished)\nScore: 3.5/7 (50.0%)");
}

#[test]
fn faults_forfeit_the_game_and_the_match_goes_on() {
    for (engine, flag, cause) in [
        ("crash", "--limit=depth=1", "crash"),
        ("illegal", "--limit=nodes=1", "illegal move"),
        ("resign", "--limit=1ms", "illegal move"),
        ("hang", "--timeout=2s", "hang"),
        ("babble", "--second-limit=20ms+1ms", "time"),
    ] {
        let played = Match::play(["sound", engine], START, &[flag]);
        played.says("Score: 2/2");
        played.says("sound: no forfeits");
        played.says(&format!("{engine}: forfeits: {cause} 2"));
    }
}

#[test]
fn a_restarted_engine_gets_its_options_again() {
    let flags = ["--second-option=Move Overhead=5", "--first-limit=60s+1s", "--limit=depth=3"];
    let played = Match::play(["sound", "crash-once"], START, &flags);
    played.says("Games: 2 (1 won, 0 lost, 1 unfinished)");
    let restart = "go depth 3\nuci\nsetoption name Move Overhead value 5\nucinewgame\n";
    assert!(played.file("crash-once.log").contains(restart));
    assert!(played.file("sound.log").contains("go wtime 60000 btime 60000 winc 1000 binc 1000"));
    assert!(!played.file("sound.log").contains("setoption"));
}

#[test]
fn rules_travel_in_the_fen() {
    let played = Match::play(["one", "two"], START, &["--rules=strict-flight"]);
    assert!(played.file("one.log").contains(&format!("position fen {START} strict-flight\n")));
}

#[test]
fn openings_are_read_as_people_type_them() {
    let openings = "\u{feff}# Two openings\r\n\r\n1. Bd3 1…Gb6\r  a2a3 a7a6  \r\n";
    Match::play(["one", "two"], openings, &[]).says("Games: 4");
    let pgn = "[Event \"A\"]\n\n1. Bd3 Gb6 *\n\n[Event \"B\"]\n\n1. Haa3\nHaa6 *\n";
    Match::play(["one", "two"], pgn, &[]).says("Games: 4");
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    let played = Match::play(["one", "two"], "a2a3\n\na2a5\n", &[]);
    assert_eq!(played.code, Some(1));
    assert!(played.log.starts_with("error: openings.txt: line 3: "), "{}", played.log);
}

#[test]
fn a_sequential_test_stops_at_either_bound() {
    // Each swept pair adds ln(0.6401 / 0.5) = 0.247, or ln(0.3599 / 0.5) = -0.329.
    let flags = ["--sprt=0,100", "--games=100"];
    let played = Match::play(["sound", "illegal"], START, &flags);
    played.says("Games: 24 ");
    played.says("SPRT: H1 accepted (+100 Elo rather than +0), LLR +2.96 (bounds -2.94, +2.94)");
    assert!(played.log.contains("[2-0] LLR +0.25 (bounds -2.94, +2.94)"), "{}", played.log);
    let played = Match::play(["illegal", "sound"], START, &flags);
    played.says("Pairs: [9, 0, 0, 0, 0]");
    played.says("SPRT: H0 accepted");
}

#[test]
fn a_sequential_test_may_end_undecided() {
    let played = Match::play(["one", "two"], START, &["--sprt", "-5,0", "--games=7", "--jobs=2"]);
    played.says("Pairs: [0, 0, 3, 0, 0]");
    played.says("SPRT: undecided between -5 and +0 Elo");
}

#[test]
fn senseless_hypotheses_are_refused() {
    for flag in ["--sprt=5", "--sprt=5,5", "--sprt=5,0", "--sprt=nan,5", "--sprt=0,inf"] {
        assert_eq!(Match::play(["one", "two"], START, &[flag]).code, Some(2), "{flag}");
    }
}

fn openings(flags: &[&str]) -> (Option<i32>, String) {
    let output = support::run(&[&["match", "--print-openings"], flags].concat(), "");
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_long_match_generates_its_openings_and_prints_little() {
    let played =
        Match::play_with(["one", "two"], "", &["--games=202", "--jobs=2", "--opening-plies=4"]);
    played.says("Games: 202 ");
    assert_eq!(played.log.lines().count(), 5, "{}", played.log);
    let pgn = played.file("games.pgn");
    let movetexts: HashSet<_> = pgn.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(movetexts.len(), 101);
}

#[test]
fn a_seed_gives_a_match_the_openings_that_it_prints() {
    let (_, printed) = openings(&["--games=3", "--seed=9", "--rules=strict-flight"]);
    assert_ne!(printed, openings(&["--games=3", "--rules=strict-flight"]).1);
    let flags = ["--games=6", "--seed=9", "--rules=strict-flight"];
    let generated = Match::play_with(["one", "two"], "", &flags).file("games.pgn");
    let games =
        |pgn: &str| Vec::from_iter(Record::read_all(pgn).map(|record| record.unwrap().game()));
    assert_eq!(
        games(&generated),
        games(&Match::play(["one", "two"], &printed, &[]).file("games.pgn"))
    );
}

#[test]
fn openings_run_out_rather_than_repeat() {
    let (code, printed) = openings(&["--games=1000", "--opening-plies=1"]);
    assert_eq!(code, Some(1));
    let reach = |line: &str| {
        let mut game = Game::default();
        game.play_text(line).unwrap();
        game.position().key()
    };
    let positions: HashSet<_> = printed.lines().map(reach).collect();
    assert!(positions.len() > 1);
    assert_eq!(positions.len(), printed.lines().count());
}

#[test]
fn an_option_that_an_engine_lacks_is_refused() {
    let played = Match::play(["one", "two"], START, &["--second-option=Levle=3"]);
    assert_eq!(played.code, Some(1));
    assert!(played.log.contains("no option `Levle`, but only: Move Overhead"), "{}", played.log);
    for (option, cause) in [
        ("Level=easy", "from 1 to 10"),
        ("level=44", "from 1 to 10"),
        ("EvalFile=missing.nnue", "refused an option: cannot read missing.nnue"),
        ("OwnBook=1", "true or false"),
        ("UCI_Variant=nemoroth-azgoroth", "--rules"),
    ] {
        assert!(refusal(1, &["match", "--option", option], "").contains(cause), "{option}");
    }
}

#[test]
fn self_play_reports_the_games_that_it_adds_to_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, b"\xff\xfe*\0").unwrap();
    assert!(refusal(1, &["match", "--pgn", path.to_str().unwrap()], "").contains("not UTF-8"));
    fs::write(&path, "[Event \"Mine\"]\n\n1. Bd3 *").unwrap();
    let pgn = format!("--pgn={}", path.display());
    let flags =
        ["match", "--rules=azgoroth", "--games=8", "--limit=depth=2", "--max-plies=150", &pgn];
    let summary = json(&flags, "");
    let text = fs::read_to_string(path).unwrap();
    let records: Vec<_> = Record::read_all(&text).map(Result::unwrap).collect();
    assert_eq!((records.len(), records[0].tag("Event")), (9, Some("Mine")));
    let games: Vec<_> = records[1..].iter().map(Record::game).collect();
    assert!(games.iter().all(|game| game.start().rules() == Rules::AZGOROTH));
    assert_eq!(games.iter().map(|game| game.positions()[6]).collect::<HashSet<_>>().len(), 8);

    let won = |side| games.iter().filter(|game| game.outcome().map(|it| it.winner) == side).count();
    let [white, black, unfinished] = [Some(Color::White), Some(Color::Black), None].map(won);
    assert_eq!([&summary["white_won"], &summary["black_won"]], [white, black]);
    assert_eq!(summary["white_share"]["value"], (white as f64 + unfinished as f64 / 2.0) / 8.0);
    let finished = games.iter().filter(|game| game.outcome().is_some());
    assert_eq!(summary["plies"]["longest"], finished.map(|game| game.moves().len()).max().unwrap());
    assert!(summary["comparison"].is_null());
}

#[test]
fn openings_do_not_even_out_an_unfair_start() {
    let odds = "--fen=8/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w";
    let summary = json(&["match", odds, "--games=10", "--limit=nodes=1000"], "");
    assert!(summary["white_share"]["low"].as_f64().unwrap() > 0.5, "{summary}");
}

#[test]
fn a_start_with_no_game_in_it_is_refused() {
    assert!(refusal(1, &["match", "--fen=7ph/8/8/8/8/8/8/H7 b"], "").contains("already over"));
    let won_at_once = "--fen=8/8/8/8/8/8/h7/L7 w";
    assert!(refusal(1, &["match", won_at_once], "").contains("--opening-plies"));
    let summary = json(&["match", won_at_once, "--opening-plies=0"], "");
    assert_eq!([&summary["games"], &summary["endings"]["stalemate"]], [1, 1]);
}

#[test]
fn ctrl_c_sums_up_the_finished_games() {
    let mut command = support::command(&["match", "--games=200", "--limit=nodes=500", "--json"]);
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.next().unwrap().unwrap().starts_with("1/200 "));
    // A terminal signals the whole group.
    let signal = format!("kill -INT -{}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert!(log.last().unwrap().unwrap().ends_with("of 200 games: it was stopped"));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(summary["endings"]["forfeit"], 0);
}

#[test]
fn scores_end_a_game_only_on_request_and_the_record_says_so() {
    let play =
        |engines, flags: &[&str]| Match::play(engines, START, &[&["--games=1"], flags].concat());
    let plain = play(["gloomy", "calm"], &[]);
    plain.says("0 lost, 1 unfinished");
    assert!(!plain.summary.contains("Adjudicat") && !plain.file("games.pgn").contains("djudicat"));

    let resigned = play(["gloomy", "calm"], &["--resign", "movecount=1", "score=500"]);
    resigned.says("Adjudicated: 1 of the wins, and 0 more games as level (resign movecount=1 score=500 twosided=false)");
    let record: Record = resigned.file("games.pgn").parse().unwrap();
    assert_eq!((record.result(), record.tag("Termination")), ("0-1", Some("adjudication")));
    play(["gloomy", "calm"], &["--resign=movecount=1,twosided=true"]).says("Adjudicated: 0 of");

    let level =
        play(["calm", "calm"], &["--resign=movecount=1", "--draw=movenumber=1,movecount=1"]);
    level.says("Score: 0.5/1");
    level.says("0 of the wins, and 1 more games as level");
    assert!(refusal(2, &["match", "--resign", "moves=3"], "").contains("movecount=N"));
}

#[test]
fn a_rating_that_is_not_in_force_gets_a_note() {
    let rated = ["match", "--games=1", "--max-plies=8", "--limit=depth=1", "--option=UCI_Elo=900"];
    let has_note = |more: &[&str]| {
        let output = support::run(&[&rated, more].concat(), "");
        assert!(output.status.success());
        String::from_utf8_lossy(&output.stderr).contains("UCI_Elo has no effect")
    };
    assert!(has_note(&[]));
    assert!(!has_note(&["--option=UCI_LimitStrength=true"]));
}
