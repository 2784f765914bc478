//! `nemoroth review`: the chances and mistakes of each game in some files.

mod graph;
mod inputs;
mod movetext;
mod page;
mod report;
mod reviewer;
mod saving;
mod variations;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nemoroth_core::Record;

use crate::engine::EngineArgs;
use crate::files::{self, Destination, Format, TextFile};
use crate::input::GameArgs;
use crate::limits::LimitArgs;
use reviewer::Reviewer;
use saving::Target;

#[derive(clap::Args)]
#[command(mut_arg("game", |arg| arg.help("Review only the Nth game of the file [default: all]")))]
#[command(after_help = "\
The limits hold for each position; with none given, each gets 300,000 nodes. Ctrl-C keeps the games
reviewed so far. A game that is unreadable or not reviewed is written as it was.

Examples:
  nemoroth review examples/fools-mate.txt
  nemoroth review games.pgn --output reviewed.pgn --time 1s
  nemoroth review examples/fools-mate.txt --output game.html
  nemoroth review club/ match.pgn --output reviewed/
  nemoroth review --moves Bd3 Gb6 Be5 Gd4 --json")]
pub struct Args {
    /// Write the annotated games to this file, which may be the one read, or each file's into this
    /// folder; - prints only them, and a name that ends in .html gets a page with diagrams
    #[arg(short, long, value_name = "FILE", conflicts_with = "ply")]
    output: Option<PathBuf>,

    /// Review the variations too, as of a repertoire
    #[arg(long)]
    variations: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    input: GameArgs,

    /// More files. Here and as FILE, a folder stands for its .pgn and .txt files
    #[arg(index = 2, conflicts_with_all = ["game", "ply", "moves"])]
    #[arg(help_heading = "Choosing the position")]
    more: Vec<PathBuf>,
}

impl Args {
    /// Whether the games are taken whole, and not just one place in one of them.
    fn is_as_recorded(&self) -> bool {
        self.input.ply.is_none() && self.input.moves.is_empty()
    }

    /// The number of the only game to review, among those loaded.
    fn chosen(&self) -> Option<usize> {
        self.input.game.filter(|_| self.is_as_recorded()).map(usize::from)
    }

    fn has_several_files(&self) -> bool {
        !self.more.is_empty() || self.input.file.as_deref().is_some_and(inputs::is_folder)
    }

    fn output_folder(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| inputs::is_folder(path) || files::names_a_folder(path))
    }

    fn output_page(&self) -> Option<&Path> {
        let is_page = |path: &&Path| matches!(&*Format::ending(path), "htm" | "html");
        self.output.as_deref().filter(is_page).filter(|_| self.output_folder().is_none())
    }

    fn output_pgn(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|_| self.output_page().is_none())
    }

    fn target(&self, path: Option<&Path>, file: Option<&TextFile>) -> Result<Option<Target>> {
        path.map(|path| Target::new(path, file, self.engine.network())).transpose()
    }
}

pub fn run(args: &Args) -> Result<()> {
    if args.has_several_files() { review_several(args) } else { review_one(args) }
}

fn review_one(args: &Args) -> Result<()> {
    let input = &args.input;
    ensure!(
        args.is_as_recorded() || input.file.is_none() || args.output.is_none(),
        "--output writes a file's games as they are, so not with --moves"
    );
    ensure!(
        input.is_given() || !args.output.as_deref().is_some_and(Path::is_file),
        "no game is named, and --output would replace a file; give the games' file first, or -"
    );
    let path = input.file.as_deref().filter(|_| args.is_as_recorded());
    let mut file = path.map(|path| TextFile::read_games(path, input.encoding)).transpose()?;
    file.as_ref().filter(|_| args.output.is_some()).map(saving::ensure_whole).transpose()?;
    let text = match &file {
        Some(file) => file.text(),
        None => &Record::from_game(&input.load()?).to_string(),
    };
    let output = match args.output_folder().zip(path) {
        Some((folder, path)) => saving::paths_in(folder, &[path.to_owned()])?.pop(),
        None => args.output_pgn().cloned(),
    };
    let target = args.target(output.as_deref(), file.as_ref())?;
    let mut reviewer = Reviewer::new(args, target.as_ref().is_some_and(Target::is_stdout))?;
    let name = input.file.as_deref().map_or("the game".to_owned(), files::name);
    let games = reviewer.review(&name, text)?;
    let annotated = files::replace_games(text, &games);
    let target = target.filter(|_| holds_a_game(&annotated));
    target.map(|target| target.save(file.as_mut(), games, &annotated)).transpose()?;
    reviewer.finish()
}

fn review_several(args: &Args) -> Result<()> {
    ensure!(
        args.is_as_recorded() && args.input.game.is_none(),
        "--game, --ply and --moves choose a place in one file, and not in a folder"
    );
    let paths = inputs::list(args.input.file.iter().chain(&args.more))?;
    let (own_outputs, shared_output) = match (args.output_folder(), args.output_pgn()) {
        (Some(folder), _) => (saving::paths_in(folder, &paths)?, None),
        (None, Some(output)) => {
            let inputs = paths.iter().map(PathBuf::as_path).chain(args.engine.network());
            (Vec::new(), Some(Destination::new(output, Format::Pgn, inputs)?))
        }
        (None, None) => (Vec::new(), None),
    };
    let prints_pgn = shared_output.as_ref().is_some_and(Destination::is_stdout);
    let mut reviewer = Reviewer::new(args, prints_pgn)?;
    let mut texts = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let name = files::name(path);
        let mut review_file = || {
            let mut file = TextFile::read_games(path, args.input.encoding)?;
            args.output.as_ref().map(|_| saving::ensure_whole(&file)).transpose()?;
            let target = args.target(own_outputs.get(index).map(PathBuf::as_path), Some(&file))?;
            let games = reviewer.review(&name, file.text())?;
            let annotated = files::replace_games(file.text(), &games);
            if !holds_a_game(&annotated) {
                return Ok(());
            }
            texts.extend(shared_output.as_ref().map(|_| annotated.trim_end().to_owned() + "\n"));
            target.map_or(Ok(()), |target| target.save(Some(&mut file), games, &annotated))
        };
        if let Err(cause) = review_file() {
            reviewer.skip_file(&name, &cause);
        }
    }
    if let Some(output) = shared_output.filter(|_| !texts.is_empty()) {
        output.write(&texts.join("\n"))?;
    }
    reviewer.finish()
}

/// A text of which nothing can be read must not take the place of a file.
fn holds_a_game(text: &str) -> bool {
    Record::read_all(text).any(|record| record.is_ok())
}
