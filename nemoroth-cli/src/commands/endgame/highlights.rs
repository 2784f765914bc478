//! `nemoroth endgame zugzwangs` and `longest`: the positions that an article on an ending shows.

use anyhow::Result;
use nemoroth_endgame::json::{LongestMates, Zugzwangs};
use nemoroth_endgame::{ClockedTable, Color, MoveLimit, Question, Table, Value};
use serde_json::json;

use super::resources::Resources;
use super::source::EndingArgs;
use super::{diagram, probe};
use crate::output::{self, STRONG, say};
use crate::wording::count;

#[derive(clap::Args)]
#[command(after_help = "\
In a mutual zugzwang, either side would do better if the other had to move. Mirror images are left
out, and the fifty-move rule plays no part.

Examples:
  nemoroth endgame zugzwangs pawn
  nemoroth endgame zugzwangs rook vs knight --json")]
pub struct ZugzwangArgs {
    /// List at most so many [default: all]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    ending: EndingArgs,
}

#[derive(clap::Args)]
#[command(after_help = "\
White is to move. Mirror images are left out, and the fifty-move rule plays no part.

Examples:
  nemoroth endgame longest bishop knight
  nemoroth endgame longest champion --board 10x10 --count 3 --pgn > champion.pgn")]
pub struct LongestArgs {
    /// List at most so many
    #[arg(long, value_name = "N", default_value_t = LongestMates::USUAL_COUNT)]
    count: usize,

    /// Print each mate as a game in PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    ending: EndingArgs,
}

fn prepared(ending: &EndingArgs) -> Result<ClockedTable> {
    let clocked = ClockedTable::new(ending.table()?, MoveLimit::NONE);
    Resources::watch("looking through the table", |listener| {
        clocked.prepare(Question::Highlights, listener)
    })?;
    Ok(clocked)
}

pub fn zugzwangs(args: &ZugzwangArgs) -> Result<()> {
    let clocked = prepared(&args.ending)?;
    let table = clocked.table();
    let most = args.count.unwrap_or(usize::MAX);
    if args.json {
        return Ok(say!("{}", json!(Zugzwangs::new(table, most)?))?);
    }
    let all = table.zugzwangs()?;
    let total = all.len();
    heading(table, &count(total, "mutual zugzwang"), total, most)?;
    for zugzwang in all.take(most) {
        say!(
            "{:<40} {} {}",
            zugzwang.position.to_string(),
            with_the_move(Color::White, zugzwang.white_to_move),
            with_the_move(Color::Black, zugzwang.black_to_move)
        )?;
    }
    Ok(())
}

fn with_the_move(side: Color, value: Value) -> String {
    match value.mate_in() {
        None => format!("{side} to move draws."),
        Some(0) => format!("{side} to move is stalemated, and loses."),
        Some(moves) => format!("{side} to move is mated in {moves}."),
    }
}

pub fn longest(args: &LongestArgs) -> Result<()> {
    let clocked = prepared(&args.ending)?;
    let table = clocked.table();
    if args.json {
        return Ok(say!("{}", json!(LongestMates::new(table, args.count)?))?);
    }
    let Some(moves) = table.stats().longest_mate() else {
        let news = "White, to move, can never force mate";
        if args.pgn {
            output::note(news);
            return Ok(());
        }
        return Ok(say!("{STRONG}{}{STRONG:#}\n\n{news}.", table.title())?);
    };
    let all = table.longest_mates()?;
    let total = all.len();
    if args.pgn {
        if total > args.count {
            output::note(&format!("these are {} of {total}; --count gives more", args.count));
        }
        return all.take(args.count).try_for_each(|start| Ok(say!("{}", table.pgn(&start)?)?));
    }
    heading(
        table,
        &format!("{} with mate in {moves}", count(total, "position")),
        total,
        args.count,
    )?;
    for start in all.take(args.count) {
        diagram::board(&start, Color::White, None)?;
        say!("\n{start}\n")?;
        probe::line(table, &start, &table.mating_line(&start)?)?;
        say!()?;
    }
    Ok(())
}

fn heading(table: &Table, found: &str, total: usize, listed: usize) -> Result<()> {
    let cut = if listed < total {
        format!(" This lists {listed}; --count gives more.")
    } else {
        String::new()
    };
    say!("{STRONG}{}{STRONG:#}\n", table.title())?;
    Ok(say!("Without mirror images or the fifty-move rule: {found}.{cut}\n")?)
}
