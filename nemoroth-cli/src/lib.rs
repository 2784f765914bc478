//! The `nemoroth` command: arguments in, text out.
//!
//! [`run`] is the whole program, so it prints and may exit. The parsers in [`uci`] do neither.
//! This library serves the binary and the fuzzer, and may change in any release. To embed the
//! engine, use `nemoroth-core` and `nemoroth-search`.

mod commands;
mod engine;
mod files;
mod input;
mod interrupt;
mod limits;
mod output;
mod progress;
mod prompt;
pub mod uci;
mod wording;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    add_move, analyse, bench, book, completions, drill, endgame, matches, moves, perft, play,
    puzzle, review, rules, serve, show, solve, why,
};

/// Play and analyse Nemoroth, Ralph Betza's chess variant
#[derive(Parser)]
// Without `bin_name`, the help would say `nemoroth.exe` on Windows.
#[command(name = "nemoroth", bin_name = "nemoroth", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  nemoroth serve                             open a board in the browser
  nemoroth play --level 1                    learn the game against a weak opponent
  nemoroth analyse examples/fools-mate.txt   find the best line in a recorded game
  nemoroth moves --moves Bd3 Gb6             list the legal moves and what they do

Exit status: 0 for success, 1 for bad input, 2 for bad usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Search a position and print the best lines
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Play against the engine or a friend, with the rules explained as you go
    Play(play::Args),
    /// Add a move to the file of a correspondence game
    Move(add_move::Args),
    /// Play, analyse and learn on a board in the browser
    Serve(serve::Args),
    /// Graph the chances in each game of a file, and mark the mistakes
    Review(review::Args),
    /// Prove a win or a loss, or check a proof
    Solve(solve::Args),
    /// Say why a move is good or bad, what is threatened, and why a position is lost
    Why(why::Args),
    /// List, grow, merge and export opening books
    Book(book::Args),
    /// Solve puzzles that suit you: win, defend or win an officer
    Puzzle(puzzle::Args),
    /// Practise a repertoire: its PGN plays the other side, and says when you leave it
    Drill(drill::Args),
    /// Draw a position as text or SVG
    Show(show::Args),
    /// List the legal moves and what each does
    Moves(moves::Args),
    /// Summarise the rules, and list the rule options
    Rules(rules::Args),
    /// Find out whether rules or a position are fair, or compare two engines
    Match(Box<matches::Args>),
    /// Study the king endings of chess and fairy chess
    Endgame(endgame::Args),
    /// Count the sequences of legal moves to a depth
    Perft(perft::Args),
    /// Time the search or the move generator on built-in positions
    Bench(bench::Args),
    /// Speak the Universal Chess Interface to a GUI or a match runner
    #[command(after_help = "\
Example:
  printf 'position startpos moves e1d3\\ngo depth 8\\n' | nemoroth uci")]
    Uci,
    /// Print a script that lets a shell complete the commands and options
    Completions(completions::Args),
}

/// Obeys the process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    files::survive_size_limit();
    book::hush_database_panics();
    // GUIs and match runners start an engine without arguments. If the input holds no command
    // either, the missing argument is reported as usual.
    let is_engine = std::env::args_os().len() == 1 && !io::stdin().is_terminal();
    if is_engine && uci::session::run() {
        return ExitCode::SUCCESS;
    }
    let result = match Cli::parse().command {
        Command::Analyse(args) => analyse::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Move(args) => add_move::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Why(args) => why::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Drill(args) => drill::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Moves(args) => moves::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Endgame(args) => endgame::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Uci => {
            uci::session::run();
            Ok(())
        }
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => output::failure(&error).into(),
    }
}
