//! Many games, stepped together.

use std::mem::MaybeUninit;

use nemoroth_core::Game;
use nemoroth_core::learning::{Batch, BatchError, MOVE_INDICES, PLANES, Step};

use crate::boundary::{Outcome, guard, hand_over, in_range, need, read_list, reporting};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;

/// Games that each get a move in one call, and start again when they end.
#[derive(Debug)]
pub struct nemoroth_batch(Batch);

/// What a move did to its game in a batch.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_step {
    /// The game goes on.
    Continues = 0,
    /// The move won, and a new game has begun.
    Won = 1,
    /// The game reached its limit on plies, and a new one has begun.
    CutOff = 2,
}

impl From<BatchError> for nemoroth_error {
    fn from(error: BatchError) -> Self {
        match &error {
            BatchError::Illegal { cause, .. } => Self::from(cause.clone()).reworded(error),
            BatchError::GameOver => Self::new(nemoroth_status::InvalidPosition, error),
            _ => Self::new(nemoroth_status::OutOfRange, error),
        }
    }
}

/// Makes `count` games from the current position of `start`, each to be cut off after `max_plies`.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_batch_new(
    start: Option<&nemoroth_game>,
    count: usize,
    max_plies: u32,
    batch: Option<&mut MaybeUninit<*mut nemoroth_batch>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let made = Batch::new(*need(start)?.0.position(), count, max_plies as usize)?;
        hand_over(batch, nemoroth_batch(made))
    })
}

/// Writes what nemoroth_game_planes and nemoroth_game_legal_mask would, for one game after another.
/// `count` is the number of games, for all of which both arrays have room. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_batch_observe(
    batch: Option<&nemoroth_batch>,
    count: usize,
    planes: *mut u8,
    masks: *mut u8,
) -> nemoroth_status {
    // SAFETY: the caller's arrays have room for `count` games.
    guard(|| unsafe { observe(need(batch)?.0.games().iter(), count, planes, masks) })
}

/// As nemoroth_batch_observe, for the games as the last step left them, before any started again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_batch_observe_final(
    batch: Option<&nemoroth_batch>,
    count: usize,
    planes: *mut u8,
    masks: *mut u8,
) -> nemoroth_status {
    // SAFETY: the caller's arrays have room for `count` games.
    guard(|| unsafe { observe(need(batch)?.0.final_games(), count, planes, masks) })
}

/// Starts every game again.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_batch_reset(batch: Option<&mut nemoroth_batch>) -> nemoroth_status {
    guard(|| {
        need(batch)?.0.reset();
        Ok(())
    })
}

/// Plays in each game the move with its index, writes a nemoroth_step for each, and then does as
/// nemoroth_batch_observe. `steps` may be NULL too. If any move is illegal, no game changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_batch_step(
    batch: Option<&mut nemoroth_batch>,
    indices: *const u32,
    count: usize,
    steps: *mut u8,
    planes: *mut u8,
    masks: *mut u8,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let batch = &mut need(batch)?.0;
        // SAFETY: the caller's list has its stated length.
        let indices = unsafe { read_list(indices, count) }?;
        let done = batch.step(&Vec::from_iter(indices.iter().map(|&index| index as usize)))?;
        for (game, step) in done.into_iter().enumerate().filter(|_| !steps.is_null()) {
            let step = match step {
                Step::Continues => nemoroth_step::Continues,
                Step::Won => nemoroth_step::Won,
                _ => nemoroth_step::CutOff,
            };
            // SAFETY: there was an index for each game, so the caller's array has room for each.
            unsafe { steps.add(game).write(step as u8) };
        }
        // SAFETY: the caller's arrays have room for `count` games.
        unsafe { observe(batch.games().iter(), count, planes, masks) }
    })
}

/// # Safety
/// Each array is NULL, or has room for `count` games.
unsafe fn observe<'a>(
    games: impl ExactSizeIterator<Item = &'a Game>,
    count: usize,
    planes: *mut u8,
    masks: *mut u8,
) -> Outcome {
    in_range((count == games.len()).then_some(()), "the number of games")?;
    let planes = planes.cast::<[[u8; 64]; PLANES]>();
    let masks = masks.cast::<[bool; MOVE_INDICES]>();
    for (index, game) in games.enumerate() {
        if !planes.is_null() {
            // SAFETY: by this function's contract, and bytes need no alignment.
            unsafe { planes.add(index).write(game.planes()) };
        }
        if !masks.is_null() {
            // SAFETY: as above.
            unsafe { masks.add(index).write(game.legal_mask()) };
        }
    }
    Ok(())
}

/// Copies one of the games, counted from 0.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_batch_game(
    batch: Option<&nemoroth_batch>,
    index: usize,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| {
        let found = in_range(need(batch)?.0.games().get(index), "the number of the game")?;
        hand_over(game, nemoroth_game(found.clone()))
    })
}

/// Copies one of the games as the last step left it, before it started again if it had ended.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_batch_final_game(
    batch: Option<&nemoroth_batch>,
    index: usize,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| {
        let found = in_range(need(batch)?.0.final_games().nth(index), "the number of the game")?;
        hand_over(game, nemoroth_game(found.clone()))
    })
}

/// Releases a batch.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_batch_free(batch: Option<Box<nemoroth_batch>>) {
    drop(batch);
}
