//! An attempt at a task: the learner's moves are judged, and the other side answers them.

use nemoroth_core::{Game, Move};
use nemoroth_search::{Engine, Limits, Options};
use serde::Serialize;

use super::chase::{Feat, after, choices};
use super::{Goal, Step, words};
use crate::api::ApiError;

/// The search that chooses a sensible one among the answers that refute a move.
const REFUTATION_NODES: u64 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Open,
    Solved,
    Wrong,
}

#[derive(Clone)]
pub struct Attempt<'a> {
    step: &'a Step,
    /// With the answer to the last move, or all of its punishment.
    pub game: Game,
    pub verdict: Verdict,
    /// Why the last move was wrong.
    pub reason: Option<String>,
}

impl<'a> Attempt<'a> {
    pub fn new(step: &'a Step) -> Result<Self, ApiError> {
        let game = Game::new(step.fen.parse()?);
        Ok(Self { step, game, verdict: Verdict::Open, reason: None })
    }

    /// A right move, while the task is open.
    pub fn hint(&self) -> Option<Move> {
        let mut game = self.game.clone();
        match self.step.goal {
            _ if self.verdict != Verdict::Open => None,
            Goal::Force(feat) => feat.fastest(&mut game, self.step.moves_left(&self.game)),
            Goal::Prevent { .. } => self.step.right_moves(&mut game).first().copied(),
        }
    }

    pub fn play(&mut self, text: &str) -> Result<(), ApiError> {
        if self.verdict != Verdict::Open {
            return Err(ApiError::bad_request(format!("the task was over before {text}")));
        }
        let mv = self.game.parse_move(text)?;
        let is_right = self.step.is_right(&mut self.game, mv);
        let left = self.step.moves_left(&self.game) - 1;
        self.push(mv)?;
        match (self.step.goal, is_right) {
            (Goal::Force(feat), true) if feat.is_done(&self.game) => self.verdict = Verdict::Solved,
            (Goal::Force(feat), true) => {
                let replies = feat.longest_defences(&mut self.game, left);
                self.answer_hardest(replies)?;
            }
            (Goal::Force(feat), false) => self.refute(feat, left)?,
            (Goal::Prevent { .. }, true) if left == 0 => self.verdict = Verdict::Solved,
            (Goal::Prevent { .. }, true) => self.answer_hardest(choices(&self.game))?,
            (Goal::Prevent { feat, beyond }, false) => self.punish(feat, left + beyond)?,
        }
        Ok(())
    }

    fn push(&mut self, mv: Move) -> Result<(), ApiError> {
        self.game.play(mv).map_err(|cause| ApiError::new("internal", cause))
    }

    /// Plays the reply that leaves the fewest right moves.
    fn answer_hardest(&mut self, replies: Vec<Move>) -> Result<(), ApiError> {
        let ease =
            |&reply: &Move| after(&mut self.game, reply, |game| self.step.right_moves(game).len());
        match replies.into_iter().min_by_key(ease) {
            Some(reply) => self.push(reply)?,
            None => self.verdict = Verdict::Solved,
        }
        Ok(())
    }

    /// Plays the reply that the engine likes best, of those that outlast the learner's moves.
    fn refute(&mut self, feat: Feat, left: u32) -> Result<(), ApiError> {
        self.verdict = Verdict::Wrong;
        let mut options = Options::default();
        options.hash_mb = 1;
        let mut engine = Engine::new(options)?;
        let mut limits = Limits::nodes(REFUTATION_NODES);
        limits.root_moves = choices(&self.game);
        while !limits.root_moves.is_empty() {
            let analysis = engine.analyse(&self.game, &limits);
            let Some((reply, line)) = analysis.best.zip(analysis.lines.first()) else { break };
            if feat.escapes(&mut self.game, reply, left) {
                self.reason = Some(words::refutation(&self.game, reply, line.score, feat, left));
                return self.push(reply);
            }
            limits.root_moves.retain(|&other| other != reply);
        }
        Ok(())
    }

    /// Plays the other side's feat to its end, against the longest defence.
    fn punish(&mut self, feat: Feat, within: u32) -> Result<(), ApiError> {
        let start = self.game.clone();
        for left in (0..within).rev() {
            let Some(attack) = feat.fastest(&mut self.game, left + 1) else { break };
            self.push(attack)?;
            if feat.is_done(&self.game) {
                break;
            }
            let Some(&reply) = feat.longest_defences(&mut self.game, left).first() else { break };
            self.push(reply)?;
        }
        self.reason = Some(words::punishment(&start, &self.game));
        self.verdict = Verdict::Wrong;
        Ok(())
    }
}
