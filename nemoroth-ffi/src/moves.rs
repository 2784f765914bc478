//! Moves: playing, listing, finding, naming, and what they do.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_core::{Effect, EffectKind, Move};

use crate::boundary::{
    Buffer, Outcome, guard, in_range, need, put, read_list, read_text, reporting,
};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::pieces::{nemoroth_kind, nemoroth_piece, read_kind, read_square, square_number};

/// A move or a scream. Equal moves are equal numbers, but the numbers may change between releases:
/// store nemoroth_move_text instead.
pub type nemoroth_move = u32;

/// Stands where there is no move.
pub const NEMOROTH_NO_MOVE: nemoroth_move = 0;
/// Room for the legal moves of any position.
pub const NEMOROTH_MAX_MOVES: usize = 256;
/// Room for the effects of any move.
pub const NEMOROTH_MAX_EFFECTS: usize = 256;
/// Room for any move's text with its NUL.
pub const NEMOROTH_MAX_MOVE_TEXT: usize = 16;

/// What an effect is.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_effect_kind {
    /// A piece moved by itself.
    Moved = 0,
    /// A Go Away screamed.
    Screamed = 1,
    /// A scream pushed a piece one square.
    Pushed = 2,
    /// A scream pushed a piece off the board.
    PushedOff = 3,
    /// A Leaf Pile engulfed the piece.
    Engulfed = 4,
    /// A Zombie destroyed the piece.
    Destroyed = 5,
    /// A digesting Leaf Pile left a Mummy.
    MummyLeft = 6,
    /// Two Mummies became one.
    MummiesMerged = 7,
    /// A Human became a Zombie.
    Promoted = 8,
    /// A Zombie vanished, together with the ichor under it.
    Dissolved = 9,
    /// A piece became a statue.
    Petrified = 10,
    /// A Fiend left fresh ichor.
    IchorLaid = 11,
    /// Ichor counted down to nothing.
    IchorDried = 12,
}

/// The effects in the order of `nemoroth_effect_kind`.
const EFFECT_KINDS: [EffectKind; 13] = [
    EffectKind::Moved,
    EffectKind::Screamed,
    EffectKind::Pushed,
    EffectKind::PushedOff,
    EffectKind::Engulfed,
    EffectKind::Destroyed,
    EffectKind::MummyLeft,
    EffectKind::MummiesMerged,
    EffectKind::Promoted,
    EffectKind::Dissolved,
    EffectKind::Petrified,
    EffectKind::IchorLaid,
    EffectKind::IchorDried,
];

/// One thing that a turn does.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_effect {
    /// The square, and the piece as it was just before; for ichor, of NEMOROTH_KIND_NONE.
    pub piece: nemoroth_piece,
    /// A nemoroth_effect_kind.
    pub kind: u8,
    /// Where a moved or pushed piece goes, or NEMOROTH_NO_SQUARE.
    pub to: u8,
    /// 0.
    pub reserved: u16,
}

/// Moves as a struct holds them, and how many there are.
pub(crate) fn move_array(moves: &[Move]) -> ([nemoroth_move; NEMOROTH_MAX_MOVES], usize) {
    let array = std::array::from_fn(|index| moves.get(index).map_or(NEMOROTH_NO_MOVE, move_number));
    (array, moves.len().min(NEMOROTH_MAX_MOVES))
}

pub(crate) fn move_number(mv: &Move) -> nemoroth_move {
    mv.to_bits().into()
}

pub(crate) fn read_move(number: nemoroth_move) -> Outcome<Move> {
    in_range(u16::try_from(number).ok().and_then(Move::from_bits), "a move")
}

/// The square of the piece that moves or screams; NEMOROTH_NO_SQUARE for what is no move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_move_from(mv: nemoroth_move) -> u32 {
    square_number(read_move(mv).ok().map(Move::from)).into()
}

/// The destination, which for a scream is the Go Away's own square; NEMOROTH_NO_SQUARE for what is
/// no move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_move_to(mv: nemoroth_move) -> u32 {
    square_number(read_move(mv).ok().map(Move::to)).into()
}

/// The nemoroth_kind of the piece that moves or screams; NEMOROTH_KIND_NONE for what is no move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_move_kind(mv: nemoroth_move) -> u32 {
    read_move(mv).map_or(nemoroth_kind::None as u32, |mv| mv.kind() as u32)
}

