//! The counts of a match so far.

use std::collections::BTreeMap;
use std::time::Duration;

use nemoroth_core::{Color, Ending, Rules};

use super::player::Reply;
use super::report::{Decision, Report, Seat};
use super::sprt::Pentanomial;
use super::statistics::{Estimate, Pair};

/// The counts of the games that have ended.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    accounts: [Account; 2],
    /// White's, then Black's.
    wins: [u32; 2],
    endings: Endings,
    /// The plies of each game that ended on the board.
    lengths: Vec<usize>,
    rules: Vec<Rules>,
    /// Each seat's points, by opening.
    seat_points: [BTreeMap<usize, Pair>; 2],
    /// White's points, by opening.
    white_points: BTreeMap<usize, Pair>,
}

/// What one player has done.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// The games that it won.
    pub wins: u32,
    /// The games that it forfeited, by [cause](super::Fault::cause).
    pub forfeits: BTreeMap<&'static str, u32>,
    /// The most time that it took for a move.
    pub longest_time: Duration,
    moves: u64,
    total_depth: u64,
    total_time: Duration,
}

/// How many games ended in each way. Each game counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endings {
    /// The loser was compelled, and had no turn even without the ban.
    pub checkmate: u32,
    /// The loser was not compelled, and had no turn even without the ban.
    pub stalemate: u32,
    /// The loser had a turn but for the ban on a third repetition.
    pub repetition: u32,
    /// The loser committed a fault.
    pub forfeit: u32,
    /// The players' scores named the winner.
    pub adjudicated: u32,
    /// The players' scores stayed level.
    pub drawn: u32,
    /// The game reached the greatest length.
    pub unfinished: u32,
}

/// The lengths of games, in plies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Lengths {
    /// The least.
    pub shortest: usize,
    /// The median.
    pub median: f64,
    /// The mean.
    pub mean: f64,
    /// The greatest.
    pub longest: usize,
}

impl Tally {
    /// Counts a game.
    pub fn add(&mut self, report: &Report) {
        let fixture = report.fixture;
        let whites = self.white_points.entry(fixture.opening).or_default();
        whites.add_game(report.points(Color::White));
        for seat in Seat::ALL {
            let pair = self.seat_points[seat].entry(fixture.opening).or_default();
            pair.add_game(report.points(fixture.color(seat)));
            for reply in &report.replies[seat] {
                self.accounts[seat].add_move(reply);
            }
        }
        if let Some(winner) = report.decision.winner() {
            self.wins[winner as usize] += 1;
            self.accounts[fixture.seat(winner)].wins += 1;
        }
        let rules = report.game.start().rules();
        if !self.rules.contains(&rules) {
            self.rules.push(rules);
        }
        self.count_ending(report);
    }

    fn count_ending(&mut self, report: &Report) {
        match &report.decision {
            Decision::Unfinished => self.endings.unfinished += 1,
            Decision::Drawn => self.endings.drawn += 1,
            Decision::Adjudicated(_) => self.endings.adjudicated += 1,
            Decision::Forfeit { loser, fault } => {
                self.endings.forfeit += 1;
                let forfeits = &mut self.accounts[report.fixture.seat(*loser)].forfeits;
                *forfeits.entry(fault.cause()).or_default() += 1;
            }
            Decision::Played(outcome) => {
                self.lengths.push(report.game.moves().len());
                if report.game.is_lost_by_ban() {
                    self.endings.repetition += 1;
                } else if outcome.ending == Ending::Stalemate {
                    self.endings.stalemate += 1;
                } else {
                    self.endings.checkmate += 1;
                }
            }
        }
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        (self.wins(Color::White) + self.wins(Color::Black) + self.undecided()) as usize
    }

    /// The games with no winner: those that reached the greatest length, and those adjudicated as level.
    pub fn undecided(&self) -> u32 {
        self.endings.unfinished + self.endings.drawn
    }

    /// The games that a colour won.
    pub fn wins(&self, color: Color) -> u32 {
        self.wins[color as usize]
    }

    /// What a player has done.
    pub fn account(&self, seat: Seat) -> &Account {
        &self.accounts[seat]
    }

    /// How the games ended.
    pub fn endings(&self) -> Endings {
        self.endings
    }

    /// The rules that were played, each once.
    pub fn rules(&self) -> &[Rules] {
        &self.rules
    }

    /// A player's points. An unfinished game counts a half.
    pub fn points(&self, seat: Seat) -> f64 {
        f64::from(self.accounts[seat].wins) + f64::from(self.undecided()) / 2.0
    }

    /// A player's [share of the points](Estimate::share_of_points).
    pub fn share(&self, seat: Seat) -> Estimate {
        share_of(&self.seat_points[seat])
    }

    /// White's [share of the points](Estimate::share_of_points).
    pub fn white_share(&self) -> Estimate {
        share_of(&self.white_points)
    }

    /// Counts the pairs of which both games have ended.
    pub fn pentanomial(&self) -> Pentanomial {
        let mut counts = Pentanomial::default();
        for pair in self.seat_points[Seat::First].values().filter(|pair| pair.games == 2) {
            counts[(2.0 * pair.points) as usize] += 1;
        }
        counts
    }

    /// The lengths of the games that ended on the board, if any did.
    pub fn lengths(&self) -> Option<Lengths> {
        let mut plies = self.lengths.clone();
        plies.sort_unstable();
        let shortest = *plies.first()?;
        let longest = *plies.last()?;
        let count = plies.len();
        let median = (plies[(count - 1) / 2] + plies[count / 2]) as f64 / 2.0;
        let mean = plies.iter().sum::<usize>() as f64 / count as f64;
        Some(Lengths { shortest, median, mean, longest })
    }
}

fn share_of(by_opening: &BTreeMap<usize, Pair>) -> Estimate {
    let pairs: Vec<Pair> = by_opening.values().copied().collect();
    Estimate::share_of_points(&pairs)
}

impl Account {
    fn add_move(&mut self, reply: &Reply) {
        self.moves += 1;
        self.total_depth += u64::from(reply.depth);
        self.total_time = self.total_time.saturating_add(reply.elapsed);
        self.longest_time = self.longest_time.max(reply.elapsed);
    }

    /// The mean depth of its moves, in plies; 0 if it made none.
    pub fn mean_depth(&self) -> f64 {
        self.total_depth as f64 / self.moves.max(1) as f64
    }

    /// The mean time of its moves, in seconds; 0 if it made none.
    pub fn mean_seconds(&self) -> f64 {
        self.total_time.as_secs_f64() / self.moves.max(1) as f64
    }
}
