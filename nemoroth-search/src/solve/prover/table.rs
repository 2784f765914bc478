//! The prover's hash table.

use nemoroth_core::Move;

use super::Win;
use crate::EngineError;
use crate::slots::Slots;

/// Stands for a position that the prover has given up. As a power of two, it is stored exactly.
pub(super) const HOPELESS: f32 = (1_u128 << 100) as f32;

/// The work that it may take to prove the attacker's win, and to show that there is none.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

#[derive(Clone, Copy)]
pub(super) enum State {
    Open(Numbers),
    Won(Win),
}

impl State {
    pub(super) const FAILED: State = State::Open(Numbers { proof: HOPELESS, disproof: 0.0 });
}

// From the top, a slot has 8 bits of work and 8 of generation. Then come the two numbers, each a
// float without its low byte; or, in generation 0, which stands for a win, its plies and its move.
const WON: u8 = 0;
/// A win is kept in preference to an open position that took up to 64 times the work.
const WON_BONUS: u32 = 6 * 8;

/// Work as a float with three bits of mantissa. It is never 0, so no slot that is in use looks empty.
#[inline(always)]
fn pack_work(work: f32) -> u64 {
    u64::from((work + 2.0).to_bits() >> 20).saturating_sub(127 * 8).min(255) << 56
}

#[inline(always)]
fn unpack_work(data: u64) -> f32 {
    f32::from_bits(((data >> 56) as u32 + 127 * 8) << 20) - 2.0
}

pub(super) struct Table {
    slots: Slots,
    /// Numbers depend on the root, since a line that returns to it is given up. Wins do not.
    generation: u8,
}

impl Table {
    pub(super) fn new(hash_mb: usize) -> Result<Table, EngineError> {
        Ok(Table { slots: Slots::new(hash_mb)?, generation: 1 })
    }

    /// Forgets all but the wins.
    pub(super) fn age(&mut self) {
        self.generation = self.generation % u8::MAX + 1;
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.slots.prefetch(key);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<State> {
        let data = self.slots.read(key).filter(|&data| self.worth(data) > 0)?;
        let number = |bits: u64| f32::from_bits((bits as u32) << 8);
        Some(match (data >> 48) as u8 {
            WON => {
                State::Won(Win { plies: (data >> 16) as u8, best: Move::from_bits(data as u16) })
            }
            _ => State::Open(Numbers { proof: number(data >> 24), disproof: number(data) }),
        })
    }

    /// Stores what so many more nodes of `work` found. Only a shorter win replaces a win.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, state: State, work: u64) {
        let bucket = self.slots.bucket(key);
        let mut work = work as f32;
        let own = bucket.iter().find_map(|slot| Some((slot, slot.read(key)?)));
        if let Some((_, old)) = own {
            let is_shorter = matches!(state, State::Won(win) if win.plies < (old >> 16) as u8);
            if (old >> 48) as u8 == WON && !is_shorter {
                return;
            }
            work += unpack_work(old);
        }
        let number = |number: f32| u64::from(number.to_bits() >> 8);
        let data = match state {
            State::Open(Numbers { proof, disproof }) => {
                u64::from(self.generation) << 48 | number(proof) << 24 | number(disproof)
            }
            State::Won(Win { plies, best }) => {
                u64::from(plies) << 16 | u64::from(best.map_or(0, Move::to_bits))
            }
        };
        let cheapest = || bucket.iter().min_by_key(|slot| self.worth(slot.data()));
        if let Some(slot) = own.map(|(slot, _)| slot).or_else(cheapest) {
            slot.write(key, pack_work(work) | data);
        }
    }

    /// 0 for a slot that is empty or out of date.
    #[inline(always)]
    fn worth(&self, data: u64) -> u32 {
        let work = (data >> 56) as u32;
        let generation = (data >> 48) as u8;
        match generation {
            // A win that took no work is found again at a glance.
            WON if data >> 56 > pack_work(0.0) >> 56 => work + WON_BONUS,
            WON => work,
            _ => work * u32::from(generation == self.generation),
        }
    }
}
