//! Reading Betza notation.

use std::collections::BTreeSet;
use std::fmt;

use super::legs::Journey;
use super::offset::{Offset, length, sum};
use super::{Special, Stride, directions, legs, names};
use crate::error::{Error, quoted};

const LONGEST: usize = 256;
const WAZIR: Offset = (0, 1);
const FERZ: Offset = (1, 1);
/// Each atom's letter, and its leap with the short part first.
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
    // A longer word may be a name with a capital in front.
    let name_capitals = usize::from(text.len() > 3);
    let has_atom = text.chars().skip(name_capitals).any(|letter| letter.is_ascii_uppercase());
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    if !has_atom && !has_digit {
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
    let mut reading = Reading::default();
    let mut rest = text;
    while !rest.is_empty() {
        read_group(&mut rest, &mut reading).map_err(refuse)?;
    }
    Ok(reading)
}

// Each `read_` function takes what it reads off the front of its `text`.

/// What has been read of a text, of which only `rest` is left.
fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// Reads modifiers with an atom and a range, or with legs in brackets.
fn read_group<'a>(text: &mut &'a str, reading: &mut Reading<'a>) -> Result<(), String> {
    let start = *text;
    let modifiers = read_modifiers(text)?;
    let journey = if let Some(inside) = text.strip_prefix('[') {
        *text = inside;
        read_brackets(modifiers, text)?
    } else {
        let at_atom = *text;
        let Atom { leaps, range } = read_atom(text)?;
        let term = Term { modifiers, atom: consumed(at_atom, text), leaps, range };
        if term.is_stride() {
            add_strides(&term, &mut reading.strides)?;
            reading.terms.push(term);
            return Ok(());
        }
        let journey = legs::chained(modifiers, &term.leaps, range)?;
        reading.terms.push(term);
        journey
    };
    let leaps = legs::leaps(&journey.legs, &modes(&journey.final_modifiers))?;
    reading.specials.push(Special { betza: consumed(start, text).to_owned(), leaps });
    Ok(())
}

fn read_modifiers<'a>(text: &mut &'a str) -> Result<&'a str, String> {
    let start = *text;
    *text = start.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let modifiers = consumed(start, text);
    match modifiers.chars().find(|&letter| !"fblrvshmcnapgy".contains(letter)) {
        Some(unknown) => Err(unsupported_modifier(unknown)),
        None if start.is_empty() => Err("no atom follows the bracket".to_owned()),
        None if text.is_empty() => Err(format!("no atom follows {start}")),
        None => Ok(modifiers),
    }
}

/// The values of `captures` that the modifiers allow.
fn modes(modifiers: &str) -> Vec<bool> {
    match (modifiers.contains('m'), modifiers.contains('c')) {
        (true, false) => vec![false],
        (false, true) => vec![true],
        _ => vec![false, true],
    }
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

/// Reads legs up to the closing bracket. A direction among the `outer` modifiers, which stand before
/// the bracket, is the first leg's.
fn read_brackets(outer: &str, text: &mut &str) -> Result<Journey, String> {
    let (modes, directions): (String, String) =
        outer.chars().partition(|&letter| "mc".contains(letter));
    let mut legs = Vec::new();
    loop {
        let own = read_modifiers(text)?;
        let atom = read_atom(text)?;
        let sign = text.chars().next().filter(|&sign| "-?]".contains(sign));
        let sign = sign.ok_or(
            "in brackets, - or ? stands between two legs and ] after the last, as in [F?R]",
        )?;
        *text = &text[1..];
        let modifiers = if legs.is_empty() { format!("{directions}{own}") } else { own.to_owned() };
        legs.push(legs::bracketed(&modifiers, &atom.leaps, atom.range, legs.is_empty(), sign)?);
        if sign == ']' {
            return Ok(Journey { legs, final_modifiers: modes + own });
        }
    }
}

/// An atom such as `N`, with the range that follows it.
struct Atom {
    /// Two for K and Q, and otherwise one. Each has its short part first.
    leaps: Vec<Offset>,
    range: u8,
}

fn read_atom(text: &mut &str) -> Result<Atom, String> {
    let start = *text;
    let mut leaps = read_leaps(text)?;
    // XBetza lengthens a leap by (0,3) for each X, and by (2,2) for each Y.
    while let [leap] = &mut leaps[..]
        && let Some(rest) = text.strip_prefix(['X', 'Y'])
    {
        *leap = sum(*leap, if text.starts_with('X') { (0, 3) } else { (2, 2) });
        check_length(length(*leap))?;
        *text = rest;
    }

    // An atom that is written twice, as in NN, is a rider.
    let name = consumed(start, text);
    let mut rides = name.starts_with(['R', 'B', 'Q']);
    if let Some(rest) = text.strip_prefix(name)
        && !rest.starts_with(['X', 'Y'])
    {
        if rides {
            return Err(format!(
                "{name} slides already; two pieces are written apart, as {name} {name}"
            ));
        }
        rides = true;
        *text = rest;
    }

    let at_range = *text;
    *text = at_range.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = consumed(at_range, text);
    let range = match digits.parse() {
        Ok(range @ 1..Stride::UNLIMITED) => range,
        _ if digits.is_empty() && !rides => 1,
        _ => Stride::UNLIMITED,
    };
    Ok(Atom { leaps, range })
}

fn check_length(long: u8) -> Result<(), String> {
    match long {
        1..=Stride::UNLIMITED => Ok(()),
        _ => Err(format!("a leap is of 1 to {} squares each way", Stride::UNLIMITED)),
    }
}

/// Reads the rest of a leap such as `(1,4)`, after its opening parenthesis.
fn read_pair(text: &mut &str) -> Result<Offset, String> {
    let refusal = "a leap in parentheses is two numbers, as in (1,4)";
    let (pair, rest) = text.split_once(')').ok_or(refusal)?;
    let (one, other) = pair.split_once(',').ok_or(refusal)?;
    let one: u8 = one.trim().parse().or(Err(refusal))?;
    let other: u8 = other.trim().parse().or(Err(refusal))?;
    check_length(one.max(other))?;
    *text = rest;
    Ok((one.min(other) as i8, one.max(other) as i8))
}

/// Reads the leaps of a letter, or of a pair of numbers.
fn read_leaps(text: &mut &str) -> Result<Vec<Offset>, String> {
    if let Some(inside) = text.strip_prefix('(') {
        *text = inside;
        return Ok(vec![read_pair(text)?]);
    }
    let letter = text.chars().next().unwrap_or(' ');
    let leaper =
        |wanted| LEAPERS.iter().find(|&&(letter, _)| letter == wanted).map(|&(_, leap)| leap);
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
    *text = &text[1..];
    Ok(atoms)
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
