//! Self-play games as text, one to a line, so that shards are joined by concatenation.
//!
//! A line is the rules, then a word for each ply: the move, a colon, and the search's score for the
//! mover. After a random move come a `?` and the move that the search chose.

use anyhow::{Context, Result};
use nemoroth_core::{Move, Position, Rules, Square};
use nemoroth_search::Score;

pub struct Ply {
    pub position: Position,
    pub played: Move,
    /// The search's choice.
    pub best: Move,
    pub score: Score,
}

impl Ply {
    pub fn is_random(&self) -> bool {
        self.played != self.best
    }
}

/// A score on the network's own scale, from 0 to 1. Far wins are discounted on it, so it is nearer
/// to a half than the calibrated chance of winning.
pub fn prospect(score: Score) -> f64 {
    match score {
        Score::Centipawns(hundredths) => 1.0 / (1.0 + (-f64::from(hundredths) / 200.0).exp()),
        Score::Mate(_) => score.winning_chance(),
    }
}

pub fn line(rules: Rules, plies: &[Ply]) -> String {
    let mut line = rules.to_string();
    for ply in plies {
        line += &match ply.score {
            Score::Centipawns(hundredths) => format!(" {}:{hundredths}", ply.played),
            Score::Mate(moves) => format!(" {}:#{moves}", ply.played),
        };
        if ply.is_random() {
            line += &format!("?{}", ply.best);
        }
    }
    line + "\n"
}

/// The plies of one line; a blank one has none.
pub fn read(line: &str) -> Result<Vec<Ply>> {
    let mut words = line.split_whitespace();
    let Some(rules) = words.next() else { return Ok(Vec::new()) };
    let rules = rules.parse().ok().context("this is no game from `selfplay`")?;
    let mut position = Position::default().with_rules(rules);
    let mut plies = Vec::new();
    for word in words {
        let (played, opinion) =
            word.split_once(':').with_context(|| format!("{word} has no score"))?;
        let (score, best) =
            opinion.split_once('?').map_or((opinion, None), |(score, best)| (score, Some(best)));
        let score = match score.strip_prefix('#') {
            Some(moves) => Score::Mate(moves.parse()?),
            None => Score::Centipawns(score.parse()?),
        };
        let played = legal_move(&position, played)?;
        let best = best.map_or(Ok(played), |best| legal_move(&position, best))?;
        plies.push(Ply { position, played, best, score });
        position = position.play_unchecked(played);
    }
    Ok(plies)
}

/// Reads the coordinate form alone, several times as fast as a game reads any form.
pub fn legal_move(position: &Position, text: &str) -> Result<Move> {
    let square = |start: usize| text.get(start..start + 2)?.parse::<Square>().ok();
    let squares = square(0).zip(square(2));
    let fits = |mv: &Move| {
        Some((mv.from(), mv.to())) == squares && (text.len() == 4 || mv.to_string() == text)
    };
    let found = position.legal_moves().iter().copied().find(fits);
    found.with_context(|| format!("{text} is no legal move in {position}"))
}
