//! What the letters of a FEN stand for.

use crate::Piece;
use crate::error::{Error, quoted};
use crate::piece::split_outside_brackets;

const ORTHODOX: [char; 5] = ['Q', 'R', 'B', 'N', 'P'];

/// The fairy pieces that letters stand for, in either case. Other letters keep their chess meaning,
/// so the default is orthodox chess.
///
/// ```
/// let mut legend = nemoroth_endgame::Legend::default();
/// legend.read("A=archbishop")?;
/// assert_eq!(legend.piece('a')?.to_string(), "BN");
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    fairies: Vec<Lettered>,
}

/// A piece, and its letter in upper case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lettered {
    pub(crate) letter: char,
    pub(crate) piece: Piece,
}

impl Legend {
    /// Gives a letter to a piece. K is taken, and no letter can mean two pieces.
    pub fn define(&mut self, letter: char, piece: Piece) -> Result<(), Error> {
        let letter = letter.to_ascii_uppercase();
        if !letter.is_ascii_uppercase() || letter == 'K' {
            return Err(Error::Piece(format!(
                "a piece needs a letter other than K, not {letter:?}"
            )));
        }
        if piece.is_pawn() && letter != 'P' {
            return Err(Error::Piece(format!("a pawn's letter is P, not {letter}")));
        }
        match self.fairy(letter) {
            Some(known) if *known != piece => {
                return Err(Error::Piece(format!(
                    "{letter} is defined as both {known} and {piece}"
                )));
            }
            None if orthodox(letter).as_ref() != Some(&piece) => {
                self.fairies.push(Lettered { letter, piece })
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads definitions such as `A=BN` or `C=champion`, separated by commas.
    pub fn read(&mut self, definitions: &str) -> Result<(), Error> {
        for definition in split_outside_brackets(definitions, |letter| letter == ',') {
            let refusal =
                || Error::Piece(format!("{} is not a definition such as A=BN", quoted(definition)));
            let (letter, piece) = definition.split_once('=').ok_or_else(refusal)?;
            let letter = letter.trim().parse().map_err(|_| refusal())?;
            self.define(letter, piece.parse()?)?;
        }
        Ok(())
    }

    /// The piece that a letter stands for, the kings aside.
    pub fn piece(&self, letter: char) -> Result<Piece, Error> {
        let letter = letter.to_ascii_uppercase();
        self.fairy(letter).cloned().or_else(|| orthodox(letter)).ok_or_else(|| undefined(letter))
    }

    /// The letters that have been defined, in upper case, with their pieces.
    pub fn fairies(&self) -> impl Iterator<Item = (char, &Piece)> {
        self.fairies.iter().map(|fairy| (fairy.letter, &fairy.piece))
    }

    pub(crate) fn fairy(&self, letter: char) -> Option<&Piece> {
        self.fairies.iter().find(|fairy| fairy.letter == letter).map(|fairy| &fairy.piece)
    }

    /// The piece's letter, after giving it one if need be: its name's initial where that is free,
    /// and otherwise the first free one of X, Y, Z, A and so on. A [`Table`](crate::Table) letters
    /// its pieces so. If all 24 letters are taken the result is X, which keeps its meaning.
    ///
    /// ```
    /// let mut legend = nemoroth_endgame::Legend::default();
    /// assert_eq!(legend.letter_for(&"archbishop".parse()?), 'A');
    /// assert_eq!(legend.letter_for(&"amazon".parse()?), 'X');
    /// assert_eq!(legend.letter_for(&"rook".parse()?), 'R');
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn letter_for(&mut self, piece: &Piece) -> char {
        if let Some(letter) = ('A'..='Z').find(|&letter| self.piece(letter).as_ref() == Ok(piece)) {
            return letter;
        }
        let initials = piece.initial().into_iter();
        let free = |&letter: &char| !"KP".contains(letter) && self.piece(letter).is_err();
        let letter = initials.chain('X'..='Z').chain('A'..='W').find(free).unwrap_or('X');
        self.fairies.push(Lettered { letter, piece: piece.clone() });
        letter
    }
}

fn orthodox(letter: char) -> Option<Piece> {
    ORTHODOX.contains(&letter).then(|| Piece::orthodox(letter))
}

pub(crate) fn undefined(letter: char) -> Error {
    Error::Piece(format!("the letter {letter} stands for no piece; define it, as in {letter}=BN"))
}
