//! Games to search, and what the rules alone say of them.

use fastrand::Rng;
use nemoroth_core::{Color, Game, Move, Piece, PieceKind, Position, Rules, Setup, Square};

/// So few moves are possible in these that lines soon repeat.
pub const CAGES: [&str; 6] = [
    "5M1h/5M2/5MMM/8/8/MMM5/2M5/A1M5 w - 1",
    "4M2l/4MMMM/8/8/8/8/MMMM4/H2M4 w - 1",
    "4M2h/4MMMM/8/8/8/MMM5/2M5/L1M5 b - 1",
    "4M2h/4MMMM/8/8/8/MMMM4/H2M4/3M4 w - 1",
    // A scream and the step back repeat a position in two plies.
    "8/8/8/8/8/MMMM4/Ah1M4/MMMM4 w - 1",
    "8/8/8/8/8/8/Ah6/8 w - 1",
];

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

/// Whether the mover wins within so many moves.
pub fn wins_within(game: &mut Game, moves: u32) -> bool {
    moves > 0 && game.legal_moves().into_iter().any(|mv| after(game, mv, moves - 1, loses_within))
}

pub fn loses_within(game: &mut Game, moves: u32) -> bool {
    game.legal_moves().into_iter().all(|mv| after(game, mv, moves, wins_within))
}

pub fn after(game: &mut Game, mv: Move, moves: u32, ask: fn(&mut Game, u32) -> bool) -> bool {
    game.play(mv).unwrap();
    let answer = ask(game, moves);
    game.undo();
    answer
}

/// Whether a mate score is true.
pub fn holds(game: &mut Game, mate: i32) -> bool {
    let ask = if mate > 0 { wins_within } else { loses_within };
    ask(game, mate.unsigned_abs())
}

/// So many sets of rules: the standard ones, and every combination of options in turn.
pub fn varied_rules(count: usize) -> impl Iterator<Item = Rules> {
    // An odd step reaches them all, and many soon.
    Rules::all().cycle().step_by(11).flat_map(|rules| [Rules::STANDARD, rules]).take(count)
}

/// A position packed tighter than games make them. The side that waits has few live pieces, so
/// that one move often leaves it no turn.
pub fn dense(random: &mut Rng, rules: Rules) -> Position {
    let side = random.u8(4..=8);
    let file = random.u8(0..=8 - side);
    let rank = random.u8(0..=8 - side);
    let anywhere =
        |random: &mut Rng| Square::new(file + random.u8(..side), rank + random.u8(..side)).unwrap();
    let mut setup = Setup::default();
    setup.turn = Color::ALL[random.usize(..2)];
    setup.rules = rules;
    setup.ichor = (0..random.usize(..4)).map(|_| (anywhere(random), random.u8(1..=10))).collect();
    setup.ichor.sort();
    setup.ichor.dedup_by_key(|(square, _)| *square);

    let mut pieces = vec![Piece::MUMMY; random.usize(..usize::from(side * side) / 2)];
    for (color, most_live) in [(setup.turn, 8), (!setup.turn, 3)] {
        let live = random.usize(1..=most_live);
        for index in 0..live + random.usize(..4) {
            let letter = random.choice(*b"BGGLAAWWHHZ").unwrap();
            let piece = Piece::new(color, PieceKind::from_letter(letter.into()).unwrap());
            let piece = if random.bool() { piece.digesting() } else { piece };
            pieces.push(if index < live { piece } else { piece.petrified() });
        }
    }
    for piece in pieces {
        let square = anywhere(random);
        // Most crowds are left out, or nearly every position would have a compelled piece.
        if setup.pieces.iter().all(|&(taken, _)| taken != square) || random.u8(..10) == 0 {
            setup.pieces.push((square, piece));
            if Position::from_setup(&setup).is_err() {
                setup.pieces.pop();
            }
        }
    }
    Position::from_setup(&setup).unwrap()
}
