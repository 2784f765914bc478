//! `nemoroth endgame make`: every ending of chess, into a tablebase.

use std::fs;
use std::io;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use indicatif::HumanCount;
use nemoroth_endgame::{BoardSize, ClockedTable, Question, Stats, Table, Tablebase};
use serde_json::json;

use super::limit::LimitArg;
use super::resources::Resources;
use crate::output::{STRONG, say};
use crate::wording::count;

const HEADINGS: [&str; 7] =
    ["White wins", "cursed", "White loses", "Black wins", "Black loses", "blessed", "Longest"];

#[derive(clap::Args)]
#[command(mut_arg("tablebase", |arg| arg.required(true)))]
#[command(after_help = "\
The counts are of the positions with that side to move. What the folder has already is not made
again, so after Ctrl-C the same command goes on from where it was.

Examples:
  nemoroth endgame make --men 4 --tablebase tables
  nemoroth endgame make --men 5 --tablebase tables --json > totals.json")]
pub struct Args {
    /// The most men, the kings included
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=5))]
    men: u8,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limit: LimitArg,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<()> {
    let options = args.resources.options();
    let folder = options.tablebase.as_deref().context("no folder was given")?;
    let start = Instant::now();
    if !args.json {
        say!("{STRONG}{}{STRONG:#}", row("Ending", HEADINGS.map(String::from)))?;
    }
    let mut endings = Vec::new();
    for armies in Tablebase::chess_endings(args.men.into())? {
        let table = Resources::spend(&options, |options, listener| {
            Table::versus(BoardSize::CHESS, &armies, options, listener)
        })?;
        let white: String = table.pieces().map(|(letter, _)| letter).collect();
        let black: String = table.defenders().map(|(letter, _)| letter).collect();
        let name = format!("K{white}vK{black}");
        let clocked = ClockedTable::new(table, args.limit.move_limit);
        Resources::prepare(&clocked, Question::Stats)?;
        let stats = clocked.stats()?;
        if !args.json {
            say!("{}", row(&name, cells(stats)))?;
        }
        let mut totals = json!(stats);
        totals["ending"] = json!(name);
        endings.push(totals);
    }

    let bytes = bytes_in(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let seconds = start.elapsed().as_secs_f64();
    if args.json {
        return Ok(say!("{}", json!({ "endings": endings, "bytes": bytes, "seconds": seconds }))?);
    }
    let made = count(endings.len(), "ending");
    let size = ByteSize(bytes).display().si();
    Ok(say!("\nFinished {made} in {seconds:.0} s. {} holds {size}.", folder.display())?)
}

fn cells(stats: &Stats) -> [String; 7] {
    [
        stats.white_won(),
        stats.white_cursed,
        stats.white_lost(),
        stats.black_won(),
        stats.black_lost(),
        stats.black_blessed,
        stats.longest_mate().max(stats.black_longest_mate()).unwrap_or(0).into(),
    ]
    .map(|number| HumanCount(number).to_string())
}

fn row(name: &str, cells: [String; 7]) -> String {
    format!("{name:<7}{}", cells.map(|cell| format!("{cell:>13}")).concat())
}

fn bytes_in(folder: &Path) -> io::Result<u64> {
    // Another process may rename a file of its own meanwhile.
    let files = fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.metadata().ok());
    Ok(files.map(|file| file.len()).sum())
}
