//! Betza's direction modifiers. What they mean depends on the shape of the atom.

use super::offset::{Offset, images};

pub(super) const LETTERS: &str = "fblrvsh";

/// One direction, written with one letter or two.
#[derive(Clone, Copy)]
enum Direction {
    /// `f`.
    Plain(u8),
    /// `ff`, which is `f` kept from pairing with the next letter.
    Doubled(u8),
    /// `fh`.
    Half(u8),
    /// `fl`: letters of both axes. On an oblique atom the second gives the long part of the leap.
    Pair(u8, u8),
    /// `hr` or `hl`: the four oblique leaps that bend that way.
    Chiral(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Orthogonal,
    Diagonal,
    Oblique,
    /// K and Q.
    Compound,
}

pub(super) struct Selection {
    pub(super) steps: Vec<Offset>,
    /// Whether XBoard and Fairy-Stockfish both read the modifiers so.
    pub(super) is_agreed: bool,
}

/// The leaps of the atoms that the modifiers allow. Spaces keep letters from pairing up.
pub(super) fn select(atoms: &[Offset], modifiers: &str) -> Result<Selection, String> {
    let shape = match *atoms {
        [(0, _)] => Shape::Orthogonal,
        [(files, ranks)] if files == ranks => Shape::Diagonal,
        [_] => Shape::Oblique,
        _ => Shape::Compound,
    };
    let mut directions = Vec::new();
    for word in modifiers.split_whitespace() {
        read(word, shape, &mut directions)?;
    }
    let mut steps: Vec<Offset> = atoms.iter().copied().flat_map(images).collect();
    steps.retain(|&step| {
        directions.is_empty() || directions.iter().any(|one| one.allows(step, shape))
    });
    Ok(Selection { steps, is_agreed: is_agreed(&directions, shape) })
}

fn is_agreed(directions: &[Direction], shape: Shape) -> bool {
    let is_both_ways = |letter| b"vs".contains(&letter);
    directions.iter().enumerate().all(|(index, &direction)| {
        let next = directions.get(index + 1).map(|next| next.first_letter());
        match (shape, direction) {
            // XBoard's fK is one step and Fairy-Stockfish's three.
            (Shape::Compound, _) => false,
            // XBoard reads no further than an h on a straight atom, and hr only on its own.
            (Shape::Orthogonal, Direction::Half(_)) => next.is_none(),
            (Shape::Orthogonal, _) => true,
            (_, Direction::Chiral(_)) => directions.len() == 1,
            (Shape::Diagonal, Direction::Pair(_, second)) if is_both_ways(second) => false,
            (Shape::Diagonal, Direction::Plain(letter)) if is_both_ways(letter) => {
                directions.len() == 1
            }
            // Fairy-Stockfish pairs any two letters of different axes, and sf then gives no move.
            (_, Direction::Plain(letter)) | (Shape::Diagonal, Direction::Doubled(letter)) => {
                next.is_none_or(|next| is_vertical(next) == is_vertical(letter))
            }
            (
                _,
                Direction::Doubled(letter) | Direction::Half(letter) | Direction::Pair(letter, _),
            ) => !is_both_ways(letter),
        }
    })
}

fn is_vertical(letter: u8) -> bool {
    b"fbv".contains(&letter)
}

fn read(word: &str, shape: Shape, directions: &mut Vec<Direction>) -> Result<(), String> {
    let crosses_axes = |first, second| is_vertical(first) != is_vertical(second);
    let is_disputed = shape == Shape::Compound && word.len() == 2;
    let has_pairs = matches!(shape, Shape::Diagonal | Shape::Oblique);
    let mut letters = word.as_bytes();
    loop {
        let (direction, rest) = match *letters {
            [] => return Ok(()),
            [b'h', side @ (b'l' | b'r'), ref rest @ ..] if shape == Shape::Oblique => {
                (Direction::Chiral(side), rest)
            }
            [b'h', ..] => return Err("h (half) must follow f, b, l or r".to_owned()),
            [first, b'h', ref rest @ ..] => (Direction::Half(first), rest),
            [first, second, ref rest @ ..] if first == second => (Direction::Doubled(first), rest),
            [first, second] if is_disputed && crosses_axes(first, second) => {
                return Err(format!(
                    "authors disagree on {word} before K or Q; write the straight and the diagonal moves apart"
                ));
            }
            // As in XBoard, s and v begin no pair on an oblique atom: sfN is sN and fN.
            [first @ (b's' | b'v'), ref rest @ ..] if shape == Shape::Oblique => {
                (Direction::Plain(first), rest)
            }
            [first, second, ref rest @ ..]
                if has_pairs && crosses_axes(first, second) && rest.first() != Some(&b'h') =>
            {
                (Direction::Pair(first, second), rest)
            }
            [first, ref rest @ ..] => (Direction::Plain(first), rest),
        };
        directions.push(direction);
        letters = rest;
    }
}

/// How far a step goes the way of a letter.
fn along(letter: u8, step: Offset) -> i8 {
    let (files, ranks) = step;
    match letter {
        b'f' => ranks,
        b'b' => -ranks,
        b'v' => ranks.abs(),
        b'r' => files,
        b'l' => -files,
        _ => files.abs(),
    }
}

impl Direction {
    fn first_letter(self) -> u8 {
        match self {
            Direction::Plain(letter)
            | Direction::Doubled(letter)
            | Direction::Half(letter)
            | Direction::Pair(letter, _) => letter,
            Direction::Chiral(_) => b'h',
        }
    }

    fn allows(self, step: Offset, shape: Shape) -> bool {
        let (files, ranks) = step;
        let mostly = |letter| along(letter, step) == files.abs().max(ranks.abs());
        match self {
            // As in Betza's charging knight, rlbK: three steps back, but only one to each side.
            Direction::Plain(letter) | Direction::Doubled(letter)
                if shape == Shape::Compound && !is_vertical(letter) =>
            {
                mostly(letter) && ranks == 0
            }
            Direction::Plain(letter) | Direction::Doubled(letter) => mostly(letter),
            Direction::Half(letter) => along(letter, step) > 0,
            Direction::Pair(minor, major) => along(minor, step) > 0 && mostly(major),
            Direction::Chiral(side) => {
                let rises_to_right = files.signum() * ranks.signum() > 0;
                let is_narrow = ranks.abs() > files.abs();
                let bends_right = rises_to_right == is_narrow;
                bends_right == (side == b'r')
            }
        }
    }
}
