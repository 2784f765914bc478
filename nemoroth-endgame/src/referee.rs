//! The legal moves of a position, one at a time.

use crate::bits::Bits;
use crate::position::{Passant, cell_of, color_of};
use crate::reach::{Gait, Reach};
use crate::roster::{Kind, Roster};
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
        let both = |kind| Color::ALL.map(|color| Reach::new(size, &roster, kind, color));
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

    fn kind(&self, cell: u8) -> Kind {
        self.kinds[usize::from(cell)]
    }

    pub(crate) fn reach(&self, cell: u8) -> &Reach {
        &self.reach[usize::from(self.kind(cell))][color_of(cell) as usize]
    }

    pub(crate) fn is_pawn(&self, cell: u8) -> bool {
        cell != 0 && cell.to_ascii_uppercase() == self.pawn
    }

    pub(crate) fn promotes(&self, cell: u8) -> bool {
        self.roster.promotes(self.kind(cell))
    }

    pub(crate) fn is_en_passant(&self, position: &Position, mv: Move) -> bool {
        let cells = self.size.index(mv.from).zip(self.size.index(mv.to));
        cells.is_some_and(|(from, to)| self.taken_en_passant(position, from, to).is_some())
    }

    /// A Berolina pawn can also come to the square that was passed without a capture.
    fn taken_en_passant(&self, position: &Position, from: usize, to: usize) -> Option<Passant> {
        let cell = position.cells[from];
        let passant =
            position.passant.filter(|it| usize::from(it.passed) == to && self.is_pawn(cell))?;
        self.reach(cell).forth(Gait::Capture)[from].all.has(to).then_some(passant)
    }

    /// Refuses a position that no game could have.
    pub(crate) fn validate(&self, position: &Position) -> Result<(), Error> {
        let is_misplaced = |&square: &usize| {
            let cell = position.cells[square];
            let allowed = || self.roster.squares_of(self.kind(cell), self.size, color_of(cell));
            self.is_pawn(cell) && !allowed().contains(&square)
        };
        if let Some(square) = (0..self.size.area()).find(is_misplaced) {
            return Err(Error::Position(format!(
                "no pawn can stand on {}",
                self.size.square(square)
            )));
        }
        if let Some(passant) = position.passant {
            let pawn = usize::from(passant.pawn);
            let cell = position.cells[pawn];
            if self.is_pawn(cell)
                && !self.reach(cell).back(Gait::DoubleStep)[pawn].all.has(passant.origin())
            {
                return Err(Error::Position(format!(
                    "under these rules no pawn has a double step from {} to {}, so none can be taken en passant",
                    self.size.square(passant.origin()),
                    self.size.square(pawn)
                )));
            }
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
                prey |= position.passant.into_iter().map(|it| usize::from(it.passed)).collect();
            }
            let captures = ends(Gait::Capture) & prey;
            if !self.promotes(cell) {
                ((empty & !all) | captures)
                    .squares()
                    .for_each(|to| visit(Step { from, to, promotion: 0 }));
                continue;
            }
            let unpromoted_ends = self.roster.unpromoted_ends(self.kind(cell), self.size, turn);
            let zone = self.roster.zone(self.size, turn);
            for to in (((empty | ends(Gait::Promotion)) & !all) | captures).squares() {
                if zone.contains(&to) {
                    let letters =
                        self.roster.promotions.iter().map(|&kind| self.roster.letter(kind));
                    letters.for_each(|letter| visit(Step { from, to, promotion: letter as u8 }));
                }
                if unpromoted_ends.contains(&to) {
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
        let is_pawn = self.is_pawn(mover);
        next.cells[to] = if promotion == 0 { mover } else { cell_of(promotion, turn) };
        if let Some(passant) = self.taken_en_passant(position, from, to) {
            next.cells[usize::from(passant.pawn)] = 0;
        }
        let resets_clock = is_pawn || promotion != 0 || position.cells[to] != 0;
        next.halfmove_clock =
            if resets_clock { 0 } else { position.halfmove_clock.saturating_add(1) };
        next.move_number = position.move_number.saturating_add((turn == Color::Black).into());
        next.turn = !turn;
        next.passant = None;
        if is_pawn && self.reach(mover).forth(Gait::DoubleStep)[from].all.has(to) {
            next.note_double_step(self.size.square(from.midpoint(to)), self.size.square(to));
        }
        if !next.castling.is_empty() {
            next.drop_lost_rights();
        }
        next
    }
}
