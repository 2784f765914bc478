//! Each piece in words, for someone who is learning the game.

use crate::{Piece, PieceKind};

pub(crate) fn manner_of_moving(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Basilisk => "makes the two most forward knight leaps, or steps diagonally back",
        PieceKind::Ghast => "leaps exactly two squares diagonally",
        PieceKind::LeafPile | PieceKind::Zombie => "steps to an adjacent square",
        PieceKind::GoAway => "steps diagonally, leaps two squares orthogonally, or screams",
        PieceKind::Fiend => "slides like a rook",
        PieceKind::Human => "steps one square forward, diagonally forward or sideways",
        PieceKind::Mummy => "never moves",
    }
}

fn power(piece: Piece) -> &'static str {
    match (piece.kind(), piece.is_statue()) {
        (PieceKind::Basilisk, false) => "Pieces of either side on those squares turn to stone.",
        (PieceKind::Basilisk, true) => "Its gaze still turns pieces to stone.",
        (PieceKind::Ghast, _) => {
            "Within two squares of it, enemies must flee, and only a Zombie may come closer."
        }
        (PieceKind::LeafPile, false) if piece.is_digesting() => {
            "It eats any live piece that it steps on, and its next move leaves a Mummy behind."
        }
        (PieceKind::LeafPile, false) => "It eats any live piece that it steps on, even its own.",
        (PieceKind::LeafPile, true) => "It still eats what a scream pushes it together with.",
        (PieceKind::GoAway, false) => "A scream pushes every neighbour one square away.",
        (PieceKind::Fiend, false) => "It leaves ichor, which closes its path for five moves.",
        (PieceKind::Fiend, true) => "It still leaves ichor when a scream pushes it.",
        (PieceKind::Human, false) => "It cannot capture, and becomes a Zombie on the last rank.",
        (PieceKind::Zombie, _) => "It destroys all that it steps on, and dissolves on ichor.",
        (PieceKind::GoAway | PieceKind::Human, true) | (PieceKind::Mummy, _) => {
            "It is in the way, unless a scream pushes it or a Zombie destroys it."
        }
    }
}

impl Piece {
    /// How the piece moves and what it does, in two sentences.
    pub fn guide(self) -> String {
        let manner = if self.is_statue() { "never moves" } else { manner_of_moving(self.kind()) };
        format!("It {manner}. {}", power(self))
    }
}
