//! The verdict on chess pieces, which needs no table and no allocation.

use std::iter::successors;

use super::{Material, Verdict};
use crate::board::Offset;
use crate::{Color, Position};

const KING: [Offset; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const KNIGHT: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// `two_knights` says that they, against a bare king on 8×8, are all the material.
pub(super) fn judge(position: &Position, two_knights: bool) -> Material {
    let mut material = Material::new(Verdict::Sufficient, |color| can_mate(position, color));
    if !material.white_can_mate && !material.black_can_mate {
        material.verdict = Verdict::Dead;
    } else if two_knights && !knights_force_mate(position) {
        material.verdict = Verdict::Unforceable;
    }
    material.assumed = material.verdict != Verdict::Dead && !is_open_play(position);
    material
}

/// Whether the material alone decides: pieces face a bare king that is not stalemated and need not
/// capture. Pawns may be blocked, and a defender may be forced to capture at any time.
fn is_open_play(position: &Position) -> bool {
    let Some(strong) = position.strong_side_if_any() else { return false };
    if position.army(strong).any(|(_, letter)| letter == 'P') {
        return false;
    }
    let bare_king = position.king(!strong);
    let is_safe = |&square: &usize| !is_attacked(position, square, bare_king);
    let mut flights = leaps(position, bare_king, KING).filter(is_safe).peekable();
    let is_mate = flights.peek().is_none() && !is_safe(&bare_king);
    position.turn == strong || is_mate || flights.any(|square| position.cells[square] == 0)
}

fn leaps(position: &Position, from: usize, steps: [Offset; 8]) -> impl Iterator<Item = usize> {
    steps.into_iter().filter_map(move |step| position.size.offset(from, step))
}

/// Whether the bare king would be in check on a square. It cannot hide behind itself.
fn is_attacked(position: &Position, square: usize, bare_king: usize) -> bool {
    let man = |at: usize| if at == bare_king { 0 } else { position.cells[at].to_ascii_uppercase() };
    let slides_here = |step: Offset| {
        let ray = successors(Some(square), |&at| position.size.offset(at, step)).skip(1);
        let slider = if step.0 * step.1 == 0 { b'R' } else { b'B' };
        ray.map(man).find(|&man| man != 0).is_some_and(|man| man == b'Q' || man == slider)
    };
    leaps(position, square, KING).any(|from| man(from) == b'K')
        || leaps(position, square, KNIGHT).any(|from| man(from) == b'N')
        || KING.into_iter().any(slides_here)
}

pub(crate) fn can_mate(position: &Position, color: Color) -> bool {
    let own = position.army(color);
    let other = position.army(!color);
    let Some((first_square, first)) = own.clone().next() else { return false };
    if own.clone().all(|(_, letter)| letter == 'B') {
        // The king needs a piece that blocks its flight over the other colour, and can neither
        // take the bishop nor step between.
        own.chain(other).any(|(square, letter)| match letter {
            'B' => square.is_dark() != first_square.is_dark(),
            _ => letter == 'N' || letter == 'P',
        })
    } else if first == 'N' && own.count() == 1 {
        // A queen that blocked the flight would take the knight.
        other.into_iter().any(|(_, letter)| letter != 'Q')
    } else {
        true
    }
}

/// On 8×8 the only forced mates with two knights are those on the board or one move away.
fn knights_force_mate(position: &Position) -> bool {
    let size = position.size;
    let strong = position.strong_side_if_any().unwrap_or(Color::White);
    let leaps = |from, steps| leaps(position, from, steps);
    let king = position.king(strong);
    let bare_king = position.king(!strong);
    let mut knights = position.army(strong).filter_map(|(square, _)| size.index(square));
    let Some(first) = knights.next() else { return false };
    let Some(second) = knights.next() else { return false };
    let mates = |first, second| {
        let attacked = |square| {
            leaps(king, KING)
                .chain(leaps(first, KNIGHT))
                .chain(leaps(second, KNIGHT))
                .any(|hit| hit == square)
        };
        attacked(bare_king) && leaps(bare_king, KING).all(attacked)
    };
    if position.turn != strong {
        return mates(first, second);
    }
    let mates_in_one =
        |mover, other| leaps(mover, KNIGHT).any(|to| position.cells[to] == 0 && mates(to, other));
    mates_in_one(first, second) || mates_in_one(second, first)
}
