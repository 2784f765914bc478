//! `blunders`: how many of a review's blunders a much longer search upholds.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nemoroth_core::{Move, Position, Record};
use nemoroth_search::{Engine, Judgement, Limits, Review};

#[derive(clap::Args)]
pub struct Arguments {
    /// Games that `nemoroth review` has annotated; each file gets a row
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The nodes for the move played, and as many for the other moves
    #[arg(long, default_value_t = 10 * Review::USUAL_NODES)]
    nodes: u64,
}

#[derive(Default)]
struct Counts {
    plies: usize,
    marks: usize,
    blunders: usize,
    upheld: usize,
}

/// It knows nothing of how the game went on, or of what the review found.
struct Referee {
    engine: Engine,
    nodes: u64,
    /// The files may be reviews of the same games.
    losses: HashMap<(Position, Vec<Move>), f64>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut referee =
        Referee { engine: Engine::default(), nodes: arguments.nodes, losses: HashMap::new() };
    println!(
        "| File | Plies | Marks | Blunders | Still mistakes or worse |\n|---|---|---|---|---|"
    );
    for file in &arguments.files {
        let Counts { plies, marks, blunders, upheld } =
            referee.count(file).with_context(|| file.display().to_string())?;
        println!("| {} | {plies} | {marks} | {blunders} | {upheld} |", file.display());
    }
    Ok(())
}

impl Referee {
    fn count(&mut self, file: &Path) -> Result<Counts> {
        let mut counts = Counts::default();
        for record in Record::read_all(&fs::read_to_string(file)?) {
            let review = Review::from_notes(&record?).context("a game is not reviewed")?;
            counts.plies += review.game.moves().len();
            counts.marks += review.mistakes.len();
            for blunder in review.mistakes.iter().filter(|it| it.judgement == Judgement::Blunder) {
                let judgement = Judgement::of(self.loss(&review, blunder.ply));
                counts.blunders += 1;
                counts.upheld += usize::from(judgement >= Some(Judgement::Mistake));
            }
        }
        Ok(counts)
    }

    /// What the move of this ply costs its player's chance of winning.
    fn loss(&mut self, review: &Review, ply: usize) -> f64 {
        let moves = &review.game.moves()[..ply];
        let key = (*review.game.start(), moves.to_vec());
        *self.losses.entry(key).or_insert_with(|| {
            let game = review.game_after(ply - 1);
            let mut chance = |root_moves| {
                let mut limits = Limits::nodes(self.nodes);
                limits.root_moves = root_moves;
                self.engine.clear();
                self.engine.analyse(&game, &limits).lines[0].score.winning_chance()
            };
            let played = moves[ply - 1];
            let others = game.legal_moves().into_iter().filter(|&mv| mv != played).collect();
            chance(others) - chance(vec![played])
        })
    }
}
