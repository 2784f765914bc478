//! `manners`: how badly one strength errs, and how its games go on after an offer to resign.

use anyhow::Result;
use nemoroth_core::{Color, Game};
use nemoroth_search::matches::Report;
use nemoroth_search::{Engine, Level, Limits};

use super::games::Games;

const JUDGE_NODES: u64 = 2000;
/// A howler takes its player's chance from above this to below one minus this.
const WON: f64 = 0.9;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rating of both sides
    elo: u32,
    #[command(flatten)]
    games: Games,
}

#[derive(Default)]
struct Counts {
    moves: usize,
    howlers: usize,
    /// The games that had an offer.
    offers: usize,
    /// Those that the first side to offer went on to win.
    comebacks: usize,
    /// Those that were cut off.
    unfinished: usize,
    /// The plies that followed the offers.
    plies_spared: usize,
}

struct Offer {
    side: Color,
    ply: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { elo, games } = arguments;
    let mut judge = games.engine(Level::MAX, 0)?;
    let mut counts = Counts::default();
    let tally = games.play([*elo; 2], |report| counts.add(report, &mut judge))?;
    let Counts { moves, howlers, offers, comebacks, unfinished, plies_spared } = counts;
    println!("Howlers, from above 90% to below 10%: {howlers} in {moves} moves");
    println!("Games with an offer to resign: {offers} of {}", tally.games());
    if let Some(mean) = plies_spared.checked_div(offers) {
        println!("The side that offered won {comebacks}, and {unfinished} were unfinished");
        println!("Plies after the offer, on average: {mean}");
    }
    Ok(())
}

impl Counts {
    fn add(&mut self, report: &Report, judge: &mut Engine) {
        judge.clear();
        let mut game = Game::new(*report.game.start());
        let mut before = chance(judge, &game);
        let mut offer = None;
        for &mv in report.game.moves() {
            let side = game.position().turn();
            game.play(mv).expect("the game was played so");
            let opponents = chance(judge, &game);
            self.moves += 1;
            self.howlers += usize::from(before > WON && opponents > WON);
            // Asking costs a search, and is in vain unless the side is losing.
            if offer.is_none() && opponents > 0.5 && judge.offers_to_resign(&game) {
                offer = Some(Offer { side, ply: game.moves().len() });
            }
            before = opponents;
        }
        let Some(Offer { side, ply }) = offer else { return };
        let winner = report.decision.winner();
        self.offers += 1;
        self.comebacks += usize::from(winner == Some(side));
        self.unfinished += usize::from(winner.is_none());
        self.plies_spared += game.moves().len() - ply;
    }
}

/// The mover's chance of winning.
fn chance(judge: &mut Engine, game: &Game) -> f64 {
    let analysis = judge.analyse(game, &Limits::nodes(JUDGE_NODES));
    analysis.lines.first().map_or(0.0, |line| line.score.winning_chance())
}
