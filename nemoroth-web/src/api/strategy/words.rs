//! Why a try was wrong. Each sentence states what the rules show on the line that is played.

use nemoroth_core::{Game, Move};
use nemoroth_search::Score;

use super::chase::Feat;

/// `reply` outlasts the `left` moves that the learner still has. The `score` is the engine's for
/// the best such reply, and is told only if it is a mate, which is a proof.
pub fn refutation(game: &Game, reply: Move, score: Score, feat: Feat, left: u32) -> String {
    let position = game.position();
    let prey = position.turn();
    let name = game.algebraic(reply);
    let compelled = position.compelled(prey);
    let answer = match compelled.iter().find(|one| position.saves(reply, one.square)) {
        Some(one) => format!("{prey} saves the {} on {} with {name}", one.piece.kind(), one.square),
        None => format!("{prey} answers {name}"),
    };
    let aim = if feat == Feat::Win { "win" } else { "do it" };
    let upshot = match (score, left) {
        (Score::Mate(1..), _) => "and wins".to_owned(),
        (Score::Mate(_), _) if feat == Feat::Win => {
            "and lasts too long. You would still win, but later".to_owned()
        }
        (_, 0) => "and you have no moves left for the task".to_owned(),
        (_, 1) => format!("and you cannot {aim} with your last move"),
        _ => format!("and you cannot be sure to {aim} in the {left} moves that are left"),
    };
    format!("{answer}, {upshot}.")
}

/// The other side has done its feat, in the moves from `start` to `end`.
pub fn punishment(start: &Game, end: &Game) -> String {
    let line = start.algebraic_line(&end.moves()[start.moves().len()..]);
    let position = end.position();
    let plight = match (position.compelled(position.turn()).first(), end.outcome()) {
        (Some(one), Some(_)) => format!("{one}, and no move saves it. You have lost"),
        (None, Some(_)) => "you have no legal turn, and have lost".to_owned(),
        (Some(one), None) => one.to_string(),
        (None, None) => "you have no live Ghast".to_owned(),
    };
    format!("After {line}, {plight}.")
}
