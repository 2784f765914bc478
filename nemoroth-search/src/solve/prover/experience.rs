//! What the proof in hand has taught about [like](Likeness) positions: by how much the network
//! misjudged them (correction history), and which attack was best (killer moves).
//!
//! It only guides the search, so threads may overwrite each other's notes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nemoroth_core::Move;

use super::likeness::{Likeness, VIEWS};
use crate::powers::log2;
use crate::slots::{bucket_index, prefetch};

/// The share of an error that each view takes in, after `USUAL_WORK` nodes.
const RATE: f32 = 0.018;
const USUAL_WORK: f32 = 16.0;
/// The rate grows by this part of itself with each doubling of the work.
const RATE_PER_DOUBLING: f32 = 0.3;
/// A note fades so many times as fast as it learns. Searches rest on corrected values, so the
/// corrections would otherwise feed on themselves.
const FADING: f32 = 2.0;
/// No error counts for more hundredths.
const LARGEST_ERROR: f32 = 200.0;
/// Errors are kept in this many parts of a hundredth.
const GRAIN: f32 = 64.0;

/// What a search has found in one position.
pub(super) struct Lesson {
    /// The hundredths by which the attacker's value was too low, even with the correction.
    pub(super) error: f32,
    pub(super) best_attack: Option<Move>,
    pub(super) work: f32,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// The low bits of the view's hash.
    check: u16,
    error: i16,
    best_attack: u16,
    /// The work behind it, less that of the other views which have wanted its slot.
    claim: u16,
}

impl Note {
    #[inline(always)]
    fn read(slot: &AtomicU64) -> Note {
        let bits = slot.load(Relaxed);
        let [check, error, best_attack, claim] = [0, 16, 32, 48].map(|at| (bits >> at) as u16);
        Note { check, error: error as i16, best_attack, claim }
    }

    #[inline(always)]
    fn write(self, slot: &AtomicU64) {
        let fields = [self.claim, self.best_attack, self.error as u16, self.check];
        slot.store(
            fields.into_iter().fold(0, |bits, field| bits << 16 | u64::from(field)),
            Relaxed,
        );
    }
}

pub(super) struct Experience(Vec<AtomicU64>);

impl Experience {
    pub(super) fn new(bytes: usize) -> Experience {
        Experience((0..bytes / size_of::<AtomicU64>()).map(|_| AtomicU64::new(0)).collect())
    }

    /// Copies each note of a smaller one to all the slots in which its view may now be sought.
    pub(super) fn absorb(&self, old: &Experience) {
        for (index, slot) in (0_u64..).zip(&self.0) {
            let old_index = index * old.0.len() as u64 / self.0.len() as u64;
            Note::read(&old.0[old_index as usize]).write(slot);
        }
    }

    #[inline(always)]
    fn slot(&self, view: u64) -> &AtomicU64 {
        &self.0[bucket_index(view, self.0.len())]
    }

    #[inline(always)]
    fn notes(&self, like: &Likeness) -> [Note; VIEWS] {
        like.0.map(|view| {
            let note = Note::read(self.slot(view));
            if note.check == view as u16 { note } else { Note::default() }
        })
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, like: &Likeness) {
        like.0.iter().for_each(|&view| prefetch(self.slot(view)));
    }

    /// The hundredths to add to the attacker's value.
    #[inline(always)]
    pub(super) fn correction(&self, like: &Likeness) -> f32 {
        self.notes(like).iter().map(|note| i32::from(note.error)).sum::<i32>() as f32 / GRAIN
    }

    #[inline(always)]
    pub(super) fn advice(&self, like: &Likeness) -> Advice {
        Advice(self.notes(like).map(|note| note.best_attack))
    }

    #[inline(always)]
    pub(super) fn learn(&self, like: &Likeness, Lesson { error, best_attack, work }: Lesson) {
        let rate =
            RATE * (1.0 + RATE_PER_DOUBLING * log2(work / USUAL_WORK)).max(RATE_PER_DOUBLING);
        let step = GRAIN * rate * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let kept = 1.0 - FADING * rate;
        let claim = work as u16;
        for view in like.0 {
            let slot = self.slot(view);
            let mut note = Note::read(slot);
            if note.check != view as u16 && note.claim > claim {
                Note { claim: note.claim - claim, ..note }.write(slot);
                continue;
            }
            if note.check != view as u16 {
                note = Note { check: view as u16, ..Note::default() };
            }
            note.error = (kept * f32::from(note.error) + step) as i16;
            note.best_attack = best_attack.map_or(note.best_attack, Move::to_bits);
            note.claim = note.claim.max(claim);
            note.write(slot);
        }
    }
}

/// The attack that each view advises.
#[derive(Clone, Copy)]
pub(super) struct Advice([u16; VIEWS]);

impl Advice {
    #[inline(always)]
    pub(super) fn votes(&self, mv: Move) -> usize {
        self.0.iter().filter(|&&advised| advised == mv.to_bits()).count()
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::{Color, Game, Position};

    use super::*;

    fn like(fen: &str) -> Likeness {
        Likeness::of(&fen.parse::<Position>().unwrap(), Color::White, 0)
    }

    #[test]
    fn a_lesson_carries_over_to_like_positions_and_to_a_larger_table() {
        let taught = "7g/h7/8/8/8/8/1h6/A2G4 w - 1";
        let mv = Game::new(taught.parse().unwrap()).parse_move("Gb3").unwrap();
        let small = Experience::new(1 << 16);
        small.learn(&like(taught), Lesson { error: 100.0, best_attack: Some(mv), work: 99.0 });
        let large = Experience::new(1 << 19);
        large.absorb(&small);
        let recalled = |fen| (large.advice(&like(fen)).votes(mv), large.correction(&like(fen)));

        let (all_votes, whole) = recalled(taught);
        let (votes, part) = recalled("7g/8/h7/8/8/8/1h6/A2G4 w - 1");
        assert_eq!((all_votes, votes), (VIEWS, VIEWS - 1));
        assert!(0.0 < part && part < whole && whole < 100.0);
        assert_eq!(recalled("7g/h7/8/8/8/8/1h6/A3G3 w - 1"), (0, 0.0));
    }

    #[test]
    fn a_costly_lesson_outlasts_many_cheap_ones() {
        let experience = Experience::new(size_of::<AtomicU64>());
        let teach = |view, work| {
            let lesson = Lesson { error: 100.0, best_attack: None, work };
            experience.learn(&Likeness([view; VIEWS]), lesson);
        };
        let is_kept = || experience.correction(&Likeness([1; VIEWS])) > 0.0;
        teach(1, 1000.0);
        (2..12).for_each(|view| teach(view, 10.0));
        assert!(is_kept());
        teach(12, 1000.0);
        assert!(!is_kept());
    }
}
