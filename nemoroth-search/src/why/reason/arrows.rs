//! What a reason draws on the board.

use nemoroth_core::{Arrow, ArrowColor, Move, Square};

use super::{Branch, Fact, FactKind, Reason};

impl Reason {
    /// The arrows and marked squares for the board after `ply` moves of a line.
    ///
    /// The next move is green if it is the mover's and red if it is the opponent's; a mistake is
    /// yellow, beside the better move. A threat is blue, as is the square of a stopped move.
    /// The piece of a fact is marked red, and its
    /// other squares yellow.
    pub fn arrows(&self, branch: Branch, ply: usize) -> Vec<Arrow> {
        let mut arrows = Vec::new();
        if let Some(&next) = self.moves(branch).get(ply) {
            let is_the_mistake = ply == 0 && branch == Branch::Line && self.judgement.is_some();
            if is_the_mistake {
                arrows.push(along(next, ArrowColor::Yellow));
                arrows.push(along(self.best, ArrowColor::Green));
            } else {
                let is_movers = ply.is_multiple_of(2);
                let color = if is_movers { ArrowColor::Green } else { ArrowColor::Red };
                arrows.push(along(next, color));
            }
        }
        let holds_here = |fact: &&Fact| fact.branch == branch && fact.ply == ply;
        for arrow in self.facts.iter().filter(holds_here).flat_map(Fact::arrows) {
            if !arrows.iter().any(|drawn| drawn.tail == arrow.tail && drawn.head == arrow.head) {
                arrows.push(arrow);
            }
        }
        arrows
    }
}

impl Fact {
    fn arrows(&self) -> Vec<Arrow> {
        let mut arrows: Vec<Arrow> = Vec::new();
        arrows.extend(self.threat.first().map(|&mv| along(mv, ArrowColor::Blue)));
        if self.kind == FactKind::Stopped {
            return self.squares.into_iter().map(|to| mark(to, ArrowColor::Blue)).collect();
        }
        // The board does not show what a longer threat moves, so its marks would mislead.
        if self.threat.len() > 1 {
            return arrows;
        }
        arrows.extend(self.square.map(|square| mark(square, ArrowColor::Red)));
        arrows.extend(self.squares.into_iter().map(|other| match (self.kind, self.square) {
            (FactKind::GhastPushed, Some(head)) => {
                Arrow { tail: other, head, color: ArrowColor::Yellow }
            }
            _ => mark(other, ArrowColor::Yellow),
        }));
        arrows
    }
}

fn along(mv: Move, color: ArrowColor) -> Arrow {
    Arrow { tail: mv.from(), head: mv.to(), color }
}

fn mark(square: Square, color: ArrowColor) -> Arrow {
    Arrow { tail: square, head: square, color }
}
