//! Castling.

use std::ops::ControlFlow::{Break, Continue};

use nemoroth_endgame::{
    Category, ClockedTable, Ending, Error, Material, MoveLimit, Position, Practice, Question,
    Table, Value, Verdict,
};

use crate::{assert_refused, legend, options, position, table_for};

const LONG_CHECK: &str = "3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1";

fn field(position: Position) -> String {
    position.to_string().split(' ').nth(2).unwrap().to_owned()
}

fn after(table: &Table, fen: &str, moves: &str) -> Position {
    moves.split(' ').fold(position(fen), |position, text| {
        table.play(&position, table.parse_move(&position, text).unwrap()).unwrap()
    })
}

#[test]
fn castling_wins_a_rook_and_leaves_the_clock_running() {
    let clocked = ClockedTable::new(table_for(LONG_CHECK, "").unwrap(), MoveLimit::FIFTY);
    let table = clocked.table();
    assert_eq!(table.probe(&position("3k4/8/8/8/8/8/1r6/R3K3 w -")), Ok(Value::Draw));
    for (fen, name) in [(LONG_CHECK, "e1c1"), ("r3k3/1R6/8/8/8/8/8/3K4 b q", "e8c8")] {
        let start = position(fen);
        assert_eq!(table.probe(&start), Ok(Value::Win { plies: 31 }));
        let line = table.mating_line(&start).unwrap();
        assert_eq!((line.len(), line[0].to_string()), (31, name.to_owned()));
        assert_eq!(table.algebraic(&start, line[0]).unwrap(), "O-O-O+");
    }
    for (clock, category) in [(97, Category::Win), (98, Category::CursedWin)] {
        let ruling =
            clocked.probe(&position(&format!("3k4/8/8/8/8/8/1r6/R3K3 w Q - {clock} 90"))).unwrap();
        assert_eq!((ruling.category, ruling.dtz), (category, Some(3)));
    }
}

/// Values that agree with those of their moves, down to the mates, are the true ones.
#[test]
fn every_value_is_that_of_its_best_move() {
    let mut random = fastrand::Rng::with_seed(1);
    for fen in [LONG_CHECK, "r3k3/8/8/8/8/8/8/4K2R w Kq", "8/8/8/8/8/2k5/8/R3K2R w KQ"] {
        let clocked = ClockedTable::new(table_for(fen, "").unwrap(), MoveLimit::new(6).unwrap());
        let table = clocked.table();
        let mut here = position(fen);
        for _ in 0..300 {
            let moves = table.moves(&here).unwrap();
            if let Some(best) = moves.first() {
                assert_eq!(table.probe(&here), Ok(best.1), "{here}");
                let category = clocked.moves(&here).unwrap()[0].1.category;
                assert_eq!(clocked.probe(&here).unwrap().category, category, "{here}");
            }
            let next = moves.iter().map(|&(mv, _)| table.play(&here, mv).unwrap());
            let keeping: Vec<_> =
                next.filter(|&next| field(next) != "-" && next.halfmove_clock() < 12).collect();
            here = random.choice(keeping).unwrap_or(position(fen));
        }
    }
}

#[test]
fn castling_follows_the_laws() {
    let both = "r3k3/8/8/8/8/8/8/R3K3 w Qq";
    let table = table_for(both, "").unwrap();
    for (fen, is_legal) in [
        ("1r2k3/8/8/8/8/8/8/R3K3 w Q", true),
        ("r3k3/8/8/8/8/8/8/R3K3 w Q", true),
        ("2r1k3/8/8/8/8/8/8/R3K3 w Q", false),
        ("3rk3/8/8/8/8/8/8/R3K3 w Q", false),
        ("3kr3/8/8/8/8/8/8/R3K3 w Q", false),
        ("1r6/8/8/8/8/8/1k6/R3K3 w Q", false),
        ("r3k3/8/8/8/8/8/8/R3K3 w q", false),
    ] {
        for text in ["O-O-O", "0-0-0", "o-o-o+", "e1c1"] {
            assert_eq!(table.parse_move(&position(fen), text).is_ok(), is_legal, "{fen} {text}");
        }
    }
    assert_refused(table.parse_move(&position(both), "O-O"), "White has no right to castle");
    for (moves, rights) in [("Kf1", "q"), ("Rb1 Rb8", "-"), ("Rxa8+", "-")] {
        assert_eq!(field(after(&table, both, moves)), rights, "{moves}");
    }
    assert_eq!(after(&table, both, "O-O-O").to_string(), "r3k3/8/8/8/8/8/8/2KR4 b q - 1 1");
    let short = after(&table, "4k2r/8/8/8/8/8/8/R3K3 b k", "O-O");
    assert_eq!(short.to_string(), "5rk1/8/8/8/8/8/8/R3K3 w - - 1 2");
}

#[test]
fn a_lost_right_makes_a_position_differ() {
    let fen = "7k/8/8/8/8/8/8/R3K3 w Q";
    let mut game =
        Practice::new(table_for(fen, "").unwrap(), position(fen), Default::default()).unwrap();
    for text in "Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1 Kh8 Rb1".split(' ') {
        game.play(game.table().parse_move(game.position(), text).unwrap()).unwrap();
    }
    assert_eq!(game.endings(), [Ending::ThreefoldRepetition]);
}

#[test]
fn a_right_is_kept_dropped_or_refused() {
    for (given, kept, dropped) in [("KQkq", "Q", Some("Kkq")), ("A", "Q", None), ("-", "-", None)] {
        let fen = format!("4k3/8/8/8/8/8/8/R3K3 w {given}");
        assert_eq!(field(position(&fen)), kept);
        assert_eq!(Position::dropped_castling(&fen).as_deref(), dropped);
    }
    for (fen, definitions, cause) in [
        ("k9/10/10/10/10/10/10/5K3R w K", "", "only on 8x8, not on 10x8"),
        ("k7/8/8/8/8/8/8/1R1K4 w B", "", "the king on the e-file"),
        ("k7/8/8/8/8/8/8/4K2R w K", "R=WD", "the rook of chess"),
    ] {
        assert_refused(table_for(fen, definitions), cause);
        assert_eq!(position(&position(fen).to_string()), position(fen));
        let material = Material::of(&position(fen), &legend(definitions)).unwrap();
        assert_eq!(material.verdict, Verdict::Sufficient);
    }
    let knight = options("--white-king N");
    assert_refused(Table::for_position(&position(LONG_CHECK), &legend(""), &knight), "of chess");
}

#[test]
fn the_first_probe_with_a_right_can_be_cancelled_and_counts_as_memory() {
    let start = position(LONG_CHECK);
    let question = Question::Probe(&start);
    let clocked = ClockedTable::new(table_for(LONG_CHECK, "").unwrap(), MoveLimit::FIFTY);
    let before = clocked.memory();
    assert_eq!(clocked.prepare(question, |_| Break(())), Err(Error::Cancelled));
    clocked.prepare(question, |_| Continue(())).unwrap();
    assert!(!clocked.needs_work(question) && clocked.memory() > before);
}

/// The position is from `matetrack.epd` of Joost VandeVondele's matetrack.
#[test]
#[ignore = "five men with a pawn take a minute and 1 GB"]
fn castling_with_five_men() {
    let start = position("8/3k4/8/8/8/8/1r2P3/R3K3 w Q -");
    let table = Table::for_position(&start, &legend(""), &options("")).unwrap();
    assert_eq!(table.probe(&start), Ok(Value::Win { plies: 27 }));
}
