//! Verdicts on insufficient material.

use std::ops::ControlFlow::Continue;

use nemoroth_endgame::Verdict::{Dead, Sufficient, Unforceable};
use nemoroth_endgame::{DrawRule, Legend, Material, Position, Start, TableOptions, Value};

use crate::{assert_refused, legend, position, table};

#[test]
fn orthodox_positions_are_read_and_judged_without_allocating() {
    let rows = include_str!("../cases/material.csv").lines().filter_map(|row| row.split_once(",,"));
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for fen in rows.map(|row| row.0).chain([start]) {
        let used = allocation_counter::measure(|| {
            Material::of(&fen.parse().unwrap(), &Legend::default()).unwrap();
        });
        assert_eq!(used.count_total, 0, "{fen}");
    }
}

#[test]
fn the_shortcut_for_two_knights_agrees_with_their_table() {
    let table = table("8x8", "N N");
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..300 {
        let mut position: Position = table.won_position(Start::Random, seed).unwrap();
        let mate = table.play(&position, table.moves(&position).unwrap()[0].0).unwrap();
        assert_eq!(Material::of(&mate, table.legend()).unwrap().verdict, Sufficient);
        while position.pieces().count() == 4 && position.move_number() < 5 {
            let drawn = table.probe(&position) == Ok(Value::Draw);
            let verdict = Material::of(&position, table.legend()).unwrap().verdict;
            assert_eq!(verdict, if drawn { Unforceable } else { Sufficient }, "{position}");
            let Some((mv, _)) = random.choice(table.moves(&position).unwrap()) else { break };
            position = table.play(&position, mv).unwrap();
        }
    }
}

#[test]
fn verdicts_beyond_the_case_file() {
    for (fen, definitions, expected) in [
        ("8/8/8/4K3/8/3k4/8/1n4n1 w", "", (Unforceable, false, true)),
        ("K7/3n4/k1n5/8/8/8/8/8 b", "", (Sufficient, false, true)),
        ("8/8/8/4k3/8/3K4/8/1NN3N1 w", "", (Sufficient, true, false)),
        ("10/10/10/4k5/10/3K6/10/B1B7 w", "", (Dead, false, false)),
        ("8/8/8/4k3/8/3K4/8/2x5 w", "X=NC", (Unforceable, false, true)),
        ("8/8/8/4k3/8/3K4/8/2X5 w", "X=mQ", (Dead, false, false)),
        // A letter of chess can be given to a fairy.
        ("8/8/8/4k3/8/3K4/8/2B5 w", "B=archbishop", (Sufficient, true, false)),
        // These cannot be computed, so no draw is claimed.
        ("8/8/8/4k3/8/3K4/8/X1X1X3 w", "X=F", (Sufficient, true, false)),
        ("x7/8/8/4k3/8/3K4/8/X7 w", "X=F", (Sufficient, true, true)),
        ("8/8/8/4k3/8/3K4/P7/X7 w", "X=F", (Sufficient, true, false)),
    ] {
        let found = Material::of(&position(fen), &legend(definitions)).unwrap();
        assert_eq!((found.verdict, found.white_can_mate, found.black_can_mate), expected, "{fen}");
        assert_eq!(found.is_draw(DrawRule::default()), found.verdict != Sufficient);
        assert_eq!(found.is_draw(DrawRule::Fide), found.verdict == Dead);
    }
}

#[test]
fn no_draw_is_claimed_where_the_table_would_be_too_large() {
    let mut options = TableOptions::default();
    options.memory_mb = 0;
    let gnu = position("8/8/8/4k3/8/3K4/8/2X5 w");
    let material = Material::of_with(&gnu, &legend("X=gnu"), &options, |_| Continue(()));
    let material = material.unwrap();
    assert_eq!((material.verdict, material.memory_needed_mb), (Sufficient, Some(1)));
    assert!(material.assumed);
    assert_refused(Material::of(&gnu, &Legend::default()), "the letter X stands for no piece");
}

#[test]
fn a_mate_that_is_only_not_ruled_out_is_flagged() {
    for (fen, definitions, assumed) in [
        ("k7/1Q6/8/8/8/8/8/7K b", "", true),
        ("k7/1Q6/1K6/8/8/8/8/8 b", "", false),
        ("k7/8/1Q6/8/8/8/8/7K b", "", true),
        ("k7/8/1Q6/8/8/8/8/7K w", "", false),
        ("k7/1R6/8/8/8/8/8/7K b", "", true),
        ("1k6/1R6/8/8/8/8/8/7K b", "", false),
        ("8/8/8/4k3/4p3/4P3/4K3/8 w", "", true),
        ("8/8/8/4k3/8/3K4/8/X1X1X3 w", "X=B", true),
        ("8/8/8/4k3/8/3K4/8/X1X5 w", "X=B", false),
        ("8/8/8/4k3/8/3K4/8/B1B1B3 w", "", false),
    ] {
        let found = Material::of(&position(fen), &legend(definitions)).unwrap();
        assert_eq!(found.assumed, assumed, "{fen}");
    }
}

#[test]
fn chess_pieces_are_flagged_as_the_same_pieces_under_fairy_letters_are() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut flagged = 0;
    for _ in 0..400 {
        let [first, second] =
            ["QR", "QRBN"].map(|from| char::from(random.choice(from.bytes()).unwrap()));
        let mut cells: Vec<_> = "KkXY111111111111".chars().collect();
        random.shuffle(&mut cells);
        let ranks: Vec<_> = cells.chunks(4).map(String::from_iter).collect();
        let fen =
            ranks.join("/").replace("1111", "4").replace("111", "3").replace("11", "2") + " b";
        let Ok(fairy) = fen.parse::<Position>() else { continue };
        let chess = fen.replace('X', &first.to_string()).replace('Y', &second.to_string());
        let computed = Material::of(&fairy, &legend(&format!("X={first},Y={second}"))).unwrap();
        assert_eq!(Material::of(&position(&chess), &Legend::default()), Ok(computed), "{chess}");
        flagged += usize::from(computed.assumed);
    }
    assert!(flagged > 20, "{flagged}");
}
