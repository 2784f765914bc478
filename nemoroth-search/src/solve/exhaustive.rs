//! The exact answer to "can the mover win in so many moves?", under the repetition ban.
//!
//! The ban makes an answer depend on the path. So a fact is stored only if no position repeated
//! while it was found, and under a key that is salted with the positions then banned. It is thus
//! read only on paths with the same bans, where every other position has occurred at most once.
//! Two kinds of fact hold on all such paths:
//!
//! - A win of any length. The shortest win repeats nothing, so it meets no position a third time.
//! - No win in two. The defender's first move makes at most a second occurrence. Its second could
//!   make a third only by restoring the position after its first, which counts as a repeat.
//!
//! A longer defence might pass twice through a position of another path, unseen behind stored
//! facts. So only its first move is kept, as a hint. Nearly all the work is in the last two moves.

use nemoroth_core::{Game, Move, Path, Position};

use super::memory::Memory;
use super::meter::{Meter, Spent};
use super::order::Order;
use crate::analysis::WinningMove;

/// A side with so many turns is not stalemated by the ban, unless one is near. At most two of them
/// are screams, so two are moves. These lead to different positions, and only one of those can be
/// the position before the opponent's move, which is the only ban that another path could add.
const PLENTY: u64 = 4;

/// What the exhaustive search keeps from one question to the next.
pub(crate) struct Exhaustive {
    pub(super) memory: Memory,
    order: Order,
}

/// The questions about one game.
struct Walk<'a> {
    memory: &'a mut Memory,
    order: &'a mut Order,
    meter: &'a mut Meter,
    path: Path<'a>,
}

/// A move that does what was asked, if there is one.
pub(crate) type Answer = Result<Option<Move>, Spent>;

impl Exhaustive {
    pub(crate) fn new(hash_mb: usize) -> Exhaustive {
        Exhaustive { memory: Memory::new(hash_mb), order: Order::default() }
    }

    /// A move that wins in at most `moves` moves, itself included.
    pub(crate) fn attack(&mut self, game: &Game, moves: u32, meter: &mut Meter) -> Answer {
        self.walk(game, meter).attack(game.position(), moves)
    }

    /// A move after which the opponent cannot win in `moves` moves.
    pub(crate) fn defence(&mut self, game: &Game, moves: u32, meter: &mut Meter) -> Answer {
        self.walk(game, meter).defence(game.position(), moves)
    }

    /// Whether this legal move wins in at most `moves` moves, itself included.
    pub(crate) fn wins_by(
        &mut self,
        game: &Game,
        mv: Move,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let Some(more) = moves.checked_sub(1) else { return Ok(false) };
        self.walk(game, meter).is_lost(&game.position().play_unchecked(mv), more)
    }

    /// The fastest win of at most `moves` moves.
    pub(crate) fn fastest_win(
        &mut self,
        game: &Game,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<Option<WinningMove>, Spent> {
        let mut walk = self.walk(game, meter);
        for length in 1..=moves {
            if let Some(first) = walk.attack(game.position(), length)? {
                return Ok(Some(WinningMove { mv: first, mate_in: length }));
            }
        }
        Ok(None)
    }

    /// The move that holds out longest, for a side that is known to lose in at most `moves` moves.
    pub(crate) fn most_stubborn(&mut self, game: &Game, moves: u32, meter: &mut Meter) -> Answer {
        let mut walk = self.walk(game, meter);
        let survivals = (0..moves).rev().map(|length| walk.defence(game.position(), length));
        survivals.filter_map(Result::transpose).next().transpose()
    }

    fn walk<'a>(&'a mut self, game: &'a Game, meter: &'a mut Meter) -> Walk<'a> {
        Walk { memory: &mut self.memory, order: &mut self.order, meter, path: Path::new(game, 0) }
    }
}

