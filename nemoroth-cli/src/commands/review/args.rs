//! The arguments of `review`, and what they imply.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::lesson::Learner;
use crate::engine::EngineArgs;
use crate::files::{self, Format};
use crate::input::GameArgs;
use crate::limits::LimitArgs;

#[derive(clap::Args)]
#[command(mut_arg("game", |arg| arg.help("Review only the Nth game of the file [default: all]")))]
#[command(mut_arg("threads", |arg| arg.help("Search so many positions at once")))]
#[command(after_help = "\
The limits hold for each position; with none given, each gets 100,000 nodes. A mark is confirmed by
a deeper search. Without --time, the review is the same on any machine and with any --threads.
Ctrl-C keeps the games reviewed so far. A game that is unreadable or not reviewed is written as it
was.

Examples:
  nemoroth review examples/fools-mate.txt
  nemoroth review examples/fools-mate.txt --learn white
  nemoroth review games.pgn --output reviewed.pgn --time 1s
  nemoroth review examples/fools-mate.txt --output game.html
  nemoroth review club/ match.pgn --output reviewed/
  nemoroth review --moves Bd3 Gb6 Be5 Gd4 --json")]
pub struct Args {
    /// Write the annotated games to this file, which may be the one read, or each file's into this
    /// folder; - prints only them, and a name that ends in .html gets a page with diagrams
    #[arg(short, long, value_name = "FILE", conflicts_with = "ply")]
    pub(super) output: Option<PathBuf>,

    /// Review the variations too, as of a repertoire
    #[arg(long)]
    pub(super) variations: bool,

    /// Pose this side's turning points for you to find better moves, in place of the report
    #[arg(long, value_name = "SIDE", ignore_case = true, conflicts_with = "json")]
    pub(super) learn: Option<Learner>,

    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,

    #[command(flatten)]
    pub(super) limits: LimitArgs,

    #[command(flatten)]
    pub(super) engine: EngineArgs,

    #[command(flatten)]
    pub(super) input: GameArgs,

    /// More files. Here and as FILE, a folder stands for its .pgn and .txt files
    #[arg(index = 2, conflicts_with_all = ["game", "ply", "moves"])]
    #[arg(help_heading = "Choosing the position")]
    pub(super) more: Vec<PathBuf>,
}

impl Args {
    /// Whether the games are taken whole, and not just one place in one of them.
    pub(super) fn is_as_recorded(&self) -> bool {
        self.input.ply.is_none() && self.input.moves.is_empty()
    }

    /// The number of the only game to review, among those loaded.
    pub(super) fn chosen(&self) -> Option<usize> {
        self.input.game.filter(|_| self.is_as_recorded()).map(usize::from)
    }

    pub(super) fn has_several_files(&self) -> bool {
        !self.more.is_empty() || self.input.file.as_deref().is_some_and(files::is_folder)
    }

    pub(super) fn output_folder(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| files::is_folder(path) || files::names_a_folder(path))
    }

    pub(super) fn output_page(&self) -> Option<&Path> {
        let path = self.output.as_deref()?;
        let is_page = matches!(&*Format::ending(path), "htm" | "html");
        (is_page && self.output_folder().is_none()).then_some(path)
    }

    pub(super) fn output_pgn(&self) -> Option<&Path> {
        if self.output_page().is_some() { None } else { self.output.as_deref() }
    }

    /// The files and folders of games, as they were named.
    pub(super) fn named_paths(&self) -> impl Iterator<Item = &Path> {
        self.input.file.iter().chain(&self.more).map(PathBuf::as_path)
    }

    pub(super) fn prints_pgn(&self) -> bool {
        self.output.as_deref().is_some_and(files::is_stdout)
    }

    /// Refuses arguments that do not go together.
    pub(super) fn check(&self) -> Result<()> {
        let chooses_a_place = !self.is_as_recorded() || self.input.game.is_some();
        ensure!(
            !(chooses_a_place && self.has_several_files()),
            "--game, --ply and --moves choose a place in one file, and not in a folder"
        );
        let alters_the_files_game = self.input.file.is_some() && !self.is_as_recorded();
        ensure!(
            !(alters_the_files_game && self.output.is_some()),
            "--output writes a file's games as they are, so not with --moves"
        );
        let replaces_a_file = self.output.as_deref().is_some_and(Path::is_file);
        ensure!(
            self.input.is_given() || !replaces_a_file,
            "no game is named, and --output would replace a file; give the games' file first, or -"
        );
        ensure!(
            !(self.json && self.prints_pgn()),
            "--json and --output - both need standard output"
        );
        if self.learn.is_some() {
            ensure!(!self.prints_pgn(), "--learn and --output - both need standard output");
            let reads_input = self.named_paths().any(files::is_stdin);
            ensure!(!reads_input, "--learn reads your moves from standard input, so name a file");
        }
        Ok(())
    }
}
