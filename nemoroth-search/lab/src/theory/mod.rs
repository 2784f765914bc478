//! `theory`: grows a book of the first two plies, and writes the manual's page on openings and the
//! built-in book from it.

mod kept;
mod page;
mod summary;

use std::io::Write;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nemoroth_core::{Game, Position, Record, Rules};
use nemoroth_search::book::{self, BookFile, CompactBook, Findings, Growth, Lookup};
use nemoroth_search::matches::parse_duration;
use nemoroth_search::{Score, Stop, files};

use kept::Kept;

const FIRST_TRY: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Arguments {
    /// The book, which is made if it does not exist
    book: PathBuf,
    /// First prove all that the built-in book has proved, however long it takes
    #[arg(long)]
    again: bool,
    /// Then grow for this long under each rule
    #[arg(long, default_value = "0s", value_parser = |text: &str| parse_duration(text, None))]
    time: Duration,
    /// The MiB for the solvers
    #[arg(long, default_value_t = 2048)]
    memory: usize,
    /// The page to write
    #[arg(long, default_value = "docs/openings.md")]
    page: PathBuf,
    /// The built-in book's text to write, which keeps every result that it has proved
    #[arg(long, default_value = "nemoroth-search/src/book/built-in.txt")]
    built_in: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = || arguments.book.display().to_string();
    let mut file = BookFile::open_or_new(&arguments.book).with_context(name)?;
    let kept = Kept::read(&arguments.built_in)?;
    let threads = thread::available_parallelism()?.into();
    let grow = |file: &mut BookFile, game: &Game, time, plies| {
        let mut growth = Growth::new(time);
        growth.threads = threads;
        growth.memory_mb = arguments.memory;
        growth.plies = plies;
        file.grow(game, &growth, &Stop::default(), |_| {}).with_context(name)
    };
    let starts = [Rules::STANDARD, Rules::STRICT_FLIGHT];
    let starts = starts.map(|rules| Game::new(Position::default().with_rules(rules)));
    for position in kept.positions().filter(|_| arguments.again) {
        eprintln!("proving {position}");
        // Growth goes on after the proof where the book has lines of its own below it.
        let mut time = FIRST_TRY;
        while !is_proved(file.book(), &position) {
            grow(&mut file, &Game::new(position), time, usize::MAX)?;
            time *= 4;
        }
    }
    for start in &starts {
        let firsts = after_each_move(start);
        let openings: Vec<Game> = firsts.iter().flat_map(after_each_move).collect();
        // The player's own lines are all judged, even those after a first move that looks lost.
        let records: Vec<_> = openings.iter().map(Record::from_game).collect();
        file.add(Findings::of_games(&records, 2)).with_context(name)?;
        grow(&mut file, start, arguments.time, 2)?;
    }
    eprintln!("checking every proof");
    let (_, damage) = book::check(&arguments.book).with_context(name)?;
    ensure!(damage.is_none(), "{} is damaged; `nemoroth book check` says where", name());
    let write = |path: &PathBuf, text: String| {
        files::replace(path, |file| file.write_all(text.as_bytes()))
            .with_context(|| path.display().to_string())
    };
    let text = kept.added_to(&file.book().to_compact_text(&starts));
    write(&arguments.page, page::write(&CompactBook(&text), &starts)?)?;
    write(&arguments.built_in, text)
}

fn after_each_move(game: &Game) -> Vec<Game> {
    let after = |mv| {
        let mut next = game.clone();
        next.play(mv).ok().map(|()| next)
    };
    game.legal_moves().into_iter().filter_map(after).collect()
}

fn is_proved(book: &impl Lookup, position: &Position) -> bool {
    book.stored(position).is_some_and(|known| matches!(known.score, Score::Mate(_)))
}
