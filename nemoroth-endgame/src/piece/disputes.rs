//! Notation that XBoard or Fairy-Stockfish reads as another piece, and what it means here.
//!
//! The remarks hold for XBoard 4.9.1, and for Fairy-Stockfish as in pyffish 0.0.90. A syntax that
//! a program lacks altogether, such as brackets, gets none.

use super::betza::Term;
use super::{Piece, Stride, directions, write};

/// What to say of a term that has one kind of disputed form.
type Remark<'a> = &'a dyn Fn(&Term) -> Option<String>;

/// A remark on each kind of disputed form in the piece's notation, for the first term that has it.
pub(super) fn remarks(piece: &Piece, terms: &[Term]) -> Vec<String> {
    let kinds: [Remark; 13] = [
        &swapped_letter,
        &doubled_atom,
        &long_range,
        &lame_leap,
        &rider,
        &ranged_grasshopper,
        &first_leg,
        &modifier_order,
        &later_leg,
        &turn_back,
        &toggled_range,
        &oblique_legs,
        &|term| stride_modifiers(term, piece),
    ];
    kinds.iter().filter_map(|remark| terms.iter().find_map(remark)).collect()
}

fn swapped_letter(term: &Term) -> Option<String> {
    let remark = match term.atom.chars().next()? {
        'L' => "XBoard reads L as the zebra; here L means the camel, C",
        'J' => "XBoard reads J as the camel; here J means the zebra, Z",
        _ => return None,
    };
    Some(remark.to_owned())
}

fn doubled_atom(term: &Term) -> Option<String> {
    let &[letter, again, ..] = term.atom.as_bytes() else { return None };
    let Term { modifiers, atom, .. } = term;
    let range = if term.range == Stride::UNLIMITED { 0 } else { term.range };
    (letter == again).then(|| {
        format!(
            "XBoard and Fairy-Stockfish differ on a doubled atom; here {modifiers}{atom} means {modifiers}{}{range}",
            char::from(letter)
        )
    })
}

fn long_range(term: &Term) -> Option<String> {
    (range_digits(term) > 1).then(|| {
        format!("Fairy-Stockfish reads one digit of the range in {term}; here all of them count")
    })
}

fn lame_leap(term: &Term) -> Option<String> {
    match term.longest_step() {
        _ if !term.is_lame() => None,
        1 => Some(format!("XBoard gives {term} no move; here its n changes nothing")),
        2 => None,
        _ => Some(format!(
            "XBoard lets only one square block {term}; here a man on any square of the way does, and the way goes straight and then diagonally"
        )),
    }
}

fn rider(term: &Term) -> Option<String> {
    let is_nightrider = term.leaps == [(1, 2)];
    // For Fairy-Stockfish any range makes a rider, and a rider is never lame.
    let is_ranged_mao = is_nightrider && term.is_lame() && range_digits(term) > 0;
    let rides = term.range > 1 || is_ranged_mao;
    if !rides || term.longest_step() == 1 || term.has_written_legs() {
        None
    } else if term.hops() {
        Some(format!(
            "Fairy-Stockfish hops only along the lines of R and B; here {term} hops along the line of its own leaps"
        ))
    } else if !is_nightrider {
        Some(format!(
            "Fairy-Stockfish has riders only of W, F and N; here {term} repeats its leap until it is blocked"
        ))
    } else if term.is_lame() {
        Some(format!("Fairy-Stockfish ignores the n of {term}; here each of its leaps is lame"))
    } else {
        None
    }
}

fn ranged_grasshopper(term: &Term) -> Option<String> {
    let is_grasshopper = term.modifiers.contains('g') && !term.has_written_legs();
    (is_grasshopper && term.longest_step() == 1 && range_digits(term) > 0).then(|| {
        format!(
            "Fairy-Stockfish lets {term} go on beyond the man that it hops over; here it lands right behind him"
        )
    })
}

/// The directions in which a hop or a move of several legs sets out.
fn first_leg(term: &Term) -> Option<String> {
    let selection = directions::select(&term.leaps, &directions_of(term.legs().next()?)).ok()?;
    if term.is_stride() || selection.is_agreed {
        return None;
    }
    let both_ways = |&step| [false, true].map(|captures| Stride::new(step, 1, captures));
    let strides: Vec<Stride> = selection.steps.iter().flat_map(both_ways).collect();
    let agreed = write::notation(&strides).ok()?;
    Some(format!("{}; here it sets out in the directions of {agreed}", differ_on(term)))
}

