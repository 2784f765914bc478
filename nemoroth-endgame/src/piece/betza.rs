//! Reading Betza notation.

use std::collections::BTreeSet;
use std::fmt;

use super::{Offset, Special, Stride, directions, legs, names};
use crate::error::{Error, quoted};

const LONGEST: usize = 256;
const WAZIR: Offset = (0, 1);
const FERZ: Offset = (1, 1);
/// Each with the short part of its leap first.
pub(super) const LEAPERS: [(char, Offset); 9] = [
    ('W', WAZIR),
    ('F', FERZ),
    ('D', (0, 2)),
    ('N', (1, 2)),
    ('A', (2, 2)),
    ('H', (0, 3)),
    ('C', (1, 3)),
    ('Z', (2, 3)),
    ('G', (3, 3)),
];

#[derive(Default)]
pub(super) struct Reading<'a> {
    pub(super) strides: BTreeSet<Stride>,
    pub(super) specials: Vec<Special>,
    /// The terms outside brackets.
    pub(super) terms: Vec<Term<'a>>,
}

/// Modifiers, an atom and a range. It displays as it was written.
pub(super) struct Term<'a> {
    pub(super) modifiers: &'a str,
    /// The atom as it was written, with its range.
    pub(super) atom: &'a str,
    pub(super) leaps: Vec<Offset>,
    pub(super) range: u8,
}

impl Term<'_> {
    /// The modifiers of each leg.
    pub(super) fn legs(&self) -> impl Iterator<Item = &str> {
        self.modifiers.split('a')
    }

    pub(super) fn has_written_legs(&self) -> bool {
        self.modifiers.contains('a')
    }

    pub(super) fn hops(&self) -> bool {
        self.modifiers.contains(['p', 'g'])
    }

    pub(super) fn is_lame(&self) -> bool {
        self.modifiers.contains('n')
    }

    pub(super) fn is_stride(&self) -> bool {
        !self.modifiers.contains(['a', 'p', 'g', 'y'])
    }

    /// The most files or ranks that one leap covers.
    pub(super) fn longest_step(&self) -> i8 {
        self.leaps.iter().map(|&(_, long)| long).fold(0, i8::max)
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.modifiers, self.atom)
    }
}

pub(super) fn parse(text: &str) -> Result<Reading<'_>, Error> {
    let refuse = |cause: String| Error::Piece(format!("bad piece {}: {cause}", quoted(text)));
    if text.len() > LONGEST {
        return Err(refuse(format!("the notation is limited to {LONGEST} characters")));
    }
    if !text.chars().skip(usize::from(text.len() > 3)).any(|letter| letter.is_ascii_uppercase())
        && !text.contains(|letter: char| letter.is_ascii_digit())
    {
        return Err(refuse(match names::nearest(text) {
            _ if text.eq_ignore_ascii_case("king") => {
                "each side has its king already; a piece that moves like one is a commoner"
                    .to_owned()
            }
            Some(name) => format!("it is no known name; did you mean {name}?"),
            None => "it is no known name, and Betza notation has its atoms in capitals, as in BN"
                .to_owned(),
        }));
    }
    let (mut reading, mut rest) = (Reading::default(), text);
    while !rest.is_empty() {
        rest = read_group(rest, &mut reading).map_err(refuse)?;
    }
    Ok(reading)
}

/// Reads modifiers, an atom and a range, or legs in brackets, and returns the text after them.
fn read_group<'a>(text: &'a str, reading: &mut Reading<'a>) -> Result<&'a str, String> {
    let (modifiers, rest) = read_modifiers(text)?;
    let (legs, last, after) = match rest.strip_prefix('[') {
        Some(inside) => read_brackets(modifiers, inside)?,
        None => {
            let (leaps, range, after) = read_atom(rest)?;
            let term = Term { modifiers, atom: &rest[..rest.len() - after.len()], leaps, range };
            if term.is_stride() {
                add_strides(&term, &mut reading.strides)?;
                reading.terms.push(term);
                return Ok(after);
            }
            let (legs, last) = legs::chained(modifiers, &term.leaps, range)?;
            reading.terms.push(term);
            (legs, last, after)
        }
    };
    let betza = text[..text.len() - after.len()].to_owned();
    reading.specials.push(Special { betza, leaps: legs::leaps(&legs, &modes(&last))? });
    Ok(after)
}

fn read_modifiers(text: &str) -> Result<(&str, &str), String> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let modifiers = &text[..text.len() - rest.len()];
    match modifiers.chars().find(|&letter| !"fblrvshmcnapgy".contains(letter)) {
        Some(unknown) => Err(unsupported_modifier(unknown)),
        None if rest.is_empty() => {
            Err(format!("no atom follows {}", if text.is_empty() { "the bracket" } else { text }))
        }
        None => Ok((modifiers, rest)),
    }
}

/// Whether the modifiers allow a move (false) and a capture (true).
fn modes(modifiers: &str) -> Vec<bool> {
    let modes = [(false, 'm'), (true, 'c')].into_iter();
    modes
        .filter(|mode| modifiers.contains(mode.1) || !modifiers.contains(['m', 'c']))
        .map(|mode| mode.0)
        .collect()
}

