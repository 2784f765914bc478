//! The pairs of positions that `experiments` searches: two moves, or a change and no change.

use fastrand::Rng;
use nemoroth_core::PieceKind::{Fiend, Ghast, GoAway, Human, LeafPile};
use nemoroth_core::{Color, Move, Piece, Position, Setup, Square, SquareSet};

use super::ghast;

pub struct Pair {
    pub with: Position,
    pub without: Position,
}

/// Makes a pair from a level position, if the position allows one.
type Comparison = fn(&Position, &mut Rng) -> Option<Pair>;

/// "Own" is the mover's. Unless a name says otherwise, a move is held against any other move.
pub const ALL: &[(&str, Comparison)] = &[
    ("Giving the enemy Ghast a leap", |position, random| {
        let leaps = ghast::leaps(&position.passed()).len();
        moves(position, random, |turn| {
            turn.is_quiet().then(|| ghast::leaps(&turn.after).len() > leaps)
        })
    }),
    ("Allowing a leap that traps", |position, random| {
        moves(position, random, |turn| Some(ghast::fewest_flights(&turn.after) == Some(0)))
    }),
    ("Allowing a leap that leaves one flight, against two or more", |position, random| {
        moves(position, random, |turn| {
            ghast::fewest_flights(&turn.after).filter(|&least| least > 0).map(|least| least == 1)
        })
    }),
    ("Threatening a leap that traps", |position, random| {
        moves(position, random, |turn| {
            turn.is_quiet().then(|| ghast::fewest_flights(&turn.after.passed()) == Some(0))
        })
    }),
    (
        "A leap that frightens and traps nothing, against another piece's move",
        |position, random| {
            moves(position, random, |turn| match turn.mv.kind() {
                Ghast => {
                    let least =
                        ghast::flights(&turn.after).into_iter().map(|(_, count)| count).min();
                    (least? > 0).then_some(true)
                }
                _ => Some(false),
            })
        },
    ),
    ("A Go Away's move next to an enemy leap's square, against another", |position, random| {
        let leaps = ghast::leaps(&position.passed());
        moves(position, random, |turn| {
            let is_watched = |leap: &Move| {
                ghast::touches_enemy_go_away(&turn.after, !position.turn(), leap.to())
            };
            let is_step = turn.mv.kind() == GoAway && !turn.mv.is_scream();
            is_step.then(|| leaps.iter().any(is_watched))
        })
    }),
    ("Own Ghast moved one square, off its eight", |position, random| {
        let from = ghast::square(position, position.turn())?;
        let to = from.offset(random.i8(-1..=1), random.i8(-1..=1))?;
        let home = ghast::as_white(from, position.turn()).to_string();
        if !ghast::HOME_SQUARES.contains(&home.as_str()) || !is_calm(position, to) {
            return None;
        }
        changed(position, |setup| {
            setup.pieces.iter_mut().filter(|(at, _)| *at == from).for_each(|(at, _)| *at = to);
        })
        .filter(|pair| pair.with.compelled_squares(!position.turn()).is_empty())
    }),
    ("Eating an own Human, against another Leaf Pile's move", |position, random| {
        human_eaten(position, random, position.turn())
    }),
    ("Eating an enemy Human, against another Leaf Pile's move", |position, random| {
        human_eaten(position, random, !position.turn())
    }),
    ("All own Humans gone, against a live Ghast", |position, _| {
        ghast::square(position, !position.turn())?;
        without(position, position.live_of(position.turn(), Human))
    }),
    ("All own Humans gone, against no live Ghast", |position, _| {
        let humans = position.live_of(position.turn(), Human);
        without(position, humans).filter(|_| ghast::square(position, !position.turn()).is_none())
    }),
    ("A Fiend's slide, against another piece's move", |position, random| {
        moves(position, random, |turn| Some(turn.mv.kind() == Fiend))
    }),
    ("Ichor on an enemy's flight square, against ichor elsewhere", |position, random| {
        let after = position.play_unchecked(random.choice(ghast::leaps(position))?);
        let flights = after.legal_moves().into_iter().filter(|_| after.is_compelled());
        ichor_on(position, random, flights.map(Move::to).collect())
    }),
    ("A random move in the first five, against the best", |position, random| {
        random_move(position, random).filter(|_| position.move_number() <= 5)
    }),
    ("A random move after the twentieth, against the best", |position, random| {
        random_move(position, random).filter(|_| position.move_number() > 20)
    }),
];

struct Turn {
    mv: Move,
    after: Position,
}

impl Turn {
    fn is_quiet(&self) -> bool {
        Color::ALL.into_iter().all(|color| self.after.compelled_squares(color).is_empty())
    }
}

/// A random move that has a trait, and one that lacks it. `None` leaves a move out.
fn moves(
    position: &Position,
    random: &mut Rng,
    has_trait: impl Fn(&Turn) -> Option<bool>,
) -> Option<Pair> {
    let mut with = Vec::new();
    let mut without = Vec::new();
    let mut legal = position.legal_moves();
    legal.sort_unstable();
    for mv in legal {
        let turn = Turn { mv, after: position.play_unchecked(mv) };
        match has_trait(&turn) {
            Some(true) => with.push(turn.after),
            Some(false) => without.push(turn.after),
            None => {}
        }
    }
    Some(Pair { with: random.choice(with)?, without: random.choice(without)? })
}

/// The engine finds the best move itself, when it is given the position before it.
fn random_move(position: &Position, random: &mut Rng) -> Option<Pair> {
    let mut legal = position.legal_moves();
    legal.sort_unstable();
    Some(Pair { with: position.play_unchecked(random.choice(legal)?), without: *position })
}

/// A Leaf Pile's moves that cost a side Humans and nothing else, and those that cost nothing.
fn human_eaten(position: &Position, random: &mut Rng, side: Color) -> Option<Pair> {
    moves(position, random, |turn| {
        let humans = position.live_of(side, Human).len() - turn.after.live_of(side, Human).len();
        let pieces = position.live_count() - turn.after.live_count();
        (turn.mv.kind() == LeafPile && humans == pieces).then_some(humans > 0)
    })
}

fn changed(position: &Position, change: impl FnOnce(&mut Setup)) -> Option<Pair> {
    let mut setup = position.to_setup();
    change(&mut setup);
    Some(Pair { with: Position::from_setup(&setup).ok()?, without: *position })
}

fn without(position: &Position, gone: SquareSet) -> Option<Pair> {
    let stays = |&(square, _): &(Square, Piece)| !gone.contains(square);
    changed(position, |setup| setup.pieces.retain(stays)).filter(|_| !gone.is_empty())
}

/// Fresh ichor on one of these squares, and on one of the others.
fn ichor_on(position: &Position, random: &mut Rng, chosen: SquareSet) -> Option<Pair> {
    let empty = !(position.occupied() | position.ichorous());
    let mut lay = |among| {
        let square = random.choice(squares(among & empty))?;
        Some(changed(position, |setup| setup.ichor.push((square, 10)))?.with)
    };
    Some(Pair { with: lay(chosen)?, without: lay(!chosen)? })
}

/// Whether one of the mover's pieces could stand there in peace.
fn is_calm(position: &Position, square: Square) -> bool {
    let harmful = position.ichorous() | position.gazed() | position.range(!position.turn());
    !(position.occupied() | harmful).contains(square)
}

fn squares(set: SquareSet) -> Vec<Square> {
    set.into_iter().collect()
}
