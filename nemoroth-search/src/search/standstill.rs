//! How long a game has stood still, and what that leaves of a lead.
//!
//! No rule ends a game in which nothing happens, and a side that leads by the same score whatever it
//! does has no reason to do anything. A lead that wears off gives it one: it advances a Human or
//! takes a piece. It is also nearer the truth, since a lead that has not been used is often one
//! against a fortress.

use nemoroth_core::{Game, Move, PieceKind, Position};

use super::Tuning;
use crate::value::Value;

/// The plies that are counted at most.
const LONGEST: i32 = 200;

/// The plies since something happened that cannot be undone.
#[derive(Clone, Copy, Default)]
pub(super) struct Standstill(i32);

impl Standstill {
    pub(super) fn of(game: &Game) -> Standstill {
        let turns = game.positions().windows(2).zip(game.moves()).rev().take(LONGEST as usize);
        let still = turns.take_while(|&(pair, &mv)| !is_progress(&pair[0], mv, &pair[1]));
        Standstill(still.count() as i32)
    }

    #[inline(always)]
    pub(super) fn after(self, position: &Position, mv: Move, child: &Position) -> Standstill {
        Standstill(if is_progress(position, mv, child) { 0 } else { LONGEST.min(self.0 + 1) })
    }

    #[inline(always)]
    pub(super) fn wear(self, value: Value, tuning: &Tuning) -> Value {
        match self.0 - tuning.standstill_grace {
            ..=0 => value,
            plies => value * tuning.standstill_half / (tuning.standstill_half + plies),
        }
    }
}

/// Whether a Human has advanced, or a piece is gone or turned to stone.
#[inline(always)]
fn is_progress(position: &Position, mv: Move, child: &Position) -> bool {
    let advances = mv.kind() == PieceKind::Human && mv.from().rank() != mv.to().rank();
    advances || child.live_count() < position.live_count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_undone_ends_a_standstill() {
        let plies_after = |moves: &str| {
            let mut game = Game::new("7l/7h/8/8/8/8/wL5H/8 b".parse().unwrap());
            for text in moves.split(' ') {
                game.play_text(text).unwrap();
            }
            Standstill::of(&game).0
        };
        assert_eq!(plies_after("h8g8 b2b3 g8f8"), 3);
        assert_eq!(plies_after("h8g8 h2g2 h7g7"), 3);
        assert_eq!(plies_after("h8g8 h2h3 g8f8"), 1);
        assert_eq!(plies_after("h8g8 b2a2"), 0);
    }

    #[test]
    fn a_lead_wears_off_but_never_changes_sides() {
        let worn = |plies| Standstill(plies).wear(-400, &Tuning::default());
        assert_eq!(worn(10), -400);
        assert!(-400 < worn(60) && worn(60) < worn(LONGEST) && worn(LONGEST) < 0);
    }
}
