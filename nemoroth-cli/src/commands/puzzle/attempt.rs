//! One puzzle at the prompt: the solver's moves, their verdicts and the replies.

use anyhow::Result;
use nemoroth_core::{Color, Game, Move};
use nemoroth_search::{
    ListedPuzzle, Puzzle, PuzzleKind, PuzzleLog, PuzzleResult, Response, SolveLimits, Solver,
};

use super::theme_names;
use crate::commands::{moves, why};
use crate::files::Kept;
use crate::output::{self, STRONG, say};
use crate::prompt::{self, Prompt};
use crate::wording::{self, count};

pub const HELP: &str = "Type a move, or moves, hint, solution, skip, board or quit.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It was solved, or its solution was shown.
    Finished,
    Skipped,
    Quit,
}

pub struct Attempt<'a> {
    number: usize,
    puzzle: &'a Puzzle,
    progress: &'a mut Kept<PuzzleLog>,
    game: Game,
    has_failed: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(listed: &'a ListedPuzzle, progress: &'a mut Kept<PuzzleLog>) -> Attempt<'a> {
        let puzzle = &listed.puzzle;
        Attempt { number: listed.number, puzzle, progress, game: puzzle.game(), has_failed: false }
    }

    pub fn run(mut self, prompt: &mut Prompt) -> Result<Ending> {
        self.draw()?;
        while self.puzzle.moves_left(&self.game).is_ok() {
            let Some(line) = prompt.line_or_quit("Your move> ")? else { return Ok(Ending::Quit) };
            match line.to_lowercase().as_str() {
                "" => {}
                "solution" => return self.give_up().map(|()| Ending::Finished),
                "skip" | "next" => {
                    return self.note(PuzzleResult::Skipped).map(|()| Ending::Skipped);
                }
                "help" | "?" => say!("{HELP}")?,
                "board" => self.draw()?,
                "moves" => {
                    moves::print_table(&self.game, &moves::in_order(&self.game.legal_moves()))?;
                }
                "hint" => self.hint()?,
                _ => self.take_text(&line)?,
            }
        }
        self.note(PuzzleResult::Solved)?;
        self.conclude()?;
        Ok(Ending::Finished)
    }

    /// An attempt has one result, and a failure is noted as soon as it happens.
    fn note(&mut self, result: PuzzleResult) -> Result<()> {
        if !self.has_failed {
            self.progress.change(|log| log.add(self.number, result))?;
        }
        self.has_failed |= result == PuzzleResult::Failed;
        Ok(())
    }

    fn draw(&self) -> Result<()> {
        say!()?;
        output::board(&self.game, self.puzzle.position().turn() == Color::Black)?;
        let Ok(left) = self.puzzle.moves_left(&self.game) else { return Ok(()) };
        let left = count(left as usize, "move");
        let task = match self.puzzle.kind() {
            PuzzleKind::Win => format!("Win in {left}."),
            PuzzleKind::Defence => "Find the only move that holds.".to_owned(),
            _ => format!("Win an officer in {left}."),
        };
        Ok(say!("{STRONG}{task}{STRONG:#}")?)
    }

    fn conclude(&self) -> Result<()> {
        if self.game.outcome().is_some() {
            // The board above has said who won, and what each compelled piece must do.
            let why = why::explain(&self.game, &SolveLimits::default())?;
            why.sentences.iter().skip(1).try_for_each(|sentence| say!("{sentence}"))?;
        } else if self.puzzle.kind() == PuzzleKind::Defence {
            say!(
                "Every other move loses within {}.",
                count(self.puzzle.within() as usize, "move")
            )?;
        } else {
            say!("You have won an officer, and no reply wins one back.")?;
        }
        let verdict = if self.has_failed { "Solved, with help." } else { "Solved." };
        Ok(match theme_names(self.puzzle).as_str() {
            "" => say!("{STRONG}{verdict}{STRONG:#}"),
            themes => say!("{STRONG}{verdict}{STRONG:#} Themes: {themes}."),
        }?)
    }

    fn hint(&mut self) -> Result<()> {
        let right = self.puzzle.hint(&self.game)?;
        self.note(PuzzleResult::Failed)?;
        Ok(say!("Look at the {} on {}.", right.kind(), right.from())?)
    }

    fn give_up(&mut self) -> Result<()> {
        self.note(PuzzleResult::Failed)?;
        Ok(say!("Solution: {}", self.puzzle.game().algebraic_line(self.puzzle.pv()))?)
    }

    fn take_text(&mut self, text: &str) -> Result<()> {
        match prompt::parse_move(&self.game, text) {
            Ok(legal) => self.take_move(legal),
            Err(refusal) => Ok(prompt::refuse(&refusal)?),
        }
    }

    fn take_move(&mut self, tried: Move) -> Result<()> {
        match self.puzzle.judge(&self.game, tried)? {
            Response::Wrong { refutation } => {
                self.note(PuzzleResult::Failed)?;
                return Ok(say!("{} Try again.", self.refute(tried, refutation)?)?);
            }
            Response::Right { reply } => {
                self.play(tried, "Right:")?;
                self.play(reply, "The defence is")?;
            }
            Response::Solved => self.play(tried, "Right:")?,
        }
        self.draw()
    }

    fn refute(&self, tried: Move, refutation: Move) -> Result<String> {
        let line = self.game.algebraic_line(&[tried, refutation]);
        Ok(match self.puzzle.kind() {
            PuzzleKind::Win => format!("That does not win in time: {line} holds out."),
            PuzzleKind::Defence => format!("That loses: {}.", self.losing_line(tried)?),
            _ => format!("That wins no officer in time: {line} holds out."),
        })
    }

    /// A wrong defence, played out to the end of the game.
    fn losing_line(&self, tried: Move) -> Result<String> {
        let mut game = self.game.clone();
        game.play(tried)?;
        let mut limits = SolveLimits::default();
        limits.within = Some(self.puzzle.within());
        let win = Solver::default().solve(&game, &limits).pv;
        Ok(self.game.algebraic_line(&[&[tried], &win[..]].concat()))
    }

    fn play(&mut self, legal: Move, announcement: &str) -> Result<()> {
        say!("{announcement} {STRONG}{}{STRONG:#}.", self.game.algebraic(legal))?;
        for consequence in wording::consequences(&self.game, legal)? {
            say!("  {}", wording::sentence(consequence))?;
        }
        Ok(self.game.play(legal)?)
    }
}
