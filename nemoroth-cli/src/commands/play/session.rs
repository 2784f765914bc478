//! The conversation with the players.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use nemoroth_core::{Game, Move, Square};
use nemoroth_search::{Analysis, Engine, Limits, Options, SolveLimits, Stop};

use super::args::Args;
use super::contest::{Contest, Loss};
use super::players::{EnginePlayer, strength};
use super::request::{HELP, Request};
use super::saving::Saver;
use crate::commands::{book, moves, rules, why};
use crate::files::Origin;
use crate::interrupt::Interrupt;
use crate::output::{self, STRONG, say};
use crate::prompt::{self, Prompt};
use crate::wording;

const USUAL_TIME: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    args: &'a Args,
    contest: Contest,
    saver: Saver,
    unsaved: bool,
    /// Whether the engine has offered to resign. It says so only once.
    has_offered: bool,
    opponent: Engine,
    /// Gives hints at full strength, whatever the opponent's level.
    adviser: Engine,
    prompt: Prompt,
    interrupt: Interrupt,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Args, contest: Contest, origin: Option<Origin>) -> Result<Self> {
        let mut options = Options::default();
        options.level = contest.players.0.map_or(options.level, |engine| engine.level);
        options.variety = true;
        options.seed = args.seed;
        options.book = args.book;
        let mut opponent = args.engine.build(options)?;
        if let Some(path) = &args.book_file {
            let book = book::load(path)?;
            if !book.has(contest.game.position()) {
                output::note(&format!("{} does not have this position", path.display()));
            }
            opponent.set_book(Some(Arc::new(book)));
        }
        Ok(Self {
            args,
            contest,
            saver: Saver::new(origin, args.engine.network()),
            unsaved: false,
            has_offered: false,
            opponent,
            adviser: args.engine.build(Options::default())?,
            prompt: Prompt::new()?,
            interrupt: Interrupt::install()?,
        })
    }

    /// Plays until the player leaves. A finished game can still be saved or taken back.
    pub fn run(mut self) -> Result<()> {
        let pairing = match self.contest.players.0 {
            Some(EnginePlayer { side, level }) => {
                format!("You play {} against {}", !side, strength(level))
            }
            None => "You move for both sides".to_owned(),
        };
        say!("{pairing}. Type a move, or help.")?;
        self.reply_and_draw()?;
        while let Some(line) = self.prompt.line(&self.prompt())? {
            let has_just_lost = self.check_flag()?;
            match Request::read(&line) {
                Request::Quit => break,
                Request::Move(_) | Request::Undo if has_just_lost => {}
                request => {
                    if let Err(refusal) = self.answer(request) {
                        prompt::refuse(&refusal)?;
                    }
                }
            }
        }
        if self.unsaved {
            let record = self.contest.record().to_string();
            say!("The game was not saved. Its record:\n\n{}", record.trim_end())?;
        }
        Ok(())
    }

    fn answer(&mut self, request: Request) -> Result<()> {
        let game = &self.contest.game;
        match request {
            Request::Nothing | Request::Quit => Ok(()),
            Request::Move(text) => self.take_move(text),
            Request::Moves(square) => self.list_moves(square),
            Request::Hint => self.hint(),
            Request::Why => {
                let explanation = why::explain(game, &SolveLimits::default())?;
                why::print(game, self.contest.is_flipped(), &explanation)
            }
            Request::WhyMove(text) => self.weigh_move(text),
            Request::Undo => self.undo(),
            Request::Board => self.draw(),
            Request::Rules => Ok(rules::summarise(game.position().rules())?),
            Request::Help => Ok(say!("{HELP}")?),
            Request::Save(path) => self.save(path),
            Request::Resign => self.resign(),
            Request::Accept => self.accept(),
        }
    }

    fn prompt(&self) -> String {
        let Contest { game, clocks, .. } = &self.contest;
        if self.contest.is_over() {
            return "Game over (why, undo, save or quit)> ".to_owned();
        }
        let faces = clocks.as_ref().map(|clocks| format!(" ({})", clocks.faces(game)));
        format!(
            "{}, move {}{}> ",
            self.contest.turn(),
            game.position().move_number(),
            faces.unwrap_or_default()
        )
    }

    /// Returns whether the side to move has just lost on time.
    fn check_flag(&mut self) -> Result<bool> {
        let falls = self.contest.flag_falls();
        let loser = self.contest.turn();
        if falls {
            self.unsaved = true;
            say!("{STRONG}{loser} has run out of time. {} wins.{STRONG:#}", !loser)?;
        }
        Ok(falls)
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        self.contest.ensure_playing()?;
        let announcement = match self.contest.players.engine() {
            Some(_) => "You play".to_owned(),
            None => format!("{} plays", self.contest.turn()),
        };
        let legal = prompt::parse_move(&self.contest.game, text)?;
        self.play(legal, &announcement)?;
        self.reply_and_draw()
    }

    fn reply_and_draw(&mut self) -> Result<()> {
        if self.contest.players.engine() == Some(self.contest.turn()) {
            let limits = self.contest.timed(self.args.limits.given());
            let limits = limits.unwrap_or(self.args.limits.or_time(USUAL_TIME));
            let analysis = think(&mut self.opponent, &self.contest.game, &limits, &self.interrupt);
            let has_lost_on_time = self.check_flag()?;
            if !has_lost_on_time && let Some(reply) = analysis.best {
                self.play(reply, "The engine plays")?;
            }
        }
        self.draw()?;
        if !self.has_offered && self.would_resign() {
            self.has_offered = true;
            say!(
                "{STRONG}The engine offers to resign.{STRONG:#} Type accept, now or later, or play on."
            )?;
        }
        Ok(())
    }

    fn would_resign(&self) -> bool {
        let has_moved = self.contest.players.engine() == Some(!self.contest.turn());
        has_moved && !self.contest.is_over() && self.opponent.offers_to_resign(&self.contest.game)
    }

    fn play(&mut self, legal: Move, announcement: &str) -> Result<()> {
        self.explain(legal, announcement)?;
        self.unsaved = true;
        self.contest.play(legal)
    }

    fn explain(&self, legal: Move, announcement: &str) -> Result<()> {
        let game = &self.contest.game;
        say!("{announcement} {STRONG}{}{STRONG:#} ({legal}).", game.algebraic(legal))?;
        for consequence in wording::consequences(game, legal)? {
            say!("  {}", wording::sentence(consequence))?;
        }
        Ok(())
    }

    fn draw(&self) -> Result<()> {
        say!()?;
        Ok(output::board(&self.contest.game, self.contest.is_flipped())?)
    }

    fn list_moves(&self, square: Option<&str>) -> Result<()> {
        self.contest.ensure_playing()?;
        let mut moves = moves::in_order(&self.contest.game.legal_moves());
        if let Some(square) = square {
            let square: Square = square.to_lowercase().parse()?;
            moves.retain(|legal| legal.from() == square);
            ensure!(!moves.is_empty(), "you have no legal move from {square}");
        }
        moves::print_table(&self.contest.game, &moves)
    }

    fn hint(&self) -> Result<()> {
        self.contest.ensure_playing()?;
        let hint = self.advise(|limits, stop| self.adviser.hint(&self.contest.game, limits, stop));
        let Some(reason) = hint else { return Ok(()) };
        self.explain(reason.best, "Try")?;
        why::print_reason(&reason)
    }

    fn weigh_move(&self, text: &str) -> Result<()> {
        self.contest.ensure_playing()?;
        let game = &self.contest.game;
        let mv = prompt::parse_move(game, text)?;
        why::print_reason(&self.advise(|limits, stop| self.adviser.reason(game, mv, limits, stop))?)
    }

    fn advise<T>(&self, work: impl FnOnce(&Limits, &Stop) -> T) -> T {
        let mut limits = self.args.limits.or_time(USUAL_TIME);
        // A reason takes up to four times the limit of one of its searches.
        limits.time = limits.time.map(|time| time / 4);
        let _spinner = output::spinner("thinking; Ctrl-C hurries");
        self.interrupt.during(|stop| work(&limits, stop))
    }

    fn undo(&mut self) -> Result<()> {
        say!("Taken back: {}", self.contest.undo()?)?;
        self.unsaved = true;
        self.reply_and_draw()
    }

    fn resign(&mut self) -> Result<()> {
        self.contest.ensure_playing()?;
        let loser = self.contest.turn();
        self.contest.loss = Some(Loss::Resignation(loser));
        self.unsaved = true;
        let who = match self.contest.players.engine() {
            Some(_) => "You resign".to_owned(),
            None => format!("{loser} resigns"),
        };
        Ok(say!("{STRONG}{who}. {} wins.{STRONG:#}", !loser)?)
    }

    fn accept(&mut self) -> Result<()> {
        self.contest.ensure_playing()?;
        ensure!(self.would_resign(), "the engine does not offer to resign here");
        let winner = self.contest.turn();
        self.contest.loss = Some(Loss::Resignation(!winner));
        self.unsaved = true;
        Ok(say!("{STRONG}The engine resigns. {winner} wins.{STRONG:#}")?)
    }

    fn save(&mut self, path: Option<PathBuf>) -> Result<()> {
        let record = self.contest.record();
        let path = self.saver.save(&record, path, |path| may_replace(path, &mut self.prompt))?;
        self.unsaved = false;
        say!("Saved in {}.", path.display())?;
        if record.game() != self.contest.game {
            let ply = self.contest.game.moves().len();
            say!("The record keeps its later moves and its result; --ply {ply} resumes here.")?;
        }
        Ok(())
    }
}

fn may_replace(path: &Path, prompt: &mut Prompt) -> Result<bool> {
    say!("{} exists. Replace all that it holds?", path.display())?;
    let answer = prompt.line("yes or no> ")?.unwrap_or_default().to_lowercase();
    Ok(matches!(answer.as_str(), "y" | "yes"))
}

fn think(engine: &mut Engine, game: &Game, limits: &Limits, interrupt: &Interrupt) -> Analysis {
    let _spinner = output::spinner("thinking; Ctrl-C hurries");
    interrupt.during(|stop| engine.analyse_with(game, limits, stop, |_| {}))
}
