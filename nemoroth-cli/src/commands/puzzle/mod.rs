//! `nemoroth puzzle`: listing the puzzles, and posing one after another.

mod attempt;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use nemoroth_search::{Level, ListedPuzzle, Puzzle, PuzzleFilter, PuzzleKind, PuzzleLog, Theme};
use serde_json::json;

use crate::files::{Format, Kept, Stored};
use crate::output::say;
use crate::prompt::Prompt;
use crate::wording::count;
use attempt::{Attempt, Ending, HELP};

#[derive(clap::Args)]
#[command(after_help = "\
Puzzles follow each other until you quit. They get harder as you solve them, and those that you fail
come back. Any move that is as good as the solution is accepted. After a wrong move you try again.

Examples:
  nemoroth puzzle --progress puzzles.txt
  nemoroth puzzle --kind defence
  nemoroth puzzle --mate-in 1
  nemoroth puzzle --theme scream
  nemoroth puzzle 57")]
pub struct Args {
    /// Pose only the puzzle with this number [default: those that suit you]
    #[arg(conflicts_with_all = ["kind", "mate_in", "theme", "level"])]
    number: Option<NonZeroUsize>,

    /// Take this kind [default: any, or with --json, win]
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = kinds())]
    kind: Option<String>,

    /// Take a win in this many moves
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Puzzle::MAX_MOVES)))]
    mate_in: Option<u32>,

    /// Take one with this theme
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name()))
        .try_map(|name| Theme::from_name(&name).ok_or("no such theme")))]
    theme: Option<Theme>,

    /// Take one of this level, from 1 to 10
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).try_map(Level::new))]
    level: Option<Level>,

    /// Keep your attempts in this file, and go on from those that it has
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["list", "json"])]
    progress: Option<PathBuf>,

    /// List the puzzles that fit, and pose none
    #[arg(short, long)]
    list: bool,

    /// Print the puzzles that fit as one JSON object, with their solutions
    #[arg(long)]
    json: bool,
}

fn kinds() -> PossibleValuesParser {
    let kinds = PuzzleKind::ALL.iter().map(|&kind| match kind {
        PuzzleKind::Defence => PossibleValue::new(kind.name()).alias("defense"),
        _ => PossibleValue::new(kind.name()),
    });
    kinds.chain(["any".into()]).into()
}

impl Stored for PuzzleLog {
    const FORMAT: Format = Format::PuzzleLog;

    fn from_text(text: &str) -> Result<PuzzleLog> {
        Ok(text.parse()?)
    }

    fn to_text(&self) -> String {
        self.to_string()
    }
}

impl Args {
    fn filter(&self) -> PuzzleFilter {
        let mut filter = PuzzleFilter::default();
        filter.number = self.number.map(NonZeroUsize::get);
        filter.kind = self.kind.as_deref().and_then(PuzzleKind::from_name);
        filter.mate_in = self.mate_in;
        filter.theme = self.theme;
        filter.level = self.level;
        if self.json && self.kind.is_none() { filter.or_wins() } else { filter }
    }
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(number) = args.number {
        let last = ListedPuzzle::count();
        ensure!(number.get() <= last, "the puzzles are numbered 1 to {last}");
    }
    let mut fitting = args.filter().puzzles();
    if args.json {
        return Ok(say!("{}", json!({ "puzzles": fitting }))?);
    }
    if args.list {
        return fitting.iter().try_for_each(print_row);
    }
    // The first of equals is posed, and a run with no progress file should not always start alike.
    fastrand::shuffle(&mut fitting);
    pose(&fitting, Kept::open(args.progress.as_deref(), PuzzleLog::default(), [])?)
}

fn print_row(ListedPuzzle { number, level, puzzle }: &ListedPuzzle) -> Result<()> {
    let side = puzzle.position().turn();
    let task = match puzzle.kind() {
        PuzzleKind::Win => format!("{side} wins in {}", puzzle.within()),
        PuzzleKind::Defence => format!("{side} defends"),
        _ => format!("{side} wins an officer in {}", puzzle.within()),
    };
    let row = format!("{number:4}  level {level:<2}  {task:26}  {}", theme_names(puzzle));
    Ok(say!("{}", row.trim_end())?)
}

fn theme_names(puzzle: &Puzzle) -> String {
    puzzle.themes().into_iter().map(Theme::name).collect::<Vec<_>>().join(", ")
}

fn pose(puzzles: &[ListedPuzzle], mut progress: Kept<PuzzleLog>) -> Result<()> {
    let mut prompt = Prompt::new()?;
    let mut help = format!(" {HELP}");
    loop {
        let listed = progress.get().next(puzzles).context("no puzzle fits all those options")?;
        let is_back = progress.get().failed().contains(&listed.number);
        let again = if is_back { ", which you failed before" } else { "" };
        say!("Puzzle {}, of level {}{again}.{help}", listed.number, listed.level)?;
        help.clear();
        let ending = Attempt::new(listed, &mut progress).run(&mut prompt)?;
        if ending == Ending::Quit || puzzles.len() == 1 {
            return Ok(());
        }
        if ending == Ending::Finished {
            print_standing(progress.get())?;
            if prompt.line_or_quit("Press Enter for the next puzzle, or type quit> ")?.is_none() {
                return Ok(());
            }
        }
        say!()?;
    }
}

fn print_standing(log: &PuzzleLog) -> Result<()> {
    let level = log.level();
    Ok(match log.failed().len() {
        0 => say!("You are at level {level}."),
        failed => say!("You are at level {level}, with {} to come back.", count(failed, "puzzle")),
    }?)
}
