//! Dead positions: a search of all that can still happen, for a mate by either side.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Material, Verdict, has_mating_material};
use crate::position::{Passant, cell_of};
use crate::referee::Referee;
use crate::roster::Roster;
use crate::{Color, Legend, Position, Variant};

/// For each side, the moves that are tried on a board of 64 squares. Larger boards get fewer.
const MOVES: usize = 1_200_000;

/// Whether a side can mate if the other helps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    CanMate,
    CannotMate,
    NotRuledOut,
}

impl Material {
    /// Refines the judgement of a position by a search of the positions that can follow it, which
    /// sees walls of pawns and forced captures, with any pieces. It takes up to a second. A side that
    /// it says cannot mate never can; where it reaches its bound, the rest stays as it was. So does
    /// the judgement of an illegal position.
    ///
    /// ```
    /// use nemoroth_endgame::{Legend, Material, Verdict};
    ///
    /// let wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w".parse()?;
    /// let legend = Legend::default();
    /// let material = Material::of(&wall, &legend)?;
    /// assert_eq!(material.verdict, Verdict::Sufficient);
    /// assert_eq!(material.after_search(&wall, &legend).verdict, Verdict::Dead);
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    #[must_use]
    pub fn after_search(self, position: &Position, legend: &Legend) -> Material {
        let letters =
            Color::ALL.into_iter().flat_map(|color| position.army(color)).map(|(_, letter)| letter);
        let Ok(roster) = Roster::new(letters, &mut legend.clone(), &Variant::default()) else {
            return self;
        };
        let is_chess = |letter| "KQRBNP".contains(letter) && legend.fairy(letter).is_none();
        let is_orthodox = roster.kinds().all(|kind| is_chess(roster.letter(kind)));
        let referee = &Referee::new(position.size, roster);
        if referee.validate(position).is_err() {
            return self;
        }
        let prospect = |side, has_material| match has_material {
            true => Search { referee, side, is_orthodox }.run(position),
            false => Prospect::CannotMate,
        };
        let prospects = [
            prospect(Color::White, self.white_can_mate),
            prospect(Color::Black, self.black_can_mate),
        ];
        let [white_can_mate, black_can_mate] =
            prospects.map(|prospect| prospect != Prospect::CannotMate);
        if !white_can_mate && !black_can_mate {
            return Material::new(Verdict::Dead, |_| false);
        }
        let assumed = self.assumed && prospects.contains(&Prospect::NotRuledOut);
        let is_checkmate =
            referee.is_in_check(position, position.turn) && referee.successors(position).is_empty();
        Material { white_can_mate, black_can_mate, assumed, is_checkmate, ..self }
    }
}

struct Search<'a> {
    referee: &'a Referee,
    side: Color,
    is_orthodox: bool,
}

impl Search<'_> {
    /// Breadth first. Positions are compared whole, so none is passed over by chance.
    fn run(&self, start: &Position) -> Prospect {
        let referee = self.referee;
        let mut bytes = Vec::new();
        let first: Rc<[u8]> = pack(start, &mut bytes).into();
        let mut seen = FxHashSet::from_iter([first.clone()]);
        let mut queue = VecDeque::from([first]);
        let mut moves_left = (64 * MOVES / start.size.area().max(64)) as isize;
        let mut may_castle = false;
        while let Some(packed) = queue.pop_front() {
            let position = unpack(&packed, start);
            let mut has_move = false;
            referee.each_step(&position, |step| {
                moves_left -= 1;
                let next = referee.after(&position, step);
                if seen.contains(pack(&next, &mut bytes)) {
                    has_move = true;
                    return;
                }
                // A new position costs about as much as so many moves to known ones.
                moves_left -= 4;
                if !referee.is_in_check(&next, position.turn) {
                    has_move = true;
                    let packed: Rc<[u8]> = bytes[..].into();
                    // Only a capture or a pawn move can change the material.
                    if next.halfmove_clock > 0 || self.has_material(&next) {
                        queue.push_back(packed.clone());
                    }
                    seen.insert(packed);
                }
            });
            let opponent_is_stuck = !has_move && position.turn != self.side;
            if opponent_is_stuck && referee.is_in_check(&position, position.turn) {
                return Prospect::CanMate;
            }
            if moves_left < 0 {
                return Prospect::NotRuledOut;
            }
            may_castle |= could_castle(&position, start);
        }
        if may_castle { Prospect::NotRuledOut } else { Prospect::CannotMate }
    }

    fn has_material(&self, position: &Position) -> bool {
        match self.is_orthodox {
            true => has_mating_material(position, self.side),
            false => position.army(self.side).next().is_some(),
        }
    }
}

fn pack<'a>(position: &Position, bytes: &'a mut Vec<u8>) -> &'a [u8] {
    bytes.clear();
    let [passed, pawn] = position.passant.map_or([0, 0], |it| [it.passed, it.pawn]);
    bytes.extend_from_slice(&[position.turn as u8, passed, pawn]);
    bytes.extend_from_slice(&position.cells[..position.size.area()]);
    bytes
}

fn unpack(bytes: &[u8], start: &Position) -> Position {
    let turn = Color::ALL[usize::from(bytes[0])];
    let passant = (bytes[1] != 0).then(|| Passant { passed: bytes[1], pawn: bytes[2] });
    let mut position = Position { turn, passant, halfmove_clock: 0, ..*start };
    position.cells[..bytes.len() - 3].copy_from_slice(&bytes[3..]);
    position
}

/// Whether a king and a rook that may never have moved have nothing between them. The search has no
/// castling, and so cannot rule out what that would lead to.
fn could_castle(position: &Position, start: &Position) -> bool {
    let turn = position.turn;
    let rank = position.size.rank_of(position.turn, 0);
    let is_home = |square: usize, letter| {
        [position, start].iter().all(|it| it.cells[square] == cell_of(letter, turn))
    };
    let king = rank.start + rank.len() / 2;
    let is_empty = |squares: Range<usize>| position.cells[squares].iter().all(|&cell| cell == 0);
    let left_corner = rank.start;
    let right_corner = rank.end - 1;
    let to_left = || is_home(left_corner, b'R') && is_empty(left_corner + 1..king);
    let to_right = || is_home(right_corner, b'R') && is_empty(king + 1..right_corner);
    is_home(king, b'K') && (to_left() || to_right())
}
