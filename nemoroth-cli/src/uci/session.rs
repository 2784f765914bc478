//! The conversation with a GUI or a script.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use nemoroth_core::Game;
use nemoroth_search::book::SharedBook;
use nemoroth_search::job::Exclusive;
use nemoroth_search::{Analysis, Engine, Network, Stop};

use super::command::{Command, Verb};
use super::game::CurrentGame;
use super::go::{Go, Search};
use super::inbox::Inbox;
use super::meanwhile::Meanwhile;
use super::options::{self, Settings};
use super::output::{self, complain, say};
use super::perft;
use crate::commands::book;
use crate::output::diagram;

/// Speaks UCI on standard input and output until `quit` or the end of the input, and returns
/// whether the input held any command.
pub fn run() -> bool {
    #[cfg(unix)]
    output::exit_when_reader_leaves();
    let mut session = Session {
        inbox: Inbox::from_stdin(),
        engine: Exclusive::default(),
        settings: Settings::default(),
        game: CurrentGame::default(),
    };
    let mut was_addressed = false;
    while let Some(command) = session.inbox.next_command() {
        was_addressed |= command.verb != Verb::Unknown;
        if command.verb == Verb::Quit {
            break;
        }
        if let Err(error) = session.obey(&command) {
            complain(format_args!("{error:#}"));
            if command.verb == Verb::Go {
                output::best_move(None);
            }
        }
    }
    was_addressed
}

fn load_book(path: &Path) -> Result<SharedBook> {
    let book = book::load(path)?;
    complain(format_args!("{} has {}", path.display(), book::contents(book.tally())));
    Ok(Arc::new(book))
}

struct Session {
    inbox: Inbox,
    engine: Exclusive<Engine>,
    settings: Settings,
    game: CurrentGame,
}

/// The end of a search.
struct Searched {
    analysis: Analysis,
    /// The nodes that the last `info` line gave.
    reported_nodes: Option<u64>,
}

impl Session {
    fn obey(&mut self, command: &Command) -> Result<()> {
        let arguments = command.arguments().inspect_err(|_| {
            if command.verb == Verb::Position {
                self.game.refuse();
            }
        })?;
        let words: Vec<&str> = arguments.split_whitespace().collect();
        match command.verb {
            Verb::Uci => {
                say(concat!("id name Nemoroth ", env!("CARGO_PKG_VERSION")));
                say("id author the Nemoroth developers");
                options::announcements().iter().for_each(say);
                say("uciok");
            }
            Verb::IsReady => say("readyok"),
            Verb::NewGame => self.engine.run(|engine, _| engine.clear())?,
            Verb::SetOption => {
                let load = |path: &Path| Ok(Network::load(path)?);
                let was_shunned = self.settings.shuns_book_file();
                let outcome = self
                    .engine
                    .run(|engine, _| self.settings.set(arguments, engine, load, load_book))?;
                outcome.context("option refused")?;
                if self.settings.shuns_book_file() && !was_shunned {
                    complain("BookFile is not used while OwnBook is false");
                }
                self.game.set_variant(self.settings.variant)?;
            }
            Verb::Position => self.game.set(&words)?,
            Verb::Go => {
                let game = self.game.get()?;
                match Go::parse(&words, game, self.settings.overhead, complain)? {
                    Go::Perft(depth) => {
                        perft::run(*game.position(), depth, &self.engine, &mut self.inbox)?
                    }
                    Go::Search(search) => self.search(game.clone(), search)?,
                }
            }
            Verb::Display => self.display()?,
            Verb::Unknown => bail!("unknown command `{arguments:.40}`"),
            Verb::Stop | Verb::PonderHit | Verb::Quit | Verb::Ignored => {}
        }
        Ok(())
    }

    fn search(&mut self, game: Game, search: Search) -> Result<()> {
        let show_wdl = self.settings.show_wdl;
        let outcome = game.outcome();
        let meanwhile = Meanwhile::of_search(&search);
        let work = move |engine: &mut Engine, stop: &Stop| {
            let mut reported_nodes = None;
            let analysis = engine.analyse_with(&game, &search.limits, stop, |so_far| {
                output::progress(so_far, show_wdl);
                reported_nodes = Some(so_far.nodes);
            });
            Searched { analysis, reported_nodes }
        };
        let Searched { analysis, reported_nodes } =
            meanwhile.run(&self.engine, &mut self.inbox, work)?;
        if let Some(outcome) = outcome {
            complain(outcome);
            say("info depth 0 score mate 0");
        } else if let Some(chosen) = &analysis.chosen {
            output::choice(&analysis, chosen, show_wdl);
        } else if reported_nodes != Some(analysis.nodes) {
            output::progress(&analysis, show_wdl);
        }
        output::best_move(analysis.chosen.as_ref().or(analysis.lines.first()));
        Ok(())
    }

    fn display(&self) -> Result<()> {
        let game = self.game.get()?;
        let position = game.position();
        say(diagram(game, false).text().trim_end());
        say(format_args!("Fen: {position}"));
        say(format_args!("Key: {:016X}", position.key()));
        if let Some(outcome) = game.outcome() {
            say(outcome);
        }
        Ok(())
    }
}
