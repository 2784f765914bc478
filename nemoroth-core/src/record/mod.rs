//! Game records: PGN and bare move lists.
//!
//! Reading has three steps: `token` cuts text into tokens, `split` groups them into games (asking
//! `prose` which lines are not moves), and `replay` plays one game's tokens into a tree. A move, FEN
//! or rule option in the text is either used or reported: `unused` finds those that were passed over.
//! What the moves do not imply is kept, if need be as a comment, so that rewriting a file loses nothing.

mod annotations;
mod brackets;
mod characters;
mod commands;
mod comments;
mod continued;
mod cursor;
mod draft;
mod effects;
mod error;
mod header;
mod kind;
mod numbering;
mod orthodox;
mod prose;
mod replay;
mod signs;
mod split;
mod tags;
mod token;
mod tree;
mod unused;
mod values;
mod write;

use std::str::FromStr;

pub use commands::{Command, CommentPart};
pub use error::{EditError, RecordError, RecordFault};
pub use numbering::{MoveNumber, Numbering};
pub use tree::{Node, NodeId};
pub use values::{Arrow, ArrowColor, Eval};

use crate::{Game, Position, Rules};
use cursor::Cursor;
use error::Locator;
use split::Games;
use tags::GameResult;

/// One game as it is written down: tags, a result, and a tree of legal moves with their notes.
///
/// A record is read from PGN or from a bare list of moves, and displays as PGN.
///
/// ```
/// use nemoroth_core::{Color, Record};
///
/// let mut record: Record = "1. Bd3:c2,e2 Gb6 2. Be5:d7,f7 ? Gd4(p) ! 0-1".parse()?;
/// assert_eq!(record.game().moves().len(), 4);
/// assert_eq!(record.winner(), Some(Color::Black));
///
/// record.set_tag("Event", "Fool's mate")?;
/// assert!(record.to_string().contains("1. Bd3 Gb6 2. Be5 $2 Gd4+ $1 0-1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// The lines that began with `%`.
    escapes: Vec<String>,
    tags: Vec<(String, String)>,
    result: GameResult,
    start: Position,
    /// Indexed by `NodeId`. A removed node leaves a gap, so that no id changes its meaning.
    nodes: Vec<Option<Node>>,
    warnings: Vec<RecordError>,
    /// Where the last line was added.
    cursor: Option<Box<Cursor>>,
}

impl Record {
    /// The longest text that is read, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most games that are read from one text.
    pub const MAX_GAMES: usize = 200_000;
    /// The most tokens that are read for one game: tags, move numbers, moves, notes and parentheses.
    pub const MAX_TOKENS: usize = 2_000_000;
    /// The deepest nesting of variations that is read.
    pub const MAX_NESTING: usize = 1_000;
    /// The most warnings that are kept for one game. One more then counts the rest.
    pub const MAX_WARNINGS: usize = 20;

    /// The record of a game, with its winner if it is over.
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::untagged(*game.start());
        let mut last = NodeId::ROOT;
        for &mv in game.moves() {
            last = record.attach(last, mv);
        }
        record.tag_start();
        record.set_winner(game.outcome().map(|outcome| outcome.winner));
        record
    }

    /// Reads the games of a text one by one. A bad game is an error, and reading goes on after it.
    ///
    /// ```
    /// use nemoroth_core::Record;
    ///
    /// let games: Vec<_> = Record::read_all("1. Bd4 0-1\n\n1. Bd3 Gb6 *").collect();
    /// let error = games[0].as_ref().unwrap_err();
    /// assert_eq!((error.line(), error.column()), (1, 4));
    /// assert!(games[1].is_ok());
    /// ```
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<Self, RecordError>> {
        Self::read_all_with_rules(text, Rules::STANDARD)
    }

    /// Like [`read_all`](Self::read_all), with `rules` for each game that names no rule option.
    pub fn read_all_with_rules(
        text: &str,
        rules: Rules,
    ) -> impl Iterator<Item = Result<Self, RecordError>> {
        let mut locator = Locator::new(text);
        Games::new(text).map(move |tokens| replay::replay(&tokens, rules, &mut locator))
    }

    /// Reads one game in the plain grammar of PGN, to [check its proof](Self::check_proof). What
    /// would elsewhere be passed over, or be a warning, is an error.
    pub fn read_proof(text: &str) -> Result<Self, RecordError> {
        let record = Self::read_one(Games::plain(text), text)?;
        let Some(mut error) = record.warnings.first().cloned() else { return Ok(record) };
        error.consequence = "";
        Err(error)
    }

    /// The text of each game that [`read_all`](Self::read_all) yields, readable or not.
    pub fn sources(text: &str) -> Vec<&str> {
        let starts = Games::new(text).filter_map(|tokens| Some(tokens.first()?.offset));
        let mut bounds: Vec<usize> = starts.chain([text.len()]).collect();
        bounds[0] = 0;
        bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
    }

    /// What reading found that does not spoil the game, and that the user should be told: a bad move
    /// in a variation, a move, FEN or rule option that is not used, a wrong move number, a malformed
    /// tag, or a result that contradicts the board.
    pub fn warnings(&self) -> &[RecordError] {
        &self.warnings
    }

    /// The lines that begin with `%`, which PGN leaves to other programs. They are written above the tags.
    pub fn escapes(&self) -> &[String] {
        &self.escapes
    }

    /// Adds to the [`escapes`](Self::escapes). A line that lacks the `%` gets it.
    pub fn add_escape(&mut self, line: &str) {
        self.escapes.push(format!("%{}", line.strip_prefix('%').unwrap_or(line)));
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The game at the end of the main line.
    pub fn game(&self) -> Game {
        let last = self.main_line().last().unwrap_or(NodeId::ROOT);
        self.game_at(last).unwrap_or_else(|| Game::new(self.start))
    }

    fn read_one(mut games: Games, text: &str) -> Result<Self, RecordError> {
        let mut locator = Locator::new(text);
        let first =
            replay::replay(&games.next().unwrap_or_default(), Rules::STANDARD, &mut locator)?;
        match games.next() {
            Some(second) => Err(locator.error(second[0].offset, RecordFault::SecondGame)),
            None => Ok(first),
        }
    }

    fn untagged(start: Position) -> Self {
        Self {
            escapes: Vec::new(),
            tags: Vec::new(),
            result: GameResult::Unfinished,
            start,
            nodes: vec![Some(Node::default())],
            warnings: Vec::new(),
            cursor: None,
        }
    }
}

/// A game from the usual starting position, with no moves yet.
impl Default for Record {
    fn default() -> Self {
        Self::from_game(&Game::default())
    }
}

/// Reads a text that holds exactly one game.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::read_one(Games::new(text), text)
    }
}

/// Text on one line with single spaces, so that wrapping it changes nothing.
fn single_spaced(text: &str) -> String {
    let words = text.split(|c: char| c.is_ascii_whitespace() || c.is_control());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").trim().to_owned()
}
