//! `nemoroth endgame stats`: a table's totals, its histogram and a longest mate.

use anyhow::Result;
use indicatif::HumanCount;
use nemoroth_endgame::{ClockedTable, Color, Counts, MoveLimit, Question, Start, Stats};
use serde_json::json;

use super::limit::{self, LimitArg};
use super::resources::Resources;
use super::source::EndingArgs;
use super::{diagram, picture, probe};
use crate::output::{STRONG, say};

const BAR_WIDTH: u64 = 50;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nemoroth endgame stats archbishop
  nemoroth endgame stats KBNK
  nemoroth endgame stats Q vs R
  nemoroth endgame stats KBBKN --save kbbkn.table
  nemoroth endgame stats knight --stalemate win
  nemoroth endgame stats B N --board 10x10 --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    ending: EndingArgs,

    #[command(flatten)]
    limit: LimitArg,
}

pub fn run(args: &Args) -> Result<()> {
    let table = args.ending.table()?;
    let limit = args.limit.move_limit;
    let clocked = ClockedTable::new(table, limit);
    Resources::prepare(&clocked, Question::Stats)?;
    let table = clocked.table();
    let stats = clocked.stats()?;
    if args.json {
        let mut object = json!(stats);
        object["board"] = json!(table.size());
        object["pieces"] = table.pieces().map(|(_, piece)| json!(piece)).collect();
        object["defenders"] = table.defenders().map(|(_, piece)| json!(piece)).collect();
        return Ok(say!("{object}")?);
    }
    say!("{STRONG}{}{STRONG:#}\n", table.title())?;
    picture::of_table(table)?;
    let has_defender = table.defenders().next().is_some();
    let share = |all, spoilt, whole, word: &str| share(all, spoilt, whole, word, limit);
    let shares = |counts: Counts| {
        say!(
            "White to move  {}",
            share(counts.white_won, counts.white_cursed, counts.white_legal, "won")
        )?;
        if has_defender {
            say!(
                "  quiet ones   {}",
                share(counts.quiet_won, counts.quiet_cursed, counts.quiet_legal, "won")
            )?;
        }
        say!(
            "Black to move  {}",
            share(counts.black_lost, counts.black_blessed, counts.black_legal, "lost")
        )
    };
    let halves = [
        ("pieces on unlike colours", stats.unlike_colors),
        ("pieces on like colours", stats.like_colors),
        ("colour-bound piece on dark squares", stats.dark_squares),
        ("colour-bound piece on light squares", stats.light_squares),
    ];
    let halves: Vec<_> =
        halves.into_iter().filter_map(|(half, counts)| Some((half, counts?))).collect();
    if !halves.is_empty() {
        for (half, counts) in halves {
            say!("With the {half}:")?;
            shares(counts)?;
            say!()?;
        }
    } else {
        shares(stats.counts())?;
    }
    if let Some(longest) = stats.black_longest_mate() {
        let won = share(stats.black_won(), stats.black_cursed, stats.black_legal, "won");
        say!("Black to move  {won}, in at most {longest}")?;
        say!(
            "White to move  {}",
            share(stats.white_lost(), stats.white_blessed, stats.white_legal, "lost")
        )?;
    }
    say!("Checkmates     {}", HumanCount(stats.checkmates()))?;
    say!("Stalemates     {}\n", HumanCount(stats.stalemates))?;
    if stats.winner() == Some(Color::Black) {
        say!("{STRONG}{}.{STRONG:#}", stats.winner_text())?;
    }
    let Some(longest) = stats.longest_mate() else {
        return Ok(say!("{STRONG}White, to move, can never force mate.{STRONG:#}")?);
    };
    let basis = if has_defender {
        " That goes by the quiet positions, in which no man attacks another."
    } else {
        ""
    };
    let rule = if table.variant().stalemate_wins { " A stalemate counts as a mate." } else { "" };
    say!("Can White win? {STRONG}{}.{STRONG:#}{rule}{basis}", stats.outlook())?;
    if stats.outlook() != stats.outlook_without_limit() {
        say!("Without {}: {}.", limit::rule(limit), stats.outlook_without_limit())?;
    }
    say!()?;
    if stats.white_cursed > 0 {
        say!("From here on, {} plays no part.\n", limit::rule(limit))?;
    }
    histogram(stats)?;
    let position = table.won_position(Start::Longest, 0)?;
    say!("\n{STRONG}The longest mate is in {longest}.{STRONG:#} One such, with White to move:\n")?;
    diagram::board(&position, Color::White, None)?;
    say!("\n{position}\n")?;
    probe::line(table, &position, &table.mating_line(&position)?)
}

/// Rounds so that 0% and 100% mean none and all.
pub fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        percent if part > 0 && percent < 0.01 => "under 0.01%".to_owned(),
        percent if part < whole && percent > 99.99 => "over 99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

/// The positions that are won or lost under the limit, and on a second line `all`, if it spoils some.
fn share(all: u64, spoilt: u64, whole: u64, word: &str, limit: MoveLimit) -> String {
    let kept = all - spoilt;
    let first = format!(
        "{} of {} positions ({}) {word}",
        HumanCount(kept),
        HumanCount(whole),
        percent(kept, whole)
    );
    if spoilt == 0 {
        return first;
    }
    format!(
        "{first}\n{:15}{} ({}) without {}",
        "",
        HumanCount(all),
        percent(all, whole),
        limit::rule(limit)
    )
}

fn histogram(stats: &Stats) -> Result<()> {
    let most = stats.wins.iter().copied().max().unwrap_or(0).max(1);
    say!("Mate in      Positions")?;
    for (moves, &count) in stats.wins.iter().enumerate().skip(1) {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        say!("{moves:>7} {:>14}  {bar}", HumanCount(count).to_string())?;
    }
    Ok(())
}
