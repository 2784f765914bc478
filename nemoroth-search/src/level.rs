//! Playing strength.

use std::fmt;

use crate::error::{EngineError, within};

/// The Elo between one numbered level and the next.
const STEP: u16 = 300;

/// A playing strength: one of the numbered levels, from 1, which a beginner can beat, to 10, which
/// is full strength, or any rating between them.
///
/// Level `n` has the rating `300 * n`. Differences are Elo in the engine's games against itself, so
/// this is not a rating of people. It displays as `3`, or between two levels as `1050 Elo`.
///
/// ```
/// use nemoroth_search::Level;
///
/// assert_eq!(Level::new(3)?, Level::from_elo(900)?);
/// assert_eq!(Level::from_elo(1050)?.get(), 3);
/// # Ok::<(), nemoroth_search::EngineError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    elo: u16,
}

impl Level {
    /// The weakest level.
    pub const MIN: Level = Level { elo: STEP };
    /// Full strength, which grows beyond its rating with the time that it is given.
    pub const MAX: Level = Level { elo: 10 * STEP };

    /// The level with this number.
    pub fn new(number: u8) -> Result<Level, EngineError> {
        within("the level", number.into(), Level::MAX.get().into())?;
        Ok(Level { elo: u16::from(number) * STEP })
    }

    /// The strength with this rating, from 300 to 3000.
    pub fn from_elo(elo: u32) -> Result<Level, EngineError> {
        let level = u16::try_from(elo).map(|elo| Level { elo }).ok();
        let is_on_scale = |level: &Level| (Level::MIN..=Level::MAX).contains(level);
        level.filter(is_on_scale).ok_or(EngineError::EloOutOfRange { elo })
    }

    /// The level's number; between two levels, the lower one's.
    pub fn get(self) -> u8 {
        (self.elo / STEP) as u8
    }

    /// The rating.
    pub fn elo(self) -> u32 {
        self.elo.into()
    }

    /// Whether it is one of the ten numbered levels.
    pub fn is_numbered(self) -> bool {
        self.elo.is_multiple_of(STEP)
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::MAX
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_numbered() { self.get().fmt(f) } else { f.pad(&format!("{} Elo", self.elo)) }
    }
}

/// The share of the points that a lead in Elo is expected to take.
pub(crate) fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
