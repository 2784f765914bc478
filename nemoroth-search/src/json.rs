//! How results look in JSON, for every front end.

use std::collections::BTreeMap;

use nemoroth_core::{Arrow, Color, Move};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use crate::{Analysis, FirstMoves, Line, Review, Score, Solution, Standing, TurningPoint, Why};
use crate::{Branch, Danger, Fact, Reason};

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(1))?;
        match self {
            Score::Centipawns(margin) => object.serialize_entry("cp", margin),
            Score::Mate(moves) => object.serialize_entry("mate", moves),
        }?;
        object.end()
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Line", 3)?;
        object.serialize_field("score", &self.score)?;
        object.serialize_field("winning_chance", &self.score.winning_chance())?;
        object.serialize_field("pv", &self.pv)?;
        object.end()
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Analysis", 5)?;
        object.serialize_field("best", &self.best)?;
        object.serialize_field("depth", &self.depth)?;
        object.serialize_field("nodes", &self.nodes)?;
        object.serialize_field("seconds", &self.elapsed.as_secs_f64())?;
        object.serialize_field("lines", &self.lines)?;
        object.end()
    }
}

impl Serialize for FirstMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("FirstMoves", 3)?;
        object.serialize_field("within", &self.within)?;
        object.serialize_field("winning", &self.winning)?;
        object.serialize_field("undecided", &self.undecided)?;
        object.end()
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Solution", 8)?;
        object.serialize_field("result", self.result.name())?;
        object.serialize_field("mate_in", &self.mate_in)?;
        object.serialize_field("shortest", &self.shortest)?;
        object.serialize_field("no_win_within", &self.no_win_within)?;
        object.serialize_field("pv", &self.pv)?;
        object.serialize_field("first_moves", &self.first_moves)?;
        object.serialize_field("nodes", &self.nodes)?;
        object.serialize_field("seconds", &self.elapsed.as_secs_f64())?;
        object.end()
    }
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Why", 6)?;
        object.serialize_field("result", self.solution.result.name())?;
        object.serialize_field("mate_in", &self.solution.mate_in)?;
        object.serialize_field("pv", &self.solution.pv)?;
        object.serialize_field("threat", &self.threat)?;
        object.serialize_field("doomed", &self.doomed.into_iter().collect::<Vec<_>>())?;
        object.serialize_field("sentences", &self.sentences)?;
        object.end()
    }
}

impl Serialize for Danger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let flights: BTreeMap<_, _> = self.flights.iter().copied().collect();
        let mut object = serializer.serialize_struct("Danger", 3)?;
        object.serialize_field("leap", &self.leap)?;
        object.serialize_field("trapped", &self.trapped)?;
        object.serialize_field("flights", &flights)?;
        object.end()
    }
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Fact", 7)?;
        object.serialize_field("kind", self.kind.name())?;
        object.serialize_field("branch", self.branch.name())?;
        object.serialize_field("ply", &self.ply)?;
        object.serialize_field("threat", &self.threat)?;
        object.serialize_field("piece", &self.piece)?;
        object.serialize_field("square", &self.square)?;
        object.serialize_field("squares", &self.squares)?;
        object.end()
    }
}

/// For each of a reason's lines, item N is what to draw after N moves, as in `Ge1d3` and `Rd4`.
#[derive(Serialize)]
struct ReasonArrows {
    line: Vec<Vec<String>>,
    alternative: Vec<Vec<String>>,
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let drawn = |branch| {
            let at = |ply| self.arrows(branch, ply).iter().map(Arrow::to_string).collect();
            (0..=self.moves(branch).len()).map(at).collect()
        };
        let arrows =
            ReasonArrows { line: drawn(Branch::Line), alternative: drawn(Branch::Alternative) };
        let mut object = serializer.serialize_struct("Reason", 9)?;
        object.serialize_field("best", &self.best)?;
        object.serialize_field("line", &self.line)?;
        object.serialize_field("facts", &self.facts)?;
        object.serialize_field("sentences", &self.sentences)?;
        object.serialize_field("score", &self.score)?;
        object.serialize_field("best_score", &self.best_score)?;
        object.serialize_field("judgement", &self.judgement.map(|one| one.to_string()))?;
        object.serialize_field("alternative", &self.alternative)?;
        object.serialize_field("arrows", &arrows)?;
        object.end()
    }
}

#[derive(Serialize)]
struct ReviewedPly<'a> {
    #[serde(rename = "move")]
    played: Option<Move>,
    white_chance: f64,
    winner: Option<Color>,
    mate_in: Option<u32>,
    judgement: Option<String>,
    better: Option<&'a [Move]>,
}

impl Serialize for TurningPoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("TurningPoint", 4)?;
        object.serialize_field("ply", &self.ply)?;
        object.serialize_field("color", &self.color)?;
        object.serialize_field("refutation", self.refutation())?;
        object.serialize_field("reason", &self.reason)?;
        object.end()
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reviewed = |(ply, standing): (usize, &Standing)| ReviewedPly {
            played: ply.checked_sub(1).and_then(|index| self.game.moves().get(index).copied()),
            white_chance: standing.white_chance(),
            winner: standing.proved_winner(),
            mate_in: standing.mate_in(),
            judgement: self.mistake_at(ply).map(|mistake| mistake.judgement.to_string()),
            better: self.mistake_at(ply).map(|mistake| &mistake.better[..]),
        };
        let plies: Vec<_> = self.standings.iter().enumerate().map(reviewed).collect();
        let mut object = serializer.serialize_struct("Review", 5)?;
        object.serialize_field("fen", self.game.start())?;
        object.serialize_field("turning_points", &self.turning_points)?;
        object.serialize_field("plies", &plies)?;
        object.serialize_field("lost_after", &self.lost_after)?;
        object.serialize_field("why", &self.why)?;
        object.end()
    }
}
