//! H. G. Muller's question: which pieces mate a bare king alone, and which pairs of the minor ones?

use crate::{BoardSize, Error, Piece, Table, TableOptions};

/// A minor piece other than the bishop has at most so many moves.
const MOST_MOVES: usize = 8;
/// None of them passes more files or ranks.
const LONGEST_LEAP: u8 = 3;

/// The endings that answer the question, each as the names of White's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Survey {
    /// Every piece that has a name, but for the pawn.
    pub alone: Vec<&'static str>,
    /// Every pair of minor pieces, like ones included. Minor are the bishop, and the named leapers that
    /// cannot mate alone on 8×8 and have at most eight moves, alike in all directions and none longer
    /// than three squares.
    pub pairs: Vec<[&'static str; 2]>,
}

impl Survey {
    /// Lists the endings. It makes a few tables of three men, to learn which leapers mate alone.
    pub fn new() -> Result<Survey, Error> {
        let mut alone = Vec::new();
        let mut minor = Vec::new();
        for &(name, _) in Piece::NAMES {
            let piece: Piece = name.parse()?;
            if piece.is_pawn() || piece.name() != Some(name) {
                continue;
            }
            alone.push(name);
            if name == "bishop" || (is_short_leaper(&piece) && !mates_alone(piece)?) {
                minor.push(name);
            }
        }
        let mut pairs = Vec::new();
        for (place, &first) in minor.iter().enumerate() {
            pairs.extend(minor[place..].iter().map(|&second| [first, second]));
        }
        Ok(Survey { alone, pairs })
    }
}

fn is_short_leaper(piece: &Piece) -> bool {
    let is_short =
        |(files, ranks): (i8, i8)| files.unsigned_abs().max(ranks.unsigned_abs()) <= LONGEST_LEAP;
    let only_leaps = piece.leaps.iter().all(|leap| leap.path.is_empty() && leap.screen.is_none());
    let is_symmetric = crate::symmetry::Symmetry::invariance(piece) == u8::MAX;
    only_leaps
        && is_symmetric
        && piece.leaps.iter().all(|leap| is_short(leap.to))
        && piece.leaps.iter().filter(|leap| !leap.captures).count() <= MOST_MOVES
}

fn mates_alone(piece: Piece) -> Result<bool, Error> {
    let table = Table::new(BoardSize::CHESS, &[piece], &TableOptions::default())?;
    Ok(table.stats().outlook().is_win())
}
