//! Making games, and playing through them.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_core::{Ending, Game, Position, Setup, Square};

use crate::boundary::{
    Buffer, Growing, guard, hand_over, need, read_list, read_struct, read_text, reporting,
    write_struct,
};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::pieces::{color_number, nemoroth_piece, read_color};
use crate::rules::read_rules;

/// A game: a position with its history.
#[derive(Clone, Debug)]
pub struct nemoroth_game(pub(crate) Game);

/// A position as a board editor holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_setup {
    /// sizeof(nemoroth_setup)
    pub size: usize,
    /// The pieces, in any order.
    pub pieces: *const nemoroth_piece,
    /// How many there are.
    pub piece_count: usize,
    /// Each square's ichor count, from 0 to 10.
    pub ichor: [u8; 64],
    /// The nemoroth_color of the side to move.
    pub turn: u32,
    /// The move number; 0 means 1.
    pub move_number: u32,
    /// The bits of the rule options, as from nemoroth_rules_parse.
    pub rules: u64,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers and raw pointers.
unsafe impl Growing for nemoroth_setup {}

/// How a game ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_ending {
    /// It goes on.
    None = 0,
    /// The loser has a compelled piece and no legal turn.
    Checkmate = 1,
    /// The loser has no compelled piece and no legal turn.
    Stalemate = 2,
}

/// Where a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_state {
    /// sizeof(nemoroth_state), set by you.
    pub size: usize,
    /// The nemoroth_color of the side to move.
    pub turn: u32,
    /// The move number, which rises after Black's turn.
    pub move_number: u32,
    /// The bits of the rule options, as from nemoroth_rules_parse.
    pub rules: u32,
    /// The number of moves played, which is also how many can be undone.
    pub plies: u32,
    /// The nemoroth_color of the winner. There are no draws.
    pub winner: u32,
    /// A nemoroth_ending.
    pub ending: u32,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers and raw pointers.
unsafe impl Growing for nemoroth_state {}

/// Makes a game from a FEN, or from the starting position if `fen` is NULL. The options whose
/// bits are in `rules` are added to the FEN's own options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_new(
    fen: *const c_char,
    rules: u32,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let mut start = Position::default();
        if !fen.is_null() {
            // SAFETY: the caller's text ends in a NUL.
            let fen = unsafe { read_text(fen) }?;
            start = fen.parse()?;
        }
        let start = start.try_with_rules(start.rules() | read_rules(rules)?)?;
        hand_over(game, nemoroth_game(Game::new(start)))
    })
}

/// Makes a game from a setup. The error names every fault of one that is no valid position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_from_setup(
    setup: *const nemoroth_setup,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        need((!setup.is_null()).then_some(()))?;
        // SAFETY: the caller's struct has its stated size, and its list its stated length.
        let (given, pieces) = unsafe {
            let given = read_struct(setup)?;
            (given, read_list(given.pieces, given.piece_count)?)
        };
        let mut setup = Setup::default();
        setup.pieces = pieces.iter().map(|piece| piece.read()).collect::<Result<_, _>>()?;
        setup.ichor = Square::all().zip(given.ichor).filter(|&(_, count)| count > 0).collect();
        setup.turn = read_color(given.turn)?;
        setup.move_number = given.move_number.max(1);
        setup.rules = read_rules(given.rules)?;
        hand_over(game, nemoroth_game(Game::new(Position::from_setup(&setup)?)))
    })
}

/// Copies a game with its history.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_copy(
    game: Option<&nemoroth_game>,
    copy: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| hand_over(copy, need(game)?.clone()))
}

/// Releases a game.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_free(game: Option<Box<nemoroth_game>>) {
    drop(game);
}

/// The side to move, the rules, the length of the game and its outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_state(
    game: Option<&nemoroth_game>,
    state: *mut nemoroth_state,
) -> nemoroth_status {
    guard(|| {
        let game = &need(game)?.0;
        let position = game.position();
        let outcome = game.outcome();
        let value = nemoroth_state {
            size: 0,
            turn: position.turn() as u32,
            move_number: position.move_number(),
            rules: position.rules().bits(),
            plies: game.moves().len() as u32,
            winner: color_number(outcome.map(|outcome| outcome.winner)).into(),
            ending: match outcome.map(|outcome| outcome.ending) {
                None => nemoroth_ending::None,
                Some(Ending::Stalemate) => nemoroth_ending::Stalemate,
                Some(_) => nemoroth_ending::Checkmate,
            } as u32,
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(state, value) }
    })
}

/// The FEN of the position that the game started from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_start_fen(
    game: Option<&nemoroth_game>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(game)?.0.start().to_string()))
}
