//! The game that the last `position` command described.

use anyhow::{Context, Result, bail, ensure};
use nemoroth_core::{Game, Position, Rules};

/// The game to search, or none after a refused `position`.
pub struct CurrentGame {
    game: Game,
    /// The moves of `game` as they were sent. A GUI sends them all again on every turn.
    played: Vec<String>,
    /// The arguments of the last `position`, to be read again when the variant changes.
    request: String,
    variant: Rules,
    refused: bool,
}

impl Default for CurrentGame {
    fn default() -> Self {
        Self {
            game: Game::default(),
            played: Vec::new(),
            request: "startpos".to_owned(),
            variant: Rules::STANDARD,
            refused: false,
        }
    }
}

impl CurrentGame {
    /// The game, unless the last `position` was refused.
    pub fn get(&self) -> Result<&Game> {
        ensure!(!self.refused, "there is no position: the last position command was refused");
        Ok(&self.game)
    }

    /// Adds these rules to every position's own, and reads the last `position` again.
    pub fn set_variant(&mut self, variant: Rules) -> Result<()> {
        if variant == self.variant {
            return Ok(());
        }
        self.variant = variant;
        let request = self.request.clone();
        self.set(&request.split_whitespace().collect::<Vec<_>>())
    }

    /// Obeys `position`, given the words that follow it.
    pub fn set(&mut self, words: &[&str]) -> Result<()> {
        self.request = words.join(" ");
        let result = self.follow(words).context("position refused");
        self.refused = result.is_err();
        result
    }

    /// Leaves no position, after a command that could not be read at all.
    pub fn refuse(&mut self) {
        self.request.clear();
        self.refused = true;
    }

    fn follow(&mut self, words: &[&str]) -> Result<()> {
        let keyword = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
        let place = keyword.map_or(words, |index| &words[..index]);
        let moves = words.get(place.len() + 1..).unwrap_or_default();
        let start = match place {
            [word] if word.eq_ignore_ascii_case("startpos") => Position::default(),
            [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => fen.join(" ").parse()?,
            _ => bail!("expected `startpos` or `fen FEN`, then perhaps `moves` and the moves"),
        };
        let start = start.try_with_rules(start.rules() | self.variant)?;

        let known = &self.game.positions()[0];
        let is_same_start = start == *known && start.move_number() == known.move_number();
        if !is_same_start {
            self.game = Game::new(start);
            self.played.clear();
        }
        let kept = self.played.iter().zip(moves).take_while(|(old, new)| old == *new).count();
        for _ in self.played.drain(kept..) {
            self.game.undo();
        }
        for (&text, ply) in moves[kept..].iter().zip(kept + 1..) {
            self.game.play_text(text).with_context(|| format!("ply {ply}, {text}"))?;
            self.played.push(text.to_owned());
        }
        Ok(())
    }
}
