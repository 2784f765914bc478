//! A review in words and in JSON.

use std::io;

use nemoroth_core::{Color, Game, Record, RecordError};
use nemoroth_search::{Judgement, Mistake, Review, TurningPoint};
use serde_json::{Value, json};

use super::graph;
use crate::output::{FAINT, STRONG, say};

const SHOWN_PLIES: usize = 7;

pub fn print(title: &str, record: &Record, review: &Review) -> io::Result<()> {
    say!("{STRONG}{title}: {}{STRONG:#}", pairing(record))?;
    for point in &review.turning_points {
        say!()?;
        print_turning_point(review, point)?;
    }
    say!()?;
    say!("{FAINT}White's chance of winning; ? is a turning point, # the losing move{FAINT:#}")?;
    graph::draw(review).iter().try_for_each(|line| say!("{}", line.trim_end()))?;
    say!()?;
    tallies(review).iter().try_for_each(|tally| say!("{tally}"))?;
    say!("{STRONG}{}{STRONG:#}", conclusion(review))?;
    review.why.iter().try_for_each(|sentence| say!("{sentence}"))?;
    say!()
}

pub fn print_turning_point(review: &Review, point: &TurningPoint) -> io::Result<()> {
    say!("{STRONG}{}'s turning point: {}{STRONG:#}", point.color, marked_move(review, point.ply))?;
    sentences(point).iter().try_for_each(|sentence| say!("  {sentence}"))?;
    lines(review, point).iter().try_for_each(|(label, moves)| say!("  {label}: {moves}"))
}

pub fn sentences(point: &TurningPoint) -> &[String] {
    point.reason.as_ref().map_or(&[], |reason| &reason.sentences)
}

/// The refutation and the better line, each under its label.
pub fn lines(review: &Review, point: &TurningPoint) -> Vec<(&'static str, String)> {
    let refutation = review.game_after(point.ply).algebraic_line(point.refutation());
    let before = review.game_after(point.ply - 1);
    let told = point.reason.as_ref().map_or(&[][..], |reason| &reason.alternative);
    let better = review.mistake_at(point.ply).map(|mistake| {
        // The line must not stop before the point that the reason makes of it.
        match told.len() > mistake.better.len().min(SHOWN_PLIES) {
            true => before.algebraic_line(told),
            false => better_line(&before, mistake),
        }
    });
    let lines = [("refutation", refutation), ("better", better.unwrap_or_default())];
    lines.into_iter().filter(|(_, moves)| !moves.is_empty()).collect()
}

/// `2. Be5??`
pub fn marked_move(review: &Review, ply: usize) -> String {
    let mark = review.mistake_at(ply).map_or("", |mistake| mistake.judgement.mark());
    move_name(review, ply) + mark
}

/// All of each side's marks, counted: `White: 2 blunders, 0 mistakes, 1 inaccuracy.`
fn tallies(review: &Review) -> Vec<String> {
    if review.mistakes.is_empty() {
        return vec!["No mistake was found.".to_owned()];
    }
    let tally = |color| {
        let count = |judgement: Judgement, plural| {
            let marks = review.mistakes.iter().filter(|mistake| mistake.judgement == judgement);
            match marks.filter(|mistake| review.standings[mistake.ply - 1].turn == color).count() {
                1 => format!("1 {judgement}"),
                several => format!("{several} {plural}"),
            }
        };
        format!(
            "{color}: {}, {}, {}.",
            count(Judgement::Blunder, "blunders"),
            count(Judgement::Mistake, "mistakes"),
            count(Judgement::Inaccuracy, "inaccuracies")
        )
    };
    Color::ALL.map(tally).to_vec()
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
    let name = move_name(review, ply);
    format!("{loser} was provably lost after {name}: {standing}.")
}

fn move_name(review: &Review, ply: usize) -> String {
    review.game_after(ply - 1).algebraic_line(&review.game.moves()[ply - 1..ply])
}

pub fn error_to_json(number: usize, error: &RecordError) -> Value {
    let error = json!({
        "line": error.line(),
        "column": error.column(),
        "message": error.fault().to_string(),
    });
    json!({ "game": number, "error": error })
}
