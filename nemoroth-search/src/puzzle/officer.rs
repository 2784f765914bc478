//! The exact answer to "can the solver win an officer in so many moves?", by the rules alone.
//!
//! An officer is won once the solver's lead in live officers is greater than at the game's start,
//! both after its move and after every reply, and no reply wins the game. So an exchange is no
//! gain, and a move that wins the game counts, since it has no reply.

use nemoroth_core::{Color, Game, Move, MoveList, Path, Position};

use crate::solve::{Answer, Meter, Spent};

/// The questions about the last position of a game, whose first mover is the solver.
pub(super) struct OfficerSearch<'a> {
    position: &'a Position,
    solver: Color,
    first_lead: i32,
    path: Path<'a>,
    meter: &'a mut Meter,
}

impl<'a> OfficerSearch<'a> {
    pub(super) fn new(game: &'a Game, meter: &'a mut Meter) -> OfficerSearch<'a> {
        let solver = game.start().turn();
        OfficerSearch {
            position: game.position(),
            solver,
            first_lead: game.start().officer_lead(solver),
            path: Path::new(game, 0),
            meter,
        }
    }

    /// The solver's move that wins an officer in at most `moves` moves, itself included.
    pub(super) fn attack(&mut self, moves: u32) -> Answer {
        self.attack_from(self.position, moves)
    }

    /// How many of the solver's moves do that.
    pub(super) fn count_attacks(&mut self, moves: u32) -> Result<usize, Spent> {
        self.count_attacks_from(self.position, moves)
    }

    /// The fewest moves in which the solver wins an officer, if they are at most `most`.
    pub(super) fn fastest(&mut self, most: u32) -> Result<Option<u32>, Spent> {
        for moves in 1..=most {
            if self.attack(moves)?.is_some() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The opponent's move after which no officer is won, nor can be in `moves` more moves. Those
    /// that take an officer come first, as they show best what is wrong with the solver's move.
    pub(super) fn defence(&mut self, moves: u32) -> Answer {
        let mut replies = self.position.legal_moves();
        replies.sort_by_key(|&mv| (self.lead_after(mv), mv));
        self.first_to_hold(self.position, &replies, moves)
    }

    /// The move that holds out longest, for an opponent that is known to lose an officer in at most
    /// `moves` moves. Of several, it is the one that leaves the solver the fewest right answers.
    /// There is none if the officer is won already.
    pub(super) fn most_stubborn(&mut self, moves: u32) -> Answer {
        for outlasted in (0..moves).rev() {
            let mut stubborn = Vec::new();
            for mv in self.position.legal_moves() {
                if self.holds(self.position, mv, outlasted)? {
                    let child = self.position.play_unchecked(mv);
                    self.path.try_push(&child);
                    let answers = self.count_attacks_from(&child, outlasted + 1)?;
                    self.path.pop();
                    stubborn.push((answers, self.lead_after(mv), mv));
                }
            }
            if let Some(&(.., mv)) = stubborn.iter().min() {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn lead_after(&self, mv: Move) -> i32 {
        self.position.play_unchecked(mv).officer_lead(self.solver)
    }

    fn attack_from(&mut self, position: &Position, moves: u32) -> Answer {
        if moves > 0 {
            for mv in position.legal_moves() {
                if self.wins_by(position, mv, moves)? {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    fn count_attacks_from(&mut self, position: &Position, moves: u32) -> Result<usize, Spent> {
        let mut count = 0;
        for mv in position.legal_moves() {
            count += usize::from(self.wins_by(position, mv, moves)?);
        }
        Ok(count)
    }

    /// Whether the solver may play this move, and it wins an officer in `moves` moves.
    fn wins_by(&mut self, position: &Position, mv: Move, moves: u32) -> Result<bool, Spent> {
        self.meter.spend_node()?;
        let child = position.play_unchecked(mv);
        if !self.path.try_push(&child) {
            return Ok(false);
        }
        let defence = self.first_to_hold(&child, &child.legal_moves(), moves - 1)?;
        self.path.pop();
        Ok(defence.is_none())
    }

    fn first_to_hold(&mut self, position: &Position, replies: &MoveList, moves: u32) -> Answer {
        for &mv in replies {
            if self.holds(position, mv, moves)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Whether the opponent may play this move, and then loses no officer in `moves` moves.
    fn holds(&mut self, position: &Position, mv: Move, moves: u32) -> Result<bool, Spent> {
        self.meter.spend_node()?;
        let child = position.play_unchecked(mv);
        if !self.path.try_push(&child) {
            return Ok(false);
        }
        let is_won = self.is_ahead(position) && self.is_ahead(&child) && self.has_turn(&child);
        let holds = !is_won && self.attack_from(&child, moves)?.is_none();
        self.path.pop();
        Ok(holds)
    }

    fn is_ahead(&self, position: &Position) -> bool {
        position.officer_lead(self.solver) > self.first_lead
    }

    fn has_turn(&self, position: &Position) -> bool {
        position.legal_moves().iter().any(|&mv| !self.path.bans(&position.play_unchecked(mv)))
    }
}
