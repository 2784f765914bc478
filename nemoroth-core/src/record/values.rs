//! The values of the commands that PGN's programs share: times, evaluations and arrows.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{ParseError, Square};

/// A position's score from White's side. It displays as `[%eval]` has it: `0.40` or `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// An estimate, in hundredths.
    Centipawns(i32),
    /// White wins within so many moves or, if negative, Black does. With 0, the side to move has lost.
    Mate(i32),
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Eval::Centipawns(lead) => format!("{:.2}", f64::from(lead) / 100.0),
            Eval::Mate(moves) => format!("#{moves}"),
        })
    }
}

impl FromStr for Eval {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let eval = match text.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Eval::Mate),
            None => hundredths(text).map(Eval::Centipawns),
        };
        eval.ok_or_else(|| ParseError::new(text, "an evaluation, such as 0.40 or #-3"))
    }
}

fn hundredths(text: &str) -> Option<i32> {
    let size = decimal(text.strip_prefix(['+', '-']).unwrap_or(text))?;
    let lead = if text.starts_with('-') { -size } else { size };
    i32::try_from((100.0 * lead).round() as i64).ok()
}

/// A number with no sign and no exponent.
fn decimal(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    text.parse().ok().filter(|_| is_plain)
}

/// All that `[%eval 0.40,12]` says.
pub(super) struct SearchedEval {
    pub eval: Eval,
    pub depth: Option<u32>,
}

pub(super) fn read_eval(value: &str) -> Option<SearchedEval> {
    let (eval, depth) = match value.split_once(',') {
        Some((eval, depth)) => (eval, Some(depth.trim().parse().ok()?)),
        None => (value, None),
    };
    Some(SearchedEval { eval: eval.trim().parse().ok()?, depth })
}

/// Reads `1:04:59.5`. The last number is always the seconds, so hours and minutes may be left out.
pub(super) fn read_time(value: &str) -> Option<Duration> {
    let mut numbers = value.rsplit(':').map(str::trim);
    let mut time = Duration::try_from_secs_f64(decimal(numbers.next()?)?).ok()?;
    for unit in [60, 3600] {
        let Some(number) = numbers.next() else { break };
        let seconds = number.parse::<u64>().ok()?.checked_mul(unit)?;
        time = time.checked_add(Duration::from_secs(seconds))?;
    }
    numbers.next().is_none().then_some(time)
}

/// `1:04:59.5`, with the whole milliseconds.
pub(super) fn write_time(time: Duration) -> String {
    let hours = time.as_secs() / 3600;
    let minutes = time.as_secs() / 60 % 60;
    let seconds = time.as_secs() % 60;
    let fraction = format!(".{:03}", time.subsec_millis());
    format!("{hours}:{minutes:02}:{seconds:02}{}", fraction.trim_end_matches(['0', '.']))
}

/// The colour of an [`Arrow`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ArrowColor {
    /// `G`
    #[default]
    Green,
    /// `R`
    Red,
    /// `Y`
    Yellow,
    /// `B`
    Blue,
}

impl ArrowColor {
    /// Every colour, in the order of their numbers.
    pub const ALL: [ArrowColor; 4] = [Self::Green, Self::Red, Self::Yellow, Self::Blue];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["green", "red", "yellow", "blue"][self as usize]
    }

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
    }
}

/// An arrow on the board, or a marked square if its ends are the same. It displays as `Ge1d3` or `Rd4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// Where it starts.
    pub tail: Square,
    /// Where it points.
    pub head: Square,
    /// Its colour.
    pub color: ArrowColor,
}

impl Arrow {
    fn read(text: &str) -> Option<Self> {
        let color = ArrowColor::ALL.into_iter().find(|color| text.starts_with(color.letter()))?;
        let tail = text.get(1..3)?.parse().ok()?;
        let head = if text.len() == 3 { tail } else { text[3..].parse().ok()? };
        Some(Self { tail, head, color })
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.color.letter(), self.tail)?;
        if self.head != self.tail {
            write!(f, "{}", self.head)?;
        }
        Ok(())
    }
}

impl FromStr for Arrow {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text).ok_or_else(|| ParseError::new(text, "an arrow, such as Ge1d3 or Rd4"))
    }
}

pub(super) fn read_arrows(value: &str) -> Option<Vec<Arrow>> {
    value.split(',').map(|arrow| Arrow::read(arrow.trim())).collect()
}
