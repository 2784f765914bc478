//! Endings of one piece against one of another kind, on an otherwise empty board.

use anyhow::Result;
use fastrand::Rng;
use nemoroth_core::PieceKind::{self, Basilisk, Fiend, Ghast, GoAway, Human, LeafPile, Zombie};
use nemoroth_core::{Color, Game, Piece, Position, Setup, Square};
use nemoroth_search::{Fate, SolveLimits, Solver};

const KINDS: [PieceKind; 7] = [Zombie, LeafPile, GoAway, Ghast, Fiend, Basilisk, Human];

#[derive(clap::Args)]
pub struct Arguments {
    /// The random placements of each pair
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    placements: u32,
    /// The nodes that solving one may take
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut limits = SolveLimits::nodes(arguments.nodes);
    limits.quick = true;
    let mut solver = Solver::new(8)?;
    let mut random = Rng::with_seed(0);
    let mut won = [0; KINDS.len()];
    let mut lost = [0; KINDS.len()];
    for (white, &one) in KINDS.iter().enumerate() {
        for (black, &other) in KINDS.iter().enumerate().skip(white + 1) {
            for _ in 0..arguments.placements {
                let position = placement(one, other, &mut random);
                let fate = solver.solve(&Game::new(position), &limits).result;
                let (winner, loser) = match (fate, position.turn()) {
                    (Fate::Unknown, _) => continue,
                    (Fate::Win, Color::White) | (Fate::Loss, Color::Black) => (white, black),
                    _ => (black, white),
                };
                won[winner] += 1;
                lost[loser] += 1;
            }
        }
    }
    let duels = arguments.placements as usize * (KINDS.len() - 1);
    println!("| Last piece | Proved won | Proved lost | Of |\n|---|---|---|---|");
    for (index, kind) in KINDS.iter().enumerate() {
        println!("| {kind} | {} | {} | {duels} |", won[index], lost[index]);
    }
    Ok(())
}

/// A valid position in which neither piece is compelled, with either side to move.
fn placement(white: PieceKind, black: PieceKind, random: &mut Rng) -> Position {
    let pieces = [Piece::new(Color::White, white), Piece::new(Color::Black, black)];
    loop {
        let mut setup = Setup::default();
        setup.turn = if random.bool() { Color::White } else { Color::Black };
        let place = |piece| Some((random.choice(Square::all())?, piece));
        setup.pieces = pieces.into_iter().filter_map(place).collect();
        let Ok(position) = Position::from_setup(&setup) else { continue };
        if Color::ALL.into_iter().all(|color| position.compelled_squares(color).is_empty()) {
            return position;
        }
    }
}
