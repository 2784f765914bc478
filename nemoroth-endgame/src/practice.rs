//! A game against a table.

use std::fmt;
use std::sync::Arc;

use crate::material::{self, BareKing, DrawRule, Regions, Verdict, has_mating_material};
use crate::{
    Category, ClockedTable, Color, Error, Move, MoveLimit, Position, Ruling, Square, Table, Value,
};

/// The rules that a practice game is drawn by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PracticeOptions {
    /// Whether fifty moves without a capture or a pawn move draw; on by default.
    pub fifty_move_rule: bool,
    /// Which material is too little.
    pub draw_rule: DrawRule,
}

impl PracticeOptions {
    /// The limit that a game with these options is played under.
    pub fn move_limit(&self) -> MoveLimit {
        if self.fifty_move_rule { MoveLimit::FIFTY } else { MoveLimit::NONE }
    }
}

impl Default for PracticeOptions {
    fn default() -> PracticeOptions {
        PracticeOptions { fifty_move_rule: true, draw_rule: DrawRule::default() }
    }
}

/// A reason why a practice game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is mated. This is no draw, and it overrides the rest.
    Checkmate,
    /// The side to move has no move and is not in check.
    Stalemate,
    /// The material is dead or, unless under the FIDE rule, unforceable.
    InsufficientMaterial,
    /// The position has occurred three times.
    ThreefoldRepetition,
    /// Each side has made fifty moves, or those of another limit, without a capture or a pawn move.
    FiftyMoves,
    /// The side to move is stalemated, and the table's variant makes that a loss.
    WinningStalemate,
}

/// How a move compares with perfect play under the game's move limit. It displays as a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// No move was better.
    Best,
    /// The mate is so many moves further off than it need have been.
    LostTime(u32),
    /// A win has become a draw, or a loss.
    ThrewWin,
    /// The mate comes so many moves sooner than it need have.
    HastenedMate(u32),
    /// A draw has become a loss.
    ThrewDraw,
}

impl Judgement {
    /// A fixed name in snake case, such as `"lost_time"`.
    pub const fn name(self) -> &'static str {
        match self {
            Judgement::Best => "best",
            Judgement::LostTime(_) => "lost_time",
            Judgement::ThrewWin => "threw_win",
            Judgement::HastenedMate(_) => "hastened_mate",
            Judgement::ThrewDraw => "threw_draw",
        }
    }
}

/// A game in a table's ending. Moves are played for either side; the table's own is the
/// [`hint`](Practice::hint).
///
/// ```
/// use nemoroth_endgame::{BoardSize, Ending, Practice, Start, Table};
///
/// let table = Table::new(BoardSize::CHESS, &["queen".parse()?], &Default::default())?;
/// let start = table.won_position(Start::MateIn(3), 1)?;
/// let mut practice = Practice::new(table, start, Default::default())?;
/// while let Some(best) = practice.hint() {
///     practice.play(best)?;
/// }
/// assert_eq!(practice.moves().len(), 5);
/// assert_eq!(practice.endings(), [Ending::Checkmate]);
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Practice {
    clocked: Arc<ClockedTable>,
    draw_rule: DrawRule,
    /// One more than there are moves.
    states: Vec<State>,
    moves: Vec<Move>,
}

#[derive(Clone, Debug)]
struct State {
    position: Position,
    /// The en passant square if a capture on it is legal. Only then does it make the position differ
    /// from a later one (FIDE 9.2.3).
    en_passant: Option<Square>,
    ruling: Ruling,
    /// Against a bare king, where each piece can still go. The material is classified anew only when
    /// this changes: by a capture, or when a piece that cannot retreat advances.
    regions: Option<Regions>,
    /// Not worked out while mate is forced: on a large board that takes long, and decides nothing.
    class: Option<Verdict>,
    endings: Vec<Ending>,
}

impl Practice {
    /// A game from one of the table's positions.
    pub fn new(
        table: impl Into<Arc<Table>>,
        start: Position,
        options: PracticeOptions,
    ) -> Result<Practice, Error> {
        let clocked = ClockedTable::new(table, options.move_limit());
        Practice::with_clock(clocked, start, options.draw_rule)
    }

    /// As [`new`](Practice::new), for games that share what their move limit has had worked out.
    pub fn with_clock(
        clocked: impl Into<Arc<ClockedTable>>,
        start: Position,
        draw_rule: DrawRule,
    ) -> Result<Practice, Error> {
        let mut practice =
            Practice { clocked: clocked.into(), draw_rule, states: Vec::new(), moves: Vec::new() };
        practice.arrive(start)?;
        Ok(practice)
    }

    /// The table.
    pub fn table(&self) -> &Table {
        self.clocked.table()
    }

