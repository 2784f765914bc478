//! One game as numbers, for machine learning.

use std::mem::MaybeUninit;

use nemoroth_core::learning::{MOVE_INDICES, PLANES};
use nemoroth_core::{Game, Position};

use crate::boundary::{Buffer, guard, hand_over, in_range, need, put};
use crate::error::nemoroth_status;
use crate::game::nemoroth_game;
use crate::moves::{move_number, nemoroth_move, read_move};
use crate::pieces::read_color;

/// The planes of a position. Each has a byte for each of the 64 squares.
pub const NEMOROTH_PLANES: usize = 32;
/// The indices of moves, and so the bytes of a mask.
pub const NEMOROTH_MOVE_INDICES: usize = 4224;
const _: () = assert!(NEMOROTH_PLANES == PLANES && NEMOROTH_MOVE_INDICES == MOVE_INDICES);

/// A mirror image.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_mirror {
    /// The a-file and the h-file are exchanged.
    Files = 0,
    /// The ranks are turned over, and the colours and the side to move are exchanged.
    Sides = 1,
}

/// The position from the side to move, as NEMOROTH_PLANES * 64 bytes. The manual's page on learning
/// has the layout, which is fixed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_planes(
    game: Option<&nemoroth_game>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.copy(need(game)?.0.planes().as_flattened()))
}

/// As nemoroth_game_planes, with the nemoroth_color `viewer` in the mover's place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_planes_for(
    game: Option<&nemoroth_game>,
    viewer: u32,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.copy(need(game)?.0.planes_for(read_color(viewer)?).as_flattened()))
}

/// NEMOROTH_MOVE_INDICES bytes: 1 at the index of each legal move, and 0 elsewhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_game_legal_mask(
    game: Option<&nemoroth_game>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity, and a `bool` is a byte.
    let buffer = unsafe { Buffer::new(buffer.cast::<bool>(), capacity, count) };
    guard(|| buffer.copy(&need(game)?.0.legal_mask()))
}

/// The fixed index of a move of the side to move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_move_index(
    game: Option<&nemoroth_game>,
    mv: nemoroth_move,
    index: Option<&mut MaybeUninit<u32>>,
) -> nemoroth_status {
    guard(|| {
        let found = need(game)?.0.position().move_index(read_move(mv)?);
        put(index, in_range(found, "the move")? as u32)
    })
}

/// The move with this index, which need not be legal.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_move_at(
    game: Option<&nemoroth_game>,
    index: u32,
    mv: Option<&mut MaybeUninit<nemoroth_move>>,
) -> nemoroth_status {
    guard(|| {
        let found = need(game)?.0.position().move_at(index as usize);
        put(mv, move_number(&in_range(found, "the index of the move")?))
    })
}

/// A hash of the current position with its rules. It may change between releases.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_key(
    game: Option<&nemoroth_game>,
    key: Option<&mut MaybeUninit<u64>>,
) -> nemoroth_status {
    guard(|| put(key, need(game)?.0.position().key()))
}

/// How often the game has had its current position, this time included: 1 or 2.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_occurrences(
    game: Option<&nemoroth_game>,
    count: Option<&mut MaybeUninit<u32>>,
) -> nemoroth_status {
    guard(|| {
        let game = &need(game)?.0;
        put(count, game.occurrences(game.position()).into())
    })
}

/// Makes a game with no history from a mirror image of the current position. `mirror` is a
/// nemoroth_mirror. Under the option clockwise, a scream may have other effects there.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_game_mirror(
    game: Option<&nemoroth_game>,
    mirror: u32,
    image: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| {
        let mirrors = [Position::with_files_mirrored, Position::with_sides_mirrored];
        let position =
            in_range(mirrors.get(mirror as usize), "the mirror")?(need(game)?.0.position());
        hand_over(image, nemoroth_game(Game::new(position)))
    })
}