fn add_strides(term: &Term, strides: &mut BTreeSet<Stride>) -> Result<(), String> {
    let selection = directions::select(&term.leaps, &term.modifiers.replace(['m', 'c', 'n'], " "))?;
    for step in selection.steps {
        strides.extend(modes(term.modifiers).into_iter().map(|captures| Stride {
            step,
            range: term.range,
            captures,
            lame: term.is_lame(),
        }));
    }
    Ok(())
}

/// The legs, the modifiers that say whether the move captures, and the text after the bracket. Of
/// the modifiers before it, a direction is the first leg's.
fn read_brackets<'a>(
    outer: &str,
    mut text: &'a str,
) -> Result<(Vec<legs::Leg>, String, &'a str), String> {
    let (modes, directions): (String, String) =
        outer.chars().partition(|&letter| "mc".contains(letter));
    let mut legs = Vec::new();
    loop {
        let (own, rest) = read_modifiers(text)?;
        let (atoms, range, rest) = read_atom(rest)?;
        let sign = rest.chars().next().filter(|&sign| "-?]".contains(sign));
        let sign = sign.ok_or(
            "in brackets, - or ? stands between two legs and ] after the last, as in [F?R]",
        )?;
        let modifiers = if legs.is_empty() { format!("{directions}{own}") } else { own.to_owned() };
        legs.push(legs::bracketed(&modifiers, &atoms, range, legs.is_empty(), sign)?);
        text = &rest[1..];
        if sign == ']' {
            return Ok((legs, modes + own, text));
        }
    }
}

/// An atom's leaps and its range, and the text after them.
fn read_atom(text: &str) -> Result<(Vec<Offset>, u8, &str), String> {
    let (mut atoms, mut rest) = read_leaps(text)?;
    // XBetza lengthens a leap by (0,3) for each X, and by (2,2) for each Y.
    while let ([(short, long)], Some(more)) = (&mut atoms[..], rest.strip_prefix(['X', 'Y'])) {
        (*short, *long) =
            if rest.starts_with('X') { (*short, *long + 3) } else { (*short + 2, *long + 2) };
        rest = more;
        check_length(*long as u8)?;
    }
    let (name, slides) = (&text[..text.len() - rest.len()], text.starts_with(['R', 'B', 'Q']));
    let again = rest.strip_prefix(name).filter(|more| !more.starts_with(['X', 'Y']));
    if again.is_some() && slides {
        return Err(format!(
            "{name} slides already; two pieces are written apart, as {name} {name}"
        ));
    }
    let rest = again.unwrap_or(rest);
    let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let range = match &rest[..rest.len() - after.len()] {
        "" if !slides && again.is_none() => 1,
        digits => (digits.parse().ok())
            .filter(|range| (1..Stride::UNLIMITED).contains(range))
            .unwrap_or(Stride::UNLIMITED),
    };
    Ok((atoms, range, after))
}

fn check_length(long: u8) -> Result<(), String> {
    match long {
        1..=Stride::UNLIMITED => Ok(()),
        _ => Err(format!("a leap is of 1 to {} squares each way", Stride::UNLIMITED)),
    }
}

/// The leaps of a letter, or of a pair such as `(1,4)`.
fn read_leaps(text: &str) -> Result<(Vec<Offset>, &str), String> {
    if let Some(inside) = text.strip_prefix('(') {
        let read = || {
            let (pair, rest) = inside.split_once(')')?;
            let (one, other) = pair.split_once(',')?;
            Some((one.trim().parse::<u8>().ok()?, other.trim().parse::<u8>().ok()?, rest))
        };
        let (one, other, rest) =
            read().ok_or("a leap in parentheses is two numbers, as in (1,4)")?;
        check_length(one.max(other))?;
        return Ok((vec![(one.min(other) as i8, one.max(other) as i8)], rest));
    }
    let letter = text.chars().next().unwrap_or(' ');
    let leaper = |letter| LEAPERS.iter().find(|leaper| leaper.0 == letter).map(|leaper| leaper.1);
    let atoms = match letter {
        'R' => vec![WAZIR],
        'B' => vec![FERZ],
        'K' | 'Q' => vec![WAZIR, FERZ],
        'L' => Vec::from_iter(leaper('C')),
        'J' => Vec::from_iter(leaper('Z')),
        'O' => return Err("the atom O (castling or passing) is not supported".to_owned()),
        'U' => return Err("the atom U (the universal leaper) is not supported".to_owned()),
        'P' => return Err(
            "the pawn, P, takes no modifier and joins no other atom; two pieces are written apart"
                .to_owned(),
        ),
        ' ' => return Err("a piece has no spaces; give two pieces separately".to_owned()),
        _ => vec![leaper(letter).ok_or_else(|| {
            format!("{letter:?} is not an atom (W F D N A H C L Z J G, or K R B Q)")
        })?],
    };
    Ok((atoms, &text[1..]))
}

fn unsupported_modifier(letter: char) -> String {
    let feature = match letter {
        'j' => "compulsory jumps",
        't' => {
            return "the modifier t has several meanings; a bent rider is written as in [F?R]"
                .to_owned();
        }
        'z' => "crooked moves",
        'q' => "circular moves",
        'o' => "cylinder boards",
        'i' => "first moves",
        'e' => "en passant captures",
        'd' => "captures of one's own pieces",
        'k' => "moves that only give check",
        'u' | 'x' => "moves that shift other pieces",
        _ => return format!("{letter} is not a modifier"),
    };
    format!("{feature} (the modifier {letter}) are not supported")
}
