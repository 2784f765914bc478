//! Reading the pieces of an ending: a list such as `B N` or `Q vs R`, or a name such as `KBNK`.

use std::fmt;
use std::str::FromStr;

use super::Piece;
use super::side::{LetterK, Side, is_king_with_men};
use crate::error::{Error, quoted};

/// The most pieces and pawns of both sides together that a table takes.
pub(crate) const MAX_PIECES: usize = 3;

/// Room for three pieces of the longest notation.
const LONGEST: usize = 900;

/// Each side's pieces beside its king. As text it is `B N`, `Q vs R`,
/// `king and two bishops vs knight`, or the name of an ending, such as `KRKP`, in either case.
///
/// ```
/// use nemoroth_endgame::Armies;
///
/// assert_eq!("KBBvKN".parse::<Armies>()?, "bishop, bishop vs knight".parse()?);
/// assert_eq!("krkp".parse::<Armies>()?.to_string(), "R vs P");
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Armies {
    /// White's.
    pub white: Vec<Piece>,
    /// Black's.
    pub black: Vec<Piece>,
}

impl Armies {
    /// White's pieces against Black's.
    pub fn new(white: Vec<Piece>, black: Vec<Piece>) -> Armies {
        Armies { white, black }
    }

    /// Reads several texts, each of one or more pieces. Those after a `vs` are Black's.
    ///
    /// Reading stops once there are more pieces than any [`Table`](crate::Table) takes.
    ///
    /// ```
    /// use nemoroth_endgame::Armies;
    ///
    /// assert_eq!(Armies::of_texts(["dragon horse", "vs", "N"])?, "BW vs N".parse()?);
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn of_texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Armies, Error> {
        let mut all = Armies::default();
        let mut is_black = false;
        for text in texts {
            if is_versus(text.trim()) && !is_black {
                is_black = true;
                continue;
            }
            let Armies { white, black } = if is_black {
                Armies::new(Vec::new(), against_bare_king(text)?)
            } else {
                text.parse()?
            };
            all.white.extend(white);
            all.black.extend(black);
            // So many are refused anyway.
            if all.iter().count() > MAX_PIECES {
                break;
            }
        }
        Ok(all)
    }

    /// White's pieces, then Black's.
    pub fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.white.iter().chain(&self.black)
    }
}

impl fmt::Display for Armies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            |army: &[Piece], gap| army.iter().map(Piece::to_string).collect::<Vec<_>>().join(gap);
        f.pad(&match (&self.white[..], &self.black[..]) {
            ([], black) => format!("KvK{}", words(black, "")),
            (white, []) => words(white, " "),
            (white, black) => format!("{} vs {}", words(white, " "), words(black, " ")),
        })
    }
}

impl FromStr for Armies {
    type Err = Error;

    fn from_str(text: &str) -> Result<Armies, Error> {
        check_length(text)?;
        let spelled = spell_signs(text);
        match &sides(&spelled)[..] {
            [side] => one_side(text, side),
            [white, black] if !white.words.is_empty() && !black.words.is_empty() => {
                two_sides(text, white, black)
            }
            _ => Err(refusal(
                text,
                "vs stands once, between White's pieces and Black's, as in Q vs R",
            )),
        }
    }
}

fn spell_signs(text: &str) -> String {
    text.replace(['+', '&'], " and ")
}

fn sides(text: &str) -> Vec<Side<'_>> {
    let words: Vec<_> = split_outside_brackets(text, is_separator).collect();
    words.split(|word| is_versus(word)).map(Side::new).collect()
}

fn one_side(text: &str, side: &Side) -> Result<Armies, Error> {
    let white = match side.words[..] {
        [] => vec![text.parse()?],
        [word] if is_ending(word) => return ending(text),
        [word] if side.has_word_king() => vec![word.parse()?],
        [one, other] if could_be_sides(one, other) => {
            return Err(refusal(
                text,
                &format!(
                    "its words may be two sides or two pieces; write {one}{other} for the ending, or each piece with WF for K"
                ),
            ));
        }
        [_, _, ..] if side.joins_letter_k() => match ending(text) {
            // In `K+RvK`, no space sets the second side apart.
            Ok(armies) if text.contains(['v', 'V']) => return Ok(armies),
            _ => side.pieces(LetterK::King)?,
        },
        // A name may have spaces anywhere, but `F AD` is two pieces and not the Fad.
        _ => side
            .pieces(LetterK::Commoner)
            .or_else(|error| Piece::named(text).map(|piece| vec![piece]).ok_or(error))?,
    };
    Ok(Armies::new(white, Vec::new()))
}

