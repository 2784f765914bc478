//! Playing below full strength: a shallower look, and a loose choice among the moves seen.
//!
//! The choice leans to the moves that the network's policy finds natural, and a deeper second look
//! turns down a move that throws a good position away. So an error is mostly a plausible move whose
//! flaw is small, or lies beyond the horizon.

mod ladder;

use std::f64::consts::LN_2;

use fastrand::Rng;
use nemoroth_core::{Move, Position};

use crate::forcing::Force;
use crate::network::{Candidate, Evaluator};
use crate::{Analysis, Level, Line, Network, Options, Score};

/// How play falls short of full strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    /// In plies. Its fraction is the chance of one more.
    depth: f64,
    /// How many of the best moves to choose among.
    candidates: f64,
    /// The loss in centipawns that makes a move e times less likely.
    temperature: f64,
    /// The power to which the policy's chance of a move is raised, to weigh that move.
    instinct: f64,
    /// The most of its chance of winning that the second look lets a move give away.
    tolerance: f64,
}

/// Of full strength, while it varies its opening.
const VARIETY: Handicap = Handicap {
    depth: f64::INFINITY,
    candidates: 8.0,
    temperature: 15.0,
    instinct: 0.0,
    tolerance: 1.0,
};

/// The last move at which full strength varies its play.
const OPENING_MOVES: u32 = 4;

/// The depth in plies at which a move is checked before it is played. It shows a win in two, and
/// most traps that a Ghast's leap springs.
pub(crate) const SECOND_LOOK: u32 = 5;
/// Once so many drawn moves have failed that check, the least bad is played. So a weak level can
/// still miss an only move that does not look natural.
const ATTEMPTS: usize = 8;

/// With a network that has no policy, a move is half as natural for each loss of so many centipawns.
const LOSS_PER_HALVING: f64 = 100.0;

impl Handicap {
    pub(crate) fn of(options: &Options, position: &Position) -> Option<Handicap> {
        if options.level < Level::MAX {
            return Some(ladder::at(options.level));
        }
        (options.variety && position.move_number() <= OPENING_MOVES).then_some(VARIETY)
    }

    /// The depth for one move.
    pub(crate) fn draw_depth(&self, random: &mut Rng) -> u32 {
        (self.depth + random.f64()) as u32
    }

    pub(crate) fn candidates(&self) -> usize {
        self.candidates.round() as usize
    }

    /// Chooses among the lines of a position's analysis. `look_again` searches the position, or only
    /// one move of it, to [`SECOND_LOOK`] plies; it gives nothing if the limits leave no room.
    pub(crate) fn choose<'a>(
        &self,
        analysis: &'a Analysis,
        position: &Position,
        network: &Network,
        random: &mut Rng,
        mut look_again: impl FnMut(Option<Move>) -> Option<Line>,
    ) -> Option<&'a Line> {
        let drawn = self.draw(&analysis.lines, &judge_moves(position, network), random);
        let is_checked = self.tolerance < 1.0 && analysis.depth < SECOND_LOOK && drawn.len() > 1;
        let soundest = if is_checked { look_again(None) } else { None };
        let Some(soundest) = soundest.filter(|it| it.score.winning_chance() > self.tolerance)
        else {
            return drawn.first().copied();
        };
        let floor = soundest.score.winning_chance() - self.tolerance;
        let mut rejected = Vec::new();
        for line in drawn.into_iter().take(ATTEMPTS) {
            let mv = line.pv[0];
            let seen = if mv == soundest.pv[0] { None } else { look_again(Some(mv)) };
            match seen {
                Some(Line { score, .. }) if score.winning_chance() < floor => {
                    rejected.push((score, line))
                }
                _ => return Some(line),
            }
        }
        rejected.into_iter().max_by_key(|(score, _)| score.rank()).map(|(_, line)| line)
    }

    /// The candidates in a random order, in which good and natural moves tend to come first.
    fn draw<'a>(&self, lines: &'a [Line], policy: &[Candidate], random: &mut Rng) -> Vec<&'a Line> {
        let log_weight = |line: &Line| {
            let loss = worth(lines[0].score) - worth(line.score);
            let judged = policy.iter().find(|candidate| candidate.mv == line.pv[0]);
            let halvings =
                judged.map_or(loss / LOSS_PER_HALVING, |it| f64::from(it.surprise) / 100.0);
            -loss / self.temperature - self.instinct * LN_2 * halvings
        };
        // With Gumbel noise, sorting is drawing by the weights, one after another.
        let noisy = |line| (log_weight(line) - (-random.f64().ln()).ln(), line);
        let mut drawn: Vec<_> = lines.iter().take(self.candidates()).map(noisy).collect();
        drawn.sort_by(|a, b| b.0.total_cmp(&a.0));
        drawn.into_iter().map(|(_, line)| line).collect()
    }
}

