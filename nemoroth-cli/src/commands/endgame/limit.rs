//! The fifty-move rule and other move limits: the option, and results in words.

use nemoroth_endgame::{Category, Color, MoveLimit, Ruling};

use super::diagram;
use crate::output::STRONG;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct LimitArg {
    /// How many moves without a capture or a pawn move draw the game, or none
    #[arg(long, value_name = "N", default_value_t)]
    pub move_limit: MoveLimit,
}

/// "the fifty-move rule", or "the 30-move rule".
pub fn rule(limit: MoveLimit) -> String {
    match limit {
        MoveLimit::FIFTY => "the fifty-move rule".to_owned(),
        other => format!("the {other}-move rule"),
    }
}

/// The result under the limit, and beside it what holds without it, where that may differ.
pub fn result(ruling: Ruling, turn: Color, limit: MoveLimit) -> String {
    let unlimited = diagram::outlook(ruling.value, turn);
    let rule = rule(limit);
    let winner = if ruling.category == Category::Win { turn } else { !turn };
    if ruling.category.is_drawn_by_limit() {
        format!("{STRONG}Best play draws, by {rule}.{STRONG:#} Without it, {unlimited}.")
    } else if ruling.dtz.is_some() {
        format!("{STRONG}{winner} wins despite {rule}.{STRONG:#} Without it, {unlimited}.")
    } else {
        format!("{STRONG}{unlimited}.{STRONG:#}")
    }
}

/// How far off the next zeroing move is.
pub fn zeroing(dtz: u32, limit: MoveLimit) -> String {
    if limit.moves().is_some_and(|moves| dtz > 2 * moves) {
        return format!("The DTZ is {dtz} plies: the rule draws it even at a clock of 0.");
    }
    let plies = if dtz == 1 { "1 ply".to_owned() } else { format!("{dtz} plies") };
    format!("The next capture, pawn move or mate takes {plies} (DTZ).")
}

/// What a move is listed under: "mate in 3", "cursed win in 60".
pub fn label(ruling: Ruling) -> String {
    let moves = ruling.value.mate_in().unwrap_or(0);
    match ruling.category {
        Category::CursedWin => format!("cursed win in {moves}"),
        Category::BlessedLoss => format!("blessed loss in {moves}"),
        _ => ruling.value.to_string(),
    }
}
