//! The match behind an experiment: it deals the values for each pair, and hands back the results.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use fastrand::Rng;
use nemoroth_core::Game;
use nemoroth_search::matches::{
    End, EnginePlayer, Event, Fixture, Limit, Match, Openings, Pair, Report, ResignRule, Seat,
};
use nemoroth_search::{Engine, Options, Stop, Tuning};

use super::margins::Choice;

/// The pairs between two reports of progress.
const PROGRESS_STEP: usize = 50;
/// The plies after the opening. Later moves are mostly shuffling, which costs time and tells the
/// values little apart.
const LONGEST: usize = 160;
/// Play stops once both sides give the same one of them this chance of winning.
const DECIDED: f64 = 0.95;

#[derive(clap::Args)]
pub struct Games {
    /// How long each engine thinks: 10ms, depth=6, nodes=12000, or a clock such as 400ms+4ms
    #[arg(long, default_value = "nodes=12000")]
    limit: Limit,
    /// Pairs of games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    pairs: NonZeroUsize,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Fixes the openings and the dealing
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

pub trait Experiment {
    /// The values for the next pair of games.
    fn choices(&self) -> Vec<Choice>;
    /// Takes in what each choice's candidate scored in a pair of games.
    fn learn(&mut self, results: &[Pair]);
    fn report(&self) -> String;
}

impl Games {
    /// Plays all the pairs, and prints the experiment's report.
    pub fn conduct(&self, experiment: impl Experiment) -> Result<()> {
        let mut names = HashSet::new();
        for Choice { margin, .. } in experiment.choices() {
            ensure!(names.insert(margin.name), "{} is named twice", margin.name);
        }
        let terms = self.terms();
        let mut boards = Vec::new();
        for _ in 0..self.jobs.get().min(terms.games) {
            boards.push([self.player()?, self.player()?]);
        }
        let seed = u64::from(self.seed) << 32;
        let openings = Openings::new(Game::default(), Openings::USUAL_PLIES, seed)?;
        let random = Rng::with_seed(!seed);
        let mut dealer = Dealer { experiment, random, deals: HashMap::new(), pairs_played: 0 };
        let played = terms.play(boards, openings, &Stop::default(), |event| {
            match event {
                Event::Beginning { fixture, players } => dealer.set_up(fixture, players),
                Event::Ended { report, .. } => dealer.count(report),
                _ => {}
            }
            anyhow::Ok(())
        })?;
        ensure!(played.end == End::Complete, "no more openings were found");
        print!("{}", dealer.experiment.report());
        Ok(())
    }

    fn terms(&self) -> Match {
        let mut terms = Match::new(self.pairs.get().saturating_mul(2));
        terms.referee.max_plies = usize::from(Openings::USUAL_PLIES) + LONGEST;
        terms.referee.adjudication.resign = Some(ResignRule::agreed(DECIDED));
        // On such short clocks, forfeits would measure the machine's pauses.
        terms.referee.forfeits_on_time = false;
        terms
    }

    fn player(&self) -> Result<EnginePlayer> {
        let mut options = Options::default();
        options.hash_mb = 2;
        Ok(EnginePlayer::new(Engine::new(options)?, self.limit))
    }
}

struct Dealer<E> {
    experiment: E,
    random: Rng,
    /// The pairs in play, by opening.
    deals: HashMap<usize, Deal>,
    pairs_played: usize,
}

/// The values for one pair of games, and its results so far.
struct Deal {
    tunings: [Tuning; 2],
    /// For each choice, the seat that has its candidate.
    candidates: Vec<Seat>,
    /// Each seat's chances of winning where its games stopped.
    results: [Pair; 2],
}

impl Deal {
    fn new(choices: &[Choice], random: &mut Rng) -> Deal {
        let mut tunings = [Tuning::default(); 2];
        let mut candidates = Vec::new();
        for choice in choices {
            let seat = if random.bool() { Seat::First } else { Seat::Second };
            choice.margin.set(&mut tunings[seat], choice.candidate);
            choice.margin.set(&mut tunings[!seat], choice.control);
            candidates.push(seat);
        }
        Deal { tunings, candidates, results: Default::default() }
    }
}

impl<E: Experiment> Dealer<E> {
    fn set_up(&mut self, fixture: Fixture, players: &mut [EnginePlayer; 2]) {
        let new_deal = || Deal::new(&self.experiment.choices(), &mut self.random);
        let deal = self.deals.entry(fixture.opening).or_insert_with(new_deal);
        for seat in Seat::ALL {
            players[seat].engine.set_tuning(deal.tunings[seat]);
        }
    }

    fn count(&mut self, report: &Report) {
        let fixture = report.fixture;
        let deal = self.deals.get_mut(&fixture.opening).expect("each game has had its deal");
        for seat in Seat::ALL {
            deal.results[seat].add_game(report.chance(fixture.color(seat)));
        }
        if deal.results[Seat::First].games < 2 {
            return;
        }
        let results: Vec<Pair> = deal.candidates.iter().map(|&seat| deal.results[seat]).collect();
        self.deals.remove(&fixture.opening);
        self.experiment.learn(&results);
        self.pairs_played += 1;
        if self.pairs_played.is_multiple_of(PROGRESS_STEP) {
            eprintln!("After {} pairs:\n{}", self.pairs_played, self.experiment.report());
        }
    }
}
