//! One side's win in one game, and the table in which all threads seek it.

use nemoroth_core::{Color, Game, Path, Position};

use super::search::Visitors;
use super::side::Side;
use super::state::State;
use super::table::{Stored, Table};

pub(super) struct Goal<'a> {
    pub(super) game: &'a Game,
    pub(super) attacker: Color,
    pub(super) table: &'a Table,
    pub(super) salt: u64,
    /// Stands for the game's position.
    pub(super) root: u32,
    /// None if one thread works alone.
    pub(super) visitors: Option<&'a Visitors>,
}

/// What keeps apart the results of different attackers, and those under different bans.
pub(super) fn salt(attacker: Color, bans_key: u64) -> u64 {
    bans_key ^ [0, 0x9e37_79b9_7f4a_7c15][attacker as usize]
}

impl<'a> Goal<'a> {
    pub(super) fn new(game: &'a Game, attacker: Color, table: &'a Table) -> Goal<'a> {
        let salt = salt(attacker, Path::new(game, 0).bans_key());
        let root = game.position().key() as u32;
        Goal { game, attacker, table, salt, root, visitors: None }
    }

    #[inline(always)]
    pub(super) fn side(&self, position: &Position, work: f32) -> &'static Side {
        Side::of(position.turn() == self.attacker, work)
    }

    #[inline(always)]
    pub(super) fn key(&self, position: &Position) -> u64 {
        position.key() ^ self.salt
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Stored> {
        self.table.probe(key, self.root)
    }

    #[inline(always)]
    pub(super) fn stored_win(&self, key: u64) -> Option<State> {
        self.probe(key).map(|stored| stored.state).filter(|state| state.win().is_some())
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, state: State, work: u64) {
        self.table.store(key, self.root, state, work);
    }
}