    /// The table under the game's move limit.
    pub fn clocked(&self) -> &ClockedTable {
        &self.clocked
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.states[0].position
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.state().position
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How far mate is, for the side to move, without the move limit.
    pub fn value(&self) -> Value {
        self.ruling().value
    }

    /// What the position is worth under the move limit.
    pub fn ruling(&self) -> Ruling {
        self.state().ruling
    }

    /// Every reason why the game is over, in the order of [`Ending`]; none while it goes on.
    pub fn endings(&self) -> &[Ending] {
        &self.state().endings
    }

    /// Whether a mate could be forced, but the move limit draws first.
    pub fn is_short_of_moves(&self) -> bool {
        self.ruling().category.is_drawn_by_limit()
    }

    /// A perfect move for the side to move, unless the game is over.
    pub fn hint(&self) -> Option<Move> {
        let best = self.clocked.best(self.position()).ok().filter(|_| self.endings().is_empty())?;
        best.map(|(mv, _)| mv)
    }

    /// Plays a move, and says what it was worth.
    pub fn play(&mut self, mv: Move) -> Result<Judgement, Error> {
        if let Some(ending) = self.endings().first() {
            return Err(Error::Move(format!("the game is over, by {ending}")));
        }
        let mut before = self.ruling();
        // The clock may bar the shortest mate, so a move is held against the best that it allows.
        if before.category == Category::Win
            && before.dtz.is_some()
            && let Some((_, best)) = self.clocked.best(self.position())?
        {
            before = best;
        }
        self.arrive(self.table().play(self.position(), mv)?)?;
        self.moves.push(mv);
        Ok(match (before.outcome(), self.ruling().outcome()) {
            (Value::Win { .. }, Value::Draw | Value::Win { .. }) => Judgement::ThrewWin,
            (Value::Draw, Value::Win { .. }) => Judgement::ThrewDraw,
            (Value::Win { plies }, Value::Loss { plies: left }) if left >= plies => {
                Judgement::LostTime((left + 1 - plies) / 2)
            }
            (Value::Loss { plies }, Value::Win { plies: left }) if left + 1 < plies => {
                Judgement::HastenedMate((plies - 1 - left) / 2)
            }
            _ => Judgement::Best,
        })
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.states.pop();
        Some(mv)
    }

    fn state(&self) -> &State {
        &self.states[self.states.len() - 1]
    }

    fn arrive(&mut self, position: Position) -> Result<(), Error> {
        let table = self.table();
        let ruling = self.clocked.probe(&position)?;
        let value = ruling.value;
        let bare =
            BareKing::of(&position, table.referee()).filter(|_| table.variant().has_chess_mates());
        let regions = bare.as_ref().map(|bare| bare.regions(false));
        let class = match self.known_class(regions.as_ref()) {
            None if value == Value::Draw => Some(classify(table, &position, bare)?),
            known => known,
        };
        let successors = table.successors(&position)?;
        let mut moves = successors.iter().map(|successor| successor.mv);
        let en_passant =
            moves.find(|&mv| table.referee().is_en_passant(&position, mv)).map(|mv| mv.to);

        let mut state = State { position, en_passant, ruling, regions, class, endings: Vec::new() };
        state.endings = match value {
            Value::Loss { plies: 0 } if table.is_check(&position)? => vec![Ending::Checkmate],
            Value::Loss { plies: 0 } => vec![Ending::WinningStalemate],
            _ => self.draws(&state, successors.is_empty()),
        };
        self.states.push(state);
        Ok(())
    }

    /// The last position's class, if its pieces could go to the same squares.
    fn known_class(&self, regions: Option<&Regions>) -> Option<Verdict> {
        let last = self.states.last()?;
        if last.regions.as_ref()? == regions? { last.class } else { None }
    }

    /// Every reason why the game is drawn on reaching a state.
    fn draws(&self, state: &State, is_stalemate: bool) -> Vec<Ending> {
        let mut draws = Vec::new();
        if is_stalemate {
            draws.push(Ending::Stalemate);
        }
        let verdict = state.class.map(|class| material::verdict_at(class, state.ruling.value));
        if verdict.is_some_and(|verdict| self.draw_rule.draws(verdict)) {
            draws.push(Ending::InsufficientMaterial);
        }
        if self.states.iter().filter(|earlier| state.repeats(earlier)).count() >= 2 {
            draws.push(Ending::ThreefoldRepetition);
        }
        if !self.clocked.limit().allows(state.position.halfmove_clock, 1) {
            draws.push(Ending::FiftyMoves);
        }
        draws
    }
}

impl State {
    fn repeats(&self, earlier: &State) -> bool {
        self.position.turn == earlier.position.turn
            && self.position.cells == earlier.position.cells
            && self.en_passant == earlier.en_passant
            && self.position.castling == earlier.position.castling
    }
}

/// The verdict on a position's material, whatever the position itself is worth.
fn classify(
    table: &Table,
    position: &Position,
    bare: Option<BareKing<'_>>,
) -> Result<Verdict, Error> {
    match bare {
        Some(bare) if bare.mate_exists() => bare.class(table),
        None if !is_dead(table, position)? => Ok(Verdict::Sufficient),
        _ => Ok(Verdict::Dead),
    }
}

/// A table does not keep bishops of the two colours apart, so the rule of chess is asked too.
fn is_dead(table: &Table, position: &Position) -> Result<bool, Error> {
    let is_orthodox = table.variant().has_chess_mates()
        && table.variant().promoting.is_empty()
        && table.legend().fairies().next().is_none();
    let has_material = || Color::ALL.iter().any(|&side| has_mating_material(position, side));
    Ok(!table.has_mates(position)? || (is_orthodox && !has_material()))
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::ThreefoldRepetition => "threefold repetition",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::WinningStalemate => "a winning stalemate",
        })
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |moves| format!("{moves} move{}", if moves == 1 { "" } else { "s" });
        match *self {
            Judgement::Best => f.write_str("no move was better"),
            Judgement::LostTime(moves) => write!(f, "that lost {}", count(moves)),
            Judgement::ThrewWin => f.write_str("that threw the win away"),
            Judgement::HastenedMate(moves) => {
                write!(f, "that brings the mate {} nearer", count(moves))
            }
            Judgement::ThrewDraw => f.write_str("that threw the draw away"),
        }
    }
}
