//! Positions and assessments as text, which is how every book keeps them.

use nemoroth_core::{Game, Position};

use super::Assessment;
use crate::Score;

/// The FEN with 1 for its move number, so that equal positions have one name.
pub(crate) fn name(position: &Position) -> String {
    let fen = position.to_string();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[3] = "1";
    fields.join(" ")
}

impl Assessment {
    /// The score, as hundredths or as `#` and the moves of a mate, and then the line.
    #[cfg(feature = "book-store")]
    pub(super) fn to_text(&self) -> String {
        let score = match self.score {
            Score::Centipawns(hundredths) => hundredths.to_string(),
            Score::Mate(moves) => format!("#{moves}"),
        };
        self.pv.iter().fold(score, |text, mv| format!("{text} {mv}"))
    }

    pub(super) fn read(text: &str, position: &Position) -> Option<Assessment> {
        let mut words = text.split(' ');
        let score = words.next()?;
        let score = match score.strip_prefix('#') {
            Some(moves) => Score::Mate(moves.parse::<i16>().ok()?.into()),
            None => Score::Centipawns(score.parse::<i16>().ok()?.into()),
        };
        let mut game = Game::new(*position);
        Some(Assessment {
            score,
            pv: words.map(|word| game.play_text(word).ok()).collect::<Option<_>>()?,
        })
    }
}
