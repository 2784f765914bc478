//! `nemoroth endgame survey`: which named pieces mate alone, and which pairs of the minor ones.

use anyhow::{Result, ensure};
use nemoroth_endgame::{Armies, BoardSize, Outlook, Stats, Survey};
use serde_json::json;

use super::compare::{row_of, stats_of};
use super::input::VariantArgs;
use super::limit::{self, LimitArg};
use super::resources::Resources;
use crate::output::{self, say};
use crate::wording::count;

const NAME_WIDTH: usize = 25;
const CELL_WIDTH: usize = 29;

#[derive(clap::Args)]
#[command(after_help = "\
Minor are the bishop, and the named leapers that cannot mate alone on 8x8 and have at most eight
moves, alike in all directions and none longer than three squares. The whole survey takes minutes.
The table is also Markdown.

Examples:
  nemoroth endgame survey
  nemoroth endgame survey --alone --board 16x16
  nemoroth endgame survey --board 8x8 --stalemate win --json")]
pub struct Args {
    /// Files by ranks, from 4x4 to 16x16; may be repeated, or a list
    #[arg(
        short,
        long,
        value_name = "SIZE",
        default_value = "8x8,10x10,12x12",
        value_delimiter = ','
    )]
    board: Vec<String>,

    /// Leave out the pairs
    #[arg(long)]
    alone: bool,

    /// Print one JSON object, with the totals of every ending
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    limit: LimitArg,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<()> {
    let boards = args.board.iter().map(|text| text.parse());
    let boards = boards.collect::<Result<Vec<BoardSize>, _>>()?;
    let mut options = args.resources.options();
    options.variant = args.variant.load()?;
    let limit = args.limit.move_limit;
    let Survey { alone, pairs, .. } = Survey::new()?;
    let pairs = pairs.iter().filter(|_| !args.alone).map(|pair| pair.join(", "));
    let endings: Vec<String> = alone.into_iter().map(String::from).chain(pairs).collect();

    if !args.json {
        say!("{}", line("King and", boards.iter().map(BoardSize::to_string)))?;
        say!("{}", line("---", boards.iter().map(|_| "---".to_owned())))?;
    }
    let mut rows = Vec::new();
    let mut unlisted = 0;
    let mut failures = 0;
    for name in &endings {
        let armies: Armies = name.parse()?;
        let mut cells = Vec::new();
        for &size in &boards {
            let stats = stats_of(size, &armies, &options, limit);
            rows.push(row_of(name, size, &stats));
            cells.push(stats.as_ref().map_or_else(|_| Some("no table".to_owned()), cell));
            if let Err(error) = stats {
                output::note(&format!("{name} on {size}: {error:#}"));
                failures += 1;
            }
        }
        if cells.iter().all(Option::is_none) {
            unlisted += 1;
        } else if !args.json {
            say!("{}", line(name, cells.into_iter().map(|cell| cell.unwrap_or("no".to_owned()))))?;
        }
    }

    if args.json {
        say!("{}", json!({ "endings": rows }))?;
    } else {
        say!(
            "\nEach number is the longest mate. White wins over 95% of the quiet positions unless the cell"
        )?;
        say!(
            "says otherwise, and at most a quarter where it says no, as in the {} not listed.",
            count(unlisted, "ending")
        )?;
        if limit.moves().is_some() {
            say!("Cursed is the share of the wins that {} draws.", limit::rule(limit))?;
        }
    }
    ensure!(failures == 0, "{} could not be made", count(failures, "table"));
    Ok(())
}

fn line(name: &str, cells: impl Iterator<Item = String>) -> String {
    let cells: String = cells.map(|cell| format!(" {cell:<CELL_WIDTH$} |")).collect();
    format!("| {name:<NAME_WIDTH$} |{cells}")
}

/// Nothing if White seldom wins, even without the move limit.
fn cell(stats: &Stats) -> Option<String> {
    let condition = match stats.outlook_without_limit() {
        Outlook::Never | Outlook::Seldom => return None,
        Outlook::NearlyAlways => String::new(),
        Outlook::OnLikeColors => ", like colours".to_owned(),
        Outlook::OnUnlikeColors => ", unlike colours".to_owned(),
        Outlook::OnDarkSquares => ", dark squares".to_owned(),
        Outlook::OnLightSquares => ", light squares".to_owned(),
        _ => format!(", {} won", share(stats.quiet_won, stats.quiet_legal)),
    };
    let cursed = match stats.white_cursed {
        0 => String::new(),
        cursed => format!(", {} cursed", share(cursed, stats.white_won())),
    };
    Some(format!("{}{condition}{cursed}", stats.longest_mate()?))
}

/// In whole percent, where 0% and 100% would mean none and all.
fn share(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        percent if percent < 1.0 => "under 1%".to_owned(),
        percent if part < whole && percent > 99.0 => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
