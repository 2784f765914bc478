//! The one way in which every command takes a game.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use nemoroth_core::{Game, Move, MoveNumber, Numbering, Position, Rules};

use crate::files::{Origin, TextFile};
use crate::output;

/// A place in a game: from a record, from a FEN and moves, or the starting position.
#[derive(clap::Args)]
#[command(next_help_heading = "Choosing the position")]
pub struct GameArgs {
    /// A game record, as PGN or a list of moves; - reads standard input
    pub file: Option<PathBuf>,

    /// Take the Nth game of the file [default: 1]
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "fen")]
    pub game: Option<NonZeroUsize>,

    /// Stop after N plies of the file's game; 0 is its start [default: its end]
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "fen")]
    pub ply: Option<usize>,

    /// The file's encoding, such as windows-1252 or latin2, unless it has a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = parse_encoding)]
    pub encoding: &'static Encoding,

    /// Start from this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,

    /// Then play these moves, in coordinate or algebraic form
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    pub moves: Vec<String>,

    #[arg(long, help = rules_help("as the FEN says"))]
    pub rules: Option<Rules>,
}

/// A game up to the chosen place.
pub struct Loaded {
    pub game: Game,
    /// Its record and file, if it came from one.
    pub origin: Option<Origin>,
}

impl GameArgs {
    /// Whether the user named any game, and did not leave it at the starting position.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.fen.is_some() || !self.moves.is_empty()
    }

    /// The game up to the chosen place.
    pub fn load(&self) -> Result<Game> {
        Ok(self.load_with_origin()?.game)
    }

    /// The game up to the chosen place, and where it came from.
    pub fn load_with_origin(&self) -> Result<Loaded> {
        let rules = self.rules.unwrap_or_default();
        let read =
            |path| Origin::read(TextFile::read_games(path, self.encoding)?, self.game, rules);
        let origin = self.file.as_deref().map(read).transpose()?;
        let source = match (&origin, &self.fen) {
            (Some(origin), _) => origin.record.game(),
            (None, Some(fen)) => Game::new(fen.parse::<Position>()?),
            (None, None) => Game::default(),
        };
        let mut game = self.replay(&source)?;
        play_typed(&mut game, &self.moves, self.fen.is_some())?;
        Ok(Loaded { game, origin })
    }

    /// Plays `source` again under `--rules`, as far as `--ply`.
    fn replay(&self, source: &Game) -> Result<Game> {
        let length = source.moves().len();
        let ply = self.ply.unwrap_or(length);
        let Some(moves) = source.moves().get(..ply) else {
            bail!("--ply {ply}: the game ends at ply {length}");
        };
        replay(source.start(), moves, self.rules)
    }
}

/// A move's text, without any number before it. A wrong number shows that a move was missed or is
/// given twice, so it is refused.
pub fn without_number<'a>(game: &Game, text: &'a str) -> Result<&'a str> {
    let (number, rest) = MoveNumber::split_from(text.trim());
    let due = game.position().move_number();
    let turn = game.position().turn();
    let fits = number.is_none_or(|number| number.is_due_in(game.position()));
    ensure!(fits, "`{text}` is out of turn: {turn}'s move {due} is due");
    Ok(rest.trim_start())
}

/// Plays `--moves`, and checks their numbers as a record's are checked.
fn play_typed(game: &mut Game, moves: &[String], follows_fen: bool) -> Result<()> {
    let mut numbering = Numbering::default();
    let before = game.moves().len();
    for word in moves.iter().flat_map(|list| list.split_whitespace()) {
        let ply = game.moves().len() - before + 1;
        let place = || format!("--moves, ply {ply}");
        let (number, text) = MoveNumber::split_from(word);
        if let Some(written) = number {
            if ply == 1 && follows_fen {
                numbering.begin(written.number, game.position());
            }
            let warning = numbering.check(written, game.position()).with_context(place)?;
            warning.inspect(|warning| output::note(&format!("--moves: {warning}")));
        }
        if !text.is_empty() {
            game.play_text(text).with_context(place)?;
        }
    }
    Ok(())
}

/// A game under `--rules`, if they are given in place of its own.
pub fn replay(start: &Position, moves: &[Move], rules: Option<Rules>) -> Result<Game> {
    let rules = rules.unwrap_or(start.rules());
    let mut game =
        Game::new(start.try_with_rules(rules).with_context(|| format!("--rules {rules}"))?);
    for (index, &played) in moves.iter().enumerate() {
        game.play(played).with_context(|| format!("--rules {rules}, ply {}", index + 1))?;
    }
    Ok(game)
}

/// The help of `--rules`.
pub fn rules_help(default: &str) -> String {
    let names: Vec<_> =
        Rules::OPTIONS.iter().chain(Rules::SETS).map(|option| option.name).collect();
    format!("Play by these rules: standard, or any of {} [default: {default}]", names.join(", "))
}

pub fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let find = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    // People write `latin-1` as well as `latin1`.
    find(name)
        .or_else(|| find(&name.replace('-', "")))
        .ok_or("an encoding looks like windows-1252, latin2 or utf-16")
}
