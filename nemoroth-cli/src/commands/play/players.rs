//! Who plays which side, and how a record says so.

use nemoroth_core::{Color, Record};
use nemoroth_search::Level;

const ENGINE_NAME: &str = "Nemoroth level ";
const HUMAN_NAME: &str = "Player";
/// The tag for the engine's side and level, where the players' names do not tell them.
const ENGINE_TAG: &str = "NemorothPlays";
const AT_LEVEL: &str = " at level ";
const NEITHER_SIDE: &str = "neither side";

/// The engine's side and strength; `None` in a game between two people.
#[derive(Clone, Copy)]
pub struct Players(pub Option<(Color, Level)>);

impl Players {
    /// The players of a game that `play` saved.
    pub fn of_record(record: &Record) -> Option<Self> {
        if record.tag(ENGINE_TAG) == Some(NEITHER_SIDE) {
            return Some(Self(None));
        }
        Color::ALL.into_iter().find_map(|engine| {
            let level = match record.tag(ENGINE_TAG) {
                Some(value) => value.strip_prefix(&format!("{engine}{AT_LEVEL}"))?,
                None => record.tag(&engine.to_string())?.strip_prefix(ENGINE_NAME)?,
            };
            Some(Self(Some((engine, Level::new(level.parse().ok()?).ok()?))))
        })
    }

    pub fn engine(self) -> Option<Color> {
        self.0.map(|(side, _)| side)
    }

    /// Names the players in `record`. A name that `play` did not write stays.
    pub fn sign(self, record: &mut Record) {
        let Some((engine, level)) = self.0 else {
            _ = record.set_tag(ENGINE_TAG, NEITHER_SIDE);
            return;
        };
        let mut claim = |side: Color, name: &str| {
            let is_free = record.tag(&side.to_string()).is_none_or(|held| {
                let level = held.strip_prefix(ENGINE_NAME).map(str::parse::<u8>);
                ["", "?", HUMAN_NAME].contains(&held) || level.is_some_and(|it| it.is_ok())
            });
            if is_free {
                _ = record.set_tag(&side.to_string(), name);
            }
            is_free
        };
        claim(!engine, HUMAN_NAME);
        let level = level.get();
        if !claim(engine, &format!("{ENGINE_NAME}{level}")) || record.tag(ENGINE_TAG).is_some() {
            _ = record.set_tag(ENGINE_TAG, format!("{engine}{AT_LEVEL}{level}"));
        }
    }
}
