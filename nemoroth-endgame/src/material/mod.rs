//! Insufficient material.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use crate::castling::Rights;
use crate::error::{Error, quoted};
use crate::referee::Referee;
use crate::roster::Roster;
use crate::{
    BoardSize, Color, Legend, Position, Progress, Table, TableOptions, Value, Variant, legend,
};

mod bare;
mod helpmate;
mod orthodox;

pub(crate) use bare::{BareKing, Regions};
pub(crate) use orthodox::can_mate as has_mating_material;

/// Whether the material on a board can give mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No mate can ever arise.
    Dead,
    /// Against a bare king a mate exists, but under 1% of this material's legal positions with the
    /// stronger side to move are won, and this position is no forced mate.
    Unforceable,
    /// Neither of those, or it could not be computed.
    Sufficient,
}

/// Which verdicts end a game in a draw. As text it is `practical` or `fide`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawRule {
    /// Both dead and unforceable material.
    #[default]
    Practical,
    /// Only dead material.
    Fide,
}

/// A judgement of the material on a board.
///
/// ```
/// use nemoroth_endgame::{DrawRule, Legend, Material, Verdict};
///
/// let two_knights = "8/8/8/4k3/8/3K4/8/1N4N1 w - - 0 1".parse()?;
/// let material = Material::of(&two_knights, &Legend::default())?;
/// assert_eq!(material.verdict, Verdict::Unforceable);
/// assert!(material.white_can_mate && !material.is_draw(DrawRule::Fide));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Material {
    /// The verdict.
    pub verdict: Verdict,
    /// Whether White could mate with Black's help, and so wins on time if the game is not drawn.
    pub white_can_mate: bool,
    /// The same for Black.
    pub black_can_mate: bool,
    /// The MiB that the table needs, if it would pass the memory limit. The verdict is then only
    /// assumed to be sufficient.
    pub memory_needed_mb: Option<u64>,
    /// Whether a side that "can mate" is only not ruled out from it. The material was not computed,
    /// or the position may take its mate away: by a stalemate, a forced capture or a blockade.
    /// [`after_search`](Material::after_search) settles many such cases.
    pub assumed: bool,
    /// Whether [`after_search`](Material::after_search) has found the side to move checkmated.
    pub is_checkmate: bool,
}

impl Material {
    /// Judges a position. With orthodox pieces this allocates nothing. For one or two fairy pieces
    /// against a bare king it may make their table. The position need not be legal.
    pub fn of(position: &Position, legend: &Legend) -> Result<Material, Error> {
        Material::of_with(position, legend, &TableOptions::default(), |_| ControlFlow::Continue(()))
    }

    /// As [`of`](Material::of), with the options and progress of [`Table::new_with`]. Where the
    /// table would be too large, material that is not dead counts as sufficient. The kings and
    /// stalemate are those of chess, whatever the options' variant.
    pub fn of_with(
        position: &Position,
        legend: &Legend,
        options: &TableOptions,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Material, Error> {
        let pieces = position.army(Color::White).chain(position.army(Color::Black));
        let letters = pieces.map(|(_, letter)| letter);
        let is_fairy = |letter| legend.fairy(letter).is_some();
        let is_undefined = |&letter: &char| !is_fairy(letter) && !"QRBNP".contains(letter);
        if let Some(letter) = letters.clone().find(is_undefined) {
            return Err(legend::undefined(letter));
        }
        let has_fairy = letters.clone().any(is_fairy);
        let two_knights = letters.clone().eq(['N'; 2]) && position.strong_side_if_any().is_some();
        // What two knights can force is known without a table only on 8×8.
        let knights_need_table = two_knights && position.size != BoardSize::CHESS;
        if !has_fairy && !knights_need_table {
            return Ok(orthodox::judge(position, two_knights));
        }
        let armed = |color| position.army(color).next().is_some();
        let unjudged = Material { assumed: true, ..Material::new(Verdict::Sufficient, armed) };
        if letters.clone().count() > 2 {
            return Ok(unjudged);
        }
        let roster = Roster::new(letters, &mut legend.clone(), &Variant::default())?;
        let referee = &Referee::new(position.size, roster);
        let Some(bare) = BareKing::of(position, referee) else { return Ok(unjudged) };
        let mut memory_needed_mb = None;
        let verdict = if !bare.mate_exists() {
            Verdict::Dead
        } else {
            match Table::for_material(position, legend, options, &mut progress) {
                Ok(table) => {
                    // A table may refuse a right to castle, and material is judged on any board.
                    let plain = Position { castling: Rights::NONE, ..*position };
                    let value = match table.probe(&plain) {
                        Err(Error::Position(_)) => Value::Draw,
                        value => value?,
                    };
                    verdict_at(bare.class(&table)?, value)
                }
                Err(Error::TooLarge { needed, .. }) => {
                    memory_needed_mb = Some(needed.div_ceil(1 << 20));
                    Verdict::Sufficient
                }
                Err(error) => return Err(error),
            }
        };
        let can_mate = |color| armed(color) && verdict != Verdict::Dead;
        let hops = |kind| referee.roster.piece(kind).leaps.iter().any(|leap| leap.screen.is_some());
        let lacks_table = memory_needed_mb.is_some();
        let has_hopper = referee.roster.kinds().any(hops);
        let assumed = verdict != Verdict::Dead
            && (lacks_table || has_hopper || is_stalemate_or_forced_capture(position, referee));
        Ok(Material { memory_needed_mb, assumed, ..Material::new(verdict, can_mate) })
    }

    fn new(verdict: Verdict, can_mate: impl Fn(Color) -> bool) -> Material {
        Material {
            verdict,
            white_can_mate: can_mate(Color::White),
            black_can_mate: can_mate(Color::Black),
            memory_needed_mb: None,
            assumed: false,
            is_checkmate: false,
        }
    }

    /// Whether the game is drawn under a rule.
    pub fn is_draw(&self, rule: DrawRule) -> bool {
        rule.draws(self.verdict)
    }
}

/// Whether the side to move is not mated, but has no move that leaves every piece on the board.
fn is_stalemate_or_forced_capture(position: &Position, referee: &Referee) -> bool {
    let moves = referee.successors(position);
    let men = position.pieces().count();
    let is_mate = moves.is_empty() && referee.is_in_check(position, position.turn);
    !is_mate && moves.iter().all(|successor| successor.next.pieces().count() < men)
}

/// The verdict on one position of material that has this class.
pub(crate) fn verdict_at(class: Verdict, value: Value) -> Verdict {
    if value == Value::Draw { class } else { Verdict::Sufficient }
}

impl DrawRule {
    pub(crate) fn draws(self, verdict: Verdict) -> bool {
        verdict == Verdict::Dead || (verdict == Verdict::Unforceable && self == DrawRule::Practical)
    }
}

impl FromStr for DrawRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<DrawRule, Error> {
        match text.to_ascii_lowercase().as_str() {
            "practical" => Ok(DrawRule::Practical),
            "fide" => Ok(DrawRule::Fide),
            _ => Err(Error::Option(format!("the rule is practical or fide, not {}", quoted(text)))),
        }
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == DrawRule::Fide { "fide" } else { "practical" })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Dead => "dead",
            Verdict::Unforceable => "unforceable",
            Verdict::Sufficient => "sufficient",
        })
    }
}
