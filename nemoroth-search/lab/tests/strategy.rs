//! The page on strategy: what it calls proved, and its measurements in miniature.

use std::fs;
use std::path::Path;
use std::process::Command;

use nemoroth_core::Game;
use nemoroth_search::{Fate, SolveLimits, Solver};

fn read_doc(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)).unwrap()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn fate(game: &Game, within: Option<u32>, solver: &mut Solver) -> Fate {
    let mut limits = SolveLimits::nodes(200_000);
    limits.quick = true;
    limits.within = within;
    solver.solve(game, &limits).result
}

#[test]
fn the_claim_under_each_diagram_is_proved() {
    let page = read_doc("strategy.md");
    let mut solver = Solver::new(8).unwrap();
    let diagrams: Vec<&str> = page.split("\n![").skip(1).collect();
    assert_eq!(diagrams.len(), 7);
    for section in diagrams {
        let picture = read_doc(between(section, "](", ")"));
        let mut game = Game::new(between(&picture, "<desc>", "</desc>").parse().unwrap());
        let claim = between(section, "**", ".**");
        if let Some(win) = claim.strip_prefix("White wins in ") {
            let (length, first) = win.split_once(", by ").unwrap();
            game.play_text(first).unwrap();
            let left = length.parse::<u32>().unwrap() - 1;
            assert_eq!(fate(&game, Some(left), &mut solver), Fate::Loss, "{claim}");
            continue;
        }
        let named = between(claim, "Every move but ", " loses").split(" or ");
        let holding: Vec<_> = named.map(|text| game.parse_move(text).unwrap()).collect();
        for mv in game.legal_moves().into_iter().filter(|mv| !holding.contains(mv)) {
            game.play(mv).unwrap();
            assert_eq!(fate(&game, None, &mut solver), Fate::Win, "{claim}: {mv}");
            game.undo();
        }
    }
}

#[test]
fn a_human_has_at_most_two_flights_from_a_ghast_in_front() {
    for file in 1..=5 {
        let rank = format!("{file}H{}", 7 - file);
        for ranks in [format!("{rank}/8"), format!("8/{rank}")] {
            let game = Game::new(format!("8/8/8/3g4/{ranks}/8/8 w").parse().unwrap());
            assert!(game.position().is_compelled());
            assert!((1..=2).contains(&game.legal_moves().len()), "{ranks}");
        }
    }
}

#[test]
fn each_study_prints_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let lab = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nemoroth-lab"));
        let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // Betza's fool's mate, played to its end. White's Human on d2 is trapped between statues.
    let moves = "e1d3 d8b6 d3e5 b6d4 e5f4 g8g8 b2a3 a7a6 f2g3 a6a5";
    let plies: Vec<String> = moves.split(' ').map(|mv| format!("{mv}:0")).collect();
    let line = format!("standard {}\n", plies.join(" "));
    fs::write(folder.path().join("a.games"), line.repeat(4)).unwrap();

    let census = lab("strategy census a.games --games 2");
    for row in ["a Human is trapped | 100.0% | 2", "stalemate | 0.0% | 2", "d5 | 100.0% | 2"] {
        assert!(census.contains(row), "{row}: {census}");
    }
    let experiments = lab("strategy experiments a.games --pairs 2 --nodes 100 --only first");
    assert!(experiments.lines().nth(2).unwrap().ends_with(") | 2 |"), "{experiments}");
    let duels = lab("strategy duels --placements 1 --nodes 100");
    assert_eq!(duels.matches(" | 6 |\n").count(), 7, "{duels}");
}
