//! How far off the proof of a position that looks decided is, and when that position is split.

use std::collections::HashMap;

use nemoroth_core::{Color, Position};

use super::{Book, children, lead};
use crate::solve::size;

/// From this lead on, in hundredths, a position looks decided.
const DECIDED: i32 = 300;

pub(super) const FIRST_ATTEMPT: u64 = 1 << 17;
/// A position is split after an attempt of so many nodes. Every move of the loser must be answered
/// anyway, but the solver chooses the winner's move better than a plan does.
const LAST_ATTEMPT_OF_LOSER: u64 = 1 << 21;
const LAST_ATTEMPT_OF_WINNER: u64 = 1 << 25;

/// A proof of this size, after so many nodes, costs nothing in a plan.
const USUAL_SIZE: f64 = 20.0;
const USUAL_EFFORT: f64 = (1 << 20) as f64;
/// A proof that is larger by so much gets half the effort.
const SIZE_PER_DOUBLING: f64 = 4.0;
/// Outlooks are backed up through at most so many plies.
const DEEPEST: usize = 200;

/// The prover's estimates of a winner's proofs, by the positions' keys. They last while a book grows.
pub(super) type Sizes = HashMap<(u64, Color), f32>;

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The binary logarithm of the lines that are still to be proved.
    size: f32,
    /// The nodes that have gone into the position and its parts.
    effort: f64,
}

impl Outlook {
    const PROVED: Outlook = Outlook { size: 0.0, effort: 0.0 };
    const HOPELESS: Outlook = Outlook { size: size::LARGEST, effort: 0.0 };

    /// In doublings of effort.
    pub(super) fn cost(self) -> f64 {
        let doubt = (f64::from(self.size) - USUAL_SIZE) / SIZE_PER_DOUBLING;
        doubt + ((self.effort + FIRST_ATTEMPT as f64) / USUAL_EFFORT).log2()
    }
}

impl Book {
    /// The side that has won the position, or looks like it.
    pub(super) fn likely_winner(&self, position: &Position) -> Option<Color> {
        let lead = lead(self.score(position)?);
        let leader = if lead > 0 { position.turn() } else { !position.turn() };
        (lead.abs() >= DECIDED).then_some(leader)
    }

    /// The nodes for the next attempt to prove the position, unless it is split.
    pub(super) fn next_attempt(&self, position: &Position, winner: Color) -> Option<u64> {
        let is_winners = position.turn() == winner;
        let last = if is_winners { LAST_ATTEMPT_OF_WINNER } else { LAST_ATTEMPT_OF_LOSER };
        let tried = self.tried(position);
        (tried < last).then(|| FIRST_ATTEMPT.max(4 * tried))
    }

    fn tried(&self, position: &Position) -> u64 {
        self.entries.get(position).map_or(0, |entry| entry.tried)
    }
}

pub(super) struct Outlooks<'a> {
    book: &'a Book,
    sizes: &'a Sizes,
    known: HashMap<(u64, Color), Outlook>,
}

impl<'a> Outlooks<'a> {
    pub(super) fn new(book: &'a Book, sizes: &'a Sizes) -> Outlooks<'a> {
        Outlooks { book, sizes, known: HashMap::new() }
    }

    pub(super) fn of(&mut self, position: &Position, winner: Color) -> Outlook {
        self.at_ply(position, winner, 0)
    }

    fn at_ply(&mut self, position: &Position, winner: Color, ply: usize) -> Outlook {
        let book = self.book;
        let key = (position.key(), winner);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let score = book.score(position).filter(|_| book.likely_winner(position) == Some(winner));
        let Some(score) = score.filter(|_| ply < DEEPEST) else { return Outlook::HOPELESS };
        if book.is_proved(position) {
            return Outlook::PROVED;
        }
        // Until the prover has seen the position, the lead must do.
        let by_lead = || size::of_value(lead(score).abs() as f32);
        let size = self.sizes.get(&key).copied().unwrap_or_else(by_lead);
        let mut outlook = Outlook { size, effort: book.tried(position) as f64 };
        if book.next_attempt(position, winner).is_none() && book.backed_up.contains_key(position) {
            // A line that comes back here proves nothing.
            self.known.insert(key, Outlook::HOPELESS);
            let part = |(_, next)| self.at_ply(&next, winner, ply + 1);
            let parts: Vec<Outlook> = children(position).map(part).collect();
            let sizes = parts.iter().map(|part| part.size);
            let is_winners = position.turn() == winner;
            outlook.size = if is_winners { size::of_any(sizes) } else { size::of_all(sizes) };
            outlook.effort += parts.iter().map(|part| part.effort).sum::<f64>();
        }
        self.known.insert(key, outlook);
        outlook
    }
}
