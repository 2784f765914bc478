//! Random openings that leave the balance of their starting position as it was.
//!
//! Choosing openings for an even score would hide just what a test of fairness looks for. So each
//! move is judged against the best one instead, and none may be an inaccuracy.

use std::collections::{HashMap, HashSet};

use nemoroth_core::{Game, Move};

use crate::{Engine, EngineError, Judgement, Limits, Options};

const SEARCH_NODES: u64 = 2000;
/// So many failures in a row mean that few openings are left, if any.
const ATTEMPTS: usize = 2000;

/// Unfinished games that end in different positions, made of random moves that keep the game as
/// level as it began. They run out if few such games are left.
#[derive(Debug)]
pub struct Openings {
    start: Game,
    plies: u8,
    random: fastrand::Rng,
    given: HashSet<u64>,
    judge: Engine,
    judged: HashMap<u64, Opinion>,
}

/// What a short search makes of a position.
#[derive(Clone, Copy, Debug)]
struct Opinion {
    best: Option<Move>,
    /// The mover's chance of winning.
    chance: f64,
}

impl Openings {
    /// A length that gives many thousands of openings from the usual start.
    pub const USUAL_PLIES: u8 = 6;

    /// Games that go on from `start` for so many plies. The same seed gives the same ones.
    pub fn new(start: Game, plies: u8, seed: u64) -> Result<Self, EngineError> {
        Ok(Self {
            start,
            plies,
            random: fastrand::Rng::with_seed(seed),
            given: HashSet::new(),
            judge: Engine::new(Options { hash_mb: 1, ..Options::default() })?,
            judged: HashMap::new(),
        })
    }

    fn attempt(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            let mv = self.sound_move(&mut game)?;
            game.play(mv).ok()?;
        }
        if game.outcome().is_some() {
            return None;
        }
        let is_new = self.given.insert(game.position().key());
        is_new.then_some(game)
    }

    fn sound_move(&mut self, game: &mut Game) -> Option<Move> {
        // The best move is judged like the others, since a search flatters the side that begins it.
        let best = self.opinion(game).best?;
        let kept = self.chance_after(game, best);
        let mut moves = game.legal_moves();
        self.random.shuffle(&mut moves);
        moves.into_iter().find(|&mv| Judgement::of(kept - self.chance_after(game, mv)).is_none())
    }

    /// The chance of winning that a move leaves its player.
    fn chance_after(&mut self, game: &mut Game, mv: Move) -> f64 {
        game.play(mv).map_or(0.0, |()| {
            let opponents = self.opinion(game).chance;
            game.undo();
            1.0 - opponents
        })
    }

    fn opinion(&mut self, game: &Game) -> Opinion {
        *self.judged.entry(game.position().key()).or_insert_with(|| {
            self.judge.clear();
            let analysis = self.judge.analyse(game, &Limits::nodes(SEARCH_NODES));
            let chance = analysis.lines.first().map_or(0.0, |line| line.score.winning_chance());
            Opinion { best: analysis.best, chance }
        })
    }
}

impl Iterator for Openings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..ATTEMPTS).find_map(|_| self.attempt())
    }
}
