//! A piece as the set of its moves.

mod betza;
mod click;
mod directions;
mod disputes;
mod legs;
mod list;
mod names;
mod offset;
mod picture;
mod side;
mod special;
mod stride;
mod write;

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

pub use click::{Click, Symmetry, Tool};
pub use list::Armies;
pub(crate) use list::{MAX_PIECES, split_outside_brackets};

pub use picture::{Mode, Picture, Ray, SpecialKind};
pub use special::{Landing, Special};
pub use stride::Stride;

use crate::board::Offset;
use crate::error::{Error, quoted};

const PAWN: &str = "P";
/// A pawn's moves, but for its double step and en passant.
const PAWN_STEPS: &str = "fmWfcF";

/// One way of getting somewhere. A rider has one for each distance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leap {
    pub(crate) to: Offset,
    /// The squares that must be empty, in order.
    pub(crate) path: Vec<Offset>,
    /// The square that a hopper needs a man on.
    pub(crate) screen: Option<Offset>,
    /// Whether it captures; otherwise it moves to an empty square. Most moves have a leap of each.
    pub(crate) captures: bool,
}

/// A chess or fairy piece, read from Betza notation or a well-known name. It displays in Betza
/// notation. Pieces that move alike are equal.
///
/// ```
/// use nemoroth_endgame::Piece;
///
/// assert_eq!("archbishop".parse::<Piece>()?, "NB".parse()?);
/// assert_eq!("gryphon".parse::<Piece>()?, "[F?R]".parse()?);
/// assert!("zB".parse::<Piece>().unwrap_err().to_string().contains("crooked"));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    betza: String,
    /// The name that it was read from, if any.
    given_name: Option<&'static str>,
    strides: BTreeSet<Stride>,
    specials: Vec<Special>,
    pub(crate) leaps: BTreeSet<Leap>,
}

impl Piece {
    /// Reads the pieces beside a king: one, several such as `B N` or `bishop, knight`, or those in
    /// the name of an ending against a bare king, in either case.
    ///
    /// ```
    /// use nemoroth_endgame::Piece;
    ///
    /// assert_eq!(Piece::list("KBNK")?, ["bishop".parse()?, "knight".parse()?]);
    /// assert_eq!(Piece::list("KN")?, ["centaur".parse()?]);
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn list(text: &str) -> Result<Vec<Piece>, Error> {
        list::without_king(text)
    }

    /// The piece that makes these strides. It displays in the usual notation if it has a name.
    ///
    /// ```
    /// use nemoroth_endgame::{Piece, Stride};
    ///
    /// let forward = Stride::new((0, 1), 3, false);
    /// let strides = "N".parse::<Piece>()?.strides().chain([forward]).collect::<Vec<_>>();
    /// assert_eq!(Piece::from_strides(&strides)?.to_string(), "fmR3N");
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn from_strides(strides: &[Stride]) -> Result<Piece, Error> {
        Piece::from_parts(strides, &[])
    }

    /// As [`from_strides`](Piece::from_strides), with some [`specials`](Piece::specials) as well.
    ///
    /// ```
    /// use nemoroth_endgame::Piece;
    ///
    /// let knight: Piece = "N".parse()?;
    /// let grasshopper: Piece = "gQ".parse()?;
    /// let strides: Vec<_> = knight.strides().collect();
    /// assert_eq!(Piece::from_parts(&strides, grasshopper.specials())?.to_string(), "NgQ");
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn from_parts(strides: &[Stride], specials: &[Special]) -> Result<Piece, Error> {
        let mut betza = write::notation(strides)?;
        betza.extend(specials.iter().map(|special| special.betza.as_str()));
        if betza.is_empty() {
            return Err(Error::Piece("a piece needs at least one move".to_owned()));
        }
        let piece = Piece::from_betza(&betza)?;
        match names::entry_of(&piece) {
            Some(entry) => Piece::from_betza(entry.betza),
            None => Ok(piece),
        }
    }

