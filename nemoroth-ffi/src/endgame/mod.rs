//! The king endings of chess and fairy chess. Positions cross the boundary as FEN.

pub mod article;
pub mod file;
pub mod limit;
pub mod material;
pub mod piece;
pub mod probe;
pub mod table;
pub mod tablebase;
pub mod work;

use libc::c_char;
use nemoroth_endgame::{Legend, Position, Variant};

use crate::boundary::{Outcome, read_text};
use crate::error::{nemoroth_error, nemoroth_status};

/// # Safety
/// `fen` is NULL or ends in a NUL.
unsafe fn read_position(fen: *const c_char, variant: &Variant) -> Outcome<Position> {
    // SAFETY: by this function's contract.
    let position = variant.position(unsafe { read_text(fen) }?);
    position.map_err(|error| nemoroth_error::new(nemoroth_status::InvalidPosition, error))
}

/// # Safety
/// `definitions` is NULL, for orthodox chess, or ends in a NUL.
unsafe fn read_legend(definitions: *const c_char) -> Outcome<Legend> {
    let mut legend = Legend::default();
    if !definitions.is_null() {
        // SAFETY: by this function's contract.
        legend.read(unsafe { read_text(definitions) }?)?;
    }
    Ok(legend)
}
