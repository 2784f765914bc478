//! `worth`: what the engine holds each piece to be worth, found by taking pieces away.

use anyhow::{Result, ensure};
use nemoroth_core::{Game, PieceKind, Position, Setup};
use nemoroth_search::{Engine, Limits, Score};

use super::player::{NetworkArgument, OPENING, Player};

const DEPTH: u32 = 4;
/// What a change costs, in hundredths, if it leads to a forced loss.
const FATAL: i32 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The self-play games from which level positions are taken
    #[arg(long, default_value_t = 300)]
    games: u32,
    #[command(flatten)]
    network: NetworkArgument,
}

/// A level position, and the mover's score there.
struct Sample {
    position: Position,
    centipawns: i32,
}

/// What it cost the mover, case by case, to have a piece taken away or turned to stone.
#[derive(Default)]
struct Costs {
    lost: Vec<i32>,
    petrified: Vec<i32>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let engine = arguments.network.engine()?;
    let mut player =
        Player { engine, limits: Limits::depth(DEPTH), whimsy: 0.05, longest: 160, patience: 160 };
    let mut samples = Vec::new();
    for number in 0..arguments.games {
        for ply in player.play(0, number)?.plies.iter().skip(OPENING).step_by(7) {
            if let Score::Centipawns(centipawns @ -150..=150) = ply.score {
                samples.push(Sample { position: ply.position, centipawns });
            }
        }
    }
    ensure!(!samples.is_empty(), "these games have no level position; play more");
    println!("| Piece | Lost | Petrified | Cases |\n|---|---|---|---|");
    for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::Mummy) {
        let Costs { lost, petrified } = costs_of(kind, &samples, &mut player.engine);
        let cases = lost.len();
        println!("| {} | {} | {} | {cases} |", kind.name(), median(lost), median(petrified));
    }
    Ok(())
}

fn costs_of(kind: PieceKind, samples: &[Sample], engine: &mut Engine) -> Costs {
    let mut costs = Costs::default();
    for sample in samples {
        let setup = sample.position.to_setup();
        for (index, &(square, piece)) in setup.pieces.iter().enumerate() {
            let is_movers = piece.is_live() && piece.color() == Some(setup.turn);
            if piece.kind() != kind || !is_movers {
                continue;
            }
            let mut changed = setup.clone();
            if kind != PieceKind::Zombie {
                changed.pieces[index] = (square, piece.petrified());
                costs.petrified.extend(cost(engine, &changed, sample.centipawns));
            }
            changed.pieces.swap_remove(index);
            costs.lost.extend(cost(engine, &changed, sample.centipawns));
        }
    }
    costs
}

fn cost(engine: &mut Engine, changed: &Setup, before: i32) -> Option<i32> {
    let game = Game::new(Position::from_setup(changed).ok()?);
    Some(match engine.analyse(&game, &Limits::depth(DEPTH)).lines.first()?.score {
        Score::Centipawns(after) => before - after,
        Score::Mate(moves) => -FATAL * moves.signum(),
    })
}

fn median(mut costs: Vec<i32>) -> String {
    costs.sort_unstable();
    match costs.get(costs.len() / 2) {
        Some(&cost) => format!("{:.2}", f64::from(cost) / 100.0),
        None => String::new(),
    }
}
