//! Writing Betza notation. It tries modifiers out on the reader, so their meaning is written once.

use std::collections::{BTreeMap, BTreeSet};

use super::betza::LEAPERS;
use super::{Offset, Stride, directions};
use crate::Error;

/// The widest first, so that few are needed.
const DIRECTIONS: [&str; 23] = [
    "", "f", "b", "l", "r", "v", "s", "fh", "bh", "lh", "rh", "hl", "hr", "fs", "bs", "fl", "fr",
    "bl", "br", "lf", "rf", "lb", "rb",
];

type Steps = BTreeSet<Offset>;

/// All that makes a stride, but its range.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    step: Offset,
    lame: bool,
    captures: bool,
}

/// A leap with its short part first. Atoms sort in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Atom {
    /// Its place among the [`LEAPERS`]. One that has no letter comes after them all.
    place: usize,
    leap: Offset,
}

/// What the strides have in common that differ only in their direction.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    atom: Atom,
    range: u8,
    /// The modifier `m` or `c`, or none for both.
    mode: &'static str,
    lame: bool,
}

struct Term {
    modifiers: String,
    atom: Atom,
    range: u8,
}

pub(super) fn notation(strides: &[Stride]) -> Result<String, Error> {
    let mut ranges = BTreeMap::new();
    for &Stride { step, range, captures, lame } in strides {
        let longest = ranges.entry(Way { step, lame, captures }).or_insert(1);
        *longest = range.clamp(*longest, Stride::UNLIMITED);
    }

    let mut groups = BTreeMap::<Group, Steps>::new();
    for (&way, &range) in &ranges {
        let mode = match ranges.get(&Way { captures: !way.captures, ..way }) {
            Some(&other) if other == range => "",
            _ if way.captures => "c",
            _ => "m",
        };
        let group = Group { atom: atom_of(way.step)?, range, mode, lame: way.lame };
        groups.entry(group).or_default().insert(way.step);
    }

    let mut terms = Vec::new();
    for (Group { atom, range, mode, lame }, steps) in groups {
        // Steps that go further anyway may be named too: WfR is plainer than sbWfR.
        let goes = |step, captures| ranges.get(&Way { step, lame, captures }) >= Some(&range);
        let mut allowed = select(atom.leap, "");
        allowed.retain(|&step| {
            let fits_as_move = mode == "c" || goes(step, false);
            let fits_as_capture = mode == "m" || goes(step, true);
            fits_as_move && fits_as_capture
        });
        for word in words(atom.leap, steps, &allowed) {
            let modifiers = format!("{word}{mode}{}", if lame { "n" } else { "" });
            terms.push(Term { modifiers, atom, range });
        }
    }
    // An atom without modifiers goes first, or the N of fN and that of N2 would read as a rider.
    terms.sort_by_key(|term| (term.atom, !term.modifiers.is_empty()));
    Ok(terms
        .into_iter()
        .map(|term| term.modifiers + &atom_with_range(term.atom, term.range))
        .collect())
}

/// The steps that a direction word leaves of an atom; none if it does not fit the atom, or if other
/// programs may read it otherwise.
fn select(atom: Offset, word: &str) -> Steps {
    directions::select(&[atom], word)
        .into_iter()
        .filter(|one| one.is_agreed)
        .flat_map(|one| one.steps)
        .collect()
}

fn atom_of(step: Offset) -> Result<Atom, Error> {
    let files = step.0.unsigned_abs();
    let ranks = step.1.unsigned_abs();
    if !(1..=Stride::UNLIMITED).contains(&files.max(ranks)) {
        return Err(Error::Piece(format!(
            "a step is of 1 to {} squares each way, not {step:?}",
            Stride::UNLIMITED
        )));
    }
    let leap = (files.min(ranks) as i8, files.max(ranks) as i8);
    let place = LEAPERS.iter().position(|&(_, known)| known == leap).unwrap_or(LEAPERS.len());
    Ok(Atom { place, leap })
}

/// Direction words that together give the steps that are `left`, and none but `allowed` ones.
fn words(atom: Offset, mut left: Steps, allowed: &Steps) -> Vec<String> {
    let choices = DIRECTIONS.map(|word| (word, select(atom, word)));
    // Of equal choices `max_by_key` takes the last, which is then the widest.
    let fitting = choices.iter().rev().filter(|(_, steps)| steps.is_subset(allowed));
    let mut words = Vec::<String>::new();
    let gain = |more: &Steps, left: &Steps| more.intersection(left).count();
    while let Some((word, more)) = fitting.clone().max_by_key(|(_, steps)| gain(steps, &left))
        && gain(more, &left) > 0
    {
        left = &left - more;
        // Words join, as in fsW, unless that pairs their letters into another direction.
        match words.last_mut() {
            Some(last) if select(atom, &format!("{last}{word}")) == &select(atom, last) | more => {
                last.push_str(word);
            }
            _ => words.push((*word).to_owned()),
        }
    }
    words
}

fn atom_with_range(atom: Atom, range: u8) -> String {
    let (short, long) = atom.leap;
    let name = match LEAPERS.get(atom.place) {
        Some((letter, _)) => letter.to_string(),
        None => format!("({short},{long})"),
    };
    match (name.as_str(), range) {
        (_, 1) => name,
        ("W", Stride::UNLIMITED) => "R".to_owned(),
        ("F", Stride::UNLIMITED) => "B".to_owned(),
        // XBoard takes a doubled atom for two plain ones.
        (_, Stride::UNLIMITED) => format!("{name}0"),
        ("W", _) => format!("R{range}"),
        ("F", _) => format!("B{range}"),
        _ => format!("{name}{range}"),
    }
}
