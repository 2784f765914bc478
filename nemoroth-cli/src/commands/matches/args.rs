//! The flags of a match, and the engines that they name.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use encoding_rs::Encoding;
use nemoroth_core::Rules;
use nemoroth_search::matches::{
    DurationError, Limit, Match, Openings, Seat, Sprt, UciEngine, UciError, UciOption,
    parse_duration,
};

use super::adjudication::AdjudicationArgs;
use super::command_line;
use crate::{input, output};

const USUAL_GAMES: usize = 100;
/// Where a sequential test gives up, unless `--games` or `--openings` says.
const SPRT_GAMES: usize = 20_000;
const SELF_PLAY_LIMIT: Limit = Limit::Nodes(20_000);
const COMPARISON_LIMIT: Limit = Limit::MoveTime(Duration::from_millis(50));

#[derive(clap::Args)]
#[command(after_help = "\
Limits: 50ms (a move), depth=6, nodes=20000, or a clock with its increment: 1s+10ms

Examples:
  nemoroth match --rules azgoroth --games 400
  nemoroth match --first-option Level=3 --second-option Level=1
  nemoroth match --resign movecount=3 score=400 twosided=true
  nemoroth match './other uci' --limit 1s+10ms --jobs 2 --sprt 0,10 --pgn games.pgn")]
pub struct Args {
    /// The command line of a UCI engine, whose score is reported [default: this one plays itself]
    first: Option<String>,
    /// The command line of its opponent [default: this engine]
    second: Option<String>,
    /// Games to play [default: 100; all of --openings; 20000 with --sprt]
    #[arg(long, value_name = "N")]
    pub games: Option<NonZeroUsize>,
    /// Games at the same time [default: one for each core, or 1 if a limit is a time]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// A game this long is cut off, and scores a half
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u16).range(1..=5000))]
    max_plies: u16,
    /// Stop once it is clear which of two Elo differences is nearer the truth
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long, conflicts_with = "print_openings")]
    pub json: bool,

    #[arg(long, help = input::rules_help("as the FEN says"), help_heading = "Openings")]
    pub rules: Option<Rules>,
    /// Start from this position
    #[arg(long, conflicts_with = "openings", help_heading = "Openings")]
    pub fen: Option<String>,
    /// The length of each generated opening
    #[arg(long, value_name = "N", conflicts_with = "openings", help_heading = "Openings")]
    #[arg(default_value_t = Openings::USUAL_PLIES, value_parser = value_parser!(u8).range(..=40))]
    pub opening_plies: u8,
    /// The same seed generates the same openings
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        conflicts_with = "openings",
        help_heading = "Openings"
    )]
    pub seed: u64,
    /// Play these instead: games, or a list of moves or a FEN on each line
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub openings: Option<PathBuf>,
    /// That file's encoding, such as windows-1252 or latin2, unless it has a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = input::parse_encoding, help_heading = "Openings")]
    pub encoding: &'static Encoding,
    /// Play nothing, but print the openings
    #[arg(long, conflicts_with = "pgn", help_heading = "Openings")]
    pub print_openings: bool,

    /// How long both engines think [default: nodes=20000 in self-play, or else 50ms]
    #[arg(long, help_heading = "Engines")]
    limit: Option<Limit>,
    /// Another limit for the first engine
    #[arg(long, value_name = "LIMIT", help_heading = "Engines")]
    first_limit: Option<Limit>,
    /// Another limit for the second engine
    #[arg(long, value_name = "LIMIT", help_heading = "Engines")]
    second_limit: Option<Limit>,
    /// A UCI option for both engines (may be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option, help_heading = "Engines")]
    option: Vec<UciOption>,
    /// A UCI option for the first engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option, help_heading = "Engines")]
    first_option: Vec<UciOption>,
    /// A UCI option for the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option, help_heading = "Engines")]
    second_option: Vec<UciOption>,
    /// An engine that keeps the referee waiting this long, beyond its time for a move, has hung
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout, help_heading = "Engines")]
    timeout: Duration,

    #[command(flatten)]
    adjudication: AdjudicationArgs,
}

