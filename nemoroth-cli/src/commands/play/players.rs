//! Who plays which side, and how a record says so.

use nemoroth_core::{Color, Record};
use nemoroth_search::Level;

const ENGINE_NAME: &str = "Nemoroth ";
const HUMAN_NAME: &str = "Player";
/// The tag for the engine's side and level, where the players' names do not tell them.
const ENGINE_TAG: &str = "NemorothPlays";
const NEITHER_SIDE: &str = "neither side";

/// The engine's side and strength.
#[derive(Clone, Copy)]
pub struct EnginePlayer {
    pub side: Color,
    pub level: Level,
}

/// `None` is a game between two people.
#[derive(Clone, Copy)]
pub struct Players(pub Option<EnginePlayer>);

impl Players {
    /// The players of a game that `play` saved.
    pub fn of_record(record: &Record) -> Option<Self> {
        if record.tag(ENGINE_TAG) == Some(NEITHER_SIDE) {
            return Some(Self(None));
        }
        Color::ALL.into_iter().find_map(|engine| {
            let level = match record.tag(ENGINE_TAG) {
                Some(value) => value.strip_prefix(&format!("{engine} at "))?,
                None => record.tag(&engine.to_string())?.strip_prefix(ENGINE_NAME)?,
            };
            let level = read_strength(level)?;
            Some(Self(Some(EnginePlayer { side: engine, level })))
        })
    }

    pub fn engine(self) -> Option<Color> {
        self.0.map(|engine| engine.side)
    }

    /// Names the players in `record`. A name that `play` did not write stays.
    pub fn sign(self, record: &mut Record) {
        let Some(EnginePlayer { side: engine, level }) = self.0 else {
            _ = record.set_tag(ENGINE_TAG, NEITHER_SIDE);
            return;
        };
        let level = strength(level);
        name_if_free(record, !engine, HUMAN_NAME);
        let is_named = name_if_free(record, engine, &format!("{ENGINE_NAME}{level}"));
        if !is_named || record.tag(ENGINE_TAG).is_some() {
            _ = record.set_tag(ENGINE_TAG, format!("{engine} at {level}"));
        }
    }
}

/// `level 3`, or between two levels `1050 Elo`.
pub fn strength(level: Level) -> String {
    if level.is_numbered() { format!("level {level}") } else { level.to_string() }
}

fn read_strength(text: &str) -> Option<Level> {
    match text.split_once(' ')? {
        ("level", number) => Level::new(number.parse().ok()?).ok(),
        (elo, "Elo") => Level::from_elo(elo.parse().ok()?).ok(),
        _ => None,
    }
}

/// Names a side unless it has a name that `play` did not write, and returns whether it did.
fn name_if_free(record: &mut Record, side: Color, name: &str) -> bool {
    let tag = side.to_string();
    let held = record.tag(&tag).unwrap_or_default();
    let is_placeholder = ["", "?", HUMAN_NAME].contains(&held);
    let is_engines = held.strip_prefix(ENGINE_NAME).and_then(read_strength).is_some();
    let is_free = is_placeholder || is_engines;
    if is_free {
        _ = record.set_tag(&tag, name);
    }
    is_free
}
