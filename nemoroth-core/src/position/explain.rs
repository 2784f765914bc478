//! Finding the rule that a move breaks.

use super::Position;
use crate::fright::Fright;
use crate::geometry;
use crate::{Color, IllegalMove, Move, PieceKind, Reason, Rules, Square};

impl Position {
    /// Passes a legal move, and explains any other. The repetition ban is a game's business.
    pub(crate) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            Ok(())
        } else {
            Err(self.refusal(mv, self.objection(mv), |_| false))
        }
    }

    /// Refuses a move, and names the fewest changes of rule options that would allow it.
    pub(crate) fn refusal(
        &self,
        mv: Move,
        reason: Reason,
        is_banned: impl Fn(&Position) -> bool,
    ) -> IllegalMove {
        let allows = |&rules: &Rules| {
            let other = self.with_rules(rules);
            other.army.statues == self.army.statues
                && other.is_legal(mv)
                && !is_banned(&other.play_unchecked(mv).with_rules(self.rules))
        };
        let changes = |rules: &Rules| (rules.bits() ^ self.rules.bits()).count_ones();
        let mut others: Vec<_> = Rules::all().filter(allows).collect();
        let fewest = others.iter().map(changes).min();
        others.retain(|rules| Some(changes(rules)) == fewest);
        IllegalMove::new(mv, reason).legal_under(&others, self.rules)
    }

    /// Why an illegal move is illegal: the first rule that it breaks.
    pub(crate) fn objection(&self, mv: Move) -> Reason {
        let kind = mv.kind();
        let from = mv.from();
        let to = mv.to();
        if let Some(objection) = self.objection_to_mover(from, Some(kind)) {
            return objection;
        }
        if self.targets(kind, from).contains(to) {
            return if mv == self.make_move(kind, from, to) {
                Reason::SavesNothing { compelled: self.compelled(self.turn) }
            } else {
                Reason::OtherPosition
            };
        }
        if mv.is_scream() && kind == PieceKind::GoAway {
            return Reason::NothingToPush;
        }
        if !self.reaches(kind, from, to) {
            return Reason::OutOfReach { kind };
        }
        if kind != PieceKind::Fiend {
            return self.objection_to_step(kind, from, to).unwrap_or(Reason::OtherPosition);
        }
        let (files, ranks) = from.step_to(to);
        let mut here = from;
        while let Some(next) = here.offset(files.signum(), ranks.signum()) {
            if self.gazed.contains(here) {
                return Reason::PassesGaze { square: here };
            }
            if let Some(objection) = self.objection_to_step(kind, here, next) {
                return objection;
            }
            here = next;
        }
        Reason::OtherPosition
    }

    /// Whether the mover's piece could make this move or scream on an empty board.
    pub(crate) fn reaches(&self, kind: PieceKind, from: Square, to: Square) -> bool {
        geometry::reach(self.turn, kind, from).contains(to)
            || (from == to && kind == PieceKind::GoAway)
    }

    /// Why the side to move has no live piece, or none of this kind, to move from a square.
    pub(crate) fn objection_to_mover(
        &self,
        square: Square,
        kind: Option<PieceKind>,
    ) -> Option<Reason> {
        let mut named = self.occupants(square);
        named.retain(|piece| kind.is_none_or(|kind| piece.kind() == kind));
        let mut own = named.iter().filter(|piece| piece.color() == Some(self.turn));
        if own.clone().any(|piece| piece.is_live()) {
            return None;
        }
        Some(match own.next().or(named.first()) {
            None => Reason::NoPiece { square, kind },
            Some(&piece) if piece.color() == Some(!self.turn) => {
                Reason::OpponentsPiece { square, piece }
            }
            Some(&piece) => Reason::Immobile { square, piece },
        })
    }

    pub(super) fn objection_to_step(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
    ) -> Option<Reason> {
        if self.ichorous().contains(to) {
            return Some(Reason::Ichor { square: to, count: self.ichor(to) });
        }
        if kind == PieceKind::LeafPile {
            if let Some(&piece) = self.occupants(to).iter().find(|piece| !piece.is_live()) {
                return Some(Reason::Inedible { square: to, piece });
            }
        } else if self.footprint.occupied.contains(to) {
            return Some(Reason::Occupied { square: to });
        }
        if kind == PieceKind::Human && self.bold_squares(self.turn).contains(to) {
            return None;
        }
        let other = |&color: &Color| kind != PieceKind::Ghast || color != self.turn;
        [!self.turn, self.turn].into_iter().filter(other).find_map(|color| {
            let ghast = self.ghast_square(color)?;
            let bars =
                |rules| Fright::of(self.army.ghast(color), rules).barred_from(from).contains(to);
            if bars(Rules::STANDARD) {
                Some(Reason::ApproachesGhast { ghast })
            } else {
                bars(self.rules).then_some(Reason::KeepsDistance { ghast })
            }
        })
    }
}
