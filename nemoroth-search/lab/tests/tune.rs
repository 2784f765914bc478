//! Trying and tuning the search's margins, and measuring the levels, in miniature.

use std::process::Command;

fn lab(line: &str) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_nemoroth-lab")).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_screen_finds_that_a_ruinous_margin_loses() {
    // With this, the correction drowns the evaluation.
    let report =
        lab("screen correction_officers=9000 --limit depth=2 --pairs 16 --jobs 2").unwrap();
    let elo = report.split(": ").nth(2).and_then(|rest| rest.split(' ').next()).unwrap();
    assert!(elo.parse::<i32>().unwrap() < 0, "{report}");
}

#[test]
fn tuning_moves_the_named_margins_and_repeats_itself() {
    let tuned =
        |rate| lab(&format!("tune futility Aspiration --limit nodes=300 --pairs 3 --rate {rate}"));
    let moved = tuned(1).unwrap();
    assert!(moved.starts_with("futility = ") && moved.lines().count() == 2, "{moved}");
    assert_eq!(tuned(1).unwrap(), moved);
    assert_ne!(tuned(0).unwrap(), moved);
}

#[test]
fn an_unknown_margin_is_refused_with_the_known_ones() {
    for line in ["tune futile", "screen futile=1"] {
        assert!(lab(line).unwrap_err().contains("no margin `futile`; there are aspiration, "));
    }
}

#[test]
fn an_experiment_that_could_show_nothing_says_so() {
    assert!(lab("tune null_depth").unwrap_err().contains("has no step"));
    assert!(lab("screen futility=60 Futility=70").unwrap_err().contains("named twice"));
    assert!(lab("screen futility=60 --pairs 1 --limit depth=1").unwrap().contains("too few pairs"));
}

#[test]
fn the_levels_are_measured_from_a_random_player() {
    let table = lab("levels 0 900 --games 6").unwrap();
    assert!(table.contains("| 900 | 0 | +"), "{table}");
    assert!(lab("levels 0 100").unwrap_err().contains("from 300 to 3000"));
    assert!(lab("manners 300 --games 1").unwrap().contains("offer to resign: "));
}
