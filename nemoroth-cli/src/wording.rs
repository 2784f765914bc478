//! Moves, scores and numbers in words.

use std::fmt::Display;

use anyhow::Result;
use nemoroth_core::{Color, Effect, EffectKind, Game, Move};
use nemoroth_search::Score;

/// Scores nearer to zero than this, in hundredths, are called level.
const LEVEL: u32 = 30;
/// Scores from here on are called a clear advantage.
const CLEAR: u32 = 150;

/// "one game", "three games", "25 games".
pub fn count(number: usize, noun: &str) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let noun = plural(number as u64, noun);
    match WORDS.get(number) {
        Some(word) => format!("{word} {noun}"),
        None => format!("{number} {noun}"),
    }
}

/// `noun` in the form that follows `number`.
pub fn plural(number: u64, noun: &str) -> String {
    if number == 1 { noun.to_owned() } else { format!("{noun}s") }
}

/// `text` with a space for each control character, which a terminal would obey. Tabs and line
/// ends stay.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r'), " ")
}

/// `text` with a capital and a full stop.
pub fn sentence(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    text
}

/// What a score means: "White loses in three moves".
pub fn verdict(score: Score, mover: Color) -> String {
    match score {
        Score::Mate(moves) => {
            let fate = if moves > 0 { "wins" } else { "loses" };
            format!("{mover} {fate} in {}", count(moves.unsigned_abs() as usize, "move"))
        }
        Score::Centipawns(margin) => {
            let leader = if margin > 0 { mover } else { !mover };
            match margin.unsigned_abs() {
                ..LEVEL => "the game is about level".to_owned(),
                LEVEL..CLEAR => format!("{leader} stands a little better"),
                CLEAR.. => format!("{leader} stands clearly better"),
            }
        }
    }
}

/// The mover's chance of winning: "62%".
pub fn chance(score: Score) -> String {
    format!("{}%", score.winning_percent())
}

/// What a legal move does beyond the obvious, one clause for each effect.
pub fn consequences(game: &Game, legal: Move) -> Result<Vec<String>> {
    let effects = game.position().effects(legal)?;
    let telling = |effect: &&Effect| effect.kind != EffectKind::Moved;
    Ok(effects.iter().filter(telling).map(Effect::to_string).collect())
}
