//! `reasons`: how many of the blunders in weak games get a concrete reason.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use nemoroth_core::{Diagram, Game, Move};
use nemoroth_search::{Engine, Judgement, Level, Limits, Options, Reason, Stop};

/// Games are cut off after so many plies.
const LONGEST: usize = 300;
/// The nodes of the two cheap searches that make a move a suspect.
const SCREEN_NODES: u64 = 3_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games to play, at levels 2 to 5 in turn
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The number of the first game, which fixes its moves
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Stop after this many blunders, drawn at random from all the games
    #[arg(long)]
    sample: Option<usize>,
    /// The nodes of each of a reason's two main searches
    #[arg(long, default_value_t = Reason::USUAL_NODES)]
    nodes: u64,
    /// Print each blunder with its board and its reason
    #[arg(long)]
    show: bool,
}

#[derive(Default)]
struct Tally {
    /// By the main fact.
    kinds: BTreeMap<&'static str, usize>,
    /// For each blunder with a reason, the plies up to the main fact.
    plies: Vec<usize>,
    /// For each blunder.
    times: Vec<Duration>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let numbers = arguments.first..arguments.first.saturating_add(arguments.games);
    let games: Vec<Game> = numbers.map(play).collect::<Result<_>>()?;
    let plies_of = |game| (0..Game::moves(game).len()).map(move |ply| (game, ply));
    let mut places: Vec<(&Game, usize)> = games.iter().flat_map(plies_of).collect();
    fastrand::Rng::with_seed(arguments.first).shuffle(&mut places);
    let mut engine = Engine::default();
    let mut tally = Tally::default();
    let mut looked_at = 0;
    for &(whole, ply) in &places {
        if Some(tally.times.len()) == arguments.sample {
            break;
        }
        looked_at += 1;
        let mut game = Game::default();
        whole.moves()[..ply].iter().try_for_each(|&mv| game.play(mv))?;
        let mv = whole.moves()[ply];
        if !is_suspect(&mut engine, &game, mv) {
            continue;
        }
        let started = Instant::now();
        let reason = engine.reason(&game, mv, &Limits::nodes(arguments.nodes), &Stop::default())?;
        if reason.judgement == Some(Judgement::Blunder) {
            tally.add(&reason, started.elapsed());
            if arguments.show {
                show(tally.times.len(), &game, &reason);
            }
        }
    }
    println!("{} blunders in {looked_at} of {} moves", tally.times.len(), places.len());
    tally.print()
}

fn play(number: u64) -> Result<Game> {
    let mut options = Options::default();
    options.level = Level::new(2 + (number % 4) as u8)?;
    options.seed = Some(number);
    options.hash_mb = 1;
    let mut engine = Engine::new(options)?;
    let mut game = Game::default();
    while game.moves().len() < LONGEST
        && let Some(mv) = engine.analyse(&game, &Limits::default()).best
    {
        game.play(mv)?;
    }
    Ok(game)
}

/// Whether a cheap search finds the move to be a mistake or worse.
fn is_suspect(engine: &mut Engine, game: &Game, mv: Move) -> bool {
    let mut limits = Limits::nodes(SCREEN_NODES);
    let best = engine.analyse(game, &limits).lines.swap_remove(0);
    if best.pv[0] == mv {
        return false;
    }
    limits.root_moves = vec![mv];
    let played = engine.analyse(game, &limits).lines.swap_remove(0);
    let loss = best.score.winning_chance() - played.score.winning_chance();
    Judgement::of(loss) >= Some(Judgement::Mistake)
}

fn show(number: usize, game: &Game, reason: &Reason) {
    let position = game.position();
    println!("{number}: --fen '{position}' --move {}", reason.line[0]);
    println!("{}\n{}\n", Diagram::new(position).text().trim_end(), reason.sentences.join("\n"));
}

impl Tally {
    fn add(&mut self, reason: &Reason, time: Duration) {
        let main = reason.facts.first();
        *self.kinds.entry(main.map_or("no plain reason", |fact| fact.kind.name())).or_default() +=
            1;
        self.plies.extend(main.map(|fact| fact.ply + fact.threat.len()));
        self.times.push(time);
    }

    fn print(mut self) -> Result<()> {
        let blunders = self.times.len();
        let explained = self.plies.len();
        ensure!(explained > 0, "no blunder has a reason; play more games");
        self.plies.sort_unstable();
        self.times.sort_unstable();
        println!("{explained} have a concrete reason: {}%", 100 * explained / blunders);
        for (kind, count) in self.kinds {
            println!("{count:6} {kind}");
        }
        let plies = &self.plies;
        println!(
            "plies to the point: median {}, most {}",
            plies[explained / 2],
            plies[explained - 1]
        );
        let times = &self.times;
        println!("time: median {:.2?}, most {:.2?}", times[blunders / 2], times[blunders - 1]);
        Ok(())
    }
}
