//! A review in words and in JSON.

use std::io;

use nemoroth_core::{Game, Record, RecordError};
use nemoroth_search::{Mistake, Review};
use serde_json::{Value, json};

use super::graph;
use crate::output::{FAINT, STRONG, say};

const SHOWN_PLIES: usize = 7;

pub fn print(title: &str, record: &Record, review: &Review) -> io::Result<()> {
    say!("{STRONG}{title}: {}{STRONG:#}", pairing(record))?;
    say!(
        "{FAINT}White's chance of winning; ? is a mistake or blunder, # the losing move{FAINT:#}"
    )?;
    graph::draw(review).iter().try_for_each(|line| say!("{}", line.trim_end()))?;
    say!()?;
    let mut game = Game::new(*review.game.start());
    for mistake in &review.mistakes {
        let played = move_name(review, &mut game, mistake.ply) + mistake.judgement.mark();
        say!("{STRONG}{played:<14}{STRONG:#} {}", change(review, mistake))?;
        say!("{:14} better: {}", "", better_line(&game, mistake))?;
    }
    if review.mistakes.is_empty() {
        say!("No mistake was found.")?;
    }
    say!("{STRONG}{}{STRONG:#}", conclusion(review))?;
    review.why.iter().try_for_each(|sentence| say!("{sentence}"))?;
    say!()
}

/// `Ann - Black, 0-1`
pub fn pairing(record: &Record) -> String {
    let tag = |name| record.tag(name).filter(|&value| value != "?").unwrap_or(name);
    format!("{} - {}, {}", tag("White"), tag("Black"), tag("Result"))
}

/// `blunder: White 62%, then Black wins in 4`
pub fn change(review: &Review, mistake: &Mistake) -> String {
    let before = review.standings[mistake.ply - 1];
    let after = review.standings[mistake.ply];
    format!("{}: {before}, then {after}", mistake.judgement)
}

/// `game` is at the position before the mistake.
pub fn better_line(game: &Game, mistake: &Mistake) -> String {
    game.algebraic_line(&mistake.better[..mistake.better.len().min(SHOWN_PLIES)])
}

pub fn conclusion(review: &Review) -> String {
    let undecided = || "Neither side is proved lost at the end.".to_owned();
    let Some(ply) = review.lost_after else { return undecided() };
    let standing = review.standings[ply];
    let Some(winner) = standing.proved_winner() else { return undecided() };
    let loser = !winner;
    if ply == 0 {
        return format!("{loser} was lost from the start: {standing}.");
    }
    let name = move_name(review, &mut Game::new(*review.game.start()), ply);
    format!("{loser} was provably lost after {name}: {standing}.")
}

/// Plays `game` on until the move of this ply is due, and names that move.
fn move_name(review: &Review, game: &mut Game, ply: usize) -> String {
    let moves = review.game.moves();
    let _ = moves[game.moves().len()..ply - 1].iter().try_for_each(|&mv| game.play(mv));
    game.algebraic_line(&moves[ply - 1..ply])
}

pub fn error_to_json(number: usize, error: &RecordError) -> Value {
    let error = json!({
        "line": error.line(),
        "column": error.column(),
        "message": error.fault().to_string(),
    });
    json!({ "game": number, "error": error })
}
