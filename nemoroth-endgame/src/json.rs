//! How the types look in JSON, for every front end.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use crate::{
    BoardSize, ClockedTable, Color, Counts, DrawRule, Ending, Error, Material, Move, Outlook,
    Piece, Position, Ruling, Square, Stats, Table, Value,
};

/// All that a table says of a position.
#[derive(Clone, Debug, Serialize)]
pub struct Probe {
    fen: Position,
    move_limit: Option<u32>,
    #[serde(flatten)]
    ruling: Ruling,
    best: Option<Move>,
    /// The shortest mate without the limit.
    pv: Vec<Move>,
    moves: Vec<RuledMove>,
}

#[derive(Clone, Debug, Serialize)]
struct RuledMove {
    #[serde(rename = "move")]
    mv: Move,
    algebraic: String,
    #[serde(flatten)]
    ruling: Ruling,
}

impl Probe {
    /// With `wants_dtz`, the position's DTZ is given even where the result does not depend on it.
    pub fn new(
        clocked: &ClockedTable,
        position: &Position,
        wants_dtz: bool,
    ) -> Result<Probe, Error> {
        let table = clocked.table();
        let mut ruling = clocked.probe(position)?;
        if wants_dtz {
            ruling.dtz = clocked.dtz(position)?;
        }
        let mut moves = Vec::new();
        for (mv, ruling) in clocked.moves(position)? {
            moves.push(RuledMove { mv, algebraic: table.algebraic(position, mv)?, ruling });
        }
        Ok(Probe {
            fen: *position,
            move_limit: clocked.limit().moves(),
            ruling,
            best: moves.first().map(|best| best.mv),
            pv: table.mating_line(position)?,
            moves,
        })
    }
}

/// A table's mutual zugzwangs.
#[derive(Clone, Debug, Serialize)]
pub struct Zugzwangs {
    legend: BTreeMap<char, Piece>,
    /// How many there are, listed or not.
    total: usize,
    positions: Vec<Position>,
    /// In the order of the `positions`.
    values: Vec<ByTurn>,
}

#[derive(Clone, Debug, Serialize)]
struct ByTurn {
    white_to_move: Value,
    black_to_move: Value,
}

impl Zugzwangs {
    /// Lists at most `count` of them.
    pub fn new(table: &Table, count: usize) -> Result<Zugzwangs, Error> {
        let all = table.zugzwangs()?;
        let total = all.len();
        let listed = all.take(count).map(|zugzwang| {
            let crate::Zugzwang { position, white_to_move, black_to_move } = zugzwang;
            (position, ByTurn { white_to_move, black_to_move })
        });
        let (positions, values) = listed.unzip();
        Ok(Zugzwangs { legend: fairies(table), total, positions, values })
    }
}

/// A table's longest mates.
#[derive(Clone, Debug, Serialize)]
pub struct LongestMates {
    legend: BTreeMap<char, Piece>,
    mate_in: Option<u32>,
    /// How many there are, listed or not.
    total: usize,
    mates: Vec<Mate>,
}

#[derive(Clone, Debug, Serialize)]
struct Mate {
    fen: Position,
    pv: Vec<Move>,
    line: String,
    pgn: String,
}

impl LongestMates {
    /// How many are listed unless the user says.
    pub const USUAL_COUNT: usize = 10;

    /// Lists at most `count` of them.
    pub fn new(table: &Table, count: usize) -> Result<LongestMates, Error> {
        let all = table.longest_mates()?;
        let total = all.len();
        let mut mates = Vec::new();
        for fen in all.take(count) {
            let pv = table.mating_line(&fen)?;
            mates.push(Mate {
                fen,
                line: table.algebraic_line(&fen, &pv)?,
                pv,
                pgn: table.pgn(&fen)?,
            });
        }
        Ok(LongestMates {
            legend: fairies(table),
            mate_in: table.stats().longest_mate(),
            total,
            mates,
        })
    }
}

fn fairies(table: &Table) -> BTreeMap<char, Piece> {
    table.legend().fairies().map(|(letter, piece)| (letter, piece.clone())).collect()
}

/// A judgement of material, with whether it draws under some rule.
#[derive(Clone, Debug, Serialize)]
pub struct Judged {
    verdict: String,
    draw: bool,
    white_can_mate: bool,
    black_can_mate: bool,
    memory_needed_mb: Option<u64>,
    assumed: bool,
    checkmate: bool,
}

