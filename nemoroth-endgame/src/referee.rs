//! The legal moves of a position, one at a time.

use crate::bits::Bits;
use crate::position::{cell_of, color_of};
use crate::reach::{Gait, Reach};
use crate::roster::Roster;
use crate::{BoardSize, Color, Error, Move, Position};

/// The rules for positions on one board whose men are all in one roster.
pub(crate) struct Referee {
    pub(crate) size: BoardSize,
    pub(crate) roster: Roster,
    /// By kind, then by colour.
    reach: Vec<[Reach; 2]>,
    /// By a position's cell.
    kinds: [u8; 128],
    /// The letter of the pawn, or 0 if there is none.
    pawn: u8,
}

/// A move between cells, with the upper-case letter of a promotion or 0.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) promotion: u8,
}

/// A legal move, and the position that it leads to.
pub(crate) struct Successor {
    pub(crate) mv: Move,
    pub(crate) next: Position,
}

impl Referee {
    pub(crate) fn new(size: BoardSize, roster: Roster) -> Referee {
        let both = |kind| Color::ALL.map(|color| Reach::new(size, roster.piece(kind), color));
        let reach = roster.kinds().map(both).collect();
        let mut kinds = [0; 128];
        for color in Color::ALL {
            for kind in roster.kinds().chain([roster.king(color)]) {
                kinds[usize::from(cell_of(roster.letter(kind) as u8, color))] = kind;
            }
        }
        let pawn = roster.kinds().find(|&kind| roster.piece(kind).is_pawn());
        Referee {
            size,
            pawn: pawn.map_or(0, |kind| roster.letter(kind) as u8),
            roster,
            reach,
            kinds,
        }
    }

    pub(crate) fn reach(&self, cell: u8) -> &Reach {
        &self.reach[usize::from(self.kinds[usize::from(cell)])][color_of(cell) as usize]
    }

    pub(crate) fn is_pawn(&self, cell: u8) -> bool {
        cell != 0 && cell.to_ascii_uppercase() == self.pawn
    }

    pub(crate) fn is_en_passant(&self, position: &Position, mv: Move) -> bool {
        let is_pawn = position.letter(mv.from).is_some_and(|letter| self.is_pawn(letter as u8));
        is_pawn && position.passant.is_some_and(|cell| self.size.square(cell.into()) == mv.to)
    }

    /// Refuses a position that no game could have.
    pub(crate) fn validate(&self, position: &Position) -> Result<(), Error> {
        let is_misplaced = |&square: &usize| {
            self.is_pawn(position.cells[square]) && !self.size.inner_ranks().contains(&square)
        };
        if let Some(square) = (0..self.size.area()).find(is_misplaced) {
            return Err(Error::Position(format!(
                "no pawn can stand on {}",
                self.size.square(square)
            )));
        }
        let turn = position.turn;
        match self.is_in_check(position, !turn) {
            true => Err(Error::Position(format!("{} is in check, but it is {turn}'s move", !turn))),
            false => Ok(()),
        }
    }

    pub(crate) fn is_in_check(&self, position: &Position, color: Color) -> bool {
        let men = position.men();
        let king = position.king(color);
        men[!color as usize].squares().any(|from| {
            let fan = &self.reach(position.cells[from]).forth(Gait::Capture)[from];
            fan.all.has(king) && fan.ends(men[0] | men[1]).has(king)
        })
    }

    /// The legal moves, the king's first, with the positions that they lead to.
    pub(crate) fn successors(&self, position: &Position) -> Vec<Successor> {
        let mut all = Vec::new();
        let mut add_if_legal = |step: Step, next: Position| {
            if !self.is_in_check(&next, position.turn) {
                let promotion = (step.promotion != 0).then_some(step.promotion.into());
                let from = self.size.square(step.from);
                let to = self.size.square(step.to);
                all.push(Successor { mv: Move { from, to, promotion }, next });
            }
        };
        self.each_step(position, |step| add_if_legal(step, self.after(position, step)));
        self.each_castling(position, add_if_legal);
        all
    }

    /// The moves of the side to move but for castling, whether or not they leave its king in check.
    pub(crate) fn each_step(&self, position: &Position, mut visit: impl FnMut(Step)) {
        let men = position.men();
        let turn = position.turn;
        let all = men[0] | men[1];
        let king = position.king(turn);
        for from in [king].into_iter().chain((men[turn as usize] & !Bits::only(king)).squares()) {
            let cell = position.cells[from];
            let ends = |gait| self.reach(cell).forth(gait)[from].ends(all);
            let mut empty = ends(Gait::Move);
            let mut prey = men[!turn as usize];
            if self.is_pawn(cell) {
                empty |= ends(Gait::DoubleStep);
                prey |= position.passant.into_iter().map(usize::from).collect();
            }
            for to in ((empty & !all) | (ends(Gait::Capture) & prey)).squares() {
                if self.is_pawn(cell) && !self.size.inner_ranks().contains(&to) {
                    let letters =
                        self.roster.promotions.iter().map(|&kind| self.roster.letter(kind));
                    letters.for_each(|letter| visit(Step { from, to, promotion: letter as u8 }));
                } else {
                    visit(Step { from, to, promotion: 0 });
                }
            }
        }
    }

    pub(crate) fn after(&self, position: &Position, step: Step) -> Position {
        let Step { from, to, promotion } = step;
        let mut next = *position;
        let turn = position.turn;
        let mover = std::mem::take(&mut next.cells[from]);
        let files = usize::from(self.size.files());
        let is_pawn = self.is_pawn(mover);
        next.cells[to] = if promotion == 0 { mover } else { cell_of(promotion, turn) };
        let is_en_passant = is_pawn && position.passant == Some(to as u8);
        if is_en_passant {
            next.cells[from - from % files + to % files] = 0;
        }
        let resets_clock = is_pawn || position.cells[to] != 0;
        next.halfmove_clock =
            if resets_clock { 0 } else { position.halfmove_clock.saturating_add(1) };
        next.move_number = position.move_number.saturating_add((turn == Color::Black).into());
        next.turn = !turn;
        let is_double_step = is_pawn && from.abs_diff(to) == 2 * files;
        next.set_passant(is_double_step.then(|| from.midpoint(to)));
        if !next.castling.is_empty() {
            next.drop_lost_rights();
        }
        next
    }
}
