//! `nemoroth puzzle`: posing a puzzle, and defending against the player's attempt.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use nemoroth_core::{Color, Game, Move, MoveError};
use nemoroth_search::{Puzzle, Response, SolveLimits, Theme};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use serde_json::{Value, json};

use crate::commands::{moves, why};
use crate::output::{self, ERROR, STRONG, say};
use crate::wording::{self, count};

const HELP: &str = "Type a move, or moves, hint, solution, board or quit.";

#[derive(clap::Args)]
#[command(after_help = "\
Any move that wins as fast as the solution is accepted. After a wrong move you try again.

Examples:
  nemoroth puzzle --mate-in 1
  nemoroth puzzle --theme scream
  nemoroth puzzle 57")]
pub struct Args {
    /// The puzzle's number [default: a random one]
    #[arg(conflicts_with_all = ["mate_in", "theme"])]
    number: Option<NonZeroUsize>,

    /// Take a win in this many moves
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Puzzle::MAX_MOVES)))]
    mate_in: Option<u32>,

    /// Take one with this theme
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name()))
        .try_map(|name| Theme::from_name(&name).ok_or("no such theme")))]
    theme: Option<Theme>,

    /// List the puzzles that fit, and pose none
    #[arg(short, long)]
    list: bool,

    /// Print the puzzles that fit as one JSON object, with their solutions
    #[arg(long)]
    json: bool,
}

/// A built-in puzzle with its number, from 1.
struct Numbered<'a> {
    number: usize,
    puzzle: &'a Puzzle,
}

impl Numbered<'_> {
    fn fits(&self, args: &Args) -> bool {
        let has_number = args.number.is_none_or(|wanted| wanted.get() == self.number);
        let has_length = args.mate_in.is_none_or(|moves| moves == self.puzzle.mate_in());
        let has_theme = args.theme.is_none_or(|theme| self.puzzle.themes().contains(&theme));
        has_number && has_length && has_theme
    }
}

pub fn run(args: &Args) -> Result<()> {
    let built_in = Puzzle::built_in();
    if let Some(number) = args.number {
        ensure!(number.get() <= built_in.len(), "the puzzles are numbered 1 to {}", built_in.len());
    }
    let numbered = (1..).zip(&built_in).map(|(number, puzzle)| Numbered { number, puzzle });
    let fitting: Vec<_> = numbered.filter(|one| one.fits(args)).collect();
    if args.json {
        let to_json = |one: &Numbered| output::json_with("number", one.number, one.puzzle);
        let puzzles: Value = fitting.iter().map(to_json).collect();
        return Ok(say!("{}", json!({ "puzzles": puzzles }))?);
    }
    if args.list {
        for Numbered { number, puzzle } in fitting {
            let side = puzzle.position().turn();
            let moves = puzzle.mate_in();
            say!("{number:3}  {side} wins in {moves}  {}", theme_names(puzzle).join(", "))?;
        }
        return Ok(());
    }
    let Numbered { number, puzzle } =
        fastrand::choice(fitting).context("no puzzle has that length and theme")?;
    say!("Puzzle {number}. {HELP}")?;
    Attempt { puzzle, game: puzzle.game() }.run()
}

fn theme_names(puzzle: &Puzzle) -> Vec<&'static str> {
    puzzle.themes().into_iter().map(Theme::name).collect()
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    game: Game,
}

impl Attempt<'_> {
    fn run(mut self) -> Result<()> {
        let mut editor =
            DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
        self.draw()?;
        while self.game.outcome().is_none() {
            let line = match editor.readline("Your move> ") {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                line => line.context("cannot read your move")?,
            };
            let answered = match line.trim().to_lowercase().as_str() {
                "" => Ok(()),
                "quit" | "exit" | "q" => return Ok(()),
                "solution" => return self.give_up(),
                "help" | "?" => Ok(say!("{HELP}")?),
                "board" => self.draw(),
                "moves" => {
                    moves::print_table(&self.game, &moves::in_order(&self.game.legal_moves()))
                }
                "hint" => self.hint(),
                _ => self.take_move(line.trim()),
            };
            if let Err(refusal) = answered {
                say!("{ERROR}{}{ERROR:#}", wording::sentence(format!("{refusal:#}")))?;
            }
        }
        // The board above has said who won, and what each compelled piece must do.
        let why = why::explain(&self.game, &SolveLimits::default())?;
        why.sentences.iter().skip(1).try_for_each(|sentence| say!("{sentence}"))?;
        Ok(say!("{STRONG}Solved.{STRONG:#} Themes: {}.", theme_names(self.puzzle).join(", "))?)
    }

    fn draw(&self) -> Result<()> {
        say!()?;
        output::board(&self.game, self.puzzle.position().turn() == Color::Black)?;
        if let Ok(left) = self.puzzle.moves_left(&self.game) {
            say!("{STRONG}Win in {}.{STRONG:#}", count(left as usize, "move"))?;
        }
        Ok(())
    }

    fn hint(&self) -> Result<()> {
        let right = self.puzzle.hint(&self.game)?;
        Ok(say!("Look at the {} on {}.", right.kind(), right.from())?)
    }

    fn give_up(&self) -> Result<()> {
        Ok(say!("Solution: {}", self.puzzle.game().algebraic_line(self.puzzle.pv()))?)
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        let tried = match self.game.parse_move(text) {
            Ok(legal) => legal,
            Err(error @ MoveError::Unreadable { .. }) => bail!("{error}; type moves or help"),
            Err(error) => bail!("not played: {error}"),
        };
        match self.puzzle.judge(&self.game, tried)? {
            Response::Wrong { refutation } => {
                let line = self.game.algebraic_line(&[tried, refutation]);
                return Ok(say!("That does not win in time: {line} holds out. Try again.")?);
            }
            Response::Right { reply } => {
                self.play(tried, "Right:")?;
                self.play(reply, "The defence is")?;
            }
            Response::Solved => self.play(tried, "Right:")?,
        }
        self.draw()
    }

    fn play(&mut self, legal: Move, announcement: &str) -> Result<()> {
        say!("{announcement} {STRONG}{}{STRONG:#}.", self.game.algebraic(legal))?;
        for consequence in wording::consequences(&self.game, legal)? {
            say!("  {}", wording::sentence(consequence))?;
        }
        Ok(self.game.play(legal)?)
    }
}
