//! Games between two ratings.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use fastrand::Rng;
use nemoroth_core::Game;
use nemoroth_search::matches::{
    End, EnginePlayer, Event, Fault, Limit, Match, Openings, Player, Reply, Report, Tally, Turn,
};
use nemoroth_search::{Engine, Level, Limits, Network, Options, Stop};

/// The rating of a player of random moves, which anchors the scale.
pub const RANDOM: u32 = 0;
/// What full strength is given, to stand for the top of the scale. The rest reach their own depth.
const FULL_STRENGTH: Limit = Limit::Nodes(100_000);
const MAX_PLIES: usize = 300;
/// Longer openings would often decide the game.
const OPENING_PLIES: u8 = 4;

#[derive(clap::Args)]
pub struct Games {
    /// Games in each match
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZeroUsize,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Fixes the openings and the players' choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play with this network file, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl Games {
    pub fn engine(&self, level: Level, seed: u64) -> Result<Engine> {
        let mut options = Options::default();
        options.hash_mb = 2;
        options.level = level;
        options.seed = Some(seed);
        let mut engine = Engine::new(options)?;
        if let Some(path) = &self.network {
            engine.set_network(Network::load(path)?);
        }
        Ok(engine)
    }

    /// Plays a match between two ratings, and shows each game to `on_game`.
    pub fn play(&self, ratings: [u32; 2], mut on_game: impl FnMut(&Report)) -> Result<Tally> {
        let mut terms = Match::new(self.games.get());
        terms.referee.max_plies = MAX_PLIES;
        let mut seeds = Rng::with_seed(self.seed);
        let mut boards = Vec::new();
        for _ in 0..self.jobs.min(self.games).get() {
            let mut player = |seat: usize| self.player(ratings[seat], seeds.u64(..));
            boards.push([player(0)?, player(1)?]);
        }
        let openings = Openings::new(Game::default(), OPENING_PLIES, self.seed)?;
        let played = terms.play(boards, openings, &Stop::default(), |event| {
            if let Event::Ended { report, .. } = event {
                on_game(report);
            }
            anyhow::Ok(())
        })?;
        ensure!(played.end == End::Complete, "no more openings were found");
        Ok(played.tally)
    }

    fn player(&self, rating: u32, seed: u64) -> Result<Box<dyn Player + Send>> {
        if rating == RANDOM {
            return Ok(Box::new(RandomPlayer(Rng::with_seed(seed))));
        }
        let level = Level::from_elo(rating)?;
        let limit =
            if level == Level::MAX { FULL_STRENGTH } else { Limit::Depth(Limits::MAX_DEPTH) };
        Ok(Box::new(EnginePlayer::new(self.engine(level, seed)?, limit)))
    }
}

struct RandomPlayer(Rng);

impl Player for RandomPlayer {
    fn limit(&self) -> Limit {
        Limit::Depth(1)
    }

    fn begin_game(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault> {
        let moves = turn.game.legal_moves();
        Ok(Reply::new(moves[self.0.usize(..moves.len())], Duration::ZERO))
    }
}
