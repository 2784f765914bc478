//! Moves of several legs: hoppers, bent riders and their like.

use std::collections::BTreeSet;

use super::offset::{Offset, length, sum};
use super::{Leap, Stride, directions};

const MAX_LEGS: usize = 3;
const MAX_LEAPS: usize = 4096;
/// Clockwise from forward.
const COMPASS: [Offset; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The turns of [`Turn::By`] that most legs make.
const STRAIGHT_ON: u8 = 0b0000_0001;
const STRAIGHT_OR_SIDEWAYS: u8 = 0b0100_0101;

/// Which way a leg goes, after the one before it.
enum Turn {
    /// Any of its steps, as on the first leg.
    Any,
    /// As straight on as its steps allow.
    Outward,
    NotBack,
    /// A bit for each eighth of a clockwise turn.
    By(u8),
}

pub(super) struct Leg {
    steps: Vec<Offset>,
    turn: Turn,
    range: u8,
    /// Whether the next leg may start from an empty square.
    to_empty: bool,
    /// Whether the next leg may start from a man, the screen.
    to_screen: bool,
    /// Whether the move may end with it.
    may_end: bool,
}

/// A move of several legs, as it was written.
pub(super) struct Journey {
    pub(super) legs: Vec<Leg>,
    /// The modifiers that say whether it moves or captures at its end.
    pub(super) final_modifiers: String,
}

impl Leg {
    /// `modifiers` are those of this leg alone. Without a direction, a later leg turns as `usual` says.
    fn new(
        atoms: &[Offset],
        range: u8,
        modifiers: &str,
        usual: Turn,
        may_end: bool,
    ) -> Result<Leg, String> {
        let word = modifiers.replace(|letter| "mcpgy".contains(letter), " ");
        let word = word.trim();
        let is_first = matches!(usual, Turn::Any);
        if modifiers.contains('n') {
            return Err("a move of several legs cannot also be lame".to_owned());
        }
        let to_screen = modifiers.contains(['p', 'g']);
        Ok(Leg {
            steps: directions::select(atoms, if is_first { word } else { "" })?.steps,
            turn: if is_first || word.is_empty() { usual } else { Turn::By(read_turns(word)?) },
            range,
            to_empty: !to_screen || modifiers.contains(['m', 'y']),
            to_screen,
            may_end,
        })
    }

    fn steps_after(&self, before: Offset) -> Result<Vec<Offset>, String> {
        let mut steps = self.steps.clone();
        // The cosine of the turn to a step, times a factor that is the same for all.
        let along = |step: Offset| {
            let files = f64::from(step.0);
            let ranks = f64::from(step.1);
            (files * f64::from(before.0) + ranks * f64::from(before.1)) / files.hypot(ranks)
        };
        let most = steps.iter().map(|&step| along(step)).fold(f64::MIN, f64::max);
        match self.turn {
            Turn::Any => {}
            Turn::NotBack => steps.retain(|&step| step != (-before.0, -before.1)),
            Turn::Outward => steps.retain(|&step| along(step) > most - 1e-9),
            Turn::By(STRAIGHT_ON) if steps.contains(&before) => steps = vec![before],
            Turn::By(turns) => {
                let refusal = || "after or on an oblique leg, the only direction is f".to_owned();
                let from = bearing(before).ok_or_else(refusal)?;
                steps.clear();
                for &step in &self.steps {
                    let to = bearing(step).ok_or_else(refusal)?;
                    let eighths = (8 + to - from) % 8;
                    if turns >> eighths & 1 == 1 {
                        steps.push(step);
                    }
                }
            }
        }
        Ok(steps)
    }
}

/// A step's place in the [`COMPASS`], unless it is oblique.
fn bearing(step: Offset) -> Option<usize> {
    let length = length(step) as i8;
    COMPASS.iter().position(|&(files, ranks)| (files * length, ranks * length) == step)
}

/// Directions as seen along the leg before. `f` or `b` and a side are one diagonal.
fn read_turns(word: &str) -> Result<u8, String> {
    let mut letters = word.as_bytes();
    let mut turns = 0;
    while !letters.is_empty() {
        let (eighths, used): (&[u8], _) = match letters {
            [b'f', b'r', ..] => (&[1], 2),
            [b'f', b'l', ..] => (&[7], 2),
            [b'f', b's', ..] => (&[1, 7], 2),
            [b'b', b'r', ..] => (&[3], 2),
            [b'b', b'l', ..] => (&[5], 2),
            [b'b', b's', ..] => (&[3, 5], 2),
            [b'f', ..] => (&[0], 1),
            [b'b', ..] => (&[4], 1),
            [b'r', ..] => (&[2], 1),
            [b'l', ..] => (&[6], 1),
            [b's', ..] => (&[2, 6], 1),
            [b'v', ..] => (&[0, 4], 1),
            _ => return Err(format!("{word} is no direction for a later leg")),
        };
        turns = eighths.iter().fold(turns, |all, eighth| all | 1 << eighth);
        letters = &letters[used..];
    }
    Ok(turns)
}

fn refuse_capture_on_the_way(modifiers: &str) -> Result<(), String> {
    match modifiers.contains('c') {
        true => {
            Err("a capture on the way, as by the locust or the lion, is not supported".to_owned())
        }
        false => Ok(()),
    }
}

/// Reads the legs of XBetza, where an `a` stands between the modifiers of one leg and the next.
/// After a `y` or a `g`, a slider's next leg is a single leap, and a leaper's is a slide.
pub(super) fn chained(modifiers: &str, atoms: &[Offset], mut range: u8) -> Result<Journey, String> {
    let mut words: Vec<String> = modifiers.split('a').map(str::to_owned).collect();
    if let Some(last) = words.pop_if(|last| last.contains(['p', 'g'])) {
        let toggles: usize = words.iter().map(|word| word.matches(['y', 'g']).count()).sum();
        let range_at_hop = if toggles.is_multiple_of(2) { range } else { toggled(range) };
        let is_limited = range != 1 && range != Stride::UNLIMITED;
        if is_limited || range_at_hop != Stride::UNLIMITED {
            return Err(
                "a hopper slides to the edge, as in pR or gQ; programs differ on other ranges"
                    .to_owned(),
            );
        }
        // A hopper goes straight on from its screen.
        let (modes, rest): (String, String) =
            last.chars().partition(|&letter| "mc".contains(letter));
        words.extend([rest, format!("f{modes}")]);
    }
    // A turn of 45° makes a diagonal step of a straight one, and the reverse.
    let turned: Vec<Offset> = atoms
        .iter()
        .flat_map(|&(short, long)| match bearing((short, long)) {
            Some(_) => vec![(0, long), (long, long)],
            None => vec![(short, long)],
        })
        .collect();
    let mut legs = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let is_last = index + 1 == words.len();
        let usual = match atoms {
            _ if index == 0 => Turn::Any,
            &[atom] if bearing(atom).is_some() => Turn::By(STRAIGHT_OR_SIDEWAYS),
            _ => Turn::NotBack,
        };
        if !is_last {
            refuse_capture_on_the_way(word)?;
        } else if word.contains('y') {
            return Err("y must be followed by another leg, as in yafsF".to_owned());
        }
        legs.push(Leg::new(if index == 0 { atoms } else { &turned }, range, word, usual, is_last)?);
        if word.contains(['y', 'g']) {
            range = toggled(range);
        }
    }
    Ok(Journey { legs, final_modifiers: words.pop().unwrap_or_default() })
}