impl Walk<'_> {
    fn attack(&mut self, position: &Position, moves: u32) -> Answer {
        match moves {
            0 => return Ok(None),
            1 => return self.mate_in_one(position),
            _ => self.meter.spend_node()?,
        }
        let key = self.key();
        let known = self.memory.recall(key);
        if (1..=moves).contains(&known.wins_in.into()) {
            return Ok(known.attack);
        }
        if moves == 2 && known.no_win_in_two {
            return Ok(None);
        }
        let repeats = self.path.repeats_met();
        let found = self.try_attacks(position, moves, known.attack)?;
        let lasting = repeats == self.path.repeats_met();
        let facts = self.memory.note(key, moves);
        match found {
            Some(_) if lasting => (facts.attack, facts.wins_in) = (found, moves as u8),
            Some(_) if facts.wins_in == 0 => facts.attack = found,
            Some(_) => {}
            None => facts.no_win_in_two |= lasting && moves == 2,
        }
        Ok(found)
    }

    /// The table's key for the last position of the path.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.path.key() ^ self.path.bans_key()
    }

    fn mate_in_one(&mut self, position: &Position) -> Answer {
        self.meter.spend_node()?;
        let suspects = match self.path.is_near_ban(position) {
            true => position.legal_moves(),
            false => position.possible_last_moves(),
        };
        let mut child = *position;
        for &mv in &suspects {
            position.play_unchecked_into(mv, &mut child);
            let has_plenty = child.perft(1) >= PLENTY && !self.path.is_near_ban(&child);
            if !has_plenty && self.is_lost(&child, 0)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn try_attacks(&mut self, position: &Position, moves: u32, hint: Option<Move>) -> Answer {
        let mut child = *position;
        for mv in self.order.attacks(position, moves, hint) {
            position.play_unchecked_into(mv, &mut child);
            if self.is_lost(&child, moves - 1)? {
                self.order.note_attack(moves, mv);
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Whether the attacker may bring this position about, and then wins in `moves` more moves.
    #[inline(always)]
    fn is_lost(&mut self, child: &Position, moves: u32) -> Result<bool, Spent> {
        if !self.path.try_push(child) {
            return Ok(false);
        }
        let defence = self.defence(child, moves)?;
        self.path.pop();
        Ok(defence.is_none())
    }

    fn defence(&mut self, position: &Position, moves: u32) -> Answer {
        self.meter.spend_node()?;
        // Near the end, a look at the table costs more than it saves.
        let stored = if moves > 1 { self.memory.recall(self.key()).defence } else { None };
        let hint = stored.or(self.order.last_defence(moves)).filter(|&mv| position.is_legal(mv));
        let mut repeating = Vec::new();
        let mut holds = |walk: &mut Self, mv: Move| {
            let child = position.play_unchecked(mv);
            // A repeat would keep all that is above and below it out of the table.
            if walk.path.has_had(&child) {
                repeating.push(mv);
                return Ok(false);
            }
            walk.holds(&child, moves)
        };
        let found = 'search: {
            if let Some(mv) = hint
                && holds(self, mv)?
            {
                return Ok(hint);
            }
            for mv in self.order.defences(position, moves) {
                if Some(mv) != hint && holds(self, mv)? {
                    break 'search mv;
                }
            }
            for mv in repeating {
                if self.holds(&position.play_unchecked(mv), moves)? {
                    break 'search mv;
                }
            }
            return Ok(None);
        };
        self.order.note_defence(moves, found);
        if moves > 1 {
            self.memory.note(self.key(), moves).defence = Some(found);
        }
        Ok(Some(found))
    }

    /// Whether the defender may bring this position about, and then survives `moves` moves.
    #[inline(always)]
    fn holds(&mut self, child: &Position, moves: u32) -> Result<bool, Spent> {
        if !self.path.try_push(child) {
            return Ok(false);
        }
        let attack = self.attack(child, moves)?;
        self.path.pop();
        Ok(attack.is_none())
    }
}
