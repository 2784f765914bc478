//! Playing levels.

use std::fmt;

use crate::error::{EngineError, within};

/// A playing level, from 1, which a beginner can beat, to 10, which is full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The weakest level.
    pub const MIN: Level = Level(1);
    /// Full strength.
    pub const MAX: Level = Level(10);

    /// The level with this number.
    pub fn new(number: u8) -> Result<Level, EngineError> {
        within("the level", number.into(), Level::MAX.0.into()).map(|()| Level(number))
    }

    /// The level's number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::MAX
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