fn parse_option(text: &str) -> Result<UciOption> {
    let (name, value) = text.split_once('=').context("an option reads NAME=VALUE")?;
    Ok(UciOption { name: name.trim().to_owned(), value: value.trim().to_owned() })
}

fn parse_timeout(text: &str) -> Result<Duration, DurationError> {
    parse_duration(text, None)
}

/// One side of the match.
pub struct Entrant {
    pub engine: UciEngine,
    pub limit: Limit,
}

impl Args {
    /// Whether the two sides may differ, so that each opening is played with both colours.
    fn compares(&self) -> bool {
        let has_own_limit = self.first_limit.is_some() || self.second_limit.is_some();
        let has_own_option = !self.first_option.is_empty() || !self.second_option.is_empty();
        self.first.is_some() || self.sprt.is_some() || has_own_limit || has_own_option
    }

    /// The terms, with the number of games that suits generated openings.
    pub fn terms(&self) -> Match {
        let usual_games = if self.sprt.is_some() { SPRT_GAMES } else { USUAL_GAMES };
        let mut terms = Match::new(self.games.map_or(usual_games, NonZeroUsize::get));
        terms.swaps_colors = self.compares();
        terms.referee.max_plies = self.max_plies.into();
        terms.referee.adjudication = self.adjudication.rules();
        terms.sprt = self.sprt;
        terms
    }

    fn limit(&self, seat: Seat) -> Limit {
        let own = [self.first_limit, self.second_limit][seat];
        let usual = if self.compares() { COMPARISON_LIMIT } else { SELF_PLAY_LIMIT };
        own.or(self.limit).unwrap_or(usual)
    }

    pub fn jobs(&self) -> usize {
        match self.jobs {
            Some(jobs) => jobs.into(),
            None if Seat::ALL.into_iter().any(|seat| self.limit(seat).is_timed()) => 1,
            None => thread::available_parallelism().map_or(1, usize::from),
        }
    }

    pub fn entrants(&self) -> Result<[Entrant; 2]> {
        let mut first = self.entrant(Seat::First)?;
        let mut second = self.entrant(Seat::Second)?;
        if self.compares() && first.engine.name == second.engine.name {
            first.engine.name += " (first)";
            second.engine.name += " (second)";
        }
        Ok([first, second])
    }

    fn entrant(&self, seat: Seat) -> Result<Entrant> {
        let line = [&self.first, &self.second][seat].as_deref();
        let command = match line {
            Some(line) => command_line::split(line)?,
            None => vec![env::current_exe()?.into(), "uci".into()],
        };
        let mut options = self.option.clone();
        options.extend_from_slice([&self.first_option, &self.second_option][seat]);
        if has_idle_rating(&options) {
            output::note("UCI_Elo has no effect without the option UCI_LimitStrength=true");
        }
        let engine = UciEngine::new(command, options, self.timeout)
            .map_err(|error| explain(error, line.unwrap_or("nemoroth uci")))?;
        for remark in &engine.remarks {
            output::note(&format!("{} says: {remark}", engine.name));
        }
        Ok(Entrant { engine, limit: self.limit(seat) })
    }
}

/// The protocol has an engine ignore such a rating, so it would play at full strength under that name.
fn has_idle_rating(options: &[UciOption]) -> bool {
    let last = |name| options.iter().rfind(|option| option.name.eq_ignore_ascii_case(name));
    let is_true = |option: &UciOption| option.value.eq_ignore_ascii_case("true");
    last("UCI_Elo").is_some() && !last("UCI_LimitStrength").is_some_and(is_true)
}

/// Why the engine of a command line cannot play, in terms of the flags.
fn explain(error: UciError, line: &str) -> anyhow::Error {
    let error = match error {
        UciError::RulesAsOption => {
            anyhow!("the referee must know the rules too, so give them with --rules")
        }
        error => error.into(),
    };
    if line.parse::<Rules>().is_ok() {
        error.context(format!("rules go after --rules, and `{line}` was taken for an engine"))
    } else {
        error.context(format!("`{line}`"))
    }
}
