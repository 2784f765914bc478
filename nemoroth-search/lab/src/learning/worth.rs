//! `worth`: what the engine holds each piece to be worth, found by taking pieces away.

use anyhow::{Result, ensure};
use nemoroth_core::{Game, Piece, PieceKind, Position, Setup};
use nemoroth_search::{Engine, Limits, Score};

use super::player::{NetworkArgument, OPENING, Player};

const DEPTH: u32 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// The self-play games from which level positions are taken
    #[arg(long, default_value_t = 300)]
    games: u32,
    #[command(flatten)]
    network: NetworkArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (engine, limits) = (arguments.network.engine()?, Limits::depth(DEPTH));
    let mut player = Player { engine, limits, whimsy: 0.05, longest: 160 };
    let mut level = Vec::new();
    for number in 0..arguments.games {
        for ply in player.play(0, number)?.1.iter().skip(OPENING).step_by(7) {
            if let Score::Centipawns(score @ -150..=150) = ply.score {
                level.push((ply.position, score));
            }
        }
    }
    ensure!(!level.is_empty(), "these games have no level position; play more");
    println!("| Piece | Lost | Petrified | Cases |\n|---|---|---|---|");
    for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::Mummy) {
        let (mut lost, mut petrified) = (Vec::new(), Vec::new());
        for (position, score) in &level {
            let setup = position.to_setup();
            let is_own = |piece: Piece| {
                piece.kind() == kind && piece.is_live() && piece.color() == Some(setup.turn)
            };
            for index in (0..setup.pieces.len()).filter(|&index| is_own(setup.pieces[index].1)) {
                let mut changed = setup.clone();
                changed.pieces[index].1 = setup.pieces[index].1.petrified();
                if kind != PieceKind::Zombie {
                    petrified.extend(cost(&mut player.engine, &changed, *score));
                }
                changed.pieces.swap_remove(index);
                lost.extend(cost(&mut player.engine, &changed, *score));
            }
        }
        let cases = lost.len();
        println!("| {} | {} | {} | {cases} |", kind.name(), median(lost), median(petrified));
    }
    Ok(())
}

fn cost(engine: &mut Engine, changed: &Setup, before: i32) -> Option<i32> {
    let game = Game::new(Position::from_setup(changed).ok()?);
    Some(match engine.analyse(&game, &Limits::depth(DEPTH)).lines.first()?.score {
        Score::Centipawns(after) => before - after,
        Score::Mate(moves) => -10_000 * moves.signum(),
    })
}

fn median(mut costs: Vec<i32>) -> String {
    costs.sort_unstable();
    costs
        .get(costs.len() / 2)
        .map_or_else(String::new, |&cost| format!("{:.2}", f64::from(cost) / 100.0))
}
