//! Puzzles as the command line's JSON has them.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{ListedPuzzle, Puzzle, PuzzleKind, Theme};

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let themes: Vec<_> = self.themes().into_iter().map(Theme::name).collect();
        let mate_in = (self.kind == PuzzleKind::Win).then_some(self.within);
        let mut object = serializer.serialize_struct("Puzzle", 7)?;
        object.serialize_field("fen", self.position())?;
        object.serialize_field("turn", &self.position().turn())?;
        object.serialize_field("kind", self.kind.name())?;
        object.serialize_field("within", &self.within)?;
        object.serialize_field("mate_in", &mate_in)?;
        object.serialize_field("themes", &themes)?;
        object.serialize_field("pv", self.pv())?;
        object.end()
    }
}

#[derive(Serialize)]
struct Listed<'a> {
    number: usize,
    level: u8,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
}

impl Serialize for ListedPuzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let listed = Listed { number: self.number, level: self.level.get(), puzzle: &self.puzzle };
        listed.serialize(serializer)
    }
}
