//! The command line's UCI parsers.

use std::path::Path;

use anyhow::{Result, bail};
use nemoroth_cli::uci::{Command, CurrentGame, Go, Settings, Verb};
use nemoroth_core::{Game, Rules};
use nemoroth_search::{Engine, Options};

use crate::accepted;
use crate::network::{search, small_engine};

const MOST_NODES: u64 = 100;

/// Each line is a command. Searches are cut short.
pub fn session(bytes: &[u8]) {
    let mut engine = None;
    let mut settings = Settings::default();
    let mut current = CurrentGame::default();
    for command in bytes.split(|&byte| byte == b'\n').flat_map(Command::parse) {
        let Some(arguments) = accepted(command.arguments()) else { continue };
        let words: Vec<&str> = arguments.split_whitespace().collect();
        match command.verb {
            Verb::SetOption if !takes_much_memory(arguments) => {
                set_option(&mut settings, arguments, engine.get_or_insert_with(small_engine));
                accepted(current.set_variant(settings.variant));
            }
            Verb::Position => set_position(&mut current, &words, settings.variant),
            Verb::Go => {
                let Some(game) = accepted(current.get()) else { continue };
                go(&words, game, &settings, engine.get_or_insert_with(small_engine));
            }
            _ => {}
        }
    }
}

fn set_option(settings: &mut Settings, arguments: &str, engine: &mut Engine) {
    let before = engine.options().clone();
    if accepted(settings.set(arguments, engine, open_no_file, open_no_file)).is_none() {
        assert_eq!(*engine.options(), before);
    }
}

fn open_no_file<T>(path: &Path) -> Result<T> {
    bail!("cannot read {}", path.display())
}

fn set_position(current: &mut CurrentGame, words: &[&str], variant: Rules) {
    accepted(current.set(words));
    let mut fresh = CurrentGame::default();
    fresh.set_variant(variant).unwrap();
    accepted(fresh.set(words));

    let kept = current.get().ok();
    let fresh = fresh.get().ok();
    let fen = |game: &Game| game.position().to_string();
    assert_eq!(kept, fresh, "earlier commands leave no trace");
    assert_eq!(kept.map(fen), fresh.map(fen), "earlier commands leave no trace");
}

fn go(words: &[&str], game: &Game, settings: &Settings, engine: &mut Engine) {
    let warn = |warning: String| assert!(!warning.is_empty());
    if let Some(Go::Search(asked)) = accepted(Go::parse(words, game, settings.overhead, warn)) {
        let mut limits = asked.limits;
        limits.nodes = Some(limits.nodes.unwrap_or(MOST_NODES).min(MOST_NODES));
        search(engine, game, &limits);
    }
}

/// Whether an option might rightly get a large hash table or many threads.
fn takes_much_memory(arguments: &str) -> bool {
    let text = arguments.to_ascii_lowercase();
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
    (text.contains("hash") || text.contains("threads"))
        && numbers.any(|number: usize| (3..=Options::MAX_HASH_MB).contains(&number))
}