impl Judged {
    /// The judgement under a rule.
    pub fn new(material: &Material, rule: DrawRule) -> Judged {
        Judged {
            verdict: material.verdict.to_string(),
            draw: material.is_draw(rule),
            white_can_mate: material.white_can_mate,
            black_can_mate: material.black_can_mate,
            memory_needed_mb: material.memory_needed_mb,
            assumed: material.assumed,
            checkmate: material.is_checkmate,
        }
    }
}

macro_rules! as_displayed {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

as_displayed!(BoardSize, Ending, Move, Piece, Position, Square);

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(if *self == Color::White { "white" } else { "black" })
    }
}

fn serialize_value<S: SerializeStruct>(object: &mut S, value: Value) -> Result<(), S::Error> {
    object.serialize_field("result", value.name())?;
    object.serialize_field("plies", &value.plies())?;
    object.serialize_field("mate_in", &value.mate_in())
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Value", 3)?;
        serialize_value(&mut object, *self)?;
        object.end()
    }
}

impl Serialize for Ruling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Ruling", 5)?;
        serialize_value(&mut object, self.value)?;
        object.serialize_field("category", self.category.name())?;
        object.serialize_field("dtz", &self.dtz)?;
        object.end()
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Stats", 33)?;
        object.serialize_field("longest_mate", &self.longest_mate())?;
        object.serialize_field("longest_loss", &self.longest_loss())?;
        object.serialize_field("white_legal", &self.white_legal)?;
        object.serialize_field("white_won", &self.white_won())?;
        object.serialize_field("black_legal", &self.black_legal)?;
        object.serialize_field("black_lost", &self.black_lost())?;
        object.serialize_field("checkmates", &self.checkmates())?;
        object.serialize_field("stalemates", &self.stalemates)?;
        object.serialize_field("wins", &self.wins)?;
        object.serialize_field("losses", &self.losses)?;
        object.serialize_field("white_lost", &self.white_lost())?;
        object.serialize_field("black_won", &self.black_won())?;
        object.serialize_field("black_longest_mate", &self.black_longest_mate())?;
        object.serialize_field("quiet_legal", &self.quiet_legal)?;
        object.serialize_field("quiet_won", &self.quiet_won)?;
        object.serialize_field("outlook", self.outlook().name())?;
        object.serialize_field("outlook_text", &self.outlook().to_string())?;
        object.serialize_field("move_limit", &self.move_limit)?;
        object.serialize_field("white_cursed", &self.white_cursed)?;
        object.serialize_field("black_blessed", &self.black_blessed)?;
        object.serialize_field("black_cursed", &self.black_cursed)?;
        object.serialize_field("white_blessed", &self.white_blessed)?;
        object.serialize_field("quiet_cursed", &self.quiet_cursed)?;
        let without_limit = self.outlook_without_limit();
        object.serialize_field("outlook_without_limit", without_limit.name())?;
        object.serialize_field("outlook_without_limit_text", &without_limit.to_string())?;
        object.serialize_field("like_colors", &self.like_colors)?;
        object.serialize_field("unlike_colors", &self.unlike_colors)?;
        object.serialize_field("dark_squares", &self.dark_squares)?;
        object.serialize_field("light_squares", &self.light_squares)?;
        object.serialize_field("black_outlook", &self.black_outlook().map(Outlook::name))?;
        object.serialize_field("winner", &self.winner())?;
        object.serialize_field("winner_text", &self.winner_text())?;
        object.serialize_field("winner_without_limit_text", &self.winner_without_limit_text())?;
        object.end()
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Counts", 9)?;
        object.serialize_field("white_legal", &self.white_legal)?;
        object.serialize_field("white_won", &self.white_won)?;
        object.serialize_field("black_legal", &self.black_legal)?;
        object.serialize_field("black_lost", &self.black_lost)?;
        object.serialize_field("quiet_legal", &self.quiet_legal)?;
        object.serialize_field("quiet_won", &self.quiet_won)?;
        object.serialize_field("white_cursed", &self.white_cursed)?;
        object.serialize_field("black_blessed", &self.black_blessed)?;
        object.serialize_field("quiet_cursed", &self.quiet_cursed)?;
        object.end()
    }
}
