//! A game: positions with their history, the repetition ban and the outcome.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{Color, IllegalMove, Move, MoveList, Position, Reason};

/// No turn may bring about a position that has occurred so often.
pub(crate) const BANNED_AFTER: u8 = 2;

/// A game from some starting position. The default is a new game.
///
/// ```
/// use nemoroth_core::{Color, Game};
///
/// let mut game = Game::new("8/7h/8/8/8/8/8/4B3 w".parse()?);
/// game.play_text("Bd3")?;
/// assert_eq!(game.position().turn(), Color::Black);
/// assert_eq!(game.outcome(), None);
/// assert_eq!(game.undo().map(|mv| mv.to_string()).as_deref(), Some("e1d3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// From `first` on, one more than there are moves.
    positions: Vec<Position>,
    /// The positions that came before a supposed pass. They count only for the ban.
    first: usize,
    moves: Vec<Move>,
    occurrences: HashMap<Position, u8>,
    /// The plies at which a position occurred for the second time. While there is none, no move
    /// needs playing out.
    bans: Vec<usize>,
    bans_key: u64,
}

/// How a game ended. Nemoroth has no draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that made the last move.
    pub winner: Color,
    /// Why the loser has no turn.
    pub ending: Ending,
}

/// The ways of losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser has a compelled piece and no legal turn.
    Checkmate,
    /// The loser has no compelled piece and no legal turn.
    Stalemate,
}

impl Game {
    /// The most plies that a game may have.
    pub const MAX_PLIES: usize = 100_000;

    /// A game whose first position is `start`.
    pub fn new(start: Position) -> Game {
        Game {
            positions: vec![start],
            first: 0,
            moves: Vec::new(),
            occurrences: HashMap::from([(start, 1)]),
            bans: Vec::new(),
            bans_key: 0,
        }
    }

    /// A game that starts with the other side to move, and bans all that this one does. The rules
    /// allow no pass, but a search of this game finds what the opponent threatens.
    #[must_use]
    pub fn after_pass(&self) -> Game {
        let start = self.position().passed();
        let mut game = Game { first: self.positions.len(), moves: Vec::new(), ..self.clone() };
        game.positions.push(start);
        // No turn brought it about, so it is no repetition.
        game.occurrences.entry(start).or_insert(1);
        game
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.positions[self.first]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.first + self.moves.len()]
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every position so far, from the first to the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions[self.first..]
    }

    /// Every position that counts for the ban.
    pub(crate) fn history(&self) -> &[Position] {
        &self.positions
    }

    /// The legal turns, less those that would bring about a position for the third time.
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_in(self.position())
    }

    /// Plays a move, or says why it is illegal and changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.play_checked(mv);
        Ok(())
    }

    /// Plays a move that has passed `check`.
    pub(crate) fn play_checked(&mut self, mv: Move) {
        let next = self.position().play_unchecked(mv);
        let occurrences = self.occurrences.entry(next).or_insert(0);
        *occurrences += 1;
        if *occurrences == BANNED_AFTER {
            self.bans.push(self.positions.len());
            self.bans_key ^= scrambled(&next);
        }
        self.positions.push(next);
        self.moves.push(mv);
    }

    /// Goes back to the first position, and keeps the memory for the next game.
    pub(crate) fn restart(&mut self) {
        self.positions.drain(..std::mem::take(&mut self.first));
        self.positions.truncate(1);
        self.moves.clear();
        self.occurrences.clear();
        self.occurrences.insert(self.positions[0], 1);
        self.bans.clear();
        self.bans_key = 0;
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        let last = self.positions.pop()?;
        if self.occurrences.remove(&last) == Some(BANNED_AFTER) {
            self.occurrences.insert(last, BANNED_AFTER - 1);
            self.bans.pop();
            self.bans_key ^= scrambled(&last);
        }
        Some(mv)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        self.legal_moves().is_empty().then(|| Outcome {
            winner: !position.turn(),
            ending: if position.is_compelled() { Ending::Checkmate } else { Ending::Stalemate },
        })
    }

    /// Whether the game is over only because each turn that the board allows would bring about a
    /// position for the third time. Its [`outcome`](Game::outcome) is still a checkmate or a stalemate.
    pub fn is_lost_by_ban(&self) -> bool {
        self.legal_moves().is_empty() && !self.position().legal_moves().is_empty()
    }

    /// The legal turns of the current position or of one that directly follows it.
    pub(crate) fn legal_moves_in(&self, position: &Position) -> MoveList {
        let mut moves = position.legal_moves();
        if !self.bans.is_empty() {
            moves.retain(|mv| !self.repeats(position, *mv));
        }
        moves
    }

    pub(crate) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let position = self.position();
        let reason = if !position.is_legal(mv) {
            let game_over = |outcome| Reason::GameOver { outcome };
            self.outcome().map_or_else(|| position.objection(mv), game_over)
        } else if self.repeats(position, mv) {
            // The ban is the one reason for a game's end that the board does not show.
            Reason::Repetition
        } else if self.moves.len() >= Game::MAX_PLIES {
            return Err(IllegalMove::new(mv, Reason::GameTooLong));
        } else {
            return Ok(());
        };
        Err(position.refusal(mv, reason, |after| self.occurrences(after) == BANNED_AFTER))
    }

    /// How often the game has had a position.
    pub fn occurrences(&self, position: &Position) -> u8 {
        self.occurrences.get(position).copied().unwrap_or(0)
    }

    /// Whether the current position has occurred before.
    pub(crate) fn is_repeated(&self) -> bool {
        self.bans.last() == Some(&(self.first + self.moves.len()))
    }

    /// A hash of the positions that have occurred twice; 0 if there is none.
    pub(crate) fn bans_key(&self) -> u64 {
        self.bans_key
    }

    /// The positions that have occurred for the second time at this ply or later, the last first.
    pub(crate) fn banned_since(&self, first: usize) -> impl Iterator<Item = &Position> {
        let plies = self.bans.iter().rev().take_while(move |&&ply| ply >= first);
        plies.map(|&ply| &self.positions[ply])
    }

    fn repeats(&self, position: &Position, mv: Move) -> bool {
        !self.bans.is_empty() && self.occurrences(&position.play_unchecked(mv)) == BANNED_AFTER
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}

/// Games are equal if they have the same first position and the same moves.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.start() == other.start() && self.moves == other.moves
    }
}

impl Eq for Game {}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wins by {}", self.winner, self.ending)
    }
}

/// Keys are sums of the pieces' keys, so they are hashed again before they are combined.
pub(crate) fn scrambled(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(position)
}