    /// The piece's ways of moving and of capturing, but for hops and moves of several legs.
    pub fn strides(&self) -> impl Iterator<Item = Stride> + Clone {
        self.strides.iter().copied()
    }

    /// The piece's hops and moves of several legs, in the order of its notation.
    pub fn specials(&self) -> &[Special] {
        &self.specials
    }

    /// Whether it is the pawn of chess, which has a double step, captures en passant and promotes.
    pub fn is_pawn(&self) -> bool {
        self.betza == PAWN
    }

    /// A remark for the user if the piece's name or notation means another piece elsewhere, as in
    /// XBoard or Fairy-Stockfish. It gives the reading here, in agreed notation or in words.
    pub fn note(&self) -> Option<String> {
        if let Some(name) = self.given_name {
            return names::remark(name).map(str::to_owned);
        }
        let is_army =
            |word: &str| !word.is_empty() && word.chars().all(|letter| "QRBN".contains(letter));
        if let Some((one, other)) = self.betza.split_once('v')
            && is_army(one)
            && is_army(other)
        {
            return Some(format!(
                "{self} is one piece in Betza notation; the ending with a defender is K{one}vK{other}"
            ));
        }
        let remarks = disputes::remarks(self, &betza::parse(&self.betza).ok()?.terms);
        (!remarks.is_empty()).then(|| remarks.join(". "))
    }

    fn from_betza(text: &str) -> Result<Piece, Error> {
        let is_pawn = text.eq_ignore_ascii_case(PAWN);
        let betza::Reading { strides, specials, .. } =
            betza::parse(if is_pawn { PAWN_STEPS } else { text })?;
        let special = specials.iter().flat_map(|special| special.leaps.iter().cloned());
        let leaps = strides.iter().flat_map(Stride::leaps).chain(special).collect();
        let betza = if is_pawn { PAWN } else { text }.to_owned();
        Ok(Piece { betza, given_name: None, strides, specials, leaps })
    }

    /// The piece of a letter that chess has.
    pub(crate) fn orthodox(letter: char) -> Piece {
        Piece::from_betza(&letter.to_string()).expect("the letters of chess are Betza notation")
    }

    /// Whether no move of the piece changes the colour of its square.
    pub(crate) fn is_color_bound(&self) -> bool {
        self.leaps.iter().all(|leap| leap.captures || (leap.to.0 + leap.to.1) % 2 == 0)
    }

    /// Whether the piece moves the same after the board is turned or mirrored so.
    pub(crate) fn is_unchanged_by(&self, transform: impl Fn(Offset) -> Offset) -> bool {
        self.leaps.iter().all(|leap| {
            let path = leap.path.iter().copied().map(&transform).collect();
            self.leaps.contains(&Leap {
                to: transform(leap.to),
                path,
                screen: leap.screen.map(&transform),
                captures: leap.captures,
            })
        })
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Piece, Error> {
        let text = text.trim();
        if let Some(piece) = Piece::named(text) {
            return Ok(piece);
        }
        if let Some(meanings) = names::meanings(text) {
            return Err(Error::Piece(format!(
                "{} names several pieces, so give the one that you mean: {meanings}",
                quoted(text)
            )));
        }
        if list::is_ending(text) {
            let Armies { white, black } = list::ending(text)?;
            let pieces: Vec<_> = white.iter().chain(&black).map(Piece::to_string).collect();
            return Err(Error::Piece(format!(
                "{} is the name of an ending, not of a piece; beside the kings it has {}",
                quoted(text),
                if pieces.is_empty() { "nothing".to_owned() } else { pieces.join(" and ") }
            )));
        }
        Piece::from_betza(text)
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Piece) -> bool {
        self.is_pawn() == other.is_pawn() && self.leaps == other.leaps
    }
}

impl Eq for Piece {}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.betza)
    }
}
