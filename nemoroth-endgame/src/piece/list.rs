//! Reading the pieces of an ending: a list such as `B N` or `Q vs R`, or a name such as `KBNK`.

use std::fmt;
use std::str::FromStr;

use super::{Piece, names};
use crate::error::{Error, quoted};

/// The most pieces and pawns of both sides together that a table takes.
pub(crate) const MAX_PIECES: usize = 3;

/// Room for three pieces of the longest notation.
const LONGEST: usize = 900;

/// Each side's pieces beside its king. As text it is `B N`, `Q vs R`,
/// `queen vs rook`, or the name of an ending, such as `KRKP`, in either case.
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
            let Armies { white, black } =
                if is_black { Armies::new(Vec::new(), Piece::list(text)?) } else { text.parse()? };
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
        let words: Vec<_> = split_outside_brackets(text, is_separator).collect();
        let sides: Vec<_> = words.split(|word| is_versus(word)).collect();
        let alone = |white| Armies::new(white, Vec::new());
        match sides[..] {
            [[]] => Ok(alone(vec![text.parse()?])),
            [[one, other]] if could_be_sides(one, other) => Err(refusal(
                text,
                &format!(
                    "its words may be two sides or two pieces; write {one}{other} for the ending, or each piece with WF for K"
                ),
            )),
            // A name may have spaces anywhere, but `F AD` is two pieces and not the Fad.
            [[_, _, ..]] => each_word(&words)
                .or_else(|error| Ok(vec![Piece::named(text).ok_or(error)?]))
                .map(alone),
            [_] if is_ending(&words.concat()) => ending(text),
            [_] => each_word(&words).map(alone),
            [[one, ..], [other, ..]] if is_side(one) && is_side(other) => ending(text),
            [[one, ..], [other, ..]] if is_side(one) || is_side(other) => Err(refusal(
                text,
                "name both kings, as in KQ vs KR, or neither, as in Q vs R; a commoner is WF",
            )),
            [white @ [_, ..], black @ [_, ..]] => {
                Ok(Armies::new(each_word(white)?, each_word(black)?))
            }
            _ => Err(refusal(
                text,
                "vs stands once, between White's pieces and Black's, as in Q vs R",
            )),
        }
    }
}

pub(super) fn against_bare_king(text: &str) -> Result<Vec<Piece>, Error> {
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
    letter.is_whitespace() || ",+".contains(letter)
}

fn is_versus(word: &str) -> bool {
    ["v", "vs", "versus", "against"]
        .iter()
        .any(|versus| word.trim_end_matches('.').eq_ignore_ascii_case(versus))
}

/// Whether a word is a king with chess pieces, as `KR` is.
fn is_side(word: &str) -> bool {
    let letters = word.to_ascii_uppercase();
    letters.strip_prefix('K').is_some_and(|rest| rest.chars().all(|one| "QRBNP".contains(one)))
}

/// Whether two words look like the sides of an ending, as `KR K` does. `K` and `KN` are the usual
/// notation of the commoner and the centaur.
fn could_be_sides(one: &str, other: &str) -> bool {
    is_side(one) && is_side(other) && ![one, other].iter().all(|word| ["K", "KN"].contains(word))
}

fn each_word(mut words: &[&str]) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    while let [word, rest @ ..] = words {
        let name = rest.first().map(|next| format!("{word}-{next}").to_lowercase());
        // A name of two words, such as `dragon horse`, is one piece.
        match names::entries().find(|entry| Some(entry.name) == name.as_deref()) {
            Some(entry) => {
                pieces.push(entry.name.parse()?);
                words = &rest[1..];
            }
            None => {
                pieces.push(word.parse()?);
                words = rest;
            }
        }
    }
    Ok(pieces)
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