/// The coordinate form: "e1d3", "b1b1" for a scream, "c3d4h" off a crowded square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_move_text(
    mv: nemoroth_move,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&read_move(mv)?.to_string()))
}

/// Plays a move. If it is illegal, the error says why.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_play(
    game: Option<&mut nemoroth_game>,
    mv: nemoroth_move,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || Ok(need(game)?.0.play(read_move(mv)?)?))
}

/// Takes back the last move, and stores it in `undone` unless that is NULL. With no move to take
/// back, the status is NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_undo(
    game: Option<&mut nemoroth_game>,
    undone: Option<&mut MaybeUninit<nemoroth_move>>,
) -> nemoroth_status {
    guard(|| {
        let mv = need(game)?.0.undo().ok_or(nemoroth_status::NotFound)?;
        if let Some(undone) = undone {
            undone.write(move_number(&mv));
        }
        Ok(())
    })
}

/// The moves played, from the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_moves(
    game: Option<&nemoroth_game>,
    buffer: *mut nemoroth_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.fill(need(game)?.0.moves().iter().map(move_number)))
}

/// The legal moves, in no particular order; none if the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_legal_moves(
    game: Option<&nemoroth_game>,
    buffer: *mut nemoroth_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.fill(need(game)?.0.legal_moves().iter().map(move_number)))
}

/// The legal move between two squares, or in the error why there is none. A scream has `from` equal
/// to `to`. `kind` may be NEMOROTH_KIND_NONE unless several pieces of a crowd could make the move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_find_move(
    game: Option<&nemoroth_game>,
    from: u32,
    to: u32,
    kind: u32,
    mv: Option<&mut MaybeUninit<nemoroth_move>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let kind = (kind != nemoroth_kind::None as u32).then(|| read_kind(kind)).transpose()?;
        put(mv, move_number(&need(game)?.0.find_move(read_square(from)?, read_square(to)?, kind)?))
    })
}

/// The legal move that a text names, in coordinate, algebraic or long form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_parse_move(
    game: Option<&nemoroth_game>,
    text: *const c_char,
    mv: Option<&mut MaybeUninit<nemoroth_move>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let text = unsafe { read_text(text) }?;
        put(mv, move_number(&need(game)?.0.parse_move(text)?))
    })
}

/// A move in algebraic form, such as "Gd4+". An illegal move comes out in coordinate form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_algebraic(
    game: Option<&nemoroth_game>,
    mv: nemoroth_move,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(game)?.0.algebraic(read_move(mv)?)))
}

/// Moves that follow the current position, numbered: "2... Gd4+ 3. Ha3". The text stops before an
/// illegal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_algebraic_line(
    game: Option<&nemoroth_game>,
    moves: *const nemoroth_move,
    move_count: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        // SAFETY: the caller's list has this length.
        let moves = unsafe { read_moves(moves, move_count) }?;
        buffer.print(&need(game)?.0.algebraic_line(&moves))
    })
}

/// What a move would do if it were played now, in the order of the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_effects(
    game: Option<&nemoroth_game>,
    mv: nemoroth_move,
    buffer: *mut nemoroth_effect,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    reporting(error, || {
        let effects = need(game)?.0.position().effects(read_move(mv)?)?;
        buffer.fill(effects.iter().map(|effect| nemoroth_effect {
            piece: nemoroth_piece::new(effect.square, effect.piece),
            kind: EFFECT_KINDS.iter().take_while(|&&kind| kind != effect.kind).count() as u8,
            to: square_number(effect.to),
            reserved: 0,
        }))
    })
}

/// The list of nemoroth_game_effects in words, one sentence to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_effects_text(
    game: Option<&nemoroth_game>,
    mv: nemoroth_move,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        let effects = need(game)?.0.position().effects(read_move(mv)?)?;
        buffer.print(&effects.iter().map(Effect::to_string).collect::<Vec<_>>().join("\n"))
    })
}

/// # Safety
/// `moves` is NULL or points to `count` moves.
pub(crate) unsafe fn read_moves(moves: *const nemoroth_move, count: usize) -> Outcome<Vec<Move>> {
    // SAFETY: by this function's contract.
    unsafe { read_list(moves, count) }?.iter().copied().map(read_move).collect()
}
