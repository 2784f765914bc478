//! A level that suits a player's results.

use nemoroth_core::{Color, Game, Position};

use crate::level::expected_share;
use crate::{Engine, Level};

/// So many of the latest games count.
const GAMES: usize = 12;
/// Each game weighs this much of the one after it, since players improve.
const FADING: f64 = 0.85;
/// A game that was given up in fewer plies was only a false start.
const SHORTEST: usize = 4;
/// A game that was left with less than this chance was as good as lost.
const LOST: f64 = 0.1;
/// Suggestions are so many Elo apart. A few games can tell no more.
const STEP: usize = 50;

/// A person's game against the engine, finished or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PastGame {
    /// The moves that stand.
    pub game: Game,
    /// The person's side.
    pub side: Color,
    /// The engine's strength.
    pub level: Level,
    /// The side that resigned or ran out of time, if one did.
    pub forfeited: Option<Color>,
    /// Whether the person took a move back or had a hint.
    pub helped: bool,
}

/// The strength at which a player should win half of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// That strength, within the scale.
    pub level: Level,
    /// How many games it rests on.
    pub games: usize,
}

/// A game that counts.
#[derive(Clone, Copy)]
struct Counted {
    level: Level,
    points: f64,
    weight: f64,
}

impl PastGame {
    /// A game with no forfeit and no help.
    pub fn new(game: Game, side: Color, level: Level) -> PastGame {
        PastGame { game, side, level, forfeited: None, helped: false }
    }

    /// The person's points, if the game says anything of their strength.
    fn points(&self, judge: &mut Engine) -> Option<f64> {
        let start = self.game.start();
        let is_from_usual_start = *start == Position::default().with_rules(start.rules());
        let outcome = self.game.outcome();
        let is_false_start = outcome.is_none() && self.game.moves().len() < SHORTEST;
        if !is_from_usual_start || is_false_start {
            return None;
        }
        match self.forfeited.map(|loser| !loser).or(outcome.map(|outcome| outcome.winner)) {
            Some(winner) if winner != self.side => Some(0.0),
            Some(_) if self.helped => Some(0.5),
            Some(_) => Some(1.0),
            None => (judge.glance_at_chance(&self.game, self.side) < LOST).then_some(0.0),
        }
    }
}

impl Engine {
    /// Suggests an opponent from a person's games, which come latest first; nothing if none counts.
    ///
    /// It is their performance rating in the latest twelve that count, with the later ones weighing
    /// more. A win with help is half a point. An unfinished game is a loss if it was left in a lost
    /// position, as people often leave those, and otherwise does not count. Nor does a game from
    /// another position than the usual start.
    pub fn suggest_level(&self, games: &[PastGame]) -> Option<Suggestion> {
        let mut judge = self.small_twin();
        let mut counted: Vec<Counted> = Vec::new();
        for past in games {
            if counted.len() < GAMES
                && let Some(points) = past.points(&mut judge)
            {
                let weight = FADING.powi(counted.len() as i32);
                counted.push(Counted { level: past.level, points, weight });
            }
        }
        let games = counted.len();
        // An imagined even game against the latest opponent keeps a run of wins or losses finite.
        counted.push(Counted { points: 0.5, ..*counted.first()? });
        let misfit = |level: &Level| counted.iter().map(|it| it.surplus(*level)).sum::<f64>().abs();
        let ratings = (Level::MIN.elo()..=Level::MAX.elo()).step_by(STEP);
        let levels = ratings.filter_map(|elo| Level::from_elo(elo).ok());
        let level = levels.min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
        Some(Suggestion { level, games })
    }
}

impl Counted {
    /// The points beyond what a player of this strength would expect, by the game's weight.
    fn surplus(self, strength: Level) -> f64 {
        let lead = f64::from(strength.elo()) - f64::from(self.level.elo());
        self.weight * (self.points - expected_share(lead))
    }
}
