//! Other pawns, and other rules of promotion. `random_pieces.rs` holds them to the naive solver.

use std::ops::ControlFlow::Continue;

use nemoroth_endgame::{BoardSize, Legend, Position, Practice, Table, TableOptions};

use crate::{assert_refused, legend, options, position, versus};

fn table_for(fen: &str, letters: &str, flags: &str) -> Table {
    Table::for_position(&position(fen), &legend(letters), &options(flags)).unwrap()
}

/// The moves of all men but the king.
fn moves(table: &Table, position: &Position) -> String {
    let all = table.moves(position).unwrap().into_iter();
    let mut names: Vec<_> = all.map(|(mv, _)| table.algebraic(position, mv).unwrap()).collect();
    names.retain(|name| !name.starts_with('K'));
    names.sort();
    names.join(" ")
}

fn after(table: &Table, position: &Position, text: &str) -> Position {
    table.play(position, table.parse_move(position, text).unwrap()).unwrap()
}

#[test]
fn a_makruk_pawn_has_no_double_step_and_promotes_on_the_sixth_rank() {
    let home = "k3/4/4/4/4/4/2P1/K3 w";
    let table = table_for(home, "", "--pawn makruk --promote ferz --promotion-zone 3");
    assert_eq!(moves(&table, &position(home)), "c3");
    assert_eq!(moves(&table, &position("k3/4/4/2P1/4/4/4/K3 w")), "c6=F");
    assert_refused(table.probe(&position("k3/4/2P1/4/4/4/4/K3 w")), "no pawn can stand on c6");
    assert_eq!(
        table.title(),
        "King and shatranj pawn against king on 4x8; a pawn becomes ferz (F = F) in the last 3 ranks"
    );
}

#[test]
fn a_berolina_pawn_is_taken_en_passant_from_straight_ahead() {
    let start = position("3k/4/1p2/4/P3/3K w");
    let table = table_for(&start.to_string(), "", "--pawn berolina --promote N");
    assert_eq!(moves(&table, &start), "ab3 ac4");
    let passed = after(&table, &start, "ac4");
    assert_eq!(passed.to_string(), "3k/4/1pP1/4/4/3K b - b3c4 0 1");
    assert_eq!(position(&passed.to_string()), passed);
    assert_eq!(after(&table, &passed, "bxb3").to_string(), "3k/4/4/1p2/4/3K w - - 0 2");
    assert_refused(table.probe(&position("3k/4/1pP1/4/4/3K b - c3")), "no pawn has a double step");
    let chess = table_for("3k/4/1pP1/4/4/3K b", "", "--promote N");
    assert_refused(chess.probe(&passed), "no pawn has a double step from a2 to c4");
}

#[test]
fn promotion_is_a_choice_unless_the_piece_would_be_stuck() {
    let start = position("3k/4/4/L3/2K1 w");
    let flags = "--promoting lance --promote gold --promotion-zone 2";
    assert_eq!(moves(&table_for("3k/4/4/L3/2K1 w", "L=lance", flags), &start), "La3 La4=G La5=G");
    let table = table_for("3k/4/4/L3/2K1 w", "L=lance", &format!("{flags} --optional-promotion"));
    assert_eq!(moves(&table, &start), "La3 La4 La4=G La5=G");
    assert_eq!(after(&table, &start, "La4").halfmove_clock(), 1);
    assert_eq!(after(&table, &start, "La4=G").halfmove_clock(), 0);
    assert_refused(table.parse_move(&start, "La4=Q"), "the piece can only become G");
}

#[test]
fn a_piece_that_can_promote_is_not_too_little_to_mate() {
    let start = "3k/4/4/2K1/N3 w";
    let table = table_for(start, "", "--promoting N --promote R");
    let stuck = position("3k/4/4/1K2/N3 b");
    assert_eq!(Practice::new(table, stuck, Default::default()).unwrap().endings(), []);
}

#[test]
fn rules_that_cannot_be_are_refused() {
    let make = |flags| {
        Table::versus(BoardSize::CHESS, &"N".parse().unwrap(), &options(flags), |_| Continue(()))
    };
    assert_refused(make("--promoting N"), "N promotes, so it cannot be a promotion too");
    assert_refused(make("--promotion-zone 0"), "from 1 to 6 ranks, not 0");
    assert_refused(make("--promotion-zone 263"), "from 1 to 6 ranks, not 263");
    let mut defined = Legend::default();
    assert_refused(defined.read("X=pawn"), "a pawn's letter is P");
}

const RULE_SETS: [&str; 7] = [
    "--promote R",
    "--promote R --pawn shatranj",
    "--promote R --pawn berolina",
    "--promote R --promotion-zone 2",
    "--promote R --promotion-zone 2 --optional-promotion",
    "--promote R --promoting wazir",
    "--promote R --promoting wazir --promotion-zone 2",
];

#[test]
fn a_file_and_a_folder_keep_the_rules_apart() {
    let folder = tempfile::tempdir().unwrap();
    let mut totals = Vec::new();
    for flags in RULE_SETS {
        let made = versus("4x5", "W vs P", &options(flags));
        assert!(!totals.contains(made.stats()), "{flags}");
        totals.push(made.stats().clone());

        let mut bytes = Vec::new();
        made.write_to(&mut bytes).unwrap();
        let opened = Table::read_from(&bytes[..], &TableOptions::default()).unwrap();
        assert_eq!((opened.variant(), opened.stats()), (made.variant(), made.stats()));

        let mut kept = options(flags);
        kept.tablebase = Some(folder.path().into());
        assert_eq!(versus("4x5", "W vs P", &kept).stats(), made.stats(), "{flags}");
    }
}

/// The part with the promoted piece has no pawn, but stores only the wins that a promotion can lead to.
#[test]
fn five_men_in_a_folder_serve_only_their_own_zone() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--promote F --promotion-zone 2";
    let mut kept = [options("--promote F"), options(flags)];
    kept.iter_mut().for_each(|options| options.tablebase = Some(folder.path().into()));
    versus("4x4", "R R vs F", &kept[0]);
    assert_eq!(
        versus("4x4", "R R vs P", &kept[1]).stats(),
        versus("4x4", "R R vs P", &options(flags)).stats()
    );
}
