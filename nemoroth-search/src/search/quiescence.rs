//! Quiescence search: playing out the forcing moves at the horizon. These nodes cost less than a
//! wait for the hash table, so they never read it.

use nemoroth_core::Position;

use super::heuristics::Context;
use super::picker::{Pick, Picker, Selection};
use super::{Searched, Searcher, Window};
use crate::table::{Bound, Entry};
use crate::value::{self, MAX_PLY};

/// The plies past the horizon at which even a compelled side is evaluated as it stands.
const LONGEST: i32 = 10;
/// How many ways of saving a piece are tried once one of them does not lose.
const EVASIONS: usize = 2;
/// A side with more pieces is too seldom stalemated to look for that at the horizon.
const FEW_PIECES: usize = 3;

impl Searcher<'_> {
    /// `beyond` counts the plies past the horizon.
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        beyond: i32,
        ply: usize,
    ) -> Searched {
        self.enter::<PV>(ply)?;
        if self.is_shunned() {
            return Ok(0);
        }
        if position.live(position.turn()).len() <= FEW_PIECES && position.perft(1) == 0 {
            return Ok(value::lost_at(ply));
        }
        if beyond >= LONGEST || ply >= MAX_PLY {
            return Ok(self.evaluations.evaluate(position, ply).value());
        }
        // A compelled side cannot stand pat: it must find a move that saves a piece.
        let mut best = value::lost_at(ply);
        let mut selection = Selection::All;
        if !position.is_compelled() {
            let raw = self.evaluations.evaluate(position, ply);
            best = self.corrected(position, raw.value(), ply);
            // Delta pruning: a fright is not tried where the network sees too little to be gained.
            let hope = self.tuning.fright_hope + raw.rise() * self.tuning.fright_rise / 100;
            let has_hope = best + hope >= window.alpha || value::is_decisive(window.alpha);
            selection =
                if beyond == 0 && has_hope { Selection::GainsAndFrights } else { Selection::Gains };
        }
        if best >= window.beta {
            return Ok(best);
        }
        let context = Context::new(position, selection == Selection::All, self.last_moves(ply));
        let mut picker = Picker::new(selection, context, None, None, None);
        let mut child = *position;
        let mut searched = 0;
        let bans_before = self.path.bans_met();
        while best < window.beta {
            let has_evaded =
                selection == Selection::All && searched >= EVASIONS && !value::is_loss(best);
            if has_evaded {
                break;
            }
            let Some(Pick { mv, .. }) = picker.next(position, self) else { break };
            if !self.try_move(position, mv, &mut child, ply) {
                continue;
            }
            let rest = Window { alpha: window.alpha.max(best), ..window };
            let value = -self.quiesce::<PV>(&child, rest.flipped(), beyond + 1, ply + 1)?;
            self.path.pop();
            searched += 1;
            if value > rest.alpha && value::is_win(value) {
                // The solver writes its proofs out from the table. Up to alpha, a mate is only a bound.
                let win = Entry { best: Some(mv), value, depth: 0, bound: Bound::AtLeast };
                self.remember(ply, win, bans_before);
            }
            best = best.max(value);
            if PV && value > rest.alpha {
                self.extend_line(ply, mv);
            }
        }
        Ok(best)
    }
}
