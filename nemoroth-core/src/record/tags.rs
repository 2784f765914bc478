//! Tags and the result.

use super::characters::is_dash;
use super::{EditError, Record};
use crate::{Color, Position, Rules};

/// PGN's seven tag roster: the tags that every game has, in their order.
pub(super) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// The tags that follow from the starting position.
const START_TAGS: [&str; 3] = ["Variant", "SetUp", "FEN"];

/// How a record ends. The game has no draws, but a match may halve an unfinished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Unfinished,
    Won(Color),
    Halved,
    /// Both sides lose by default.
    Forfeited,
}

impl GameResult {
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim() == "*" {
            return Some(Self::Unfinished);
        }
        let (white, black) = text.split_once(|c| is_dash(c) || c == ':')?;
        match (white.trim(), black.trim()) {
            ("1", "0") => Some(Self::Won(Color::White)),
            ("0", "1") => Some(Self::Won(Color::Black)),
            ("0", "0") => Some(Self::Forfeited),
            ("1/2", "1/2") | ("½", "½") => Some(Self::Halved),
            _ => None,
        }
    }

    pub fn marker(self) -> &'static str {
        match self {
            Self::Unfinished => "*",
            Self::Won(Color::White) => "1-0",
            Self::Won(Color::Black) => "0-1",
            Self::Halved => "1/2-1/2",
            Self::Forfeited => "0-0",
        }
    }
}

impl Record {
    /// The value of a tag, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(held, _)| held.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every name and value, in the order of writing. `Variant` and `Result` are always there.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds a tag, or replaces its value.
    ///
    /// In the name, what is not a letter or a digit becomes `_`; in the value, a line break becomes
    /// a space. `Variant`, `SetUp` and `FEN` follow from the starting position, so a value that
    /// contradicts it is refused. No other tag is.
    pub fn set_tag(&mut self, name: &str, value: impl AsRef<str>) -> Result<(), EditError> {
        let (name, mut value) = tidy_tag(name, value.as_ref());
        if self.contradicts_start(&name, &value) {
            return Err(EditError::ProtectedTag(name));
        }
        if name == "Result" {
            let result = GameResult::parse(&value);
            self.result = result.unwrap_or(GameResult::Unfinished);
            value = result.map_or(value, |result| result.marker().to_owned());
        }
        self.put_tag(&name, value);
        if name == "FEN" {
            self.tag_start();
        }
        Ok(())
    }

    /// Replaces all tags, as if a file had these: they keep their order, and a name may repeat.
    ///
    /// Each is tidied or refused as by [`set_tag`](Self::set_tag). The result stays as it is, unless a
    /// `Result` tag gives one.
    pub fn set_tags(&mut self, tags: &[(String, String)]) -> Result<(), EditError> {
        let mut tidied: Vec<(String, String)> = Vec::new();
        for (name, value) in tags {
            let (name, value) = tidy_tag(name, value);
            // A reader takes the start from neither of these, so they may follow the tag that counts.
            let is_idle = is_blank(&value) || name == "SetUp";
            let is_idle_repeat = is_idle && tidied.iter().any(|(held, _)| *held == name);
            if !is_idle_repeat && self.contradicts_start(&name, &value) {
                return Err(EditError::ProtectedTag(name));
            }
            tidied.push((name, value));
        }
        tidied.sort_by_key(|(name, _)| roster_rank(name));
        self.tags = tidied;
        self.tag_start();
        let given = self.tag("Result").map_or(Some(self.result), GameResult::parse);
        if let Some(result) = given {
            self.set_result(result);
        }
        Ok(())
    }

    /// A value may leave rule options out, since the `FEN` tag is written with all of them.
    fn contradicts_start(&self, name: &str, value: &str) -> bool {
        let holds = |named: Rules| self.start.rules().contains(named);
        let board = |position: &Position| position.with_rules(Rules::STANDARD);
        let is_start =
            |named: Position| holds(named.rules()) && board(&named) == board(&self.start);
        let agrees = match name {
            "Variant" => {
                is_blank(value) || Rules::of_variant(value).is_some_and(|it| it.is_ok_and(holds))
            }
            "SetUp" => value == "1" || self.tag("FEN").is_none(),
            "FEN" => value.parse().is_ok_and(is_start),
            _ => true,
        };
        !agrees
    }

    /// Removes a tag, unless it is `Result` or follows from the starting position. Returns whether
    /// it did.
    pub fn remove_tag(&mut self, name: &str) -> bool {
        let name = tidy_tag(name, "").0;
        let count = self.tags.len();
        if name != "Result" && !START_TAGS.contains(&name.as_str()) {
            self.tags.retain(|(held, _)| !held.eq_ignore_ascii_case(&name));
        }
        self.tags.len() < count
    }

    /// The winner that the record names, whether on the board, by resignation or on time.
    pub fn winner(&self) -> Option<Color> {
        match self.result {
            GameResult::Won(winner) => Some(winner),
            _ => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1`, `1/2-1/2`, `0-0` or `*`. The `Result` tag is the
    /// same, unless it holds other words.
    pub fn result(&self) -> &'static str {
        self.result.marker()
    }

    /// Sets the result; `None` is an unfinished game.
    pub fn set_winner(&mut self, winner: Option<Color>) {
        self.set_result(winner.map_or(GameResult::Unfinished, GameResult::Won));
    }

    pub(super) fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.put_tag("Result", result.marker().to_owned());
    }

    /// Makes the tags say what game this is and where it starts.
    pub(super) fn tag_start(&mut self) {
        if self.tag("Variant").is_none() {
            self.put_tag("Variant", "Nemoroth".to_owned());
        }
        let fen = self.start.to_string();
        if self.tag("FEN").is_some() || fen != Position::default().to_string() {
            self.put_tag("SetUp", "1".to_owned());
            self.put_tag("FEN", fen);
        }
    }

    fn put_tag(&mut self, name: &str, value: String) {
        let same = |(held, _): &(String, String)| held.eq_ignore_ascii_case(name);
        if let Some(at) = self.tags.iter().position(same) {
            self.tags[at].1 = value;
        } else {
            let later =
                self.tags.iter().position(|(held, _)| roster_rank(held) > roster_rank(name));
            self.tags.insert(later.unwrap_or(self.tags.len()), (name.to_owned(), value));
        }
    }
}

pub(super) fn roster_rank(name: &str) -> usize {
    ROSTER.iter().position(|&known| known == name).unwrap_or(ROSTER.len())
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// A name and a value that PGN can hold, with the standard spelling of a standard name.
pub(super) fn tidy_tag(name: &str, value: &str) -> (String, String) {
    let standard = ROSTER.iter().chain(&START_TAGS).find(|n| n.eq_ignore_ascii_case(name));
    let name = match standard {
        Some(&standard) => standard.to_owned(),
        None if name.is_empty() => "_".to_owned(),
        None => name.replace(|c| !is_name_char(c), "_"),
    };
    (name, value.replace("\r\n", " ").replace(char::is_control, " "))
}

/// PGN's ways of leaving a value out.
pub(super) fn is_blank(value: &str) -> bool {
    matches!(value.trim(), "" | "?" | "*" | "-")
}
