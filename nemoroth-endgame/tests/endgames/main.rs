//! The king endings, against published figures and a naive solver.

mod article;
mod cases;
mod castling;
mod files;
mod helpmates;
mod limits;
mod material;
mod move_limit;
mod move_text;
mod naive;
mod notes;
mod pictures;
mod practice;
mod promotion;
mod random_pieces;
mod reading;
mod tablebase;
mod writing;

use std::fmt::Debug;
use std::ops::ControlFlow::Continue;

use nemoroth_endgame::{Error, Legend, Piece, Position, Table, TableOptions};

fn pieces(text: &str) -> Vec<Piece> {
    text.split(' ').map(|piece| piece.parse().unwrap()).collect()
}

fn table(board: &str, names: &str) -> Table {
    Table::new(board.parse().unwrap(), &pieces(names), &Default::default()).unwrap()
}

/// From the command's flags.
fn options(flags: &str) -> TableOptions {
    let mut options = TableOptions::default();
    for flag in flags.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match *flag {
            ["--pawn", pawn] => options.variant.pawn = pawn.parse().unwrap(),
            ["--promote", piece] => options.variant.promotions = pieces(piece),
            ["--promoting", piece] => options.variant.promoting = pieces(piece),
            ["--promotion-zone", ranks] => options.variant.promotion_zone = ranks.parse().unwrap(),
            ["--optional-promotion"] => options.variant.optional_promotion = true,
            ["--stalemate", "win"] => options.variant.stalemate_wins = true,
            ["--white-king", piece] => options.variant.white_king = piece.parse().ok(),
            ["--black-king", piece] => options.variant.black_king = piece.parse().ok(),
            _ => panic!("{flag:?}"),
        }
    }
    options
}

fn versus(board: &str, ending: &str, options: &TableOptions) -> Table {
    Table::versus(board.parse().unwrap(), &ending.parse().unwrap(), options, |_| Continue(()))
        .unwrap()
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn legend(definitions: &str) -> Legend {
    let mut legend = Legend::default();
    legend.read(definitions).unwrap();
    legend
}

fn table_for(fen: &str, definitions: &str) -> Result<Table, Error> {
    Table::for_position(&position(fen), &legend(definitions), &Default::default())
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}
