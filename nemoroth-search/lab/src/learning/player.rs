//! The engine playing itself, with random moves for variety.

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use nemoroth_core::{Color, Game, Move, Position, Rules};
use nemoroth_search::{Engine, Limits, Network, Options, Score};

use super::shard::{Ply, prospect};

/// The plies at the start in which random moves are common.
pub const OPENING: usize = 10;
/// The chance that a random move is considered in those plies.
const OPENING_WHIMSY: f64 = 0.8;
/// The chance that a random move is played even if it is a blunder. A lost game teaches little, but
/// a few show the blunders that a search is full of.
const RECKLESSNESS: f64 = 0.1;
/// The fall in a side's prospect that makes a blunder.
const BLUNDER: f64 = 0.15;

#[derive(clap::Args)]
pub struct NetworkArgument {
    /// A network file to use in place of the built-in network
    #[arg(long)]
    network: Option<PathBuf>,
}

impl NetworkArgument {
    pub fn engine(&self) -> Result<Engine> {
        let mut options = Options::default();
        options.hash_mb = 1;
        let mut engine = Engine::new(options)?;
        if let Some(network) = self.load()? {
            engine.set_network(network);
        }
        Ok(engine)
    }

    pub fn load(&self) -> Result<Option<Network>> {
        Ok(self.network.as_ref().map(Network::load).transpose()?)
    }
}

pub struct Player {
    pub engine: Engine,
    pub limits: Limits,
    /// The chance that a random move is considered after the opening.
    pub whimsy: f64,
    /// The plies at which a game is broken off.
    pub longest: usize,
    /// It is also broken off after so many plies in which no piece is lost.
    pub patience: usize,
}

pub struct PlayedGame {
    pub plies: Vec<Ply>,
    /// None if the game was broken off.
    pub winner: Option<Color>,
}

impl Player {
    /// Plays the game that a seed and a number fix. Every fourth is under `strict-flight`.
    pub fn play(&mut self, seed: u32, number: u32) -> Result<PlayedGame> {
        let rules = if number % 4 == 3 { Rules::STRICT_FLIGHT } else { Rules::STANDARD };
        self.play_under(rules, 0, seed, number)
    }

    /// The first `blind_plies` are random whatever they cost, which leaves one side ahead.
    pub fn play_under(
        &mut self,
        rules: Rules,
        blind_plies: usize,
        seed: u32,
        number: u32,
    ) -> Result<PlayedGame> {
        let mut random = Rng::with_seed(u64::from(seed) << 32 | u64::from(number));
        let mut game = Game::new(Position::default().with_rules(rules));
        let mut plies = Vec::new();
        self.engine.clear();
        let mut last_loss = 0;
        while plies.len() < self.longest && plies.len() - last_loss < self.patience {
            let odds = if plies.len() < OPENING { OPENING_WHIMSY } else { self.whimsy };
            let mut legal = game.legal_moves();
            legal.sort_unstable();
            let is_blind = plies.len() < blind_plies;
            let whim = random.choice(legal).filter(|_| is_blind || random.f64() < odds);
            let analysis = self.engine.analyse(&game, &self.limits);
            let Some(best) = analysis.best else { break };
            let position = *game.position();
            let score = analysis.lines[0].score;
            let played = match whim {
                Some(mv) if is_blind => mv,
                Some(mv) if random.f64() < RECKLESSNESS || !self.is_blunder(&game, mv, score) => mv,
                _ => best,
            };
            plies.push(Ply { position, played, best, score });
            game.play(played)?;
            if game.position().live_count() < position.live_count() {
                last_loss = plies.len();
            }
        }
        Ok(PlayedGame { plies, winner: game.outcome().map(|outcome| outcome.winner) })
    }

    fn is_blunder(&mut self, game: &Game, mv: Move, best: Score) -> bool {
        let mut limits = Limits::depth(3);
        limits.root_moves.push(mv);
        let score = self.engine.analyse(game, &limits).lines[0].score;
        prospect(score) < prospect(best) - BLUNDER
    }
}
