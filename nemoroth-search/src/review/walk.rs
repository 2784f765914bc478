//! Judges a game from its end back to its start.
//!
//! The move played is worth what the next position was found to be worth, so only the other moves
//! are searched. A proof found late thus reaches back as far as the loser had no way out.
//!
//! No mark is made until each estimate on which it rests has had a second, deeper look.

use std::collections::BTreeMap;

use nemoroth_core::Game;

use super::effort::Look;
use super::examiner::{Examiner, Finding};
use super::{Judgement, Mistake, Review, ReviewProgress, Standing};
use crate::best_line::is_proved;
use crate::{Engine, Limits, Line, Score, Stop};

/// The judged positions of a game, each under the number of plies that lead to it.
pub(super) struct Walk<'a> {
    game: &'a Game,
    places: BTreeMap<usize, Place>,
}

struct Place {
    finding: Finding,
    look: Look,
    /// For the side to move.
    score: Score,
}

impl<'a> Walk<'a> {
    /// Judges the positions from ply `first` on, unless `stop` is requested.
    pub(super) fn new(
        engine: &Engine,
        game: &'a Game,
        first: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(ReviewProgress),
    ) -> Option<Self> {
        let total = game.positions().len() - first;
        let mut report = |done| {
            progress(ReviewProgress { done, total });
            (!stop.is_requested()).then_some(())
        };
        let mut examiner = Examiner::new(engine, game, first, limits, stop);
        let mut walk = Walk { game, places: BTreeMap::new() };
        report(0)?;
        for ply in (first..=game.moves().len()).rev() {
            walk.judge(ply, Look::First, &mut examiner);
            walk.confirm(ply, &mut examiner);
            report(walk.places.len())?;
        }
        Some(walk)
    }

    fn judge(&mut self, ply: usize, look: Look, examiner: &mut Examiner<'_>) {
        let finding = examiner.examine(ply, look);
        self.places.insert(ply, Place { finding, look, score: Score::Mate(0) });
        self.rescore(ply);
    }

    /// A second look changes the scores before it, which may undo marks and make others. So this goes
    /// back from each such look, until no mark from `earliest` on is in doubt.
    fn confirm(&mut self, earliest: usize, examiner: &mut Examiner<'_>) {
        let mut ply = earliest;
        loop {
            if let Some(doubtful) = self.doubt(ply) {
                ply = doubtful;
                self.judge(ply, Look::Second, examiner);
            } else if ply > earliest {
                ply -= 1;
                self.rescore(ply);
            } else {
                return;
            }
        }
    }

    /// If the move from here is to be marked, a position whose second look could clear it: one where
    /// its player may have had more, or the one that gave the move its score.
    fn doubt(&self, ply: usize) -> Option<usize> {
        self.judgement(ply)?;
        let source = self.source(ply + 1);
        (ply..source).step_by(2).chain([source]).find(|at| {
            let place = &self.places[at];
            place.look == Look::First && !is_proved(place.score)
        })
    }

    fn rescore(&mut self, ply: usize) {
        let better = self.better(ply).map(|line| line.score);
        let searched = better.or(self.kept(ply)).unwrap_or(Score::Mate(0));
        if let Some(place) = self.places.get_mut(&ply) {
            // What the book has proved takes the place of an estimate.
            place.score = place.finding.known.filter(|_| !is_proved(searched)).unwrap_or(searched);
        }
    }

    /// The score of the move that was played from here.
    fn kept(&self, ply: usize) -> Option<Score> {
        Some(self.places.get(&(ply + 1))?.score.for_last_mover())
    }

    /// The best line from here, unless the move played is as good.
    fn better(&self, ply: usize) -> Option<&Line> {
        let other = self.places[&ply].finding.other.as_ref()?;
        self.kept(ply).is_none_or(|kept| other.score.rank() > kept.rank()).then_some(other)
    }

    /// Of the move that was played from here.
    fn judgement(&self, ply: usize) -> Option<Judgement> {
        Judgement::of(self.better(ply)?.score.winning_chance() - self.kept(ply)?.winning_chance())
    }

    /// Where the best line from here leaves the game.
    fn source(&self, ply: usize) -> usize {
        let end = self.game.moves().len();
        (ply..end).find(|&at| self.better(at).is_some()).unwrap_or(end)
    }

    /// The move played from here with the best play after it, and the better line.
    pub(super) fn lines(&self, ply: usize) -> Option<(Line, &Line)> {
        let score = self.kept(ply)?;
        let source = self.source(ply + 1);
        let mut pv = self.game.moves()[ply..source].to_vec();
        pv.extend(self.better(source).iter().flat_map(|line| &line.pv));
        Some((Line { score, pv }, self.better(ply)?))
    }

    /// Its standings begin with the first position judged. It explains nothing yet.
    pub(super) fn review(&self) -> Review {
        let standing = |(&ply, place): (&usize, &Place)| Standing {
            turn: self.game.positions()[ply].turn(),
            score: place.score,
        };
        let standings: Vec<Standing> = self.places.iter().map(standing).collect();
        let mistake = |&ply: &usize| {
            let judgement = self.judgement(ply)?;
            Some(Mistake { ply: ply + 1, judgement, better: self.better(ply)?.pv.clone() })
        };
        let lost_after = standings.last().and_then(|last| last.proved_winner()).map(|winner| {
            let from_the_end = standings.iter().rev();
            let proved = from_the_end.take_while(|one| one.proved_winner() == Some(winner));
            self.game.positions().len() - proved.count()
        });
        Review {
            game: self.game.clone(),
            standings,
            mistakes: self.places.keys().filter_map(mistake).collect(),
            turning_points: Vec::new(),
            lost_after,
            why: Vec::new(),
        }
    }
}
