//! One game of a match: who plays it, and how it went.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use nemoroth_core::{Color, Game, Outcome};

use super::player::{Fault, Reply};

/// One of a match's two players, whichever colour it has. It indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The player that has White in the first game of each opening.
    First,
    /// Its opponent.
    Second,
}

impl Seat {
    /// Both, in order.
    pub const ALL: [Seat; 2] = [Seat::First, Seat::Second];
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// A game's place in its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's number, from 1.
    pub round: usize,
    /// Its opening's number, from 1. The two games of a pair share it.
    pub opening: usize,
    /// The player that has White.
    pub white: Seat,
}

impl Fixture {
    /// The player that has a colour.
    pub fn seat(self, color: Color) -> Seat {
        if color == Color::White { self.white } else { !self.white }
    }

    /// The colour that a player has.
    pub fn color(self, seat: Seat) -> Color {
        if seat == self.white { Color::White } else { Color::Black }
    }
}

/// What the referee makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// It ended on the board.
    Played(Outcome),
    /// A player committed a fault.
    Forfeit {
        /// That player's colour.
        loser: Color,
        /// What it did.
        fault: Fault,
    },
    /// The scores gave this side the win, by a [`ResignRule`](super::ResignRule).
    Adjudicated(Color),
    /// The scores stayed level, by a [`DrawRule`](super::DrawRule). It scores a half.
    Drawn,
    /// It reached the greatest length, and scores a half.
    Unfinished,
}

impl Decision {
    /// The side that takes the point, unless it is shared.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Self::Played(outcome) => Some(outcome.winner),
            Self::Forfeit { loser, .. } => Some(!*loser),
            Self::Adjudicated(winner) => Some(*winner),
            Self::Drawn | Self::Unfinished => None,
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Played(outcome) => outcome.fmt(f),
            Self::Forfeit { loser, fault } => write!(f, "{} wins: {loser} {fault}", !*loser),
            Self::Adjudicated(winner) => write!(f, "{winner} wins by adjudication"),
            Self::Drawn => f.write_str("unfinished: adjudicated as level"),
            Self::Unfinished => f.write_str("unfinished"),
        }
    }
}

/// A game that has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its place in the match.
    pub fixture: Fixture,
    /// Its moves, those of the opening included.
    pub game: Game,
    /// How it ended.
    pub decision: Decision,
    /// Each [`Seat`]'s replies, in order.
    pub replies: [Vec<Reply>; 2],
}

impl Report {
    /// A side's points: 1, 0 or a half.
    pub fn points(&self, color: Color) -> f64 {
        self.decision.winner().map_or(0.5, |winner| f64::from(winner == color))
    }

    /// A side's chance of winning where play stopped, which varies less than its points do. It is
    /// the last mover's opinion in an adjudicated game, and the mean of both in an unfinished one.
    pub fn chance(&self, color: Color) -> f64 {
        let opinion = |judge| self.opinion(judge, color);
        match self.decision {
            Decision::Played(_) | Decision::Forfeit { .. } => self.points(color),
            Decision::Adjudicated(_) => opinion(!self.game.position().turn()),
            Decision::Drawn | Decision::Unfinished => {
                f64::midpoint(opinion(Color::White), opinion(Color::Black))
            }
        }
    }

    /// The chance that `judge` gave to `color` with its last move; a half if it gave none.
    fn opinion(&self, judge: Color, color: Color) -> f64 {
        let last = self.replies[self.fixture.seat(judge)].last();
        let own = last.and_then(|reply| reply.score).map_or(0.5, |score| score.winning_chance());
        if judge == color { own } else { 1.0 - own }
    }
}
