//! Seeded positions, packed far tighter than games make them so that rare rules meet.

use fastrand::Rng;
use nemoroth_core::{Color, Game, Piece, PieceKind, Position, Rules, Setup, Square};

use crate::naive;

const ARMY: &str = "BGLLAAWWHHHHHHHH";

/// Positions from `games` random games: most are short ones from a dense position, and every
/// fiftieth is a long one from the start. Odd seeds play under random rule options.
pub fn positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| playout(seed).positions().to_vec())
}

pub fn playout(seed: u64) -> Game {
    let mut rng = Rng::with_seed(seed);
    let rules = if seed.is_multiple_of(2) { Rules::STANDARD } else { rules(&mut rng) };
    let is_whole_game = seed % 100 < 2;
    let start = if is_whole_game { Position::default() } else { dense(&mut rng) };
    let plies = if is_whole_game { 150 } else { 6 };
    let mut game = Game::new(start.with_rules(rules));
    for _ in 0..plies {
        let Some(turn) = rng.choice(game.legal_moves()) else { break };
        game.play(turn).unwrap();
    }
    game
}

pub fn rules(rng: &mut Rng) -> Rules {
    rng.choice(Rules::all()).unwrap()
}

pub fn dense(rng: &mut Rng) -> Position {
    let side = rng.u8(4..=8);
    let corner = (rng.u8(0..=8 - side), rng.u8(0..=8 - side));
    let anywhere =
        |rng: &mut Rng| Square::new(corner.0 + rng.u8(..side), corner.1 + rng.u8(..side)).unwrap();

    let mut setup = Setup::default();
    setup.turn = Color::ALL[rng.usize(..2)];
    setup.move_number = rng.u32(1..100);
    setup.ichor = (0..rng.usize(..7)).map(|_| (anywhere(rng), rng.u8(1..=10))).collect();
    setup.ichor.sort();
    setup.ichor.dedup_by_key(|(square, _)| *square);

    let mut pieces = vec![Piece::MUMMY; rng.usize(..6)];
    let presence = rng.u8(3..=10);
    for color in Color::ALL {
        for letter in ARMY.chars() {
            if rng.u8(..10) < presence {
                pieces.push(in_any_state(rng, color, PieceKind::from_letter(letter).unwrap()));
            }
        }
    }
    rng.shuffle(&mut pieces);
    for piece in pieces {
        let square = anywhere(rng);
        if fits(&setup, square, piece) {
            setup.pieces.push((square, piece));
        }
    }

    for index in 0..setup.pieces.len() {
        let (square, piece) = setup.pieces[index];
        let far_rank = if piece.color() == Some(Color::White) { 7 } else { 0 };
        if naive::is_gazed(&setup, square)
            || (piece.kind() == PieceKind::Human && square.rank() == far_rank)
        {
            setup.pieces[index].1 = piece.petrified();
        }
    }
    Position::from_setup(&setup).unwrap()
}

fn in_any_state(rng: &mut Rng, color: Color, kind: PieceKind) -> Piece {
    match rng.u8(..8) {
        0 => Piece::new(color, kind).petrified(),
        1 | 2 if kind == PieceKind::Human => Piece::new(color, PieceKind::Zombie),
        1..=3 => Piece::new(color, kind).digesting(),
        _ => Piece::new(color, kind),
    }
}

fn fits(setup: &Setup, square: Square, piece: Piece) -> bool {
    let is_pile = |piece: Piece| piece.kind() == PieceKind::LeafPile;
    let clashes =
        |&(at, other): &(Square, Piece)| at == square && (is_pile(piece) || is_pile(other));
    let dissolves =
        piece.kind() == PieceKind::Zombie && setup.ichor.iter().any(|&(at, _)| at == square);
    !dissolves && !setup.pieces.iter().any(clashes)
}