/// In centipawns. A finite price on mates lets the lowest levels overlook them now and then.
fn worth(score: Score) -> f64 {
    match score {
        Score::Centipawns(hundredths) => f64::from(hundredths).clamp(-1500.0, 1500.0),
        Score::Mate(moves) => f64::from(moves.signum()) * 1500.0 + 1000.0 / f64::from(moves),
    }
}

/// The policy's view of each move; nothing if the network has no policy.
fn judge_moves(position: &Position, network: &Network) -> Vec<Candidate> {
    let mut evaluator = Evaluator::new(network);
    if !evaluator.has_policy() {
        return Vec::new();
    }
    let mut layer = evaluator.blank();
    evaluator.evaluate(position, None, &mut layer);
    let candidate = |&mv| Candidate { mv, force: Force::of(position, mv), surprise: 0 };
    let mut moves: Vec<_> = position.legal_moves().iter().map(candidate).collect();
    evaluator.judge(position, &layer, &mut moves);
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many moves of the first position, all with the same score.
    fn equal_lines(count: usize) -> Vec<Line> {
        let line = |&mv| Line { score: Score::Centipawns(0), pv: vec![mv] };
        Position::default().legal_moves()[..count].iter().map(line).collect()
    }

    /// How often the second of the lines is drawn first, in a thousand draws.
    fn second_is_drawn(lines: &[Line], policy: &[Candidate]) -> usize {
        let handicap = Handicap { temperature: 1e9, instinct: 1.0, ..VARIETY };
        let mut random = Rng::with_seed(1);
        (0..1000).filter(|_| *handicap.draw(lines, policy, &mut random)[0] == lines[1]).count()
    }

    #[test]
    fn moves_are_drawn_by_the_policy_or_else_by_their_loss() {
        let mut lines = equal_lines(2);
        let judged =
            |line: &Line, surprise| Candidate { mv: line.pv[0], force: Force::Quiet, surprise };
        // Two halvings are odds of one to four.
        let policy = [judged(&lines[0], 0), judged(&lines[1], 200)];
        assert!((160..240).contains(&second_is_drawn(&lines, &policy)));
        lines[1].score = Score::Centipawns(-200);
        assert!((160..240).contains(&second_is_drawn(&lines, &[])));
    }

    #[test]
    fn even_the_weakest_level_turns_down_a_move_that_it_sees_to_lose_a_won_game() {
        let analysis = Analysis { lines: equal_lines(ATTEMPTS), depth: 1, ..Analysis::default() };
        let win = Line { score: Score::Mate(2), ..analysis.lines[3].clone() };
        let look_again = |only: Option<Move>| {
            let loss = |mv| Line { score: Score::Centipawns(-365), pv: vec![mv] };
            Some(only.map_or(win.clone(), loss))
        };
        let handicap = ladder::at(Level::MIN);
        let network = Network::default();
        for seed in 0..20 {
            let random = &mut Rng::with_seed(seed);
            let chosen =
                handicap.choose(&analysis, &Position::default(), &network, random, &look_again);
            assert_eq!(chosen.unwrap().pv, win.pv);
        }
    }
}