fn modifier_order(term: &Term) -> Option<String> {
    (!term.is_stride() && !is_in_xboard_order(term)).then(|| {
        format!("XBoard passes over some modifiers of {term}; here all of them count, in any order")
    })
}

fn later_leg(term: &Term) -> Option<String> {
    let pair = term.legs().skip(1).find_map(side_first_pair)?;
    Some(format!(
        "XBoard reads {pair} in a later leg of {term} as a diagonal turn; here its letters are separate directions"
    ))
}

/// The first `l` or `r` that begins a pair for XBoard, with the letter after it.
fn side_first_pair(mut leg: &str) -> Option<&str> {
    loop {
        leg = match leg.as_bytes() {
            [] => return None,
            [b'l' | b'r', b'f' | b'b' | b'v', ..] => return Some(&leg[..2]),
            [b'f' | b'b', b'l' | b'r' | b's', ..] => &leg[2..],
            _ => &leg[1..],
        };
    }
}

fn turn_back(term: &Term) -> Option<String> {
    let is_straight_back = |leg: &str| {
        let others = leg.replace("bl", "").replace("br", "").replace("bs", "");
        others.contains(['b', 'v'])
    };
    let has_other_note = |leg| side_first_pair(leg).is_some();
    let turns_back = term.legs().skip(1).any(|leg| is_straight_back(leg) && !has_other_note(leg));
    turns_back.then(|| {
        format!("XBoard lets {term} go back the way that it came; here it visits no square twice")
    })
}

/// XBoard turns the letter W into R, F into B and K into Q, whatever range follows it.
fn toggled_range(term: &Term) -> Option<String> {
    let (before_last_leg, _) = term.modifiers.rsplit_once('a')?;
    let toggles = before_last_leg.contains(['y', 'g']);
    let slides_in_xboard = term.atom.starts_with(['W', 'F', 'K']);
    let slides_here = term.range == 1;
    (toggles && slides_in_xboard && !slides_here).then(|| {
        format!("XBoard slides on the leg after the y or g of {term}; here that leg is one step")
    })
}

fn oblique_legs(term: &Term) -> Option<String> {
    let is_oblique = term.leaps.iter().any(|&(short, long)| short != 0 && short != long);
    (is_oblique && term.has_written_legs()).then(|| {
        format!(
            "XBoard makes the later legs of {term} straight or diagonal; here each leg has the atom's own leap"
        )
    })
}

fn stride_modifiers(term: &Term, piece: &Piece) -> Option<String> {
    let selection = directions::select(&term.leaps, &directions_of(term.modifiers)).ok()?;
    if !term.is_stride() || (selection.is_agreed && is_in_xboard_order(term)) {
        return None;
    }
    let agreed = Piece::from_parts(&piece.strides().collect::<Vec<_>>(), &piece.specials).ok()?;
    Some(format!("{}; here {piece} means {agreed}", differ_on(term)))
}

fn range_digits(term: &Term) -> usize {
    term.atom.bytes().rev().take_while(u8::is_ascii_digit).count()
}

fn differ_on(term: &Term) -> String {
    format!("XBoard and Fairy-Stockfish differ on modifiers like those of {term}")
}

/// A leg's direction letters, with a space for each other modifier.
fn directions_of(leg: &str) -> String {
    leg.replace(|letter| !directions::LETTERS.contains(letter), " ")
}

/// XBoard takes a leg's directions first, then m, then c, then the rest. On a straight atom it
/// reads nothing after an h.
fn is_in_xboard_order(term: &Term) -> bool {
    let is_in_order = |leg: &str| {
        let rest = leg.trim_start_matches(|letter| directions::LETTERS.contains(letter));
        let rest = rest.strip_prefix('m').unwrap_or(rest);
        let rest = rest.strip_prefix('c').unwrap_or(rest);
        ["", "n", "p", "g", "pg", "y"].contains(&rest)
    };
    let is_straight = matches!(term.leaps[..], [(0, _)]);
    let has_more_after_h = term.modifiers.split_once('h').is_some_and(|(_, more)| !more.is_empty());
    term.legs().all(is_in_order) && !(is_straight && has_more_after_h)
}