fn two_sides(text: &str, white: &Side, black: &Side) -> Result<Armies, Error> {
    let has_king = |side: &Side| side.has_letter_k() || side.has_word_king();
    let has_letter_k = white.has_letter_k() || black.has_letter_k();
    if has_letter_k && !(has_king(white) && has_king(black)) {
        return Err(refusal(
            text,
            "name both kings, as in KQ vs KR, or neither, as in Q vs R; a commoner is WF",
        ));
    }
    let pieces = |side: &Side| {
        side.pieces(if side.has_letter_k() { LetterK::King } else { LetterK::Commoner })
    };
    Ok(Armies::new(pieces(white)?, pieces(black)?))
}

/// The pieces of a list in which no king belongs, such as a pawn's choices.
pub(super) fn without_king(text: &str) -> Result<Vec<Piece>, Error> {
    let pieces = against_bare_king(text)?;
    match &sides(&spell_signs(text))[..] {
        [side] if side.joins_letter_k() || side.has_word_king() => Err(refusal(
            text,
            "leave out the king here; a piece that moves like one is a commoner, WF",
        )),
        _ => Ok(pieces),
    }
}

fn against_bare_king(text: &str) -> Result<Vec<Piece>, Error> {
    let Armies { white, black } = text.parse()?;
    match (&white[..], &black[..]) {
        ([], []) => Err(refusal(text, "two bare kings have no piece to mate with")),
        ([], _) => Err(refusal(text, "the side with the pieces comes first, as in KRK")),
        (_, []) => Ok(white),
        _ => Err(refusal(text, "both sides have pieces, and here only White's are wanted")),
    }
}

/// Splits a text into words, but never inside a leap such as `(1,4)`.
pub(crate) fn split_outside_brackets(
    text: &str,
    is_gap: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let parts = move |letter| {
        is_inside = letter == '(' || (is_inside && letter != ')');
        !is_inside && is_gap(letter)
    };
    text.split(parts).map(str::trim).filter(|word| !word.is_empty())
}

fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > LONGEST {
        return Err(refusal(text, &format!("its text is limited to {LONGEST} characters")));
    }
    Ok(())
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",+&".contains(letter)
}

fn is_versus(word: &str) -> bool {
    ["v", "vs", "versus", "against"]
        .iter()
        .any(|versus| word.trim_end_matches('.').eq_ignore_ascii_case(versus))
}

/// Whether two words look like the sides of an ending, as `KR K` does. `K` and `KN` are the usual
/// notation of the commoner and the centaur.
fn could_be_sides(one: &str, other: &str) -> bool {
    is_king_with_men(one)
        && is_king_with_men(other)
        && ![one, other].iter().all(|word| ["K", "KN"].contains(word))
}

/// Whether a word has two kings. As Betza notation its second K would add nothing, unless the first
/// has modifiers, as in `mKcK`, or the second a range, as in `KfK2`.
pub(super) fn is_ending(word: &str) -> bool {
    let kings: Vec<_> = word.split(['K', 'k']).collect();
    let [before, _, .., after] = kings[..] else { return false };
    let first_has_modifiers = before.ends_with(char::is_lowercase);
    let last_has_range = after.starts_with(|digit: char| digit.is_ascii_digit());
    let has_legs = word.contains('[');
    let is_knight = word.to_ascii_lowercase().starts_with("knight");
    !(first_has_modifiers || last_has_range || has_legs || is_knight)
}

/// The pieces in a name such as `KBNK`, `KQvK` or `K+R vs K`.
pub(super) fn ending(text: &str) -> Result<Armies, Error> {
    check_length(text)?;
    let refuse = |cause: &str| Err(refusal(text, cause));
    let mut letters = text.to_ascii_uppercase();
    letters.retain(|letter| !is_separator(letter) && !"-_.".contains(letter));
    let Some((white, black)) = letters.strip_prefix('K').and_then(|rest| rest.split_once('K'))
    else {
        return refuse("each side begins with its king, as in KBNK");
    };
    let white = ["VERSUS", "AGAINST", "VS", "V"]
        .iter()
        .find_map(|end| white.strip_suffix(end))
        .unwrap_or(white);
    if white.chars().chain(black.chars()).any(|letter| !"QRBNP".contains(letter)) {
        return refuse(
            "its letters beside the two kings are Q, R, B, N and P; give other pieces apart, by name or in Betza notation",
        );
    }
    let [white, black] = [white, black].map(|army| army.chars().map(Piece::orthodox).collect());
    Ok(Armies { white, black })
}

fn refusal(text: &str, cause: &str) -> Error {
    Error::Piece(format!("cannot take the ending {}: {cause}", quoted(text.trim())))
}
