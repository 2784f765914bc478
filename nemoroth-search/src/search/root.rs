//! The root: one depth after another, and one best line after another within each.

use std::cmp::Reverse;

use nemoroth_core::{Move, Position};

use super::mate_limit::MateLimit;
use super::pace::Pace;
use super::reductions::root_reduction;
use super::{Aborted, Searched, Searcher, Window};
use crate::table::Bound;
use crate::value::{self, INFINITE, Value};
use crate::{Analysis, Limits, Line};

/// The value of a move that ends the game.
const WINS_AT_ONCE: Value = -value::lost_at(1);

/// A legal move with what the search last established about it.
#[derive(Clone)]
pub(super) struct RootMove {
    pub(super) line: Vec<Move>,
    /// Meaningful only for the moves that head the list.
    pub(super) value: Value,
    /// What its searches have cost so far.
    pub(super) nodes: u64,
}

/// The share of the nodes that the moves after the first have taken.
fn rivals_share(moves: &[RootMove]) -> f64 {
    let all: u64 = moves.iter().map(|root| root.nodes).sum();
    (all - moves[0].nodes) as f64 / all.max(1) as f64
}

impl Searcher<'_> {
    pub(super) fn deepen(&mut self, progress: &mut dyn FnMut(Analysis)) -> Analysis {
        let mut moves = self.root_moves();
        let mut mate_limit = MateLimit::of(self.task.limits, moves.iter().map(|root| root.line[0]));
        let mut finished = 0;
        let mut pace = Pace::default();
        while let Some(depth) = self.search_deeper(&mut moves, finished) {
            finished = depth;
            pace.note(moves[0].value, rivals_share(&moves));
            progress(self.analysis(&moves, finished));
            let task = self.task;
            let nodes = self.budget.nodes();
            if self.has_seen_enough(&moves, &pace)
                || mate_limit.as_mut().is_some_and(|mate| mate.is_ruled_out(task, depth, nodes))
            {
                break;
            }
        }
        // The helpers may have gone on while this thread waited for a core or for the callback.
        if let Some(team) = self.team
            && !value::is_decisive(moves.first().map_or(0, |root| root.value))
        {
            finished = team.pool(finished, &mut moves);
        }
        self.analysis(&moves, finished)
    }

    /// Deepens until the leading thread has done.
    pub(super) fn assist(&mut self) {
        if self.budget.poll().is_err() {
            return;
        }
        let mut moves = self.root_moves();
        let mut finished = 0;
        while let Some(depth) = self.search_deeper(&mut moves, finished) {
            finished = depth;
            if moves[0].value.abs() >= self.task.enough {
                break;
            }
        }
    }

    /// Searches one ply deeper, unless another thread gets there first. Returns the depth that
    /// `moves` then have, or nothing once the search is over.
    fn search_deeper(&mut self, moves: &mut Vec<RootMove>, finished: u32) -> Option<u32> {
        let last = self.task.limits.depth.unwrap_or(u32::MAX).min(self.task.depth_cap);
        if moves.is_empty() || finished >= last.clamp(1, Limits::MAX_DEPTH) {
            return None;
        }
        let depth = finished + 1;
        self.root_depth = depth as i32;
        self.budget.depth = depth;
        let reached = if self.search_lines(moves).is_ok() { depth } else { finished };
        let reached = self.team.map_or(reached, |team| team.pool(reached, moves));
        (reached > finished).then_some(reached)
    }

    /// The moves to search, ranked by a glance, so that a search stopped at once has an answer.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let game = self.task.game;
        let wanted = &self.task.limits.root_moves;
        let mut legal = game.legal_moves();
        if legal.iter().any(|mv| wanted.contains(mv)) {
            legal.retain(|mv| wanted.contains(mv));
        }
        // Sorted first, so that the result does not depend on how the pieces came to be numbered.
        legal.sort_unstable();
        self.evaluations.evaluate(game.position(), 0);
        let glance = |&mv: &Move| {
            let child = game.position().play_unchecked(mv);
            let is_banned = |&reply: &Move| self.path.bans(&child.play_unchecked(reply));
            let is_over = child.legal_moves().iter().all(is_banned);
            let value =
                if is_over { WINS_AT_ONCE } else { -self.evaluations.evaluate(&child, 1).value() };
            RootMove { line: vec![mv], value, nodes: 0 }
        };
        let mut moves: Vec<_> = legal.iter().map(glance).collect();
        moves.sort_by_key(|root| Reverse(root.value));
        moves
    }

    fn search_lines(&mut self, moves: &mut [RootMove]) -> Result<(), Aborted> {
        let lines = self.task.lines.min(moves.len());
        let before = moves[..lines].to_vec();
        let outcome = (0..lines).try_for_each(|line| self.aspire(&mut moves[line..]));
        self.path.unwind();
        moves[..lines].sort_by_key(|root| Reverse(root.value));
        // A loss is proved only once every move has been tried.
        if outcome.is_err() && value::is_loss(moves[0].value) {
            moves[..lines].clone_from_slice(&before);
        }
        outcome
    }

    /// Aspiration windows: searches around the last depth's value, more widely until the value fits.
    fn aspire(&mut self, moves: &mut [RootMove]) -> Result<(), Aborted> {
        let guess = moves[0].value;
        let mut margin = self.tuning.aspiration.max(1);
        let mut window = if self.root_depth < 4 || value::is_decisive(guess) {
            Window::OPEN
        } else {
            Window { alpha: guess - margin, beta: guess + margin }
        };
        loop {
            let enough = self.task.enough;
            window = Window { alpha: window.alpha.max(-enough), beta: window.beta.min(enough) };
            let value = self.search_line(moves, window)?;
            if value.abs() >= enough {
                moves[0].value = value;
                moves[0].line.truncate(1);
                return Ok(());
            }
            margin *= 2;
            let wide = value::is_decisive(value) || margin > 1000;
            match window.bound_of(value) {
                Bound::AtMost => window.alpha = if wide { -INFINITE } else { value - margin },
                Bound::AtLeast => window.beta = if wide { INFINITE } else { value + margin },
                _ => return Ok(()),
            }
        }
    }

    /// Brings the best of `moves` to the front. A move gets there only by beating the window's
    /// floor and all before it, so an unfinished depth is safe to use.
    fn search_line(&mut self, moves: &mut [RootMove], window: Window) -> Searched {
        let position = *self.task.game.position();
        let mut child = position;
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            if !self.try_move(&position, moves[index].line[0], &mut child, 0) {
                continue;
            }
            let rest = Window { alpha: window.alpha.max(best), ..window };
            let nodes_before = self.budget.nodes();
            let value = match moves[index].value {
                // A search of one ply could overlook a stalemate.
                WINS_AT_ONCE => self.enter::<true>(1).map(|()| WINS_AT_ONCE)?,
                _ => self.search_root_move(&child, rest, index)?,
            };
            self.path.pop();
            moves[index].nodes += self.budget.nodes() - nodes_before;
            best = best.max(value);
            if value > rest.alpha {
                moves[index].value = value;
                moves[index].line.truncate(1);
                moves[index].line.extend_from_slice(&self.frames[1].line);
                moves[..=index].rotate_right(1);
            }
            if value >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    fn search_root_move(&mut self, child: &Position, window: Window, index: usize) -> Searched {
        let depth = self.root_depth - 1;
        let narrow = Window::above(window.alpha).flipped();
        let reduction = root_reduction(depth, index, &self.tuning);
        self.frames[1].expects_cut = true;
        for (wanted, depth) in [(reduction > 0, depth - reduction), (index > 0, depth)] {
            if wanted {
                let value = -self.search::<false>(child, narrow, depth, 1)?;
                if value <= window.alpha {
                    return Ok(value);
                }
            }
        }
        self.frames[1].expects_cut = false;
        Ok(-self.search::<true>(child, window.flipped(), depth, 1)?)
    }

    fn has_seen_enough(&mut self, moves: &[RootMove], pace: &Pace) -> bool {
        let limits = self.task.limits;
        let best = moves[0].value;
        let mate_wanted =
            limits.mate.zip(value::plies_to_end(best)).is_some_and(|(wanted, plies)| {
                value::is_win(best) && (plies as u32).div_ceil(2) <= wanted
            });
        // Reductions can hide a shorter mate until well past its length.
        let settled = |root: &RootMove| {
            value::plies_to_end(root.value).is_some_and(|plies| self.root_depth >= 2 * plies + 6)
        };
        let share = if moves.len() == 1 { 0.0 } else { pace.share(&self.tuning) };
        let is_enough = best.abs() >= self.task.enough;
        let is_settled = limits.depth.is_none() && moves.iter().take(self.task.lines).all(settled);
        if mate_wanted || is_enough || is_settled {
            return true;
        }
        self.budget.clock_says_move(share) || self.budget.poll().is_err()
    }

    fn analysis(&self, moves: &[RootMove], depth: u32) -> Analysis {
        let line =
            |root: &RootMove| Line { score: value::to_score(root.value), pv: root.line.clone() };
        Analysis {
            best: moves.first().map(|root| root.line[0]),
            chosen: None,
            lines: moves.iter().take(self.task.lines).map(line).collect(),
            depth,
            selective_depth: depth.max(self.selective_depth as u32),
            nodes: self.budget.nodes(),
            elapsed: self.budget.elapsed(),
            hash_permille: self.task.table.permille(),
        }
    }
}
