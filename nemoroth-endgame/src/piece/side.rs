//! One side's men as people say them: `B N`, `K+R`, `king and two bishops`.

use super::{Piece, names};
use crate::error::{Error, quoted};

/// These are not matched in capitals, since `A`, `AN` and `AND` are Betza notation.
const CONJUNCTIONS: [&str; 4] = ["and", "And", "with", "With"];
const ARTICLES: [&str; 7] = ["a", "an", "An", "the", "The", "lone", "bare"];
const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];

/// What the letter K stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LetterK {
    Commoner,
    /// The side is then written as in chess, so `BN` is two pieces.
    King,
}

pub(super) struct Side<'a> {
    /// Without the conjunctions.
    pub(super) words: Vec<&'a str>,
    has_conjunction: bool,
}

impl<'a> Side<'a> {
    pub(super) fn new(all: &[&'a str]) -> Side<'a> {
        let has_name_in_capitals = all.iter().any(|word| is_name_in_capitals(word));
        let is_conjunction =
            |word: &str| CONJUNCTIONS.contains(&word) || (has_name_in_capitals && word == "AND");
        let words: Vec<_> = all.iter().copied().filter(|word| !is_conjunction(word)).collect();
        Side { has_conjunction: words.len() < all.len(), words }
    }

    /// Whether a K is joined to other men, as in `K+R`. That is how chess players write a king.
    pub(super) fn joins_letter_k(&self) -> bool {
        self.has_conjunction && self.words.iter().any(|word| word.eq_ignore_ascii_case("K"))
    }

    /// Whether it may have its king as a letter, as `KR`, `K` and `R+K` do.
    pub(super) fn has_letter_k(&self) -> bool {
        self.joins_letter_k() || self.words.first().is_some_and(|word| is_king_with_men(word))
    }

    pub(super) fn has_word_king(&self) -> bool {
        let ends_a_name =
            |place: usize| place > 0 && two_word_name(&self.words[place - 1..]).is_some();
        let mut words = self.words.iter().enumerate();
        words.any(|(place, word)| word.eq_ignore_ascii_case("king") && !ends_a_name(place))
    }

    /// The pieces beside the king.
    pub(super) fn pieces(&self, letter_k: LetterK) -> Result<Vec<Piece>, Error> {
        let is_chess = letter_k == LetterK::King;
        let mut pieces = Vec::new();
        let mut kings = 0;
        let mut words = self.words.clone();
        while !words.is_empty() {
            let count = take_count(&mut words)?;
            let word = words[0];
            let men = if let Some(piece) = two_word_name(&words) {
                check_plural(&words[..2].join(" "), count)?;
                words.remove(0);
                vec![piece]
            } else if word.eq_ignore_ascii_case("king") {
                kings += count;
                Vec::new()
            } else if is_chess && is_king_with_men(word) {
                kings += count;
                chess_men(&word[1..])
            } else if is_chess && is_chess_men(word) {
                chess_men(word)
            } else {
                check_plural(word, count)?;
                vec![singular(word).unwrap_or(word).parse()?]
            };
            pieces.extend(std::iter::repeat_n(men, count).flatten());
            words.remove(0);
        }
        if kings > 1 {
            return Err(
                self.refusal("a side has one king; a piece that moves like it is a commoner, WF")
            );
        }
        Ok(pieces)
    }

    fn refusal(&self, cause: &str) -> Error {
        refusal(&self.words.join(" "), cause)
    }
}

/// Whether a word is a king with chess pieces, as `KR` is.
pub(super) fn is_king_with_men(word: &str) -> bool {
    let letters = word.to_ascii_uppercase();
    letters.strip_prefix('K').is_some_and(|rest| rest.chars().all(|one| "QRBNP".contains(one)))
}

/// A word in both cases, such as `nN`, is Betza notation.
fn is_chess_men(word: &str) -> bool {
    ["QRBNP", "qrbnp"].iter().any(|letters| word.chars().all(|one| letters.contains(one)))
}

fn chess_men(letters: &str) -> Vec<Piece> {
    letters.to_ascii_uppercase().chars().map(Piece::orthodox).collect()
}

fn is_name_in_capitals(word: &str) -> bool {
    let is_name = word == "KING" || Piece::named(singular(word).unwrap_or(word)).is_some();
    is_name && !word.contains(char::is_lowercase) && Piece::from_betza(word).is_err()
}

/// Removes what stands before a piece, such as `a`, `two` or the digit of `2N`. A word is always left.
fn take_count(words: &mut Vec<&str>) -> Result<usize, Error> {
    let text = words.join(" ");
    let articles = words.iter().take_while(|word| ARTICLES.contains(word)).count();
    words.drain(..articles);
    let (count, length) = match words[..] {
        ["pair", "of", ..] => (2, 2),
        [word, ..] => match number(word) {
            Some(count) => (count, 1),
            None => match word.get(..1).and_then(number) {
                Some(count) if word[1..].starts_with(char::is_alphabetic) => {
                    words[0] = &word[1..];
                    (count, 0)
                }
                _ => (1, 0),
            },
        },
        [] => (1, 0),
    };
    words.drain(..length);
    if words.is_empty() {
        return Err(refusal(&text, "a piece must follow, as in a rook or two bishops"));
    }
    Ok(count)
}

fn number(word: &str) -> Option<usize> {
    let mut numbers = (1..).zip(NUMBERS);
    let found = numbers.find(|(n, name)| word.eq_ignore_ascii_case(name) || word == n.to_string());
    found.map(|(count, _)| count)
}

/// The piece whose name is the first two words, such as `dragon horse`. `rook lion` is two pieces.
fn two_word_name(words: &[&str]) -> Option<Piece> {
    let [first, second, ..] = words else { return None };
    let name = format!("{first}-{second}").to_lowercase();
    let name = singular(&name).unwrap_or(&name);
    names::entries().find(|entry| entry.name == name)?.name.parse().ok()
}

/// The name that a word is the plural of.
fn singular(word: &str) -> Option<&str> {
    let is_name = |stem: &&str| Piece::named(stem).is_some() || names::meanings(stem).is_some();
    ["s", "es", "S", "ES"].iter().filter_map(|ending| word.strip_suffix(ending)).find(is_name)
}

fn check_plural(name: &str, count: usize) -> Result<(), Error> {
    if count == 1 && singular(name).is_some() {
        return Err(refusal(name, &format!("say how many, as in two {name}")));
    }
    Ok(())
}

fn refusal(text: &str, cause: &str) -> Error {
    Error::Piece(format!("cannot take the pieces {}: {cause}", quoted(text)))
}
