//! `nemoroth endgame compare`: many endings on several boards, side by side.

use anyhow::{Result, ensure};
use nemoroth_endgame::{
    Armies, BoardSize, ClockedTable, Color, MoveLimit, Question, Stats, Table, TableOptions,
};
use serde_json::{Value, json};

use super::input::{self, VariantArgs};
use super::limit::{self, LimitArg};
use super::resources::Resources;
use super::stats::percent;
use crate::output::{STRONG, say};
use crate::wording::count;

/// The keys of the JSON that are the columns of the CSV.
const COLUMNS: [&str; 21] = [
    "ending",
    "board",
    "outlook",
    "checkmates",
    "white_legal",
    "white_won",
    "quiet_legal",
    "quiet_won",
    "longest_mate",
    "black_legal",
    "black_won",
    "black_longest_mate",
    "error",
    "move_limit",
    "white_cursed",
    "quiet_cursed",
    "black_cursed",
    "outlook_without_limit",
    "black_outlook",
    "winner",
    "winner_text",
];

#[derive(clap::Args)]
#[command(after_help = "\
Each argument is one ending, so put one of several words in quotes. The numbers are White's, with White
to move. A quiet position is one in which no man attacks a man of the other side.

Examples:
  nemoroth endgame compare rook archbishop champion --board 8x8 --board 10x10
  nemoroth endgame compare 'B N' 'N N' 'cannon knight' --csv
  nemoroth endgame compare KQvKR KRvKB 'amazon vs queen' --json")]
pub struct Args {
    /// A piece, pieces such as 'B N' or 'Q vs R', or an ending such as KRKP
    #[arg(value_name = "ENDING", required = true)]
    endings: Vec<String>,

    /// Files by ranks, from 4x4 to 16x16; may be repeated, or a list such as 8x8,10x10
    #[arg(short, long, value_name = "SIZE", default_value = "8x8", value_delimiter = ',')]
    board: Vec<String>,

    /// Print comma-separated values
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print one JSON object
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
    let is_split = args.endings.iter().any(|text| text.eq_ignore_ascii_case("vs"));
    ensure!(!is_split, "each argument is one ending, so put one with vs in quotes, as in 'Q vs R'");
    let endings =
        args.endings.iter().map(|text| input::armies(text)).collect::<Result<Vec<Armies>>>()?;
    let boards =
        args.board.iter().map(|text| text.parse()).collect::<Result<Vec<BoardSize>, _>>()?;
    let mut options = args.resources.options();
    options.variant = args.variant.load()?;
    let names: Vec<String> = args
        .endings
        .iter()
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let width =
        names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max("Ending".len());
    if args.csv {
        say!("{}", COLUMNS.join(","))?;
    } else if !args.json {
        say!(
            "{STRONG}{:<width$}  Board         Won   Quiet won  Longest  Who wins?{STRONG:#}",
            "Ending"
        )?;
    }
    let limit = args.limit.move_limit;
    let mut rows = Vec::new();
    let mut failures = 0;
    for (name, armies) in names.iter().zip(&endings) {
        for &size in &boards {
            let stats = stats_of(size, armies, &options, limit);
            let row = row_of(name, size, &stats);
            failures += usize::from(stats.is_err());
            if args.csv {
                say!("{}", COLUMNS.map(|key| csv_field(&row[key])).join(","))?;
            } else if !args.json {
                let cells = stats.as_ref().map_or_else(
                    |error| format!("no table: {error:#}"),
                    |stats| cells(stats, limit),
                );
                say!("{name:<width$}  {:<5} {cells}", size.to_string())?;
            }
            rows.push(row);
        }
    }
    if options.variant.stalemate_wins && !args.json && !args.csv {
        say!("A stalemate counts as a mate.")?;
    }
    if args.json {
        say!("{}", json!({ "endings": rows }))?;
    }
    ensure!(failures == 0, "{} could not be made", count(failures, "table"));
    Ok(())
}

/// One ending on one board, in JSON.
pub fn row_of(name: &str, size: BoardSize, stats: &Result<Stats>) -> Value {
    let mut row = match stats {
        Ok(stats) => json!(stats),
        Err(error) => json!({ "error": format!("{error:#}") }),
    };
    row["ending"] = json!(name);
    row["board"] = json!(size);
    row
}

pub fn stats_of(
    size: BoardSize,
    armies: &Armies,
    options: &TableOptions,
    limit: MoveLimit,
) -> Result<Stats> {
    let table = Resources::spend(options, |options, listener| {
        Table::versus(size, armies, options, listener)
    })?;
    let clocked = ClockedTable::new(table, limit);
    Resources::prepare(&clocked, Question::Stats)?;
    Ok(clocked.stats()?.clone())
}

fn cells(stats: &Stats, limit: MoveLimit) -> String {
    let won = percent(stats.white_won() - stats.white_cursed, stats.white_legal);
    let quiet = percent(stats.quiet_won - stats.quiet_cursed, stats.quiet_legal);
    let longest = stats.longest_mate().map_or("-".to_owned(), |moves| moves.to_string());
    let mut cells = format!("{won:>11} {quiet:>11} {longest:>8}  {}", stats.winner_text());
    if let Some(moves) = stats.black_longest_mate().filter(|_| stats.winner() == Some(Color::Black))
    {
        cells += &format!(". Its longest mate is in {moves}");
    }
    let unlimited = stats.winner_without_limit_text();
    let rule = limit::rule(limit);
    if stats.white_cursed > 0 {
        cells +=
            &format!(". Without {rule}, {} won", percent(stats.white_won(), stats.white_legal));
    } else if unlimited != stats.winner_text() {
        cells += &format!(". Without {rule}");
    }
    if unlimited != stats.winner_text() {
        cells += &format!(": {unlimited}");
    }
    cells
}

fn csv_field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text),
        other => other.to_string(),
    }
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula, which quotes do not.
fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', '"', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
