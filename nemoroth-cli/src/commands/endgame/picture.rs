//! Printing a picture of each fairy piece's moves, so that a misread piece shows at once.

use std::io;

use nemoroth_endgame::{Legend, Table};

use crate::output::say;

/// Prints the table's fairy pieces, each with a blank line after it.
pub fn of_table(table: &Table) -> io::Result<()> {
    let men = table.pieces().chain(table.defenders()).chain(table.promotions());
    let letters: Vec<char> = men.map(|(letter, _)| letter).collect();
    of_letters(table.legend(), &letters)?;
    let variant = table.variant();
    for (letter, king) in [('K', &variant.white_king), ('k', &variant.black_king)] {
        if let Some(king) = king {
            say!("{}", king.picture().to_text(letter))?;
        }
    }
    Ok(())
}

/// Prints the fairy pieces that have one of these upper-case letters.
pub fn of_letters(legend: &Legend, letters: &[char]) -> io::Result<()> {
    let mut shown = legend.fairies().filter(|(letter, _)| letters.contains(letter));
    shown.try_for_each(|(letter, piece)| say!("{}", piece.picture().to_text(letter)))
}