/// The range after a `y` or a `g`.
fn toggled(range: u8) -> u8 {
    if range == 1 { Stride::UNLIMITED } else { 1 }
}

/// One leg in brackets. `next` is the sign after it: `-`, `?` if the move may end here, or `]`.
pub(super) fn bracketed(
    modifiers: &str,
    atoms: &[Offset],
    range: u8,
    is_first: bool,
    next: char,
) -> Result<Leg, String> {
    let implies_leg = modifiers.contains(['a', 'y', 'g']);
    let may_end_on_screen = next != '-' && modifiers.contains('p');
    if implies_leg || may_end_on_screen {
        return Err("in brackets each leg is written out, as in [pR-R] or [F?R]".to_owned());
    }
    if next != ']' {
        refuse_capture_on_the_way(modifiers)?;
    }
    Leg::new(atoms, range, modifiers, if is_first { Turn::Any } else { Turn::Outward }, next != '-')
}

/// Every way through the legs. `modes` has the values of `captures` that each is given with.
pub(super) fn leaps(legs: &[Leg], modes: &[bool]) -> Result<BTreeSet<Leap>, String> {
    if legs.len() > MAX_LEGS {
        return Err(format!("a move has at most {MAX_LEGS} legs"));
    }
    if legs.iter().filter(|leg| leg.to_screen).count() > 1 {
        return Err("a move hops over at most one man".to_owned());
    }
    let mut all = BTreeSet::new();
    let start = Leap { to: (0, 0), path: Vec::new(), screen: None, captures: false };
    walk(legs, (0, 0), &start, modes, &mut all)?;
    if all.is_empty() { Err("its legs lead nowhere".to_owned()) } else { Ok(all) }
}

fn walk(
    legs: &[Leg],
    before: Offset,
    so_far: &Leap,
    modes: &[bool],
    all: &mut BTreeSet<Leap>,
) -> Result<(), String> {
    let Some((leg, rest)) = legs.split_first() else { return Ok(()) };
    for step in leg.steps_after(before)? {
        let mut leap = so_far.clone();
        for _ in 0..leg.range {
            let to = sum(leap.to, step);
            let is_visited = to == (0, 0) || leap.path.contains(&to) || leap.screen == Some(to);
            if is_visited || length(to) > Stride::UNLIMITED {
                break;
            }
            leap.to = to;
            if leg.may_end {
                all.extend(modes.iter().map(|&captures| Leap { captures, ..leap.clone() }));
            }
            if all.len() > MAX_LEAPS {
                return Err(format!("it has more than {MAX_LEAPS} ways to move"));
            }
            if leg.to_screen {
                walk(rest, step, &Leap { screen: Some(to), ..leap.clone() }, modes, all)?;
            }
            leap.path.push(to);
            if leg.to_empty {
                walk(rest, step, &leap, modes, all)?;
            }
        }
    }
    Ok(())
}
