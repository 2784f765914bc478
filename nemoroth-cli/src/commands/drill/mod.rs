//! `nemoroth drill`: a repertoire plays the other side, and says when the user leaves it.

mod saving;
mod turns;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::error::ErrorKind;
use encoding_rs::Encoding;
use nemoroth_core::{Color, Game, Position, Record, Rules};
use nemoroth_search::drill::{Drill, Progress, Repertoire, Tally};

use crate::files::{self, Kept, TextFile};
use crate::input;
use crate::output::{self, STRONG, say};
use crate::prompt::Prompt;
use crate::wording::count;
use turns::{HELP, Turns};

#[derive(clap::Args)]
#[command(after_help = "\
Every line comes up, in a random order, and one that you miss comes back until you get it right. Your
own moves marked ? or ?? are not asked for. The file is only read.

Examples:
  nemoroth drill openings.pgn
  nemoroth drill openings.pgn --side black --progress drill.json
  nemoroth drill openings.pgn --list")]
pub struct Args {
    /// The repertoire: PGN of one game or many, with variations and comments
    file: PathBuf,

    /// The side that you play [default: the one that moves first]
    #[arg(short, long, ignore_case = true)]
    side: Option<Side>,

    /// Take only the Nth game of the file
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Keep what you know and what you missed in this file, and go on from there next time
    #[arg(long, value_name = "FILE", conflicts_with = "list")]
    progress: Option<PathBuf>,

    /// List the lines, and drill none
    #[arg(short, long)]
    list: bool,

    /// Fix the order of the lines
    #[arg(long, value_name = "N", conflicts_with = "progress")]
    seed: Option<u32>,

    /// The rule options of games that name none
    #[arg(long, default_value = "standard")]
    rules: Rules,

    /// The file's encoding, such as windows-1252 or latin2, unless it has a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = input::parse_encoding)]
    encoding: &'static Encoding,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

pub fn run(args: &Args) -> Result<()> {
    if files::is_stdin(&args.file) && !args.list {
        let message =
            "drill reads your moves from standard input, so the games must be in a file\n";
        clap::Error::raw(ErrorKind::InvalidValue, message).exit();
    }
    let repertoire = read(args)?;
    if args.list {
        return Ok(list(&repertoire, 0..repertoire.line_count())?);
    }
    let fresh = Progress::new(args.seed.unwrap_or_else(|| fastrand::u32(..)));
    let mut kept = Kept::open(args.progress.as_deref(), fresh, [args.file.as_path()])?;
    let side = repertoire.side();
    let lines = count(repertoire.line_count(), "line");
    let other = (!side).name();
    say!("You play {side}, who has {lines}; --side {other} takes the other side. {HELP}")?;
    let mut prompt = Prompt::new()?;
    let Tally { lines, known, .. } = kept.get().tally(&repertoire);
    if known == lines {
        say!("You knew every line last time, so all are new again.")?;
        kept.change(|progress| progress.restart(&repertoire))?;
    } else if known > 0 {
        say!("You know {known} of {lines}.")?;
    }
    loop {
        // The drill works on a copy, as its result goes into what the file holds by then.
        let mut copy = kept.get().clone();
        let Some(drill) = Drill::next_line(&repertoire, &mut copy) else { break };
        let mut turns = Turns { drill, side };
        if !turns.play_to_end(&mut prompt)? {
            break;
        }
        match turns.drill.has_slipped() {
            true => say!("{STRONG}End of the line.{STRONG:#} It will come back."),
            false => say!("{STRONG}End of the line, with no slip.{STRONG:#}"),
        }?;
        kept.change(|progress| turns.drill.note_in(progress))?;
        let known = kept.get().tally(&repertoire).known;
        if known < lines {
            say!("\n{STRONG}Next line.{STRONG:#} You know {known} of {lines}.")?;
        }
    }
    Ok(sum_up(&repertoire, kept.get())?)
}

fn read(args: &Args) -> Result<Repertoire> {
    let file = TextFile::read_games(&args.file, args.encoding)?;
    let name = files::name(&args.file);
    let mut games = Record::read_all_with_rules(file.text(), args.rules);
    let side = args.side.map(|side| match side {
        Side::White => Color::White,
        Side::Black => Color::Black,
    });
    let repertoire = match args.game {
        Some(number) => {
            let held = Record::sources(file.text()).len();
            ensure!(number.get() <= held, "--game {number}: {name} holds {}", count(held, "game"));
            Repertoire::new(games.nth(number.get() - 1), side)
        }
        None => Repertoire::new(games, side),
    };
    let repertoire = repertoire.with_context(|| name.clone())?;
    repertoire.warnings().iter().for_each(|warning| output::note(&format!("{name}: {warning}")));
    Ok(repertoire)
}

fn list(repertoire: &Repertoire, numbers: impl IntoIterator<Item = usize>) -> io::Result<()> {
    for line in numbers.into_iter().filter_map(|number| repertoire.line(number)) {
        let start = *line.start();
        let moves = Game::new(start).algebraic_line(line.moves());
        match start == Position::default() {
            true => say!("{moves}"),
            false => say!("{moves}  (from {start})"),
        }?;
    }
    Ok(())
}

fn sum_up(repertoire: &Repertoire, progress: &Progress) -> io::Result<()> {
    let Tally { lines, known, missed, .. } = progress.tally(repertoire);
    if known == lines {
        return say!("\n{STRONG}You know every line.{STRONG:#}");
    }
    say!("\nYou know {known} of {lines}.{}", if missed > 0 { " You missed:" } else { "" })?;
    list(repertoire, progress.missed_lines(repertoire))
}
