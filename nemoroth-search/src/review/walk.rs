//! Judges a game from its end back to its start.
//!
//! The move played is worth what the next position was found to be worth, so only the other moves
//! are searched. A proof found late thus reaches back as far as the loser had no way out.

use nemoroth_core::{Game, Move};

use super::{Judgement, Mistake, Review, ReviewProgress, Standing};
use crate::book::{BuiltIn, Lookup};
use crate::{Engine, Limits, Line, Score, Stop};

/// Only the positions from ply `first` on are judged, and the review's standings begin there.
pub(super) fn review(
    engine: &mut Engine,
    game: &Game,
    first: usize,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(ReviewProgress),
) -> Option<Review> {
    let total = game.positions().len() - first;
    let mut report = |done| {
        progress(ReviewProgress { done, total });
        (!stop.is_requested()).then_some(())
    };
    let mut judge = Judge { engine, limits, stop };
    let mut place = game.clone();
    let mut mistakes = Vec::new();
    report(0)?;
    let last = judge.best_other(&place, None).map_or(Score::Mate(0), |line| line.score);
    let mut standings = vec![standing(&place, last)];
    report(1)?;
    while standings.len() < total {
        let played = place.undo()?;
        let kept = standings.last()?.score.for_last_mover();
        let other = judge.best_other(&place, Some(played));
        let better = other.filter(|line| line.score.rank() > kept.rank());
        let score = better.as_ref().map_or(kept, |line| line.score);
        let judgement = Judgement::of(score.winning_chance() - kept.winning_chance());
        if let Some((judgement, line)) = judgement.zip(better) {
            mistakes.push(Mistake { ply: place.moves().len() + 1, judgement, better: line.pv });
        }
        standings.push(standing(&place, score));
        report(standings.len())?;
    }
    let lost_after = standings[0].proved_winner().map(|winner| {
        let proved = standings.iter().take_while(|one| one.proved_winner() == Some(winner));
        first + total - proved.count()
    });
    standings.reverse();
    mistakes.reverse();
    Some(Review { game: game.clone(), standings, mistakes, lost_after, why: Vec::new() })
}

fn is_proved(score: Score) -> bool {
    matches!(score, Score::Mate(_))
}

/// What the book has proved takes the place of an estimate.
fn standing(game: &Game, score: Score) -> Standing {
    let known = BuiltIn.line(game).map(|line| line.score).filter(|&known| is_proved(known));
    let score = known.filter(|_| !is_proved(score)).unwrap_or(score);
    Standing { turn: game.position().turn(), score }
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    stop: &'a Stop,
}

impl Judge<'_> {
    /// The best line that does not start with the move played, if there is one.
    fn best_other(&mut self, game: &Game, played: Option<Move>) -> Option<Line> {
        let mut proved = BuiltIn.moves(game);
        proved.extend(BuiltIn.line(game));
        proved.retain(|line| is_proved(line.score) && Some(line.pv[0]) != played);
        let is_open = |&mv: &Move| Some(mv) != played && proved.iter().all(|line| line.pv[0] != mv);
        let root_moves = game.legal_moves().into_iter().filter(is_open).collect();
        let limits = Limits { root_moves, ..self.limits.clone() };
        let searched = match limits.root_moves[..] {
            [] => Vec::new(),
            _ => self.engine.analyse_with(game, &limits, self.stop, |_| {}).lines,
        };
        proved.into_iter().chain(searched).max_by_key(|line| line.score.rank())
    }
}
